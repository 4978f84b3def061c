//! Entities' fields as text, for the inspector and for saying how a replay differs.

use super::Game;
use crate::script::Listed;
use crate::sim::world::Slot;

/// [`Game::all_fields`] stops at this many, oldest first.
const MOST_ENTITIES: usize = 500;

impl Game {
    /// What there is to tell of an entity, by heading; or with none, of `game` and the world.
    pub fn listing(&self, entity: Option<Slot>) -> Vec<(String, Vec<Listed>)> {
        self.script.listing(entity).unwrap_or_default()
    }

    /// What `game` and the entities hold, by names such as `game.coins` and `player #3.vx`.
    pub fn all_fields(&self) -> Vec<(String, String)> {
        let mut all = Vec::new();
        let mut add = |owner: &str, fields: Vec<(String, String)>| {
            all.extend(fields.into_iter().map(|(name, value)| (format!("{owner}.{name}"), value)));
        };
        add("game", self.script.entries_of(None));
        let slots = self.world().oldest_first();
        for slot in slots.into_iter().take(MOST_ENTITIES) {
            let (owner, state) = (self.world().describe(slot), self.world().class(slot).state.clone());
            let text = |field| self.state().field_text(slot, field, |number| number.to_string());
            let engines = self.state().fields_set(slot).into_iter().filter_map(|it| Some((it.name(), text(it)?)));
            let engines = engines.chain(state.map(|state| ("state", state.to_string())));
            add(&owner, self.script.entries_of(Some(slot)));
            add(&owner, engines.map(|(name, value)| (name.to_owned(), value)).collect());
        }
        all
    }

    /// `{player, enemy}`.
    pub fn group_names(&self, bits: u64) -> String {
        self.state().group_names(bits)
    }
}
