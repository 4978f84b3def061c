//! The games under `examples/`.

use crate::support::{ledge, repository};
use std::path::PathBuf;

/// The names of the scenes that run the solver start with this. They are too slow for a debug build.
const SOLVING: &str = "solving: ";

fn wick() -> PathBuf {
    repository().join("examples/wick")
}

#[test]
fn wick_has_nothing_to_warn_of() {
    ledge("check", &wick(), &["--strict"]).expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn wicks_quick_scenes_pass_without_a_warning() {
    let list = ledge("test", &wick(), &["--list"]);
    let names = list.expect(0, &[SOLVING]).stdout.lines().filter_map(|line| line.split_once(": "));
    let quick: Vec<&str> = names.map(|(_, name)| name).filter(|name| !name.starts_with(SOLVING)).collect();
    assert!(!quick.is_empty());
    for name in quick {
        assert_eq!(ledge("test", &wick(), &["--filter", name]).expect(0, &["1 passed, 0 failed"]).stderr, "");
    }
}

#[test]
#[ignore = "slow; .ci/slow runs it in an optimised build"]
fn wick_can_be_finished_but_not_without_the_dash() {
    ledge("test", &wick(), &["--filter", SOLVING]).expect(0, &[" passed, 0 failed"]);
}
