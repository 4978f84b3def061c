//! The functions that scripts call. Each checks its arguments, calls the core and converts the result.

mod args;
mod camera;
mod compiled;
mod debugging;
mod draw;
mod entity;
mod input;
mod library;
mod natives;
mod options;
mod paths;
mod save;
mod sound;
mod text;
mod time;
mod window;
mod world;

use super::Host;
use mlua::Lua;
use std::rc::Rc;

pub use args::Args;
pub use library::{Access, Library};

pub fn install(lua: &Lua, host: &Rc<Host>) -> mlua::Result<()> {
    for name in ["libraries", "methods", "globals"] {
        host.tables.engine.raw_set(name, lua.create_table()?)?;
    }
    natives::install(lua, host)?;
    entity::install(&Library::methods(lua, host)?)?;
    draw::install_methods(&Library::methods(lua, host)?)?;
    let drawing = Library::global(lua, host, "draw")?;
    draw::install(&drawing)?;
    text::install(&drawing)?;
    draw::install_particles(&Library::global(lua, host, "particles")?)?;
    camera::install(&Library::global(lua, host, "camera")?)?;
    sound::install(&Library::global(lua, host, "sound")?)?;
    save::install(&Library::global(lua, host, "save")?)?;
    window::install(&Library::global(lua, host, "window")?)?;
    let world = Library::global(lua, host, "world")?;
    world::install(&world)?;
    paths::install(&world)?;
    draw::install_ambient(&world)?;
    time::install(&world)?;
    input::install(&Library::global(lua, host, "input")?)
}
