//! The `camera` table.

use super::Access::{Changes, Reads};
use super::{Args, Library};
use crate::base::geometry::{Axis, Rect, Xy, to_units};
use crate::draw::{Bounds, Subject, Tracking};
use crate::script::values;
use crate::sim::world::{Range, TICKS_PER_SECOND, ticks_in};
use mlua::Value;

pub fn install(camera: &Library) -> mlua::Result<()> {
    for (position, length, axis) in [("x", "width", Axis::X), ("y", "height", Axis::Y)] {
        camera.getter(position, move |args: &mut Args| Ok(args.state.show().camera.corner()[axis]))?;
        camera.setter(position, move |args: &mut Args| {
            let (px, mut show) = (args.number("the value", Range::Position)?, args.state.show());
            show.subject = Subject::Nothing;
            show.camera.place(axis, px);
            Ok(())
        })?;
        camera.constant(length, move |args: &mut Args| Ok(args.state.content().pictures.screen[axis]))?;
    }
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
        args.state.show().camera.bounds = bounds;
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
        let view = host.state.show().view(host.state.content().pictures.screen).grown(margin, margin);
        Ok(entity.living(host).is_some_and(|slot| host.state.world.borrow().body(slot).rect.overlaps(&view)))
    })
}

fn follow(args: &mut Args) -> mlua::Result<()> {
    let slot = args.optional(|args| args.entity("entity"))?.and_then(|entity| entity.slot);
    let options = args.options(&["deadzone", "lag", "offset", "snap"])?;
    let tracking = Tracking {
        deadzone: options.pair("deadzone", ["w", "h"])?.map_or(Xy::default(), |size| size.map(f64::abs)),
        lag: options.number("lag", Range::NotNegative)?.unwrap_or(0.0) * TICKS_PER_SECOND,
        offset: options.pair("offset", ["x", "y"])?.unwrap_or_default(),
    };
    let snaps = options.flag("snap")? == Some(true);
    let (world, mut show) = (args.state.world.borrow(), args.state.show());
    show.subject = slot.map_or(Subject::Nothing, |slot| Subject::Entity(world.handle(slot)));
    show.camera.tracking = tracking;
    if snaps {
        show.camera.cut();
        show.aim(&world, args.state.content().pictures.screen);
    }
    Ok(())
}
