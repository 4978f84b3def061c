//! Reading a game's folder without leaving it, and writing files whole.

use super::{Problem, paths};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The folders that are read when a game opens.
const FOLDERS: [&str; 3] = ["scripts", "content", "tests"];

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Missing,
    Bytes(Arc<[u8]>),
    TooLarge,
    /// With the reason.
    Refused(String),
}

pub fn is_game(folder: &Path) -> bool {
    folder.join("scripts").is_dir() || folder.join("content").is_dir()
}

/// Replaces the file in one step, so that a crash leaves the old one or the new one. Makes its folders.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // Renaming onto a device such as /dev/stdout would replace it.
            return fs::write(&path, bytes);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Problem::new(format!("cannot write {}: {error}", path.display())))
}

/// Like [`write_file`], for a path that a script chose: it may not lead out of the game's folder, even by a link.
pub fn write_inside(files: &super::Files, path: &str, bytes: &[u8]) -> Result<(), Problem> {
    let outside = || Problem::new(format!("\"{path}\" is outside the game's folder"));
    let (root, path) = files.root().zip(paths::clean(path)).ok_or_else(outside)?;
    let path = root.join(path);
    let real = path.ancestors().find_map(|part| fs::canonicalize(part).ok());
    if real.is_some_and(|real| real.starts_with(root)) { write_file(&path, bytes) } else { Err(outside()) }
}

/// Whether a file at `path` is read when the game opens, rather than on first use.
pub fn is_read_up_front(path: &str) -> bool {
    let wanted = match path.split_once('/') {
        Some(("scripts" | "content", _)) => true,
        Some(("tests", _)) => paths::extension(path) == "lua",
        _ => false,
    };
    wanted && !path.split('/').any(paths::is_clutter)
}

/// Whether `path` is in a folder that is read when the game opens, or is one.
pub fn is_in_game_folders(path: &str) -> bool {
    FOLDERS.contains(&path.split('/').next().unwrap_or(path)) && !path.split('/').any(paths::is_clutter)
}

/// Reads `path` below `root`, which must be canonical.
pub fn read(root: &Path, path: &str) -> Entry {
    let read = || -> io::Result<Entry> {
        let real = fs::canonicalize(root.join(path))?;
        if !real.starts_with(root) {
            return Ok(Entry::Refused("it is a link to somewhere outside the game's folder".into()));
        }
        // Asked before opening, since opening a pipe waits for a writer.
        let metadata = fs::metadata(&real)?;
        if metadata.is_dir() {
            return Ok(Entry::Missing);
        } else if !metadata.is_file() {
            return Ok(Entry::Refused("it is not an ordinary file".into()));
        } else if metadata.len() > MAX_FILE_BYTES as u64 {
            return Ok(Entry::TooLarge);
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(&real)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(if bytes.len() > MAX_FILE_BYTES { Entry::TooLarge } else { Entry::Bytes(bytes.into()) })
    };
    read().unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Entry::Missing,
        _ => Entry::Refused(error.to_string()),
    })
}

/// What a search of some folders found.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: BTreeSet<String>,
    /// The folders that could not be searched, with the reason.
    pub refused: Vec<Problem>,
    /// The real folders that links have led to. Each is entered once, which ends loops.
    linked: HashSet<PathBuf>,
}

impl Listing {
    /// The files that are read up front. `entering` hears of each real folder before it is listed.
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
            self.refused.push(Problem::in_file(folder, "it is a link to somewhere outside the game's folder"));
            return;
        }
        if written.is_symlink() {
            let parent = written.parent().and_then(|parent| fs::canonicalize(parent).ok());
            if parent.is_some_and(|parent| parent.starts_with(&real)) || !self.linked.insert(real.clone()) {
                return;
            }
        }
        if folder.starts_with("tests/") && is_game(&real) {
            return;
        }
        entering(&real);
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
            } else if entry.file_name().to_str().is_none() {
                self.refused.push(Problem::in_file(&path, "its name is not UTF-8: rename it"));
            } else if entry.path().is_dir() {
                self.search(root, &path, entering);
            } else {
                self.files.insert(path);
            }
        }
    }
}
