//! Tests that run the `ledge` binary.

mod architecture;
mod bench;
mod check;
mod coverage;
mod determinism;
mod docs;
mod examples;
mod imports;
mod libraries;
#[cfg(target_os = "linux")]
mod limits;
mod new;
#[cfg(all(feature = "window", target_os = "linux"))]
mod pack;
mod pack_web;
mod pack_windows;
mod pictures;
mod play;
mod random_calls;
mod released;
mod replay;
#[cfg(unix)]
mod saves;
mod scenes;
mod solve;
mod support;
mod test_options;
#[cfg(all(feature = "window", target_os = "linux"))]
mod travel;
mod versions;
mod warnings;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod wine;
