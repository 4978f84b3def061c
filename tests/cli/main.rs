//! Tests that run the `ledge` binary.

mod architecture;
mod docs;
mod scenes;
mod support;
