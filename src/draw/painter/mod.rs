//! Builds a draw list, in the world's coordinates or the screen's, and drops whatever is out of view.

mod effects;
mod pictures;
mod shapes;

use super::list::{Command, Layer};
use super::rounding::{least, most};
use super::{Color, DrawList, Glide, Lens, Material, Screen, TextStyle, riding};
use crate::base::geometry::{Rect, Xy, to_px};
use crate::sim::world::{Slot, World};
pub use effects::Grouping;
pub use pictures::Stamp;

/// How far off screen things are kept, in px, beyond the camera's own move: they may have been on it within the tick.
const MARGIN: f64 = 16.0;
/// A camera that moves further in one tick has cut to another place, and is not shown on the way.
const LONGEST_GLIDE: f64 = 64.0;
const MAX_COMMANDS: usize = 1_000_000;
const PLAIN: u32 = 0;

#[derive(Debug, Default)]
pub struct Painter {
    list: DrawList,
    /// What is taken from a position to put it in the list.
    origin: Xy<f64>,
    /// What is added to a position before it is rounded.
    nudge: Xy<f64>,
    /// The box of the list in which the current layer's commands are kept.
    min: Xy<f64>,
    max: Xy<f64>,
    margin: Xy<f64>,
    /// What zoom takes off each side of the world's view, at its widest in the tick.
    inset: Xy<f64>,
    /// The index of each image in the list, by its address.
    image_indices: rustc_hash::FxHashMap<usize, u16>,
    /// For each group that has begun: the material that it is laid down in, and the one to go back to.
    open_groups: Vec<[u32; 2]>,
}

impl Painter {
    /// An empty frame, whose camera went from `before` to `now` in the last tick. It starts in a world layer of order 0.
    pub fn through(screen: Screen, background: Color, before: Lens, now: Lens) -> Painter {
        let moved = (now.corner - before.corner).map(f64::abs);
        let (before, moved) = if moved.x.max(moved.y) > LONGEST_GLIDE { (now, Xy::default()) } else { (before, moved) };
        let glide = Glide::between(before.corner, now.corner);
        let list = DrawList {
            screen,
            background,
            view: now.corner.map(|px| screen.snap(px)),
            view_glide: if screen.is_smooth { glide.unrounded() } else { glide },
            zooms: [before.zoom, now.zoom],
            materials: vec![Material::default()],
            ..DrawList::default()
        };
        Painter::of(list, moved.map(f64::ceil), 0.0)
    }

    /// [`Painter::through`], for a screen of `size` whole pixels and a camera with no zoom.
    pub fn new(size: Xy<usize>, background: Color, view_before: Xy<f64>, view: Xy<f64>) -> Painter {
        let [before, now] = [view_before, view].map(|corner| Lens { corner, zoom: 1.0 });
        Painter::through(Screen::of_pixels(size), background, before, now)
    }

    /// An empty, clear frame with no camera: for things shown over a game.
    pub fn overlay(size: Xy<usize>) -> Painter {
        Painter::new(size, Color::CLEAR, Xy::default(), Xy::default())
    }

    /// A copy of a finished frame, to draw more on. It starts in a world layer in front of all else.
    pub fn over(list: &DrawList) -> Painter {
        Painter::of(list.clone(), Xy::default(), f64::INFINITY)
    }

    fn of(list: DrawList, moved: Xy<f64>, order: f64) -> Painter {
        let inset = list.screen.inset(list.zooms[0].min(list.zooms[1]));
        let mut painter = Painter { list, inset, margin: moved.map(|px| px + MARGIN), ..Painter::default() };
        painter.open(order, Glide::default(), true, 1.0);
        painter
    }

    pub fn size(&self) -> Xy<f64> {
        self.list.size().map(|px| px as f64)
    }

    /// The point of the world at the screen's top-left corner at the end of the tick, ignoring zoom.
    pub fn view(&self) -> Xy<f64> {
        self.list.view
    }

