//! The `world` table.

use super::Access::{Changes, Reads};
use super::entity::add_surface;
use super::{Args, Library};
use crate::base::geometry::{Rect, Xy, to_px, to_units};
use crate::base::spelling;
use crate::level::{self, Level};
use crate::script::entities::{Blueprint, Entity};
use crate::script::errors::refuse;
use crate::script::values::{Naming, Unfit, describe_new_tiles, field_to_lua};
use crate::script::{data, events};
use crate::sim::collision::Ray;
use crate::sim::physics;
use crate::sim::world::{FieldValue, Range, Slot, TICKS_PER_SECOND, World};
use mlua::{Table, Value};

pub fn install(world: &Library) -> mlua::Result<()> {
    world.function("spawn", Changes, |args: &mut Args| {
        let (type_name, fields) = (args.text("type")?, args.optional(|args| args.table("fields"))?);
        let blueprint = Blueprint::new(args.host, &type_name, fields.as_ref())?;
        blueprint.warn_of_slips(args.host, &type_name)?;
        let (table, slot) = blueprint.build(args.lua, args.host, None)?;
        if events::needs_greeting(&args.state.world.borrow(), slot) {
            args.on_stage(Value::Nil, |stage| events::greet(stage, &table, slot))?;
        }
        Ok(table)
    })?;
    world.function("load", Changes, |args: &mut Args| {
        let (name, arguments) = (args.text("name")?, data::from_lua(&args.any(), "world.load: args")?);
        let files = args.state.content().files.clone();
        if !level::exists(&files, &name) {
            return refuse(format!("world.load: {}", spelling::unknown("level", &name, level::names(&files))));
        }
        args.state.level.borrow_mut().next = Some((name, arguments));
        Ok(())
    })?;
    world.function("quit", Changes, |args: &mut Args| {
        args.state.output.borrow_mut().quit = true;
        Ok(())
    })?;
    install_queries(world)?;
    install_tiles(world)?;
    install_facts(world)
}

fn list(args: &Args, slots: Vec<Slot>) -> mlua::Result<Table> {
    let list = args.lua.create_table_with_capacity(slots.len(), 0)?;
    for (index, slot) in (1usize..).zip(slots) {
        list.raw_set(index, args.host.entity_table(slot)?)?;
    }
    Ok(list)
}

fn install_queries(world: &Library) -> mlua::Result<()> {
    world.function("first", Reads, |args: &mut Args| {
        let first = args.entity_type()?.and_then(|wanted| args.state.world.borrow().members(wanted).next());
        first.map(|slot| args.host.entity_table(slot)).transpose()
    })?;
    world.function("all", Reads, |args: &mut Args| {
        let slots = match args.optional(Args::entity_type)? {
            Some(wanted) => wanted.map_or_else(Vec::new, |wanted| args.state.world.borrow().members(wanted).collect()),
            None => args.state.world.borrow().oldest_first(),
        };
        list(args, slots)
    })?;
    world.function("count", Reads, |args: &mut Args| {
        let wanted = args.optional(Args::entity_type)?;
        let world = args.state.world.borrow();
        Ok(if wanted == Some(None) { 0 } else { world.count(wanted.flatten()) })
    })?;
    world.function("overlapping", Reads, |args: &mut Args| {
        let corner = args.point("x", "y")?;
        let size = Xy::new(args.number("w", Range::Length)?, args.number("h", Range::Length)?).map(to_units);
        let groups = args.optional(|args| args.groups(Naming::Asking))?;
        let slots = args.state.world.borrow().overlapping(&Rect::new(corner, size), groups);
        list(args, slots)
    })?;
    world.function("raycast", Reads, |args: &mut Args| {
        let ray = Ray { from: args.point("x1", "y1")?, to: args.point("x2", "y2")? };
        let groups = args.optional(|args| args.groups(Naming::Asking))?;
        let ignored =
            args.added_options(&["ignore"])?.take("ignore", |value| entities(args, value))?.unwrap_or_default();
        let hit = physics::raycast(&args.state.world.borrow(), ray, groups, &ignored);
        let Some(hit) = hit.or_else(|cause| refuse(format!("world.raycast: {cause}")))? else { return Ok(None) };
        let numbers = [("x", to_px(hit.point.x)), ("y", to_px(hit.point.y)), ("distance", hit.distance)];
        let table = args.lua.create_table_from(numbers)?;
        add_normal(args, &table, hit.normal)?;
        add_surface(args, &table, hit.surface)?;
        Ok(Some(table))
    })
}

