//! A game being played and edited, with its timeline, its disk, and whatever is wrong with it.

use super::bug_report::Log;
use super::events::{Frame, Message};
use crate::assets::Files;
use crate::base::geometry::Xy;
use crate::base::{Data, Problem};
use crate::draw::Icon;
use crate::draw::{Color, DrawList, Painter, Report};
use crate::game::{Command, Entry, Game};
use crate::level::{Action, Settings};
use crate::saves::{Disk, Saves, Write};
use crate::sim::input::InputFrame;
use crate::state::{Output, Start};
use crate::tools::timeline::{Interruption, Timeline, protagonist};
use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// A notice stays for this long, and a little more for each of its characters.
const NOTICE_TIME: Duration = Duration::from_millis(900);
const READING_TIME: Duration = Duration::from_millis(30);

/// How many of those that run old code a notice names.
const MOST_NAMED: usize = 3;

/// The position before the tick in which a task or a closure began. It is -1 for the start of the timeline's first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin(isize);

impl Origin {
    pub fn of(steps_ago: usize, now: usize) -> Origin {
        Origin(now as isize - steps_ago as isize)
    }

    pub fn position(self) -> Option<usize> {
        usize::try_from(self.0).ok()
    }
}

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

#[derive(Default)]
pub struct Session {
    pub(super) launch: Launch,
    /// As last edited, broken or not.
    pub(super) files: Files,
    /// None until the game has started without an error.
    pub(super) game: Option<Game>,
    /// What the game has played, and so is always at the end of. A scene's game has none.
    pub(super) timeline: Option<Timeline>,
    pub(super) disk: Disk,
    /// The error that has stopped the game, until a good edit.
    pub(super) fault: Option<Report>,
    /// Where the task began, if that error was a task's. It outlasts the error, until the task has been revived.
    pub(super) failed_task: Option<Origin>,
    /// Where `pause_here` was called in the last tick.
    pub(super) pause: Option<Report>,
    /// Whether the app has yet to pause for that.
    pub(super) is_asked_to_pause: bool,
    /// An edit that is not in force. The game runs on without it.
    pub(super) broken_edit: Option<Report>,
    /// Why the recording could not be made, or has stopped.
    recording_failure: Option<Problem>,
    pub(super) shows_boxes: bool,
    /// None when the game has changed since it was drawn.
    pub(super) drawn: Option<Rc<DrawList>>,
    /// A few words for the corner of the window, and the time that they have left.
    pub(super) notice: Option<(String, Duration)>,
    /// Kept by a packed game, for its reports.
    pub(super) log: Log,
    /// What its player is to do about the error.
    pub(super) advice: Option<String>,
    /// What the next frame will carry out of the app.
    pub(super) outgoing: Frame,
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

    /// Drops the game with its errors and its sounds.
    pub(super) fn replace_game(&mut self, game: Option<Game>) {
        (self.game, self.fault, self.broken_edit, self.drawn, self.pause) = (game, None, None, None, None);
        (self.outgoing.sounds, self.outgoing.hushes) = (Default::default(), true);
    }

    /// Whether ticks do anything.
    pub fn can_play(&self) -> bool {
        self.timeline.is_some() && self.fault.is_none() && !self.outgoing.quit
    }

    pub fn has_error(&self) -> bool {
        self.fault.is_some() || self.broken_edit.is_some()
    }

    /// An error in it stops the game afterwards.
    pub fn tick(&mut self, input: InputFrame) {
        let (Some(game), Some(timeline), None) = (&mut self.game, &mut self.timeline, &self.fault) else { return };
        let slow_tick = |game: &Game| Some(game.world().clock.tick).filter(|_| game.world().clock.is_slowed());
        let (before, (result, output)) = (slow_tick(game), timeline.play(game, input, &self.disk));
        // In slow motion one tick's picture, with how everything moved in it, serves several steps.
        self.drawn.take_if(|_| before.is_none() || before != slow_tick(game));
        if result.is_err() {
            self.failed_task = game.failed_task().map(|steps| Origin::of(steps, timeline.end()));
        }
        (self.disk.outcomes, self.pause) = (Vec::new(), None);
        self.pass_on(output);
        self.stop_at(result.err());
    }

