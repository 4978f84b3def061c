//! What a game remembers between runs, as named records of plain data.
//!
//! All are read when the store opens. From then on a game's reads depend only on that snapshot and its own writes,
//! so a replay needs no disk.

mod codec;
mod folder;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use crate::base::{Data, Problem};
pub use codec::{from_json, to_json};
pub use folder::{chosen_data_folder, store_folder_name};

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    Damaged(String),
    /// With its format's version.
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

pub type Save = Result<Data, Unreadable>;
pub type Saves = BTreeMap<String, Save>;

#[derive(Debug, Default)]
pub struct Store {
    records: Saves,
    /// None keeps everything in memory.
    folder: Option<PathBuf>,
    warnings: Vec<Problem>,
}

impl Store {
    pub fn in_memory(records: Saves) -> Store {
        Store { records, ..Store::default() }
    }

    /// The player's own store for the game called `name`.
    pub fn of_game(name: &str) -> Store {
        let homeless = Problem::new("there is no data folder, so nothing will be saved: set LEDGE_DATA_DIR");
        folder::for_game(name).map_or(Store { warnings: vec![homeless], ..Store::default() }, Store::open)
    }

    /// The folder is made when something is first written.
    pub fn open(folder: PathBuf) -> Store {
        folder::sweep(&folder);
        let records: Saves = folder::read_all(&folder).collect();
        let faults = records.iter().filter_map(|(name, record)| Some((name, record.as_ref().err()?)));
        let warning = |(name, fault): (&String, &Unreadable)| {
            Problem::new(format!("{}: {fault}", folder::path(&folder, name).display()))
        };
        Store { warnings: faults.map(warning).collect(), records, folder: Some(folder) }
    }

    pub fn take_folder_of(&mut self, other: &mut Store) {
        self.folder = other.folder.take();
    }

    pub fn records(&self) -> &Saves {
        &self.records
    }

    /// Writes a record, or with no `data`, deletes it. On an error it is as it was.
    pub fn put(&mut self, name: &str, data: Option<&Data>) -> Result<(), String> {
        let encoded = data.map(folder::encode).transpose()?;
        let file = self.folder.as_ref().map(|folder| folder::path(folder, name));
        // The file is asked afresh, in case something else has written it since the store opened.
        let fault = match &file {
            Some(file) => file.is_file().then(|| folder::read(file).err()).flatten(),
            None => self.records.get(name).and_then(|record| record.as_ref().err().cloned()),
        };
        match (fault, &file) {
            (Some(newer @ Unreadable::Newer(_)), _) => return Err(format!("{newer}, so it was left alone")),
            (Some(damage), Some(file)) => {
                let copy = folder::keep_copy(file)?;
                let message = format!("{}: {damage}; a copy is kept as {}", file.display(), copy.display());
                self.warnings.push(Problem::new(message));
            }
            _ => {}
        }
        if let Some(file) = file {
            folder::put(&file, encoded.as_ref().map(|(bytes, _)| &bytes[..]))
                .inspect_err(|message| self.warnings.push(Problem::new(message)))?;
        }
        match encoded {
            Some((_, data)) => self.records.insert(name.to_owned(), Ok(data)),
            None => self.records.remove(name),
        };
        Ok(())
    }

    /// Changes a record for this run only.
    pub fn keep_in_memory(&mut self, name: &str, data: Data) {
        self.records.insert(name.to_owned(), Ok(data));
    }

    /// What the player should hear of, whether or not the game tells them.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }
}
