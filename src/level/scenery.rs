//! What an editor's map looks like, as plain values for drawing. Lengths are pixels.

use super::fit::Fit;
use crate::assets::{Files, paths, picture};
use crate::base::geometry::{Grid, Rect, Xy};
use crate::sim::tiles::Cell;
use std::sync::Arc;

pub type Rgba = [u8; 4];
pub const WHITE: Rgba = [255; 4];

#[derive(Debug, Default)]
pub struct Scenery {
    pub background: Option<Rgba>,
    /// None in place of each picture that nothing shows.
    pub pictures: Vec<Option<Picture>>,
    /// What each tile looks like, by the index in a [`TileRef`].
    pub graphics: Vec<Graphic>,
    /// From back to front.
    pub layers: Vec<Layer>,
}

/// How the editor shows an object that becomes an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityLook {
    /// What it looks like with no sprite, and how it is flipped.
    pub tile: TileRef,
    /// Radians clockwise.
    pub angle: f64,
    /// Whether it is turned by a quarter, so that its body has the sides of its box exchanged.
    pub is_sideways: bool,
    pub tint: Rgba,
}

impl EntityLook {
    pub const PLAIN: EntityLook = EntityLook { tile: TileRef(0), angle: 0.0, is_sideways: false, tint: WHITE };

    pub fn tinted(&self, color: Rgba) -> Rgba {
        std::array::from_fn(|channel| (u32::from(color[channel]) * u32::from(self.tint[channel]) / 255) as u8)
    }

    /// `prop`, which fills an entity's body, turned as the object is unless it is turned already.
    pub fn turned(&self, prop: Prop) -> Prop {
        if prop.angle != 0.0 || self.angle == 0.0 {
            return prop;
        }
        let size = if self.is_sideways { Xy::new(prop.size.y, prop.size.x) } else { prop.size };
        Prop { corner: prop.pivot - size.map(|px| px / 2.0), size, angle: self.angle, ..prop }
    }
}

/// A picture file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub path: String,
    /// A colour that is drawn clear.
    pub transparent: Option<Rgba>,
}

#[derive(Clone, Debug, Default)]
pub struct Graphic {
    /// One, unless it is animated.
    pub frames: Vec<Frame>,
    /// Its size in its picture.
    pub natural: Xy<f64>,
    /// Its size in a layer of cells.
    pub size: Xy<f64>,
    /// A shift at its natural size.
    pub offset: Xy<f64>,
    /// In a box of another shape, whether it is centred rather than stretched.
    pub keeps_aspect: bool,
    /// How its picture fills the box that it covers.
    pub fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub fill: Fill,
    /// In milliseconds from the start of the animation.
    pub end: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// The x, y, width and height of a part of one of the pictures.
    Part(usize, [u32; 4]),
    Color(Rgba),
}

/// The index of a tile and how it is flipped, in one number as in Tiled. The default is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileRef(u32);

/// A box of cells.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub first: Cell,
    pub count: Xy<i64>,
    /// In reading order.
    pub tiles: Vec<TileRef>,
    pub cell_size: Xy<f64>,
    /// The direction of drawing on each axis, which shows where large tiles overlap.
    pub backwards: Xy<bool>,
}

/// A tile placed freely, off the grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prop {
    pub tile: TileRef,
    /// The top-left corner before it is turned.
    pub corner: Xy<f64>,
    pub size: Xy<f64>,
    /// Radians clockwise.
    pub angle: f64,
    pub pivot: Xy<f64>,
    pub opacity: f64,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub view: View,
    pub draw_order: f64,
    /// Whether it is the picture of the terrain, and so vanishes from cells that a script changes.
    pub shows_terrain: bool,
    pub content: Content,
}

/// How a layer's own coordinates reach the screen.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub offset: Xy<f64>,
    pub scale: f64,
    /// 1 moves with the level, 0 not at all.
    pub parallax: Xy<f64>,
    /// Where the centre of the screen is when parallax shifts nothing.
    pub parallax_origin: Xy<f64>,
    /// Its alpha is the opacity.
    pub tint: Rgba,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The cells, and the furthest that a tile is drawn beyond its cell.
    Cells(Arc<Cells>, f64),
    /// The props, and a grid of their indices for finding those in view.
    Props(Vec<Prop>, Grid<()>),
    /// One prop, repeated without end on the axes that are true.
    Backdrop(Prop, Xy<bool>),
}

impl Default for View {
    fn default() -> View {
        let (offset, parallax_origin) = Default::default();
        View { offset, scale: 1.0, parallax: Xy::new(1.0, 1.0), parallax_origin, tint: WHITE }
    }
}

impl Picture {
    /// The picture that `file` links to. One outside the game's folder is refused only if it is ever shown.
    pub fn linked(file: &str, link: &str, transparent: Option<Rgba>) -> Picture {
        Picture { path: paths::beside(file, link).unwrap_or_else(|_| link.to_owned()), transparent }
    }

