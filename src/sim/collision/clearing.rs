//! The shortest shift that takes a box clear of many shapes at once.

use crate::base::geometry::{Form, Point, Rect, Shape, Units, Xy};

/// The shifts of a body that no shape so far rules out.
///
/// Each shape rules out a box of shifts, so what is left is a few boxes, and in a heap it is soon none.
pub struct Clearing {
    body: Rect,
    /// The shifts that are still possible, as boxes that do not overlap. Each includes its `min` and not its `max`.
    open: Vec<Rect>,
    /// Slopes and overhangs. The shifts that one rules out are not a box, so they are applied last.
    inclines: Vec<Shape>,
}

impl Clearing {
    /// Every shift of up to `most` either way.
    pub fn new(body: Rect, most: Point) -> Clearing {
        Clearing { body, open: vec![Rect { min: -most, max: most + Point::new(1, 1) }], inclines: Vec::new() }
    }

    /// Whether a block at `rect` would rule out a shift that is still open.
    #[inline]
    pub fn is_narrowed_by(&self, rect: &Rect) -> bool {
        self.open.iter().any(|open| open.overlaps(&shifts_into(&self.body, rect)))
    }

    /// Rules out the shifts that would put the body inside `shape`.
    pub fn avoid(&mut self, shape: &Shape) {
        match shape.form {
            Form::Block => cut_out(&mut self.open, &shifts_into(&self.body, &shape.rect)),
            Form::Slope { .. } | Form::Overhang { .. } if !self.open.is_empty() => self.inclines.push(*shape),
            _ => {}
        }
    }

    /// The shortest open shift made of one of the `lengths` for each axis; of equals the highest, then the leftmost.
    /// `go_on` is told of the work as it is done, and may end it.
    pub fn shortest(&self, mut lengths: Xy<Vec<Units>>, mut go_on: impl FnMut(usize) -> bool) -> Option<Point> {
        if self.open.is_empty() {
            return None;
        }
        for list in [&mut lengths.x, &mut lengths.y] {
            list.sort_unstable();
            list.dedup();
        }
        let (mut ways, mut column) = (Vec::new(), Vec::new());
        for open in &self.open {
            for &x in between(&lengths.x, open.min.x, open.max.x) {
                if !go_on(1 + self.inclines.len()) {
                    return None;
                }
                // For one shift sideways an incline is as good as a box.
                let aside = self.body.shifted(Point::new(x, 0));
                column.push(Rect { min: Point::new(x, open.min.y), max: Point::new(x + 1, open.max.y) });
                for incline in &self.inclines {
                    cut_out(&mut column, &shifts_into(&self.body, &incline.against(&aside)));
                }
                let heights =
                    column.drain(..).filter_map(|part| nearest_zero(between(&lengths.y, part.min.y, part.max.y)));
                ways.extend(heights.map(|y| Point::new(x, y)));
            }
        }
        ways.into_iter().min_by_key(|way| (way.x.abs() + way.y.abs(), way.y, way.x))
    }
}

/// The shifts after which `body` overlaps `face`.
fn shifts_into(body: &Rect, face: &Rect) -> Rect {
    Rect { min: face.min - body.max + Point::new(1, 1), max: face.max - body.min }
}

/// Replaces each box that `hole` overlaps with its parts above, below, left and right of the hole.
fn cut_out(boxes: &mut Vec<Rect>, hole: &Rect) {
    for index in (0..boxes.len()).rev() {
        if boxes[index].overlaps(hole) {
            let whole = boxes.swap_remove(index);
            let gone = whole.intersection(hole);
            let parts = [
                Rect { max: Point::new(whole.max.x, gone.min.y), ..whole },
                Rect { min: Point::new(whole.min.x, gone.max.y), ..whole },
                Rect { min: Point::new(whole.min.x, gone.min.y), max: Point::new(gone.min.x, gone.max.y) },
                Rect { min: Point::new(gone.max.x, gone.min.y), max: Point::new(whole.max.x, gone.max.y) },
            ];
            boxes.extend(parts.into_iter().filter(|part| part.size().x > 0 && part.size().y > 0));
        }
    }
}

fn between(sorted: &[Units], from: Units, until: Units) -> &[Units] {
    &sorted[sorted.partition_point(|&length| length < from)..sorted.partition_point(|&length| length < until)]
}

/// The length nearest to zero. In a tie, the negative one.
fn nearest_zero(sorted: &[Units]) -> Option<Units> {
    let (negative, rest) = sorted.split_at(sorted.partition_point(|&length| length < 0));
    negative.last().into_iter().chain(rest.first()).copied().min_by_key(|length| length.abs())
}
