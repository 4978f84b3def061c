//! The calls of a scene's `t` that see and hear the game.

use super::controls::Methods;
use crate::assets::{self, paths};
use crate::draw::Image;
use crate::game::Game;
use crate::script::errors::refuse;
use crate::sim::world::Range;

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
        let [red, green, blue, _] = image.get(x, y).0;
        Ok(format!("#{red:02x}{green:02x}{blue:02x}"))
    })?;
    t.add("sounds", |game, _| Ok(game.take_started_sounds().iter().map(|name| name.to_string()).collect::<Vec<_>>()))
}

fn picture(game: &Game) -> mlua::Result<Image> {
    let frame = game.draw(false);
    frame.error.map_or_else(|| Ok(frame.list.to_image()), |error| Err(error.into()))
}
