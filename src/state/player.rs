//! The player's saved games and chosen keys. They are read before the game starts, so what a script finds here depends
//! only on those and on its own writes.

use crate::base::{Data, Problem};
use crate::level::Action;
use crate::saves::{Disk, Saved, Saves, Write};
use crate::sim::input::{PLAYERS, keys};

pub const SLOT_PREFIX: &str = "slot-";
const BINDINGS: &str = "bindings";
/// In bytes. Escaped, it still fits a file's name.
const LONGEST_SLOT_NAME: usize = 64;

#[derive(Clone, Default)]
pub struct PlayerData {
    pub saves: Saves,
    /// Lent for one call of the game, since `save.write` tells the script at once whether the disk took it.
    pub disk: Disk,
    /// Since the last tick ended.
    pub writes_made: u32,
    // Both wait to be taken as output.
    pub writes: Vec<Write>,
    pub(super) warnings: Vec<Problem>,
}

pub fn check_slot_name(name: &str) -> Result<(), String> {
    let fits = (1..=LONGEST_SLOT_NAME).contains(&name.len());
    if fits { Ok(()) } else { Err(format!("a slot's name takes 1 to {LONGEST_SLOT_NAME} bytes, not {}", name.len())) }
}

impl PlayerData {
    pub fn slot_names(&self) -> Vec<String> {
        self.saves.keys().filter_map(|name| name.strip_prefix(SLOT_PREFIX)).map(str::to_owned).collect()
    }

    pub fn read_save(&self, name: &str) -> Result<Option<Saved>, String> {
        self.saves.get(&format!("{SLOT_PREFIX}{name}")).cloned().transpose().map_err(|cause| cause.to_string())
    }

    /// With no `data`, deletes it.
    pub fn write_save(&mut self, name: &str, data: Option<&Data>) -> Result<(), String> {
        self.write(&format!("{SLOT_PREFIX}{name}"), data)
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
    pub fn bind(&mut self, player: usize, action: &str, keys: Option<Vec<&str>>) -> Result<(), String> {
        let name = binding_name(player, action);
        let mut chosen: Vec<_> = self.chosen().iter().filter(|(other, _)| *other != name).cloned().collect();
        chosen
            .extend(keys.map(|keys| (name, Data::List(keys.into_iter().map(|key| Data::Text(key.into())).collect()))));
        let chosen = Data::Map(chosen);
        let written = self.write(BINDINGS, Some(&chosen));
        written.inspect_err(|_| drop(self.saves.insert(BINDINGS.to_owned(), Ok(Saved { data: chosen, time: 0 }))))
    }

    fn chosen(&self) -> &[(Data, Data)] {
        if let Some(Ok(Saved { data: Data::Map(chosen), .. })) = self.saves.get(BINDINGS) { chosen } else { &[] }
    }

    fn write(&mut self, name: &str, data: Option<&Data>) -> Result<(), String> {
        let number = self.writes_made;
        let in_play = self.disk.outcomes.iter().find(|write| write.number == number);
        let time = in_play.and_then(|write| write.time).or_else(|| self.disk.now());
        // With no clock, each write is a second after the last.
        let next = || self.saves.values().flatten().map(|saved| saved.time).max().unwrap_or(0).saturating_add(1);
        let saved = data.map(|data| Saved { data: data.clone(), time: time.unwrap_or_else(next) });
        let result = match in_play.and_then(|write| write.refusal.clone()) {
            Some(reason) => Err(reason),
            None => self.disk.write(&mut self.saves, name, saved.as_ref(), &mut self.warnings),
        };
        self.writes_made = number.wrapping_add(1);
        self.writes.push(Write { number, refusal: result.clone().err(), time });
        result
    }
}

fn binding_name(player: usize, action: &str) -> Data {
    Data::Text(format!("player_{} {action}", player + 1))
}
