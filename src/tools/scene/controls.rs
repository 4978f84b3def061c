//! The calls of a scene's `t` that drive the game. Its assertions are in `scene.lua`.

use super::{Rig, watching};
use crate::assets::Change;
use crate::base::{Data, spelling};
use crate::game::{Entry, Game, LevelSource};
use crate::saves::Disk;
use crate::script::api::{Access, Args, Library};
use crate::script::data;
use crate::script::errors::refuse;
use crate::sim::input::{Buttons, Controls, InputFrame, keys};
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
    game: &'a Rc<RefCell<Game>>,
}

impl Methods<'_> {
    pub(super) fn add<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&mut Game, &mut Args) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        // The game owns the Lua state that owns this function.
        let game = Rc::downgrade(self.game);
        self.library.function(name, Access::Always, move |args: &mut Args| {
            if !args.any().is_table() {
                return refuse(format!("{} is a method: call it with a colon", args.name));
            }
            let name = args.name;
            args.for_scene(|args| Some(body(&mut *game.upgrade()?.try_borrow_mut().ok()?, args)))
                .unwrap_or_else(|| refuse(format!("{name} cannot be called from a handler, in the middle of a tick")))
        })
    }
}

/// Returns the table of what only `t:solve` calls.
pub(super) fn install(rig: &Rig) -> mlua::Result<Methods<'_>> {
    let t = Methods { library: rig.lua.library("t:")?, game: &rig.game };
    rig.lua.engine().raw_set("scene_controls", &t.library.functions)?;
    let solver = Methods { library: rig.lua.library("t:solve: ")?, game: &rig.game };
    rig.lua.engine().raw_set("solver_controls", &solver.library.functions)?;
    install_input(&t, &solver)?;
    super::senses::install(&t)?;
    t.add("level", |game, args| {
        let (map, legend) = (args.text("map")?, data::from_lua(&args.any(), "t:level: legend")?);
        Ok(game.start_level(LevelSource::Inline { map, legend }, Entry::default())?)
    })?;
    t.add("edit", |game, args| {
        let path = args.text("path")?;
        let bytes = match args.any() {
            Value::Nil => None,
            Value::String(text) => Some((*text.as_bytes()).into()),
            _ => return refuse("t:edit: text must be a string, or nil to delete the file"),
        };
        match game.reload(&[Change { path, bytes }], &Disk::default()) {
            Ok(reloaded) => reloaded
                .handler_error
                .map_or(Ok(()), Err)
                .map_err(mlua::Error::from)
                .and_then(|()| true.into_lua_multi(args.lua)),
            Err(problem) => (false, problem.to_string()).into_lua_multi(args.lua),
        }
    })?;
    t.add("hash", |game, _| Ok(format!("{:016x}", game.hash()?)))?;
    Ok(solver)
}

/// Enters a level as play did.
fn entry_of(start: &Data, hands: &mut Hands) -> mlua::Result<Entry> {
    let usage = || refuse("t:load: start must be a table of whole numbers, such as { seed = 7, next_id = 40 }");
    let entries = match start {
        Data::Map(entries) => &entries[..],
        Data::List(items) if items.is_empty() => &[],
        _ => return usage(),
    };
    let (mut seed, mut next_id) = (None, 0);
    for entry in entries {
        let (Data::Text(key), &Data::Integer(value)) = (&entry.0, &entry.1) else { return usage() };
        match key.as_str() {
            "seed" => seed = Some(value),
            "next_id" => next_id = value.clamp(0, 1 << 53) as u64,
            _ => return refuse(format!("t:load: {}", spelling::unknown("key of start", key, ["seed", "next_id"]))),
        }
    }
    let held = hands.controls.sample();
    let buttons = held.buttons.map(|buttons| Buttons { down: buttons.down, ..Buttons::default() });
    Ok(Entry { seed, next_id, input: Some(InputFrame { buttons, key: None, ..held }), ..Entry::default() })
}

fn install_input(t: &Methods, solver: &Methods) -> mlua::Result<()> {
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
    solver.add("let_go", move |_, _| Ok(drop(held.take())))?;
    let held = hands.clone();
    t.add("load", move |game, args| {
        let (name, arguments) = (args.text("name")?, data::from_lua(&args.any(), "t:load: args")?);
        let entry = match data::from_lua(&args.any(), "t:load: start")? {
            Data::Nil => Entry::default(),
            start => entry_of(&start, &mut held.borrow_mut())?,
        };
        Ok(game.start_level(LevelSource::Named(name), Entry { args: arguments, ..entry })?)
    })?;
    let held = hands.clone();
    t.add("key", move |game, args| {
        let key = keys::canonical(&args.text("name")?).or_else(|cause| refuse(format!("t:key: {cause}")))?;
        let pending = &mut held.borrow_mut().controls.pending.key;
        if !game.wants_key() || pending.is_some() {
            return refuse("t:key: no input.capture is waiting for a key; for an action, use t:press");
        }
        *pending = Some(key);
        Ok(())
    })?;
    t.add("step", move |game, args| {
        for _ in 0..args.optional(|args| args.number("n", Range::Whole))?.map_or(1, |ticks| ticks as u64) {
            let Hands { controls, tapped } = &mut *hands.borrow_mut();
            let input = controls.sample();
            tapped.drain(..).for_each(|(player, action)| controls.set(player, action, false));
            watching::show_onlooker(args.lua, game)?;
            game.tick(input, &Disk::default())?;
        }
        Ok(())
    })
}
