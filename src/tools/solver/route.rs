//! The tree of all the input that has been tried. A moment of the game is known by the input that leads to it.

use super::keys::Keys;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A stretch of input that goes on from an earlier moment.
pub struct Leg {
    /// 0 for the start. It only names snapshots, and never decides anything.
    pub id: u64,
    pub from: Option<Moment>,
    pub keys: Vec<Keys>,
}

#[derive(Clone)]
pub struct Moment {
    pub leg: Arc<Leg>,
    /// From the start of the search.
    pub tick: usize,
}

impl Leg {
    pub fn start(&self) -> usize {
        self.from.as_ref().map_or(0, |from| from.tick)
    }
}

impl Drop for Leg {
    /// One at a time, since a long route would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.from.take();
        while let Some(mut leg) = next.and_then(|moment| Arc::into_inner(moment.leg)) {
            next = leg.from.take();
        }
    }
}

impl Moment {
    pub fn start() -> Moment {
        Moment { leg: Arc::new(Leg { id: 0, from: None, keys: Vec::new() }), tick: 0 }
    }

    /// Where `keys` lead from here.
    pub fn then(&self, keys: Vec<Keys>) -> Moment {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let (id, tick) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), self.tick + keys.len());
        Moment { leg: Arc::new(Leg { id, from: Some(self.clone()), keys }), tick }
    }

    /// An earlier moment on the way here.
    pub fn at(&self, tick: usize) -> Moment {
        let leg = self.way_back().find(|moment| moment.leg.start() < tick || moment.leg.from.is_none());
        Moment { leg: leg.unwrap_or(self).leg.clone(), tick }
    }

    /// This, and then the moment at which each leg on the way began.
    pub fn way_back(&self) -> impl Iterator<Item = &Moment> {
        std::iter::successors(Some(self), |moment| moment.leg.from.as_ref())
    }

    /// The keys of this moment's own leg, up to this moment.
    pub fn last_keys(&self) -> &[Keys] {
        &self.leg.keys[..self.tick - self.leg.start()]
    }

    /// All the input from the start.
    pub fn keys(&self) -> Vec<Keys> {
        let mut legs: Vec<&[Keys]> = self.way_back().map(Moment::last_keys).collect();
        legs.reverse();
        legs.concat()
    }
}
