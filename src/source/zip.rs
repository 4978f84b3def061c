//! Writing a ZIP archive: deflated files with UTF-8 names and Unix modes.
//!
//! The `zip` crate would add minutes to an install, for ciphers and formats that a pack has no use for.

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use std::io::{self, Write};

const VERSION: u16 = 20;
const MADE_ON_UNIX: u16 = 3 << 8 | VERSION;
const UTF8_NAMES: u16 = 1 << 11;
const DEFLATED: u16 = 8;
/// Every entry is dated 1 January 1980, so that the same files always make the same archive.
const DATE: u16 = 1 << 5 | 1;
const REGULAR_FILE: u32 = 0o100_000;

#[derive(Default)]
pub struct Archive {
    entries: Vec<u8>,
    directory: Vec<u8>,
    count: usize,
}

fn fitted<T: TryFrom<usize>>(number: usize) -> io::Result<T> {
    T::try_from(number).map_err(|_| io::Error::other("an archive holds at most 4 GiB and 65,535 files"))
}

fn halves(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Archive {
    pub fn add(&mut self, path: &str, bytes: &[u8], mode: u32) -> io::Result<()> {
        let (mut encoder, mut checksum) = (DeflateEncoder::new(Vec::new(), Compression::default()), Crc::new());
        encoder.write_all(bytes)?;
        checksum.update(bytes);
        let deflated = encoder.finish()?;
        let facts = [
            halves(&[VERSION, UTF8_NAMES, DEFLATED, 0, DATE]),
            words(&[checksum.sum(), fitted(deflated.len())?, fitted(bytes.len())?]),
            halves(&[fitted(path.len())?, 0]),
        ]
        .concat();
        let place = [halves(&[0, 0, 0]), words(&[(REGULAR_FILE | mode) << 16, fitted(self.entries.len())?])].concat();
        self.directory.extend([b"PK\x01\x02", &*halves(&[MADE_ON_UNIX]), &facts, &place, path.as_bytes()].concat());
        self.entries.extend([b"PK\x03\x04", &*facts, path.as_bytes(), &deflated].concat());
        self.count += 1;
        Ok(())
    }

    /// The archive's bytes, which end with `comment`.
    pub fn finish(self, comment: &str) -> io::Result<Vec<u8>> {
        let counts = halves(&[0, 0, fitted(self.count)?, fitted(self.count)?]);
        let extent = words(&[fitted(self.directory.len())?, fitted(self.entries.len())?]);
        let end = [b"PK\x05\x06", &*counts, &extent, &halves(&[fitted(comment.len())?]), comment.as_bytes()].concat();
        Ok([self.entries, self.directory, end].concat())
    }
}
