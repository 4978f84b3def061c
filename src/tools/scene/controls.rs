//! The calls of a scene's `t` that drive the game. Its assertions are in `scene.lua`.

use super::Rig;
use crate::assets::Change;
use crate::game::{Command, Entry, Game, LevelSource};
use crate::saves::Disk;
use crate::script::api::{Access, Args, Library};
use crate::script::data;
use crate::script::errors::refuse;
use mlua::{IntoLuaMulti, Value};
use std::cell::RefCell;
use std::rc::Rc;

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
    super::hands::install(&t, &solver)?;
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
        game.scene_lua().stop_counting_lines_of(&path);
        match game.reload(&[Change { path, bytes }], &Disk::default()) {
            Ok(reloaded) => reloaded
                .handler_error
                .map_or(Ok(()), Err)
                .map_err(mlua::Error::from)
                .and_then(|()| true.into_lua_multi(args.lua)),
            Err(problem) => (false, problem.to_string()).into_lua_multi(args.lua),
        }
    })?;
    t.add("console", |game, args| {
        let (text, entity) = (args.text("text")?, args.optional(|args| args.entity("entity"))?);
        let entity = entity.and_then(|it| it.slot).map(|slot| game.world().identity(slot).id);
        match game.console(&Command { text, entity }, &Disk::default()) {
            Ok(results) => results.into_lua_multi(args.lua),
            Err(problem) => (false, problem.to_string()).into_lua_multi(args.lua),
        }
    })?;
    t.add("hash", |game, _| Ok(format!("{:016x}", game.hash()?)))?;
    Ok(solver)
}
