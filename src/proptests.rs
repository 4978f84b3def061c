//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so a failure comes back by itself and needs no file to remember it.
pub fn repeatable() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
