//! The one way, besides each tick's input, by which anything outside a game reaches its scripts.
//!
//! What scripts can learn here is fixed by two things: the store's records at some moment, and the [`Arrival`]s since.
//! To replay, start from [`Outside::replaying`] those records, and [`Outside::expect`] each tick's arrivals before it.

use crate::base::{Data, Problem};
use crate::level::Action;
use crate::saves::{Saves, Store};
use crate::sim::input::{PLAYERS, keys};

pub const SLOT_PREFIX: &str = "slot-";
const BINDINGS: &str = "bindings";
/// In bytes. Escaped, it still fits a file's name.
const LONGEST_SLOT: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Arrival {
    /// The key or pad button for a waiting `input.capture`.
    Key(&'static str),
    /// A write was refused. Writes count from 0 since the arrivals were last taken.
    WriteFailed { write: u32, reason: String },
}

#[derive(Debug, Default)]
pub struct Outside {
    store: Store,
    /// Those still to take effect, and those that have.
    expected: Vec<Arrival>,
    arrived: Vec<Arrival>,
    writes: u32,
}

impl Outside {
    pub fn new(store: Store) -> Outside {
        Outside { store, ..Outside::default() }
    }

    /// Starts from `records`, and never touches the disk.
    pub fn replaying(records: Saves) -> Outside {
        Outside::new(Store::in_memory(records))
    }

    /// From now on, writes reach the disk where those of `other` did.
    pub fn take_folder_of(&mut self, other: &mut Outside) {
        self.store.take_folder_of(&mut other.store);
    }

    /// Every save and remembered binding, as they are now.
    pub fn records(&self) -> &Saves {
        self.store.records()
    }

    /// Has `arrival` happen in the next tick.
    pub fn expect(&mut self, arrival: Arrival) {
        self.expected.push(arrival);
    }

    /// What has arrived since this was last called. Call it after each tick, when recording or replaying.
    pub fn take_arrivals(&mut self) -> Vec<Arrival> {
        self.writes = 0;
        self.expected.retain(|arrival| matches!(arrival, Arrival::Key(_)));
        std::mem::take(&mut self.arrived)
    }

    pub fn take_warnings(&mut self) -> Vec<Problem> {
        self.store.take_warnings()
    }

    pub fn has_key(&self) -> bool {
        self.expected.iter().any(|arrival| matches!(arrival, Arrival::Key(_)))
    }

    pub(super) fn take_key(&mut self) -> Option<&'static str> {
        match self.arrive(|arrival| matches!(arrival, Arrival::Key(_))) {
            Some(Arrival::Key(name)) => Some(name),
            _ => None,
        }
    }

    /// Fails for a name that cannot be a slot's.
    pub(super) fn check_slot(slot: &str) -> Result<(), String> {
        let fits = (1..=LONGEST_SLOT).contains(&slot.len());
        if fits { Ok(()) } else { Err(format!("a slot's name takes 1 to {LONGEST_SLOT} bytes, not {}", slot.len())) }
    }

    pub(super) fn slots(&self) -> Vec<String> {
        self.records().keys().filter_map(|name| name.strip_prefix(SLOT_PREFIX)).map(str::to_owned).collect()
    }

    pub(super) fn read_slot(&self, slot: &str) -> Result<Option<Data>, String> {
        self.records().get(&format!("{SLOT_PREFIX}{slot}")).cloned().transpose().map_err(|fault| fault.to_string())
    }

    /// With no `data`, empties the slot.
    pub(super) fn write_slot(&mut self, slot: &str, data: Option<&Data>) -> Result<(), String> {
        self.put(&format!("{SLOT_PREFIX}{slot}"), data)
    }

    /// `actions`, with the keys that the player has chosen in place of the game's.
    pub fn rebound(&self, actions: &[Action]) -> Vec<Action> {
        let mut actions = actions.to_vec();
        for action in &mut actions {
            for player in 0..PLAYERS {
                let name = binding_name(player, &action.name);
                if let Some((_, Data::List(chosen))) = self.chosen().iter().find(|(other, _)| *other == name) {
                    let known = |key: &Data| if let Data::Text(key) = key { keys::canonical(key).ok() } else { None };
                    action.bindings[player] = chosen.iter().filter_map(known).map(str::to_owned).collect();
                }
            }
        }
        actions
    }

    /// Remembers a player's keys for an action, or with none, forgets them. They hold for this run even on an error.
    pub(super) fn bind(&mut self, player: usize, action: &str, keys: Option<Vec<&str>>) -> Result<(), String> {
        let name = binding_name(player, action);
        let mut chosen: Vec<_> = self.chosen().iter().filter(|(other, _)| *other != name).cloned().collect();
        chosen
            .extend(keys.map(|keys| (name, Data::List(keys.into_iter().map(|key| Data::Text(key.into())).collect()))));
        let chosen = Data::Map(chosen);
        self.put(BINDINGS, Some(&chosen)).inspect_err(|_| self.store.keep_in_memory(BINDINGS, chosen.clone()))
    }

    fn chosen(&self) -> &[(Data, Data)] {
        if let Some(Ok(Data::Map(chosen))) = self.records().get(BINDINGS) { chosen } else { &[] }
    }

    fn put(&mut self, name: &str, data: Option<&Data>) -> Result<(), String> {
        let this = self.writes;
        self.writes = self.writes.wrapping_add(1);
        match self.arrive(|arrival| matches!(arrival, Arrival::WriteFailed { write, .. } if *write == this)) {
            Some(Arrival::WriteFailed { reason, .. }) => Err(reason),
            _ => self.store.put(name, data).inspect_err(|reason| {
                self.arrived.push(Arrival::WriteFailed { write: this, reason: reason.clone() });
            }),
        }
    }

    fn arrive(&mut self, wanted: impl Fn(&Arrival) -> bool) -> Option<Arrival> {
        let arrival = self.expected.remove(self.expected.iter().position(wanted)?);
        self.arrived.push(arrival.clone());
        Some(arrival)
    }
}

fn binding_name(player: usize, action: &str) -> Data {
    Data::Text(format!("player_{} {action}", player + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_meets_the_same_failed_write_with_no_disk() {
        let home = tempfile::tempdir().unwrap();
        let in_the_way = tempfile::NamedTempFile::new_in(&home).unwrap();
        let mut live = Outside::new(Store::open(in_the_way.path().join("saves")));
        let mut replay = Outside::replaying(live.records().clone());
        let save = |outside: &mut Outside| (outside.write_slot("a", Some(&Data::List(Vec::new()))), outside.slots());
        let played = save(&mut live);
        live.take_arrivals().into_iter().for_each(|arrival| replay.expect(arrival));
        assert!(played.0.is_err());
        assert_eq!(save(&mut replay), played);
        assert_eq!(save(&mut replay), (Ok(()), vec!["a".to_owned()]));
    }
}
