//! The import rules that docs/architecture.md explains.

use crate::imports::Imports;
use crate::support::{files_under, repository};

/// A module may use those before it.
const LAYERS: &[&str] = &[
    "base", "assets", "saves", "sim", "level", "draw", "sound", "state", "script", "game", "tools", "app", "platform",
    "cli",
];

/// Folders in which no file imports one that imports it, however indirectly.
const WITHOUT_CIRCLES: &[&str] = &["level/", "script/"];

/// What may be named only under certain paths.
const CONFINED: &[(&str, &[&str])] = &[
    ("mlua", &["script/", "tools/scene/"]),
    // Any other would make snapshots unsound: see script/raw/snapshot.rs.
    ("create_function", &["script/raw/functions.rs"]),
    ("create_function_mut", &[]),
    ("UserData", &[]),
    ("create_any_userdata", &[]),
    ("legion", &["sim/world/"]),
    ("sdl2", &["platform/"]),
    ("glow", &["draw/gpu/device.rs"]),
    ("serde_yaml", &["assets/yaml"]),
    ("notify", &["assets/"]),
    ("oxhttp", &["cli/serve.rs"]),
    ("fs", &["assets/", "saves/", "cli/pack/"]),
    ("unsafe", &["script/raw/", "cli/exports.rs", "draw/gpu/device.rs", "platform/sdl/gl.rs"]),
];

/// Each source file's path under `src/`, and its words and `::`s, without comments, strings or inline tests.
fn sources() -> Vec<(String, Vec<String>)> {
    let files = files_under(&repository().join("src"), "rs");
    let product = files.into_iter().filter(|(path, _)| !path.contains("tests"));
    product.map(|(path, text)| (path, words(text.split("#[cfg(test)]\nmod tests {").next().unwrap()))).collect()
}

fn words(code: &str) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let outside_strings = lines.flat_map(|line| line.split('"').step_by(2)).collect::<Vec<_>>().join(" ");
    let spaced = outside_strings.replace("::", " :: ").replace('{', " { ").replace('}', " } ").replace('*', " * ");
    let is_break = |c: char| !(c.is_alphanumeric() || "_:{}*".contains(c));
    spaced.split(is_break).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn rank(module: &str) -> Option<usize> {
    LAYERS.iter().position(|known| *known == module)
}

/// The top-level modules named after `crate::`, also within `crate::{a, b::c}`.
fn imports(words: &[String]) -> Vec<&str> {
    let mut found = Vec::new();
    for start in (2..words.len()).filter(|&at| words[at - 2] == "crate" && words[at - 1] == "::") {
        let mut depth = 0;
        for (word, previous) in words[start..].iter().zip(&words[start - 1..]) {
            match word.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "::" => {}
                name if depth == 0 || (depth == 1 && previous != "::") => found.push(name),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    found
}

#[test]
fn the_scanner_sees_every_form_of_import() {
    let code = "use crate::{a, b::{c, d}, e::f}; // x\n// crate::g\nlet h = crate::i::j(\"crate::k\");";
    assert_eq!(imports(&words(code)), ["a", "b", "e", "i"]);
}

#[test]
fn imports_run_from_later_layers_to_earlier() {
    for (path, words) in sources().into_iter().filter(|(path, _)| path != "lib.rs" && path != "main.rs") {
        let module = path.split(['/', '.']).next().unwrap();
        let own = rank(module).unwrap_or_else(|| panic!("{module} has no layer"));
        for other in imports(&words) {
            assert!(rank(other).is_some_and(|other| other <= own), "{path} imports {other}");
        }
    }
}

#[test]
fn collision_is_pure_geometry() {
    for (path, words) in sources().into_iter().filter(|(path, _)| path.starts_with("sim/collision/")) {
        assert!(!words.iter().any(|word| ["world", "tiles", "physics"].contains(&word.as_str())), "{path}");
    }
}

#[test]
fn each_dependency_stays_behind_its_module() {
    let sources = sources();
    for (name, homes) in CONFINED {
        let names_it = |words: &[String]| words.iter().any(|word| word == name);
        let users: Vec<_> = sources.iter().filter(|(_, words)| names_it(words)).map(|(path, _)| path).collect();
        assert!(!users.is_empty() || homes.is_empty(), "nothing uses {name}");
        for path in users {
            assert!(homes.iter().any(|home| path.starts_with(home)), "{path} uses {name}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = Imports::of(&sources());
    for folder in WITHOUT_CIRCLES {
        if let Some(circle) = imports.circle_in(folder) {
            panic!("these files import each other: {circle}");
        }
    }
}

#[test]
fn a_circle_is_found_through_every_form_of_import() {
    let circle = |b: &str| {
        let root = "mod a; mod b; pub use a::A; pub(crate) use b::{B as Bee}; use a::inner::Deep; fn top() { b::f() }";
        let a = "pub mod inner; pub struct A(super::Bee);";
        let files = [("x/mod.rs", root), ("x/a/mod.rs", a), ("x/a/inner.rs", "use super::A;"), ("x/b.rs", b)];
        Imports::of(&files.map(|(path, code)| (path.to_owned(), words(code)))).circle_in("x/")
    };
    assert_eq!(circle("use super::a; use std::fmt::{self, Debug}; use crate::y::A;"), None);
    for b in ["use super::A;", "use crate::x::{a::{self}}; a::A", "use super::a::*;", "fn f() { crate::x::A::new() }"] {
        assert_eq!(circle(b).as_deref(), Some("x/a/mod.rs -> x/b.rs -> x/a/mod.rs"), "{b}");
    }
    assert_eq!(circle("use super::Deep;").as_deref(), Some("x/a/inner.rs -> x/a/mod.rs -> x/b.rs -> x/a/inner.rs"));
    assert_eq!(circle("use super::top;").map(|circle| circle.contains("x/b.rs -> x/mod.rs")), Some(true));
}
