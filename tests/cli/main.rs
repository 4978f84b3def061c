//! Tests that run the `ledge` binary.

mod architecture;
mod bench;
mod docs;
mod play;
#[cfg(unix)]
mod saves;
mod scenes;
mod support;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
