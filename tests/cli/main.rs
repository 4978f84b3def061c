//! Tests that run the `ledge` binary.

mod architecture;
mod bench;
mod docs;
mod scenes;
mod support;
