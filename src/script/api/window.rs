//! The `window` table.

use super::{Args, Library};
use crate::sim::world::Range;
use crate::state::{Effect, WindowState};

pub fn install(window: &Library) -> mlua::Result<()> {
    window.getter("fullscreen", |args: &mut Args| Ok(args.state.window.get().is_full_screen))?;
    window.setter("fullscreen", |args: &mut Args| {
        let on = args.flag("the value")?;
        change(args, WindowState { is_full_screen: on, ..args.state.window.get() }, Effect::FullScreen { on })
    })?;
    window.getter("scale", |args: &mut Args| Ok(args.state.window.get().scale))?;
    window.setter("scale", |args: &mut Args| {
        let times = args.number("the value", Range::Ordinal)? as u32;
        change(args, WindowState { scale: Some(times), ..args.state.window.get() }, Effect::Scale { times })
    })
}

/// Asking again does nothing, so a game that applies its options in each level leaves the player's own resizing alone.
fn change(args: &Args, wanted: WindowState, effect: Effect) -> mlua::Result<()> {
    if args.state.window.replace(wanted) != wanted {
        args.state.output.borrow_mut().ask(effect);
    }
    Ok(())
}
