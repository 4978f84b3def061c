//! The files of a pack, and the manifest that tells the engine that it is in one.

use crate::assets::{disk, output};
use crate::base::Problem;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "ledge-pack.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    /// The game's folder within the pack.
    game: String,
    /// Every file of the pack. Packing again removes these, and nothing else.
    pub files: Vec<String>,
    #[serde(default)]
    playtest: bool,
}

/// What a pack says of its game.
pub struct Packed {
    pub folder: PathBuf,
    pub playtest: bool,
}

impl Manifest {
    pub fn within(folder: &Path) -> Option<Manifest> {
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

    pub(super) fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Problem> {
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
