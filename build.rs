//! Compiles Lua from its own sources, unedited, with the changes of `src/script/raw/lua_changes.h`, and sets the size
//! of the stack on Windows.

use std::env;

const FOLDER: &str = "src/script/raw";
const HEADER: &str = "lua_changes.h";
/// What a main thread has on Linux and macOS. Windows gives 1 or 2 MiB, and scripts may nest calls 200 deep.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    compile_lua();
    let target = |part: &str| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "windows" {
        let flag = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo:rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}

fn compile_lua() {
    for header in [HEADER, "lua_tables.h", "lua_calls.h", "lua_fields.h"] {
        println!("cargo:rerun-if-changed={FOLDER}/{header}");
    }
    // `lua-src` has no other way to take a flag.
    let flags = format!("{} -I{FOLDER} -DLUA_USER_H=\"{HEADER}\"", env::var("CFLAGS").unwrap_or_default());
    #[allow(unsafe_code)]
    // SAFETY: there is no other thread yet.
    unsafe {
        env::set_var("CFLAGS", flags);
    }

    let mut build = lua_src::Build::new();
    // Scenes spend their time in Lua, in a debug build too.
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        build.opt_level("2");
    }
    let lua = build.build(lua_src::Lua54);
    println!("cargo:rustc-link-search=native={}", lua.lib_dir().display());
    // Whole, because the linker comes to mlua, which uses it, only later.
    for library in lua.libs() {
        println!("cargo:rustc-link-lib=static:+whole-archive={library}");
    }
}
