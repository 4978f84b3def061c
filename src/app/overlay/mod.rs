//! What is drawn for people rather than by the game: errors, notices, and the developer's panels and marks.

mod bar;
mod console;
mod help;
mod inspector;
mod style;
mod timings;
mod trails;

use super::App;
use crate::draw::{DrawList, Painter, paint_notice};
use std::rc::Rc;
use style::{ACCENT, NEW, OLD};

pub use bar::{pointer_is_on_bar, position_under_pointer};
pub use inspector::{entry_under_pointer, pointer_is_on_inspector};

/// What goes over the game in the window, if anything.
pub fn paint(app: &App) -> Option<DrawList> {
    let (session, mut painter) = (&app.session, Painter::overlay(app.layout().overlay_size));
    if session.launch.is_for_players() {
        match (&session.fault, &session.notice) {
            (Some(fault), _) => {
                let advice = session.advice.as_deref().unwrap_or("Please tell its maker what this says.");
                fault.paint(&mut painter, &format!("The game has stopped. {advice}"));
            }
            (None, notice) => paint_notice(&mut painter, &notice.as_ref()?.0, 0.0),
        }
        return Some(painter.finish());
    }
    let (has_bar, profile) = (bar::is_shown(app), session.game.as_ref().and_then(|game| game.profile().clone()));
    let has_panel = app.shows_help || app.inspector.is_open() || app.console.is_open || profile.is_some();
    if !session.has_error() && session.notice.is_none() && !has_bar && !has_panel {
        return None;
    }
    let error = session.broken_edit.as_ref().or(session.fault.as_ref().filter(|_| !hides_fault(app)));
    let pause = session.pause.as_ref().filter(|_| !hides_fault(app));
    if has_bar {
        bar::paint_bar(app, &mut painter);
    }
    let (mut taken, mut free) = (bar::height(app), None);
    if app.shows_help {
        help::paint_help(&mut painter, taken);
    } else {
        free = inspector::paint_inspector(app, &mut painter);
    }
    let free = free.unwrap_or([0.0, painter.size().x]);
    if let Some(profile) = profile.filter(|_| error.or(pause).is_none()) {
        timings::paint_timings(&mut painter, &profile, free[0]);
    }
    if app.console.is_open && !app.shows_help {
        taken = console::paint_console(&app.console, &mut painter, free, taken);
    }
    if let Some(report) = error {
        report.paint(&mut painter, advice(app));
    } else if let Some(pause) = pause {
        pause.paint_pause(&mut painter, "F3 goes on, and F7 plays one tick. A click hides this.");
    }
    session.notice.iter().for_each(|(words, _)| paint_notice(&mut painter, words, taken));
    Some(painter.finish())
}

/// Whether the panel of the error that stopped the game would be in the way.
pub fn hides_fault(app: &App) -> bool {
    app.inspector.hides_fault || app.mode.cursor().is_some() || app.inspector.is_open()
}

fn advice(app: &App) -> &'static str {
    match (&app.session.game, &app.session.fault) {
        _ if app.scene.is_some() => "F6 goes back through the scene, and a click hides this. Save to run it again.",
        _ if app.mode.cursor().is_some() => "This is what the newest files do from here. Fix it and save again.",
        (None, _) => "Fix it and save, and the game will start.",
        (_, Some(fault)) if fault.problem.old_source.is_some() => {
            "This code began before you saved. Ctrl+F8 goes back to then, and plays the same input under the new code."
        }
        (_, Some(_)) if app.session.failed_task.is_some() => {
            "The game is stopped. Fix it and save, and it plays again from where the task began. F6 steps back."
        }
        (_, Some(_)) => {
            "The game is stopped. Fix it and save to go on, or press F6 to step back, or F5 to start again."
        }
        (_, None) => "The game runs on without this save. Fix it and save again.",
    }
}

impl App {
    /// The moment being looked at, with its trails and the chosen entities marked.
    pub(super) fn marked_picture(&mut self) -> Rc<DrawList> {
        let earlier = self.mode.cursor().and_then(|cursor| match self.game_in_view() {
            Some(game) => Some(Rc::new(game.draw(self.session.shows_boxes).list)),
            None => self.footage.nearest(cursor).cloned(),
        });
        let plain = earlier.unwrap_or_else(|| self.session.picture());
        let past = self.mode.past().filter(|past| past.new_trail.is_some());
        let solved = self.solved_path();
        if self.inspector.chosen.is_empty() && past.is_none() && solved.is_none() {
            return plain;
        }
        let mut painter = Painter::over(&plain);
        if let Some((path, is_solved)) = solved {
            trails::paint_trail(&mut painter, &path, if is_solved { NEW } else { OLD });
        }
        for (trail, color) in past.into_iter().flat_map(|past| [(&past.old_trail, OLD), (&past.new_trail, NEW)]) {
            trail.iter().for_each(|trail| trails::paint_trail(&mut painter, &trail.path, color));
        }
        if let Some(world) = self.game_in_view().map(|game| game.world()) {
            for slot in self.inspector.chosen_in(&world) {
                trails::outline(&mut painter, &world.body(slot).rect, ACCENT);
            }
        }
        Rc::new(painter.finish())
    }
}
