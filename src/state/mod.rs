//! The state of a running game, but for its Lua heap.

use crate::sim::world::World;
use std::cell::RefCell;

pub struct State {
    pub world: RefCell<World>,
}
