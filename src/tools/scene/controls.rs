//! The calls of a scene's `t` that drive the game. Its assertions are in `scene.lua`.

use super::watching;
use crate::assets::Change;
use crate::base::{Data, spelling};
use crate::game::{Game, LevelSource};
use crate::script::api::{Access, Args, Library};
use crate::script::data;
use crate::script::errors::refuse;
use crate::sim::input::{Buttons, Controls};
use crate::sim::world::Range;
use mlua::{IntoLuaMulti, Value};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
struct Hands {
    controls: Controls,
    /// What `t:press` holds until the end of the next tick, by player and action.
    tapped: Vec<(usize, usize)>,
}

/// Adds methods to `t`.
pub(super) struct Methods<'a> {
    library: Library<'a>,
    game: &'a Rc<Game>,
}

impl Methods<'_> {
    pub(super) fn add<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Game, &mut Args) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        // The game owns the Lua state that owns this function.
        let game = Rc::downgrade(self.game);
        self.library.function(name, Access::Always, move |args: &mut Args| {
            if !args.any().is_table() {
                return refuse(format!("{} is a method: call it with a colon", args.name));
            }
            match game.upgrade().filter(|game| !game.script().is_busy()) {
                Some(game) => game.script().off_the_clock(|| body(&game, args)),
                None => refuse(format!("{} cannot be called from a handler, in the middle of a tick", args.name)),
            }
        })
    }
}

pub fn install(game: &Rc<Game>) -> mlua::Result<()> {
    let script = game.script();
    let t = Methods { library: Library::within(script.lua(), &script.host, "t:", script.lua().create_table()?)?, game };
    script.engine().raw_set("scene_controls", &t.library.functions)?;
    install_input(&t)?;
    super::senses::install(&t)?;
    t.add("level", |game, args| {
        let (map, legend) = (args.text("map")?, data::from_lua(&args.any(), "t:level: legend")?);
        Ok(game.start_level(&LevelSource::Inline { map, legend }, &Data::Nil)?)
    })?;
    t.add("edit", |game, args| {
        let path = args.text("path")?;
        let bytes = match args.any() {
            Value::Nil => None,
            Value::String(text) => Some((*text.as_bytes()).into()),
            _ => return refuse("t:edit: text must be a string, or nil to delete the file"),
        };
        match game.reload(&[Change { path, bytes }]) {
            Ok(reloaded) => reloaded
                .handler_error
                .map_or(Ok(()), Err)
                .map_err(mlua::Error::from)
                .and_then(|()| true.into_lua_multi(args.lua)),
            Err(problem) => (false, problem.to_string()).into_lua_multi(args.lua),
        }
    })?;
    t.add("hash", |game, _| Ok(format!("{:016x}", game.hash()?)))
}

/// Puts the game as play was before a level, and returns the level's seed if `start` has one.
fn set_start(game: &Game, start: &Data, hands: &mut Hands) -> mlua::Result<Option<i64>> {
    let usage = || refuse("t:load: start must be a table of whole numbers, such as { seed = 7, next_id = 40 }");
    let entries = match start {
        Data::Map(entries) => &entries[..],
        Data::List(items) if items.is_empty() => &[],
        _ => return usage(),
    };
    let (mut seed, mut world) = (None, game.host().state.world.borrow_mut());
    for entry in entries {
        let (Data::Text(key), &Data::Integer(value)) = (&entry.0, &entry.1) else { return usage() };
        match key.as_str() {
            "seed" => seed = Some(value),
            // Ids are never reused.
            "next_id" => world.next_id = world.next_id.max(value.clamp(0, 1 << 53) as u64),
            _ => return refuse(format!("t:load: {}", spelling::unknown("key of start", key, ["seed", "next_id"]))),
        }
    }
    game.host().input.set(hands.controls.sample().map(|buttons| Buttons { down: buttons.down, ..Buttons::default() }));
    Ok(seed)
}

fn install_input(t: &Methods) -> mlua::Result<()> {
    let hands = Rc::new(RefCell::new(Hands::default()));
    for (name, down, tap) in [("hold", true, false), ("release", false, false), ("press", true, true)] {
        let hands = hands.clone();
        t.add(name, move |_, args| {
            let (action, player) = (args.action()?, args.optional(Args::player)?.unwrap_or(0));
            let mut hands = hands.borrow_mut();
            hands.tapped.retain(|&other| other != (player, action));
            if tap {
                hands.tapped.push((player, action));
                // Pressing on two ticks running is two presses.
                hands.controls.set(player, action, false);
            }
            hands.controls.set(player, action, down);
            Ok(())
        })?;
    }
    let held = hands.clone();
    t.add("load", move |game, args| {
        let (name, arguments) = (args.text("name")?, data::from_lua(&args.any(), "t:load: args")?);
        let seed = match data::from_lua(&args.any(), "t:load: start")? {
            Data::Nil => None,
            start => set_start(game, &start, &mut held.borrow_mut())?,
        };
        Ok(game.start_seeded(&LevelSource::Named(name), &arguments, seed)?)
    })?;
    t.add("step", move |game, args| {
        for _ in 0..args.optional(|args| args.number("n", Range::Whole))?.map_or(1, |ticks| ticks as u64) {
            let Hands { controls, tapped } = &mut *hands.borrow_mut();
            let input = controls.sample();
            tapped.drain(..).for_each(|(player, action)| controls.set(player, action, false));
            watching::show_onlooker(game)?;
            game.tick(input)?;
        }
        Ok(())
    })
}
