//! A picture of a whole level, with where the player got to and what was found.

use super::{Findings, Witness};
use crate::base::geometry::{Form, Point, Rect, Xy, to_px, to_units};
use crate::draw::{Color, Image, Painter, Stamp, TextStyle};
use crate::sim::tiles::{Cell, Terrain};
use crate::sim::world::World;
use std::collections::BTreeSet;
use std::sync::Arc;

const BACKGROUND: Color = Color::rgb(0x14121f);
const OPEN: Color = Color::rgb(0x242138);
const WATER: Color = Color::rgb(0x233a66);
const SOLID: Color = Color::rgb(0x6b6f8c);
const REACHED: Color = Color::rgb(0x1f6168);
const ENTITY: Color = Color::rgb(0xc9cde0);
const PATH: Color = Color::rgb(0xa7f070);
const UNTOUCHED: Color = Color::rgb(0xffcd55);
const TRAP: Color = Color::rgb(0xe86adc);
const ERROR: Color = Color::rgb(0xff5a4d);

/// In pixels of the picture.
const LONGEST_SIDE: f64 = 2400.0;
const PLEASANT_SIDE: f64 = 1200.0;
const LEAST_WIDTH: f64 = 640.0;
const BORDER: f64 = 12.0;
const LINE: f64 = 18.0;

/// From the world to the picture.
struct Plot {
    painter: Painter,
    area: Rect,
    scale: f64,
}

/// `world` is as the search began.
pub fn draw_map(title: &str, world: &World, findings: &Findings) -> Image {
    let terrain = world.terrain();
    let bodies: Vec<Rect> = world.oldest_first().into_iter().map(|slot| world.body(slot).rect).collect();
    let area =
        Some(terrain.bounds()).filter(|it| it.size().x > 0).or(bodies.iter().copied().reduce(|a, b| a.union(&b)));
    let area = area.unwrap_or(terrain.cell_rect(Cell::default()));
    let (side, tile) = (to_px(area.size().x.max(area.size().y)).max(1.0), to_px(terrain.cell_size().x));
    // A tile takes a whole number of pixels, unless the level is too large for that.
    let scale = ((PLEASANT_SIDE / side * tile).floor().clamp(8.0, 24.0) / tile).min(LONGEST_SIDE / side);
    let size = area.size().map(|units| (to_px(units) * scale).ceil().max(1.0));
    let whole = Xy::new(size.x.max(LEAST_WIDTH), size.y + 2.0 * LINE) + Xy::new(2.0 * BORDER, 2.0 * BORDER);
    let mut plot = Plot { painter: Painter::overlay(whole.map(|px| px as usize)), area, scale };
    plot.painter.rect(Xy::default(), whole, BACKGROUND);
    plot.terrain(terrain, findings, size);
    bodies.iter().for_each(|body| plot.painter.outline(plot.place(body.min), plot.length(body.size()), ENTITY));
    for trap in &findings.traps {
        let rects = || trap.tiles.iter().map(|&tile| terrain.cell_rect(tile));
        rects().for_each(|rect| plot.painter.rect(plot.place(rect.min), plot.length(rect.size()), TRAP.faded(0.7)));
        plot.ring(trap.way_in.path.last(), TRAP);
    }
    findings.solution.iter().chain(&findings.furthest).for_each(|witness| plot.path(witness));
    findings.untouched.iter().for_each(|original| plot.ring(Some(&original.rect), UNTOUCHED));
    findings.faults.iter().for_each(|fault| plot.ring(fault.path.last(), ERROR));
    plot.painter.text(title, Xy::new(BORDER, BORDER), &TextStyle::default());
    plot.legend(findings, whole.y - BORDER - LINE / 2.0);
    plot.painter.finish().to_image()
}

impl Plot {
    fn length(&self, size: Point) -> Xy<f64> {
        size.map(|units| (to_px(units) * self.scale).max(1.0))
    }

    fn place(&self, point: Point) -> Xy<f64> {
        (point - self.area.min).map(|units| to_px(units) * self.scale) + Xy::new(BORDER, BORDER + LINE)
    }

    /// What is outside the level is put at its edge.
    fn center(&self, rect: &Rect) -> Xy<f64> {
        self.place(rect.center_px().map(to_units).zip(self.area.min, i64::max).zip(self.area.max, i64::min))
    }

    fn terrain(&mut self, terrain: &Terrain, findings: &Findings, size: Xy<f64>) {
        let reached: BTreeSet<(i64, i64)> = findings.reached.iter().map(|tile| (tile.x, tile.y)).collect();
        let ledge = to_units(2.0 / self.scale);
        let color = |x: usize, y: usize| {
            let point = self.area.min + Xy::new(x, y).map(|px| to_units((px as f64 + 0.5) / self.scale));
            let (spot, tile, mut is_solid) = (Rect::new(point, Point::new(1, 1)), terrain.cell_at(point), false);
            terrain.each_shape(&spot, |shape, _| {
                let solid = shape.against(&spot);
                is_solid |= solid.overlaps(&spot) && (shape.form != Form::OneWay || point.y < solid.min.y + ledge);
            });
            match () {
                _ if is_solid => SOLID,
                _ if reached.contains(&(tile.x, tile.y)) => REACHED,
                _ if terrain.is_water(point) => WATER,
                _ => OPEN,
            }
        };
        let image = Arc::new(Image::from_fn(size.x as usize, size.y as usize, color));
        self.painter.image(&image, &Stamp::new(image.whole(), self.place(self.area.min)));
    }

    fn path(&mut self, witness: &Witness) {
        // A solution's last tick loads another level. The path has no point from there, so it stays on this map.
        for pair in witness.path.windows(2) {
            self.painter.line(self.center(&pair[0]), self.center(&pair[1]), PATH);
        }
        for end in witness.path.first().into_iter().chain(witness.path.last()) {
            self.painter.circle(self.center(end), 3.0, None, PATH);
        }
    }

    fn ring(&mut self, body: Option<&Rect>, color: Color) {
        for (body, radius) in body.into_iter().flat_map(|body| [(body, 8.0), (body, 9.0)]) {
            self.painter.circle(self.center(body), radius, Some(1.0), color);
        }
    }

    fn legend(&mut self, findings: &Findings, y: f64) {
        let entries = [
            ("reached", REACHED, true),
            ("witness", PATH, findings.solution.is_some()),
            ("way to the furthest place", PATH, findings.furthest.is_some()),
            ("never touched", UNTOUCHED, !findings.untouched.is_empty()),
            ("possible trap", TRAP, !findings.traps.is_empty()),
            ("script error", ERROR, !findings.faults.is_empty()),
        ];
        let mut at = Xy::new(BORDER, y);
        for (words, color, _) in entries.into_iter().filter(|&(_, _, is_shown)| is_shown) {
            self.painter.rect(at, Xy::new(8.0, 8.0), color);
            self.painter.text(words, at + Xy::new(BORDER, 0.0), &TextStyle::default());
            at.x += TextStyle::default().measure(words).x + 2.5 * BORDER;
        }
    }
}