/// Games of `api: 1` compare whole results, and their recordings digest them, so there the normal is kept out of sight.
fn add_normal(args: &Args, hit: &Table, normal: Xy<f64>) -> mlua::Result<()> {
    let (rules, parts) = (args.state.world.borrow().rules, [("nx", normal.x), ("ny", normal.y)]);
    if rules.api >= 2 {
        parts.into_iter().try_for_each(|(name, part)| hit.raw_set(name, part))
    } else if rules.as_first_release {
        Ok(())
    } else {
        hit.set_metatable(Some(args.lua.create_table_from([("__index", args.lua.create_table_from(parts)?)])?))
    }
}

/// An entity or a list of them, less those that have been removed.
fn entities(args: &Args, value: &Value) -> Result<Vec<Slot>, Unfit> {
    let slot = |value| Entity::of(args.host, value).ok().map(|entity| entity.slot);
    let listed = || value.as_table()?.sequence_values().map(|item| slot(item.ok()?)).collect();
    let slots: Option<Vec<_>> = slot(value.clone()).map(|slot| vec![slot]).or_else(listed);
    slots.map(|slots| slots.into_iter().flatten().collect()).ok_or(Unfit::Wanted("an entity, or a list of them".into()))
}

fn install_tiles(world: &Library) -> mlua::Result<()> {
    world.function("tile_at", Reads, |args: &mut Args| {
        let point = args.point("x", "y")?;
        let tile = args.state.world.borrow().terrain().tile_at(point);
        field_to_lua(args.lua, args.host, FieldValue::Tile(tile))
    })?;
    world.function("solid_at", Reads, |args: &mut Args| {
        let point = args.point("x", "y")?;
        Ok(physics::solid_at(&args.state.world.borrow(), point))
    })?;
    world.function("set_tile_at", Changes, |args: &mut Args| {
        let (point, text, host) = (args.point("x", "y")?, args.text("glyph")?, args.host);
        let Ok(glyph) = text.parse::<char>() else {
            return refuse(format!("world.set_tile_at: glyph must be one character, such as \"#\", not \"{text}\""));
        };
        let content = host.state.content().clone();
        let tile = content.level.unwrap_or_else(|| Level::void(&content.settings).into()).tile_for(glyph, point);
        let tile = tile.or_else(|cause| refuse(format!("world.set_tile_at: {cause}")))?;
        let inside = host.state.world.borrow_mut().set_tile_at(point, tile.clone()).or_else(refuse)?;
        if inside {
            host.state.level.borrow_mut().set_tiles.insert(host.state.world.borrow().terrain().cell_at(point), tile);
        }
        describe_new_tiles(args.lua, host)?;
        Ok(inside)
    })
}

fn install_facts(world: &Library) -> mlua::Result<()> {
    type Fact = fn(&World) -> FieldValue;
    let numbers: [(&str, Fact); 7] = [
        ("tick", |world| FieldValue::Integer(world.clock.tick as i64)),
        ("time", |world| FieldValue::Number(world.clock.played as f64 / TICKS_PER_SECOND)),
        ("left", |world| FieldValue::count(to_px(world.terrain().bounds().min.x))),
        ("top", |world| FieldValue::count(to_px(world.terrain().bounds().min.y))),
        ("width", |world| FieldValue::count(to_px(world.terrain().bounds().max.x))),
        ("height", |world| FieldValue::count(to_px(world.terrain().bounds().max.y))),
        ("tile_size", |world| FieldValue::count(to_px(world.terrain().cell_size().x))),
    ];
    for (name, read) in numbers {
        world.getter(name, move |args: &mut Args| {
            let value = read(&args.state.world.borrow());
            field_to_lua(args.lua, args.host, value)
        })?;
    }
    world.getter("level", |args: &mut Args| {
        Ok(args.state.content().level.as_ref().map(|level| level.name.clone()).filter(|name| !name.is_empty()))
    })?;
    world.constant("levels", |args: &mut Args| Ok(level::names(&args.state.content().files)))?;
    world.getter("room", |args: &mut Args| {
        let room = args.state.world.borrow().rooms.current;
        let level = args.state.content().level.clone();
        Ok(room.or_else(|| args.state.followed_room()).zip(level).map(|(room, level)| level.rooms[room].name.clone()))
    })?;
    world.getter("rooms", |args: &mut Args| args.host.tables.engine.raw_get::<Value>("rooms"))?;
    world.getter("fields", |args: &mut Args| args.host.tables.engine.raw_get::<Value>("level_fields"))
}
