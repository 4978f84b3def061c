//! A stretch of play as a scene that a person can read and edit.

mod devices;
mod hands;
mod literal;
mod outcomes;

use super::{Interruption, Step, protagonist, step};
use crate::assets::{Change, Files};
use crate::base::{Data, Problem};
use crate::game::Game;
use crate::saves::Save;
use crate::state::{SLOT_PREFIX, Start};
use crate::tools::scene::Scene;
use devices::Devices;
use hands::Hands;
use literal::{entries, index, literal};

pub use literal::quoted;

/// The most times on the way that a scene checks where the player is.
const WAYPOINTS: usize = 6;

/// Play from a level's start.
pub struct Excerpt<'a> {
    pub start: &'a Start,
    pub steps: &'a [Step],
    /// Whether the scene is to assert where things are, as well as how it all turns out.
    pub with_positions: bool,
}

pub struct Written {
    pub text: String,
    pub ending: Ending,
}

#[derive(Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    AsPlayed,
    /// The files have changed so that the input leads somewhere else, which is what the scene asserts.
    Elsewhere,
    /// The input leads to this error, so the scene fails until that is fixed.
    Fails(Problem),
}

impl Written {
    /// What its reader should know.
    pub fn remark(&self) -> Option<String> {
        match &self.ending {
            Ending::AsPlayed => None,
            Ending::Elsewhere => {
                Some("this input ends differently under the files as they are now; the scene asserts how".into())
            }
            Ending::Fails(error) => Some(format!("the scene fails until this is fixed: {error}")),
        }
    }
}

/// A scene's lines before and after its `t:load`.
#[derive(Default)]
struct Body {
    holds: Vec<String>,
    lines: Vec<String>,
    /// Ticks that no `t:step` stands for yet.
    unstepped: usize,
    ending: Ending,
}

impl Body {
    fn add(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            match std::mem::take(&mut self.unstepped) {
                0 => {}
                1 => self.lines.push("t:step()".to_owned()),
                ticks => self.lines.push(format!("t:step({ticks})")),
            }
            self.lines.push(line);
        }
    }
}

