//! The program of a pack for this system: this very program, and the libraries that a player may lack.

use super::package::{self, Item};
use super::{Program, windows};
use crate::draw::Icon;
use std::path::{Path, PathBuf};
use std::process::Command;

const INSTALL_BUNDLED: &str = "cargo install --path . --locked --features bundled   (in Ledge's source)";

/// The C library's own parts: every system has them, and they work only with their own loader.
const C_LIBRARY: [&str; 9] =
    ["ld-", "libc.", "libm.", "libdl.", "libpthread.", "librt.", "libutil.", "libresolv.", "libgcc_s."];

pub(super) fn program(name: &str, title: &str, icon: &Icon) -> Result<Program, String> {
    if !cfg!(feature = "window") {
        return Err(refusal("was built with no window"));
    }
    let engine = std::env::current_exe().map_err(|error| format!("cannot find this program's file: {error}"))?;
    let mut program = if cfg!(all(feature = "bundled", windows)) {
        windows::program_from(&package::read(&engine)?, name, title, icon)
            .map_err(|cause| format!("cannot make a program from {}: {cause}", engine.display()))?
    } else if cfg!(feature = "bundled") {
        Program { items: vec![Item::copy(name, &engine)?.executable()], start: name.to_owned(), remarks: Vec::new() }
    } else if cfg!(target_os = "linux") {
        with_system_libraries(name, &engine)?
    } else {
        return Err(refusal("uses this system's SDL2"));
    };
    if cfg!(debug_assertions) {
        program.remarks.push("This ledge is a debug build, so the pack is large and slow.".to_owned());
    }
    if cfg!(all(target_env = "msvc", not(target_feature = "crt-static"))) {
        let remark = "Players need Microsoft's Visual C++ runtime for it. With --target windows they need nothing.";
        program.remarks.push(remark.to_owned());
    }
    Ok(program)
}

fn refusal(reason: &str) -> String {
    format!(
        "this ledge {reason}, so its packs would not start for players. Install one that has SDL2 inside it:\n  {INSTALL_BUNDLED}"
    )
}

/// SDL2 goes in `lib/`. What it needs goes in `lib/spare/`, which the launcher puts after the player's own libraries:
/// a copy of libX11 or libdrm in front of them would break their graphics drivers.
fn with_system_libraries(name: &str, engine: &Path) -> Result<Program, String> {
    let launcher = include_str!("launcher.sh").replace("@ARCH@", std::env::consts::ARCH).replace("@NAME@", name);
    // Task bars and process lists show the name of the real program.
    let program = Item::copy(&format!("lib/{name}"), engine)?.executable();
    let mut items = vec![Item::file(name, launcher.as_bytes()).executable(), program];
    let mut unnoticed = Vec::new();
    let libraries = needed_libraries(engine)?;
    // dpkg may know a file under /usr/lib that the loader found under /lib, or the other way round.
    let paths = libraries.iter().filter_map(|(_, path)| Some(path.to_str()?.trim_start_matches("/usr")));
    let paths = paths.flat_map(|path| [path.to_owned(), format!("/usr{path}")]);
    let owners = output_of(Command::new("dpkg-query").arg("--search").args(paths)).unwrap_or_default();
    for (library, path) in libraries {
        let is_sdl = library.starts_with("libSDL2");
        let item = Item::copy(&format!("lib/{}{library}", if is_sdl { "" } else { "spare/" }), &path)?;
        if is_sdl && item.bytes.windows(b"libSDL3.so".len()).any(|bytes| bytes == b"libSDL3.so") {
            return Err(refusal("uses sdl2-compat, which needs SDL3"));
        }
        items.push(item);
        match notice_of(&library, &path, &owners) {
            Some(notice) => items.push(Item::file(&format!("licenses/{library}.txt"), &notice)),
            None => unnoticed.push(library),
        }
    }
    // Debian's notices point to these for the full text of a licence.
    for licence in ["LGPL-2.1", "LGPL-3", "GPL-2", "GPL-3", "Apache-2.0"] {
        items.extend(Item::copy(
            &format!("licenses/{licence}.txt"),
            &Path::new("/usr/share/common-licenses").join(licence),
        ));
    }
    let mut remarks = vec![format!(
        "It carries this system's SDL2 and the libraries that needs. Some are under the LGPL, which asks you to offer \
         their source.\nFor a smaller pack with none of them: {INSTALL_BUNDLED}"
    )];
    if !unnoticed.is_empty() {
        remarks.push(format!("No licence notice was found for {}: add them to licenses/.", unnoticed.join(", ")));
    }
    Ok(Program { items, start: name.to_owned(), remarks })
}

fn output_of(command: &mut Command) -> Option<String> {
    let output = command.env("LC_ALL", "C").output().ok().filter(|output| !output.stdout.is_empty())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The name that each library is asked for by, and its file.
fn needed_libraries(engine: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    let listing =
        output_of(Command::new("ldd").arg(engine)).ok_or_else(|| refusal("cannot list its libraries with ldd"))?;
    let library = |line: &str| {
        let (name, rest) = line.trim().split_once(" => ")?;
        let is_wanted = !name.contains('/') && !C_LIBRARY.iter().any(|start| name.starts_with(start));
        is_wanted.then_some((name.to_owned(), PathBuf::from(rest.rsplit_once(" (")?.0)))
    };
    Ok(listing.lines().filter_map(library).collect())
}

/// The licence notice of the system's package that holds `library`, where dpkg or rpm knows of one.
/// `owners` is dpkg's answer: lines of `package:architecture: path`.
fn notice_of(name: &str, library: &Path, owners: &str) -> Option<Vec<u8>> {
    let owner = owners.lines().find(|line| line.ends_with(&format!("/{name}"))).and_then(|line| line.split(':').next());
    let rpm = || output_of(Command::new("rpm").args(["--query", "--licensefiles", "--file"]).arg(library));
    let listed = owner.map(|owner| format!("/usr/share/doc/{owner}/copyright")).or_else(rpm)?;
    let texts: Vec<Vec<u8>> = listed.lines().filter_map(|path| package::read(Path::new(path)).ok()).collect();
    (!texts.is_empty()).then(|| texts.join(&b'\n'))
}
