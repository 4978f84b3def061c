//! Cuts an editor's polygons and lines into the boxes and slopes that bodies collide with.

use crate::base::geometry::{Form, PX, Point, Rect, Shape, Units};

/// An edge that rises by more than this for each pixel across is a wall: a body would climb it in one step.
const STEEPEST: Units = 8;
/// How far a slope may stand out of a diagonal band that is too thin to hold it.
const SLACK: Units = 4 * PX;
const MAX_STEPS: Units = 64;

/// A straight edge's y at the left and the right of a strip.
#[derive(Clone, Copy)]
struct Edge(Units, Units);

impl Edge {
    fn highest(self) -> Units {
        self.0.min(self.1)
    }

    fn lowest(self) -> Units {
        self.0.max(self.1)
    }

    fn rise(self) -> Units {
        self.lowest() - self.highest()
    }

    /// The part of the line from `a` to `b` between `left` and `right`.
    fn between(a: Point, b: Point, left: Units, right: Units) -> Edge {
        let y = |x: Units| a.y + (i128::from(b.y - a.y) * i128::from(x - a.x) / i128::from(b.x - a.x)) as Units;
        Edge(y(left), y(right))
    }
}

/// The inside of a polygon, as upright strips. Gives up once there are more than `limit` shapes.
pub fn polygon(points: &[Point], limit: usize) -> Vec<Shape> {
    let mut xs: Vec<Units> = points.iter().map(|point| point.x).collect();
    xs.sort_unstable();
    xs.dedup();
    let sides = points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a.x != b.x);
    let mut sides: Vec<(Point, Point)> = sides.map(|(&a, &b)| if a.x < b.x { (a, b) } else { (b, a) }).collect();
    sides.sort_by_key(|(a, _)| std::cmp::Reverse(a.x));
    let (mut shapes, mut crossing) = (Vec::new(), Vec::new());
    for strip in xs.windows(2) {
        let (left, right) = (strip[0], strip[1]);
        crossing.extend(std::iter::from_fn(|| sides.pop_if(|(a, _)| a.x <= left)));
        crossing.retain(|(_, b)| b.x > left);
        let mut edges: Vec<Edge> = crossing.iter().map(|&(a, b)| Edge::between(a, b, left, right)).collect();
        edges.sort_by_key(|edge| (edge.0 + edge.1, edge.0));
        for &[top, bottom] in edges.as_chunks().0 {
            band(&mut shapes, left, right, top, bottom);
        }
        if shapes.len() > limit {
            break;
        }
    }
    shapes
}

/// A line's level parts as one-ways, its upright ones as walls a pixel thick, and the rest as slopes.
pub fn polyline(points: &[Point], limit: usize) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        let (a, b) = if pair[0].x <= pair[1].x { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
        let edge = Edge(a.y, b.y);
        if edge.rise() == 0 {
            push(&mut shapes, a.x, b.x, a.y, a.y + PX, Form::OneWay);
        } else if edge.rise() > STEEPEST * (b.x - a.x) {
            let spare = (PX - (b.x - a.x)).max(0) / 2;
            push(&mut shapes, a.x - spare, b.x + spare, edge.highest(), edge.lowest(), Form::Block);
        } else {
            band(&mut shapes, a.x, b.x, edge, edge);
        }
        if shapes.len() > limit {
            break;
        }
    }
    shapes
}

/// Fills a strip between two edges.
fn band(shapes: &mut Vec<Shape>, left: Units, right: Units, top: Edge, bottom: Edge) {
    let squared = |edge: Edge, y| if edge.rise() > STEEPEST * (right - left) { Edge(y, y) } else { edge };
    let (top, bottom) = (squared(top, top.highest()), squared(bottom, bottom.lowest()));
    // A slope has a level base, and an overhang a level top. Where no level line parts the two, narrower strips do.
    let tangled = top.lowest() - bottom.highest() > SLACK;
    let steps = if tangled { (top.rise().min(bottom.rise()) + SLACK - 1) / SLACK } else { 1 };
    let steps = steps.clamp(1, MAX_STEPS.min(right - left));
    for step in 0..steps {
        let [from, to] = [step, step + 1].map(|step| left + (right - left) * step / steps);
        let part = |edge: Edge| Edge::between(Point::new(left, edge.0), Point::new(right, edge.1), from, to);
        let (top, bottom) = (part(top), part(bottom));
        let waist = if top.rise() == 0 && bottom.rise() > 0 { top.0 } else { top.lowest().max(bottom.highest()) };
        let floor =
            if top.rise() == 0 { Form::Block } else { Form::Slope { left: waist - top.0, right: waist - top.1 } };
        push(shapes, from, to, top.highest(), waist, floor);
        let ceiling = Form::Overhang { left: (bottom.0 - waist).max(0), right: (bottom.1 - waist).max(0) };
        push(shapes, from, to, waist, bottom.lowest(), ceiling);
    }
}

fn push(shapes: &mut Vec<Shape>, left: Units, right: Units, top: Units, bottom: Units, form: Form) {
    if left < right && top < bottom {
        shapes.push(Shape { rect: Rect { min: Point::new(left, top), max: Point::new(right, bottom) }, form });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(px: &[(i64, i64)]) -> Vec<Point> {
        px.iter().map(|&(x, y)| Point::new(x * PX, y * PX)).collect()
    }

    fn picture(shapes: &[Shape]) -> String {
        let spot = |x: i64, y: i64| Rect::new(Point::new(x * 8 * PX + 3 * PX, y * 8 * PX + 4 * PX), Point::new(1, 1));
        let glyph = |x, y| if shapes.iter().any(|shape| shape.holds(&spot(x, y))) { '#' } else { '.' };
        (0..4).map(|y| (0..4).map(|x| glyph(x, y)).collect::<String>()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn a_ramp_on_a_base_is_one_slope() {
        let shapes = polygon(&points(&[(0, 8), (16, 0), (16, 24), (0, 24)]), 100);
        let form = Form::Slope { left: 16 * PX, right: 24 * PX };
        assert_eq!(shapes, [Shape { rect: Rect::from_px(0.0, 0.0, 16.0, 24.0), form }]);
    }

    #[test]
    fn hollows_and_overhangs_stay_open() {
        let bracket = [(0, 0), (32, 0), (32, 8), (8, 8), (8, 24), (32, 24), (32, 32), (0, 32)];
        assert_eq!(picture(&polygon(&points(&bracket), 100)), "####|#...|#...|####");
        assert_eq!(picture(&polygon(&points(&[(0, 0), (32, 0), (32, 32)]), 100)), ".###|..##|...#|....");
        assert_eq!(picture(&polygon(&points(&[(0, 0), (32, 28), (32, 34), (0, 6)]), 100)), "#...|.#..|..#.|...#");
    }

    #[test]
    fn a_line_gives_one_ways_walls_and_slopes() {
        let shapes = polyline(&points(&[(0, 0), (0, 16), (16, 16), (20, 12)]), 100);
        let forms: Vec<Form> = shapes.iter().map(|shape| shape.form).collect();
        assert_eq!(forms, [Form::Block, Form::OneWay, Form::Slope { left: 0, right: 4 * PX }]);
    }
}
