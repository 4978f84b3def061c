//! Each routine against a slow and obvious one, on small whole numbers so that edges often coincide.

use super::{Clearing, Path, Ray, RayHits, follow_inclines, gap_to, meet, meet_areas};
use crate::base::geometry::dice::Dice;
use crate::base::geometry::{Area, Axis, Form, Point, Rect, Shape, Units, Xy};

const CASES: u64 = 2000;

fn point(dice: &mut Dice, low: Units, high: Units) -> Point {
    Point::new(dice.between(low, high), dice.between(low, high))
}

fn rect(dice: &mut Dice) -> Rect {
    Rect::new(point(dice, -12, 12), point(dice, 1, 12))
}

/// Inclines rise by at most 45 degrees.
fn shape(dice: &mut Dice) -> Shape {
    let rect = rect(dice);
    let most = rect.size().x.min(rect.size().y);
    let (left, right) = (dice.between(0, most), dice.between(1, most));
    let (left, right) = if dice.one_in(2) { (left, right) } else { (right, left) };
    Shape {
        rect,
        form: dice.pick(&[Form::Block, Form::OneWay, Form::Slope { left, right }, Form::Overhang { left, right }]),
    }
}

fn mirror(rect: Rect) -> Rect {
    Rect::new(Point::new(-rect.max.x, rect.min.y), rect.size())
}

fn mirror_shape(shape: &Shape) -> Shape {
    let form = match shape.form {
        Form::Slope { left, right } => Form::Slope { left: right, right: left },
        Form::Overhang { left, right } => Form::Overhang { left: right, right: left },
        level => level,
    };
    Shape { rect: mirror(shape.rect), form }
}

#[test]
fn a_gap_is_the_number_of_single_steps_that_stay_outside() {
    for seed in 0..CASES {
        let dice = &mut Dice::new(seed);
        let (body, shape, axis, sign) = (rect(dice), shape(dice), dice.pick(&[Axis::X, Axis::Y]), dice.pick(&[-1, 1]));
        if shape.holds(&body) || (shape.is_inclined() && axis == Axis::X) {
            continue;
        }
        let stops = |from: Rect| match shape.form {
            Form::OneWay => {
                (axis, sign, from.max.y) == (Axis::Y, 1, shape.rect.min.y) && from.overlaps_on(Axis::X, &shape.rect)
            }
            _ => shape.holds(&from.moved(axis, sign)),
        };
        let steps = (0..60).find(|&steps| stops(body.moved(axis, steps * sign)));
        assert_eq!(gap_to(&body, axis, sign, &shape, 1), steps, "{body:?} {axis:?} {sign} {shape:?}");
    }
}

#[test]
fn a_move_among_inclines_ends_outside_them_as_single_steps_and_its_mirror_image_do() {
    for seed in 0..10 * CASES {
        let dice = &mut Dice::new(seed);
        let shapes: Vec<Shape> = (0..dice.between(1, 4)).map(|_| shape(dice)).collect();
        let (dropped, delta, sticks) =
            (Rect::new(point(dice, -16, 12), point(dice, 1, 6)), dice.between(-30, 30), dice.one_in(2));
        let fall = shapes.iter().filter_map(|shape| gap_to(&dropped, Axis::Y, 1, shape, 1)).min();
        let body = dropped.moved(Axis::Y, fall.unwrap_or(0));
        if shapes.iter().any(|shape| shape.holds(&body)) {
            continue;
        }
        let end = follow_inclines(body, delta, sticks, 100, &shapes, || true);
        let case = format!("{body:?} by {delta}, sticks {sticks}, among {shapes:#?}");
        assert!(!shapes.iter().any(|shape| shape.holds(&end)), "{case}");

        let mirrored: Vec<Shape> = shapes.iter().map(mirror_shape).collect();
        assert_eq!(mirror(follow_inclines(mirror(body), -delta, sticks, 100, &mirrored, || true)), end, "{case}");

        // Where two inclines cross, or a one-way does, a move that stops half way may go on along the other.
        let cross = |(n, a): (usize, &Shape)| shapes[..n].iter().any(|b| a.rect.grown(6, 6).overlaps(&b.rect));
        if !shapes.iter().enumerate().any(cross) {
            let stepped =
                (0..delta.abs()).fold(body, |at, _| follow_inclines(at, delta.signum(), sticks, 100, &shapes, || true));
            assert_eq!(stepped, end, "{case}");
        }
    }
}