impl Excerpt<'_> {
    /// A scene that gives a game of `files` the same input. It has been run, and has passed or has met the error that
    /// the input leads to. It says no more about how the level began than it must.
    pub fn to_scene(&self, name: &str, files: &Files) -> Result<Written, Problem> {
        let steps: Vec<Step> = self.steps.iter().map(Step::without_reloads).collect();
        let waypoints = if self.with_positions { self.waypoints(&steps, files)? } else { Vec::new() };
        let mut body = self.body(&steps, &waypoints, files)?;
        // A scene that meets an error asserts no positions, since the fix may well move things.
        if matches!(body.ending, Ending::Fails(_)) && !waypoints.is_empty() {
            body = self.body(&steps, &[], files)?;
        }
        let mut failure = Problem::default();
        for opening in self.openings(!body.holds.is_empty()) {
            let lines = body.holds.iter().chain(&opening).chain(&body.lines).flat_map(|line| line.split('\n'));
            let lines: String =
                lines.map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect();
            let text = format!("scene({}, function(t)\n{lines}end)\n", quoted(name));
            match (try_scene(&text, files), &body.ending) {
                (Err(met), Ending::Fails(error)) if (&met.file, met.line) == (&error.file, error.line) => {}
                (Ok(()), Ending::Fails(_)) => {
                    failure = Problem::new("it does not meet the error that the play did");
                    continue;
                }
                (Err(problem), _) => {
                    failure = problem;
                    continue;
                }
                (Ok(()), _) => {}
            }
            return Ok(Written { text, ending: body.ending });
        }
        Err(Problem::new(format!("this play cannot be kept as a scene: {}", failure.message)))
    }

    /// A game at the excerpt's start, and the first error in the handlers that starting the level ran.
    fn begin(&self, files: &Files) -> Result<(Game, Option<Problem>), Problem> {
        // A scene plays by today's rules, whatever was recorded.
        let start = Start { as_first_release: false, ..self.start.clone() };
        let (mut game, error) = Game::from_start(&start, files.clone())?;
        game.take_output();
        Ok((game, error))
    }

    /// The ways to start the level, plainest first.
    fn openings(&self, is_holding: bool) -> Vec<Vec<String>> {
        let start = self.start;
        let Some(level) = &start.level else { return vec![Vec::new()] };
        let load = |options: &str| {
            let rest = match (&start.args, options) {
                (Data::Nil, "") if !is_holding => String::new(),
                (args, "") if !is_holding => format!(", {}", literal(args)),
                (args, "") => format!(", {}, {{}}", literal(args)),
                (args, _) => format!(", {}, {{ {options} }}", literal(args)),
            };
            vec![format!("t:load({}{rest})", quoted(level))]
        };
        let seed = format!("seed = {}", literal(&Data::Integer(start.seed)));
        let assign = |(key, value): (Data, &Data)| format!("game{} = {}", index(&key), literal(value));
        let game: Vec<String> = entries(&start.game).into_iter().map(assign).collect();
        let save = |(name, saved): (&String, &Save)| {
            Some(format!(
                "save.write({}, {})",
                quoted(name.strip_prefix(SLOT_PREFIX)?),
                literal(&saved.as_ref().ok()?.data)
            ))
        };
        let saves = start.saves.iter().filter_map(save).collect();
        let mut openings = Vec::new();
        for opening in [
            load(""),
            [game.clone(), load("")].concat(),
            load(&seed),
            [game.clone(), load(&seed)].concat(),
            [saves, game, load(&format!("{seed}, next_id = {}", start.next_id))].concat(),
        ] {
            if !openings.contains(&opening) {
                openings.push(opening);
            }
        }
        openings
    }

    /// The positions at which to check on the player: the tops of jumps, which a change can move without moving the
    /// landing, and changes of input.
    fn waypoints(&self, steps: &[Step], files: &Files) -> Result<Vec<usize>, Problem> {
        let (mut game, _) = self.begin(files)?;
        let (mut peaks, mut turns, mut was_rising) = (Vec::new(), Vec::new(), false);
        let mut player = None;
        for (position, step) in (1..).zip(steps) {
            step.apply(&mut game).0.ok();
            let world = game.world();
            let slot = player.and_then(|player| world.find(player)).or_else(|| protagonist(&world));
            player = slot.map(|slot| world.handle(slot));
            let is_rising = slot.is_some_and(|slot| world.body(slot).velocity.y < 0.0);
            if std::mem::replace(&mut was_rising, is_rising) && !is_rising {
                peaks.push(position);
            } else if slot.is_some()
                && steps
                    .get(position)
                    .is_some_and(|next| next.input.frame.buttons.iter().any(|buttons| buttons.released != 0))
            {
                turns.push(position);
            }
        }
        // The latest is always among them, since it is most likely the moment that the scene is kept for.
        let spread = |all: Vec<usize>| {
            all.iter().rev().step_by(all.len().div_ceil(WAYPOINTS / 2).max(1)).copied().collect::<Vec<_>>()
        };
        Ok([spread(peaks), spread(turns)].concat())
    }

    fn body(&self, steps: &[Step], waypoints: &[usize], files: &Files) -> Result<Body, Problem> {
        let ((mut game, start_error), mut hands) = (self.begin(files)?, Hands::default());
        let settings = game.content().settings.clone();
        let frame = |index: usize| {
            steps.get(index).map(|step| step.input.frame_among(&settings.actions).buttons).unwrap_or_default()
        };
        let (mut holds, mut devices) =
            (hands.already_holding(&self.start.input.buttons, &frame(0), &settings.actions), Devices::default());
        holds.extend(devices.calls(&self.start.input, game.interest()));
        let mut body = Body { holds, ..Body::default() };
        if let Some(error) = start_error {
            return Ok(Body { lines: vec![outcomes::level_of(&game)], ending: Ending::Fails(error), ..body });
        }
        let mut census = outcomes::census(&game.world());
        for (index, step) in steps.iter().enumerate() {
            for interruption in &step.interruptions {
                if let Interruption::Command(command) = interruption {
                    let entity = game.slot_of(command.entity).map(|slot| outcomes::finder(&game.world(), slot));
                    let arguments: Vec<String> = [quoted(&command.text)].into_iter().chain(entity).collect();
                    body.add([format!("t:console({})", arguments.join(", "))]);
                }
                interruption.apply(&mut game, &step.disk());
            }
            body.add(hands.calls(&frame(index), &frame(index + 1), &settings.actions));
            body.add(step.input.frame.key.filter(|_| game.wants_key()).map(|name| format!("t:key({})", quoted(name))));
            let level = outcomes::level_of(&game);
            let (result, output) = step.play_tick(&mut game);
            body.add(devices.calls(&step.input.frame, game.interest()));
            body.ending = if step::check(&game, &result) == step.check { Ending::AsPlayed } else { Ending::Elsewhere };
            if let Err(error) = result {
                body.add([level, "t:step() -- This tick failed.".to_owned()]);
                return Ok(Body { ending: Ending::Fails(error), ..body });
            }
            body.unstepped += 1;
            if output.start.is_some() {
                census = outcomes::census(&game.world());
                body.add([outcomes::level_of(&game)]);
            } else if index + 1 < steps.len() && waypoints.contains(&(index + 1)) {
                let world = game.world();
                body.add(protagonist(&world).into_iter().flat_map(|player| outcomes::place_of(&world, player)));
            }
        }
        if let Some(error) = game.draw(false).error {
            body.add([outcomes::level_of(&game), "t:pixel(0, 0) -- Drawing this frame failed.".to_owned()]);
            return Ok(Body { ending: Ending::Fails(error), ..body });
        }
        body.add([String::new()].into_iter().chain(outcomes::ending(&game, &census, self.with_positions)));
        Ok(body)
    }
}

fn try_scene(text: &str, files: &Files) -> Result<(), Problem> {
    let path = "tests/recorded.lua";
    Scene::run_first_in(&files.changed(&[Change { path: path.to_owned(), bytes: Some(text.as_bytes().into()) }])?, path)
}
