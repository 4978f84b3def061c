//! Seeded random numbers for property tests.

use super::{PX, Scatter, Units};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// Numbers that depend only on what they are keyed by, and so never on the order of the calls for other keys.
pub struct Dice(Scatter);

impl Dice {
    pub fn new(key: impl Hash) -> Dice {
        Dice(Scatter(FxBuildHasher.hash_one(key)))
    }

    pub fn roll(&mut self) -> u64 {
        self.0.next()
    }

    /// Both ends included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.roll() % (high - low + 1) as u64) as i64
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.roll().is_multiple_of(count)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll() as usize % choices.len()]
    }

    /// Even whole pixels if `round`, so that edges often meet exactly; else any length, so that they never do by chance.
    pub fn length(&mut self, round: bool, low_px: i64, high_px: i64) -> Units {
        if round { self.between(low_px / 2, high_px / 2) * 2 * PX } else { self.between(low_px * PX, high_px * PX) }
    }
}
