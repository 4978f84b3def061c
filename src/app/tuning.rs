//! Editing the inspector's numbers and flags. Each edit is a command of the console, and so is on the timeline.

use super::App;
use crate::game::{Listed, Tunable};

/// A number nearer to 0 than this, and not whole, moves by tenths.
const FINE: f64 = 10.0;

/// As Lua writes it, after so many `steps` up or down.
fn moved(value: Tunable, steps: i64) -> String {
    match value {
        Tunable::Bool(flag) => (!flag).to_string(),
        Tunable::Integer(integer) => integer.saturating_add(steps).to_string(),
        Tunable::Number(number) => {
            let step = if number.abs() < FINE { 0.1 } else { 1.0 };
            format!("{:?}", ((number + steps as f64 * step) * 1e6).round() / 1e6 + 0.0)
        }
    }
}

impl App {
    fn entries(&self) -> Vec<Listed> {
        let sections = self.game_in_view().map(|game| self.inspector.sections(game)).unwrap_or_default();
        sections.into_iter().flat_map(|(_, entries)| entries).collect()
    }

    /// While the game is being played the keys are its own. Otherwise Tab takes them for the inspector.
    pub(super) fn is_tuning_key(&self, name: &str) -> bool {
        let is_for_entry = ["up", "down", "left", "right", "enter", "escape"].contains(&name);
        !self.is_live()
            && self.inspector.is_open()
            && (name == "tab" || is_for_entry && self.inspector.selected.is_some())
    }

    pub(super) fn tuning_key(&mut self, name: &str) {
        match name {
            "tab" | "down" => self.move_selection(1),
            "up" => self.move_selection(-1),
            "left" => self.nudge(-1),
            "right" => self.nudge(1),
            "enter" => self.inspector.selected.into_iter().for_each(|index| self.click_entry(index)),
            _ => self.inspector.selected = None,
        }
    }

    /// From the last entry it goes round to the first.
    pub(super) fn move_selection(&mut self, by: isize) {
        let count = self.entries().len().max(1) as isize;
        let from = self.inspector.selected.map_or(if by > 0 { -1 } else { 0 }, |index| index as isize);
        self.inspector.selected = Some((from + by).rem_euclid(count) as usize);
    }

    fn selected_value(&self) -> Option<(String, Tunable)> {
        self.entries().into_iter().nth(self.inspector.selected?)?.tunable
    }

    fn nudge(&mut self, steps: i64) {
        let Some((place, value)) = self.selected_value() else { return };
        self.enter_command(format!("{place} = {}", moved(value, steps)));
        // A default that has been written is listed among the entity's own fields.
        let is_it = |entry: &Listed| entry.tunable.as_ref().is_some_and(|(other, _)| *other == place);
        self.inspector.selected = self.entries().iter().position(is_it).or(self.inspector.selected);
    }

    /// Turns a flag over. For a number, opens the console, ready for the new value.
    pub(super) fn click_entry(&mut self, index: usize) {
        self.inspector.selected = Some(index);
        match self.selected_value() {
            Some((_, Tunable::Bool(_))) => self.nudge(1),
            Some((place, _)) => {
                self.console.line.set(format!("{place} = "));
                if !self.console.is_open {
                    self.toggle_console();
                }
            }
            None => {}
        }
    }
}
