//! The methods of entities that Rust provides. States, timers and `interact` are in the engine's Lua.

use super::Access::{Changes, Reads};
use super::{Args, Library};
use crate::script::errors::refuse;
use crate::script::values::{self, Naming, field_to_lua};
use crate::sim::physics::{self, Arg, Impact};
use crate::sim::world::{Attachment, Field, FieldValue, Range, Slot, Surface, World};
use mlua::Table;

pub fn install(methods: &Library) -> mlua::Result<()> {
    methods.function("destroy", Changes, |args: &mut Args| {
        change(args, |_, world, slot| {
            world.destroy(slot);
            Ok(())
        })
    })?;
    methods.function("is", Reads, |args: &mut Args| {
        let (class, wanted) = (args.this()?.class(args.host)?, args.entity_type()?);
        Ok(wanted.is_some_and(|wanted| args.state.world.borrow().classes.get(class).ancestry.contains(&wanted)))
    })?;
    install_groups(methods)?;
    install_body(methods)?;
    install_combat(methods)
}

/// Runs `work` on `self` unless it has been destroyed. `work` may read arguments that need no borrow of the world.
fn change<R: Default>(
    args: &mut Args,
    work: impl FnOnce(&mut Args, &mut World, Slot) -> mlua::Result<R>,
) -> mlua::Result<R> {
    let host = args.host;
    args.this()?
        .living(host)
        .map_or_else(|| Ok(R::default()), |slot| work(args, &mut host.state.world.borrow_mut(), slot))
}

fn install_groups(methods: &Library) -> mlua::Result<()> {
    methods.function("in_group", Reads, |args: &mut Args| {
        let (this, wanted) = (args.this()?, args.groups(Naming::Asking)?);
        Ok(matches!(this.get(args.host, Field::Groups)?, FieldValue::Integer(groups) if groups as u64 & wanted != 0))
    })?;
    for (name, naming) in [("add_group", Naming::Joining), ("remove_group", Naming::Asking)] {
        methods.function(name, Changes, move |args: &mut Args| {
            let (this, bits) = (args.this()?, args.groups(naming)?);
            if let Some(slot) = this.slot {
                let mut world = args.state.world.borrow_mut();
                let groups = world.masks(slot).groups;
                let groups = if naming == Naming::Joining { groups | bits } else { groups & !bits };
                world.set(slot, Field::Groups, &FieldValue::Integer(groups as i64));
            }
            Ok(())
        })?;
    }
    methods.function("touching", Reads, |args: &mut Args| {
        let both = args.this()?.slot.zip(args.entity("other")?.slot);
        Ok(both.is_some_and(|(own, other)| args.state.world.borrow().is_touching(own, other)))
    })
}

fn install_body(methods: &Library) -> mlua::Result<()> {
    methods.function("resize", Changes, |args: &mut Args| {
        change(args, |args, world, slot| {
            let (w, h) = (args.number("w", Range::Finite)?, args.number("h", Range::Finite)?);
            match values::size(w, h).filter(|_| Range::Length.holds(w.max(h))) {
                Some(size) => Ok(physics::resize(world, slot, size)),
                None => refuse(format!(
                    "resize: the size of {} must be above 0 and at most 32,000,000 px, not {w} x {h}",
                    world.describe(slot)
                )),
            }
        })
    })?;
    methods.function("probe", Reads, |args: &mut Args| {
        let (this, offset) = (args.this()?, args.point("dx", "dy")?);
        let impact = this.slot.map_or(Ok(None), |slot| physics::probe(&args.state.world.borrow(), slot, offset));
        let impact = impact.or_else(|cause| refuse(format!("probe: {cause}")))?;
        impact.map(|impact| impact_to_lua(args, impact)).transpose()
    })?;
    methods.function("drop_through", Changes, |args: &mut Args| {
        change(args, |_, world, slot| Ok(physics::drop_through(world, slot)))
    })?;
    methods.function("attach", Changes, |args: &mut Args| {
        change(args, |args, world, slot| {
            let parent = args.entity("parent")?.slot.filter(|&parent| world.identity(parent).alive);
            let offset = args.optional(|args| args.point("dx", "dy"))?;
            if offset.is_none() {
                // There is no dx, and so no dy.
                args.optional(|_| Ok(()))?;
            }
            let (offset, options) =
                (offset.unwrap_or_default(), args.added_options(&["collide", "survive", "own_facing"])?);
            let [collides, survives, own_facing] = ["collide", "survive", "own_facing"].map(|key| options.flag(key));
            let [collides, survives, own_facing] = [collides?, survives?, own_facing?].map(Option::unwrap_or_default);
            let done = match parent {
                Some(parent) => {
                    physics::attach(world, slot, Attachment { parent, offset, collides, survives, own_facing })
                }
                None if survives => physics::detach(world, slot),
                None => {
                    world.destroy(slot);
                    Ok(())
                }
            };
            done.or_else(|cause| refuse(format!("attach: {cause}")))
        })
    })?;
    methods.function("detach", Changes, |args: &mut Args| {
        change(args, |_, world, slot| physics::detach(world, slot).or_else(|cause| refuse(format!("detach: {cause}"))))
    })
}

fn install_combat(methods: &Library) -> mlua::Result<()> {
    methods.function("take_damage", Changes, |args: &mut Args| {
        let (this, amount, source) = (args.this()?, args.number("amount", Range::Amount)?, args.any());
        let Some(slot) = this.slot else { return Ok(false) };
        args.on_stage(source, |stage| physics::take_damage(stage, slot, amount, Arg::Source))
    })?;
    methods.function("kill", Changes, |args: &mut Args| {
        let (Some(slot), source) = (args.this()?.slot, args.any()) else { return Ok(()) };
        args.on_stage(source, |stage| physics::kill(stage, slot, Arg::Source))
    })?;
    methods.function("set_invulnerable", Changes, |args: &mut Args| {
        change(args, |args, world, slot| {
            world.set_invulnerable(slot, args.number("seconds", Range::Amount)?);
            Ok(())
        })
    })?;
    methods.function("spare", Changes, |args: &mut Args| {
        change(args, |args, world, slot| {
            let (target, seconds) = (args.entity("target")?, args.number("seconds", Range::Amount)?);
            target.slot.into_iter().for_each(|target| physics::spare(world, slot, target, seconds));
            Ok(())
        })
    })
}

/// Puts what was met into `table`, as `entity` or `tile`.
pub fn add_surface(args: &Args, table: &Table, surface: Surface) -> mlua::Result<()> {
    let (key, value) = match surface {
        Surface::Entity(slot) => ("entity", FieldValue::Entity(slot)),
        Surface::Tile(tile) => ("tile", FieldValue::Tile(tile)),
    };
    table.raw_set(key, field_to_lua(args.lua, args.host, value)?)
}

fn impact_to_lua(args: &Args, impact: Impact) -> mlua::Result<Table> {
    let table = args.lua.create_table_from([("vx", impact.velocity.x), ("vy", impact.velocity.y)])?;
    table.raw_set("dx", impact.direction.x)?;
    table.raw_set("dy", impact.direction.y)?;
    add_surface(args, &table, impact.surface)?;
    Ok(table)
}
