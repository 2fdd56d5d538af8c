//! A copy of unsaved work, which outlives a crash and is offered at the next start.
//!
//! Each running game has a random number, and writes only `NUMBER.txt`, an ordinary text map, and
//! `NUMBER.from`, which names the map's own file. While it runs it holds a lock on the second.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{self, IoTaskPool, block_on, futures::check_ready},
};
use rand::{RngExt, rand_core::UnwrapErr, rngs::SysRng};

use super::{Edits, OpenMap};
use crate::{
    game::{
        Mode,
        storage::{Folders, files, page::IN_BROWSER},
        ui::{self, Menu, Notice, Page, button, card, centred, gap, palette, shorten, text},
    },
    library::Source,
    map::{Map, ReadOptions},
    sim::Level,
};

/// The least time between two copies, in seconds.
const INTERVAL: f32 = 2.0;
const PAGE: &str = "recovery";

pub(super) fn plugin(app: &mut App) {
    let name = format!("{:016x}.txt", UnwrapErr(SysRng).random::<u64>());
    let path = app.world().resource::<Folders>().recovery().join(name);
    app.insert_resource(Copy {
        path,
        origin: default(),
        lock: None,
        revision: None,
        due: 0.0,
        writing: None,
    })
    .init_resource::<OffersRecovery>()
    .add_systems(OnExit(Mode::Loading), offer.run_if(resource_exists::<OffersRecovery>))
    .add_systems(PostUpdate, keep);
}

/// Without this, nothing is offered at the start.
#[derive(Resource, Default)]
pub struct OffersRecovery;

/// This game's copy.
#[derive(Resource)]
struct Copy {
    path: PathBuf,
    /// The map's own file, or an empty path.
    origin: PathBuf,
    lock: Option<files::Lock>,
    /// The revision of the map that was written last, while there is a copy.
    revision: Option<u64>,
    due: f32,
    writing: Option<tasks::Task<io::Result<()>>>,
}

fn origin_file(copy: &Path) -> PathBuf {
    copy.with_extension("from")
}

impl Copy {
    /// Returns the rest of the work, which is slow for a large map.
    fn begin(
        &mut self,
        map: Map,
        open: &OpenMap,
    ) -> io::Result<impl FnOnce() -> io::Result<()> + use<>> {
        let origin = open.own_file().map(|path| std::path::absolute(path).unwrap_or(path.into()));
        let origin = origin.unwrap_or_default();
        if !files::exists(&self.path) || self.origin != origin {
            self.lock = None;
            files::write(&origin_file(&self.path), origin.to_string_lossy().as_bytes())?;
            self.lock = files::lock(&origin_file(&self.path));
            self.origin = origin;
        }
        let path = self.path.clone();
        Ok(move || files::write(&path, map.to_text().as_bytes()))
    }
}

fn remove(copy: &Path) -> io::Result<()> {
    files::remove(copy)?;
    files::remove(&origin_file(copy))
}

fn keep(
    (time, edits): (Res<Time<Real>>, Res<Edits>),
    (level, open): (Res<Level>, Res<OpenMap>),
    (mut copy, mut notice): (ResMut<Copy>, ResMut<Notice>),
    exits: MessageReader<AppExit>,
) {
    let is_last_frame = !exits.is_empty();
    let mut step = || -> io::Result<()> {
        if let Some(mut task) = copy.writing.take() {
            match check_ready(&mut task) {
                Some(done) => done?,
                None if is_last_frame => block_on(task)?,
                None => {
                    copy.writing = Some(task);
                    return Ok(());
                }
            }
        }
        if !edits.unsaved {
            copy.lock = None;
            return copy.revision.take().map_or(Ok(()), |_| remove(&copy.path));
        }
        if time.elapsed_secs() < copy.due && !is_last_frame {
            return Ok(());
        }
        let is_current = copy.revision.replace(edits.revision) == Some(edits.revision);
        copy.due = time.elapsed_secs() + INTERVAL;
        // A browser may have no locks, so another tab may have thrown the copy away.
        if !is_current || !files::exists(&copy.path) {
            let write = copy.begin(level.map().clone(), &open)?;
            if is_last_frame {
                return write();
            }
            copy.writing = Some(IoTaskPool::get().spawn(async move { write() }));
        }
        Ok(())
    };
    if let Err(error) = step() {
        notice.complain(&format!("No recovery copy could be kept, so save your work: {error}"));
    }
}

/// Offers the newest copy that no running game owns.
fn offer(folders: Res<Folders>, mut menu: ResMut<Menu>) {
    menu.close(PAGE);
    let is_left_over = |path: &PathBuf| {
        let origin = origin_file(path);
        path.extension().is_some_and(|kind| kind == "txt")
            && (!files::exists(&origin) || files::lock(&origin).is_some())
    };
    let copies = files::list(&folders.recovery()).into_iter().filter(is_left_over);
    let Some(path) = copies.max_by_key(|path| files::stamp(path)) else { return };
    let origin = files::read(&origin_file(&path)).ok().flatten().filter(|text| !text.is_empty());
    let origin = origin.map(|text| PathBuf::from(&*String::from_utf8_lossy(&text)));
    let loaded = files::load_map(&path, &ReadOptions::default());
    let name = loaded.ok().and_then(|loaded| loaded.map.header.name);
    let name = name.or(origin.clone().map(|path| Source::File(path).name()));
    let what = name.map_or("A new level".into(), |name| shorten(&name, 40));

    let discard = {
        let path = path.clone();
        move |mut commands: Commands| -> Result {
            commands.run_system_cached(offer);
            Ok(remove(&path)?)
        }
    };
    let lines = [
        centred([text(
            format!("{what} had unsaved changes when the game stopped."),
            palette::CREAM,
        )]),
        gap(6.0),
        button("Restore it", move |world: &mut World| restore(world, &path, origin.clone())),
        button("Not now", ui::back),
        button("Throw it away", discard),
    ];
    menu.open(Page::new(PAGE, move || card("Recovered work", palette::GOLD, lines.clone())));
}

/// Opens the map's own file with the copy as an edit of it, unless that file is the newer.
fn restore(world: &mut World, path: &Path, origin: Option<PathBuf>) -> Result {
    let map = files::load_map(path, &ReadOptions::default())?.map;
    // A browser keeps no times, so there any file may be the newer.
    let time = |path: &Path| files::stamp(path).map(|(time, _)| time);
    let origin = origin.filter(|origin| !IN_BROWSER && time(origin) <= time(path));
    let saved = origin.clone().map(|path| OpenMap::load(Source::File(path), default()));
    let open = saved.and_then(Result::ok);
    let open = open.unwrap_or_else(|| OpenMap::blank(origin.filter(|path| !files::exists(path))));
    super::open(world, open, Mode::Edit);
    super::replace(world, map.clone());
    super::restart_in(world, Mode::Edit);

    // The work passes to this game's own copy before the old one goes.
    world.resource_scope(|world, mut copy: Mut<Copy>| {
        copy.revision = Some(world.resource::<Edits>().revision);
        copy.begin(map, world.resource())?()
    })?;
    Ok(remove(path)?)
}
