//! Keeping glyphs and layouts for the next frame.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A cache is emptied at this many bytes: text that counts or grows would otherwise keep every value and size.
const MOST_BYTES: usize = 16 << 20;
/// About what an entry costs besides its contents.
const ENTRY_BYTES: usize = 256;

#[derive(derive_more::Debug)]
#[debug("Cache")]
pub struct Cache<K, V>(Mutex<(FxHashMap<K, Arc<V>>, usize)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V, bytes: impl FnOnce(&V) -> usize) -> Arc<V> {
        let (entries, total) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = entries.get(&key) {
            return Arc::clone(value);
        }
        if *total > MOST_BYTES {
            entries.clear();
            *total = 0;
        }
        let value = Arc::new(make());
        *total += ENTRY_BYTES + bytes(&value);
        entries.insert(key, Arc::clone(&value));
        value
    }
}
