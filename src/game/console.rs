//! Lua that is typed at a running game.

use super::Game;
use crate::base::Problem;
use crate::saves::Disk;
use crate::sim::world::{Id, Slot};

#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Command {
    pub text: String,
    /// What `self` is.
    pub entity: Option<Id>,
}

impl Game {
    /// Runs a command between two ticks, as a handler would run. Returns its results as text.
    pub fn console(&mut self, command: &Command, disk: &Disk) -> Result<String, Problem> {
        self.writing_to(disk, |game| game.script.run_command(&command.text, game.slot_of(command.entity)))
    }

    /// Runs it as drawing would run, with the world out of its reach. It can still write to Lua's tables.
    pub fn ask(&self, command: &Command) -> Result<String, Problem> {
        self.script.ask(&command.text, self.slot_of(command.entity))
    }

    /// Whether a command is sure to change nothing.
    pub fn only_reads(&self, command: &Command) -> bool {
        self.script.only_reads(&command.text).unwrap_or(false)
    }

    /// The names that the last word of a command is the start of, in order.
    pub fn completions(&self, command: &Command) -> Vec<String> {
        self.script.completions(&command.text, self.slot_of(command.entity)).unwrap_or_default()
    }

    /// Where the living entity of that id is.
    pub fn slot_of(&self, id: Option<Id>) -> Option<Slot> {
        let (id, world) = (id?, self.world());
        world.occupied().find(|&slot| world.identity(slot).id == id && world.identity(slot).alive)
    }
}
