//! The `input` table.

use super::Access::{Always, Changes, Reads};
use super::options::named;
use super::{Args, Library, save};
use crate::base::spelling;
use crate::script::errors::refuse;
use crate::sim::input::{Buttons, PLAYERS, Side, keys, label};
use crate::sim::world::Range;
use crate::state::Effect;

/// In seconds.
const LONGEST_RUMBLE: f64 = 60.0;

pub fn install(input: &Library) -> mlua::Result<()> {
    install_player(input, 0)?;
    save::install_capture(input)?;
    input.function("mouse", Reads, |args: &mut Args| {
        args.state.note_interest(|interest| interest.pointer = true);
        let middle = args.state.content().settings.screen.map(|px| i64::from(px / 2));
        let [x, y] = args.state.input.get().analog.pointer.map_or(middle, |point| point.map(i64::from));
        Ok((x, y))
    })?;
    input.function("text", Reads, |args: &mut Args| {
        args.state.note_interest(|interest| interest.text = true);
        args.lua.create_string(args.state.input.get().typed.text())
    })?;
    input.function("actions", Always, |args: &mut Args| {
        Ok(args.state.content().settings.actions.iter().map(|action| action.name.clone()).collect::<Vec<_>>())
    })?;
    let players = input.lua.create_table()?;
    for player in 0..PLAYERS {
        let library = Library::within(input.lua, input.host, "input.", input.lua.create_table()?)?;
        install_player(&library, player)?;
        players.raw_push(library.functions)?;
    }
    input.host.tables.engine.raw_set("players", players)?;
    input.function("player", Always, |args: &mut Args| {
        args.host.tables.engine.raw_get::<mlua::Table>("players")?.raw_get::<mlua::Table>(args.player()? + 1)
    })
}

fn install_player(input: &Library, player: usize) -> mlua::Result<()> {
    type Set = fn(Buttons) -> u64;
    let sets: [(&str, Set); 3] = [
        ("down", |buttons| buttons.down),
        ("pressed", |buttons| buttons.pressed),
        ("released", |buttons| buttons.released),
    ];
    for (name, set) in sets {
        input.function(name, Reads, move |args: &mut Args| {
            Ok(set(args.state.input.get().buttons[player]) >> args.action()? & 1 == 1)
        })?;
    }
    save::install_bindings(input, player)?;
    install_pad(input, player)?;
    input.function("axis", Reads, move |args: &mut Args| {
        let (down, negative, positive) = (args.state.input.get().buttons[player].down, args.action()?, args.action()?);
        Ok((down >> positive & 1) as i64 - (down >> negative & 1) as i64)
    })
}

fn install_pad(input: &Library, player: usize) -> mlua::Result<()> {
    input.function("stick", Reads, move |args: &mut Args| {
        let side = args.choice("side", &Side::NAMED)?;
        args.state.note_interest(|interest| side.stick().iter().for_each(|&axis| interest.axes |= 1 << axis as u8));
        let tilt = args.state.input.get().analog.stick(player, side);
        Ok((tilt.x, tilt.y))
    })?;
    input.function("trigger", Reads, move |args: &mut Args| {
        let axis = args.choice("side", &Side::NAMED)?.trigger();
        args.state.note_interest(|interest| interest.axes |= 1 << axis as u8);
        Ok(args.state.input.get().analog.tilt(player, axis).max(0.0))
    })?;
    let input_now = |args: &Args| {
        args.state.note_interest(|interest| interest.devices = true);
        args.state.input.get()
    };
    input.function("device", Reads, move |args: &mut Args| Ok(input_now(args).analog.devices[player].name()))?;
    input.function("connected", Reads, move |args: &mut Args| Ok(input_now(args).analog.pads[player].is_some()))?;
    input.function("label", Reads, move |args: &mut Args| {
        let (key, now) = (args.take("key", |value| named(value, keys::canonical))?, input_now(args));
        Ok(label(key, now.keycaps, now.analog.pads[player].unwrap_or_default()))
    })?;
    input.function("rumble", Changes, move |args: &mut Args| {
        let strength = args.number("strength", Range::Amount)?.min(1.0);
        let seconds = args.number("seconds", Range::Amount)?.min(LONGEST_RUMBLE);
        args.state.output.borrow_mut().ask(Effect::Rumble { player, strength, seconds });
        Ok(())
    })
}

impl Args<'_> {
    /// An action's name, as its place in the game's list.
    pub fn action(&mut self) -> mlua::Result<usize> {
        let (name, content) = (self.text("action")?, self.state.content());
        let names = || content.settings.actions.iter().map(|action| &action.name);
        let unknown = || refuse(format!("{}: {}", self.name, spelling::unknown("action", &name, names())));
        names().position(|known| *known == name).map_or_else(unknown, Ok)
    }

    /// A player's number from 1, as an index from 0.
    pub fn player(&mut self) -> mlua::Result<usize> {
        match self.number("player", Range::Whole)? as usize {
            player @ 1..=PLAYERS => Ok(player - 1),
            other => refuse(format!("{}: player must be from 1 to {PLAYERS}, not {other}", self.name)),
        }
    }
}
