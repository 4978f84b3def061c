//! `t:solve`. The scene's own game is in the middle of a call, so it cannot be copied. Each of the solver's workers
//! therefore runs the scene again, and leaves it waiting for good at that `t:solve`.

use super::controls::Methods;
use super::{Rig, watching};
use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::saves::Disk;
use crate::script::SceneLua;
use crate::script::api::Args;
use crate::script::errors::{problem, refuse};
use crate::sim::input::InputFrame;
use crate::sim::world::{Range, mix};
use crate::tools::solver::{self, Ending, Findings, Judge, NO_PLAYER, Obstacle, Plan, Setting};
use mlua::{LuaString, Value};
use std::cell::RefCell;
use std::rc::Rc;

/// Scenes run side by side, so each search gets only a part of the usual memory.
const MEMORY: usize = 250_000_000;

/// What one `t:solve` came to.
#[derive(Clone, Default)]
pub struct Found {
    frames: Vec<InputFrame>,
    /// Why the scene fails once those have been played. After a script's error, the input that led to it.
    failure: Option<String>,
}

/// Which scene is running, and what its searches have found so far.
#[derive(Clone, Default)]
pub struct Searches {
    file: String,
    index: usize,
    seed: i64,
    found: Vec<Found>,
}

impl Searches {
    pub fn of(file: &str, index: usize, seed: i64) -> Searches {
        Searches { file: file.to_owned(), index, seed, found: Vec::new() }
    }
}

struct SceneJudge {
    lua: SceneLua,
    has_goal: bool,
}

impl Judge for SceneJudge {
    fn has_goal(&self) -> bool {
        self.has_goal
    }

    fn verdict(&self) -> Result<Option<Ending>, Problem> {
        Ok(match self.lua.call("judge", ())? {
            Value::String(word) if word == "broken" => Some(Ending::Broken),
            Value::String(word) if word == "goal" => Some(Ending::Goal(None)),
            Value::String(_) => Some(Ending::Lost),
            _ => None,
        })
    }

    fn cell(&self) -> Result<u64, Problem> {
        let text: LuaString =
            self.lua.lua().unpack(self.lua.call("name_cell", ())?).map_err(|error| problem(&error))?;
        Ok(text.as_bytes().iter().copied().map(u64::from).fold(0, mix))
    }
}

pub(super) fn install(rig: &Rig, methods: &Methods) -> mlua::Result<()> {
    let (searches, files) = (rig.searches.clone(), rig.game.borrow().content().files.clone());
    methods.add("search", move |game, args| {
        let (number, has_goal) = (args.number("number", Range::Whole)? as usize, args.flag("has_goal")?);
        let (has_rules, has_judge) = (args.flag("has_rules")?, args.flag("has_judge")?);
        let ticks = args.optional(|args| args.number("ticks", Range::Whole))?.map(|ticks| ticks as u64);
        let plan = Plan {
            ticks,
            actions: actions(game, args)?,
            has_rules,
            ends_at_a_fault: true,
            memory: MEMORY,
            ..Plan::default()
        };
        let earlier = searches.borrow().clone();
        if earlier.found.len() < number {
            let origin = || setting(&files, &earlier, has_goal, has_judge);
            let found = search(game, &origin, &plan, has_goal, &earlier.file)?;
            searches.borrow_mut().found.push(found);
        }
        let found = searches.borrow().found.get(number - 1).cloned().unwrap_or_default();
        Ok((found.frames.len(), found.failure))
    })?;
    let searches = rig.searches.clone();
    methods.add("play", move |game, args| {
        let (number, tick) =
            (args.number("number", Range::Whole)? as usize, args.number("tick", Range::Whole)? as usize);
        let frame = searches.borrow().found[number - 1].frames[tick - 1];
        watching::show_onlooker(args.lua, game)?;
        Ok(game.tick(frame, &Disk::default())?)
    })
}

fn actions(game: &Game, args: &mut Args) -> mlua::Result<Option<Vec<String>>> {
    let Some(list) = args.optional(|args| args.table("actions"))? else { return Ok(None) };
    let (names, known) = (list.sequence_values().collect::<mlua::Result<Vec<String>>>()?, game.actions());
    let known = || known.iter().map(|action| &action.name);
    match names.iter().find(|name| !known().any(|other| other == *name)) {
        Some(name) => refuse(format!("t:solve: {}", crate::base::spelling::unknown("action", name, known()))),
        None => Ok(Some(names)),
    }
}

/// The scene's game as it is at the first `t:solve` that has not been searched.
fn setting(files: &Files, searches: &Searches, has_goal: bool, has_judge: bool) -> Result<Setting, Problem> {
    let mut rig = Rig::start(files, searches.seed, false)?;
    rig.searches.replace(searches.clone());
    rig.declare(&searches.file)?;
    rig.lua.call("run_scene_to_solve", (searches.index, searches.found.len() + 1))?;
    let game = Rc::into_inner(rig.game).map(RefCell::into_inner).ok_or_else(|| Problem::new("the game is in use"))?;
    Ok(Setting { game, judge: has_judge.then(|| Box::new(SceneJudge { lua: rig.lua, has_goal }) as _) })
}

fn search(game: &Game, origin: solver::Origin, plan: &Plan, has_goal: bool, file: &str) -> Result<Found, Problem> {
    let content = game.content().clone();
    let level = content.level.as_ref().map_or("", |level| &level.name);
    let no_way_out = solver::why_no_way_out(&content.files, level, &[file.to_owned()]).filter(|_| !has_goal);
    let plan = Plan { ticks: no_way_out.map_or(plan.ticks, |_| Some(0)), ..plan.clone() };
    let Findings { solution, faults, reached, ticks, .. } = match solver::solve(origin, &plan, &|_| true) {
        Ok(findings) => findings,
        Err(Obstacle::NoPlayer) => return Err(Problem::new(format!("t:solve: {NO_PLAYER}"))),
        Err(Obstacle::Problem(problem)) => return Err(problem),
    };
    if let Some(fault) = faults.first() {
        let input = fault.as_lines(&content.settings.actions, 0).join("\n  ");
        let failure = match fault.ending {
            Some(Ending::Broken) if fault.ticks() == 0 => "t:solve: `always` does not hold at the start".to_owned(),
            Some(Ending::Broken) => {
                format!("t:solve: `always` is broken after {} ticks, by this input:\n  {input}", fault.ticks())
            }
            _ => format!("t:solve found it after {} ticks, with this input:\n  {input}", fault.ticks()),
        };
        return Ok(Found { frames: fault.frames(), failure: Some(failure) });
    }
    let goal = if has_goal { "the goal" } else { "another level" };
    let failure = match no_way_out {
        Some(cause) => format!("t:solve: {cause}, so it needs a goal"),
        None => format!(
            "t:solve: {goal} was not reached in {ticks} ticks, in which the player got to {} tiles",
            reached.len()
        ),
    };
    Ok(Found {
        frames: solution.as_ref().map(|it| it.frames()).unwrap_or_default(),
        failure: solution.is_none().then_some(failure),
    })
}