    /// Its width and height, from its header. None if the file is missing or cannot be read.
    pub fn size(&self, files: &Files) -> Option<Xy<u32>> {
        picture::size(&files.contents(&self.path).ok()?).ok()
    }
}

impl TileRef {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    /// Swaps x and y, before the other two.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The fourth bit is for hexagonal maps, and can be left over from one.
    pub const NUMBER: u32 = (1 << 28) - 1;

    /// Takes only the flips from `flags`.
    pub fn new(index: usize, flags: u32) -> TileRef {
        TileRef((index as u32 + 1) | (flags & (TileRef::FLIP_X | TileRef::FLIP_Y | TileRef::FLIP_DIAGONAL)))
    }

    /// The same tile, flipped on x or not.
    pub fn facing(self, mirrored: bool) -> TileRef {
        TileRef((self.0 & !TileRef::FLIP_X) | if mirrored { TileRef::FLIP_X } else { 0 })
    }

    /// The same tile, flipped on y if it is already or if `flip`.
    pub fn flipped_y(self, flip: bool) -> TileRef {
        TileRef(self.0 | if flip { TileRef::FLIP_Y } else { 0 })
    }

    #[inline]
    pub fn index(self) -> Option<usize> {
        ((self.0 & TileRef::NUMBER) as usize).checked_sub(1)
    }

    #[inline]
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }
}

impl Graphic {
    pub fn still(fill: Fill, size: Xy<f64>) -> Graphic {
        Graphic { frames: vec![Frame { fill, end: 0 }], natural: size, size, ..Graphic::default() }
    }

    pub fn fill_at(&self, milliseconds: u64) -> Option<Fill> {
        let time = milliseconds.checked_rem(self.frames.last()?.end);
        Some(self.frames[time.map_or(0, |time| self.frames.partition_point(|frame| frame.end <= time))].fill)
    }

    /// The graphic as it stands in the cell whose bottom-left corner is `foot`.
    pub fn in_cell(&self, tile: TileRef, foot: Xy<f64>) -> Prop {
        Prop { tile, corner: foot - Xy::new(0.0, self.size.y), size: self.size, opacity: 1.0, ..Prop::default() }
    }

    /// The corner and size of the box that it covers as `prop`, before that is turned.
    pub fn footprint(&self, prop: &Prop) -> (Xy<f64>, Xy<f64>) {
        let mut scale = Xy::new(prop.size.x / self.natural.x, prop.size.y / self.natural.y);
        if self.keeps_aspect {
            scale = Xy::new(scale.x.min(scale.y), scale.x.min(scale.y));
        }
        let mut size = self.natural * scale;
        let mut center = prop.corner + prop.size.map(|px| px / 2.0) + self.offset * scale;
        if prop.tile.has(TileRef::FLIP_DIAGONAL) {
            // It keeps its bottom-left corner.
            center = center.map(|px| px + (prop.size.y - prop.size.x) / 2.0);
            size = Xy::new(size.y, size.x);
        }
        (center - size.map(|px| px / 2.0), size)
    }
}

impl Prop {
    /// Where `point` is once the prop is turned.
    pub fn turn(&self, point: Xy<f64>) -> Xy<f64> {
        if self.angle == 0.0 {
            return point;
        }
        let ((sin, cos), v) = (libm::sincos(self.angle), point - self.pivot);
        self.pivot + Xy::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos)
    }

    /// The corners of a box, clockwise, once the prop is turned.
    pub fn turn_box(&self, (corner, size): (Xy<f64>, Xy<f64>)) -> [Xy<f64>; 4] {
        [Xy::default(), Xy::new(size.x, 0.0), size, Xy::new(0.0, size.y)].map(|step| self.turn(corner + step))
    }
}

/// The least box that holds `points`.
pub fn bounds(points: &[Xy<f64>]) -> Rect {
    // Far enough for any level, and near enough that sums of lengths cannot overflow.
    let near = |px: f64| px.clamp(-1e9, 1e9);
    let spots = points.iter().map(|point| Rect::from_px(near(point.x), near(point.y), 0.0, 0.0));
    spots.reduce(|a, b| a.union(&b)).unwrap_or_default()
}

impl Cells {
    #[inline]
    pub fn get(&self, cell: Cell) -> TileRef {
        let Xy { x, y } = cell - self.first;
        let within = (0..self.count.x).contains(&x) && (0..self.count.y).contains(&y);
        if within { self.tiles[(y * self.count.x + x) as usize] } else { TileRef::default() }
    }

    /// The cells that have a tile, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, TileRef)> {
        let rows = self.tiles.chunks(self.count.x.max(1) as usize).zip(self.first.y..);
        let cells =
            rows.flat_map(|(row, y)| row.iter().zip(self.first.x..).map(move |(&tile, x)| (Cell::new(x, y), tile)));
        cells.filter(|(_, tile)| tile.index().is_some())
    }

    /// The bottom-left corner of a cell.
    #[inline]
    pub fn foot(&self, cell: Cell) -> Xy<f64> {
        Xy::new(cell.x as f64 * self.cell_size.x, (cell.y + 1) as f64 * self.cell_size.y)
    }
}
