//! Searching a game's folders for files, without following links out of it or round in a loop.

use super::disk::{FOLDERS, LINKS_OUT, is_game, is_read_up_front};
use super::paths;
use crate::base::Problem;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What a search of some folders found.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: BTreeSet<String>,
    /// The folders that could not be searched, with the reason.
    pub refused: Vec<Problem>,
    /// The folders that were searched.
    pub folders: HashSet<String>,
    /// Whether anything in them is a link, which gives a file a second path.
    pub has_links: bool,
    /// The real folders that links have led to. Each is entered once, which ends loops.
    linked: HashSet<PathBuf>,
}

impl Listing {
    /// Lists the files that are read when a game opens. `entering` is called with each real folder before that is
    /// listed.
    pub fn of_game(root: &Path, entering: &mut dyn FnMut(&Path)) -> Listing {
        let mut listing = Listing::default();
        for folder in FOLDERS {
            listing.search(root, folder, entering);
        }
        listing.files.retain(|path| is_read_up_front(path));
        listing
    }

    pub fn search(&mut self, root: &Path, folder: &str, entering: &mut dyn FnMut(&Path)) {
        let written = root.join(folder);
        let Some(real) = fs::canonicalize(&written).ok().filter(|real| real.is_dir()) else { return };
        if !real.starts_with(root) {
            self.refused.push(Problem::in_file(folder, LINKS_OUT));
            return;
        }
        if written.is_symlink() {
            self.has_links = true;
            let parent = written.parent().and_then(|parent| fs::canonicalize(parent).ok());
            if parent.is_some_and(|parent| parent.starts_with(&real)) || !self.linked.insert(real.clone()) {
                return;
            }
        }
        if folder.starts_with("tests/") && is_game(&real) {
            return;
        }
        entering(&real);
        self.folders.insert(folder.to_owned());
        let entries = match fs::read_dir(&real) {
            Ok(entries) => entries,
            Err(error) => return self.refused.push(Problem::in_file(folder, format!("cannot list it: {error}"))),
        };
        let mut entries: Vec<_> = entries.flatten().collect();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") };
            if paths::is_clutter(&name) {
                continue;
            }
            // A directory entry has its type already. Only a link needs another call to the system.
            let kind = entry.file_type().ok().filter(|kind| !kind.is_symlink());
            self.has_links |= kind.is_none();
            if entry.file_name().to_str().is_none() {
                self.refused.push(Problem::in_file(&path, "its name is not UTF-8: rename it"));
            } else if kind.map_or_else(|| entry.path().is_dir(), |kind| kind.is_dir()) {
                self.search(root, &path, entering);
            } else {
                self.files.insert(path);
            }
        }
    }
}
