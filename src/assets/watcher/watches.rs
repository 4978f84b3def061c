//! Asking the system for events about the game's folders.

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// On Windows a watch holds its folder open, so that the folder and those above it can be neither moved nor deleted.
/// There one watch on the root covers all below it, at no cost. Elsewhere each folder is watched by itself, since
/// watching the root whole would spend a watch on every folder of `target/` and `.git/`.
const ROOT_COVERS_ALL: bool = cfg!(windows);

pub struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    /// Whether some folder gives no events.
    pub failed: bool,
}

impl Watches {
    pub fn new(watcher: Option<RecommendedWatcher>) -> Watches {
        Watches { failed: watcher.is_none(), watcher, folders: HashSet::new() }
    }

    pub fn add_root(&mut self, root: &Path) {
        self.watch(root, if ROOT_COVERS_ALL { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive });
    }

    /// `folder` is within the root.
    pub fn add(&mut self, folder: &Path) {
        if !ROOT_COVERS_ALL {
            self.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        let Some(watcher) = self.watcher.as_mut().filter(|_| !self.folders.contains(folder)) else { return };
        match watcher.watch(folder, mode) {
            Ok(()) => drop(self.folders.insert(folder.to_owned())),
            Err(_) => self.failed |= folder.is_dir(),
        }
    }

    /// A folder that was moved or removed needs a new watch if it comes back.
    pub fn forget(&mut self, path: &Path) {
        let Some(watcher) = self.watcher.as_mut().filter(|_| self.folders.contains(path)) else { return };
        for folder in self.folders.extract_if(|folder| folder.starts_with(path)) {
            watcher.unwatch(&folder).ok();
        }
    }
}
