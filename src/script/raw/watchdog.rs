//! Switches the time limit's hook on only once a call has run for a while, since any hook halves Lua's speed.
//!
//! Lua allows `lua_sethook` from a signal handler, but not from another thread. So a watchdog thread signals the
//! thread whose call is taking long. Where that cannot be done the hook stays on, as it always does in coroutines.

use mlua::ffi;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

static HOOK: OnceLock<ffi::lua_Hook> = OnceLock::new();

thread_local! {
    /// The state that last began a call on this thread.
    static RUNNING: Cell<*mut ffi::lua_State> = const { Cell::new(std::ptr::null_mut()) };
}

/// What the watchdog sees of one thread.
#[derive(Default)]
struct Pulse {
    calls: AtomicU32,
    /// A signal has been sent, and the hook has not run since.
    signalled: AtomicBool,
}

/// One state's place under the watchdog.
pub struct Watch {
    /// Null after [`Watch::end_for_good`].
    state: Cell<*mut ffi::lua_State>,
    pulse: Arc<Pulse>,
}

impl Watch {
    /// `None` if there can be no watchdog here, or none is wanted. Every state has the same `hook`.
    ///
    /// `state` must stay open until [`Watch::end`].
    pub unsafe fn new(state: *mut ffi::lua_State, hook: ffi::lua_Hook) -> Option<Watch> {
        if std::env::var_os("LEDGE_NO_WATCHDOG").is_some_and(|value| !value.is_empty()) {
            return None;
        }
        HOOK.get_or_init(|| hook);
        let watch = Watch { state: Cell::new(state), pulse: system::this_threads_pulse()? };
        watch.begin_call();
        Some(watch)
    }

    #[inline]
    pub fn begin_call(&self) {
        RUNNING.set(self.state.get());
        self.pulse.calls.store(self.pulse.calls.load(Relaxed).wrapping_add(1), Relaxed);
    }

    /// Asks for another signal if the call goes on. The hook must be off by now.
    pub fn carry_on(&self) {
        self.pulse.signalled.store(false, Relaxed);
    }

    pub fn is_of(&self, state: *mut ffi::lua_State) -> bool {
        self.state.get() == state
    }

    /// No signal reaches the state until a call begins. To be called before it is closed.
    pub fn end(&self) {
        if RUNNING.get() == self.state.get() {
            RUNNING.set(std::ptr::null_mut());
        }
    }

    /// No signal reaches the state again, so its hook must be kept on.
    pub fn end_for_good(&self) {
        self.end();
        self.state.set(std::ptr::null_mut());
    }
}

#[cfg(any(not(unix), target_os = "emscripten"))]
mod system {
    pub fn this_threads_pulse() -> Option<std::sync::Arc<super::Pulse>> {
        None
    }
}

#[cfg(all(unix, not(target_os = "emscripten")))]
mod system {
    use super::{HOOK, Pulse, RUNNING, Relaxed, ffi};
    use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
    use std::time::Duration;

    const INTERVAL: Duration = Duration::from_millis(50);
    /// Nothing else here uses it, and debuggers pass it on without stopping.
    const SIGNAL: libc::c_int = libc::SIGURG;

    struct Watched {
        thread: usize,
        pulse: Arc<Pulse>,
        calls_seen: u32,
    }

    static THREADS: Mutex<Vec<Watched>> = Mutex::new(Vec::new());
    static STARTED: LazyLock<bool> = LazyLock::new(start);

    fn threads() -> MutexGuard<'static, Vec<Watched>> {
        THREADS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a thread on the list for as long as it lives.
    struct Enrolment(Arc<Pulse>);

    impl Drop for Enrolment {
        fn drop(&mut self) {
            threads().retain(|watched| !Arc::ptr_eq(&watched.pulse, &self.0));
        }
    }

    thread_local! {
        static ENROLMENT: Enrolment = enrol();
    }

    pub fn this_threads_pulse() -> Option<Arc<Pulse>> {
        STARTED.then(|| ENROLMENT.with(|enrolment| enrolment.0.clone()))
    }

    fn enrol() -> Enrolment {
        // SAFETY: the set is initialised before use. A parent process may have left the signal blocked.
        let thread = unsafe {
            let mut set = std::mem::zeroed();
            libc::sigemptyset(&mut set);
            libc::sigaddset(&mut set, SIGNAL);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, std::ptr::null_mut());
            libc::pthread_self() as usize
        };
        let pulse = Arc::<Pulse>::default();
        threads().push(Watched { thread, pulse: pulse.clone(), calls_seen: 0 });
        Enrolment(pulse)
    }

    fn start() -> bool {
        // SAFETY: a zeroed `sigaction` is valid, and the handler does only what a signal handler may.
        let installed = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = switch_hook_on as *const () as usize;
            action.sa_flags = libc::SA_RESTART;
            libc::sigaction(SIGNAL, &action, std::ptr::null_mut()) == 0
        };
        installed && std::thread::Builder::new().name("watchdog".into()).spawn(patrol).is_ok()
    }

    fn patrol() {
        loop {
            std::thread::sleep(INTERVAL);
            for Watched { thread, pulse, calls_seen } in threads().iter_mut() {
                let calls = pulse.calls.load(Relaxed);
                if std::mem::replace(calls_seen, calls) != calls {
                    pulse.signalled.store(false, Relaxed);
                } else if !pulse.signalled.swap(true, Relaxed) {
                    // SAFETY: the thread is alive, since it takes itself off this locked list before it ends.
                    unsafe { libc::pthread_kill(*thread as libc::pthread_t, SIGNAL) };
                }
            }
        }
    }

    extern "C" fn switch_hook_on(_: libc::c_int) {
        let state = RUNNING.get();
        if !state.is_null() {
            // SAFETY: the state is open while it is in `RUNNING`, and Lua allows this call from a signal handler.
            unsafe { ffi::lua_sethook(state, HOOK.get().copied(), ffi::LUA_MASKCOUNT, 1) };
        }
    }
}
