//! What JavaScript calls in place of `main`. `tools/link-web` links each of three programs from only the functions that
//! it needs: the page's engine, what unpacks that engine, and the `ledge` that node runs.
#![allow(unsafe_code)]

use super::{pack, play};
use crate::draw::{Device, Gpu};
use crate::platform::web::Page;
use lzma_rust2::LzmaReader;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;
use std::slice;
use std::time::Duration;

unsafe extern "C" {
    fn emscripten_webgl_get_proc_address(name: *const c_char) -> *const c_void;
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static REPLY: RefCell<CString> = RefCell::default();
}

/// `text` must be a C string, as Emscripten's `ccall` makes of a JavaScript string.
unsafe fn read(text: *const c_char) -> String {
    // SAFETY: the caller says so.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

/// The text lasts until the next reply.
fn reply(text: String) -> *const c_char {
    REPLY.set(CString::new(text).unwrap_or_default());
    REPLY.with_borrow(|text| text.as_ptr())
}

fn with_page<R>(work: impl FnOnce(&mut Page) -> R) -> R {
    PAGE.with_borrow_mut(|page| work(page.as_mut().expect("ledge_start comes first")))
}

/// Starts the game of the pack in `folder`, and returns why it cannot, or nothing. `choices` is a [`play::WebChoices`].
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
unsafe extern "C" fn ledge_start(folder: *const c_char, choices: *const c_char) -> *const c_char {
    // SAFETY: the page passes strings.
    let (folder, choices) = unsafe { (read(folder), read(choices)) };
    let choices = serde_json::from_str(&choices).expect("the page passes on what the pack gave it");
    let game = pack::package::game_in(Path::new(&folder)).ok_or_else(|| "the pack has no manifest".to_owned());
    let started = game.and_then(|game| play::start_in_page(game, choices));
    reply(started.map(|app| PAGE.set(Some(Page::new(app)))).err().unwrap_or_default())
}

#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
unsafe extern "C" fn ledge_frame(milliseconds: f64, events: *const c_char) -> *const c_char {
    // SAFETY: the page passes a string.
    let events = unsafe { read(events) };
    let now = Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0);
    reply(with_page(|page| page.frame(now, &events)).expect("the page and the engine agree on events"))
}

/// Has the GPU draw from now on if `is_current`, and returns why it cannot, or nothing. The page must have made a context
/// of WebGL 2 current if so, and must call again when that is lost.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
unsafe extern "C" fn ledge_use_webgl(is_current: bool) -> *const c_char {
    with_page(|page| page.use_gpu(None));
    // SAFETY: the name outlives the call.
    let find =
        |name: &str| unsafe { emscripten_webgl_get_proc_address(CString::new(name).unwrap_or_default().as_ptr()) };
    // SAFETY: the page says so.
    let gpu = is_current.then(|| unsafe { Device::new(find) }.and_then(Gpu::new)).transpose();
    reply(gpu.map(|gpu| with_page(|page| page.use_gpu(gpu))).err().unwrap_or_default())
}

/// Returns the picture's pixels, or null if the GPU has drawn it.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
extern "C" fn ledge_draw() -> *const u8 {
    with_page(|page| page.draw().map_or(std::ptr::null(), <[u8]>::as_ptr))
}

#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
extern "C" fn ledge_mix(length: usize) -> *const f32 {
    with_page(|page| page.mix(length).as_ptr())
}

/// Unpacks the LZMA in `packed` into `room` bytes at `target`, and returns whether it filled them.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
unsafe extern "C" fn ledge_unpack(packed: *const u8, length: usize, target: *mut u8, room: usize) -> bool {
    // SAFETY: `web/page/download.js` passes two blocks that it has allocated, and filled or cleared.
    let (packed, target) = unsafe { (slice::from_raw_parts(packed, length), slice::from_raw_parts_mut(target, room)) };
    LzmaReader::new_mem_limit(packed, u32::MAX, None).and_then(|mut reader| reader.read_exact(target)).is_ok()
}

/// Runs the `ledge` command with a JSON list of arguments, and returns its exit status.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle))]
unsafe extern "C" fn ledge_command(args: *const c_char) -> u8 {
    // SAFETY: `web/node/ledge.mjs` passes a string.
    let args: Vec<String> = serde_json::from_str(&unsafe { read(args) }).expect("arguments are a list of strings");
    let status = super::run(args);
    (0..u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(u8::MAX)
}
