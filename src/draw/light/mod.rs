//! Lights. Each renderer adds them up in a light map, at half its resolution, and multiplies the picture by that.

mod shadow;
mod walls;

use super::list::Edge;
use super::surface::Area;
use super::walk::Moment;
use super::{Color, Glide};
use crate::base::geometry::{Rect, Xy, to_px};
use crate::sim::tiles::Terrain;
pub use shadow::{DIRECTIONS, Shadow};

/// How many of the target's pixels lie along each cell of its light map.
pub const CELL: usize = 2;
/// The most lights that one frame shows.
pub const MAX_LIGHTS: usize = 1024;
/// How far light goes into a solid, in tiles. Without that, the walls that it falls on would be dark.
const SOAK: f64 = 0.75;

/// A light in a draw list.
#[derive(Clone, Copy, Debug)]
pub struct PlacedLight {
    pub center: Xy<f32>,
    pub glide: Glide,
    pub radius: f32,
    pub color: Color,
    pub shadows: bool,
}

/// Positions are as for the commands of a world layer.
#[derive(Clone, Debug)]
pub struct Lighting {
    ambient: Color,
    lights: Vec<PlacedLight>,
    walls: Vec<Edge>,
    soak: f32,
}

/// The lights of one moment, in cells of the light map.
pub struct Lamps {
    pub ambient: Color,
    pub lamps: Vec<Lamp>,
    pub shadows: Vec<Shadow>,
    pub soak: f32,
}

pub struct Lamp {
    pub center: Xy<f32>,
    pub radius: f32,
    pub color: Color,
    /// The index of its shadow, unless no wall is in its way.
    pub shadow: Option<usize>,
}

impl Lamp {
    /// The cells that it may reach, in a light map of `size`.
    pub(super) fn area(&self, size: Xy<usize>) -> Option<Area> {
        let (center, radius) = (self.center.map(f64::from), f64::from(self.radius));
        Area::covered(center.map(|px| px - radius), center.map(|px| px + radius)).within(Area::of_size(size))
    }
}

impl Lighting {
    /// `lights` are placed from the point `origin` of the world, and `visible` is as much of that as the frame shows.
    pub fn new(ambient: Color, lights: Vec<PlacedLight>, terrain: &Terrain, origin: Xy<f64>, visible: &Rect) -> Self {
        let in_the_way = lights.iter().filter(|light| light.shadows).map(|light| {
            let (center, radius) = (origin + light.center.map(f64::from), f64::from(light.radius));
            let reach = Rect::from_px(center.x - radius, center.y - radius, 2.0 * radius, 2.0 * radius);
            reach.intersection(&visible.union(&Rect::from_px(center.x, center.y, 1.0, 1.0)))
        });
        let area = in_the_way.reduce(|all, one| all.union(&one));
        let walls = area.map_or(Vec::new(), |area| walls::within(terrain, &area, origin));
        let tile = to_px(terrain.cell_size().x.min(terrain.cell_size().y));
        Lighting { ambient, lights, walls, soak: (tile * SOAK) as f32 }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Lighting>() + size_of_val(&*self.lights) + size_of_val(&*self.walls)
    }

    pub(super) fn lamps(&self, moment: &Moment) -> Lamps {
        let placing = moment.world();
        let scale = (placing.scale / CELL as f64) as f32;
        let mut shadows = Vec::with_capacity(self.lights.iter().filter(|light| light.shadows).count());
        // Walls that are listed together lie together, so a light can pass over a whole run of them.
        let runs: Vec<(Edge, &[Edge])> = self.walls.chunks(16).map(|run| (walls::box_round(run), run)).collect();
        let lamps = self.lights.iter().map(|light| {
            let center = light.center + moment.shift(light.glide).map(|px| px as f32);
            let runs = if light.shadows { &runs[..] } else { &[] }.iter();
            let near = runs.filter(|([min, max], _)| shadow::is_within(light.radius, *min - center, *max - center));
            let walls = near.flat_map(|(_, run)| *run);
            let shadow = Shadow::cast(center, light.radius, walls, scale).map(|shadow| {
                shadows.push(shadow);
                shadows.len() - 1
            });
            let center = placing.place(center).map(|px| px as f32 / CELL as f32);
            Lamp { center, radius: light.radius * scale, color: light.color, shadow }
        });
        Lamps { ambient: self.ambient, lamps: lamps.collect(), shadows, soak: self.soak * scale }
    }
}
