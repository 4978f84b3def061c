//! The parts of `world` that stop and scale time, and what the engine's Lua needs for timers and tweens.

use super::Access::{Always, Changes};
use super::options::between;
use super::{Args, Library};
use crate::base::spelling;
use crate::script::errors::refuse;
use crate::script::raw::field_of;
use crate::script::values::{self, Unfit};
use crate::sim::ease::Ease;
use crate::sim::tweens::{Track, Tween};
use crate::sim::world::{Field, FieldValue, Handle, Range, ticks_in};
use mlua::Value;

const FASTEST: f64 = 4.0;
const MOST_PAUSES: usize = 64;

pub fn install(world: &Library) -> mlua::Result<()> {
    world.getter("paused", |args: &mut Args| Ok(args.state.world.borrow().clock.pauses.any()))?;
    world.setter("paused", |args: &mut Args| {
        let paused = args.flag("the value")?;
        args.state.world.borrow_mut().clock.pauses.set(None, paused);
        Ok(())
    })?;
    world.function("pause", Changes, |args: &mut Args| set_pause(args, true))?;
    world.function("resume", Changes, |args: &mut Args| set_pause(args, false))?;
    world.function("freeze", Changes, |args: &mut Args| {
        let ticks = ticks_in(args.number("seconds", Range::NotNegative)?);
        let clock = &mut args.state.world.borrow_mut().clock;
        clock.frozen = clock.frozen.max(ticks);
        Ok(())
    })?;
    world.getter("time_scale", |args: &mut Args| {
        values::field_to_lua(args.lua, args.host, FieldValue::count(args.state.world.borrow().clock.time_scale))
    })?;
    world.setter("time_scale", |args: &mut Args| {
        let scale = args.take("the value", |value| between(value, 0.0, FASTEST))?;
        args.state.world.borrow_mut().clock.time_scale = scale;
        Ok(())
    })?;
    let engine = Library::within(world.lua, world.host, "", world.host.tables.engine.clone())?;
    install_timers(&engine)?;
    install_tweens(&engine)
}

fn set_pause(args: &mut Args, paused: bool) -> mlua::Result<()> {
    let name = args.take("name", values::pause_name)?;
    let mut world = args.state.world.borrow_mut();
    let pauses = &mut world.clock.pauses;
    let is_new = !pauses.names().any(|known| known == name);
    if is_new && paused && pauses.names().count() == MOST_PAUSES {
        return refuse(format!("world.pause: \"{name}\" is over the limit of {MOST_PAUSES} pauses at once"));
    }
    // A slip would leave the game paused for good.
    let slip = pauses.names().find(|known| is_new && !paused && spelling::slips(known, &name) <= 1);
    let warning = slip.map(|meant| format!("world.resume: no pause is called \"{name}\" (did you mean \"{meant}\"?)"));
    let warning = warning.filter(|_| !name.contains(|letter: char| letter.is_ascii_digit()));
    pauses.set(Some(name), paused);
    drop(world);
    warning.map_or(Ok(()), |warning| args.host.engine_function("warn")?.call(warning))
}

fn whole(args: &mut Args) -> Option<u64> {
    args.any().as_u64()
}

fn install_timers(engine: &Library) -> mlua::Result<()> {
    engine.function("ticks_in", Always, |args: &mut Args| {
        let (caller, seconds) = (args.text("caller")?, args.any());
        let checked = values::number(&seconds, Range::Amount)
            .or_else(|unfit| unfit.error(&format!("{caller}: seconds"), &seconds))?;
        Ok(ticks_in(checked).max(1))
    })?;
    // Returns the time of the alarm on the entity's own clock.
    engine.function("wake_in", Always, |args: &mut Args| {
        let (this, ticks) = (args.this()?, whole(args).unwrap_or(1).max(1));
        let mut world = args.state.world.borrow_mut();
        Ok(this.slot.map_or(0, |slot| {
            let due = world.now(slot) + ticks;
            world.set_alarm(slot, due);
            due
        }))
    })?;
    engine.function("takes_part", Always, |args: &mut Args| {
        Ok(args.this()?.slot.is_some_and(|slot| args.state.world.borrow().takes_part(slot)))
    })?;
    engine.function("newest_pause", Always, |args: &mut Args| {
        Ok(args.state.world.borrow().clock.pauses.newest_asked())
    })?;
    engine.function("has_world_timers", Always, |args: &mut Args| {
        args.state.world.borrow_mut().clock.has_world_timers = args.flag("the value")?;
        Ok(())
    })
}

fn field_tagged(tag: &Value) -> Option<Field> {
    field_of(tag.as_light_userdata()?.0)
}

fn install_tweens(engine: &Library) -> mlua::Result<()> {
    engine.function("ease_named", Always, |args: &mut Args| {
        let (caller, name) = (args.text("caller")?, args.text("name")?);
        Ease::named(&name).map(|ease| ease.0).or_else(|unknown| refuse(format!("{caller}: {unknown}")))
    })?;
    engine.function("ease", Always, |args: &mut Args| {
        Ok(Ease(whole(args).unwrap_or(0) as u8).at(args.number("time", Range::Finite)?))
    })?;
    engine.function("channels_of", Always, |args: &mut Args| {
        Ok(values::color(&args.any()).ok().map(|color| color.0.map(|channel| f64::from(channel) / 255.0)))
    })?;
    engine.function("begin_tween", Always, begin_tween)?;
    engine.function("stop_tween", Always, |args: &mut Args| {
        let (number, field) = (whole(args).unwrap_or(0), field_tagged(&args.any()));
        args.state.world.borrow_mut().tweens.stop(number, field);
        Ok(())
    })?;
    engine.function("age_of_tween", Always, |args: &mut Args| {
        Ok(whole(args).and_then(|number| args.state.world.borrow_mut().tweens.age_of(number)))
    })
}

/// After the tween's own terms come the tag and the goal of each of the engine's fields. Returns its number.
fn begin_tween(args: &mut Args) -> mlua::Result<u64> {
    let (caller, entity) = (args.text("caller")?, args.optional(Args::this)?);
    let (runs_through, ticks, ease) = (whole(args), whole(args).unwrap_or(1), Ease(whole(args).unwrap_or(0) as u8));
    let mut tween = Tween { runs_through, ticks, ease, moves_script_fields: args.flag("flag")?, ..Tween::default() };
    while let (Some(entity), Some(field)) = (&entity, field_tagged(&args.any())) {
        let (goal, now) = (args.any(), entity.get(args.host, field)?);
        let track = values::field_from_lua(args.host, field, &goal)
            .and_then(|goal| Track::new(field, &now, goal).map_err(|cause| Unfit::Because(cause.to_owned())));
        let subject = || format!("{caller}: {} of {}", field.name(), entity.describe(args.host).unwrap_or_default());
        tween.tracks.push(track.or_else(|unfit| unfit.error(&subject(), &goal))?);
    }
    let mut world = args.state.world.borrow_mut();
    // One that has been removed gets a handle that finds nothing.
    tween.entity = entity.map(|entity| entity.slot.map(|slot| world.handle(slot)).unwrap_or(Handle::GONE));
    Ok(world.tweens.begin(tween))
}
