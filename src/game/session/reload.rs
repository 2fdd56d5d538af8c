//! Live reload: a map that is saved by another program shows in the running chase.

use bevy::prelude::*;

use super::{Edits, OpenMap, Opened, Replaced, edits};
use crate::{
    game::{storage::Watch, ui::Notice},
    map::{MapError, ReadOptions},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapWatch>().add_observer(
        |_: On<Opened>, open: Res<OpenMap>, mut watch: ResMut<MapWatch>| watch.accept(&open.stamps),
    );
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MapWatch(Watch);

pub(super) fn reload(world: &mut World, mut is_put_off: Local<bool>) {
    // Once the work is saved or undone, a change that was put off is noticed again.
    if !world.resource::<Edits>().unsaved && std::mem::take(&mut *is_put_off) {
        let known = world.resource::<OpenMap>().stamps.clone();
        world.resource_mut::<MapWatch>().accept(&known);
    }
    let now = world.resource::<Time<Real>>().elapsed();
    let changed = world.resource_scope(|world, mut watch: Mut<MapWatch>| {
        watch.poll(now, || world.resource::<OpenMap>().loaded.files.clone())
    });
    let open = world.resource::<OpenMap>();
    if changed.is_none() || open.source.is_none() {
        return;
    }
    if world.resource::<Edits>().unsaved {
        *is_put_off = true;
        let news = "The file has changed on disk. Your unsaved work is kept.";
        return world.resource_mut::<Notice>().tell(news);
    }
    match reread(world, open.options.clone()) {
        Err(error) => world.resource_mut::<Notice>().insist(&error),
        Ok(()) => world.resource_mut::<Notice>().tell("Reloaded"),
    }
}

/// Reads the open map's source again, and swaps the result into the running round.
///
/// # Errors
///
/// If it cannot be read. Nothing changes then.
pub fn reread(world: &mut World, options: ReadOptions) -> Result<(), MapError> {
    let open = world.resource::<OpenMap>();
    let Some(source) = open.source.clone() else { return Ok(()) };
    let new = OpenMap::load(source, options)?;
    if new.loaded.files != open.loaded.files {
        world.resource_mut::<MapWatch>().accept(&new.stamps);
    }
    let map = new.map().clone();
    world.insert_resource(new);
    let old = edits::swap(world, map);
    let reloaded_over = Some(old).filter(|old| old != world.resource::<OpenMap>().map());
    world.trigger(Replaced { reloaded_over });
    Ok(())
}
