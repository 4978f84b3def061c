//! Where a line segment first enters a shape.

use crate::base::geometry::{Axis, Form, Point, Rect, Shape, Units, Xy};

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Point,
    pub to: Point,
}

/// The stretch of a ray that lies in a shape, in shares of its length.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    enter: f64,
    leave: f64,
    /// The outward normal of the edge that the ray only runs along, if it does.
    grazes: Option<Xy<f64>>,
    /// The outward normal, of any length, of the side that the ray enters by. Zero if it starts inside.
    normal: Point,
    /// Whether it comes in at a corner, where two sides have an equal claim.
    at_corner: bool,
}

/// Where a ray enters a shape.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// How far along the ray, from 0 to 1.
    pub share: f64,
    /// Outward, and of length 1; zero if the ray starts inside.
    pub normal: Xy<f64>,
}

impl Ray {
    pub fn at(&self, share: f64) -> Point {
        self.from + (self.to - self.from).map(|length| (length as f64 * share).round() as Units)
    }

    pub fn length(&self) -> f64 {
        let span = (self.to - self.from).map(|length| length as f64);
        (span.x * span.x + span.y * span.y).sqrt()
    }

    /// A box around the part between two shares.
    pub fn bounds(&self, from: f64, to: f64) -> Rect {
        let spot = |share| Rect::new(self.at(share), Point::default());
        spot(from).union(&spot(to)).grown(1, 1)
    }

    fn through(&self, shape: &Shape) -> Option<Stretch> {
        let (rect, size) = (shape.rect, shape.rect.size());
        if shape.form == Form::OneWay {
            let share = (rect.min.y - self.from.y) as f64 / (self.to.y - self.from.y) as f64;
            let lands = self.to.y > self.from.y && (0.0..=1.0).contains(&share);
            return (lands && (rect.min.x..=rect.max.x).contains(&self.at(share).x)).then_some(Stretch {
                enter: share,
                leave: share,
                grazes: None,
                normal: Point::new(0, -1),
                at_corner: false,
            });
        }
        // Each side is a point on it and its outward normal.
        let along =
            |v: Point, normal: Point| i128::from(v.x) * i128::from(normal.x) + i128::from(v.y) * i128::from(normal.y);
        let mut sides =
            [Axis::X, Axis::Y].map(|axis| [(rect.min, Xy::along(axis, -1)), (rect.max, Xy::along(axis, 1))]);
        match shape.form {
            Form::Slope { left, right } => {
                sides[1][0] = (Point::new(rect.min.x, rect.max.y - left), Point::new(left - right, -size.x));
            }
            Form::OneWaySlope { left, right } => {
                let (point, normal) = (Point::new(rect.min.x, rect.max.y - left), Point::new(left - right, -size.x));
                let speed = along(self.to - self.from, normal);
                let share = along(point - self.from, normal) as f64 / speed as f64;
                let lands = speed < 0 && (0.0..=1.0).contains(&share);
                let stretch = Stretch { enter: share, leave: share, grazes: None, normal, at_corner: false };
                return (lands && (rect.min.x..=rect.max.x).contains(&self.at(share).x)).then_some(stretch);
            }
            Form::Overhang { left, right } => {
                sides[1][1] = (Point::new(rect.min.x, rect.min.y + left), Point::new(left - right, size.x));
            }
            Form::Block | Form::OneWay => {}
        }
        let mut stretch =
            Stretch { enter: 0.0, leave: f64::INFINITY, grazes: None, normal: Point::default(), at_corner: false };
        for (point, normal) in sides.into_iter().flatten() {
            let (depth, speed) = (along(point - self.from, normal), along(self.to - self.from, normal));
            match speed.signum() {
                -1 => {
                    let enter = depth as f64 / speed as f64;
                    if enter >= stretch.enter {
                        let at_corner = enter == stretch.enter && stretch.normal != Point::default();
                        stretch = Stretch { enter: enter + 0.0, normal, at_corner, ..stretch };
                    }
                }
                1 => stretch.leave = stretch.leave.min(depth as f64 / speed as f64),
                _ if depth < 0 => return None,
                _ if depth == 0 => stretch.grazes = Some(normal.map(|part| part as f64)),
                _ => {}
            }
        }
        (stretch.enter <= stretch.leave.min(1.0) && stretch.leave > 0.0).then_some(stretch)
    }
}

/// Finds the nearest of the shapes offered to it; of two as near, the first offered.
pub struct RayHits<T> {
    ray: Ray,
    nearest: Option<(Stretch, T)>,
    grazed: Vec<Stretch>,
}

impl<T> RayHits<T> {
    pub fn new(ray: Ray) -> Self {
        RayHits { ray, nearest: None, grazed: Vec::new() }
    }

    /// A ray that runs along an edge misses, unless that edge is a seam with another shape on its other side.
    pub fn offer(&mut self, shape: &Shape, owner: T) {
        let Some(stretch) = self.ray.through(shape) else { return };
        let entry = match stretch.grazes {
            None => Some(stretch),
            Some(normal) => {
                let faces_it = |other: &&Stretch| other.grazes.is_some_and(|n| n.x * normal.x + n.y * normal.y < 0.0);
                let seams = self.grazed.iter().filter(faces_it).filter_map(|other| {
                    let later = if other.enter > stretch.enter { *other } else { stretch };
                    (later.enter < other.leave.min(stretch.leave)).then_some(later)
                });
                let first = seams.min_by(|a, b| a.enter.total_cmp(&b.enter));
                self.grazed.push(stretch);
                first
            }
        };
        let Some(entry) = entry else { return };
        match &mut self.nearest {
            // At the seam of two tiles one is met at its corner, and the other tells which way the surface faces.
            Some((best, _)) if entry.enter == best.enter && best.at_corner && !entry.at_corner => *best = entry,
            Some((best, _)) if entry.enter >= best.enter => {}
            nearest => *nearest = Some((entry, owner)),
        }
    }

    /// How many edges the next offer may be compared with.
    pub fn edges_grazed(&self) -> usize {
        self.grazed.len()
    }

    /// Ends the search up to `share` of the ray, returning the hit if there is one that near.
    pub fn settle(&mut self, share: f64) -> Option<(Entry, T)> {
        self.grazed.retain(|stretch| stretch.leave >= share);
        let (Stretch { enter, normal, .. }, owner) = self.nearest.take_if(|(nearest, _)| nearest.enter <= share)?;
        let length = Ray { from: Point::default(), to: normal }.length().max(1.0);
        Some((Entry { share: enter, normal: normal.map(|part| part as f64 / length) }, owner))
    }
}
