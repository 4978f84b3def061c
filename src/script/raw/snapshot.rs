//! A copy of a Lua state that can be put back: closures, suspended coroutines and the collector's own books.
//!
//! The bytes of the [`heap`](super::heap) are all of Lua. What makes it sound is that nothing outside them may depend on
//! what they hold now:
//!
//! - No call is under way, in Lua or from it.
//! - No userdata owns a Rust value that could be dropped meanwhile: see `functions.rs`. Ledge makes no other userdata.
//! - mlua's handles are places on the stack of a thread of its own, which must hold just what it held then.

use super::heap::HeapCopy;
use super::{Vm, function};
use crate::sim::world::Row;
use mlua::{Function, Lua, Table, ffi};
use std::ffi::{c_int, c_void};

/// mlua's stack grows with the most handles that there have been at once, and the deepest that calls have nested. Each
/// time it does, earlier snapshots are of no more use, so it starts with room for this much.
const HANDLES: usize = 1000;
const NESTED_CALLS: u32 = 24;

pub struct Snapshot {
    state: *mut ffi::lua_State,
    heap: HeapCopy,
    handles: Vec<(c_int, *const c_void)>,
    removed: Vec<(usize, Row)>,
    used: usize,
    births: i64,
    last_looked_at: i64,
}

impl Vm {
    /// To be called once, before the first snapshot.
    pub fn make_room_for_handles(&self) -> mlua::Result<()> {
        let nest = |_: &Lua, (this, depth): (Function, u32)| match depth {
            0 => Ok(()),
            _ => this.call((&this, depth - 1)),
        };
        let nest = function(self.lua(), self.limits(), nest, |lua, _| lua.create_table())?;
        nest.call::<()>((&nest, NESTED_CALLS))?;
        drop((0..HANDLES).map(|_| self.lua().globals()).collect::<Vec<Table>>());
        Ok(())
    }

    /// About what a snapshot would take, in bytes.
    pub fn snapshot_size(&self) -> usize {
        self.limits().heap.borrow().size() + self.limits().removed.bytes()
    }

    /// `None` within a call, and for good once mlua has raised an error of its own.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let limits = self.limits();
        Some(Snapshot {
            state: self.state,
            handles: self.handles_at_rest()?,
            heap: limits.heap.borrow().copy(),
            removed: limits.removed.to_list(),
            used: limits.used.get(),
            births: limits.births.get(),
            last_looked_at: limits.last_looked_at.get(),
        })
    }

    /// False, and no change, if that would not be sound.
    pub fn restore(&self, snapshot: &Snapshot) -> bool {
        // A snapshot keeps its state's memory, so no other state can have that address.
        if snapshot.state != self.state || self.handles_at_rest().as_ref() != Some(&snapshot.handles) {
            return false;
        }
        let limits = self.limits();
        // The watchdog's signal must not find the state half written.
        limits.watch.get().into_iter().for_each(|watch| watch.end());
        // SAFETY: it is this state's own copy, and the rules at the top of this file hold.
        unsafe { limits.heap.borrow_mut().put_back(&snapshot.heap) };
        limits.removed.set_list(&snapshot.removed);
        limits.used.set(snapshot.used);
        limits.births.set(snapshot.births);
        limits.last_looked_at.set(snapshot.last_looked_at);
        limits.restart_clock();
        true
    }

    /// The type and address of each value on mlua's stack, if no call is under way.
    fn handles_at_rest(&self) -> Option<Vec<(c_int, *const c_void)>> {
        let (state, stack) = (self.state, self.handle_stack);
        // SAFETY: both threads live as long as `self`, a zeroed frame is valid, and none of these calls raises.
        unsafe {
            let is_running = ffi::lua_gettop(state) != 0 || ffi::lua_getstack(state, 0, &mut std::mem::zeroed()) != 0;
            let handle = |index| (ffi::lua_type(stack, index), ffi::lua_topointer(stack, index));
            (!is_running && self.limits().open_calls.get() == 0)
                .then(|| (1..=ffi::lua_gettop(stack)).map(handle).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vm() -> Vm {
        let vm = Vm::new().unwrap();
        vm.make_room_for_handles().unwrap();
        vm
    }

    #[test]
    fn closures_and_suspended_coroutines_go_back() {
        let vm = vm();
        let source = "local sum = 0
            step = coroutine.wrap(function() for i = 1, 99 do sum = sum + i coroutine.yield(sum) end end)";
        vm.lua().load(source).exec().unwrap();
        let step = || vm.lua().load("collectgarbage() return step()").eval::<i64>().unwrap();
        assert_eq!(step(), 1);
        let early = vm.snapshot().unwrap();
        assert_eq!([step(), step()], [3, 6]);
        let late = vm.snapshot().unwrap();
        vm.lua().load("step = nil collectgarbage()").exec().unwrap();
        assert!(vm.restore(&early) && step() == 3);
        assert!(vm.restore(&late) && step() == 10);
    }

    #[test]
    fn a_snapshot_is_refused_by_another_state_and_while_a_newer_handle_lives() {
        let [vm, other] = [vm(), vm()];
        let snapshot = vm.snapshot().unwrap();
        assert!(!other.restore(&snapshot));
        let newer = vm.lua().create_table().unwrap();
        assert!(!vm.restore(&snapshot));
        drop(newer);
        assert!(vm.restore(&snapshot));
    }

    #[test]
    fn a_functions_own_errors_leave_snapshots_whole_and_those_of_mlua_end_them() {
        let vm = vm();
        let fail = |_: &Lua, _: i64| Err::<(), _>(mlua::Error::runtime("no"));
        let fail = function(vm.lua(), vm.limits(), fail, |lua, _| lua.create_table()).unwrap();
        let raised = |argument| vm.lua().load(format!("return type(select(2, pcall(..., {argument})))"));
        let snapshot = vm.snapshot().unwrap();
        assert_eq!(raised("1").call::<String>(&fail).unwrap(), "table");
        assert!(vm.restore(&snapshot));
        assert_eq!(raised("{}").call::<String>(&fail).unwrap(), "userdata");
        assert!(!vm.restore(&snapshot) && vm.snapshot().is_none());
    }
}
