//! Where a level lies in its world.

use super::schema::{Level, Project};
use crate::base::geometry::{Axis, Xy};
use crate::base::{Data, Fields};
use crate::level::editor::table;
use std::collections::HashMap;

/// What a script needs to walk from one level into the next. `names` are the levels', by their iids.
pub fn fields<'text>(project: &Project<'text>, level: &Level<'text>, names: &HashMap<&str, String>) -> Fields {
    let corner = corner(project, level);
    let mut neighbours: Vec<(&str, &str)> = level.neighbours.iter().map(|it| (&*it.level_iid, &*it.dir)).collect();
    // LDtk saves none for levels in a row or a column.
    if let Some((axis, before, after)) = line_through(project, level) {
        let sides = [before.last(), after.first()].into_iter().zip(Xy::new(["w", "e"], ["n", "s"])[axis]);
        neighbours = sides.filter_map(|(other, side)| Some((&*other?.iid, side))).collect();
    }
    let described = |(iid, side): (&str, &str)| {
        Some(table([("level", Data::Text(names.get(iid)?.clone())), ("dir", Data::Text(side.to_owned()))]))
    };
    vec![
        ("world_x".to_owned(), Data::Integer(corner.x)),
        ("world_y".to_owned(), Data::Integer(corner.y)),
        ("neighbours".to_owned(), Data::List(neighbours.into_iter().filter_map(described).collect())),
    ]
}

/// LDtk saves no place for levels in a row or a column. They are taken to touch, though it shows them apart.
pub fn corner<'text>(project: &Project<'text>, level: &Level<'text>) -> Xy<i64> {
    let Some((axis, before, _)) = line_through(project, level) else {
        return Xy::new(level.world_x, level.world_y).map(i64::from);
    };
    Xy::along(axis, before.iter().map(|other| i64::from(Xy::new(other.px_wid, other.px_hei)[axis])).sum())
}

/// If the level's world is a line: its direction, and the levels before and after this one.
fn line_through<'a, 'text>(
    project: &'a Project<'text>,
    level: &Level<'text>,
) -> Option<(Axis, &'a [Level<'text>], &'a [Level<'text>])> {
    let worlds = project.worlds.iter().map(|world| (&world.world_layout, &world.levels));
    worlds.chain([(&project.world_layout, &project.levels)]).find_map(|(layout, levels)| {
        let index = levels.iter().position(|other| std::ptr::eq(other, level))?;
        let axis = match layout.as_deref()? {
            "LinearHorizontal" => Axis::X,
            "LinearVertical" => Axis::Y,
            _ => return None,
        };
        Some((axis, &levels[..index], &levels[index + 1..]))
    })
}
