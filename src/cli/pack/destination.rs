//! Writing a pack's folder and its archive, in place of an earlier pack and of nothing else.

use super::package::{Item, Manifest, manifest, read};
use crate::assets::{Files, disk, output, paths};
use crate::base::Problem;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

/// It ends the archive, and so tells an earlier pack's from any other zip file.
const ARCHIVE_COMMENT: &str = "Packed by Ledge";

/// An output folder and archive that have been checked: writing them destroys nothing but an earlier pack.
pub struct Destination {
    folder: PathBuf,
    /// The folder's name, which the top folder in the archive has too.
    pub name: String,
    archive: PathBuf,
    earlier: Option<Manifest>,
}

impl Destination {
    pub fn claim(folder: &Path, game: &Files) -> Result<Destination, String> {
        let (shown, earlier) = (folder.display(), Manifest::within(folder));
        let is_vacant = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        if earlier.is_none() && !is_vacant {
            return Err(format!("{shown} is not empty, and is not an earlier pack: choose another --out"));
        }
        let real = resolved(folder);
        let within_game = game.root().and_then(|root| real.strip_prefix(root).ok()?.iter().next()?.to_str());
        if within_game.is_some_and(disk::is_in_game_folders) || game.root().is_some_and(|root| root.starts_with(&real))
        {
            return Err(format!("{shown} is among the game's own files: choose another --out, such as dist/game"));
        }
        let name =
            folder.file_name().or(real.file_name()).ok_or_else(|| format!("{shown} has no name for its archive"))?;
        let name = name.to_string_lossy().into_owned();
        let archive = if folder.file_name().is_some() { folder } else { &real }.with_file_name(format!("{name}.zip"));
        if archive.exists() && !read(&archive)?.ends_with(ARCHIVE_COMMENT.as_bytes()) {
            return Err(format!("{} exists, and is not an earlier pack: choose another --out", archive.display()));
        }
        Ok(Destination { folder: folder.to_owned(), name, archive, earlier })
    }

    /// Writes the folder and its archive, and returns the archive's path. `game` is the game's folder among `items`.
    /// A flat archive has the files at its root, as itch.io wants a page's, and any other has them in one folder.
    pub fn write(self, mut items: Vec<Item>, game: &str, playtest: bool, is_flat: bool) -> Result<PathBuf, Problem> {
        items.sort_by(|a, b| a.path.cmp(&b.path));
        // The manifest is written first, so that a pack cut short by a full disk is still known as one, and can be
        // replaced.
        items.insert(0, manifest(&items, game, playtest)?);
        self.remove_earlier();
        items.iter().try_for_each(|item| item.write(&self.folder))?;
        let prefix = if is_flat { String::new() } else { format!("{}/", self.name) };
        let archive = zipped(&prefix, &items).map_err(disk::cannot("write", &self.archive))?;
        output::write_file(&self.archive, &archive).map(|()| self.archive)
    }

    fn remove_earlier(&self) {
        for path in self.earlier.iter().flat_map(|earlier| &earlier.files).filter_map(|path| paths::clean(path)) {
            output::remove_file(&self.folder.join(&path));
            // Only empty folders go.
            for folder in Path::new(&path).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
                fs::remove_dir(self.folder.join(folder)).ok();
            }
        }
    }
}

/// The real path of something that may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |start: &Path| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.clone())
}

fn zipped(prefix: &str, items: &[Item]) -> io::Result<Vec<u8>> {
    // One date for every entry, so that the same files always make the same archive.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for item in items {
        archive.start_file(format!("{prefix}{}", item.path), options.unix_permissions(item.mode()))?;
        archive.write_all(&item.bytes)?;
    }
    archive.set_comment(ARCHIVE_COMMENT)?;
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_keeps_names_modes_and_bytes_and_is_known_again() {
        let items = [Item::file("zoë", b"#!/bin/sh").executable(), Item::file("data/a.txt", &[b'a'; 10_000])];
        let bytes = zipped("hop/", &items).unwrap();
        assert!(bytes.len() < 1000 && bytes.ends_with(ARCHIVE_COMMENT.as_bytes()));
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        for (item, (name, mode)) in items.iter().zip([("hop/zoë", 0o100_755), ("hop/data/a.txt", 0o100_644)]) {
            let entry = archive.by_name(name).unwrap();
            assert_eq!(entry.unix_mode(), Some(mode));
            assert_eq!(io::read_to_string(entry).unwrap().as_bytes(), item.bytes);
        }
    }
}
