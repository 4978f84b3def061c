//! A finished frame, as commands that belong to no renderer. It owns or shares all it needs, so it outlives reloads and
//! levels.

use std::ops::Range;
use std::sync::Arc;

use super::light::Lighting;
use super::{Color, Image, Material, Region, Screen, Shaders, TextStyle, snap};
use crate::base::geometry::Xy;

bitflags::bitflags! {
    /// As in Tiled, the diagonal flip (x for y) comes first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flips: u8 {
        const X = 1;
        const Y = 2;
        const DIAGONAL = 4;
    }
}

/// How something reached its place in the last tick, so that it can be shown part of the way there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glide {
    /// The fraction of a pixel that was rounded off its position.
    rest: Xy<f32>,
    moved: Xy<f32>,
}

impl Glide {
    pub fn between(from: Xy<f64>, to: Xy<f64>) -> Glide {
        Glide { rest: (to - to.map(snap)).map(|px| px as f32), moved: (to - from).map(|px| px as f32) }
    }

    /// For something whose position was not rounded.
    pub(super) fn unrounded(self) -> Glide {
        Glide { rest: Xy::default(), ..self }
    }

    pub(super) fn moved(&self) -> Xy<f64> {
        self.moved.map(f64::from)
    }

    /// From its final place to where it was with `remaining` (0 to 1) of the tick to go: whole pixels, unless `is_smooth`.
    #[inline]
    pub(super) fn shift(&self, remaining: f32, is_smooth: bool) -> Xy<f64> {
        let exact = self.rest - self.moved.map(|px| px * remaining);
        match is_smooth {
            true => exact.map(f64::from),
            false if remaining == 0.0 => Xy::default(),
            false => exact.map(|px| snap(f64::from(px).clamp(-1e6, 1e6))),
        }
    }
}

/// Positions are in the layer's own pixels, from the corner that the screen has in it with no zoom: so they stay exact far
/// from the world's origin. The common commands are small, since a minute of frames may be kept.
#[derive(Clone, Debug)]
pub(super) enum Command {
    /// Part of an image at its own size, never flipped diagonally.
    Blit {
        image: u16,
        flips: Flips,
        source: Region,
        at: Xy<f32>,
        tint: Color,
    },
    /// The index of a [`Warp`].
    Warp(u32),
    Text {
        at: Xy<f32>,
        text: Box<(Box<str>, TextStyle)>,
    },
    Fill {
        min: Xy<f32>,
        max: Xy<f32>,
        color: Color,
    },
    /// One pixel wide. Both ends are drawn.
    Line {
        from: Xy<f32>,
        to: Xy<f32>,
        color: Color,
    },
    /// All that is within `radius` and not within `hole`.
    Circle {
        center: Xy<f32>,
        radius: f32,
        hole: f32,
        color: Color,
    },
    /// All that the edges wind round.
    Polygon {
        edges: Box<[Edge]>,
        color: Color,
    },
    Begin(Box<Group>),
    /// Ends the last group begun, which is laid down in this layer's material.
    End,
}

pub(super) type Edge = [Xy<f32>; 2];

/// Part of an image, stretched or turned.
#[derive(Clone, Debug)]
pub(super) struct Warp {
    pub image: u16,
    pub source: Region,
    /// The box that it fills, or lies within if it `is_turned`.
    pub min: Xy<f32>,
    pub max: Xy<f32>,
    pub is_turned: bool,
    /// The point of `source` half a pixel right of and below `min`, and how that moves per pixel right and down.
    pub start: Xy<f32>,
    pub right: Xy<f32>,
    pub down: Xy<f32>,
    pub tint: Color,
    pub flash: Color,
}

/// Commands that are clipped together, or drawn apart and then laid down as one picture.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub clip: Option<[Xy<f32>; 2]>,
    /// With a tint, the group is drawn on a picture of its own, which the tint multiplies. Without, it is only clipped.
    pub tint: Option<Color>,
}

/// Commands that move together, and share a draw order and a material.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub order: f32,
    pub glide: Glide,
    /// Whether the camera's glide shifts it too.
    pub in_world: bool,
    /// How much of the camera's zoom it takes, from 0 to 1.
    pub depth: f32,
    /// An index into [`DrawList::materials`].
    pub material: u32,
    pub commands: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(super) screen: Screen,
    pub(super) background: Color,
    pub(super) view: Xy<f64>,
    pub(super) view_glide: Glide,
    /// The camera's zoom before the tick and after it.
    pub(super) zooms: [f64; 2],
    pub(super) images: Vec<Arc<Image>>,
    /// The first is always the default material.
    pub(super) materials: Vec<Material>,
    /// From back to front.
    pub(super) layers: Vec<Layer>,
    pub(super) commands: Vec<Command>,
    pub(super) warps: Vec<Warp>,
    // The lighting, and then the camera's material, are applied to everything behind the HUD.
    pub(super) lighting: Option<Box<Lighting>>,
    pub(super) camera_material: Material,
    /// All of the game's shaders, whether or not this frame uses them.
    pub(super) shaders: Option<Shaders>,
    /// In seconds, for shaders.
    pub(super) time: f32,
}

impl DrawList {
    /// The screen's size in pixels.
    pub fn size(&self) -> Xy<usize> {
        self.screen.size
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// About how much memory it holds, besides the images that it shares.
    pub fn bytes(&self) -> usize {
        let boxed = |command: &Command| match command {
            Command::Text { text, .. } => size_of_val(&**text) + text.0.len(),
            Command::Polygon { edges, .. } => size_of_val(&**edges),
            Command::Begin(_) => size_of::<Group>(),
            _ => 0,
        };
        let drawn = size_of_val(&*self.commands) + size_of_val(&*self.warps) + size_of_val(&*self.layers);
        let used = size_of_val(&*self.images) + size_of_val(&*self.materials);
        let lighting = self.lighting.as_ref().map_or(0, |lighting| lighting.bytes());
        size_of::<DrawList>() + drawn + used + lighting + self.commands.iter().map(boxed).sum::<usize>()
    }

    /// The point of the world at the screen's top-left corner, ignoring zoom.
    pub fn view(&self) -> Xy<f64> {
        self.view
    }

    /// The point of the world that a point of the screen shows.
    pub fn to_world(&self, point: Xy<f64>) -> Xy<f64> {
        self.view + self.screen.unzoomed(point, self.zooms[1])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_stays_small_enough_to_keep_minutes_of() {
        assert!(size_of::<super::Command>() <= 24);
    }
}
