//! The API that scripts really get, the editors' definitions of it and the manual must name the same things.

use super::{Rig, find_scenes};
use crate::assets::Files;
use std::collections::BTreeSet;
use std::path::Path;

/// What types and environments provide outside the engine's tables.
const UNLISTED: [&str; 7] =
    ["Entity.extends", "Entity.initial_state", "Entity.super", "Entity.add_state", "game", "data", "scene"];

/// Pages that use names without explaining them.
const NOT_REFERENCE: [&str; 6] = ["tutorial", "recipes", "recipes-screens", "coming-from", "demo", "architecture"];

const WALK: &str = r#"
local engine = ...
local names = {}
for name in next, engine.names do names[#names + 1] = "Entity." .. name end
for name in next, engine.globals do names[#names + 1] = name end
for owner, library in next, engine.libraries do
  names[#names + 1] = owner
  for name in next, library.functions do names[#names + 1] = owner .. "." .. name end
  for name in next, library.getters do names[#names + 1] = owner .. "." .. name end
end
engine.names = names
"#;

/// As `wait`, `world.spawn`, `Entity.vx` and `t.step`.
fn real_names() -> BTreeSet<String> {
    let listing = "scene('it', function(t) for name in pairs(t) do print('t.' .. name) end end)";
    let files = Files::from_memory([("tests/it.lua", listing)]);
    let calls_of_t = find_scenes(&files).unwrap().0[0].run(&files, false).output;
    let rig = Rig::new(&files).unwrap();
    rig.lua.extend_engine("walk", WALK).unwrap();
    let walked: Vec<String> = rig.lua.engine().get("names").unwrap();
    walked.into_iter().chain(calls_of_t.lines().chain(UNLISTED).map(String::from)).collect()
}

fn texts(folder: &str, extension: &str) -> Vec<(String, String)> {
    let files = Files::open(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    files.list(folder, extension).into_iter().map(|path| (path.clone(), files.text(&path).unwrap())).collect()
}

fn is_in_name(glyph: char) -> bool {
    glyph.is_ascii_alphanumeric() || glyph == '_'
}

fn defined_names() -> BTreeSet<String> {
    let (mut names, mut class) = (BTreeSet::new(), String::new());
    for (_, text) in texts("editor/lua", "lua") {
        for line in text.lines() {
            let word = |rest: &str| rest.split(|glyph| !is_in_name(glyph)).next().unwrap().to_owned();
            if let Some(rest) = line.strip_prefix("---@class ") {
                class = word(rest);
            } else if let Some(field) = line.strip_prefix("---@field ").map(word).filter(|field| !field.is_empty()) {
                // Other classes, such as `Contact`, describe values rather than names in the engine's tables.
                if class == "Entity" || class.starts_with(char::is_lowercase) {
                    names.insert(format!("{class}.{field}"));
                }
            } else if let Some(rest) = line.strip_prefix("function ") {
                names.insert(rest.split('(').next().unwrap().replace(':', ".").replace("PlayerInput.", "input."));
            } else if let Some(global) = line.strip_suffix(" = {}").filter(|name| !name.starts_with("local ")) {
                names.insert(global.to_owned());
            }
        }
    }
    names
}

/// The dotted names in a page's code, with `.` for `:`.
fn code_names(page: &str) -> Vec<String> {
    let code = page.replace("```", "`");
    let code = code.split('`').skip(1).step_by(2);
    let names = code.flat_map(|code| code.split(|glyph| !is_in_name(glyph) && !".:/".contains(glyph)));
    names.map(|name| name.replace(':', ".")).collect()
}

#[test]
fn the_definitions_are_those_of_the_real_api() {
    let (real, defined) = (real_names(), defined_names());
    assert!(
        ["Entity.vx", "Entity.on_land", "Entity.after", "world.tick", "t.equal"].iter().all(|it| real.contains(*it))
    );
    let (missing, extra): (Vec<_>, Vec<_>) = (real.difference(&defined).collect(), defined.difference(&real).collect());
    assert!(missing.is_empty() && extra.is_empty(), "editor/lua lacks {missing:?}, and makes up {extra:?}");
}

#[test]
fn the_reference_has_every_name() {
    let mut pages = texts("docs", "md");
    pages.retain(|(path, _)| !NOT_REFERENCE.iter().any(|page| *path == format!("docs/{page}.md")));
    let written: BTreeSet<String> = pages.iter().flat_map(|(_, page)| code_names(page)).collect();
    let is_written = |name: &String| match name.strip_prefix("Entity.") {
        Some(member) => written.iter().any(|written| written.split('.').any(|part| part == member)),
        None => written.iter().any(|written| written == name || written.starts_with(&format!("{name}."))),
    };
    let missing: Vec<String> = real_names().into_iter().filter(|name| !is_written(name)).collect();
    assert!(missing.is_empty(), "the reference pages under docs/ lack {missing:?}");
}

#[test]
fn the_manual_makes_up_no_name() {
    let real = real_names();
    let owners: BTreeSet<&str> = real.iter().filter_map(|name| Some(name.split_once('.')?.0)).collect();
    for (path, page) in texts("docs", "md") {
        for name in code_names(&page) {
            let mut parts = name.split('.');
            let (Some(owner), Some(member)) = (parts.next(), parts.next()) else { continue };
            let is_file = ["", "lua", "md", "rs", "ldtk", "yaml"].contains(&member);
            let is_sound = !owners.contains(owner) || is_file || real.contains(&format!("{owner}.{member}"));
            assert!(is_sound, "{path} has {name}, and the engine does not");
        }
    }
}

/// Plays `body` as a scene, in an engine that has gained the method `hover` with api 2.
fn with_a_later_method(settings: &str, script: &str, body: &str) -> Result<(), String> {
    let scene = format!("scene('it', function(t) {body} end)");
    let files = [("content/game.yaml", settings), ("tests/it.lua", &scene)];
    let mut rig = Rig::new(&Files::from_memory(files)).unwrap();
    let add = "local engine = ... engine.added.hover, engine.names.hover = 2, function() return 'engine' end";
    rig.lua.extend_engine("later", add).unwrap();
    let edit = crate::assets::Change { path: "scripts/a.lua".into(), bytes: Some(script.as_bytes().into()) };
    let loaded = rig.game.borrow_mut().reload(&[edit], &Default::default());
    loaded.and_then(|_| rig.run("tests/it.lua", 1)).map_err(|problem| problem.message)
}

#[test]
fn a_later_method_is_the_engines_only_under_its_api() {
    let (plain, own) = ("entity('bee')", "entity('bee', { hover = function() return 'own' end })");
    let gives = |what| format!("t:equal(world.spawn('bee'):hover(), '{what}')");
    assert_eq!(with_a_later_method("api: 2", plain, &gives("engine")), Ok(()));
    assert_eq!(with_a_later_method("", own, &gives("own")), Ok(()));
    assert!(with_a_later_method("", plain, &gives("")).unwrap_err().ends_with("needs \"api: 2\" in content/game.yaml"));
    assert!(with_a_later_method("api: 2", own, "").unwrap_err().contains("one of the engine's methods"));
    let raise = "t:edit('content/game.yaml', 'api: 2')";
    assert_eq!(with_a_later_method("", plain, &format!("t:ok({raise}) {}", gives("engine"))), Ok(()));
    assert_eq!(with_a_later_method("", own, &format!("t:ok(not {raise}) {}", gives("own"))), Ok(()));
}

#[test]
fn no_name_joins_the_first_api() {
    let is_first = |name: &&str| crate::sim::world::api_of(name) == 1;
    let count = real_names().iter().filter_map(|name| name.strip_prefix("Entity.")).filter(is_first).count();
    assert_eq!(count, 122, "a new field, method or handler goes in ADDED, in src/sim/world/rules.rs");
}
