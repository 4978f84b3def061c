//! A finished frame, as commands. It owns or shares all it needs, so it outlives reloads and levels.

use std::ops::Range;
use std::sync::Arc;

use super::{Color, Image, Region, TextStyle};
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

    pub(super) fn moved(&self) -> Xy<f64> {
        self.moved.map(f64::from)
    }

    /// Whole pixels from its final place to where it was with `remaining` (0 to 1) of the tick to go.
    pub(super) fn shift(&self, remaining: f32) -> Xy<i32> {
        if remaining == 0.0 {
            return Xy::default();
        }
        (self.rest - self.moved.map(|px| px * remaining)).map(|px| (px + 0.5).floor().clamp(-1e6, 1e6) as i32)
    }
}

/// The nearest whole pixel. Halves go the same way on both sides of zero, so nothing jumps there.
#[inline]
pub fn snap(px: f64) -> f64 {
    // `floor` is a library call on baseline x86-64.
    let raised = px + 0.5;
    let cut = raised as i64 as f64;
    if cut > raised { cut - 1.0 } else { cut }
}

/// Positions are screen pixels. The common commands are small, since a minute of frames may be kept.
#[derive(Clone, Debug)]
pub(super) enum Command {
    /// Part of an image at its own size, never flipped diagonally.
    Blit {
        image: u16,
        flips: Flips,
        source: Region,
        at: Xy<i16>,
        tint: Color,
    },
    Warp(Box<Warp>),
    Text {
        at: Xy<i32>,
        text: Box<(Box<str>, TextStyle)>,
    },
    Fill {
        min: Xy<i16>,
        max: Xy<i16>,
        color: Color,
    },
    /// Both ends are drawn.
    Line {
        from: Xy<i16>,
        to: Xy<i16>,
        color: Color,
    },
    Circle {
        center: Xy<f32>,
        radius: f32,
        outline: bool,
        color: Color,
    },
}

/// Part of an image, stretched or turned.
#[derive(Clone, Debug)]
pub(super) struct Warp {
    pub image: u16,
    pub source: Region,
    /// The pixels it may cover.
    pub min: Xy<i16>,
    pub max: Xy<i16>,
    /// The point of `source` under the centre of the pixel `min`, and how that moves per pixel right and down.
    pub start: Xy<f32>,
    pub right: Xy<f32>,
    pub down: Xy<f32>,
    pub tint: Color,
    pub flash: Color,
}

/// Commands that move together and share a draw order.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub order: f32,
    pub glide: Glide,
    /// Whether the camera's glide shifts it too.
    pub in_world: bool,
    pub commands: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(super) size: Xy<usize>,
    pub(super) background: Color,
    pub(super) view: Xy<f64>,
    pub(super) view_glide: Glide,
    pub(super) images: Vec<Arc<Image>>,
    /// From back to front.
    pub(super) groups: Vec<Group>,
    pub(super) commands: Vec<Command>,
}

impl DrawList {
    /// The screen's size in pixels.
    pub fn size(&self) -> Xy<usize> {
        self.size
    }

    /// About how much memory it holds, besides the images that it shares.
    pub fn bytes(&self) -> usize {
        let boxed = |command: &Command| match command {
            Command::Warp(_) => size_of::<Warp>(),
            Command::Text { text, .. } => size_of_val(&**text) + text.0.len(),
            _ => 0,
        };
        let lists = size_of_val(&*self.commands) + size_of_val(&*self.groups) + size_of_val(&*self.images);
        size_of::<DrawList>() + lists + self.commands.iter().map(boxed).sum::<usize>()
    }

    /// The point of the world at the screen's top-left corner.
    pub fn view(&self) -> Xy<f64> {
        self.view
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_stays_small_enough_to_keep_minutes_of() {
        assert!(size_of::<super::Command>() <= 24);
    }
}
