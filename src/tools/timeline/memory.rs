//! The bounds on a timeline's memory, and estimates of what its parts take.

use super::{Input, Interruption, Step};
use crate::base::Data;
use crate::state::Start;
use std::sync::Arc;

/// In bytes. Past either bound the oldest level is forgotten. Snapshots have what is left of both.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// For the starts of the levels before the current one.
    pub starts: usize,
    /// For ticks and edits.
    pub steps: usize,
}

pub const BOUNDS: Bounds = Bounds { starts: 32 << 20, steps: 96 << 20 };

/// About what the allocator adds to each block.
const BLOCK: usize = 24;
/// What an edit costs for each file of the game: a checkpoint after it has lists of its own.
const LISTED_FILE: usize = 200;

pub fn of_start(start: &Start) -> usize {
    let names = start.saves.keys().chain(&start.groups).map(|name| 3 * BLOCK + name.len());
    let data = [&start.args, &start.game].into_iter().chain(start.saves.values().flatten().map(|saved| &saved.data));
    2 * size_of::<Start>() + names.sum::<usize>() + data.map(of_data).sum::<usize>()
}

/// Leaves out its interruptions, which are counted as they are made.
pub fn of_step(step: &Step, last: Option<&Step>) -> usize {
    let shares_input = last.is_some_and(|last| Arc::ptr_eq(&last.input, &step.input));
    let input = if shares_input { 0 } else { 2 * BLOCK + size_of::<Input>() };
    let reasons = step.outcomes.iter().map(|write| 3 * BLOCK + write.refusal.as_ref().map_or(0, String::len));
    size_of::<Step>() + input + BLOCK + size_of_val(&*step.changes) + reasons.sum::<usize>()
}

/// `files` is how many the game has.
pub fn of_interruption(interruption: &Interruption, files: usize) -> usize {
    match interruption {
        Interruption::Edit(changes) => {
            files * LISTED_FILE + changes.iter().map(|it| it.bytes.as_deref().map_or(0, <[u8]>::len)).sum::<usize>()
        }
        Interruption::Command(command) => 3 * BLOCK + command.text.len(),
    }
}

fn of_data(data: &Data) -> usize {
    let block = |capacity: usize| if capacity == 0 { 0 } else { BLOCK + capacity };
    match data {
        Data::Text(text) | Data::Link(text) => block(text.capacity()),
        Data::List(items) => block(items.capacity() * size_of::<Data>()) + items.iter().map(of_data).sum::<usize>(),
        Data::Map(entries) => {
            let inner = entries.iter().map(|(key, value)| of_data(key) + of_data(value));
            block(entries.capacity() * 2 * size_of::<Data>()) + inner.sum::<usize>()
        }
        Data::Nil | Data::Bool(_) | Data::Integer(_) | Data::Number(_) => 0,
    }
}
