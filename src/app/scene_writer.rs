//! Keeping play as a scene. That plays the level again several times, so it is a job for the platform to run.

use super::{App, Job};
use crate::assets::{self, Files};
use crate::tools::timeline::Excerpt;
use std::time::Duration;

pub struct SceneWriter {
    path: String,
    spent: Duration,
}

impl App {
    /// Starts to write the level so far, up to the moment being looked at, as a scene in a new file.
    pub(super) fn keep_scene(&mut self) {
        let (end, files) = (self.position(), self.session.files.clone());
        // A level that has only just begun has nothing in it yet: the way to it is what is worth keeping.
        let timeline = self.session.timeline.as_ref();
        let (timeline, checkpoint) = match timeline.and_then(|it| Some((it, it.checkpoint_for(end.saturating_sub(1))?)))
        {
            _ if self.has_job => return,
            _ if self.scene.is_some() => return self.session.say("This is a scene already"),
            None => return self.end_job("No scene was written: there is no level's start to begin at".into()),
            Some(found) => found,
        };
        let (start, ticks) = (checkpoint.start.clone(), end - checkpoint.position);
        let steps: Vec<_> = timeline.steps_from(checkpoint.position).take(ticks).cloned().collect();
        let (name, path) = unused_name_and_path(start.level.as_deref().unwrap_or("play"), &files);
        self.scene_writer = Some(SceneWriter { path: path.clone(), spent: Duration::ZERO });
        self.session.say(format!("Writing and trying {path}"));
        let job: Job = Box::new(move || {
            let scene = Excerpt { start: &start, steps: &steps, with_positions: true }.to_scene(&name, &files);
            match scene.and_then(|it| assets::write_inside(&files, &path, it.text.as_bytes()).map(|()| it.remark())) {
                Ok(None) => format!("Wrote {path}"),
                Ok(Some(remark)) => format!("Wrote {path}: {remark}"),
                Err(problem) => format!("No scene was written: {problem}"),
            }
        });
        self.start_job(job);
    }

    /// Counts the seconds aloud. True if there is something new to show.
    pub(super) fn tend_scene_writer(&mut self, elapsed: Duration) -> bool {
        let Some(SceneWriter { path, spent }) = &mut self.scene_writer else { return false };
        let is_news = std::mem::replace(spent, *spent + elapsed).as_secs() != spent.as_secs();
        if is_news {
            self.session.say(format!("Writing and trying {path} ({} s)", spent.as_secs()));
        }
        is_news
    }
}

fn unused_name_and_path(level: &str, files: &Files) -> (String, String) {
    let stem = level.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let path = |number: usize| format!("tests/recorded/{stem}_{number}.lua");
    let is_taken = |path: String| files.root().is_some_and(|root| assets::is_there(&root.join(path)));
    let number = (1..usize::MAX).find(|&number| !is_taken(path(number))).unwrap_or_default();
    (format!("{level}, as played ({number})"), path(number))
}
