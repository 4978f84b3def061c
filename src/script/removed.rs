//! The last values of removed entities, kept for as long as a script can reach their tables.
//!
//! Userdata with a finaliser would be the usual way, but finalisers force the collector to work in bursts. Instead the
//! allocator says when a table is freed.

use crate::sim::world::Row;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

#[derive(Default)]
pub struct Removed(RefCell<Places>);

#[derive(Default)]
struct Places {
    /// By the address of the entity's table.
    taken: FxHashMap<usize, usize>,
    /// Their rows are dropped only when replaced, which spreads that work as evenly as entities are removed.
    vacant: Vec<usize>,
    rows: Vec<Row>,
}

impl Removed {
    pub fn keep(&self, table: usize, row: Row) {
        let Places { taken, vacant, rows } = &mut *self.0.borrow_mut();
        let place = vacant.pop().unwrap_or(rows.len());
        taken.insert(table, place);
        match rows.get_mut(place) {
            Some(old) => *old = row,
            None => rows.push(row),
        }
    }

    /// `read` must not use Lua.
    pub fn read<R>(&self, table: usize, read: impl FnOnce(&Row) -> R) -> Option<R> {
        let places = self.0.borrow();
        places.taken.get(&table).map(|&place| read(&places.rows[place]))
    }

    /// Does nothing if the table was no entity's.
    #[inline]
    pub fn release(&self, table: usize) {
        let Places { taken, vacant, .. } = &mut *self.0.borrow_mut();
        if !taken.is_empty() {
            vacant.extend(taken.remove(&table));
        }
    }

    /// Each table's address, with its row.
    pub fn to_list(&self) -> Vec<(usize, Row)> {
        let places = self.0.borrow();
        places.taken.iter().map(|(&table, &place)| (table, places.rows[place].clone())).collect()
    }

    pub fn set_list(&self, list: &[(usize, Row)]) {
        self.0.take();
        list.iter().for_each(|(table, row)| self.keep(*table, row.clone()));
    }

    /// What they count for in the scripts' memory limit.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.borrow().taken.len() * size_of::<Row>()
    }
}
