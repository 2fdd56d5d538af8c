//! Live reload: a saved map shows in the running chase.
//!
//! Files are polled by path. Unlike a system watcher, that survives editors that save by renaming
//! or by deleting and rewriting, and works on any file system.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use bevy::prelude::*;

use super::{
    Phase, Stage, editor,
    stage::{self, Opened},
    ui::notice::Notice,
};

/// The time between two looks at the files. A change counts once two looks agree.
const POLL: Duration = Duration::from_millis(80);

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>()
        .add_systems(PreUpdate, reload_map.after(Phase::Input).before(Phase::Act))
        .add_observer(|_: On<Opened>, stage: Res<Stage>, mut watch: ResMut<Watch>| {
            watch.accept(&stage.stamps)
        });
}

/// When a file was last written and how long it is, or nothing if it is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(Option<SystemTime>, u64)>);

impl Stamp {
    pub fn of_all(paths: &[PathBuf]) -> Vec<Self> {
        let stamp =
            |path| Self(fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len())));
        paths.iter().map(stamp).collect()
    }
}

/// Notices when some files have changed and then come to rest.
#[derive(Resource, Default)]
pub struct Watch {
    next_look: Duration,
    last_seen: Vec<Stamp>,
    accepted: Option<Vec<Stamp>>,
}

impl Watch {
    /// Takes this state of the files as known.
    pub fn accept(&mut self, stamps: &[Stamp]) {
        self.accepted = Some(stamps.to_vec());
    }

    /// The files' new state, once for each change.
    pub fn poll(
        &mut self,
        now: Duration,
        paths: impl FnOnce() -> Vec<PathBuf>,
    ) -> Option<Vec<Stamp>> {
        if now < self.next_look {
            return None;
        }
        self.next_look = now + POLL;
        let seen = Stamp::of_all(&paths());
        let at_rest = std::mem::replace(&mut self.last_seen, seen.clone()) == seen;
        let accepted = self.accepted.get_or_insert_with(|| seen.clone());
        (at_rest && *accepted != seen).then(|| {
            accepted.clone_from(&seen);
            seen
        })
    }
}

fn reload_map(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let changed = world.resource_scope(|world, mut watch: Mut<Watch>| {
        watch.poll(now, || world.resource::<Stage>().loaded.files.clone())
    });
    let stage = world.resource::<Stage>();
    let Some(source) = changed.and_then(|_| stage.source.clone()) else { return };
    if stage::has_unsaved_work(world) {
        // Asked again at each look, until the work is saved or undone.
        let known = stage.stamps.clone();
        world.resource_mut::<Watch>().accept(&known);
        return world
            .resource_mut::<Notice>()
            .tell("The file has changed on disk. Your unsaved work is kept.");
    }
    match Stage::load(source, stage.options.clone()) {
        Err(error) => world.resource_mut::<Notice>().insist(&error),
        Ok(new) => {
            if new.loaded.files != stage.loaded.files {
                world.resource_mut::<Watch>().accept(&new.stamps);
            }
            editor::replace(world, new.map().clone());
            world.insert_resource(new);
            world.resource_mut::<Notice>().tell("Reloaded");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_is_noticed_once_it_is_over() {
        let folder = tempfile::tempdir().unwrap();
        let (path, spare) = (folder.path().join("map.txt"), folder.path().join("spare"));
        fs::write(&path, "S.").unwrap();
        let (mut watch, mut now) = (Watch::default(), Duration::ZERO);
        let mut look = || {
            now += POLL;
            watch.poll(now, || vec![path.clone()]).is_some()
        };
        assert!(!look() && !look());

        let truncate = || fs::write(&path, "").unwrap();
        let delete = || fs::remove_file(&path).unwrap();
        for (begin, text) in [(&truncate as &dyn Fn(), "S.."), (&delete, "S..."), (&|| (), "S....")]
        {
            begin();
            assert!(!look(), "half a save was taken for a whole one");
            fs::write(&spare, text).unwrap();
            fs::rename(&spare, &path).unwrap();
            assert_eq!([look(), look(), look()], [false, true, false]);
        }
    }
}
