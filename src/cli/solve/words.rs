//! What the solver has found, for people. Only a witness is a proof, so nothing is ever called unreachable.

use super::keeping::error_of;
use crate::base::Problem;
use crate::base::geometry::{Point, Rect};
use crate::cli::terminal::{BAD, DOUBTFUL, counted};
use crate::game::Game;
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::solver::{Ending, Findings, Witness};
use std::path::Path;

const MOST_LISTED: usize = 100;
const MOST_LINES_OF_INPUT: usize = 12;

pub fn place(problem: &Problem) -> String {
    problem.line.map_or(problem.file.clone(), |line| format!("{}:{line}", problem.file))
}

fn length(witness: &Witness) -> String {
    format!("{} ({:.1} s)", counted(witness.ticks(), "tick"), witness.ticks() as f64 / TICKS_PER_SECOND)
}

fn position(rect: &Rect) -> String {
    let center = rect.center_px();
    format!("x = {:.0}, y = {:.0}", center.x, center.y)
}

/// Whether the level is solved, and how or why not. `kept` is an earlier witness that still works.
pub fn verdict(findings: &Findings, no_way_out: Option<&str>, kept: Option<&Path>) -> Result<String, String> {
    let Findings { ticks, was_stopped, .. } = findings;
    match (&findings.solution, kept, no_way_out) {
        (Some(witness @ Witness { ending: Some(Ending::Goal(Some(next))), .. }), ..) => {
            Ok(format!("solved in {} of play, on to {next}; searched {ticks} ticks", length(witness)))
        }
        (_, Some(path), _) => Ok(format!("solved by {}, which still works", path.display())),
        (.., Some(cause)) => Err(cause.to_owned()),
        _ if *was_stopped => {
            Err(format!("another level was not reached in {ticks} ticks, when the search was stopped"))
        }
        _ => Err(format!("another level was not reached in {ticks} ticks")),
    }
}

/// `game` is at the level's start.
pub fn details(findings: &Findings, game: &Game, is_survey: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(furthest) = findings.furthest.as_ref().filter(|it| it.ticks() > 0) {
        lines.push(reach(findings, game));
        let end = furthest.path.last().map(position).unwrap_or_default();
        lines.push(format!("the furthest place was {end}, after {}", length(furthest)));
    }
    for (fault, error) in findings.faults.iter().filter_map(|fault| Some((fault, error_of(fault)?))) {
        lines.push(format!("{BAD}script error{BAD:#} after {}: {error}", length(fault)));
        let input = fault.as_lines(&game.content().settings.actions, 0);
        let is_short = input.len() <= MOST_LINES_OF_INPUT;
        let input = if is_short { input } else { vec!["--to-scene writes the input that leads to it".to_owned()] };
        lines.extend(input.iter().map(|line| format!("    {line}")));
    }
    for trap in &findings.traps {
        let (place, tiles) =
            (trap.way_in.path.last().map(position).unwrap_or_default(), counted(trap.tiles.len(), "tile"));
        lines.push(format!("{DOUBTFUL}possible trap{DOUBTFUL:#} at {place} ({tiles}), after {}", length(&trap.way_in)));
    }
    for original in findings.untouched.iter().take(MOST_LISTED) {
        let (name, placement) = (&original.name, original.placement.as_deref().unwrap_or_default());
        lines
            .push(format!("{DOUBTFUL}never touched{DOUBTFUL:#}: {name} at {} ({placement})", position(&original.rect)));
    }
    if is_survey {
        let Findings { untouched, faults, .. } = findings;
        // A trap is a place from which the goal was not reached. With no solution that is every place, so none is
        // counted.
        let traps = findings.solution.as_ref().map(|_| format!(", {}", counted(findings.traps.len(), "possible trap")));
        let (tiles, errors) = (counted(findings.reached.len(), "tile"), counted(faults.len(), "script error"));
        lines.push(format!(
            "survey: {tiles} reached, {} not touched{}, {errors}",
            untouched.len(),
            traps.unwrap_or_default()
        ));
    }
    lines
}

fn reach(findings: &Findings, game: &Game) -> String {
    let world = game.world();
    let (terrain, tiles) = (world.terrain(), counted(findings.reached.len(), "tile"));
    let area = findings.reached.iter().map(|&tile| terrain.cell_rect(tile)).reduce(|a, b| a.union(&b));
    let px = |point: Point| point.map(crate::base::geometry::to_px);
    let (area, size) = (area.unwrap_or_default().intersection(&terrain.bounds()), px(terrain.bounds().size()));
    let (min, max) = (px(area.min), px(area.max));
    format!(
        "the player got to {tiles}: x from {} to {}, y from {} to {}, in a level of {} by {}",
        min.x, max.x, min.y, max.y, size.x, size.y
    )
}
