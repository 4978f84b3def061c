//! The `camera` table.

use super::Access::{Changes, Reads};
use super::options::between;
use super::{Args, Library};
use crate::base::geometry::{Axis, Rect, Xy, to_units};
use crate::draw::{Bounds, Subject, Tracking, ZOOMS};
use crate::script::entities::Entity;
use crate::script::errors::{is_entity, show};
use crate::script::values::{self, Unfit};
use crate::script::{Host, data};
use crate::sim::world::{Handle, Range, TICKS_PER_SECOND, ticks_in};
use mlua::Value;
use smallvec::SmallVec;

pub fn install(camera: &Library) -> mlua::Result<()> {
    for (position, length, axis) in [("x", "width", Axis::X), ("y", "height", Axis::Y)] {
        camera.getter(position, move |args: &mut Args| Ok(args.state.show().camera.corner()[axis]))?;
        camera.setter(position, move |args: &mut Args| {
            let (px, mut show) = (args.number("the value", Range::Position)?, args.state.show());
            show.subject = Subject::Entities(SmallVec::new());
            show.camera.place(axis, px);
            Ok(())
        })?;
        camera.constant(length, move |args: &mut Args| Ok(args.state.content().pictures.screen[axis]))?;
    }
    install_lens(camera)?;
    camera.function("follow", Changes, follow)?;
    camera.function("bounds", Changes, |args: &mut Args| {
        let bounds = match args.any() {
            Value::Nil => Bounds::Level,
            Value::Boolean(false) => Bounds::Anywhere,
            x => {
                let x = values::number(&x, Range::Position).or_else(|unfit| unfit.error("camera.bounds: x", &x))?;
                let y = args.number("y", Range::Position)?;
                Bounds::Within(Rect::from_px(x, y, args.number("w", Range::Length)?, args.number("h", Range::Length)?))
            }
        };
        let seconds = args.late_options(&["seconds"])?.number("seconds", Range::NotNegative)?;
        args.state.show().camera.set_bounds(bounds, seconds.map_or(0, ticks_in));
        Ok(())
    })?;
    camera.function("shake", Changes, |args: &mut Args| {
        let (px, seconds) = (args.number("px", Range::Length)?, args.number("seconds", Range::Amount)?);
        args.state.show().camera.shake(px, u32::try_from(ticks_in(seconds)).unwrap_or(u32::MAX));
        Ok(())
    })?;
    camera.function("sees", Reads, |args: &mut Args| {
        let (entity, host) = (args.entity("entity")?, args.host);
        let margin = args.optional(|args| args.number("margin", Range::Position))?.map_or(0, to_units);
        let view = host.state.show().view(host.state.content().screen()).grown(margin, margin);
        Ok(entity.living(host).is_some_and(|slot| host.state.world.borrow().body(slot).rect.overlaps(&view)))
    })
}

fn install_lens(camera: &Library) -> mlua::Result<()> {
    camera.getter("zoom", |args: &mut Args| Ok(args.state.show().camera.zoom()))?;
    camera.setter("zoom", |args: &mut Args| {
        let zoom = args.take("the value", |value| between(value, ZOOMS[0], ZOOMS[1]))?;
        args.state.show().camera.set_zoom(zoom);
        Ok(())
    })?;
    camera.function("to_world", Reads, |args: &mut Args| {
        let point = args.position("x", "y")?;
        let Xy { x, y } = args.state.show().camera.to_world(point, args.state.content().screen());
        Ok((x, y))
    })?;
    camera.getter("shader", |args: &mut Args| Ok(args.state.show().material.shader.as_deref().map(str::to_owned)))?;
    camera.setter("shader", |args: &mut Args| {
        let host = args.host;
        let shader = args.optional(|args| args.take("the value", |value| values::shader(host, value)))?;
        args.state.show().material.shader = shader;
        Ok(())
    })?;
    camera.getter("uniforms", |args: &mut Args| {
        let uniforms = args.state.show().material.uniforms.clone();
        uniforms.map(|uniforms| data::to_lua(args.lua, &uniforms.written)).transpose()
    })?;
    camera.setter("uniforms", |args: &mut Args| {
        let uniforms = args.optional(|args| args.take("the value", values::uniforms))?;
        args.state.show().material.uniforms = uniforms;
        Ok(())
    })
}

/// An entity, a list of them, or nil.
fn subjects(host: &Host, value: &Value) -> Result<SmallVec<[Handle; 4]>, Unfit> {
    let items: SmallVec<[Value; 4]> = match value {
        Value::Nil => SmallVec::new(),
        Value::Table(one) if is_entity(one) => [value.clone()].into_iter().collect(),
        Value::Table(list) if list.raw_len() > 0 || list.is_empty() => {
            (1..=list.raw_len()).map(|index| list.raw_get(index).unwrap_or_default()).collect()
        }
        _ => return Err(Unfit::Wanted("an entity or a list of entities".into())),
    };
    let handle = |item| match Entity::of(host, item) {
        Ok(entity) => entity.slot.map(|slot| Ok(host.state.world.borrow().handle(slot))),
        Err(other) => Some(Err(Unfit::Because(format!("the list has {}, which is not an entity", show(&other))))),
    };
    items.into_iter().filter_map(handle).collect()
}

fn zooms(value: &Value) -> Result<[f64; 2], Unfit> {
    let Xy { x: a, y: b } = values::pair(value, ["least", "most"])?;
    let range = Some([a.min(b), a.max(b)]).filter(|[least, most]| *least >= ZOOMS[0] && *most <= ZOOMS[1]);
    range.ok_or_else(|| Unfit::Wanted(format!("{{ least, most }}, each from {} to {}", ZOOMS[0], ZOOMS[1])))
}

fn follow(args: &mut Args) -> mlua::Result<()> {
    let host = args.host;
    let subjects = args.take("entity", |value| subjects(host, value))?;
    let options = args.options(&["deadzone", "lag", "offset", "snap", "zoom"])?;
    let tracking = Tracking {
        deadzone: options.pair("deadzone", ["w", "h"])?.map_or(Xy::default(), |size| size.map(f64::abs)),
        lag: options.number("lag", Range::NotNegative)?.unwrap_or(0.0) * TICKS_PER_SECOND,
        offset: options.pair("offset", ["x", "y"])?.unwrap_or_default(),
        zooms: options.take("zoom", zooms)?,
    };
    let snaps = options.flag("snap")? == Some(true);
    let (world, mut show) = (args.state.world.borrow(), args.state.show());
    show.subject = Subject::Entities(subjects);
    show.camera.tracking = tracking;
    if snaps {
        show.camera.cut();
        show.aim(&world, args.state.content().screen());
    }
    Ok(())
}
