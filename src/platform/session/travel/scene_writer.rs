//! Keeping play as a scene. That plays the level again several times, so a thread does it while the window goes on.

use super::Session;
use crate::assets::{self, Files};
use crate::base::Problem;
use crate::level::Settings;
use crate::platform::terminal;
use crate::script::Arrival;
use crate::sim::input::InputFrame;
use crate::tools::scene;
use crate::tools::timeline::{Check, Excerpt, Input, Step};
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

pub struct SceneWriter {
    path: String,
    /// Gives whether the scene ends as the play did.
    thread: JoinHandle<Result<bool, Problem>>,
    began: Instant,
    seconds_shown: Option<u64>,
}

/// Steps as they can be sent to another thread: their input is renumbered for one list of actions.
struct PlainSteps {
    actions: Vec<String>,
    ticks: Vec<(InputFrame, Vec<Arrival>, Check)>,
}

impl PlainSteps {
    fn into_steps(self) -> Vec<Step> {
        let actions: Rc<[String]> = self.actions.into();
        let step = |(frame, arrivals, check)| {
            let input = Rc::new(Input { frame, actions: actions.clone() });
            Step { reloads: Vec::new(), arrivals, input, check }
        };
        self.ticks.into_iter().map(step).collect()
    }
}

impl Session {
    /// Starts to write the level so far, up to the moment being looked at, as a scene in a new file.
    pub(super) fn keep_scene(&mut self) {
        if self.is_showing_scene() {
            self.say("This is a scene already".to_owned());
        } else if self.scene_writer.is_none()
            && let Err(problem) = self.start_writer().map(|writer| self.scene_writer = Some(writer))
        {
            self.announce(format!("No scene was written: {problem}"));
        }
    }

    fn start_writer(&self) -> Result<SceneWriter, Problem> {
        let timeline = self.timeline.as_ref().ok_or_else(|| Problem::new("nothing has been played"))?;
        let (end, files) = (self.position(), self.files.clone());
        // A level that has only just begun has nothing in it yet: the way to it is what is worth keeping.
        let checkpoint = timeline.checkpoint_for(end.saturating_sub(1));
        let (start, actions) = (checkpoint.start.clone(), Settings::load(&files)?.actions);
        let plain = |step: &Step| (step.input.frame_among(&actions), step.arrivals.clone(), step.check);
        let steps = PlainSteps {
            ticks: timeline.steps()[checkpoint.position..end].iter().map(plain).collect(),
            actions: actions.into_iter().map(|action| action.name).collect(),
        };
        let (name, path) = unused_name_and_path(start.level.as_deref().unwrap_or("play"), &files);
        let destination = path.clone();
        let write = move || {
            let written = Excerpt { start: &start, steps: &steps.into_steps() }.to_scene(&name, &files)?;
            assets::write_inside(&files, &destination, written.text.as_bytes()).map(|()| written.ends_as_played)
        };
        let thread = thread::Builder::new().stack_size(scene::STACK_SIZE).spawn(write);
        let thread = thread.map_err(|error| Problem::new(error.to_string()))?;
        Ok(SceneWriter { path, thread, began: Instant::now(), seconds_shown: None })
    }

    /// Tells how the writing goes. True if there is something new to show.
    pub(super) fn tend_scene_writer(&mut self) -> bool {
        let Some(writer) = &mut self.scene_writer else { return false };
        if writer.thread.is_finished() {
            self.finish_scene();
            return true;
        }
        let seconds = writer.began.elapsed().as_secs();
        let is_news = writer.seconds_shown.replace(seconds) != Some(seconds);
        if is_news {
            let words = format!("Writing and trying {} ({seconds} s)", writer.path);
            self.say(words);
        }
        is_news
    }

    /// Waits for the scene that is being written, if one is.
    pub fn finish_scene(&mut self) {
        let Some(SceneWriter { path, thread, .. }) = self.scene_writer.take() else { return };
        self.announce(match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(true) => format!("Wrote {path}"),
            Ok(false) => {
                format!("Wrote {path}. From the level's start, the newest files take this input somewhere else")
            }
            Err(problem) => format!("No scene was written: {problem}"),
        });
    }

    fn announce(&mut self, words: String) {
        terminal::complain(&words);
        self.say(words);
    }
}

fn unused_name_and_path(level: &str, files: &Files) -> (String, String) {
    let stem = level.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let path = |number: usize| format!("tests/recorded/{stem}_{number}.lua");
    let is_taken = |path: String| files.root().is_some_and(|root| assets::is_there(&root.join(path)));
    let number = (1..usize::MAX).find(|&number| !is_taken(path(number))).unwrap_or_default();
    (format!("{level}, as played ({number})"), path(number))
}
