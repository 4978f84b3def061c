//! Running the game's Lua on behalf of the phases, within the time limit.

use super::Host;
use super::budget::{self, Budget};
use super::errors::{OUT_OF_MEMORY, described, problem};
use super::raw::{Caller, with_caller};
use crate::base::Problem;
use crate::sim::physics::{Arg, Handlers, Stage, update_one_by_one};
use crate::sim::world::{ClassId, Handler, Slot, World};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Value};
use std::cell::RefCell;
use std::time::Instant;

/// After this many errors in one tick, each handler that fails is skipped for the rest of it.
const MANY_FAILURES: usize = 100;

/// Calls handlers and keeps the first error, so that a tick always runs to its end.
pub struct LuaHandlers<'a> {
    lua: &'a Lua,
    pub(super) host: &'a Host,
    caller: Caller<'a>,
    /// False when a handler caused these calls, and they count towards its time.
    outermost: bool,
    profiled: bool,
    error: Option<Problem>,
    failures: usize,
    /// What has met a limit, by class and handler (`None` for timers). A crowd of them would take seconds each.
    stuck: Vec<(ClassId, Option<Handler>)>,
}

impl Host {
    /// Runs `work` with a stage whose handlers are the game's. Fails with the first error among them.
    pub(super) fn on_stage<R>(
        &self,
        lua: &Lua,
        source: Value,
        work: impl FnOnce(&mut Stage<LuaHandlers>) -> R,
    ) -> Result<R, Problem> {
        let outcome = self.timed(&budget::HANDLER, |outermost| {
            with_caller(lua, self, source, |caller| {
                let profiled = outermost && self.state.profile.borrow().is_some();
                let mut handlers = LuaHandlers {
                    lua,
                    host: self,
                    caller,
                    outermost,
                    profiled,
                    error: None,
                    failures: 0,
                    stuck: Vec::new(),
                };
                let result = work(&mut Stage { world: &self.state.world, handlers: &mut handlers });
                handlers.error.map_or(Ok(result), Err)
            })
        });
        outcome.map_err(|error| problem(&error))?
    }

    /// Calls a function of the engine's own Lua on a budget, and places any error in the game's code.
    pub(super) fn protected<R: FromLuaMulti>(
        &self,
        lua: &Lua,
        budget: &'static Budget,
        name: &'static str,
        args: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        self.timed(budget, |_| self.call_engine(lua, name, args))
    }

    pub(super) fn call_engine<R: FromLuaMulti>(
        &self,
        lua: &Lua,
        name: &'static str,
        args: impl IntoLuaMulti,
    ) -> Result<R, Problem> {
        let call = || {
            let (protect, function) = (self.engine_function("protect")?, self.engine_function(name)?);
            let (ok, mut results): (bool, MultiValue) = protect.call((function, args))?;
            if ok {
                R::from_lua_multi(results, lua)
            } else {
                Err(described(&results.pop_front().unwrap_or_default()).into())
            }
        };
        call().map_err(|error| self.name_the_limit(problem(&error)))
    }

    /// Once time is up that is the error, though Lua may have gone on to run out of memory or stack.
    fn name_the_limit(&self, error: Problem) -> Problem {
        let overtime = self.limits.overtime();
        if self.limits.expired() && !error.message.starts_with(&overtime) { error.saying(overtime) } else { error }
    }

    /// Gives `work` a budget, unless it is part of something that already has one. Tells `work` which.
    fn timed<R>(&self, budget: &'static Budget, work: impl FnOnce(bool) -> R) -> R {
        if self.on_the_clock.replace(true) {
            return work(false);
        }
        let result = self.limits.within(budget, || work(true));
        self.on_the_clock.set(false);
        result
    }
}

