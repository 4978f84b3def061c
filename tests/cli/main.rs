//! Tests that run the `ledge` binary.

mod scenes;
mod support;
