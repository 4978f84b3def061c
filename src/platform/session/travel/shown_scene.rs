//! Showing a scene in place of play: it is run at once, and what it looked like is played back.

use super::{Footage, Launch, Session, Travel};
use crate::assets::Files;
use crate::base::Problem;
use crate::draw::Report;
use crate::game::Game;
use crate::platform::terminal;
use crate::tools::scene::{self, NotFound, Scene};
use crate::tools::timeline::Playhead;
use std::cell::RefCell;
use std::rc::Rc;

pub struct ShownScene {
    scene: Scene,
    /// Those that it ran under. A later save may be broken.
    files: Files,
    /// A position at which it could not be stopped, so that it is not tried at every frame.
    unstoppable_at: Option<usize>,
}

impl Session {
    /// Runs a scene of `files` to its end or its failure, then plays it back.
    pub fn show_scene(files: Files, scene: Scene) -> Session {
        let mut session = Session::empty(files, Launch::default());
        session.film(scene);
        session
    }

    pub fn is_showing_scene(&self) -> bool {
        self.travel.scene.is_some()
    }

    /// Whether a scene is being played back, so that time passes although its game is over.
    pub fn is_rolling(&self) -> bool {
        self.is_showing_scene() && self.travel.cursor.is_some() && !self.travel.paused
    }

    /// Under the newest files.
    pub fn run_scene_again(&mut self) {
        let Some(shown) = &self.travel.scene else { return };
        match scene::find_scene(&self.files, &shown.scene.name) {
            Ok(scene) => self.film(scene),
            Err(NotFound::Broken(problem)) => self.set_broken_save(Some(problem)),
            Err(NotFound::BadName(message)) => self.set_broken_save(Some(Problem::new(message))),
        }
    }

    fn film(&mut self, scene: Scene) {
        let film = Rc::new(RefCell::new((Footage::default(), 0)));
        let camera = film.clone();
        let (game, failure) = scene.watch(&self.files, move |game: &Game| {
            let (footage, ticks) = &mut *camera.borrow_mut();
            footage.put(*ticks, Rc::new(game.draw(false).list));
            *ticks += 1;
            true
        });
        game.iter().for_each(|game| game.take_output().lines().for_each(terminal::say));
        let (mut footage, ticks) = film.take();
        (self.game, self.broken_save, self.frame) = (game, None, None);
        failure.iter().for_each(terminal::problem);
        self.fault = failure.map(|failure| Report::new(failure, &self.files));
        footage.put(ticks, self.drawn_frame().clone());
        let cursor = Some(footage.first()).filter(|&first| first < ticks);
        let (scene, slowness) =
            (Some(ShownScene { scene, files: self.files.clone(), unstoppable_at: None }), self.travel.slowness);
        self.travel = Travel { footage, cursor, paused: cursor.is_none(), slowness, scene, ..Travel::default() };
    }

    /// Runs the scene again as far as `cursor`, if more than that moment's picture is wanted. True if it did.
    pub(super) fn rebuild_scene(&mut self, cursor: usize) -> bool {
        let is_wanted = self.travel.click.is_some() || self.travel.is_inspecting() || self.shows_boxes;
        let is_due = is_wanted && self.game_in_view().is_none();
        let travel = &mut self.travel;
        let Some(shown) = travel.scene.as_mut().filter(|shown| is_due && shown.unstoppable_at != Some(cursor)) else {
            return false;
        };
        let game = shown.scene.game_after(&shown.files, cursor);
        travel.past = game.map(|game| Playhead { game, position: cursor, strayed_at: None, error: None });
        if travel.past.is_none() {
            (travel.click, shown.unstoppable_at) = (None, Some(cursor));
            self.say("This moment cannot be inspected: the scene catches the error that would stop it".to_owned());
        }
        true
    }

    pub(super) fn roll_scene(&mut self) {
        self.roll_from(self.position() + 1);
    }

    /// From the start again, if it is at its end.
    pub(super) fn play_scene_on(&mut self) {
        self.roll_from(self.travel.cursor.unwrap_or(0));
    }

    fn roll_from(&mut self, position: usize) {
        self.look_at(position);
        self.travel.paused = self.travel.cursor.is_none();
    }
}
