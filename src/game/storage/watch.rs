//! Noticing that files have changed.
//!
//! Files are polled by path. Unlike a system watcher, that survives editors that save by renaming
//! or by deleting and rewriting, and works on any file system.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// The time between two looks at the files. A change counts once two looks agree.
const POLL: Duration = Duration::from_millis(80);

/// When a file was last written and how long it is, or nothing if it is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp(Option<(Option<SystemTime>, u64)>);

impl FileStamp {
    pub fn of_all(paths: &[PathBuf]) -> Vec<Self> {
        paths.iter().map(|path| Self(super::files::stamp(path))).collect()
    }
}

/// Notices when some files have changed and then come to rest.
#[derive(Default)]
pub struct Watch {
    next_look: Duration,
    last_seen: Vec<FileStamp>,
    accepted: Option<Vec<FileStamp>>,
}

impl Watch {
    /// Takes this state of the files as known.
    pub fn accept(&mut self, stamps: &[FileStamp]) {
        self.accepted = Some(stamps.to_vec());
    }

    /// The files' new state, once for each change.
    pub fn poll(
        &mut self,
        now: Duration,
        paths: impl FnOnce() -> Vec<PathBuf>,
    ) -> Option<Vec<FileStamp>> {
        if now < self.next_look {
            return None;
        }
        self.next_look = now + POLL;
        let seen = FileStamp::of_all(&paths());
        let at_rest = std::mem::replace(&mut self.last_seen, seen.clone()) == seen;
        let accepted = self.accepted.get_or_insert_with(|| seen.clone());
        (at_rest && *accepted != seen).then(|| {
            accepted.clone_from(&seen);
            seen
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
