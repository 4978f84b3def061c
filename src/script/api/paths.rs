//! `world.find_path`.

use super::Access::Reads;
use super::{Args, Library};
use crate::base::geometry::{to_px, to_units};
use crate::script::errors::refuse;
use crate::script::values::field_from_lua;
use crate::sim::paths::{self, Jump, TooFar, Traveller, Waypoint};
use crate::sim::world::{Field, FieldValue, Range};
use mlua::{Lua, Table};

pub fn install(world: &Library) -> mlua::Result<()> {
    world.function("find_path", Reads, |args: &mut Args| {
        let (ends, traveller) = ([args.point("x1", "y1")?, args.point("x2", "y2")?], traveller(args)?);
        let found = paths::find(args.state.world.borrow().terrain(), traveller, ends);
        let path = found.or_else(|TooFar| refuse(format!("world.find_path: {}", TooFar::MESSAGE)))?;
        path.map(|path| path_to_lua(args.lua, &path)).transpose()
    })
}

fn traveller(args: &mut Args) -> mlua::Result<Traveller> {
    let options = args.options(&["size", "jump_height", "jump_distance", "drop_through", "upside_down"])?;
    let size = match options.take("size", |value| field_from_lua(args.host, Field::Size, value))? {
        Some(FieldValue::Size(size)) => size,
        _ => args.state.world.borrow().terrain().cell_size(),
    };
    let jump = match (options.number("jump_height", Range::Length)?, options.number("jump_distance", Range::Length)?) {
        (Some(height), Some(distance)) => Some(Jump { height: to_units(height), distance: to_units(distance) }),
        (None, None) => None,
        _ => return refuse("world.find_path: a walker needs both jump_height and jump_distance, which may be 0"),
    };
    let down = if options.flag("upside_down")? == Some(true) { -1 } else { 1 };
    Ok(Traveller { size, jump, down, drops_through: options.flag("drop_through")? == Some(true) })
}

fn path_to_lua(lua: &Lua, path: &[Waypoint]) -> mlua::Result<Table> {
    // A path may have thousands of points, so each word is made once.
    let [x, y, key, walk, jump, fall] = ["x", "y", "move", "walk", "jump", "fall"].map(|word| lua.create_string(word));
    let (x, y, key, moves) = (x?, y?, key?, [walk?, jump?, fall?]);
    let list = lua.create_table_with_capacity(path.len(), 0)?;
    for (index, waypoint) in (1usize..).zip(path) {
        let point = lua.create_table_with_capacity(0, 2 + usize::from(waypoint.by.is_some()))?;
        point.raw_set(&x, to_px(waypoint.center.x))?;
        point.raw_set(&y, to_px(waypoint.center.y))?;
        waypoint.by.map_or(Ok(()), |by| point.raw_set(&key, &moves[by as usize]))?;
        list.raw_set(index, point)?;
    }
    Ok(list)
}
