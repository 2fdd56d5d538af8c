//! Builds the draw list of an imported map's art.

use super::images::Images;
use super::roles::{LayerRole, Roles};
use super::scene::{Content, Layer, Purpose, Scene};
use super::shape::{Bounds, Point};
use super::sprite::Sprite;
use super::tiles::Cell;
use crate::map::{Art, Stamp, Symbol};

/// The most stamps in a map's art.
const MAX_STAMPS: usize = 1 << 22;
/// How far from the level's origin a stamp can be, in pixels. Sums on it then fit an `i32`.
const REACH: f64 = (1 << 29) as f64;

/// The scene's art, or why it has none.
pub(super) fn list(scene: &Scene, roles: &Roles, images: &Images) -> Result<Art, String> {
    let mut list = Stamps { scene, roles, stamps: Vec::new() };
    // Masks are drawn only if there is nothing else.
    for masks in [false, true] {
        let is_shown = |(layer, role): &(&Layer, &LayerRole)| {
            layer.opacity > 0.0 && layer.purpose != Purpose::Data && role.is_mask == masks
        };
        if list.stamps.is_empty() {
            let mut layers = scene.layers.iter().zip(&roles.layers).filter(is_shown);
            layers.try_for_each(|(layer, role)| list.layer(layer, role))?;
        }
    }
    if list.stamps.is_empty() {
        return Err("the map has nothing to show".into());
    }
    Ok(Art {
        tile_width: scene.tile_size[0] as u32,
        tile_height: scene.tile_size[1] as u32,
        background: scene.background.unwrap_or_default(),
        images: images.contents.clone(),
        transparent: images.transparent.clone(),
        stamps: list.stamps,
    })
}

struct Stamps<'s> {
    scene: &'s Scene,
    roles: &'s Roles,
    stamps: Vec<Stamp>,
}

/// Whether the art shows what has this meaning. The game draws its own pieces, which move or vanish.
fn is_scenery(meaning: Option<Symbol>) -> bool {
    meaning.is_none_or(Symbol::is_terrain)
}

impl Stamps<'_> {
    fn layer(&mut self, layer: &Layer, role: &LayerRole) -> Result<(), String> {
        let (scene, roles, first) = (self.scene, self.roles, self.stamps.len());
        match &layer.content {
            Content::Tiles(tiles) => {
                let mut shown =
                    layer.tiles().filter(|(_, cell)| is_scenery(roles.tiles[cell.kind()].listed));
                shown.try_for_each(|(corner, cell)| {
                    self.sprite(&Sprite::in_cell(scene, layer, corner, cell), layer.opacity)
                })?;
                if tiles.chunks.len() > 1 || scene.draws_backwards != [false; 2] {
                    let [across, down] = scene.draws_backwards.map(|it| if it { -1 } else { 1 });
                    self.stamps[first..].sort_by_key(
                        |&Stamp { target: [x, y, _, height], .. }| {
                            (down * (y + height), across * x)
                        },
                    );
                }
            }
            Content::Objects(objects) => {
                for (object, role) in objects.iter().zip(&role.objects) {
                    if let Some(sprite) = Sprite::of_object(scene, layer, object)
                        && is_scenery(role.meaning)
                    {
                        self.sprite(&sprite, layer.opacity * object.opacity)?;
                    }
                }
            }
            &Content::Image { cell, size, repeats } => self.backdrop(layer, cell, size, repeats)?,
        }
        Ok(())
    }

    /// An image layer, repeated over the level if it asks to be.
    fn backdrop(
        &mut self,
        layer: &Layer,
        cell: Cell,
        size: Point,
        repeats: [bool; 2],
    ) -> Result<(), String> {
        let scene = self.scene;
        let level = [scene.width, scene.height].map(f64::from);
        let places = |axis: usize| {
            let (mut first, mut count) = (layer.offset[axis], 1.0);
            if repeats[axis] {
                first = -(-first).rem_euclid(size[axis]);
                count = (level[axis] * scene.tile_size[axis] - first) / size[axis];
            }
            (0..count.ceil() as u32).map(move |step| first + f64::from(step) * size[axis])
        };
        let corners = places(1).flat_map(|y| places(0).map(move |x| [x, y]));
        corners.take(MAX_STAMPS + 1).try_for_each(|corner| {
            self.sprite(&Sprite::within(scene, cell, Bounds::new(corner, size)), layer.opacity)
        })
    }

    fn sprite(&mut self, sprite: &Sprite, opacity: f32) -> Result<(), String> {
        let opacity = (opacity * sprite.kind.opacity).min(1.0);
        let (image, source) = match &sprite.kind.picture {
            _ if opacity <= 0.0 => return Ok(()),
            Err(fault) => return Err(fault.to_string()),
            Ok(None) => return Ok(()),
            Ok(Some(piece)) => *piece,
        };
        // A stamp can only turn by right angles. Each is a diagonal flip and then one in x.
        let ([mut flip_x, mut flip_y, mut flip_diagonal], mut size) =
            (sprite.cell.flips(), sprite.size());
        if sprite.degrees != 0.0 {
            for _ in 0..(sprite.degrees / 90.0).round().rem_euclid(4.0) as u32 {
                [flip_x, flip_y, flip_diagonal] = [!flip_y, flip_x, !flip_diagonal];
                size.reverse();
            }
        }
        let centre = sprite.centre();
        let target = [centre[0] - size[0] / 2.0, centre[1] - size[1] / 2.0, size[0], size[1]]
            .map(|pixels| pixels.round().clamp(-REACH, REACH) as i32);
        if self.stamps.len() == MAX_STAMPS {
            return Err(format!("the map draws more than {MAX_STAMPS} tiles"));
        }
        if target[2] > 0 && target[3] > 0 {
            self.stamps.push(Stamp {
                image,
                source,
                target,
                flip_x,
                flip_y,
                flip_diagonal,
                opacity,
            });
        }
        Ok(())
    }
}
