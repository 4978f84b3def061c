//! Draws a map from an editor as the editor shows it.

#[cfg(test)]
mod against_tiled;
#[cfg(test)]
mod tests;

use super::{Color, Flips, Glide, Image, Painter, Stamp};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::{Axis, Rect, Xy, to_px, to_units};
use crate::level::fit::Fit;
use crate::level::scenery::{Cells, Content, Fill, Layer, Picture, Prop, Scenery, TileRef, View};
use crate::sim::tiles::{Cell, Terrain};
use std::collections::HashMap;
use std::sync::Arc;

/// The most pixels that a map's pictures may have together.
const MAX_PIXELS: usize = 1 << 28;

/// A level's scenery with its pictures decoded.
#[derive(Debug, Default)]
pub struct MapArt {
    /// By room. A level with no rooms has one.
    parts: Vec<Part>,
    /// Each picture's file as it was, so that a reload decodes only what changed.
    decoded: HashMap<Picture, (Arc<[u8]>, Arc<Image>)>,
}

#[derive(Debug)]
struct Part {
    scenery: Arc<Scenery>,
    /// The image for each of the scenery's pictures, at the same index.
    images: Vec<Option<Arc<Image>>>,
    /// Where its map is in the level.
    origin: Xy<f64>,
}

/// Draws one layer into a frame.
struct LayerPainter<'a> {
    art: &'a Part,
    painter: &'a mut Painter,
    milliseconds: u64,
    /// Where the layer's origin is in the painter's coordinates.
    origin: Xy<f64>,
    scale: f64,
    tint: Color,
}

impl MapArt {
    /// Pictures that `previous` decoded from the same bytes are shared.
    pub fn load(rooms: &[(&Arc<Scenery>, Xy<f64>)], files: &Files, previous: &MapArt) -> Result<MapArt, Problem> {
        let (mut art, mut pixels) = (MapArt::default(), 0);
        for picture in rooms.iter().flat_map(|(scenery, _)| &scenery.pictures).flatten() {
            if art.decoded.contains_key(picture) {
                continue;
            }
            let bytes = files.contents(&picture.path)?.bytes()?;
            let image = match previous.decoded.get(picture) {
                Some((old, image)) if *old == bytes => Arc::clone(image),
                _ => Arc::new(decode(picture, &bytes)?),
            };
            pixels += image.width() * image.height();
            if pixels > MAX_PIXELS {
                return Err(Problem::in_file(&picture.path, "the map's pictures are over the limit of 1 GiB together"));
            }
            art.decoded.insert(picture.clone(), (bytes, image));
        }
        for &(scenery, origin) in rooms {
            let images = scenery.pictures.iter().map(|it| Some(Arc::clone(&art.decoded[it.as_ref()?].1))).collect();
            art.parts.push(Part { scenery: Arc::clone(scenery), images, origin });
        }
        Ok(art)
    }

    /// Whether a room's map has a picture of its own. If not, its terrain needs drawing.
    pub fn has_layers(&self, room: usize) -> bool {
        self.parts.get(room).is_some_and(|part| !part.scenery.layers.is_empty())
    }

    /// Draws what is in view, `seconds` into the level. A cell of `terrain` that a script has set loses its picture.
    /// Layers that would spread over other rooms are drawn only if it `is_current`.
    pub fn paint(&self, painter: &mut Painter, room: usize, terrain: &Terrain, seconds: f64, is_current: bool) {
        let Some(part) = self.parts.get(room) else { return };
        let spreads = |layer: &Layer| {
            layer.view.parallax != Xy::new(1.0, 1.0)
                || matches!(layer.content, Content::Backdrop(_, repeats) if repeats.x || repeats.y)
        };
        for layer in part.scenery.layers.iter().filter(|layer| is_current || !spreads(layer)) {
            let mut pass = part.begin(painter, layer, seconds);
            let (visible, offset) = (pass.visible(), layer.view.offset + part.origin);
            let erased = |point: Xy<f64>| {
                layer.shows_terrain && terrain.was_edited(terrain.cell_at((point + offset).map(to_units)))
            };
            match &layer.content {
                Content::Cells(cells, reach) => {
                    pass.cells(cells, &visible.grown(to_units(*reach), to_units(*reach)), erased)
                }
                Content::Props(props, grid) => {
                    let mut found = Vec::new();
                    grid.each(&visible, |_| true, |index| found.push(index as usize));
                    found.sort_unstable();
                    for prop in found.into_iter().map(|index| &props[index]) {
                        if !erased(prop.corner + prop.size.map(|px| px / 2.0)) {
                            pass.prop(prop);
                        }
                    }
                }
                Content::Backdrop(prop, repeats) => pass.backdrop(prop, *repeats, &visible),
            }
        }
    }

    /// Draws one of the tiles of a room's map in the painter's current layer.
    pub fn paint_prop(&self, painter: &mut Painter, room: usize, prop: &Prop, tint: Color, seconds: f64) {
        let (origin, milliseconds) = (Xy::default(), milliseconds(seconds));
        LayerPainter { art: &self.parts[room], painter, milliseconds, origin, scale: 1.0, tint }.prop(prop);
    }
}

