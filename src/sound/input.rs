//! The bytes of a sound's file.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use symphonia::core::io::MediaSource;

use crate::assets::Contents;

/// A longer file is read from the disk as it plays.
pub const MOST_IN_MEMORY: u64 = 16 << 20;

#[derive(Clone, derive_more::Debug)]
pub enum Source {
    Memory(#[debug(skip)] Arc<[u8]>),
    /// A file that is streamed, and its length.
    Disk(#[debug(skip)] Contents, u64),
}

impl Source {
    pub fn length(&self) -> u64 {
        match self {
            Source::Memory(bytes) => bytes.len() as u64,
            Source::Disk(_, length) => *length,
        }
    }

    pub fn open(&self) -> Result<Input, String> {
        Ok(Input(match self {
            Source::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Source::Disk(file, _) => Box::new(file.open().map_err(cannot_read)?),
        }))
    }

    pub fn whole(&self) -> Result<Arc<[u8]>, String> {
        match self {
            Source::Memory(bytes) => Ok(Arc::clone(bytes)),
            Source::Disk(_, length) => self.open()?.part(0, *length).map(Arc::from),
        }
    }
}

pub struct Input(pub Box<dyn MediaSource>);

impl Input {
    /// Fewer than `length` bytes at the file's end.
    pub fn part(&mut self, start: u64, length: u64) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::with_capacity(length.min(1 << 16) as usize);
        self.0.seek(SeekFrom::Start(start)).map_err(cannot_read)?;
        self.0.by_ref().take(length).read_to_end(&mut bytes).map_err(cannot_read)?;
        Ok(bytes)
    }
}

fn cannot_read(error: io::Error) -> String {
    format!("cannot read the file: {error}")
}
