//! Showing a scene in place of play, and keeping play as a scene.

use super::{Launch, Reel, Session, Travel};
use crate::draw::Report;
use crate::game::Game;
use crate::platform::print_error;
use crate::scene::{self, Scene};
use crate::source::{self, Files, Problem};
use crate::timeline::Excerpt;
use std::cell::RefCell;
use std::rc::Rc;

/// The scene called `name`, or else the only one with that in its name.
pub fn find_scene(files: &Files, name: &str) -> Result<Result<Scene, String>, Problem> {
    let (scenes, broken) = scene::find_scenes(files)?;
    let partial: Vec<&Scene> = scenes.iter().filter(|scene| scene.name.contains(name)).collect();
    Ok(match (partial.iter().find(|scene| scene.name == name), &partial[..]) {
        (Some(scene), _) | (None, [scene]) => Ok((*scene).clone()),
        (None, []) => {
            broken.into_iter().next().map_or(Ok(()), Err)?;
            Err(source::spelling::unknown("scene", name, scenes.iter().map(|scene| &scene.name)))
        }
        (None, several) => {
            let names: String = several.iter().take(10).map(|scene| format!("\n  {}", scene.name)).collect();
            Err(format!("{} scenes have \"{name}\" in their names, such as:{names}", several.len()))
        }
    })
}

impl Session {
    /// Runs a scene to its end or its failure, then plays back what it looked like.
    pub fn show_scene(files: Files, name: &str) -> Session {
        let mut session = Session::empty(files, Launch::default());
        session.travel.scene = Some(name.to_owned());
        session.run_scene();
        session
    }

    pub(in crate::platform::session) fn is_showing_scene(&self) -> bool {
        self.travel.scene.is_some()
    }

    /// Whether a scene is being played back, so that time passes although its game is over.
    pub(in crate::platform::session) fn is_rolling(&self) -> bool {
        self.is_showing_scene() && self.travel.cursor.is_some() && !self.travel.paused
    }

    pub(in crate::platform::session) fn run_scene(&mut self) {
        let Some(name) = self.travel.scene.clone() else { return };
        let scene = match find_scene(&self.files, &name).and_then(|found| found.map_err(Problem::new)) {
            Ok(scene) => scene,
            Err(problem) => return self.set_broken_save(Some(problem)),
        };
        let (film, boxes) = (Rc::new(RefCell::new((Reel::default(), 0))), self.shows_boxes);
        let camera = film.clone();
        let (game, failure) = scene.watch(&self.files, move |game: &Game| {
            let (reel, ticks) = &mut *camera.borrow_mut();
            reel.put(*ticks, Rc::new(game.draw(boxes).list));
            *ticks += 1;
        });
        game.iter().for_each(|game| eprint!("{}", game.take_output()));
        let (mut reel, ticks) = film.take();
        (self.game, self.broken_save, self.frame) = (game, None, None);
        self.fault = failure.map(|failure| Report::new(failure, &self.files));
        self.fault.iter().for_each(|report| print_error(&report.problem));
        reel.put(ticks, self.drawn_frame().clone());
        let cursor = Some(reel.first()).filter(|&first| first < ticks);
        let slowness = self.travel.slowness;
        self.travel =
            Travel { reel, cursor, paused: cursor.is_none(), slowness, scene: Some(name), ..Travel::default() };
    }

    pub(super) fn roll_scene(&mut self) {
        self.look_at(self.position() + 1);
        self.travel.paused = self.travel.cursor.is_none();
    }

    /// From the start again, if it is at its end.
    pub(super) fn play_scene_on(&mut self) {
        self.look_at(self.travel.cursor.unwrap_or(0));
        self.travel.paused = self.travel.cursor.is_none();
    }

    /// Writes the level so far, up to the moment being looked at, as a scene in a new file.
    pub(super) fn keep_scene(&mut self) {
        let Some(timeline) = &self.timeline else { return };
        let end = self.position();
        // A level that has only just begun has nothing in it yet: the way to it is what is worth keeping.
        let checkpoint = timeline.checkpoint_for(end.saturating_sub(1));
        let level = checkpoint.start.level.as_deref().unwrap_or("play");
        let stem = level.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let path = |number: usize| format!("tests/recorded/{stem}_{number}.lua");
        let is_taken = |path: String| self.files.root().is_some_and(|root| source::is_there(&root.join(path)));
        let number = (1..usize::MAX).find(|&number| !is_taken(path(number))).unwrap_or_default();
        let (name, path) = (format!("{level}, as played ({number})"), path(number));

        let excerpt = Excerpt { start: &checkpoint.start, steps: &timeline.steps()[checkpoint.position..end] };
        let kept = excerpt.to_scene(&name, &self.files).and_then(|written| {
            source::write_inside(&self.files, &path, written.text.as_bytes()).map(|()| written.ends_as_played)
        });
        let words = match kept {
            Ok(true) => format!("Wrote {path}"),
            Ok(false) => {
                format!("Wrote {path}. From the level's start, the newest files take this input somewhere else")
            }
            Err(problem) => format!("No scene was written: {problem}"),
        };
        eprintln!("{words}");
        self.say(words);
    }
}