impl Part {
    fn begin<'a>(&'a self, painter: &'a mut Painter, layer: &Layer, seconds: f64) -> LayerPainter<'a> {
        let View { offset, scale, parallax, parallax_origin, tint } = layer.view;
        let origin = if parallax == Xy::new(1.0, 1.0) {
            painter.world_layer(layer.draw_order, Glide::default());
            offset + self.origin
        } else {
            let half = painter.size().map(|px| px / 2.0);
            let origin =
                offset + half - parallax_origin - (painter.view() - self.origin + half - parallax_origin) * parallax;
            let glide = Glide::between(origin + painter.view_moved() * parallax, origin);
            painter.parallax_layer(layer.draw_order, glide, parallax);
            // Whole pixels, so that everything in the layer steps together.
            origin.map(super::snap)
        };
        LayerPainter { art: self, painter, milliseconds: milliseconds(seconds), origin, scale, tint: Color(tint) }
    }
}

fn milliseconds(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}

fn decode(picture: &Picture, bytes: &[u8]) -> Result<Image, Problem> {
    let image = Image::from_file(bytes).map_err(|message| Problem::in_file(&picture.path, message))?;
    let Some(key) = picture.transparent.map(Color) else { return Ok(image) };
    let keyed = |x, y| Some(image.get(x, y)).filter(|color| color.0 != key.0).unwrap_or(Color::CLEAR);
    Ok(Image::from_fn(image.width(), image.height(), keyed))
}

impl LayerPainter<'_> {
    /// What is worth drawing, in the layer's coordinates.
    fn visible(&self) -> Rect {
        let Rect { min, max } = self.painter.visible();
        let local =
            |corner: Xy<i64>| (corner.map(to_px) - self.origin).map(|px| to_units((px / self.scale).clamp(-1e9, 1e9)));
        Rect { min: local(min), max: local(max) }
    }

    fn cells(&mut self, cells: &Cells, area: &Rect, erased: impl Fn(Xy<f64>) -> bool) {
        let span = |axis: Axis| {
            let cell = |edge| (to_px(edge) / cells.cell_size[axis]).floor() as i64;
            let from = cell(area.min[axis]).max(cells.first[axis]);
            let to = cell(area.max[axis]).min(cells.first[axis] + cells.count[axis] - 1);
            (from..=to).map(move |n| if cells.backwards[axis] { from + to - n } else { n })
        };
        let to_center = Xy::new(cells.cell_size.x / 2.0, -cells.cell_size.y / 2.0);
        for cell in span(Axis::Y).flat_map(|y| span(Axis::X).map(move |x| Cell::new(x, y))) {
            let (tile, foot) = (cells.get(cell), cells.foot(cell));
            if let Some(index) = tile.index().filter(|_| !erased(foot + to_center)) {
                self.prop(&self.art.scenery.graphics[index].in_cell(tile, foot));
            }
        }
    }

    fn backdrop(&mut self, prop: &Prop, repeats: Xy<bool>, area: &Rect) {
        let LayerPainter { art, milliseconds, origin, scale, tint, .. } = *self;
        self.painter.repeat((prop.corner, prop.size), repeats, area, |painter, corner| {
            LayerPainter { art, painter, milliseconds, origin, scale, tint }.prop(&Prop { corner, ..*prop });
        });
    }

    fn prop(&mut self, prop: &Prop) {
        let Some(graphic) = prop.tile.index().map(|index| &self.art.scenery.graphics[index]) else { return };
        let (corner, size) = graphic.footprint(prop);
        match graphic.fill_at(self.milliseconds) {
            Some(Fill::Part(picture, [x, y, w, h])) if graphic.fit != Fit::Stretch => {
                let spans = |axis, flip| graphic.fit.spans(axis, Xy::new(w, h), size, prop.tile.has(flip));
                let across = spans(Axis::X, TileRef::FLIP_X);
                for (row, column) in
                    spans(Axis::Y, TileRef::FLIP_Y).iter().flat_map(|row| across.iter().map(move |it| (row, it)))
                {
                    let part = [x.saturating_add(column.from), y.saturating_add(row.from), column.pixels, row.pixels];
                    let area = (corner + Xy::new(column.at, row.at), Xy::new(column.length, row.length));
                    self.fill(prop, Fill::Part(picture, part), area);
                }
            }
            Some(fill) => self.fill(prop, fill, (corner, size)),
            None => {}
        }
    }

    /// Fills a box, flipped and turned as `prop` is.
    fn fill(&mut self, prop: &Prop, fill: Fill, (corner, size): (Xy<f64>, Xy<f64>)) {
        let (at, size) = (self.origin + corner.map(|px| px * self.scale), size.map(|px| px * self.scale));
        let tint = self.tint.faded(prop.opacity);
        match fill {
            Fill::Color(color) => self.painter.rect(at, size, Color(color).faded(f64::from(tint.alpha()) / 255.0)),
            Fill::Part(picture, part) => {
                let Some(image) = &self.art.images[picture] else { return };
                let [x, y, w, h] = part.map(i64::from);
                let Some(source) = image.region(x, y, w, h) else { return };
                let mut flips = Flips::empty();
                flips.set(Flips::X, prop.tile.has(TileRef::FLIP_X));
                flips.set(Flips::Y, prop.tile.has(TileRef::FLIP_Y));
                flips.set(Flips::DIAGONAL, prop.tile.has(TileRef::FLIP_DIAGONAL));
                let upright = if flips.contains(Flips::DIAGONAL) { Xy::new(h, w) } else { Xy::new(w, h) };
                let scale = Xy::new(size.x / upright.x as f64, size.y / upright.y as f64);
                let pivot = Some((prop.pivot - corner).map(|px| px * self.scale));
                self.painter
                    .image(image, &Stamp { scale, flips, angle: prop.angle, pivot, tint, ..Stamp::new(source, at) });
            }
        }
    }
}
