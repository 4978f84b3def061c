//! Calling handlers: the tables they need stay on Lua's stack for a whole run of calls.

use crate::base::geometry::Xy;
use crate::script::host::{Host, Mode};
use crate::sim::physics::{Arg, Contact};
use crate::sim::world::{ClassId, DT, FieldValue, Handler, Slot, Surface};
use mlua::{Lua, Value, ffi};
use std::ffi::{CStr, c_int, c_void};

// Stack indices, in the order that `with_caller` pushes them.
const DESCRIBE: c_int = 1;
const ENTITIES: c_int = 2;
const DISPATCH: c_int = 3;
const SOURCE: c_int = 4;
const FAILURE: c_int = 5;
const RUN_TIMERS: c_int = 6;
const TILES: c_int = 7;

const MOST_ARGS: usize = 8;

// See `lua_calls.h`.
unsafe extern "C-unwind" {
    fn ledge_protect(state: *mut ffi::lua_State, work: Work, data: *mut c_void, describe: c_int) -> c_int;
    fn ledge_push_method(
        state: *mut ffi::lua_State,
        functions: c_int,
        function: i64,
        entities: c_int,
        entity: i64,
    ) -> *const c_void;
    fn ledge_call_with_number(state: *mut ffi::lua_State, number: f64);
}

type Work = unsafe extern "C-unwind" fn(*mut ffi::lua_State, *mut c_void);

/// Exists only within [`with_caller`].
pub struct Caller<'a> {
    state: *mut ffi::lua_State,
    host: &'a Host,
    /// The address of the table at `FAILURE`, which no other kind of frame has there.
    failure: *const c_void,
}

/// Runs `calls` with a [`Caller`]. `source` is what [`Arg::Source`] stands for.
pub fn with_caller<R>(lua: &Lua, host: &Host, source: Value, calls: impl FnOnce(Caller) -> R) -> mlua::Result<R> {
    let tables = &host.tables;
    let mut result = None;
    let (describe, run_timers) = (host.engine_function("describe")?, host.engine_function("run_timers")?);
    let stack = (describe, &tables.entities, &tables.dispatch, source, &tables.failure, run_timers, &tables.tiles);
    // SAFETY: nothing in the closure raises: `Caller` allocates leniently and calls protected. A C function starts
    // with 20 free stack slots, more than `MOST_ARGS` and one table's field need.
    unsafe {
        lua.exec_raw::<()>(stack, |state| {
            let caller = Caller { state, host, failure: ffi::lua_topointer(state, FAILURE) };
            result = Some(host.limits.looking(host.mode.get() == Mode::Drawing, || calls(caller)));
            ffi::lua_settop(state, 0);
        })?;
    }
    result.ok_or_else(|| mlua::Error::runtime("the handlers did not run"))
}

