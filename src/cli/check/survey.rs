//! Loading all of a game, and going on past each problem.

use super::stand_ins::{StandIns, requires};
use crate::assets::Files;
use crate::base::Problem;
use crate::draw::{Icon, Shaders};
use crate::game::Game;
use crate::level::{self, Level};
use crate::platform::with_unseen_gpu;
use crate::tools::scene;
use std::collections::BTreeSet;

/// A level is read again after each problem in it, and a map in another game's glyphs has thousands.
const MOST_READS_OF_A_LEVEL: usize = 100;

/// Each in the order of files and lines.
#[derive(Default)]
pub struct Findings {
    pub errors: BTreeSet<Problem>,
    pub warnings: BTreeSet<Problem>,
    pub hints: BTreeSet<Problem>,
}

struct Survey {
    stand_ins: StandIns,
    findings: Findings,
}

pub fn survey(files: &Files) -> Findings {
    let mut survey = Survey { stand_ins: StandIns::new(files.clone()), findings: Findings::default() };
    for path in ["yaml", "yml"].iter().flat_map(|extension| files.list("content/data", extension)) {
        match level::data_at(files, &path) {
            Ok((_, warnings)) => survey.findings.warnings.extend(warnings),
            Err(problem) => survey.note(problem),
        }
    }
    if let Some(mut game) = survey.load_game() {
        match scene::find_scenes(survey.stand_ins.files()) {
            Ok((_, broken)) => broken.into_iter().for_each(|problem| survey.note(problem)),
            Err(problem) => survey.note(problem),
        }
        Icon::load(files, &game.content().settings).err().into_iter().for_each(|problem| survey.note(problem));
        game.content().pictures.check(|_| true).for_each(|problem| survey.note(problem));
        game.content().sounds.iter().filter_map(|(_, it)| it.check().err()).for_each(|problem| survey.note(problem));
        survey.check_libraries(files, &game);
        survey.check_shaders(&game.content().shaders);
        level::names(files).iter().for_each(|name| survey.check_level(&mut game, name));
        let output = game.take_output();
        survey.findings.hints.extend(output.hints);
        // A script that was set aside has not put its types in their groups.
        let is_sound = |warning: &Problem| !survey.stand_ins.scripts_mention(warning);
        survey.findings.warnings.extend(output.warnings.into_iter().filter(is_sound));
        // Play only warns of a damaged picture.
        survey.findings.warnings.retain(|warning| !survey.findings.errors.contains(warning));
    }
    survey.findings
}

impl Survey {
    fn note(&mut self, problem: Problem) {
        if !self.stand_ins.explain(&problem) {
            self.findings.errors.insert(Problem { traceback: String::new(), ..problem });
        }
    }

    fn load_game(&mut self) -> Option<Game> {
        loop {
            match Game::loaded(self.stand_ins.files().clone()) {
                Ok(game) => return Some(game),
                Err(problem) => {
                    self.note(problem.clone());
                    self.stand_ins.get_game_past(&problem)?;
                }
            }
        }
    }

    /// Compiles the libraries that loading has not run. One that no script asks for may be meant for another Lua.
    fn check_libraries(&mut self, files: &Files, game: &Game) {
        let scripts: String = files.list("scripts", "lua").iter().filter_map(|path| files.text(path).ok()).collect();
        for problem in files.list("vendor", "lua").iter().filter_map(|path| game.check_syntax(path).err()) {
            if requires(&scripts, &problem.file) {
                self.note(problem);
            } else {
                self.findings.hints.insert(problem);
            }
        }
    }

    fn check_shaders(&mut self, shaders: &Shaders) {
        let Some((_, first)) = shaders.iter().next() else { return };
        match with_unseen_gpu(|gpu| gpu.check(shaders)) {
            Ok(errors) => self.findings.errors.extend(errors),
            Err(cause) => {
                let hint = format!("shaders are not checked, since there is no OpenGL 3.3 here ({cause})");
                self.findings.hints.insert(Problem::in_file(&first.path, hint));
            }
        }
    }

    fn check_level(&mut self, game: &mut Game, name: &str) {
        let (content, types) = (game.content().clone(), game.type_names().unwrap_or_default());
        let Some(level) = self.read_level(game, name, types.clone()) else { return };
        for placement in level.placements.iter().filter(|placement| types.contains(&placement.entity)) {
            if let Err(problem) = game.check_placement(placement) {
                self.note(problem);
            }
        }
        if let Err(problem) = content.pictures.for_level(&content.files, &content.settings, &level, &content.pictures) {
            self.note(problem);
        }
        self.findings.warnings.extend(level.warnings);
        self.findings.hints.extend(level.hints);
    }

    fn read_level(&mut self, game: &Game, name: &str, mut types: Vec<String>) -> Option<Level> {
        let mut messages = BTreeSet::new();
        for _ in 0..MOST_READS_OF_A_LEVEL {
            match level::load(self.stand_ins.files(), &game.content().settings, name, &types) {
                Ok(level) => return Some(level),
                Err(problem) => {
                    if messages.insert(problem.message.clone()) {
                        self.note(problem.clone());
                    }
                    self.stand_ins.get_level_past(&problem, &mut types)?;
                }
            }
        }
        None
    }
}
