//! Builds a draw list, in the world's coordinates or the screen's, and drops whatever is out of view.

use std::sync::{Arc, LazyLock};

use super::list::{Command, Group, Warp, snap};
use super::{Color, DrawList, Flips, Glide, Image, Region, TextStyle, riding};
use crate::base::geometry::{Axis, Rect, Xy, to_px};
use crate::sim::world::{Slot, World};

/// How far off screen things are kept, in px, beyond the camera's own move: they may have been on it within the tick.
const MARGIN: f64 = 16.0;
/// A camera that moves further in one tick has cut to another place, and is not shown on the way.
const LONGEST_GLIDE: f64 = 64.0;
const MAX_COMMANDS: usize = 1_000_000;

/// Part of an image, and how to place it.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub source: Region,
    /// The top-left corner, after flips and scale and before rotation.
    pub at: Xy<f64>,
    /// A negative scale flips it in place.
    pub scale: Xy<f64>,
    pub flips: Flips,
    /// Radians clockwise.
    pub angle: f64,
    /// What it turns about, measured from `at`; by default its centre.
    pub pivot: Option<Xy<f64>>,
    /// Multiplies every pixel, so its alpha is the opacity.
    pub tint: Color,
    /// Painted over the image's shape, as strongly as its alpha.
    pub flash: Color,
}

impl Stamp {
    /// `source` as it is, with its top-left corner at `at`.
    pub fn new(source: Region, at: Xy<f64>) -> Stamp {
        let (scale, flips) = (Xy::new(1.0, 1.0), Flips::empty());
        Stamp { source, at, scale, flips, angle: 0.0, pivot: None, tint: Color::WHITE, flash: Color::CLEAR }
    }
}

#[derive(Debug, Default)]
pub struct Painter {
    list: DrawList,
    /// What is taken from a position to put it on the screen.
    origin: Xy<f64>,
    /// What is added to a position before it is rounded.
    nudge: Xy<f64>,
    /// The box of the screen in which commands are kept.
    min: Xy<f64>,
    max: Xy<f64>,
    /// The index of each image in the list, by its address.
    image_indices: rustc_hash::FxHashMap<usize, u16>,
}

impl Painter {
    /// An empty frame of `size` pixels, whose camera's corner went from `view_before` to `view` in the last tick.
    /// It starts in a world layer of order 0.
    pub fn new(size: Xy<usize>, background: Color, view_before: Xy<f64>, view: Xy<f64>) -> Painter {
        let moved = (view - view_before).map(f64::abs);
        let (view_before, moved) =
            if moved.x.max(moved.y) > LONGEST_GLIDE { (view, Xy::default()) } else { (view_before, moved) };
        let view_glide = Glide::between(view_before, view);
        let list = DrawList { size, background, view: view.map(snap), view_glide, ..DrawList::default() };
        let margin = moved.map(|px| px.ceil() + MARGIN);
        let mut painter = Painter { list, min: -margin, max: size.map(|px| px as f64) + margin, ..Painter::default() };
        painter.world_layer(0.0, Glide::default());
        painter
    }

    /// An empty, clear frame with no camera: for things shown over a game.
    pub fn overlay(size: Xy<usize>) -> Painter {
        Painter::new(size, Color::CLEAR, Xy::default(), Xy::default())
    }

    /// A copy of a finished frame, to draw more on. It starts in a world layer in front of all else.
    pub fn over(list: &DrawList) -> Painter {
        let max = list.size.map(|px| px as f64 + MARGIN);
        let mut painter = Painter { list: list.clone(), min: Xy::new(-MARGIN, -MARGIN), max, ..Painter::default() };
        let (order, end) = (f32::INFINITY, list.commands.len() as u32);
        painter.list.groups.push(Group { order, glide: Glide::default(), in_world: true, commands: end..end });
        painter.origin = list.view;
        painter
    }

    pub fn size(&self) -> Xy<f64> {
        self.list.size.map(|px| px as f64)
    }

    /// The point of the world at the screen's top-left corner, at the end of the tick.
    pub fn view(&self) -> Xy<f64> {
        self.list.view
    }

