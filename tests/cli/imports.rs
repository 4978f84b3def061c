//! Which source file imports which. A name counts as imported from the file that defines it, through any re-exports,
//! so a `pub use` or a `mod` line is no import. Nor is a call of a method.

use std::collections::{BTreeMap, BTreeSet};

type Path<'a> = Vec<&'a str>;

#[derive(Default)]
struct Module<'a> {
    file: &'a str,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<&'a str, Path<'a>>,
    /// Every path in the file that is not in a `pub use`.
    paths: Vec<Path<'a>>,
}

pub struct Imports(BTreeMap<String, BTreeSet<String>>);

impl Imports {
    /// `sources` holds each file's path under `src/`, and its words.
    pub fn of(sources: &[(String, Vec<String>)]) -> Imports {
        let name = |file| str::split(file, ['/', '.']).filter(|part| !["mod", "lib", "rs"].contains(part)).collect();
        let modules: BTreeMap<Path, Module> =
            sources.iter().map(|(file, words)| (name(file.as_str()), Module::read(file, words))).collect();
        let imports = modules.iter().map(|(name, module)| {
            let files = module.paths.iter().filter_map(|path| defining_file(&modules, name.clone(), path));
            (module.file.to_owned(), files.filter(|file| *file != module.file).map(str::to_owned).collect())
        });
        Imports(imports.collect())
    }

    /// One circle among the files under `folder`, if there is any.
    pub fn circle_in(&self, folder: &str) -> Option<String> {
        let mut left: BTreeSet<&String> = self.0.keys().filter(|file| file.starts_with(folder)).collect();
        assert!(!left.is_empty(), "there are no files in {folder}");
        // A file that imports none of those left is in no circle. Once none can go, any walk comes round.
        while let Some(leaf) = left.iter().copied().find(|file| !self.0[*file].iter().any(|to| left.contains(to))) {
            left.remove(leaf);
        }
        let mut walk = vec![left.first()?.as_str()];
        loop {
            let next = self.0[*walk.last()?].iter().find(|file| left.contains(file))?;
            if let Some(start) = walk.iter().position(|file| file == next) {
                return Some(format!("{} -> {next}", walk[start..].join(" -> ")));
            }
            walk.push(next);
        }
    }
}

impl<'a> Module<'a> {
    fn read(file: &'a str, words: &'a [String]) -> Module<'a> {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (mut module, mut rest) = (Module { file, ..Module::default() }, &words[..]);
        while !rest.is_empty() {
            let (skipped, is_public) = match rest {
                ["pub", "use", ..] => (2, true),
                ["pub", "crate" | "super", "use", ..] => (3, true),
                ["use", ..] => (1, false),
                _ => (0, false),
            };
            rest = &rest[skipped..];
            for (name, path) in take_paths(&mut rest, Vec::new()) {
                // Names that come through `*` cannot be followed, so it always counts.
                if !is_public || name == "*" {
                    module.paths.push(path.clone());
                }
                if skipped > 0 && name != "*" && path != [name] {
                    module.aliases.insert(name, path);
                }
            }
        }
        module
    }
}

/// Takes one word, path or tree of paths from `rest`. Returns each path with the name that it would bring in.
fn take_paths<'a>(rest: &mut &[&'a str], mut path: Path<'a>) -> Vec<(&'a str, Path<'a>)> {
    path.extend(rest.split_off_first().filter(|word| **word != "self"));
    match **rest {
        ["::", "{", ..] => {
            *rest = &rest[2..];
            let mut paths = Vec::new();
            while rest[0] != "}" {
                paths.extend(take_paths(rest, path.clone()));
            }
            *rest = &rest[1..];
            paths
        }
        ["::", _, ..] => {
            *rest = &rest[1..];
            take_paths(rest, path)
        }
        ["as", name, ..] => {
            *rest = &rest[2..];
            vec![(name, path)]
        }
        _ => vec![(path.last().copied().unwrap_or("self"), path)],
    }
}

/// The file that defines what `path` means in the module `at`. None if that is a module.
fn defining_file<'a>(modules: &BTreeMap<Path<'a>, Module<'a>>, mut at: Path<'a>, path: &[&'a str]) -> Option<&'a str> {
    let (&first, rest) = path.split_first()?;
    match first {
        "crate" => at.clear(),
        "super" => drop(at.pop()),
        _ => {
            let child = [&at[..], &[first]].concat();
            let module = modules.get(&at);
            // `use a::a` names a function after its module, and `use bitflags::bitflags` after its crate.
            match module.and_then(|module| module.aliases.get(first)).filter(|alias| alias[0] != first) {
                _ if modules.contains_key(&child) => at = child,
                Some(alias) => return defining_file(modules, at, &[alias, rest].concat()),
                None => return module.map(|module| module.file),
            }
        }
    }
    defining_file(modules, at, rest)
}
