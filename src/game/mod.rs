//! A running game. Input, edits and saved games go in as values, and sounds, writes and warnings come out as values.
//! It knows nothing of windows, terminals or tests.

mod console;
mod digest;
mod drawing;
mod editing;
mod fields;
mod levels;
mod load;
mod reload;
mod rooms;
mod searching;
mod tick;

use crate::assets::Files;
use crate::base::{Data, Problem};
use crate::level::{Action, Placement};
use crate::saves::{Disk, Saves};
use crate::script::{SceneLua, Script};
use crate::sim::input::keys::MOUSE_BUTTONS;
use crate::sim::physics::Scratch;
use crate::sim::world::World;
use crate::sound::Request;
use crate::state::{Content, Edits, Output, Profile, State};
use std::cell::Ref;
use std::rc::Rc;
use std::sync::Arc;

pub use crate::script::{Listed, Snapshot, Tunable};
pub use console::Command;
pub use levels::Entry;
pub use load::LevelSource;
pub use reload::Reloaded;

pub struct Game {
    /// It owns the Lua heap and the [`State`].
    script: Rc<Script>,
    /// Lists that the phases fill again whenever they are out of date.
    scratch: Scratch,
    /// If set, a level that `world.load` asks for waits for [`Game::enter_asked_level`].
    pub stays_in_level: bool,
}

impl Game {
    /// A game in which no script has run. `seed` starts its random numbers.
    pub fn new(files: Files, saves: Saves, seed: i64) -> Result<Game, Problem> {
        Game::with_state(State::new(files)?, saves, seed)
    }

    fn with_state(state: State, saves: Saves, seed: i64) -> Result<Game, Problem> {
        state.player.borrow_mut().saves = saves;
        let script = Rc::new(Script::new(state)?);
        script.reseed(seed)?;
        Ok(Game { script, scratch: Scratch::default(), stays_in_level: false })
    }

    /// A game with its scripts run, nothing saved and no level.
    pub fn loaded(files: Files) -> Result<Game, Problem> {
        let mut game = Game::new(files, Saves::new(), 0)?;
        game.load_scripts(0).map(|()| game)
    }

    fn state(&self) -> &State {
        self.script.state()
    }

    /// Runs `work` with the game's writes going to `disk`.
    fn writing_to<R>(&mut self, disk: &Disk, work: impl FnOnce(&mut Game) -> R) -> R {
        self.state().player.borrow_mut().disk = disk.clone();
        let result = work(self);
        self.state().player.borrow_mut().disk = Disk::default();
        result
    }

    /// All that the game has given out since the last call.
    pub fn take_output(&mut self) -> Output {
        self.state().take_output()
    }

    /// The names of the sounds started since the last call.
    pub fn take_started_sounds(&mut self) -> Vec<Arc<str>> {
        self.state().jukebox.borrow_mut().take_started()
    }

    /// While there is a profile, ticks add their times to it.
    pub fn set_profile(&mut self, profile: Option<Profile>) {
        self.state().profile.replace(profile);
        self.script.tell_of_profile();
    }

    pub fn profile(&self) -> Ref<'_, Option<Profile>> {
        self.state().profile.borrow()
    }

    /// Makes `pause_here` do nothing.
    pub fn put_in_players_hands(&mut self) {
        self.script.put_in_players_hands();
    }

    pub fn scene_lua(&self) -> SceneLua {
        SceneLua::of(&self.script)
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.state().world.borrow()
    }

    pub fn content(&self) -> Ref<'_, Content> {
        self.state().content()
    }

    pub fn edits(&self) -> Edits {
        self.state().edits.borrow().clone()
    }

    pub fn looping_music(&self) -> Option<Request> {
        self.state().jukebox.borrow().looping_music()
    }

    /// The game's actions, with the keys that the player has chosen.
    pub fn actions(&self) -> Vec<Action> {
        self.state().player.borrow().rebound(&self.content().settings.actions)
    }

    /// Whether `input.capture` is waiting, so that the next key is for that and for no action.
    pub fn wants_key(&self) -> bool {
        self.script.is_capturing() && self.state().level.borrow().held_over.key.is_none()
    }

    /// Whether clicks go to the game. Under `api: 1` they go to the inspector, unless the game reads the pointer or
    /// binds a mouse button.
    pub fn uses_mouse(&self) -> bool {
        let is_bound =
            || self.actions().iter().flat_map(|it| it.bindings.concat()).any(|key| MOUSE_BUTTONS.contains(&&*key));
        self.content().settings.api >= 2 || self.interest().pointer || is_bound()
    }

    /// A copy of the table `game`. Fails if it holds anything but plain data.
    pub fn data(&self) -> Result<Data, Problem> {
        self.script.game_data()
    }

    pub fn type_names(&self) -> Result<Vec<String>, Problem> {
        self.script.type_names()
    }

    pub fn check_syntax(&self, path: &str) -> Result<(), Problem> {
        self.script.check_syntax(path)
    }

    /// Finds what is wrong with a placement's fields, and makes no entity.
    pub fn check_placement(&mut self, placement: &Placement) -> Result<(), Problem> {
        self.script.check_placements(std::slice::from_ref(placement))
    }
}
