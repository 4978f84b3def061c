//! A packed game on disk: its folder, its archive, and the manifest that tells the engine it is in one.

use crate::assets::{Files, disk, output, paths};
use crate::base::Problem;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

const MANIFEST: &str = "ledge-pack.json";
const FORMAT: u32 = 1;
/// An archive's last bytes are its comment.
const ARCHIVE_COMMENT: &str = "Packed by Ledge";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The game's folder within the pack.
    game: String,
    /// What packing again may remove.
    files: Vec<String>,
    #[serde(default)]
    playtest: bool,
}

/// What a pack says of its game.
pub struct Packed {
    pub folder: PathBuf,
    pub playtest: bool,
}

impl Manifest {
    fn within(folder: &Path) -> Option<Manifest> {
        serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()
    }
}

/// The game that this program was packed with, if it was.
pub fn own_game() -> Option<Packed> {
    let program = fs::canonicalize(std::env::current_exe().ok()?).ok()?;
    let folder = program.parent()?;
    let mut folders = [Some(folder), folder.parent().filter(|_| folder.ends_with("lib"))].into_iter().flatten();
    folders.find_map(game_in)
}

/// The game of the pack in `folder`, if that is one.
pub fn game_in(folder: &Path) -> Option<Packed> {
    Manifest::within(folder).map(|it| Packed { folder: folder.join(it.game), playtest: it.playtest })
}

/// The manifest of a pack of `items`, among which `game` is the game's folder.
pub fn manifest(items: &[Item], game: &str, playtest: bool) -> Result<Item, Problem> {
    let files = items.iter().map(|item| item.path.clone()).chain([MANIFEST.to_owned()]).collect();
    let manifest = serde_json::to_vec_pretty(&Manifest { format: FORMAT, game: game.to_owned(), files, playtest });
    Ok(Item::file(MANIFEST, &manifest.map_err(|error| Problem::new(error.to_string()))?))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| disk::cannot("read", path)(error).message)
}

/// A file of a pack.
pub struct Item {
    pub path: String,
    pub bytes: Vec<u8>,
    is_executable: bool,
}

impl Item {
    pub fn file(path: &str, bytes: &[u8]) -> Item {
        Item { path: path.to_owned(), bytes: bytes.to_vec(), is_executable: false }
    }

    pub fn copy(path: &str, original: &Path) -> Result<Item, String> {
        Ok(Item { bytes: read(original)?, ..Item::file(path, &[]) })
    }

    pub fn executable(self) -> Item {
        Item { is_executable: true, ..self }
    }

    fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }

    fn write(&self, folder: &Path) -> Result<(), Problem> {
        let path = folder.join(&self.path);
        if !output::create_file(&path, &self.bytes)? {
            return Err(Problem::new(format!("{} is in the way: move it, and pack again", path.display())));
        }
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(self.mode()))
            .map_err(disk::cannot("write", &path))?;
        Ok(())
    }
}

/// A place where a pack can go with nothing lost.
pub struct Destination {
    folder: PathBuf,
    /// Of the folder, and of the one folder in the archive.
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
        // It goes first, so that a pack cut short by a full disk can be made again.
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