    /// How far the camera moved in the last tick.
    pub fn view_moved(&self) -> Xy<f64> {
        self.list.view_glide.moved()
    }

    /// What is worth drawing, in the current layer's coordinates: the screen and a margin.
    pub fn visible(&self) -> Rect {
        let (corner, size) = (self.origin + self.min, self.max - self.min);
        Rect::from_px(corner.x, corner.y, size.x, size.y)
    }

    /// What follows is in world coordinates. Higher orders are in front, and of equal ones the later.
    pub fn world_layer(&mut self, order: f64, glide: Glide) {
        self.begin(order, glide, true);
    }

    /// Begins a world layer for an entity, in which all that is drawn from its position keeps step with its carrier.
    pub fn entity_layer(&mut self, world: &World, slot: Slot, glide: Glide) {
        self.world_layer(world.look(slot).draw_order, glide);
        self.nudge = riding::nudge(world, slot);
    }

    /// The position, in the current layer, that is drawn exactly on the pixel nearest to `point`.
    pub(super) fn on_pixel(&self, point: Xy<f64>) -> Xy<f64> {
        point.map(snap) - self.nudge
    }

    /// What follows is in screen coordinates.
    pub fn screen_layer(&mut self, order: f64, glide: Glide) {
        self.begin(order, glide, false);
    }

    /// Whether it has as many commands as a script may give it.
    pub fn is_full(&self) -> bool {
        self.list.commands.len() >= MAX_COMMANDS
    }

    pub fn finish(mut self) -> DrawList {
        self.close_group();
        // Adding zero makes -0 equal to 0.
        self.list.groups.sort_by(|a, b| (a.order + 0.0).total_cmp(&(b.order + 0.0)));
        self.list.groups.shrink_to_fit();
        self.list.commands.shrink_to_fit();
        self.list
    }

    /// Draws nothing if the stamp's source is not within `image`.
    pub fn image(&mut self, image: &Arc<Image>, stamp: &Stamp) {
        let Stamp { source, scale, tint, flash, .. } = *stamp;
        let within = image.region(source.x.into(), source.y.into(), source.w.into(), source.h.into()).is_some();
        if !within || tint.alpha() == 0 {
            return;
        }
        let mut flips = stamp.flips;
        flips.set(Flips::X, flips.contains(Flips::X) != (scale.x < 0.0));
        flips.set(Flips::Y, flips.contains(Flips::Y) != (scale.y < 0.0));
        let plain = scale.map(f64::abs) == Xy::new(1.0, 1.0) && stamp.angle == 0.0 && flash.alpha() == 0;
        if !plain || flips.contains(Flips::DIAGONAL) {
            return self.warp(image, &Stamp { flips, scale: scale.map(f64::abs), ..*stamp });
        }
        let at = self.to_screen(stamp.at);
        if self.clip(at, at + Xy::new(source.w, source.h).map(f64::from)).is_some()
            && let Some(image) = self.index_of(image)
        {
            self.list.commands.push(Command::Blit { image, flips, source, at: at.map(|px| px as i16), tint });
        }
    }

    /// Calls `paint` with the corner of each copy of a box that reaches into `area`, as the box repeats without end on
    /// the axes that are true. A tiny box has millions of copies, so it stops when the frame is full.
    pub(super) fn repeat(
        &mut self,
        (corner, size): (Xy<f64>, Xy<f64>),
        repeats: Xy<bool>,
        area: &Rect,
        mut paint: impl FnMut(&mut Painter, Xy<f64>),
    ) {
        let copies = |axis: Axis| {
            let side = size[axis].max(1.0);
            let copy_at = |edge| ((to_px(edge) - corner[axis]) / side).floor() as i64;
            let range = if repeats[axis] { copy_at(area.min[axis])..=copy_at(area.max[axis]) } else { 0..=0 };
            range.map(move |copy| corner[axis] + copy as f64 * side)
        };
        for y in copies(Axis::Y) {
            if self.is_full() {
                return;
            }
            copies(Axis::X).for_each(|x| paint(self, Xy::new(x, y)));
        }
    }

