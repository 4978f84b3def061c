//! A game being played and edited: what is running, what is wrong, and the frame to show. There is no SDL here.

mod live;
mod timings;
pub mod travel;

use super::terminal;
use crate::assets::Files;
use crate::base::geometry::Xy;
use crate::base::{Data, Problem};
use crate::draw::{Color, DrawList, Painter, Report};
use crate::game::{Game, LevelSource, Options};
use crate::level::Settings;
use crate::saves::Store;
use crate::script::Outside;
use crate::sim::input::InputFrame;
use crate::tools::timeline::Timeline;
use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;
use travel::{SceneWriter, Travel};

/// How to start a game.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// By default, the game's first.
    pub level: Option<String>,
    pub seed: i64,
    /// The file to write a recording to.
    pub record: Option<PathBuf>,
    /// Leaves the player's own saves alone.
    pub saves_in_memory: bool,
    /// In a player's hands: no developer's keys, reloads or notices.
    pub is_packed: bool,
}

pub struct Session {
    launch: Launch,
    /// As last saved, broken or not.
    files: Files,
    /// None until the game has started without an error.
    game: Option<Game>,
    /// The error that has stopped the game, until a good save.
    fault: Option<Report>,
    /// A save that is not in force. The game runs on without it.
    broken_save: Option<Report>,
    /// A few words for the corner of the window, and when they were said.
    notice: Option<(String, Instant)>,
    shows_boxes: bool,
    /// None when the game has changed since it was drawn.
    frame: Option<Rc<DrawList>>,
    /// What the game has played. A packed game keeps none.
    timeline: Option<Timeline>,
    /// Why the recording could not be made, or has stopped.
    recording_failure: Option<Problem>,
    /// Counts the games that have been put in place, so that one's sounds can end with it.
    games_begun: u64,
    travel: Travel,
    scene_writer: Option<SceneWriter>,
}

impl Session {
    /// A game that fails to start still makes a session, which is stopped at the error.
    pub fn start(files: Files, launch: Launch) -> Session {
        let mut session = Session::empty(files, launch);
        session.start_game();
        session
    }

    fn empty(files: Files, launch: Launch) -> Session {
        Session {
            launch,
            files,
            game: None,
            fault: None,
            broken_save: None,
            notice: None,
            shows_boxes: false,
            frame: None,
            timeline: None,
            recording_failure: None,
            games_begun: 0,
            travel: Travel::default(),
            scene_writer: None,
        }
    }

    /// Ends the recording, if there is one, and fails if any of it could not be written.
    pub fn finish_recording(&mut self) -> Result<(), Problem> {
        let finished = self.timeline.as_mut().zip(self.game.as_ref()).map(|(timeline, game)| timeline.finish(game));
        self.recording_failure.take().map_or(finished.unwrap_or(Ok(())), Err)
    }

    pub fn is_packed(&self) -> bool {
        self.launch.is_packed
    }

    /// Whether ticks do anything.
    pub fn is_running(&self) -> bool {
        if self.travel.is_paused() || self.is_showing_scene() {
            return self.is_rolling();
        }
        self.game.is_some() && self.fault.is_none()
    }

    pub fn has_error(&self) -> bool {
        self.fault.is_some() || self.broken_save.is_some()
    }

    pub fn has_quit(&self) -> bool {
        !self.is_showing_scene() && self.game.as_ref().is_some_and(|game| game.host().quit.get())
    }

    /// An error in it stops the game afterwards.
    pub fn tick(&mut self, input: InputFrame) {
        let Some(game) = self.game.as_ref().filter(|_| self.fault.is_none()) else { return };
        let ticked = self.timeline.as_mut().map_or_else(|| game.tick(input), |timeline| timeline.play(game, input));
        game.host().outside.borrow_mut().take_arrivals();
        self.frame = None;
        self.settle(ticked.err());
    }

    pub fn frame(&mut self) -> &DrawList {
        self.drawn_frame()
    }

    /// The game as it is now. An error in drawing stops it, as one in a tick does.
    fn drawn_frame(&mut self) -> &Rc<DrawList> {
        let list =
            self.frame.take().unwrap_or_else(|| match self.game.as_ref().map(|game| game.draw(self.shows_boxes)) {
                Some(frame) => {
                    self.settle(frame.error);
                    Rc::new(frame.list)
                }
                None => {
                    let [width, height] = self.settings().screen.map(|px| px as usize);
                    Painter::new(Xy::new(width, height), Color::BLACK, Xy::default(), Xy::default()).finish().into()
                }
            });
        self.frame.insert(list)
    }

    /// Those in force, or with no game, the best that can be had.
    pub fn settings(&self) -> Rc<Settings> {
        let saved = || Settings::load(&self.files).unwrap_or_default().into();
        self.game.as_ref().map_or_else(saved, |game| game.content().settings)
    }

    fn start_game(&mut self) {
        (self.game, self.fault, self.broken_save, self.frame) = (None, None, None, None);
        let start = || {
            let name = store_name(&Settings::load(&self.files)?, &self.files);
            let outside =
                if self.launch.saves_in_memory { Outside::default() } else { Outside::new(Store::of_game(&name)) };
            let options = Options { seed: self.launch.seed, ..Options::default() };
            let game = Game::with_outside(self.files.clone(), options, outside)?;
            if let Some(level) = self.launch.level.clone().or_else(|| game.first_level()) {
                // The level's own run of the scripts fills `game` again, so a recording need not fix its defaults.
                game.script().replace_game(&Data::Nil)?;
                game.start_level(&LevelSource::Named(level), &Data::Nil)?;
            }
            Ok(game)
        };
        let error = start().map(|game| self.game = Some(game)).err();
        self.settle(error);
        self.begin_timeline();
    }

    fn begin_timeline(&mut self) {
        (self.timeline, self.travel) = (None, Travel::default());
        self.games_begun += 1;
        let Some(game) = self.game.as_ref().filter(|_| !self.launch.is_packed) else { return };
        self.timeline = Timeline::begin(game).ok();
        let recording = self.timeline.as_mut().zip(self.launch.record.as_ref());
        self.recording_failure = recording.and_then(|(timeline, path)| timeline.record_to(path, game).err());
        if let Some(problem) = &self.recording_failure {
            self.warn(format!("nothing is being recorded: {problem}"));
        }
    }

    /// Says what the game has to warn of, and stops it if there is a first `error`.
    fn settle(&mut self, error: Option<Problem>) {
        for warning in self.game.as_ref().map(Game::take_warnings).unwrap_or_default() {
            self.warn(warning);
        }
        if let Some(error) = error.filter(|_| self.fault.is_none()) {
            terminal::problem(&error);
            let files = self.game.as_ref().map_or_else(|| self.files.clone(), |game| game.content().files);
            self.fault = Some(Report::new(error, &files));
            self.travel.make_way_for_fault();
        }
    }

    /// On the terminal and in the window.
    fn warn(&mut self, warning: impl Display) {
        terminal::warn(&warning);
        self.say(format!("Warning: {warning}"));
    }

    fn say(&mut self, words: String) {
        self.notice = Some((words, Instant::now()));
    }
}

/// What a game's saves are kept under: its `saves`, else its title, else its folder's name.
fn store_name(settings: &Settings, files: &Files) -> String {
    let title = Some(settings.title.clone()).filter(|title| *title != Settings::default().title);
    let folder = || Some(files.root()?.file_name()?.to_string_lossy().into_owned());
    settings.saves.clone().or(title).or_else(folder).unwrap_or_default()
}
