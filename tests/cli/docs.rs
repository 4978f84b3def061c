//! The examples in the README and the manual.
//!
//! A block whose first line is a comment naming a path becomes that file of a game made from its page; a later block
//! with the same path replaces it. The game must load and its scenes pass. Other Lua blocks must compile.

use crate::support::{files_under, game, ledge, repository};
use std::collections::BTreeMap;

fn pages() -> Vec<(String, String)> {
    let mut pages = files_under(&repository().join("docs"), "md");
    pages.iter_mut().for_each(|(path, _)| path.insert_str(0, "docs/"));
    pages.push(("README.md".into(), std::fs::read_to_string(repository().join("README.md")).unwrap()));
    pages
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn path_of(block: &str) -> Option<&str> {
    let first = block.lines().next()?;
    let path =
        first.strip_prefix("-- ").or_else(|| first.strip_prefix("# ")).or_else(|| first.strip_prefix("// "))?.trim();
    (["scripts/", "vendor/", "tests/", "content/"].iter().any(|folder| path.starts_with(folder)) && !path.contains(' '))
        .then_some(path)
}

#[test]
fn every_pages_examples_work() {
    for (name, page) in pages() {
        let mut files = BTreeMap::new();
        let mut scene = String::from("scene('the examples compile', function(t)\nt:ok(world.tick == 0)\n");
        for (language, block) in blocks(&page) {
            match path_of(block) {
                Some(path) => drop(files.insert(path, block)),
                None if language == "lua" => scene += &format!("assert(load([=====[\n{block}\n]=====]))\n"),
                None => {}
            }
        }
        let levels = files.keys().filter_map(|path| path.strip_prefix("content/levels/")?.rsplit_once('.'));
        levels.for_each(|(level, _)| scene += &format!("t:load('{level}')\n"));
        scene += "end)";
        files.insert("tests/examples_compile.lua", &scene);
        let run = ledge("test", game(&files.into_iter().collect::<Vec<_>>()).path(), &[]);
        assert_eq!(run.status, Some(0), "{name}:\n{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let pages = pages();
    let readme = &pages.last().unwrap().1;
    for (name, page) in &pages {
        assert!(name == "README.md" || readme.contains(&format!("]({name})")), "the README does not list {name}");
        let prose: String = page.split("\n```").step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(repository().join(name).parent().unwrap().join(target).exists(), "{name} links to {target}");
        }
    }
}
