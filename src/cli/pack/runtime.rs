//! Finding the prebuilt engine that a pack for another system runs on.
//!
//! A runtime is a folder: the engine's files, notices for players in `licenses/`, and a manifest that says which
//! version and target they are. `./dev runtime TARGET` makes one.

use super::package::{self, Item};
use crate::assets::output;
use clap::ValueEnum;
use serde::Deserialize;
use std::fmt;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "ledge-runtime.json";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    /// An .exe for 64-bit Windows
    Windows,
    /// A page for any static server, or for itch.io
    Web,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

#[derive(Deserialize)]
struct Manifest {
    version: String,
    target: String,
}

/// A runtime of this version of Ledge, for the target that was asked for.
pub struct Runtime {
    folder: PathBuf,
    target: Target,
}

impl Runtime {
    /// `chosen` is what `--runtime` names: a runtime's folder, or a file in it.
    pub fn find(target: Target, chosen: Option<&Path>) -> Result<Runtime, String> {
        let places = usual_places(target);
        let folder = match chosen {
            Some(file) if file.is_file() && file.with_file_name(MANIFEST).is_file() => file.with_file_name("."),
            Some(folder) => folder.to_owned(),
            None => places.iter().find(|place| place.exists()).cloned().ok_or_else(|| {
                let places: Vec<String> = places.iter().map(|place| place.display().to_string()).collect();
                format!(
                    "there is no {target} runtime for Ledge {VERSION} in {}.{}",
                    places.join(" or "),
                    advice(target)
                )
            })?,
        };
        let runtime = Runtime { folder, target };
        runtime.check().map(|()| runtime)
    }

    fn check(&self) -> Result<(), String> {
        let file = self.folder.join(MANIFEST);
        if !self.folder.exists() {
            return Err(self.refusal("does not exist"));
        } else if !file.is_file() {
            return Err(self.refusal(&format!("is not a runtime, which is a folder with a {MANIFEST} in it")));
        }
        let Manifest { version, target } = serde_json::from_slice(&self.file(MANIFEST)?)
            .map_err(|error| self.refusal(&format!("is not a runtime: its {MANIFEST} is damaged ({error})")))?;
        if target != self.target.to_string() {
            Err(self.refusal(&format!("is a runtime for {target}, not for {}", self.target)))
        } else if version != VERSION {
            Err(self.refusal(&format!("is a runtime of Ledge {version}, and this is Ledge {VERSION}")))
        } else {
            Ok(())
        }
    }

    pub fn file(&self, name: &str) -> Result<Vec<u8>, String> {
        package::read(&self.folder.join(name)).map_err(|cause| self.refusal(&format!("is not whole: {cause}")))
    }

    /// The notices of what the target's toolchain linked in.
    pub fn notices(&self) -> Result<Vec<Item>, String> {
        let paths =
            output::file_names(&self.folder.join("licenses")).into_iter().map(|name| format!("licenses/{name}"));
        paths.map(|path| Ok(Item::file(&path, &self.file(&path)?))).collect()
    }

    /// The message for a runtime that cannot be used. `fault` follows its path.
    pub fn refusal(&self, fault: &str) -> String {
        format!("{} {fault}.{}", self.folder.display(), advice(self.target))
    }
}

/// Where `./dev runtime` installs, then beside this program, where a release's archive has its runtimes.
fn usual_places(target: Target) -> Vec<PathBuf> {
    let chosen = std::env::var_os("LEDGE_RUNTIMES").filter(|path| !path.is_empty()).map(PathBuf::from);
    let installed = chosen.or_else(|| Some(std::env::home_dir()?.join(".ledge").join("runtimes")));
    let beside = std::env::current_exe().and_then(std::fs::canonicalize).map(|ledge| ledge.with_file_name("runtimes"));
    installed.into_iter().chain(beside).map(|runtimes| runtimes.join(VERSION).join(target.to_string())).collect()
}

fn advice(target: Target) -> String {
    format!(
        "\nBuild one in the source of Ledge {VERSION}, or unpack the one from its release and name it with --runtime:\n  \
         ./dev runtime {target}"
    )
}
