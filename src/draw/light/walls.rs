//! The edges of the terrain that block light.

use crate::base::geometry::{Form, Point, Rect, Shape, Xy, to_px};
use crate::draw::list::Edge;
use crate::sim::tiles::{Cell, Terrain};

/// Those in or near `area`, clockwise round each solid and measured from `origin`.
pub fn within(terrain: &Terrain, area: &Rect, origin: Xy<f64>) -> Vec<Edge> {
    let block = Shape { rect: Rect::new(Point::default(), terrain.cell_size()), form: Form::Block };
    let is_block: Vec<bool> = terrain.tiles().iter().map(|tile| tile.shapes == [block]).collect();
    let place = |point: Point| (point.map(to_px) - origin).map(|px| px as f32);
    let mut walls: Vec<Edge> = Vec::new();
    // The index of the last wall that faces each way, which the next may only make longer.
    let mut last = [usize::MAX; 4];
    terrain.each_shape(area, |shape, id| {
        let Some(corners) = corners(&shape) else { return };
        let cell = terrain.cell_at(shape.rect.min);
        let fills_cell = is_block[usize::from(id.0)] && shape.rect == terrain.cell_rect(cell);
        for (side, (x, y)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
            if fills_cell && is_block[usize::from(terrain.get(cell + Cell::new(x, y)).0)] {
                continue;
            }
            let (from, to) = (place(corners[side]), place(corners[(side + 1) % 4]));
            match walls.get_mut(last[side]).filter(|[a, b]| a.y == b.y && from.y == to.y) {
                Some([_, end]) if *end == from => *end = to,
                Some([start, _]) if *start == to => *start = from,
                _ => {
                    last[side] = walls.len();
                    walls.push([from, to]);
                }
            }
        }
    });
    walls.shrink_to_fit();
    walls
}

/// The top-left and bottom-right corners of the box that holds `walls`, which are at least one.
pub fn box_round(walls: &[Edge]) -> Edge {
    let ends = walls.as_flattened().iter();
    ends.fold([walls[0][0]; 2], |[min, max], &end| [min.zip(end, f32::min), max.zip(end, f32::max)])
}

/// Clockwise from the top left. None for what lets light through.
fn corners(shape: &Shape) -> Option<[Point; 4]> {
    let Rect { min, max } = shape.rect;
    let [top_left, top_right, bottom_right, bottom_left] = match shape.form {
        Form::Block => [min.y, min.y, max.y, max.y],
        Form::Slope { left, right } => [max.y - left, max.y - right, max.y, max.y],
        Form::Overhang { left, right } => [min.y, min.y, min.y + right, min.y + left],
        _ => return None,
    };
    Some(
        [(min.x, top_left), (max.x, top_right), (max.x, bottom_right), (min.x, bottom_left)]
            .map(|(x, y)| Point::new(x, y)),
    )
}
