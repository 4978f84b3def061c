//! The calls of a scene's `t` that see and hear the game.

use super::controls::Methods;
use crate::assets::{self, paths};
use crate::draw::{Color, Image, ParticleView};
use crate::game::Game;
use crate::script::errors::refuse;
use crate::sim::world::Range;
use std::sync::Arc;

pub fn install(t: &Methods) -> mlua::Result<()> {
    t.add("screenshot", |game, args| {
        let (path, files) = (args.text("path")?, game.content().files.clone());
        if paths::extension(&path) != "png" {
            return refuse(format!("t:screenshot: the path must end in .png, and \"{path}\" does not"));
        }
        let png = picture(game)?.to_png().or_else(refuse)?;
        assets::write_inside(&files, &path, &png).or_else(|problem| refuse(format!("t:screenshot: {problem}")))
    })?;
    t.add("pixel", |game, args| {
        let (x, y) = (args.number("x", Range::NotNegative)? as usize, args.number("y", Range::NotNegative)? as usize);
        let image = picture(game)?;
        if x >= image.width() || y >= image.height() {
            return refuse(format!("t:pixel: {x}, {y} is off the screen of {} x {}", image.width(), image.height()));
        }
        Ok(hex(image.get(x, y)))
    })?;
    t.add("particles", |game, args| {
        let tables = game.particles().into_iter().map(|particle| particle_table(args.lua, game, &particle));
        tables.collect::<mlua::Result<Vec<_>>>()
    })?;
    t.add("sounds", |game, _| Ok(game.take_started_sounds().iter().map(|name| name.to_string()).collect::<Vec<_>>()))
}

/// As `#rrggbb`.
fn hex(Color([red, green, blue, _]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn particle_table(lua: &mlua::Lua, game: &Game, particle: &ParticleView) -> mlua::Result<mlua::Table> {
    let &ParticleView { position, velocity, size, age, life, color, ref sprite } = particle;
    let motion = [("x", position.x), ("y", position.y), ("vx", velocity.x), ("vy", velocity.y)];
    let table = lua.create_table_from(motion.into_iter().chain([("size", size), ("age", age), ("life", life)]))?;
    table.raw_set("color", hex(color))?;
    let pictures = game.content().pictures.clone();
    let named = sprite.as_ref().and_then(|sprite| pictures.sprites.iter().find(|(_, it)| Arc::ptr_eq(it, sprite)));
    table.raw_set("sprite", named.map(|(name, _)| &**name))?;
    Ok(table)
}

fn picture(game: &Game) -> mlua::Result<Image> {
    let frame = game.draw(false);
    frame.error.map_or_else(|| Ok(frame.list.to_image()), |error| Err(error.into()))
}