    /// The corner and the size of the part of the world that is on the screen.
    pub fn shown(&self) -> (Xy<f64>, Xy<f64>) {
        (self.list.to_world(Xy::default()), self.size().map(|px| px / self.list.zooms[1]))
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
    #[inline]
    pub fn world_layer(&mut self, order: f64, glide: Glide) {
        let wanted = (order as f32, glide, true, 1.0, PLAIN);
        if self.list.layers.last().is_some_and(|last| traits(last) == wanted) {
            self.nudge = Xy::default();
        } else {
            self.close_layer();
            self.open(order, glide, true, 1.0);
        }
    }

    /// Makes room for so many more sprites at once.
    pub fn expect_sprites(&mut self, count: usize) {
        self.list.commands.reserve(count);
        self.list.warps.reserve(count);
    }

    /// Begins a world layer for an entity, in which all that is drawn from its position keeps step with its carrier.
    pub fn entity_layer(&mut self, world: &World, slot: Slot, glide: Glide) {
        let look = world.look(slot);
        self.world_layer(look.draw_order, if self.list.screen.is_smooth { glide.unrounded() } else { glide });
        self.nudge = riding::nudge(world, slot, self.list.screen);
        let material = Material::of(look);
        if !material.is_plain() {
            self.use_material(material);
        }
    }

    /// What follows is in screen coordinates.
    pub fn screen_layer(&mut self, order: f64, glide: Glide) {
        self.parallax_layer(order, glide, Xy::default());
    }

    /// A screen layer that moves `scroll` times as far as the world does. It zooms as far as it scrolls up and down,
    /// which keeps a horizon on the screen's edge.
    pub fn parallax_layer(&mut self, order: f64, glide: Glide, scroll: Xy<f64>) {
        self.close_layer();
        self.open(order, glide, false, scroll.y.clamp(0.0, 1.0));
    }

    pub(super) fn screen(&self) -> Screen {
        self.list.screen
    }

    /// The position, in the current layer, that is drawn exactly on the pixel where an entity's corner belongs.
    pub(super) fn entity_corner(&self, world: &World, slot: Slot) -> Xy<f64> {
        let corner = world.body(slot).rect.min.map(to_px) + riding::nudge(world, slot, self.list.screen);
        corner.map(|px| self.list.screen.snap(px)) - self.nudge
    }

    /// Whether it has as many commands as a script may give it.
    pub fn is_full(&self) -> bool {
        self.list.commands.len() >= MAX_COMMANDS
    }

    pub fn finish(mut self) -> DrawList {
        self.close_layer();
        // Adding zero makes -0 equal to 0.
        self.list.layers.sort_by(|a, b| (a.order + 0.0).total_cmp(&(b.order + 0.0)));
        self.list.layers.shrink_to_fit();
        self.list.commands.shrink_to_fit();
        self.list.warps.shrink_to_fit();
        self.list
    }

    /// `at` is the top of the first line: its left end, middle or right end, as the style aligns it.
    pub fn text(&mut self, text: &str, at: Xy<f64>, style: &TextStyle) {
        let at = self.to_list(at).map(|px| px.clamp(-1e9, 1e9) as f32);
        self.list.commands.push(Command::Text { at, text: Box::new((text.into(), style.clone())) });
    }

    #[inline]
    fn to_list(&self, point: Xy<f64>) -> Xy<f64> {
        (point + self.nudge).map(|px| self.list.screen.snap(px)) - self.origin
    }

    /// The part of a box of the list that is in view, if any.
    #[inline]
    fn clip(&self, min: Xy<f64>, max: Xy<f64>) -> Option<(Xy<f32>, Xy<f32>)> {
        let (min, max) = (min.zip(self.min, most), max.zip(self.max, least));
        (min.x < max.x && min.y < max.y).then(|| (min.map(|px| px as f32), max.map(|px| px as f32)))
    }

    #[inline]
    fn open(&mut self, order: f64, glide: Glide, in_world: bool, depth: f64) {
        self.origin = if in_world { self.list.view } else { Xy::default() };
        self.nudge = Xy::default();
        self.min = self.inset.map(|px| px * depth) - self.margin;
        self.max = self.size() - self.min;
        let (order, depth, start) = (order as f32, depth as f32, self.list.commands.len() as u32);
        self.list.layers.push(Layer { order, glide, in_world, depth, material: PLAIN, commands: start..start });
    }

    /// Ends the last layer, folding it into the one before when nothing tells them apart.
    #[inline]
    fn close_layer(&mut self) {
        let Some(mut layer) = self.list.layers.pop() else { return };
        layer.commands.end = self.list.commands.len() as u32;
        match self.list.layers.last_mut() {
            _ if layer.commands.is_empty() => {}
            Some(last) if traits(last) == traits(&layer) && last.commands.end == layer.commands.start => {
                last.commands.end = layer.commands.end;
            }
            _ => self.list.layers.push(layer),
        }
    }
}

/// Everything about a layer except its commands. Neighbours that are equal in this can be merged.
fn traits(layer: &Layer) -> (f32, Glide, bool, f32, u32) {
    (layer.order, layer.glide, layer.in_world, layer.depth, layer.material)
}
