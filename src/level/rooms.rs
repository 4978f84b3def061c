//! A level that is made of rooms: each is read as a level of its own, and then moved into place.

use super::catalog::{Catalog, LevelFile};
use super::editor::{self, Map, Rules};
use super::loaded::Room;
use super::{Level, keys, ldtk, reading, tiled, yaml_file, yaml_level};
use crate::assets::{Files, Node, Value, paths};
use crate::base::geometry::{Point, Rect, Xy, to_px, to_units};
use crate::base::{Problem, spelling};
use crate::sim::floor_plan::FloorPlan;
use crate::sim::tiles::Terrain;
use std::collections::BTreeSet;

/// A room that has been read, and is yet to be moved by its level's `origin`.
struct Part {
    name: String,
    level: Level,
    /// Its size, where that is not a whole number of cells.
    size: Option<Point>,
    /// Where it is listed.
    listing: Problem,
}

pub fn read(level: &mut Level, files: &Files, found: &LevelFile, root: &Node, types: &[String]) -> Result<(), Problem> {
    if let Some((key, node)) = ["map", "level"].into_iter().find_map(|key| Some((key, root.get(key)?))) {
        return Err(node.problem(format!("a level has \"{key}\" or rooms, not both")));
    }
    let blank = Level { warnings: Vec::new(), files: Vec::new(), ..level.clone() };
    let parts = match yaml_file::source(root, &found.path)? {
        None => listed(&blank, files, root, types)?,
        Some(source) => {
            level.files.push(source.path.clone());
            from_editor(&blank, files, root, &source.path, &found.name, types)?
        }
    };
    if parts.is_empty() {
        return Err(root.get("rooms").or(root.get("source")).unwrap_or(root).problem("the level has no rooms"));
    }
    join(level, parts, &root.problem(""))?;
    yaml_level::read_rest(level, root, types)
}

/// The rooms of `rooms: { name: { level, at } }`.
fn listed(blank: &Level, files: &Files, root: &Node, types: &[String]) -> Result<Vec<Part>, Problem> {
    let (catalog, mut parts) = (Catalog::of(files), Vec::new());
    for ((name, room), (level_name, naming)) in root.pairs_of("rooms")?.iter().zip(yaml_file::levels_of_rooms(root)?) {
        room.expect_keys("a room", &["level", "at"])?;
        let origin = match room.get("at").map(Node::items) {
            Some([x, y]) => Xy::new(x.coordinate("at")?, y.coordinate("at")?),
            _ => return Err(name.problem(format!("the room \"{}\" needs \"at: [x, y]\", in px", name.key()))),
        };
        let blame = |problem: Problem| if problem.file.is_empty() { naming.problem(problem.message) } else { problem };
        let mut level = Level { origin, ..blank.clone() };
        if reading::read(&mut level, files, &catalog.find(&level_name).map_err(blame)?, types)?.is_some() {
            return Err(naming.problem(format!("\"{level_name}\" is made of rooms, so it cannot be one")));
        }
        parts.push(Part { name: name.key().to_owned(), level, size: None, listing: name.problem("") });
    }
    Ok(parts)
}

/// The maps of a Tiled world, or the levels of an LDtk project, under the level's own `tiles` and `objects`.
fn from_editor(
    blank: &Level,
    files: &Files,
    root: &Node,
    path: &str,
    level_name: &str,
    types: &[String],
) -> Result<Vec<Part>, Problem> {
    let source = root.get("source").unwrap_or(root);
    files.bytes(path).map_err(|problem| source.problem(problem.to_string()))?;
    let (rules, mut parts, mut layers) =
        (Rules::read(root, &blank.legend, types)?.shared(), Vec::new(), BTreeSet::new());
    let mut add = |name: String, origin, size, listing, map: Map| {
        let mut level = Level { origin, ..blank.clone() };
        layers.extend(map.layers.iter().flat_map(|layer| layer.names.clone()));
        editor::build(&mut level, files, map, &rules, types).map(|()| parts.push(Part { name, level, size, listing }))
    };
    if paths::extension(path) == "world" {
        let maps = tiled::world::read(files, path)?;
        let is_wanted = choice(root, &maps.iter().map(|map| map.name.clone()).collect::<Vec<_>>())?;
        for map in maps.into_iter().filter(|map| is_wanted(&map.name)) {
            files.bytes(&map.path).map_err(|problem| map.listing.saying(problem.to_string()))?;
            add(map.name, map.corner, None, map.listing, tiled::read(files, &map.path)?)?;
        }
    } else if ldtk::is_project(files, path) {
        let is_wanted = choice(root, &ldtk::level_names(files, path)?)?;
        ldtk::read_world(files, path, level_name, &is_wanted, &mut |it| {
            add(it.name, it.corner, Some(it.size.map(to_units)), it.listing, it.map)
        })?;
    } else {
        return Err(source.problem("rooms come from a Tiled .world file or an LDtk project, and the source is neither"));
    }
    rules.check_layers(&layers.iter().collect())?;
    Ok(parts)
}

