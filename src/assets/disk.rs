//! Reading from the disk: a game's folder, without leaving it, and single files.

use super::contents::Deferred;
use super::paths;
use crate::base::Problem;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// For sounds, which are streamed: half an hour of 24-bit WAV.
pub const MAX_SOUND_BYTES: usize = 512 << 20;
const SOUNDS: [&str; 4] = ["wav", "ogg", "flac", "mp3"];
/// What a change holds in place of a file that is over the limit.
pub const TOO_LARGE: &[u8] = b"\0too large\0";
/// Over a hundred hours of recorded play.
const MAX_NAMED_BYTES: usize = 256 << 20;

/// Sounds and files of these kinds that are over this length stay on the disk until they are needed.
const DEFERRED: [&str; 8] = ["png", "jpg", "jpeg", "webp", "psd", "kra", "xcf", "tif"];
const DEFERRED_BYTES: u64 = 128 << 10;

/// The folders that are read when a game opens.
pub(super) const FOLDERS: [&str; 4] = ["scripts", "vendor", "content", "tests"];
pub(super) const LINKS_OUT: &str = "it is a link to somewhere outside the game's folder";

/// What is at a path.
#[derive(Clone, Debug)]
pub enum Entry {
    Missing,
    Bytes(Arc<[u8]>),
    Deferred(Arc<Deferred>),
    TooLarge,
    /// It cannot or may not be read, for this reason.
    Refused(String),
}

/// What changes when a file does: its length, when it was written, and when it was last touched in any way.
pub type Stamp = (u64, SystemTime, SystemTime);

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        match (self, other) {
            (Entry::Bytes(a), Entry::Bytes(b)) => Arc::ptr_eq(a, b) || a == b,
            (Entry::Deferred(a), Entry::Deferred(b)) if a.is_same_file(b) => true,
            (Entry::Deferred(file), other @ (Entry::Bytes(_) | Entry::Deferred(_)))
            | (other @ Entry::Bytes(_), Entry::Deferred(file)) => {
                file.original().is_some_and(|bytes| *other == Entry::Bytes(bytes))
            }
            (Entry::Refused(a), Entry::Refused(b)) => a == b,
            (Entry::Missing, Entry::Missing) | (Entry::TooLarge, Entry::TooLarge) => true,
            _ => false,
        }
    }
}

impl Entry {
    /// The `bytes` of a [`Change`](super::Change) to this entry. A change cannot say "too large", so it holds
    /// [`TOO_LARGE`].
    pub fn into_changed_bytes(self) -> Option<Arc<[u8]>> {
        match self {
            Entry::Bytes(bytes) => Some(bytes),
            Entry::Deferred(file) => file.read().into_changed_bytes(),
            Entry::TooLarge => Some(TOO_LARGE.into()),
            Entry::Missing | Entry::Refused(_) => None,
        }
    }
}

pub fn is_game(folder: &Path) -> bool {
    folder.join("scripts").is_dir() || folder.join("content").is_dir()
}

pub(super) fn folder_names(parent: &Path) -> Vec<String> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let names: BTreeSet<String> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.into_iter().filter(|name| !paths::is_clutter(name)).collect()
}

pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Turns an error into the problem "cannot VERB PATH: CAUSE".
pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot {verb} {}: {error}", path.display()))
}

/// Reads a file that the user names on the command line, which need not be in a game's folder.
pub fn read_named(path: &Path) -> Result<Vec<u8>, Problem> {
    let too_large = || Problem::new(format!("{} is over the limit of 256 MiB", path.display()));
    read_up_to(path, MAX_NAMED_BYTES).map_err(cannot("read", path))?.ok_or_else(too_large)
}

/// None if the file has more than `limit` bytes.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let file = fs::File::open(path)?;
    let stated = file.metadata()?.len();
    if stated > limit as u64 {
        return Ok(None);
    }
    // A pipe states no length, and a file may grow.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// The first `length` bytes of a file, and then its last.
pub(super) fn read_ends(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (fs::File::open(path)?, vec![0; 2 * length]);
    file.read_exact(&mut bytes[..length])?;
    file.seek(SeekFrom::End(-(length as i64)))?;
    file.read_exact(&mut bytes[length..])?;
    Ok(bytes)
}

pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    stamp_of(&path.metadata().ok()?)
}

fn stamp_of(metadata: &fs::Metadata) -> Option<Stamp> {
    let written = metadata.modified().ok()?;
    #[cfg(unix)]
    let touched = {
        use std::os::unix::fs::MetadataExt;
        let since = std::time::Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH + since
    };
    #[cfg(not(unix))]
    let touched = written;
    Some((metadata.len(), written, touched))
}

/// Whether a file at `path` is read when the game opens, rather than on first use.
pub fn is_read_up_front(path: &str) -> bool {
    let wanted = match path.split_once('/') {
        Some(("scripts" | "vendor" | "content", _)) => true,
        _ => paths::is_scene_file(path),
    };
    wanted && !path.split('/').any(paths::is_clutter)
}

/// Whether `path` is in a folder that is read when the game opens, or is one.
pub fn is_in_game_folders(path: &str) -> bool {
    FOLDERS.contains(&path.split('/').next().unwrap_or(path)) && !path.split('/').any(paths::is_clutter)
}

/// Reads `path` below `root`, which must be canonical.
pub fn read(root: &Path, path: &str) -> Entry {
    find(root, path, false)
}

/// As [`read`], but a large picture or sound is left where it is.
pub(super) fn read_or_defer(root: &Path, path: &str) -> Entry {
    find(root, path, is_sound(path) || DEFERRED.contains(&paths::extension(path).as_str()))
}

fn is_sound(path: &str) -> bool {
    SOUNDS.contains(&paths::extension(path).as_str())
}

/// The most bytes that a file at `path` may have.
pub(super) fn limit(path: &str) -> usize {
    if is_sound(path) { MAX_SOUND_BYTES } else { MAX_FILE_BYTES }
}

fn find(root: &Path, path: &str, may_defer: bool) -> Entry {
    let read = || -> io::Result<Entry> {
        let real = fs::canonicalize(root.join(path))?;
        if !real.starts_with(root) {
            return Ok(Entry::Refused(LINKS_OUT.into()));
        }
        // Asked before opening, since opening a pipe waits for a writer.
        let metadata = fs::metadata(&real)?;
        if metadata.is_dir() {
            return Ok(Entry::Missing);
        } else if !metadata.is_file() {
            return Ok(Entry::Refused("it is not an ordinary file".into()));
        }
        let defers = may_defer && (DEFERRED_BYTES..=limit(path) as u64).contains(&metadata.len());
        if let Some(stamp) = stamp_of(&metadata).filter(|_| defers) {
            return Ok(Entry::Deferred(Arc::new(Deferred::new(root, path, stamp))));
        }
        Ok(read_up_to(&real, limit(path))?.map_or(Entry::TooLarge, |bytes| Entry::Bytes(bytes.into())))
    };
    read().unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Entry::Missing,
        _ => Entry::Refused(error.to_string()),
    })
}
