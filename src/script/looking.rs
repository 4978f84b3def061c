//! Reading what scripts hold, for recordings and the inspector. Nothing here changes it.

use super::errors::problem;
use super::{Script, entities, raw};
use crate::base::Problem;
use crate::sim::world::Slot;
use mlua::LuaString;

impl Script {
    /// The same for equal plain data, in whatever order it was written. A `game` with too many entries gives 0.
    pub fn quick_digest_of_game(&self) -> u64 {
        raw::digest_of(self.lua(), &self.host.tables.game).unwrap_or(0)
    }

    /// The game's own fields of an entity, as text: those that it has written, and those that its type gives it.
    pub fn fields_of_entity(&self, slot: Slot) -> Result<(String, String), Problem> {
        let entity = entities::table(&self.host, slot).map_err(|error| problem(&error))?;
        let (own, defaults): (LuaString, LuaString) = self.protected("list_fields", entity)?;
        Ok((own.to_string_lossy(), defaults.to_string_lossy()))
    }
}