impl Caller<'_> {
    /// Where the dispatch table keeps a class's function for a handler.
    pub fn dispatch_index(class: ClassId, handler: Handler) -> i64 {
        i64::from(class.0) * Handler::ALL.len() as i64 + handler as i64 + 1
    }

    /// Calls the class's function for `handler`, or the entity's own if it may have one. Gives false only if that
    /// returned false and is no update. On an error, gives `None` and leaves what `describe` made of it in the failure
    /// table.
    #[inline(always)]
    pub fn call(&mut self, slot: Slot, class: ClassId, handler: Handler, own: bool, args: &[Arg]) -> Option<bool> {
        let state = self.state;
        self.check_frame();
        assert!(args.len() <= MOST_ARGS);
        // SAFETY: see `with_caller`. The stack is as that left it, and is put back before returning.
        unsafe {
            if !self.push_method(slot, class, handler, own) {
                return Some(true);
            }
            self.host.limits.lenient.set(true);
            for arg in args {
                if let Arg::Number(dt) = *arg { ffi::lua_pushnumber(state, dt) } else { self.push(arg) }
            }
            self.host.limits.lenient.set(false);
            self.finish(args.len() as c_int + 1, !matches!(handler, Handler::Update | Handler::PostUpdate))
        }
    }

    /// Calls an update for each entity that `next` gives, with what [`Caller::call`] needs to know of it. They share one
    /// protected call, which costs as much as a short update does. Stops at one that fails, and returns it.
    #[inline(always)]
    pub fn update_each(
        &mut self,
        handler: Handler,
        mut next: impl FnMut() -> Option<(Slot, ClassId, bool)>,
    ) -> Option<Slot> {
        let (this, mut current) = (&*self, next()?);
        this.check_frame();
        let mut calls = || {
            loop {
                let (slot, class, own) = current;
                // SAFETY: as for `call`. It runs protected, and holds nothing that needs dropping while Lua may raise.
                unsafe {
                    if this.push_method(slot, class, handler, own) {
                        ledge_call_with_number(this.state, DT);
                    }
                }
                let Some(following) = next() else { return };
                current = following;
            }
        };
        (!this.protect(&mut calls)).then_some(current.0)
    }

    /// Runs `work` in this frame. If Lua raises, gives false and leaves the error as [`Caller::call`] does.
    #[inline(always)]
    fn protect<F: FnMut()>(&self, work: &mut F) -> bool {
        unsafe extern "C-unwind" fn run<F: FnMut()>(_: *mut ffi::lua_State, work: *mut c_void) {
            // SAFETY: it is the `work` below, which nothing else uses meanwhile.
            unsafe { (*work.cast::<F>())() }
        }
        // SAFETY: as for `call`. A failure leaves one value on the stack, and the table was made with room for it.
        unsafe {
            let is_ok = ledge_protect(self.state, run::<F>, std::ptr::from_mut(work).cast(), DESCRIBE) == ffi::LUA_OK;
            if !is_ok {
                ffi::lua_rawseti(self.state, FAILURE, 1);
            }
            is_ok
        }
    }

    /// Fires an entity's timers that are due by `now`. Fails as [`Caller::call`] does.
    pub fn run_timers(&mut self, slot: Slot, now: u64) -> Option<()> {
        self.check_frame();
        // SAFETY: as for `call`. None of the pushes allocates.
        unsafe {
            ffi::lua_pushvalue(self.state, RUN_TIMERS);
            self.push_self(slot);
            ffi::lua_pushinteger(self.state, now as i64);
            self.finish(2, false).map(drop)
        }
    }

    /// Panics if Lua has called another function meanwhile, in which the stack's indices mean something else.
    #[inline(always)]
    fn check_frame(&self) {
        // SAFETY: every C function may read this far up its stack, and an empty place has no address.
        assert!(unsafe { ffi::lua_topointer(self.state, FAILURE) } == self.failure, "a Caller was used out of turn");
    }

    /// Calls the function that has been pushed, and puts the stack back. That costs less with no reply.
    #[inline(always)]
    unsafe fn finish(&self, arguments: c_int, wants_reply: bool) -> Option<bool> {
        let state = self.state;
        // SAFETY: as for `call`.
        unsafe {
            let reply = if ffi::lua_pcall(state, arguments, wants_reply.into(), DESCRIBE) == ffi::LUA_OK {
                if !wants_reply {
                    return Some(true);
                }
                Some(ffi::lua_type(state, -1) != ffi::LUA_TBOOLEAN || ffi::lua_toboolean(state, -1) != 0)
            } else {
                // The table was made with room for it.
                ffi::lua_rawseti(state, FAILURE, 1);
                None
            };
            ffi::lua_settop(state, TILES);
            reply
        }
    }

    /// Pushes the function for `handler` and the entity. If there is no function, pushes nothing and gives false.
    #[inline(always)]
    unsafe fn push_method(&self, slot: Slot, class: ClassId, handler: Handler, own: bool) -> bool {
        let (function, entity) = (Self::dispatch_index(class, handler), slot.index() as i64 + 1);
        // SAFETY: as for `call`.
        unsafe {
            let table = ledge_push_method(self.state, DISPATCH, function, ENTITIES, entity);
            if table.is_null() {
                ffi::lua_rawgeti(self.state, DISPATCH, function);
                self.push_self(slot);
            } else {
                self.host.called_entity.set((table.addr(), slot));
            }
            !own || self.prefer_own(handler)
        }
    }

    #[inline(always)]
    unsafe fn push_self(&self, slot: Slot) {
        // SAFETY: as for `call`.
        unsafe {
            self.push_entity(slot);
            self.host.called_entity.set((ffi::lua_topointer(self.state, -1).addr(), slot));
        }
    }

    /// Replaces the function under the entity on top of the stack with the entity's own, if it has one. If there is
    /// then none, takes both off and gives false.
    #[inline(never)]
    unsafe fn prefer_own(&self, handler: Handler) -> bool {
        let (state, name) = (self.state, handler.name());
        // SAFETY: as for `call`, and the value on top is checked to be a table.
        unsafe {
            assert!(ffi::lua_istable(state, -1) != 0, "a slot has no entity");
            self.host.limits.leniently(|| ffi::lua_pushlstring(state, name.as_ptr().cast(), name.len()));
            if ffi::lua_rawget(state, -2) == ffi::LUA_TNIL {
                ffi::lua_pop(state, 1)
            } else {
                ffi::lua_replace(state, -3)
            }
            let has_function = ffi::lua_toboolean(state, -2) != 0;
            if !has_function {
                ffi::lua_pop(state, 2);
            }
            has_function
        }
    }

    #[inline]
    unsafe fn push_entity(&self, slot: Slot) {
        // SAFETY: as for `call`.
        unsafe { ffi::lua_rawgeti(self.state, ENTITIES, slot.index() as i64 + 1) };
    }

    #[inline(never)]
    unsafe fn push(&self, arg: &Arg) {
        let state = self.state;
        // SAFETY: as for `call`. The tables filled here are new, so setting a field runs no metamethod.
        unsafe {
            match *arg {
                Arg::Nil => ffi::lua_pushnil(state),
                Arg::Bool(flag) => ffi::lua_pushboolean(state, flag.into()),
                Arg::Integer(integer) => ffi::lua_pushinteger(state, integer),
                Arg::Number(number) => ffi::lua_pushnumber(state, number),
                Arg::Count(number) => match FieldValue::count(number) {
                    FieldValue::Integer(integer) => ffi::lua_pushinteger(state, integer),
                    _ => ffi::lua_pushnumber(state, number),
                },
                Arg::Entity(slot) => self.push_entity(slot),
                Arg::Source => ffi::lua_pushvalue(state, SOURCE),
                Arg::Impact(impact) => {
                    self.push_motion(impact.direction, impact.velocity);
                    if let Surface::Tile(tile) = impact.surface {
                        ffi::lua_rawgeti(state, TILES, i64::from(tile.0) + 1);
                        ffi::lua_setfield(state, -2, c"tile".as_ptr());
                    } else if let Surface::Entity(slot) = impact.surface {
                        self.push_entity(slot);
                        ffi::lua_setfield(state, -2, c"entity".as_ptr());
                    }
                }
                Arg::Contact(Contact { center, side, velocity, time }) => {
                    self.push_motion(side, velocity);
                    self.set_numbers([(c"x", center.x), (c"y", center.y), (c"time", time)]);
                }
            }
        }
    }

    /// Pushes a table with the fields that impacts and contacts share.
    unsafe fn push_motion(&self, direction: Xy<i8>, velocity: Xy<f64>) {
        // SAFETY: as for `push`.
        unsafe {
            ffi::lua_createtable(self.state, 0, 7);
            for (name, part) in [(c"dx", direction.x), (c"dy", direction.y)] {
                ffi::lua_pushinteger(self.state, part.into());
                ffi::lua_setfield(self.state, -2, name.as_ptr());
            }
            self.set_numbers([(c"vx", velocity.x), (c"vy", velocity.y)]);
        }
    }

    unsafe fn set_numbers<const N: usize>(&self, fields: [(&CStr, f64); N]) {
        for (name, number) in fields {
            // SAFETY: as for `push`.
            unsafe {
                ffi::lua_pushnumber(self.state, number);
                ffi::lua_setfield(self.state, -2, name.as_ptr());
            }
        }
    }
}
