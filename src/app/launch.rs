//! Starting a session's game.

use super::Session;
use super::redo::Origin;
use crate::assets::Files;
use crate::base::geometry::Xy;
use crate::base::{Data, Problem};
use crate::game::{Command, Entry, Game};
use crate::level::Settings;
use crate::saves::{Disk, Saves};
use crate::state::Start;
use crate::tools::timeline::{Timeline, protagonist};
use std::path::PathBuf;

/// How to start a game.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// By default, the game's first.
    pub level: Option<String>,
    pub seed: i64,
    /// What `game` holds at the start, and the level's arguments, if they are to be carried over.
    pub kept: Option<(Data, Data)>,
    /// Where the player is put, in px.
    pub at: Option<Xy<f64>>,
    /// The file to write a recording to.
    pub record: Option<PathBuf>,
    /// Leaves the player's own saves alone.
    pub saves_in_memory: bool,
    /// In a player's hands: no developer's keys, reloads or notices.
    pub is_packed: bool,
    /// In a pack: F9 makes a report at any time.
    pub playtest: bool,
}

impl Launch {
    /// A page only ever plays a pack. Knowing that here leaves the developer's tools out of its download.
    pub(super) fn is_for_players(&self) -> bool {
        cfg!(target_os = "emscripten") || self.is_packed
    }
}

impl Session {
    /// A game that fails to start still makes a session, which is stopped at the error.
    pub fn start(files: Files, launch: Launch) -> Session {
        let mut session = Session::empty(files, launch);
        session.start_game();
        if session.launch.playtest && session.fault.is_none() {
            session.show_notice("Playtest: press F9 at any time to keep a recording for the game's maker".to_owned());
        }
        session
    }

    pub(super) fn empty(files: Files, launch: Launch) -> Session {
        Session { launch, files, ..Session::default() }
    }

    pub(super) fn start_game(&mut self) {
        self.replace_game(None);
        self.failed_task = None;
        let (Launch { level, seed, saves_in_memory, kept, .. }, mut saves) = (self.launch.clone(), Saves::new());
        if let Some(settings) = Settings::load(&self.files).ok().filter(|_| !saves_in_memory) {
            let mut warnings = Vec::new();
            (self.disk, saves) = Disk::of_game(&saves_name(&settings, &self.files), &mut warnings);
            warnings.into_iter().for_each(|warning| self.warn(warning));
        }
        self.timeline = None;
        let mut game = match Game::new(self.files.clone(), saves, seed) {
            Ok(game) => game,
            Err(problem) => return self.stop_at(Some(problem)),
        };
        if self.launch.is_for_players() {
            game.put_in_players_hands();
        }
        let entry = kept.map(|(data, args)| Entry { game: Some(data), args, ..Entry::default() });
        let error = game.begin_with(level, seed, entry.unwrap_or_default(), &self.disk).err();
        // A pack can never start again, so all it needs of a level whose handlers failed is a recording of that.
        if error.is_none() || self.launch.is_for_players() && game.content().level.is_some() {
            self.adopt(game);
        } else {
            self.pass_on(game.take_output());
        }
        self.stop_at(error);
        self.launch.at.filter(|_| !self.launch.is_for_players()).into_iter().for_each(|at| self.put_player_at(at));
    }

    /// As a command of the console, so that it is recorded.
    fn put_player_at(&mut self, Xy { x, y }: Xy<f64>) {
        let Some(world) = self.game.as_ref().map(Game::world) else { return };
        let entity = protagonist(&world).map(|player| world.identity(player).id);
        drop(world);
        let command = Command { text: format!("self.x, self.y = {x}, {y}"), entity };
        let moved = if entity.is_some() { self.run_command(&command) } else { Err(Problem::new("it has no player")) };
        moved.err().into_iter().for_each(|problem| self.warn(format!("--at does nothing in this level: {problem}")));
    }

    /// Begins a new timeline from a level's start, under the newest files. On an error nothing changes.
    pub(super) fn start_over(&mut self, start: &Start) -> Result<(), Problem> {
        let (game, error) = Game::from_start(start, self.files.clone())?;
        let failed_task = game.failed_task().map(|steps| Origin::of(steps, 0));
        self.replace_game(None);
        self.timeline = None;
        self.adopt(game);
        self.failed_task = failed_task.filter(|_| error.is_some());
        self.stop_at(error);
        Ok(())
    }

    /// Begins a timeline with a game that has only just started.
    pub(super) fn adopt(&mut self, mut game: Game) {
        let mut output = game.take_output();
        self.timeline = output.start.take().map(|start| Timeline::begin(*start, &game));
        self.timeline.iter_mut().filter(|_| !self.launch.is_for_players()).for_each(Timeline::keep_snapshots);
        self.pass_on(output);
        let recording = self.timeline.as_mut().zip(self.launch.record.as_ref());
        self.recording_failure = recording.and_then(|(timeline, path)| timeline.record_to(path, &game).err());
        if let Some(problem) = &self.recording_failure {
            self.warn(format!("nothing is being recorded: {problem}"));
        }
        self.game = Some(game);
    }
}

/// What a game's saves are kept under: its `saves`, else its title, else its folder's name.
fn saves_name(settings: &Settings, files: &Files) -> String {
    let title = Some(settings.title.clone()).filter(|title| *title != Settings::default().title);
    let folder = || Some(files.root()?.file_name()?.to_string_lossy().into_owned());
    settings.saves.clone().or(title).or_else(folder).unwrap_or_default()
}