    /// A negative size reaches left or up from `at`.
    pub fn rect(&mut self, at: Xy<f64>, size: Xy<f64>, color: Color) {
        let (min, max) = self.corners(at, size);
        self.fill(min, max, color);
    }

    /// [`Painter::rect`], turned about its centre by `angle` radians clockwise.
    #[inline]
    pub fn turned_rect(&mut self, at: Xy<f64>, size: Xy<f64>, angle: f64, color: Color) {
        static DOT: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::from_fn(1, 1, |_, _| Color::WHITE)));
        if angle == 0.0 {
            return self.rect(at, size, color);
        }
        self.image(&DOT, &Stamp { scale: size, angle, tint: color, ..Stamp::new(DOT.whole(), at) });
    }

    pub fn area(&mut self, rect: &Rect, color: Color) {
        self.rect(rect.min.map(to_px), rect.size().map(to_px), color);
    }

    /// The outermost pixels of [`Painter::rect`].
    pub fn outline(&mut self, at: Xy<f64>, size: Xy<f64>, color: Color) {
        let (min, max) = self.corners(at, size);
        if max.x - min.x <= 2.0 || max.y - min.y <= 2.0 {
            return self.fill(min, max, color);
        }
        self.fill(min, Xy::new(max.x, min.y + 1.0), color);
        self.fill(Xy::new(min.x, max.y - 1.0), max, color);
        self.fill(Xy::new(min.x, min.y + 1.0), Xy::new(min.x + 1.0, max.y - 1.0), color);
        self.fill(Xy::new(max.x - 1.0, min.y + 1.0), Xy::new(max.x, max.y - 1.0), color);
    }

    pub fn line(&mut self, from: Xy<f64>, to: Xy<f64>, color: Color) {
        let from = self.to_screen(from);
        let along = self.to_screen(to) - from;
        // The share of the line, from 0 to 1, that lies in view.
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (start, length, min, max) in
            [(from.x, along.x, self.min.x, self.max.x), (from.y, along.y, self.min.y, self.max.y)]
        {
            if length != 0.0 {
                let (a, b) = ((min - start) / length, (max - start) / length);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if start < min || start > max {
                return;
            }
        }
        if enter <= leave {
            let point = |share: f64| (from + along.map(|px| px * share)).map(|px| snap(px) as i16);
            self.list.commands.push(Command::Line { from: point(enter), to: point(leave), color });
        }
    }

    pub fn circle(&mut self, center: Xy<f64>, radius: f64, outline: bool, color: Color) {
        let (center, reach) = (self.to_screen(center), Xy::new(radius, radius));
        if self.clip(center - reach, center + reach).is_some() {
            let (center, radius) = (center.map(|px| px as f32), radius as f32);
            self.list.commands.push(Command::Circle { center, radius, outline, color });
        }
    }

    /// `at` is the top of the first line: its left end, middle or right end, as the style aligns it.
    pub fn text(&mut self, text: &str, at: Xy<f64>, style: &TextStyle) {
        let at = self.to_screen(at).map(|px| px.clamp(-1e9, 1e9) as i32);
        self.list.commands.push(Command::Text { at, text: Box::new((text.into(), style.clone())) });
    }

    fn warp(&mut self, image: &Arc<Image>, stamp: &Stamp) {
        let Stamp { source, scale, flips, tint, flash, .. } = *stamp;
        let swap = |v: Xy<f64>| if flips.contains(Flips::DIAGONAL) { Xy::new(v.y, v.x) } else { v };
        let upright = swap(Xy::new(source.w, source.h).map(f64::from));
        let exact = upright * scale;
        let at = self.to_screen(stamp.at);
        // Both corners land on pixels, so stretched neighbours meet with no gap.
        let size = if stamp.angle == 0.0 { self.to_screen(stamp.at + exact) - at } else { exact };
        if !(size.x > 0.0 && size.y > 0.0) {
            return;
        }
        let pivot = stamp.pivot.unwrap_or(size.map(|px| px / 2.0));
        let (sin, cos) = libm::sincos(stamp.angle);
        let turned = |v: Xy<f64>, sin: f64| Xy::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos);

        let corners = [Xy::default(), Xy::new(size.x, 0.0), Xy::new(0.0, size.y), size];
        let corners = corners.map(|corner| at + pivot + turned(corner - pivot, sin));
        let extreme = |pick: fn(f64, f64) -> f64| corners.iter().fold(corners[0], |best, &next| best.zip(next, pick));
        let Some((min, max)) = self.clip(extreme(f64::min).map(f64::floor), extreme(f64::max).map(f64::ceil)) else {
            return;
        };

        // Undoes the rotation, the scale and the flips, in that order.
        let source_point = |pixel: Xy<f64>| {
            let local = turned(pixel - at - pivot, -sin) + pivot;
            let unflip = |flip: Flips, share: f64| if flips.contains(flip) { 1.0 - share } else { share };
            swap(Xy::new(unflip(Flips::X, local.x / size.x), unflip(Flips::Y, local.y / size.y)) * upright)
        };
        let first = min.map(|px| f64::from(px) + 0.5);
        let start = source_point(first);
        let step = |x, y| (source_point(first + Xy::new(x, y)) - start).map(|px| px as f32);
        let (start, right, down) = (start.map(|px| px as f32), step(1.0, 0.0), step(0.0, 1.0));
        if let Some(image) = self.index_of(image) {
            let warp = Warp { image, source, min, max, start, right, down, tint, flash };
            self.list.commands.push(Command::Warp(Box::new(warp)));
        }
    }

    fn fill(&mut self, min: Xy<f64>, max: Xy<f64>, color: Color) {
        if let Some((min, max)) = self.clip(min, max).filter(|_| color.alpha() > 0) {
            self.list.commands.push(Command::Fill { min, max, color });
        }
    }

    fn corners(&self, at: Xy<f64>, size: Xy<f64>) -> (Xy<f64>, Xy<f64>) {
        let (a, b) = (self.to_screen(at), self.to_screen(at + size));
        (a.zip(b, f64::min), a.zip(b, f64::max))
    }

    #[inline]
    fn to_screen(&self, point: Xy<f64>) -> Xy<f64> {
        (point + self.nudge).map(snap) - self.origin
    }

    /// The part of a box on the screen that is in view, if any.
    #[inline]
    fn clip(&self, min: Xy<f64>, max: Xy<f64>) -> Option<(Xy<i16>, Xy<i16>)> {
        let (min, max) = (min.zip(self.min, f64::max), max.zip(self.max, f64::min));
        (min.x < max.x && min.y < max.y).then(|| (min.map(|px| px as i16), max.map(|px| px as i16)))
    }

    /// None once a frame has 65,536 different pictures in it.
    fn index_of(&mut self, image: &Arc<Image>) -> Option<u16> {
        let address = Arc::as_ptr(image) as usize;
        if let Some(&index) = self.image_indices.get(&address) {
            return Some(index);
        }
        let index = u16::try_from(self.list.images.len()).ok()?;
        self.list.images.push(Arc::clone(image));
        self.image_indices.insert(address, index);
        Some(index)
    }

    fn begin(&mut self, order: f64, glide: Glide, in_world: bool) {
        self.close_group();
        self.origin = if in_world { self.list.view } else { Xy::default() };
        self.nudge = Xy::default();
        let start = self.list.commands.len() as u32;
        self.list.groups.push(Group { order: order as f32, glide, in_world, commands: start..start });
    }

    /// Ends the last group, folding it into the one before when nothing tells them apart.
    fn close_group(&mut self) {
        let Some(mut group) = self.list.groups.pop() else { return };
        group.commands.end = self.list.commands.len() as u32;
        match self.list.groups.last_mut() {
            _ if group.commands.is_empty() => {}
            Some(last) if (last.order, last.glide, last.in_world) == (group.order, group.glide, group.in_world) => {
                last.commands.end = group.commands.end;
            }
            _ => self.list.groups.push(group),
        }
    }
}
