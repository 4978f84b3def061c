//! The last values of removed entities, kept for as long as a script can reach their tables.
//!
//! Userdata with a finaliser would be the usual way, but finalisers force the collector to work in bursts. Instead the
//! allocator says when a table is freed.

use crate::world::Record;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// By the address of the entity's table.
#[derive(Default)]
pub struct Remains(RefCell<FxHashMap<usize, Rc<Record>>>);

impl Remains {
    pub fn keep(&self, table: usize, record: Record) {
        self.0.borrow_mut().insert(table, Rc::new(record));
    }

    pub fn of(&self, table: usize) -> Option<Rc<Record>> {
        self.0.borrow().get(&table).cloned()
    }

    /// Does nothing if the table was no entity's.
    #[inline]
    pub fn release(&self, table: usize) {
        let mut records = self.0.borrow_mut();
        if !records.is_empty() {
            records.remove(&table);
        }
    }

    /// What they count for in the scripts' memory limit.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.borrow().len() * size_of::<Record>()
    }
}
