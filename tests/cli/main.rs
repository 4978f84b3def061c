//! Tests that run the `ledge` binary.

mod architecture;
mod bench;
mod determinism;
mod docs;
#[cfg(target_os = "linux")]
mod limits;
mod play;
mod random_calls;
#[cfg(unix)]
mod saves;
mod scenes;
mod support;
mod warnings;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
