//! Showing a scene in place of play: it is run at once, and what it looked like is played back.

use super::mode::Mode;
use super::{App, Launch, Message, Session};
use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::tools::scene::{self, NotFound, Scene};
use crate::tools::timeline::{Footage, Playhead};
use std::cell::RefCell;
use std::rc::Rc;

pub struct ShownScene {
    scene: Scene,
    /// Those that it ran under. A later edit may be broken.
    files: Files,
    /// A position at which it could not be stopped, so that it is not tried at every frame.
    unstoppable_at: Option<usize>,
}

impl App {
    /// Runs a scene of `files` to its end or its failure, then plays it back.
    pub fn showing(files: Files, scene: Scene) -> App {
        let mut app = App::new(Session::empty(files, Launch::default()));
        app.film(scene);
        app
    }

    /// Under the newest files.
    pub(super) fn run_scene_again(&mut self) {
        let Some(shown) = &self.scene else { return };
        match scene::find_scene(&self.session.files, &shown.scene.name) {
            Ok(scene) => self.film(Scene { seed: shown.scene.seed, ..scene }),
            Err(NotFound::Broken(problem)) => self.session.set_broken_edit(Some(problem)),
            Err(NotFound::BadName(message)) => self.session.set_broken_edit(Some(Problem::new(message))),
        }
    }

    fn film(&mut self, scene: Scene) {
        let (film, session) = (Rc::new(RefCell::new((Footage::default(), 0))), &mut self.session);
        let camera = film.clone();
        let (mut game, failure) = scene.watch(&session.files, move |game: &Game| {
            let (footage, ticks) = &mut *camera.borrow_mut();
            footage.put(*ticks, Rc::new(game.draw(false).list));
            *ticks += 1;
            true
        });
        // Its sounds and its quitting belong to ticks that are over.
        session.outgoing.messages.extend(game.as_mut().map(|game| Message::Printed(game.take_output().printed)));
        session.replace_game(game);
        session.stop_at(failure);
        let (mut footage, ticks) = film.take();
        footage.put(ticks, session.picture());
        self.scene = Some(ShownScene { scene, files: session.files.clone(), unstoppable_at: None });
        (self.footage, self.inspector) = (footage, Default::default());
        self.roll_from(0);
    }

    /// Runs the scene again as far as the moment in view, if more than its picture is wanted. True if it did.
    pub(super) fn rebuild_scene(&mut self) -> bool {
        let (Mode::Scrubbing(past), Some(shown)) = (&mut self.mode, &mut self.scene) else { return false };
        let is_inspected = self.inspector.click.is_some() || self.inspector.is_open();
        let is_wanted = is_inspected || self.session.shows_boxes || !self.console.waiting.is_empty();
        let position = past.position;
        if !is_wanted || past.game().is_some() || shown.unstoppable_at == Some(position) {
            return false;
        }
        let game = shown.scene.game_after(&shown.files, position);
        past.playhead = game.map(|game| Playhead { game, position, strayed_at: None });
        if past.playhead.is_none() {
            (self.inspector.click, shown.unstoppable_at) = (None, Some(position));
            self.console.waiting.clear();
            self.session.say("This moment cannot be inspected: the scene catches the error that would stop it");
        }
        true
    }

    pub(super) fn roll_from(&mut self, position: usize) {
        let position = position.max(self.footage.first());
        self.mode = if position < self.end() { Mode::Rolling(position) } else { Mode::PAUSED };
    }
}
