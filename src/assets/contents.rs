//! Large pictures and sounds stay on the disk until they are needed.

use super::disk::{self, Entry, Stamp};
use crate::base::Problem;
use crate::base::geometry::Xy;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// How much of each end of a file is enough to tell its format, a PNG's size, and whether that was saved whole.
const END_LENGTH: usize = 64;

/// A file that has been found, and not read.
#[derive(Debug)]
pub struct Deferred {
    root: PathBuf,
    path: String,
    stamp: Stamp,
    /// What has been read is kept, so that the game can go back to before an edit.
    size: OnceLock<Xy<u32>>,
    kept: OnceLock<Arc<[u8]>>,
}

impl Deferred {
    pub(super) fn new(root: &Path, path: &str, stamp: Stamp) -> Deferred {
        Deferred { root: root.to_owned(), path: path.to_owned(), stamp, size: OnceLock::new(), kept: OnceLock::new() }
    }

    pub(super) fn is_as_found(&self) -> bool {
        disk::stamp(&self.root.join(&self.path)) == Some(self.stamp)
    }

    pub(super) fn is_same_file(&self, other: &Deferred) -> bool {
        (self.stamp, &self.path, &self.root) == (other.stamp, &other.path, &other.root)
    }

    /// The kept bytes, if there are any. Otherwise whatever is on the disk now, which may be newer than the snapshot.
    pub(super) fn read(&self) -> Entry {
        self.kept.get().map_or_else(|| disk::read(&self.root, &self.path), |bytes| Entry::Bytes(Arc::clone(bytes)))
    }

    /// The bytes that the file had when it was found. None if it has changed since, and they were not kept.
    pub(super) fn original(&self) -> Option<Arc<[u8]>> {
        (self.kept.get().is_some() || self.is_as_found()).then(|| self.read().into_changed_bytes())?
    }
}

/// A file of a snapshot, which may be read long after.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub path: String,
    pub(super) entry: Entry,
}

impl Contents {
    /// The start and the end of a file that is still on the disk, or all of one that is in memory.
    pub(super) fn ends(&self) -> Result<Arc<[u8]>, Problem> {
        let Entry::Deferred(file) = &self.entry else { return self.peek() };
        disk::read_ends(&file.root.join(&file.path), END_LENGTH).map_or_else(|_| self.peek(), |ends| Ok(ends.into()))
    }

    /// The size of the picture in it, as `measure` first gave it.
    pub(super) fn size(&self, measure: impl FnOnce() -> Result<Xy<u32>, Problem>) -> Result<Xy<u32>, Problem> {
        let Entry::Deferred(file) = &self.entry else { return measure() };
        let size = file.size.get().map_or_else(measure, |size| Ok(*size))?;
        Ok(*file.size.get_or_init(|| size))
    }

    /// The length of a file that was left on the disk. None for one that was read when the game opened.
    pub fn length_on_disk(&self) -> Option<u64> {
        if let Entry::Deferred(file) = &self.entry { Some(file.stamp.0) } else { None }
    }

    /// For streaming a file that was left on the disk.
    pub fn open(&self) -> std::io::Result<std::fs::File> {
        let Entry::Deferred(file) = &self.entry else { return Err(std::io::ErrorKind::NotFound.into()) };
        std::fs::File::open(file.root.join(&file.path))
    }

    /// Reads the whole file, and keeps it in the snapshot.
    pub fn bytes(&self) -> Result<Arc<[u8]>, Problem> {
        let bytes = self.peek()?;
        if let Entry::Deferred(file) = &self.entry
            && file.is_as_found()
        {
            file.kept.get_or_init(|| Arc::clone(&bytes));
        }
        Ok(bytes)
    }

    /// Reads the whole file, without keeping it in the snapshot.
    pub fn peek(&self) -> Result<Arc<[u8]>, Problem> {
        let message = match self.entry.clone() {
            Entry::Bytes(bytes) => return Ok(bytes),
            Entry::Deferred(file) => return Contents { path: self.path.clone(), entry: file.read() }.peek(),
            Entry::Missing => "no such file".to_owned(),
            Entry::TooLarge => format!("the file is over the limit of {} MiB", disk::limit(&self.path) >> 20),
            Entry::Refused(reason) => format!("cannot read the file: {reason}"),
        };
        Err(Problem::in_file(&self.path, message))
    }
}
