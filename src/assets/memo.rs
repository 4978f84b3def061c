//! Decoded files, kept so that a reload or a new scene decodes only what has changed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Files;
use crate::base::Problem;

type Entry<T> = (Arc<[u8]>, Arc<T>);

/// The last good decoding of each path.
pub struct Memo<T>(Mutex<BTreeMap<String, Entry<T>>>);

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
        let bytes = files.bytes(path)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = known.get(path).filter(|(old, _)| Arc::ptr_eq(old, &bytes) || *old == bytes) {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(decode(&bytes).map_err(|message| Problem::in_file(path, message))?);
        known.insert(path.to_owned(), (bytes, Arc::clone(&value)));
        Ok(value)
    }
}