#[test]
fn two_paths_meet_if_and_only_if_the_boxes_overlap_at_some_moment() {
    // Closing speeds go up to 24, so two moments at which edges line up are further apart than this.
    const SLICES: Units = 24 * 24 * 2;
    for seed in 0..CASES {
        let dice = &mut Dice::new(seed);
        let [a, b] = [(); 2].map(|()| Path { end: rect(dice), travel: point(dice, -12, 12) });
        let at = |path: &Path, slice: Units| {
            let scaled = Rect { min: path.end.min.map(|n| n * SLICES), max: path.end.max.map(|n| n * SLICES) };
            scaled.shifted(path.travel.map(|length| length * (slice - SLICES)))
        };
        let first = (0..=SLICES).find(|&slice| at(&a, slice).overlaps(&at(&b, slice)));
        let meeting = meet(&a, &b);
        assert_eq!(meeting.is_some(), first.is_some(), "{a:?} {b:?}");
        if let (Some(meeting), Some(first)) = (meeting, first) {
            assert_eq!((meeting.lasts, meeting.from_start), (a.end.overlaps(&b.end), first == 0), "{a:?} {b:?}");
            assert!((meeting.time * SLICES as f64 - first as f64).abs() < 1.001, "{a:?} {b:?}");
            assert_eq!(meet(&b, &a).map(|other| other.time), Some(meeting.time), "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_point_inside_a_shape() {
    const SCALE: Units = 1 << 16;
    for seed in 0..CASES / 4 {
        let dice = &mut Dice::new(seed);
        let small = shape(dice);
        let form = match small.form {
            Form::Slope { left, right } => Form::Slope { left: left * SCALE, right: right * SCALE },
            Form::Overhang { left, right } => Form::Overhang { left: left * SCALE, right: right * SCALE },
            Form::Block | Form::OneWay | Form::OneWaySlope { .. } => Form::Block,
        };
        let shape =
            Shape { rect: Rect::new(small.rect.min.map(|n| n * SCALE), small.rect.size().map(|n| n * SCALE)), form };
        let ray = Ray { from: point(dice, -20 * SCALE, 20 * SCALE), to: point(dice, -20 * SCALE, 20 * SCALE) };
        let is_within =
            |share: f64, margin| shape.holds(&Rect::new(ray.at(share), Point::new(1, 1)).grown(margin, margin));
        let mut hits = RayHits::new(ray);
        hits.offer(&shape, ());
        let share = hits.settle(1.0).map(|(entry, ())| entry.share);
        assert!(share.is_none_or(|share| is_within(share, 2)), "{ray:?} stops short of {shape:?}");
        let mut earlier = (0..400).map(|n| f64::from(n) / 400.0).filter(|&at| at < share.unwrap_or(1.0));
        assert!(!earlier.any(|at| is_within(at, 0)), "{ray:?} goes through {shape:?}");
    }
}

#[test]
fn a_clearing_finds_the_shift_that_trying_every_one_does() {
    let mut found = 0;
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let body = Rect::new(Point::default(), Point::new(dice.between(1, 12), dice.between(1, 12)));
        let shape = |dice: &mut Dice| {
            let size = Point::new(dice.between(1, 12), dice.between(1, 12));
            let (left, right) = (dice.between(0, size.y), dice.between(0, size.y));
            let forms = [Form::Block, Form::OneWay, Form::Slope { left, right }, Form::Overhang { left, right }];
            Shape {
                rect: Rect::new(Point::new(dice.between(-16, 16), dice.between(-16, 16)), size),
                form: dice.pick(&forms),
            }
        };
        let shapes: Vec<Shape> = (0..dice.between(1, 14)).map(|_| shape(dice)).collect();
        let most = body.size() - Point::new(1, 1);
        let mut lengths = |most: i64| (0..6).map(|_| dice.between(-most, most)).collect::<Vec<_>>();
        let (across, down) = (lengths(most.x), lengths(most.y));

        let ways = down.iter().flat_map(|&y| across.iter().map(move |&x| Point::new(x, y)));
        let open = ways.filter(|&way| !shapes.iter().any(|shape| shape.holds(&body.shifted(way))));
        let wanted = open.min_by_key(|way| (way.x.abs() + way.y.abs(), way.y, way.x));
        let mut clearing = Clearing::new(body, most);
        for shape in &shapes {
            clearing.avoid(shape);
        }
        assert_eq!(clearing.shortest(Xy::new(across, down), |_| true), wanted, "seed {seed}");
        found += usize::from(wanted.is_some());
    }
    assert!((500..1900).contains(&found), "{found} had a way out");
}

#[test]
fn round_areas_meet_when_looking_at_every_moment_says_so() {
    let mut met = 0;
    for seed in 0..2000 {
        let dice = &mut Dice::new((seed, "round"));
        let mut point =
            |least, most| Point::new(dice.between(least, most), dice.between(least, most)).map(|px| px << 16);
        let (radius, size, corner, travel) = (point(1, 12), point(0, 12), point(-30, 30), point(-60, 60));
        let circle = Area { core: Rect::default(), radius: radius.x };
        let other =
            Area { core: Rect::new(corner, size * Point::new(seed % 2, seed % 2)), radius: radius.y * (1 - seed % 2) };
        let depth_at = |time: f64| {
            let (center, core) = (travel.map(|length| length as f64 * (time - 1.0)), other.core);
            let apart =
                |axis: Axis| (core.min[axis] as f64 - center[axis]).max(center[axis] - core.max[axis] as f64).max(0.0);
            ((circle.radius + other.radius) as f64 - apart(Axis::X).hypot(apart(Axis::Y))) / 65536.0
        };
        let deepest = (0..=1000).map(|step| depth_at(f64::from(step) / 1000.0)).fold(f64::MIN, f64::max);
        match meet_areas((circle, travel), (other, Point::default())) {
            None => assert!(deepest < 0.001, "case {seed}"),
            Some(meeting) => {
                met += 1;
                assert!(deepest > -0.1 && meeting.lasts == (depth_at(1.0) > 0.0), "case {seed}");
                assert!(meeting.from_start || depth_at(meeting.time).abs() < 0.001, "case {seed}");
            }
        }
    }
    assert!(met > 200);
}
