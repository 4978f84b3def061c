//! The `art` of a game and a level: background, parallax layers and tile art.

mod parallax;
mod plain;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::Arc;

use super::{Color, Painter, Sprite, read};
use crate::assets::{Named, Node};
use crate::base::Problem;
use crate::base::geometry::Rect;
use crate::sim::world::Clip;
use parallax::Layer;
pub use tiles::Ground;
use tiles::TileArt;

const BACKGROUND: Color = Color::rgb(0x1a1c2c);

#[derive(Debug)]
pub struct Art {
    pub background: Color,
    layers: Vec<Layer>,
    tiles: TileArt,
}

impl Default for Art {
    fn default() -> Art {
        Art { background: BACKGROUND, layers: Vec::new(), tiles: TileArt::default() }
    }
}

impl Art {
    /// Each of `tables` overrides those before it.
    pub fn read<'a>(tables: impl IntoIterator<Item = &'a Node>, sprites: &Named<Sprite>) -> Result<Art, Problem> {
        let mut art = Art::default();
        for table in tables {
            table.expect_keys("art", &["background", "tiles", "parallax"])?;
            art.background = read::color(table, "background")?.unwrap_or(art.background);
            if let Some(layers) = table.get("parallax") {
                art.layers =
                    layers.items().iter().map(|layer| Layer::read(layer, sprites)).collect::<Result<_, _>>()?;
            }
            if let Some(tiles) = table.get("tiles") {
                art.tiles.extend(tiles, sprites)?;
            }
        }
        Ok(art)
    }

    /// `area` is the level's or the room's, and `ticks` how long the level has played.
    pub fn paint_parallax(&self, painter: &mut Painter, area: &Rect, ticks: u64) {
        for layer in &self.layers {
            layer.paint(painter, area, ticks);
        }
    }

    /// `pictured` says that an editor's map draws the terrain already. Then only tiles that scripts have set are drawn
    /// here.
    pub fn paint_tiles(&self, painter: &mut Painter, ground: Ground, ticks: u64, pictured: bool) {
        self.tiles.paint(painter, ground, ticks, pictured);
    }
}

/// A sprite, and the clip that animates it.
#[derive(Debug)]
struct Animation {
    sprite: Arc<Sprite>,
    clip: Option<usize>,
}

impl Animation {
    fn read(name: &Node, clip: Option<&Node>, sprites: &Named<Sprite>) -> Result<Animation, Problem> {
        let sprite = Arc::clone(sprites.find(&name.text("sprite")?).map_err(|message| name.problem(message))?);
        let known = |node: &Node| sprite.clip_set.find(&node.text("clip")?).map_err(|message| node.problem(message));
        Ok(Animation { clip: clip.map(known).transpose()?, sprite })
    }

    fn clip(&self) -> Option<&Clip> {
        self.clip.map(|clip| &self.sprite.clip_set.clips[clip])
    }

    fn frame_after(&self, ticks: u64) -> Option<usize> {
        self.clip().map(|clip| clip.frame_after(ticks as f64))
    }
}
