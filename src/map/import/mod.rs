//! Gives meaning to a map from an editor, whichever editor that was.
//!
//! A reader fills in a [`Scene`]. From there:
//!
//! 1. `roles` says what each layer, tile and object is, by the names in `words`.
//! 2. `survey` lays the walls and the floor on the grid, and `pieces` the rest.
//! 3. `judge` looks for what is unlikely in the result, and `reading` tries other ways of reading
//!    the scene until one convinces. If none does, the map comes with a [`Doubt`].
//! 4. `stamps` lists the art.

mod images;
mod judge;
mod parts;
mod pieces;
mod raster;
mod reading;
mod roles;
mod scene;
mod shape;
mod sprite;
mod stamps;
mod survey;
mod tiles;
mod words;

pub(super) use images::Images;
pub(super) use scene::{
    Content, Form, Label, Layer, MAX_TILE_SIDE, Object, Properties, Purpose, Scene, colour,
};
pub(super) use shape::{Bounds, Outline, Point};
pub(super) use tiles::{Cell, Chunk, TileKind, Tiles};

use super::error::{list, quoted};
use super::header::Key;
use super::source::Source;
use super::{Doubt, Format, Header, Loaded, MapError, ReadOptions, printable};
use judge::Fault;
use reading::Reading;
use survey::Variant;
use words::Vocabulary;

/// The level in `scene`, which was read from `source`.
pub(super) fn interpret(
    source: &Source,
    format: Format,
    scene: &Scene,
    images: &Images,
    options: &ReadOptions,
) -> Result<Loaded, MapError> {
    check_options(scene, options).map_err(|cause| source.error(cause))?;
    let reading = Reading::best(scene, options).map_err(|cause| source.error(cause))?;
    let parts = parts::list(scene, &reading);
    let doubt = doubt(&reading).filter(|_| !options.gives_meanings()).map(|cause| Doubt {
        cause: cause.into(),
        suggestion: parts::suggestion(scene, &parts, options),
    });

    let mut notes = scene.notes.clone();
    notes.extend(reading.survey.notes(scene));
    if reading.survey.wall_count() == 0 || doubt.is_some() {
        notes.push(layer_advice(scene));
    }
    notes.extend(reading.empty_note);
    let mut map = reading.map;
    notes.extend(reading.pieces.stand(&mut map));
    notes.extend(scenery_note(scene));
    map.header = header(scene, &mut notes);
    if let Some((_, cause)) = map.flaw() {
        let error = source.error(cause);
        return Err(match reading.faults.contains(&Fault::NoFloor) {
            true => error
                .suggesting(parts::suggestion(scene, &parts, options))
                .advising(&layer_advice(scene)),
            false => error,
        });
    }

    let art = stamps::list(scene, &reading.roles, images)
        .map_err(|cause| notes.push(format!("{cause}, so the game's own tiles are drawn")))
        .ok();
    let missing = scene.missing_tilesets.iter().take(10);
    notes.extend(
        missing.map(|path| format!("the tileset {path} is missing, with any walls that it marks")),
    );
    let notes = notes.iter().map(|note| printable(note)).collect();
    Ok(Loaded { doubt, parts, art, ..Loaded::new(map, format, notes) })
}

fn check_options(scene: &Scene, options: &ReadOptions) -> Result<(), String> {
    let exists = |name| scene.layers.iter().any(|layer| roles::is_called(layer, name));
    if let Some(name) = options.walls.iter().find(|name| !name.is_empty() && !exists(name)) {
        return Err(format!("there is no layer {}. {}", quoted(name), layer_advice(scene)));
    }
    match options.tiles.names().find(|name| name.parse::<u32>().is_err()) {
        Some(name) => Err(format!("`--tiles` takes tile ids and `other`, not {}", quoted(name))),
        None => Ok(()),
    }
}

/// Why `reading` does not convince, if it does not.
fn doubt(reading: &Reading) -> Option<&'static str> {
    // Only a start can confirm walls that nothing in the file calls walls.
    let is_a_guess = reading.variant == Variant::Unmarked && reading.pieces.start.is_none();
    let complaint = reading.faults.iter().find_map(|fault| fault.complaint());
    complaint.or(is_a_guess.then_some("nothing is named as a wall"))
}

/// Lists the layers, and says how to pick some.
fn layer_advice(scene: &Scene) -> String {
    if scene.layers.is_empty() {
        return "The map has no layers".into();
    }
    let names = list(scene.layers.iter().map(Layer::name).filter(|name| !name.is_empty()));
    format!("Pick each wall layer with `--walls LAYER`; the layers are {names}")
}

/// Says how to make a piece of something that is named like one, in a map from another game.
fn scenery_note(scene: &Scene) -> Option<String> {
    let vocabulary = Vocabulary::of(&scene.properties);
    let own = Vocabulary { own: true, ..vocabulary };
    let layers = scene.layers.iter().flat_map(|layer| {
        let objects = layer.objects().iter().map(|object| &object.label);
        layer.labels.last().map(|label| &**label).into_iter().chain(objects)
    });
    let mut labels = layers.chain(scene.tiles.iter().map(|tile| &tile.label)).take(1000);
    let symbol =
        labels.find_map(|it| own.meaning(it).filter(|_| vocabulary.meaning(it).is_none()))?;
    Some(format!(
        "what is called `{}` is only scenery: give the map a property `wassa` to play with it",
        symbol.name()
    ))
}

/// The header that the map's properties give. Another game may mean something else by `speed`,
/// so a value that does not fit is only noted.
fn header(scene: &Scene, notes: &mut Vec<String>) -> Header {
    let mut header = Header::default();
    for (name, value) in &scene.properties {
        if let Some(key) = Key::from_word(name)
            && let Err(cause) = header.set(key, value.trim())
        {
            notes.push(format!("a map property is ignored: {cause}"));
        }
    }
    header
}
