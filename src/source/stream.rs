//! Files that the user names on the command line, which need not be in a game's folder.

use super::Problem;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Over a hundred hours of recorded play.
const MAX_NAMED_BYTES: u64 = 256 << 20;

/// A file that grows as it is written, so that it is of use however the program ends.
pub struct Stream {
    file: File,
    path: PathBuf,
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot {verb} {}: {error}", path.display()))
}

impl Stream {
    /// Empties the file if it is there, and makes its folders if they are not.
    pub fn create(path: &Path) -> Result<Stream, Problem> {
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
        Ok(Stream { file: file.map_err(|error| cannot("write", path, &error))?, path: path.to_owned() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.file.write_all(bytes).map_err(|error| cannot("write", &self.path, &error))
    }
}

pub fn read_named(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_NAMED_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > MAX_NAMED_BYTES => {
            Err(Problem::new(format!("{} is over the limit of 256 MiB", path.display())))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(cannot("read", path, &error)),
    }
}

pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