/// Which of an editor's rooms `rooms` asks for: all, or some by name. The name of an LDtk world stands for its levels.
fn choice(root: &Node, known: &[String]) -> Result<impl Fn(&str) -> bool + use<>, Problem> {
    let means = |word: &str, name: &str| word == name || paths::below(word, name).is_some();
    let mut words = Vec::new();
    for item in root.items_of("rooms") {
        if let Value::Map(_) = item.value {
            return Err(item.problem("with a source, \"rooms\" is all, or a list of names"));
        }
        let word = item.text("a room's name")?;
        if known.iter().any(|name| means(&word, name)) {
            words.push(word);
        } else if !word.eq_ignore_ascii_case("all") {
            return Err(item.problem(spelling::unknown("room", &word, known)));
        }
    }
    Ok(move |name: &str| words.is_empty() || words.iter().any(|word| means(word, name)))
}

impl Part {
    fn offset(&self) -> Point {
        self.level.origin.map(to_units)
    }

    fn area(&self) -> Rect {
        let bounds = self.level.terrain.bounds();
        Rect::new(bounds.min + self.offset(), self.size.unwrap_or(bounds.size()))
    }

    /// `earlier` are the rooms that are in `plan`.
    fn check(&self, earlier: &[Part], plan: &FloorPlan) -> Result<(), String> {
        let (name, terrain) = (&self.name, &self.level.terrain);
        let tile_size = |part: &Part| part.level.terrain.cell_size().map(to_px);
        let place = |part: &Part| {
            let (corner, size) = (part.area().min.map(to_px), part.area().size().map(to_px));
            format!("\"{}\" ({} x {} px at {}, {})", part.name, size.x, size.y, corner.x, corner.y)
        };
        let (own, first) = (tile_size(self), earlier.first().unwrap_or(self));
        if self.area().size().x <= 0 || self.area().size().y <= 0 {
            Err(format!("the room \"{name}\" has no map, and so no size"))
        } else if own != tile_size(first) {
            let (Xy { x, y }, other) = (tile_size(first), &first.name);
            Err(format!("the room \"{name}\" has tiles of {} x {} px, and \"{other}\" has {x} x {y}", own.x, own.y))
        } else if let Some(&other) = plan.overlapping(&self.area()).first() {
            Err(format!("the room {} overlaps {}", place(self), place(&earlier[other])))
        } else if !terrain.is_on_grid(self.offset()) && self.level.scenery.layers.is_empty() {
            // Its tiles would have no cells to be drawn in.
            Err(format!("the room {} must be at a multiple of its tiles' size, {} px", place(self), own.x))
        } else {
            Ok(())
        }
    }
}

fn join(level: &mut Level, parts: Vec<Part>, whole: &Problem) -> Result<(), Problem> {
    let mut plan = FloorPlan::default();
    for (index, part) in parts.iter().enumerate() {
        part.check(&parts[..index], &plan).map_err(|message| part.listing.saying(message))?;
        plan.add(part.area());
    }
    let (around, grid) = (parts.iter().map(Part::area).reduce(|a, b| a.union(&b)), &parts[0].level.terrain);
    let around = around.unwrap_or_default();
    let (first, last) = (grid.cell_at(around.min), grid.cell_at(around.max - Point::new(1, 1)));
    let terrain = Terrain::new(grid.cell_size(), first, (last - first).map(|cells| cells as usize + 1));
    level.terrain = terrain.map_err(|message| whole.saying(format!("with the gaps between its rooms, {message}")))?;
    level.floor_plan = plan.into();
    for part in parts {
        let (offset, Part { name, level: mut room, listing, .. }) = (part.offset(), part);
        level.terrain.join(&room.terrain, offset).map_err(|message| listing.saying(message))?;
        keys::choose(&mut room.placements, Some(&name))?;
        let start = level.placements.len();
        for mut placement in std::mem::take(&mut room.placements) {
            placement.area = placement.area.shifted(offset);
            placement.add_to(&mut level.placements).map_err(|message| listing.saying(message))?;
        }
        level.files.append(&mut room.files);
        level.warnings.append(&mut room.warnings);
        level.hints.append(&mut room.hints);
        let Level { origin, fields, art, scenery, legend, .. } = room;
        level.rooms.push(Room {
            name,
            origin,
            placements: start..level.placements.len(),
            fields,
            art,
            scenery,
            legend,
        });
    }
    Ok(())
}
