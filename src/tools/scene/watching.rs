//! Running one scene for someone who wants more than its outcome.

use super::{Rig, Scene};
use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::script::errors::refuse;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Sees the game before each tick, and says whether that is to be played.
struct Onlooker(Box<dyn Fn(&Game) -> bool>);

pub(super) fn show_onlooker(lua: &mlua::Lua, game: &Game) -> mlua::Result<()> {
    let goes_on = lua.app_data_ref::<Onlooker>().is_none_or(|onlooker| onlooker.0(game));
    if goes_on { Ok(()) } else { refuse("the scene was stopped here") }
}

impl Rig {
    pub(super) fn set_onlooker(&self, onlooker: impl Fn(&Game) -> bool + 'static) {
        self.lua.lua().set_app_data(Onlooker(Box::new(onlooker)));
    }
}

impl Scene {
    /// Runs it, showing `onlooker` the game before each tick for as long as that returns true.
    /// Returns the game as the scene left it, and its failure.
    pub fn watch(&self, files: &Files, onlooker: impl Fn(&Game) -> bool + 'static) -> (Option<Game>, Option<Problem>) {
        let mut rig = match self.rig(files, false) {
            Ok(rig) => rig,
            Err(problem) => return (None, Some(problem)),
        };
        rig.set_onlooker(onlooker);
        let failure = self.run_in(&mut rig).err();
        (Rc::into_inner(rig.game).map(RefCell::into_inner), failure)
    }

    /// The game as it was after `ticks`, and before the next. `None` if the scene cannot be stopped there.
    pub fn game_after(&self, files: &Files, ticks: usize) -> Option<Game> {
        let (ticks_left, hash) = (Cell::new(ticks), Rc::new(Cell::new(None)));
        let hash_at_stop = hash.clone();
        let (game, _) = self.watch(files, move |game| {
            if ticks_left.get() == 0 {
                hash.set(hash.get().or_else(|| game.hash().ok()));
            }
            ticks_left.replace(ticks_left.get().saturating_sub(1)) > 0
        });
        // A scene may catch the error that stops it, and go on changing the world.
        game.filter(|game| game.hash().is_ok_and(|hash| hash_at_stop.get() == Some(hash)))
    }
}
