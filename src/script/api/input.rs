//! The `input` table.

use super::Access::Reads;
use super::{Args, Library, save};
use crate::base::spelling;
use crate::script::errors::refuse;
use crate::sim::input::{Buttons, PLAYERS};
use crate::sim::world::Range;

pub fn install(input: &Library) -> mlua::Result<()> {
    install_player(input, 0)?;
    save::install_capture(input)?;
    let players = input.lua.create_table()?;
    for player in 0..PLAYERS {
        let library = Library::within(input.lua, input.host, "input.", input.lua.create_table()?)?;
        install_player(&library, player)?;
        players.raw_push(library.functions)?;
    }
    input.host.tables.engine.raw_set("players", players)?;
    input.function("player", super::Access::Always, |args: &mut Args| {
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
    input.function("axis", Reads, move |args: &mut Args| {
        let (down, negative, positive) = (args.state.input.get().buttons[player].down, args.action()?, args.action()?);
        Ok((down >> positive & 1) as i64 - (down >> negative & 1) as i64)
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