impl LuaHandlers<'_> {
    /// Calls a function of the engine's own Lua, as one more handler.
    pub(super) fn run(&mut self, name: &'static str, args: impl IntoLuaMulti) -> Result<(), Problem> {
        self.restart_clock();
        self.host.call_engine(self.lua, name, args)
    }

    /// Runs a handler whose arguments are not [`Arg`]s, if the entity lives and has it.
    pub(super) fn call_with(&mut self, slot: Slot, handler: Handler, args: impl IntoLuaMulti) {
        let identity = self.host.state.world.borrow().identity(slot).clone();
        if identity.alive && identity.handlers.has(handler) && !self.stuck.contains(&(identity.class, Some(handler))) {
            let entity = self.host.entity_table(slot).map_err(|error| problem(&error));
            if let Err(error) = entity.and_then(|entity| self.run("call_handler", (entity, handler.name(), args))) {
                self.blame(slot, Some(handler), error);
            }
        }
    }

    /// Emits a signal that has no arguments.
    pub fn signal(&mut self, signal: &'static str) {
        if let Err(error) = self.run("emit_now", signal) {
            self.fail(Problem { message: format!("{} (in a listener for \"{signal}\")", error.message), ..error });
        }
    }

    pub fn fail(&mut self, error: Problem) {
        self.error.get_or_insert(error);
    }

    #[inline]
    fn restart_clock(&self) {
        if self.outermost {
            self.host.limits.restart_clock();
        }
    }

    #[cold]
    fn charge(&self, slot: Slot, handler: &'static str, began: Instant) {
        let (took, world) = (began.elapsed(), self.host.state.world.borrow());
        let owner = world.classes.type_name(world.class(slot).ancestry[0]).clone();
        self.host.state.profile(|profile| profile.add_call(owner, handler, took));
    }

    /// For when the caller has just failed.
    #[cold]
    fn blame_caller(&mut self, slot: Slot, handler: Option<Handler>) {
        let failure = self.host.tables.failure.raw_get(1).unwrap_or_default();
        self.blame(slot, handler, described(&failure));
    }

    #[cold]
    fn blame(&mut self, slot: Slot, handler: Option<Handler>, error: Problem) {
        let (mut error, world) = (self.host.name_the_limit(error), self.host.state.world.borrow());
        self.failures += 1;
        let is_costly = [OUT_OF_MEMORY, "stack overflow"].iter().any(|limit| error.message.starts_with(limit));
        if self.host.limits.expired() || is_costly || self.failures >= MANY_FAILURES {
            self.stuck.push((world.identity(slot).class, handler));
        }
        // The innermost handler is the one that failed; the traceback has the rest.
        if !error.message.ends_with(')') || !error.message.contains(" (in ") {
            let culprit = handler.map_or("a timer or task", Handler::name);
            error.message = format!("{} (in {culprit} of {})", error.message, world.describe(slot));
        }
        if error.file.is_empty()
            && let Some(handler) = handler
        {
            drop(world);
            let place = self.host.entity_table(slot).and_then(|entity| entity.get::<Function>(handler.name()));
            if let Ok(info) = place.map(|function| function.info()) {
                error.file = info.source.unwrap_or_default().trim_start_matches('@').to_owned();
                error.line = info.line_defined.map(|line| line as u32);
            }
        }
        self.fail(error);
    }
}

impl Handlers for LuaHandlers<'_> {
    #[inline(always)]
    fn call(&mut self, slot: Slot, handler: Handler, mut args: &[Arg]) -> bool {
        let world = self.host.state.world.borrow();
        let (class, own) = (world.identity(slot).class, world.identity(slot).own_handlers.has(handler));
        if handler.details_at().is_some() && !own && !world.class(slot).detailed.has(handler) {
            args = &args[..args.len() - 1];
        }
        drop(world);
        if !self.stuck.is_empty() && self.stuck.contains(&(class, Some(handler))) {
            return true;
        }
        self.restart_clock();
        let began = self.profiled.then(Instant::now);
        let reply = self.caller.call(slot, class, handler, own, args);
        if let Some(began) = began {
            self.charge(slot, handler.name(), began);
        }
        reply.unwrap_or_else(|| {
            self.blame_caller(slot, Some(handler));
            true
        })
    }

    #[inline(always)]
    fn update_each(&mut self, world: &RefCell<World>, handler: Handler, mut next: impl FnMut(&World) -> Option<Slot>) {
        while self.outermost && !self.profiled && self.stuck.is_empty() {
            let limits = &*self.host.limits;
            let failed = self.caller.update_each(
                handler,
                #[inline(always)]
                || {
                    let world = world.borrow();
                    let slot = next(&world)?;
                    let identity = world.identity(slot);
                    let callee = (slot, identity.class, identity.own_handlers.has(handler));
                    limits.restart_clock();
                    Some(callee)
                },
            );
            let Some(slot) = failed else { return };
            self.blame_caller(slot, Some(handler));
        }
        update_one_by_one(self, world, handler, next);
    }

    fn run_timers(&mut self, slot: Slot) {
        let world = self.host.state.world.borrow();
        let (class, now) = (world.identity(slot).class, world.now(slot));
        drop(world);
        if self.stuck.contains(&(class, None)) {
            return self.host.state.world.borrow_mut().set_alarm(slot, now + 1);
        }
        self.restart_clock();
        if self.caller.run_timers(slot, now).is_none() {
            self.blame_caller(slot, None);
        }
    }

    fn fault(&mut self, message: String) {
        self.fail(Problem::new(message));
    }
}