    /// Does what came before a recorded tick, whatever comes of it, and has the same writes fail.
    pub(super) fn repeat(&mut self, interruptions: &[Interruption], outcomes: &[Write]) {
        self.disk.outcomes = outcomes.to_vec();
        for interruption in interruptions {
            let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return };
            let output = match interruption {
                Interruption::Edit(changes) => timeline.reload(game, changes, &self.disk).1,
                Interruption::Command(command) => timeline.console(game, command, &self.disk).1,
            };
            self.drawn = None;
            self.pass_on(output);
        }
    }

    /// Runs a command of the console at the present. An error in it stops nothing.
    pub(super) fn run_command(&mut self, command: &Command) -> Result<String, Problem> {
        let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return Ok(String::new()) };
        let (results, output) = timeline.console(game, command, &self.disk);
        self.drawn = None;
        self.pass_on(output);
        results
    }

    /// Gives the game whatever has been edited that it has not had. A good edit ends any error.
    pub(super) fn catch_up(&mut self) {
        let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return };
        let changes = game.edits().latest.changes_to(&self.files);
        if changes.is_empty() {
            // An edit that failed when it was tried on the past has been undone before the game ever had it.
            self.broken_edit.take_if(|_| game.edits().waiting.is_empty());
            return;
        }
        let (result, output) = timeline.reload(game, &changes, &self.disk);
        match result {
            Err(problem) => self.set_broken_edit(Some(problem)),
            Ok(reloaded) => {
                (self.fault, self.drawn) = (None, None);
                self.set_broken_edit(reloaded.still_broken);
                self.say_with_old_code(match &changes[..] {
                    [only] => format!("Reloaded {}", only.path),
                    several => format!("Reloaded {} files", several.len()),
                });
                self.stop_at(reloaded.handler_error);
            }
        }
        self.pass_on(output);
    }

    /// Adds who still runs code from before an edit, and then tells the terminal too.
    pub(super) fn say_with_old_code(&mut self, words: String) {
        let outdated = self.game.as_ref().map(Game::outdated).unwrap_or_default();
        if outdated.is_empty() {
            return self.say(words);
        }
        let mut names: Vec<String> = outdated.iter().take(MOST_NAMED).map(|(name, _)| name.clone()).collect();
        names.extend((outdated.len() > MOST_NAMED).then(|| format!("{} more", outdated.len() - MOST_NAMED)));
        let words = format!("{words}. Still running old code: {}. Ctrl+F8 redoes that with the new", names.join(", "));
        self.tell(Message::Note(words.clone()));
        self.say(words);
    }

    /// The game as it is now. An error in drawing stops it, as one in a tick does.
    pub fn picture(&mut self) -> Rc<DrawList> {
        let list = self.drawn.take().unwrap_or_else(|| {
            let Some(game) = &mut self.game else {
                return Painter::new(self.screen(), Color::BLACK, Xy::default(), Xy::default()).finish().into();
            };
            let (frame, output) = (game.draw(self.shows_boxes), game.take_output());
            self.pass_on(output);
            self.stop_at(frame.error);
            Rc::new(frame.list)
        });
        self.drawn.insert(list).clone()
    }

    /// Those in force, or with no game, the best that can be had.
    pub fn icon(&self) -> Result<Icon, Problem> {
        Icon::load(&self.files, &self.settings())
    }

    pub fn settings(&self) -> Rc<Settings> {
        let edited = || Settings::load(&self.files).unwrap_or_default().into();
        self.game.as_ref().map_or_else(edited, |game| game.content().settings.clone())
    }

    pub fn is_playtest(&self) -> bool {
        self.launch.playtest
    }

    /// With the keys that the player has chosen. There are none until the game has started.
    pub fn actions(&self) -> Vec<Action> {
        self.game.as_ref().map(Game::actions).unwrap_or_default()
    }

    /// The size of the game's screen.
    pub fn screen(&self) -> Xy<usize> {
        let [width, height] = self.settings().screen;
        Xy::new(width as usize, height as usize)
    }

    /// For play with no app. Stores any report first.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.outgoing.report.take().into_iter().for_each(|report| self.store_report(&report));
        self.outgoing.effects.clear();
        std::mem::take(&mut self.outgoing.messages)
    }

    /// Puts what has been recorded in its file.
    pub(super) fn flush_recording(&mut self) {
        self.timeline.iter_mut().for_each(Timeline::flush);
        if let Some(problem) = self.timeline.as_mut().and_then(Timeline::take_recording_failure) {
            self.warn(&problem);
            self.recording_failure = Some(problem);
        }
    }

    /// Ends the recording, if there is one, and fails if any of it could not be written.
    pub fn finish_recording(&mut self) -> Result<(), Problem> {
        let finished = self.timeline.as_mut().zip(self.game.as_ref()).map(|(timeline, game)| timeline.finish(game));
        self.recording_failure.take().map_or(finished.unwrap_or(Ok(())), Err)
    }

    fn pass_on(&mut self, output: Output) {
        if !output.printed.is_empty() {
            self.tell(Message::Printed(output.printed));
        }
        output.hints.into_iter().for_each(|hint| self.tell(Message::Hint(hint)));
        self.outgoing.sounds.add(output.sounds);
        self.outgoing.effects.extend(output.effects);
        self.outgoing.quit |= output.quit;
        if let Some(pause) = output.pause.filter(|_| !self.launch.is_for_players()) {
            let place = pause.line.map_or(String::new(), |line| format!(" at {}:{line}", pause.file));
            self.tell(Message::Note(format!("pause_here{place}\n{}", pause.message)));
            let files = self.game.as_ref().map_or(self.files.clone(), |game| game.content().files.clone());
            (self.pause, self.is_asked_to_pause) = (Some(Report::new(*pause, &files)), true);
        }
        output.warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Only the first error counts.
    pub(super) fn stop_at(&mut self, error: Option<Problem>) {
        let Some(error) = error.filter(|_| self.fault.is_none()) else { return };
        let files = self.game.as_ref().filter(|_| self.timeline.is_some()).map(|game| game.content().files.clone());
        self.tell(Message::Error(error.clone()));
        self.fault = Some(Report::new(error, files.as_ref().unwrap_or(&self.files)));
        if self.launch.is_for_players() {
            self.notice = None;
            self.report("bug");
        }
    }

    pub(super) fn set_broken_edit(&mut self, problem: Option<Problem>) {
        self.outgoing.messages.extend(problem.clone().map(Message::Error));
        self.broken_edit = problem.map(|problem| Report::new(problem, &self.files));
    }

    /// On the terminal and in the window.
    pub(super) fn warn(&mut self, warning: impl Display) {
        self.tell(Message::Warning(warning.to_string()));
        self.say(format!("Warning: {warning}"));
    }

    pub(super) fn tell(&mut self, message: Message) {
        if self.launch.is_for_players() {
            self.log.add(&message);
        }
        self.outgoing.messages.push(message);
    }

    /// In the window's corner, to a developer.
    pub(super) fn say(&mut self, words: impl Into<String>) {
        if !self.launch.is_for_players() {
            self.show_notice(words.into());
        }
    }

    pub(super) fn show_notice(&mut self, words: String) {
        let time = NOTICE_TIME + READING_TIME * words.len().min(200) as u32;
        self.notice = Some((words, time));
    }
}

/// What a game's saves are kept under: its `saves`, else its title, else its folder's name.
fn saves_name(settings: &Settings, files: &Files) -> String {
    let title = Some(settings.title.clone()).filter(|title| *title != Settings::default().title);
    let folder = || Some(files.root()?.file_name()?.to_string_lossy().into_owned());
    settings.saves.clone().or(title).or_else(folder).unwrap_or_default()
}
