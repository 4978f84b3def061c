//! The software renderer. It needs no display, and is the reference for what a frame looks like, but for shaders.

mod lights;
mod pictures;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::light::Lamps;
use super::pixel::{add, darken, multiply, over, scale};
use super::surface::{Area, Patch, Surface};
use super::{Color, DrawList, Image, Material};
use crate::base::geometry::Xy;
use crate::sim::world::Blend;

impl DrawList {
    /// The frame as it is at the end of its tick.
    pub fn to_image(&self) -> Image {
        let mut image = Image::default();
        self.render(&mut image, 1.0);
        image
    }

    /// Replaces `target` with the frame as it was at `progress` through its tick: 0 is the start and 1 the end.
    pub fn render(&self, target: &mut Image, progress: f32) {
        self.render_at(self.size(), target, progress);
    }

    /// [`DrawList::render`], with the screen spread over `size` pixels.
    pub fn render_at(&self, size: Xy<usize>, target: &mut Image, progress: f32) {
        target.reset(size.x, size.y, self.background);
        let mut raster = Raster { target, blend: Blend::Normal, beneath: Vec::new(), spare: Vec::new() };
        self.walk(&mut raster, size, progress);
    }
}

struct Raster<'a> {
    /// The frame, or the picture of the last group to have begun.
    target: &'a mut Image,
    blend: Blend,
    /// The pictures that wait for a group to end.
    beneath: Vec<Image>,
    spare: Vec<Image>,
}

impl Surface for Raster<'_> {
    fn use_material(&mut self, material: &Material) {
        self.blend = material.blend;
    }

    #[inline]
    fn fill(&mut self, area: Area, _: Area, color: Color) {
        let pixel = color.pixel();
        for y in area.rows() {
            let row = &mut self.target.row_mut(y)[area.columns()];
            match self.blend {
                Blend::Normal if color.alpha() == 255 => row.fill(pixel),
                Blend::Normal => row.iter_mut().for_each(|back| *back = over(pixel, *back)),
                blend => row.iter_mut().for_each(|back| *back = mix(blend, pixel, *back)),
            }
        }
    }

    #[inline]
    fn patch(&mut self, image: &Arc<Image>, patch: &Patch) {
        pictures::lay(self.target, image, patch, self.blend);
    }

    fn begin_group(&mut self, area: Area) {
        let mut picture = self.spare.pop().unwrap_or_default();
        if picture.width() == 0 {
            picture.reset(self.target.width(), self.target.height(), Color::CLEAR);
        }
        area.rows().for_each(|y| picture.row_mut(y)[area.columns()].fill(0));
        self.beneath.push(std::mem::replace(self.target, picture));
    }

    fn end_group(&mut self, area: Area, tint: Color) {
        let Some(beneath) = self.beneath.pop() else { return };
        let (picture, tint) = (std::mem::replace(self.target, beneath), tint.pixel());
        for y in area.rows() {
            let pairs = self.target.row_mut(y)[area.columns()].iter_mut().zip(&picture.row(y)[area.columns()]);
            for (back, &front) in pairs.filter(|(_, front)| **front != 0) {
                *back = mix(self.blend, multiply(front, tint), *back);
            }
        }
        self.spare.push(picture);
    }

    fn light(&mut self, lamps: &Lamps) {
        lights::shine(self.target, lamps);
    }
}

/// `front` may be brighter than its alpha allows, as a group is in which something was added.
#[inline]
fn mix(blend: Blend, front: u32, back: u32) -> u32 {
    match blend {
        Blend::Normal => add(front, scale(back, 255 - (front >> 24))),
        Blend::Add => add(front & 0x00ff_ffff, back),
        Blend::Multiply => darken(front, back),
    }
}
