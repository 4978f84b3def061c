//! Writing to the disk, without harm to what is there.

use super::disk::cannot;
use super::{Files, paths};
use crate::base::Problem;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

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
    write().map_err(cannot("write", path))
}

/// Like [`write_file`], for a path that a script chose: it may not lead out of the game's folder, even by a link.
pub fn write_inside(files: &Files, path: &str, bytes: &[u8]) -> Result<(), Problem> {
    let outside = || Problem::new(paths::outside(path));
    let (root, path) = files.root().zip(paths::clean(path)).ok_or_else(outside)?;
    let path = root.join(path);
    let real = path.ancestors().find_map(|part| fs::canonicalize(part).ok());
    if real.is_some_and(|real| real.starts_with(root)) { write_file(&path, bytes) } else { Err(outside()) }
}

/// Writes a file and its folders. Returns false, having changed nothing, if something has that path already.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<bool, Problem> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot("write", path))?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file.and_then(|mut file| file.write_all(bytes)).map(|()| true).map_err(cannot("write", path)),
    }
}

/// Empties or makes a file, and returns a function that adds to its end.
pub fn start_file(path: &Path) -> Result<impl FnMut(&[u8]) -> Result<(), Problem> + use<>, Problem> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot("write", path))?;
    let (mut file, path) = (fs::File::create(path).map_err(cannot("write", path))?, path.to_owned());
    Ok(move |bytes: &[u8]| file.write_all(bytes).map_err(cannot("write", &path)))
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
