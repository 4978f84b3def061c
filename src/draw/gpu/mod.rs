//! The GPU renderer. Every quad has the same form, so a frame takes a few calls however much is in it.

mod atlas;
mod batch;
mod device;
mod programs;

use super::light::DIRECTIONS;
use super::surface::{Area, Patch};
use super::{Color, DrawList, Image, Shaders};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::sim::world::Blend;
use atlas::Atlas;
use batch::{Batch, Kind, size_as_uniform};
pub use device::Device;
use device::{Format, Mixing, Quad, Target, Texture};
use programs::Programs;
pub use programs::ShaderNews;

/// Targets of sizes that are no longer wanted go once there are this many.
const SPARE_TARGETS: usize = 6;

pub struct Gpu {
    device: Device,
    atlas: Atlas,
    programs: Programs,
    /// The quads of the next draw call.
    quads: Vec<Quad>,
    /// For quads that need no texture.
    blank: Texture,
    /// The lights' shadows, one to a row.
    shadows: Texture,
    /// Targets that are free to use again, with the most recently used last.
    spare: Vec<Target>,
}

/// A list, and the box of a window that it is shown in.
pub struct Placed<'a> {
    pub list: &'a DrawList,
    /// How far through its tick, from 0 to 1.
    pub progress: f32,
    pub corner: Xy<i32>,
    pub size: Xy<u32>,
}

impl Gpu {
    pub fn new(device: Device) -> Result<Gpu, String> {
        Ok(Gpu {
            atlas: Atlas::default(),
            programs: Programs::new(&device)?,
            quads: Vec::new(),
            blank: device.texture(Xy::new(1, 1), Format::Colors)?,
            shadows: device.texture(Xy::new(DIRECTIONS, 1), Format::Numbers)?,
            spare: Vec::new(),
            device,
        })
    }

    /// Fills a window of `size` with black, and then with each of `lists`. Returns how many draw calls that took.
    pub fn show<'a>(&mut self, size: Xy<u32>, lists: impl IntoIterator<Item = Placed<'a>>) -> Result<usize, String> {
        let (window, calls) = (size.map(|px| px.max(1) as usize), self.device.draw_calls);
        self.device.aim(None, window);
        self.device.clear(Area::of_size(window), Color::BLACK.pixel());
        for Placed { list, progress, corner, size } in lists {
            let frame = self.draw(list, list.screen.resolution(size), progress)?;
            let (all, size) = (Area::of_size(frame.texture.size), size.map(|px| px.max(1) as i32));
            // A window's rows count from its bottom.
            let origin = Xy::new(corner.x, window.y as i32 - corner.y - size.y);
            let step = all.max.zip(size, |drawn, shown| drawn as f32 / shown as f32);
            let (start, right, down) =
                (Xy::new(step.x / 2.0, all.max.y as f32 - step.y / 2.0), Xy::new(step.x, 0.0), Xy::new(0.0, -step.y));
            let area = Area { min: origin, max: origin + size };
            let patch = Patch { origin, start, right, down, ..Patch::in_place(area, all, Color::WHITE) };
            let (quad, using) =
                (Quad::of(Kind::Target, &patch, Blend::Normal), (&self.programs.paint, &frame.texture, Mixing::Over));
            self.device.aim(None, window);
            self.device.draw(&[quad], using, |_| size_as_uniform(window));
            self.spare.push(frame);
        }
        self.device.flush();
        self.atlas.tidy();
        Ok(self.device.draw_calls - calls)
    }

    /// [`DrawList::to_image`], with shaders.
    pub fn picture_of(&mut self, list: &DrawList) -> Result<Image, String> {
        let (frame, size) = (self.draw(list, list.size(), 1.0)?, list.size());
        let pixels = self.device.read(&frame);
        let color = |[r, g, b, a]: [u8; 4]| Color::from_pixel(u32::from_be_bytes([a, r, g, b]));
        Ok(Image::from_fn(size.x, size.y, |x, y| color(pixels[y * size.x + x])))
    }

    pub fn take_news(&mut self) -> ShaderNews {
        self.programs.take_news()
    }

    /// The errors in `shaders`, by the browsers' stricter rules if the driver knows those.
    pub fn check(&mut self, shaders: &Shaders) -> Vec<Problem> {
        self.programs.as_webgl |= self.device.knows_webgl();
        self.programs.follow(&self.device, shaders);
        self.take_news().errors
    }

    fn draw(&mut self, list: &DrawList, size: Xy<usize>, progress: f32) -> Result<Target, String> {
        list.shaders.iter().for_each(|shaders| self.programs.follow(&self.device, shaders));
        Batch::draw(self, list, size, progress)
    }

    /// A target whose `area` is all `color`. What follows is drawn on it.
    fn clear_target(&mut self, size: Xy<usize>, area: Area, color: Color) -> Result<Target, String> {
        let target = match self.spare.iter().rposition(|spare| spare.texture.size == size) {
            Some(index) => self.spare.remove(index),
            None => {
                self.spare.drain(..self.spare.len().saturating_sub(SPARE_TARGETS));
                self.device.target(size)?
            }
        };
        self.device.aim(Some(&target), size);
        self.device.clear(area, color.pixel());
        Ok(target)
    }
}
