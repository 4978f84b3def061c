//! Where each event goes: to the window, to the developer's tools, or to the game.

use super::mode::Mode;
use super::past::Resume;
use super::travel::Grip;
use super::{App, Event, overlay};
use crate::assets::Change;
use crate::game::Game;
use crate::state::{Effect, Profile};
use crate::tools::timeline::Step;

/// How far a notch of the wheel scrubs.
const TICKS_PER_NOTCH: isize = 3;
const ENTRIES_PER_NOTCH: isize = 3;
/// Long enough for the times by phase to be read.
const TICKS_AVERAGED: u32 = 30;

impl App {
    pub(super) fn handle(&mut self, event: Event) {
        let is_developer = !self.session.launch.is_for_players();
        match event {
            Event::Key { name: "f11", down: true, .. }
            | Event::Key { name: "enter", down: true, with_alt: true, .. } => {
                self.session.outgoing.effects.push(Effect::FullScreen { on: !self.window.is_full_screen });
            }
            // The function keys never reach the game.
            Event::Key { name, down, with_ctrl, .. } if name.len() > 1 && name.starts_with('f') => match name {
                _ if down && is_developer => self.developer_key(name, with_ctrl),
                "f9" if down && self.session.launch.playtest && self.session.fault.is_none() => {
                    self.session.report("playtest")
                }
                "f6" | "f7" => self.grip = Grip::None,
                _ => {}
            },
            Event::Key { name, down: true, .. } | Event::KeyRepeat(name) if is_developer && self.console.is_open => {
                if name != "grave" || !matches!(event, Event::KeyRepeat(_)) {
                    self.console_key(name);
                }
            }
            Event::Typed(text) if is_developer && self.console.is_open => {
                // The key that opened it may still be held.
                self.console.line.insert(if self.console.line.is_empty() {
                    text.trim_start_matches('`')
                } else {
                    &text
                })
            }
            Event::Key { name, down: true, .. } if is_developer && self.is_console_key(name) => self.toggle_console(),
            Event::Key { name, down: true, .. } | Event::KeyRepeat(name)
                if is_developer && self.is_tuning_key(name) =>
            {
                self.tuning_key(name)
            }
            Event::KeyRepeat(_) => return,
            Event::Key { name, down, .. } => return self.held.set(name, None, down, self.session.game.as_ref()),
            Event::Action { name, down } => return self.held.touch(name, down, self.session.game.as_ref()),
            Event::PadButton { player, name, down } => {
                return self.held.set(name, Some(player), down, self.session.game.as_ref());
            }
            Event::PadAxis { player, axis, value } => {
                return self.held.tilt(player, axis, value, self.session.game.as_ref());
            }
            Event::PadAdded { player, kind } => return self.held.analog().pads[player] = Some(kind),
            Event::PadRemoved { player } => return self.held.remove_pad(player),
            Event::Typed(text) => return self.held.type_in(&text),
            Event::Layout(keycaps) => return self.held.set_keycaps(keycaps),
            Event::PointerMoved { to, is_touch } => {
                self.pointer = to;
                self.held.point_at(self.layout().in_game(to), is_touch);
                let Grip::Bar = self.grip else { return };
                self.look_at(overlay::position_under_pointer(self));
            }
            Event::PointerButton { name, down: false } => {
                self.grip = Grip::None;
                self.held.set(name, None, false, self.session.game.as_ref());
            }
            Event::PointerButton { name, .. } if self.game_has_mouse() => {
                return self.held.set(name, None, true, self.session.game.as_ref());
            }
            Event::PointerButton { .. } if is_developer && overlay::pointer_is_on_bar(self) => {
                self.grip = Grip::Bar;
                self.look_at(overlay::position_under_pointer(self));
            }
            Event::PointerButton { .. } if is_developer && overlay::pointer_is_on_inspector(self) => {
                overlay::entry_under_pointer(self).into_iter().for_each(|index| self.click_entry(index))
            }
            Event::PointerButton { name, .. } if is_developer => self.click(name == "mouse_right"),
            Event::Wheel(notches) if notches != 0 && self.game_has_mouse() => {
                let (name, game) = (if notches > 0 { "wheel_up" } else { "wheel_down" }, self.session.game.as_ref());
                return [true, false].into_iter().for_each(|down| self.held.set(name, None, down, game));
            }
            Event::Wheel(notches) if is_developer && overlay::pointer_is_on_inspector(self) => {
                self.move_selection(-notches as isize * ENTRIES_PER_NOTCH)
            }
            Event::Wheel(notches) if is_developer && !self.is_running() => {
                self.look_at(self.position().saturating_add_signed(-notches as isize * TICKS_PER_NOTCH));
            }
            Event::PointerButton { .. } | Event::Wheel(_) => {}
            Event::Window(window) => (self.window, self.held.analog().is_full_screen) = (window, window.is_full_screen),
            Event::Edited(changes) => self.edit(&changes),
            Event::JobDone(words) => self.end_job(words),
            Event::Close => self.session.outgoing.quit = true,
        }
        self.is_stale = true;
    }

