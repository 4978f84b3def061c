//! Decoded files, kept so that a reload or a new scene decodes only what has changed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Files;
use super::files::Consulted;
use crate::base::Problem;

/// The last good decoding of each path, with the files that it was made from.
pub struct Memo<T>(Mutex<BTreeMap<String, (Consulted, Arc<T>)>>);

impl<T> Memo<T> {
    pub const fn new() -> Memo<T> {
        Memo(Mutex::new(BTreeMap::new()))
    }

    pub fn get(
        &self,
        files: &Files,
        path: &str,
        decode: impl FnOnce(&Arc<[u8]>) -> Result<T, String>,
    ) -> Result<Arc<T>, Problem> {
        self.derive(files, path, |files| decode(&files.bytes(path)?).map_err(|why| Problem::in_file(path, why)))
    }

    /// For what is made from several files. It is made again when any path that `make` asked about has changed, so
    /// its result must not depend on the listing of a folder.
    pub fn derive(
        &self,
        files: &Files,
        path: &str,
        make: impl FnOnce(&Files) -> Result<T, Problem>,
    ) -> Result<Arc<T>, Problem> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((consulted, value)) = known.get(path)
            && consulted.iter().all(|(path, entry)| files.entry(path) == *entry)
        {
            return Ok(Arc::clone(value));
        }
        let (value, consulted) = files.noting(make);
        let value = Arc::new(value?);
        known.insert(path.to_owned(), (consulted, Arc::clone(&value)));
        Ok(value)
    }
}
