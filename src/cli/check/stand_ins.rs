//! Harmless stand-ins for a game's broken parts.
//!
//! Loading stops at the first problem. To reach the next, the part at fault is replaced in memory and the game is
//! loaded again. What was taken out is remembered, so that problems which only follow from its absence are not told.

use crate::assets::{Change, Files, paths, yaml};
use crate::base::Problem;
use std::collections::BTreeMap;

pub struct StandIns {
    files: Files,
    /// By path: the text of the scripts, and of the YAML, that has been taken out.
    scripts: BTreeMap<String, String>,
    yaml: String,
    /// The paths of the pictures, sounds and data that have been taken out.
    assets: Vec<String>,
}

/// The first name in double quotes.
fn culprit(problem: &Problem) -> Option<&str> {
    problem.message.split('"').nth(1)
}

fn is_about(problem: &Problem, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| problem.message.contains(phrase))
}

impl StandIns {
    pub fn new(files: Files) -> StandIns {
        StandIns { files, scripts: BTreeMap::new(), yaml: String::new(), assets: Vec::new() }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Whether `problem` may only follow from something that has been taken out.
    pub fn explain(&self, problem: &Problem) -> bool {
        let name = culprit(problem).unwrap_or_default();
        let is_asset = |path: &String| paths::without_extension(path).splitn(3, '/').nth(2) == Some(name);
        let names_asset = is_about(problem, &["unknown sprite", "unknown font", "unknown shader", "unknown data file"]);
        let in_legend = || [":", "\":", "':"].iter().any(|end| self.yaml.contains(&format!("{name}{end}")));
        // A syntax error has no traceback, and is its own file's fault whatever that requires.
        let was_running =
            !problem.traceback.is_empty() && is_about(problem, &["attempt to ", "bad argument", "not nil"]);
        (names_asset && self.assets.iter().any(is_asset))
            || self.assets.iter().any(|path| *path == problem.file || problem.message.contains(path))
            || (is_about(problem, &["unknown glyph"]) && in_legend())
            || (is_about(problem, &["undefined global", "unknown state", "unknown type"])
                && self.scripts_mention(problem))
            || (was_running && self.requires_a_stand_in(&problem.file))
    }

    /// Whether the name that `problem` is about is in a script that has been taken out.
    pub fn scripts_mention(&self, problem: &Problem) -> bool {
        let words = || self.scripts.values().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        culprit(problem).is_some_and(|name| words().any(|word| word == name))
    }

    fn requires_a_stand_in(&self, path: &str) -> bool {
        let text = self.files.text(path).unwrap_or_default();
        self.scripts.keys().any(|module| requires(&text, module))
    }

    /// Replaces what stopped the game from loading. `None` if nothing is left to try.
    pub fn get_game_past(&mut self, problem: &Problem) -> Option<()> {
        let path = &problem.file;
        if path.starts_with("scripts/") || path.starts_with("vendor/") {
            self.replace_script(path)
        } else if paths::folder(path) == "content" {
            self.drop_yaml_entry(problem, |_| true).or_else(|| {
                self.yaml += &self.files.text(path).unwrap_or_default();
                self.replace(path, None)
            })
        } else {
            self.remove_asset(path)
        }
    }

    /// Replaces what stopped a level from loading, or adds the type that it lacks to `types`.
    pub fn get_level_past(&mut self, problem: &Problem, types: &mut Vec<String>) -> Option<()> {
        let name = culprit(problem).unwrap_or_default().to_owned();
        if problem.message.starts_with("unknown type") && !types.contains(&name) {
            types.push(name);
            Some(())
        } else if problem.message.starts_with("unknown glyph") {
            self.blank_glyph(problem)
        } else {
            self.drop_yaml_entry(problem, |key| ["legend", "entities"].contains(&key))
        }
    }

    /// `None` if that changes nothing, which is what ends the search.
    fn replace(&mut self, path: &str, text: Option<String>) -> Option<()> {
        let bytes = text.map(|text| text.into_bytes().into());
        let is_new = if bytes.is_some() { self.files.bytes(path).ok() != bytes } else { self.files.exists(path) };
        self.files = self.files.changed(&[Change { path: path.to_owned(), bytes }]).ok()?;
        is_new.then_some(())
    }

    /// Replaces a script with one that only declares its types, so that levels and subtypes find them. If that fails
    /// too, with an empty one.
    fn replace_script(&mut self, path: &str) -> Option<()> {
        if self.scripts.contains_key(path) {
            return self.replace(path, Some(String::new()));
        }
        let text = self.files.text(path).unwrap_or_default();
        let declare = |name| format!("pcall(entity, [==[{name}]==])\n");
        let others: Vec<String> = self.files.list("scripts", "lua").into_iter().filter(|other| other != path).collect();
        let others: String = others.iter().filter_map(|other| self.files.text(other).ok()).collect();
        let is_own = |name: &&str| !first_arguments(&others, "entity").any(|other| other == *name);
        let stand_in = first_arguments(&text, "entity").filter(is_own).map(declare).collect();
        self.scripts.insert(path.to_owned(), text);
        self.replace(path, Some(stand_in))
    }

    /// A sprite is a picture and its sheet, so both go. If they have gone already, so does the rest of their kind.
    fn remove_asset(&mut self, path: &str) -> Option<()> {
        let kind = paths::below("content", path)?.split('/').next()?;
        let all = self.files.list(&format!("content/{kind}"), "");
        let is_same = |other: &&String| paths::without_extension(other) == paths::without_extension(path);
        let same: Vec<String> = all.iter().filter(is_same).cloned().collect();
        let names_it = |other: &&String| self.files.text(other).is_ok_and(|text| text.contains(paths::file_name(path)));
        let users: Vec<String> = all.iter().filter(names_it).cloned().collect();
        let gone = [same, users, all].into_iter().find(|paths| !paths.is_empty())?;
        gone.iter().try_for_each(|path| self.replace(path, None))?;
        self.assets.extend(gone);
        Some(())
    }

    fn blank_glyph(&mut self, problem: &Problem) -> Option<()> {
        let mut lines: Vec<String> = self.files.text(&problem.file).ok()?.lines().map(String::from).collect();
        let line = lines.get_mut((problem.line? as usize).checked_sub(1)?)?;
        let (start, glyph) = line.char_indices().nth((problem.column? as usize).checked_sub(1)?)?;
        let rest = line.split_off(start).replace(glyph, ".");
        line.push_str(&rest);
        self.replace(&problem.file, Some(lines.join("\n")))
    }

    /// Blanks the YAML entry at the problem's line: a top-level key, or an entry directly under one. `may_lose` says
    /// under which top-level keys that is allowed.
    fn drop_yaml_entry(&mut self, problem: &Problem, may_lose: impl Fn(&str) -> bool) -> Option<()> {
        yaml::read(&self.files, &problem.file).ok()?;
        let text = self.files.text(&problem.file).ok()?;
        let mut lines: Vec<&str> = text.lines().collect();
        let depth = |line: &str| line.find(|c| c != ' ').filter(|&start| !line[start..].starts_with('#'));
        let at = (problem.line? as usize).checked_sub(1).filter(|&at| at < lines.len())?;
        let top = (0..=at).rfind(|&index| depth(lines[index]) == Some(0) && !lines[index].starts_with('-'))?;
        if !may_lose(lines[top].split(':').next()?) {
            return None;
        }
        let entry_depth = lines[top + 1..=at].iter().find_map(|line| depth(line));
        let first =
            (top + 1..=at).rfind(|&index| entry_depth.is_some() && depth(lines[index]) == entry_depth).unwrap_or(top);
        let is_inside = |line: &&&str| depth(line).is_none_or(|own| Some(own) > depth(lines[first]));
        let count = 1 + lines[first + 1..].iter().take_while(is_inside).count();
        let dropped: Vec<&str> = lines.splice(first..first + count, vec![""; count]).collect();
        let rest = lines.join("\n");
        yaml::parse(&problem.file, rest.clone()).ok()?;
        self.yaml += &dropped.join("\n");
        self.replace(&problem.file, Some(rest))
    }
}

/// Whether Lua that may not compile has a `require` of the file at `path`.
pub fn requires(text: &str, path: &str) -> bool {
    let module = paths::without_extension(path).split_once('/').map_or("", |(_, rest)| rest).replace('/', ".");
    let names = [Some(module.as_str()), module.strip_suffix(".init")];
    first_arguments(text, "require").any(|name| names.contains(&Some(&name.replace('/', "."))))
}

/// The quoted first argument of each call of `function` in Lua that may not compile.
fn first_arguments<'a>(text: &'a str, function: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(function).skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches(|glyph: char| glyph == '(' || glyph.is_whitespace());
        let name = rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
        (!name.contains(['\n', ']'])).then_some(name)
    })
}
