//! All the state of a running game but its Lua heap, in parts by how long they last. Only `Game` and the functions that
//! scripts call can reach it.
//!
//! Each part is in a cell because a handler, which may change anything, runs in the middle of a tick. A snapshot
//! is a clone, so clones must share nothing that play changes.

mod content;
mod fields;
mod old_code;
mod output;
mod player;
mod profile;
mod warnings;

use crate::assets::Files;
use crate::base::geometry::{Point, Rect};
use crate::base::{Data, Problem};
use crate::draw::Show;
use crate::level::Level;
use crate::sim::input::{InputFrame, Interest};
use crate::sim::tiles::{Cell as TileCell, Tile};
use crate::sim::world::{Groups, World};
use crate::sound::Jukebox;
use rustc_hash::FxHashMap;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeSet;

pub use content::Content;
pub use old_code::OldCode;
pub use output::{Effect, Output, Start, WindowState};
pub use player::{PlayerData, SLOT_PREFIX, check_slot_name};
pub use profile::Profile;
pub use warnings::Warnings;

#[derive(Clone)]
pub struct State {
    /// Emptied when a level starts.
    pub world: RefCell<World>,
    pub level: RefCell<LevelState>,
    pub setup: RefCell<Setup>,
    /// This tick's.
    pub input: Cell<InputFrame>,
    // These last as long as the game does.
    pub interest: Cell<Interest>,
    pub window: Cell<WindowState>,
    pub edits: RefCell<Edits>,
    pub player: RefCell<PlayerData>,
    pub jukebox: RefCell<Jukebox>,
    pub output: RefCell<Output>,
    /// While this is `Some`, ticks add their times to it.
    pub profile: RefCell<Option<Profile>>,
}

/// All that can change while files and scripts load, so a load that fails is undone by putting the old one back.
#[derive(Clone)]
pub struct Setup {
    pub content: Content,
    pub groups: Groups,
    pub warnings: Warnings,
}

/// What ends with a level, besides its entities.
#[derive(Clone, Default)]
pub struct LevelState {
    /// The level that `world.load` asked for, with its arguments.
    pub next: Option<(String, Data)>,
    /// One that was asked for and could not be read. The next good edit asks again.
    pub refused: Option<(String, Data)>,
    /// The tiles that scripts have set, which a reload of the level keeps.
    pub set_tiles: FxHashMap<TileCell, Tile>,
    /// The input given during hit-stop, for the first tick after it.
    pub held_over: InputFrame,
    pub show: Show,
    pub old_code: OldCode,
}

/// The files as last edited. They differ from those in force while an edit is broken.
#[derive(Clone, Debug)]
pub struct Edits {
    pub latest: Files,
    /// The paths at which the two differ.
    pub waiting: BTreeSet<String>,
}

impl State {
    /// With no level, and nothing saved.
    pub fn new(files: Files) -> Result<State, Problem> {
        let content = Content::load(files.clone())?;
        Ok(State {
            world: World::new(Level::void(&content.settings).terrain, content.settings.gravity).into(),
            level: RefCell::default(),
            setup: Setup { content, groups: Groups::default(), warnings: Warnings::default() }.into(),
            input: Cell::default(),
            interest: Cell::default(),
            window: Cell::default(),
            edits: Edits { latest: files, waiting: BTreeSet::new() }.into(),
            player: RefCell::default(),
            jukebox: RefCell::default(),
            output: RefCell::default(),
            profile: RefCell::default(),
        })
    }

    /// Becomes `other`, but for the profile, which is the developer's and not the game's.
    pub fn replace(&self, other: State) {
        let State { world, level, setup, input, interest, window, edits, player, jukebox, output, profile: _ } = other;
        self.world.swap(&world);
        self.level.swap(&level);
        self.setup.swap(&setup);
        self.input.swap(&input);
        self.interest.swap(&interest);
        self.window.swap(&window);
        self.edits.swap(&edits);
        self.player.swap(&player);
        self.jukebox.swap(&jukebox);
        self.output.swap(&output);
    }

    /// Makes `input` what scripts read.
    pub fn give_input(&self, input: InputFrame) {
        let is_full_screen = input.analog.is_full_screen;
        if self.input.replace(InputFrame { key: None, ..input }).analog.is_full_screen != is_full_screen {
            self.window.set(WindowState { is_full_screen, ..self.window.get() });
        }
        self.note_interest(|interest| interest.text = false);
    }

    pub fn note_interest(&self, note: impl FnOnce(&mut Interest)) {
        let mut interest = self.interest.get();
        note(&mut interest);
        self.interest.set(interest);
    }

    pub fn content(&self) -> Ref<'_, Content> {
        Ref::map(self.setup.borrow(), |setup| &setup.content)
    }

    pub fn warnings(&self) -> RefMut<'_, Warnings> {
        RefMut::map(self.setup.borrow_mut(), |setup| &mut setup.warnings)
    }

    pub fn show(&self) -> RefMut<'_, Show> {
        RefMut::map(self.level.borrow_mut(), |level| &mut level.show)
    }

    /// Takes the camera one tick's way after its subject.
    pub fn aim_camera(&self) {
        self.show().aim(&self.world.borrow(), self.content().screen());
    }

    /// The room that has the centre of what the camera follows. Failing that, the current one, or at the start the first.
    pub fn followed_room(&self) -> Option<usize> {
        let world = self.world.borrow();
        let (rooms, subject) = (&world.rooms, self.show().subjects(&world).first().copied());
        let center = subject.map(|slot| world.body(slot).rect).map(|rect| rect.min + rect.size().map(|side| side / 2));
        let is_in_current = |&center: &_| {
            world.current_room_area().is_some_and(|area| area.overlaps(&Rect::new(center, Point::new(1, 1))))
        };
        let found = center.filter(|center| !is_in_current(center)).and_then(|center| rooms.plan.room_at(center));
        found.or(rooms.current).or((!rooms.plan.is_empty()).then_some(0))
    }

    /// Does nothing unless a profile is being taken.
    pub fn profile(&self, note: impl FnOnce(&mut Profile)) {
        if let Some(profile) = &mut *self.profile.borrow_mut() {
            note(profile);
        }
    }

    /// All that the game has given out since the last call.
    pub fn take_output(&self) -> Output {
        let Setup { groups, warnings, content } = &mut *self.setup.borrow_mut();
        warnings.check_groups(groups);
        content.pictures.faults().for_each(|fault| warnings.add(fault.clone()));
        let (player, sounds) = (&mut *self.player.borrow_mut(), self.jukebox.borrow_mut().sounds.take());
        std::mem::take(&mut player.warnings).into_iter().for_each(|warning| warnings.add(warning));
        let (warnings, hints) = warnings.take();
        Output { warnings, hints, sounds, writes: std::mem::take(&mut player.writes), ..self.output.take() }
    }
}
