//! Making new files and folders, without harm to what is there.

use super::Problem;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot write {}: {error}", path.display()))
}

/// Writes a file and its folders. Returns false, having changed nothing, if something has that path already.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<bool, Problem> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot_write(path))?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file.and_then(|mut file| file.write_all(bytes)).map(|()| true).map_err(cannot_write(path)),
    }
}

/// Removes a file if it is there and can be removed.
pub fn remove_file(path: &Path) {
    fs::remove_file(path).ok();
}

/// The last part of a folder's path, also when it is written as `.` or does not exist yet.
pub fn folder_name(folder: &Path) -> Option<String> {
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    folder.file_name().map(|name| name.to_string_lossy().into_owned())
}

/// The names of the files directly in a folder, in order.
pub fn file_names(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<String> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