    /// The inspector has it while the game is not being played, and while a modifier is down.
    fn game_has_mouse(&self) -> bool {
        let Some(game) = self.session.game.as_ref().filter(|game| self.is_live() && game.uses_mouse()) else {
            return false;
        };
        self.session.launch.is_for_players() || !self.held.has_spare_modifier(game)
    }

    fn developer_key(&mut self, name: &str, with_ctrl: bool) {
        match name {
            "f1" if with_ctrl => self.toggle_console(),
            "f2" if with_ctrl => self.inspect_next(),
            "f1" => self.shows_help ^= true,
            "f2" => (self.session.shows_boxes, self.session.drawn) = (!self.session.shows_boxes, None),
            "f3" if self.mode.is_paused() => self.resume(Resume::Live),
            "f3" if self.is_running() => self.look_at(self.position()),
            "f4" => self.slowness = [4, 10].into_iter().find(|&slower| slower > self.slowness).unwrap_or(1),
            "f5" => self.restart(with_ctrl),
            "f6" if with_ctrl => {
                let (timeline, before) = (self.session.timeline.as_ref(), self.position().saturating_sub(1));
                self.look_at(
                    timeline.and_then(|timeline| timeline.checkpoint_for(before)).map_or(0, |start| start.position),
                );
            }
            "f7" if with_ctrl => self.look_at(self.end()),
            "f6" => self.step(-1),
            "f7" => self.step(1),
            "f8" if with_ctrl => self.redo_old_code(),
            "f8" => self.resume(Resume::Recorded),
            "f9" => self.keep_scene(),
            "f10" => self.session.game.iter_mut().for_each(toggle_timings),
            "f12" => self.solve_from_here(),
            _ => {}
        }
    }

    /// Starts the game afresh, in the level that it is in. If it `keeps_game`, that level gets its arguments again too.
    fn restart(&mut self, keeps_game: bool) {
        if self.scene.is_some() {
            return self.run_scene_again();
        }
        let session = &mut self.session;
        let level = session.game.as_ref().and_then(|game| game.content().level.clone());
        let checkpoint = session.timeline.as_ref().and_then(|timeline| timeline.checkpoints().last());
        let args = checkpoint.map(|checkpoint| checkpoint.start.args.clone()).unwrap_or_default();
        match session.game.as_ref().filter(|_| keeps_game).map(Game::data) {
            Some(Err(problem)) => return session.say(format!("game cannot be kept: {problem}")),
            Some(Ok(data)) => session.launch.kept = Some((data, args)),
            None if keeps_game => {}
            None => session.launch.kept = None,
        }
        let first_level = session.timeline.as_ref().and_then(|it| it.checkpoints().next()?.start.level.as_ref());
        let level = level.map(|level| level.name.clone());
        // `--at` is a place in the level that play began in.
        session.launch.at.take_if(|_| level.is_some() && level.as_ref() != first_level);
        session.launch.level = level.or(session.launch.level.take());
        session.start_game();
        if session.launch.record.is_some() {
            session.say("The recording starts again from here");
        }
        (self.mode, self.slowness) = (Mode::Playing, 1);
        (self.footage, self.recorded, self.inspector, self.solving, self.redo) = Default::default();
    }

    /// Puts edited files in force, unless the past is in view: then they wait until play goes on.
    fn edit(&mut self, changes: &[Change]) {
        let session = &mut self.session;
        let concerns_play = match session.files.changed(changes) {
            Ok(files) => !std::mem::replace(&mut session.files, files).changes_to(&session.files).is_empty(),
            Err(problem) => return session.set_broken_edit(Some(problem)),
        };
        if self.scene.is_some() {
            self.run_scene_again();
        } else if concerns_play && session.game.is_none() {
            session.start_game();
        } else if concerns_play {
            self.recorded.steps = self.recorded.steps.iter().map(Step::without_reloads).collect();
            self.recorded.is_faithful = false;
            self.mode.note_edit();
            self.solving = None;
            if self.mode.cursor().is_none() {
                session.catch_up();
            }
        }
    }
}

fn toggle_timings(game: &mut Game) {
    let profile = game.profile().is_none().then(|| Profile::over(TICKS_AVERAGED));
    game.set_profile(profile);
}
