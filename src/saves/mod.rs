//! What a game remembers between runs: saved games and bindings, each a name and plain data.

mod codec;
mod folder;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use crate::base::{Data, Problem};
pub use codec::{from_json, to_json};
pub use folder::{chosen_data_folder, store_folder_name};

/// Why a save cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    Damaged(String),
    /// It was written by a newer Ledge, in this version of the format.
    Newer(u64),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unreadable::Damaged(cause) => write!(f, "the save is damaged: {cause}"),
            Unreadable::Newer(version) => write!(f, "the save is from a newer Ledge (format {version})"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub data: Data,
    /// When it was written, in seconds since 1970.
    pub time: i64,
}

pub type Save = Result<Saved, Unreadable>;
pub type Saves = BTreeMap<String, Save>;

/// A write that a game made.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// Its place among the writes made since the last tick ended, from 0.
    pub number: u32,
    /// Why it failed, if it did.
    pub refusal: Option<String>,
    /// When it reached a disk, if it did.
    pub time: Option<i64>,
}

impl Write {
    /// Whether a replay needs to be told how it went.
    pub fn is_worth_keeping(&self) -> bool {
        self.refusal.is_some() || self.time.is_some()
    }
}

/// Where a game's writes go. By default nowhere, and they last as long as the game does.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    /// It is made when something is first written.
    pub folder: Option<Arc<Path>>,
    /// In a replay: the writes that failed in play, and so must fail again, and the times of the others.
    pub outcomes: Vec<Write>,
}

impl Disk {
    /// The player's own folder for the game called `name`, and what is in it.
    pub fn of_game(name: &str, warnings: &mut Vec<Problem>) -> (Disk, Saves) {
        let Some(folder) = folder::for_game(name) else {
            warnings.push(Problem::new("there is no data folder, so nothing will be saved: set LEDGE_DATA_DIR"));
            return Default::default();
        };
        Disk::open(&folder, warnings)
    }

    fn open(folder: &Path, warnings: &mut Vec<Problem>) -> (Disk, Saves) {
        folder::sweep(folder);
        let saves: Saves = folder::read_all(folder).collect();
        for (name, cause) in saves.iter().filter_map(|(name, save)| Some((name, save.as_ref().err()?))) {
            warnings.push(Problem::new(format!("{}: {cause}", folder::path(folder, name).display())));
        }
        (Disk { folder: Some(folder.into()), outcomes: Vec::new() }, saves)
    }

    /// The time for a write, unless there is no folder: then there is no clock either.
    pub fn now(&self) -> Option<i64> {
        self.folder.as_ref().map(|_| folder::seconds(SystemTime::now()))
    }

    /// Writes one of `saves`, or with no `data`, deletes it. On an error it is as it was. The `warnings` are what the
    /// player should hear of, whether or not the game tells them.
    pub fn write(
        &self,
        saves: &mut Saves,
        name: &str,
        data: Option<&Saved>,
        warnings: &mut Vec<Problem>,
    ) -> Result<(), String> {
        let encoded = data.map(folder::encode).transpose()?;
        let file = self.folder.as_ref().map(|folder| folder::path(folder, name));
        // The file is read again, in case something else has written it since the game started.
        let unreadable = match &file {
            Some(file) => file.is_file().then(|| folder::read(file).err()).flatten(),
            None => saves.get(name).and_then(|save| save.as_ref().err().cloned()),
        };
        match (unreadable, &file) {
            (Some(newer @ Unreadable::Newer(_)), _) => return Err(format!("{newer}, so it was left alone")),
            (Some(damage), Some(file)) => {
                let copy = folder::keep_copy(file)?;
                let message = format!("{}: {damage}; a copy is kept as {}", file.display(), copy.display());
                warnings.push(Problem::new(message));
            }
            _ => {}
        }
        if let Some(file) = file {
            folder::put(&file, encoded.as_ref().map(|(bytes, _)| &bytes[..]))
                .inspect_err(|message| warnings.push(Problem::new(message)))?;
        }
        match encoded {
            Some((_, data)) => saves.insert(name.to_owned(), Ok(data)),
            None => saves.remove(name),
        };
        Ok(())
    }
}
