<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="wassa" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="../../assets/tiles.png" width="256" height="240"/>
</tileset>
