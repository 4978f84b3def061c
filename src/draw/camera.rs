//! Where the view is. It moves once a tick, so scripts read the same with or without a window.

use super::{Screen, snap};
use crate::base::geometry::{Axis, Rect, Scatter, Xy, to_px, to_units};

/// The furthest and the closest that a camera goes.
pub const ZOOMS: [f64; 2] = [0.1, 100.0];
/// How much of the screen's width and height a camera that zooms by itself lets its subject take.
const SUBJECT_SHARE: f64 = 0.7;

/// What a camera shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The view's top-left corner with no zoom.
    pub corner: Xy<f64>,
    /// About the view's centre.
    pub zoom: f64,
}

impl Default for Lens {
    fn default() -> Lens {
        Lens { corner: Xy::default(), zoom: 1.0 }
    }
}

/// How a camera keeps to its subject.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tracking {
    /// The size of the box, about the view's centre, in which the subject moves freely.
    pub deadzone: Xy<f64>,
    /// About how many ticks the camera trails by.
    pub lag: f64,
    pub offset: Xy<f64>,
    /// The least and the most by which it zooms to keep its subject in view.
    pub zooms: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bounds {
    #[default]
    Level,
    Within(Rect),
    Anywhere,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    strength: f64,
    ticks: u32,
    left: u32,
    offset: Xy<f64>,
}

impl Shake {
    fn reach(&self) -> f64 {
        self.strength * f64::from(self.left) / f64::from(self.ticks.max(1))
    }
}

/// A move into new bounds.
#[derive(Clone, Copy, Debug)]
struct Transit {
    from: Xy<f64>,
    ticks: u64,
    done: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Camera {
    pub tracking: Tracking,
    bounds: Bounds,
    transit: Option<Transit>,
    /// Where following alone has put the view's corner.
    ideal: Xy<f64>,
    /// Its corner is within half a pixel of `ideal`; see [`Camera::follow`].
    lens: Lens,
    /// Added to the corner as drawn, so that it keeps step with a subject that is drawn a little off its position.
    nudge: Xy<f64>,
    /// The view before this tick, with its shake.
    before: Lens,
    /// The point that it followed in the last tick. None makes the next [`Camera::follow`] jump straight to its
    /// subject.
    focus: Option<Xy<f64>>,
    shake: Shake,
    scatter: Scatter,
}

impl Camera {
    /// The view's top-left corner, without shake or zoom.
    pub fn corner(&self) -> Xy<f64> {
        let Some(Transit { from, ticks, done }) = self.transit else { return self.lens.corner };
        let share = done as f64 / ticks as f64;
        from + (self.lens.corner - from).map(|px| px * share * share * (3.0 - 2.0 * share))
    }

    pub fn zoom(&self) -> f64 {
        self.lens.zoom
    }

    /// This also turns off automatic zoom.
    pub fn set_zoom(&mut self, zoom: f64) {
        (self.lens.zoom, self.tracking.zooms) = (zoom, None);
    }

    /// The point of the world that a point of the screen shows, without shake.
    pub fn to_world(&self, point: Xy<f64>, screen: Screen) -> Xy<f64> {
        self.corner() + screen.unzoomed(point, self.lens.zoom)
    }

    /// The view as drawn, before and after the last tick.
    pub fn views(&self) -> (Lens, Lens) {
        (self.before, Lens { corner: self.corner() + self.nudge + self.shake.offset, ..self.lens })
    }

    /// Puts the corner there at once.
    pub fn place(&mut self, axis: Axis, px: f64) {
        self.put(axis, px);
        self.transit.iter_mut().for_each(|transit| transit.from[axis] = px);
    }

    fn put(&mut self, axis: Axis, px: f64) {
        (self.ideal[axis], self.lens.corner[axis], self.nudge[axis]) = (px, px, 0.0);
    }

    /// The view takes `ticks` to get from where it is into them. Asking again for the same bounds changes nothing.
    pub fn set_bounds(&mut self, bounds: Bounds, ticks: u64) {
        if std::mem::replace(&mut self.bounds, bounds) != bounds || ticks == 0 {
            self.transit = (ticks > 0).then(|| Transit { from: self.corner(), ticks, done: 0 });
        }
    }

    /// Glides to another room in `ticks`, or with none, cuts. Bounds of the game's own are left to the game.
    pub fn change_room(&mut self, ticks: Option<u64>) {
        match ticks {
            _ if self.bounds != Bounds::Level => {}
            Some(ticks) => self.transit = Some(Transit { from: self.corner(), ticks, done: 0 }),
            None => self.cut(),
        }
    }

    /// Makes the next [`Camera::follow`] jump straight to its subject.
    pub fn cut(&mut self) {
        (self.focus, self.transit) = (None, None);
    }

    /// A weaker shake does not cut a stronger one short.
    pub fn shake(&mut self, px: f64, ticks: u32) {
        if px >= self.shake.reach() {
            self.shake = Shake { strength: px, ticks, left: ticks, ..self.shake };
        }
    }

    /// Starts a tick: what is shown now becomes the past, and the shake moves on.
    pub fn begin_tick(&mut self) {
        self.before = self.views().1;
        let reach = self.shake.reach();
        // Changing sides each tick reads as a shake even when the numbers come out alike.
        let side = if self.shake.left.is_multiple_of(2) { reach } else { -reach };
        let offset = Xy::new(side * self.scatter.between(0.5, 1.0), reach * self.scatter.between(-1.0, 1.0));
        self.shake.offset = offset.map(f64::round);
        self.shake.left = self.shake.left.saturating_sub(1);
    }

    /// Moves one tick's way towards `subject`, and into bounds. `level` is the current room if there is one.
    /// The subject is a box, and how far off that it is drawn.
    pub fn follow(&mut self, subject: Option<(&Rect, Xy<f64>)>, screen: Screen, level: Option<Rect>) {
        self.transit = self.transit.map(|it| Transit { done: it.done + 1, ..it }).filter(|it| it.done < it.ticks);
        let size = screen.size.map(|px| px as f64);
        subject.into_iter().for_each(|(body, _)| self.zoom_to_fit(body, size));
        let limits = match self.bounds {
            Bounds::Level => level,
            Bounds::Within(rect) => Some(rect),
            Bounds::Anywhere => None,
        };
        // Rounded inwards, as the corner may be rounded outwards when it is drawn.
        let inset = screen.inset(self.lens.zoom).map(|px| to_units(if screen.is_smooth { px } else { px.floor() }));
        let limits = limits.map(|limits| limits.grown(inset.x, inset.y));
        // A whole number of pixels from the body's corner, so that the two round alike.
        let focus = subject.map(|(body, _)| {
            body.min.map(to_px)
                + (body.size().map(|side| to_px(side) / 2.0) + self.tracking.offset).map(|px| screen.snap(px))
        });
        for axis in [Axis::X, Axis::Y] {
            let confine = |px: f64| limits.map_or(px, |limits| confine(px, size[axis], &limits, axis));
            let start = self.ideal[axis];
            let nudge_at = |px: f64| {
                let is_free = [px - 1.0, px + 1.0].into_iter().all(|near| confine(near) == near);
                subject.filter(|_| is_free).map_or(0.0, |(_, nudge)| nudge[axis])
            };
            let centred = focus.map(|focus| focus[axis] - screen.snap(size[axis] / 2.0));
            let (Some(centred), Some(focus), Some(last)) = (centred, focus, self.focus) else {
                self.put(axis, confine(centred.unwrap_or(start)));
                self.nudge[axis] = nudge_at(self.lens.corner[axis]);
                continue;
            };
            let slack = self.tracking.deadzone[axis] / 2.0;
            let goal = confine(start.clamp(centred - slack, centred + slack));
            let eased = start + (goal - start) / (self.tracking.lag + 1.0);
            let end = confine(if (goal - eased).abs() < 0.01 { goal } else { eased });

            // While the two keep pace, the gap between them is held to whole pixels. Otherwise each would round
            // its own way, and the subject would tremble on the screen.
            let (moved, pace) = (end - start, focus[axis] - last[axis]);
            let in_step = !screen.is_smooth && (moved - pace).abs() < pace.abs() / 2.0;
            let corner = if in_step { confine(focus[axis] - snap(focus[axis] - end)) } else { end };
            self.ideal[axis] = end;
            if (corner - self.lens.corner[axis]) * moved > 0.0 {
                self.lens.corner[axis] = corner;
            }
            self.lens.corner[axis] = confine(self.lens.corner[axis]);
            // A view at rest keeps its nudge, or the level would tremble as the subject walked about in the deadzone.
            if in_step || (moved != 0.0 && nudge_at(self.lens.corner[axis]) == 0.0) {
                self.nudge[axis] = nudge_at(self.lens.corner[axis]);
            }
        }
        if focus.is_some() {
            if self.focus.is_none() {
                self.before = self.views().1;
            }
            self.focus = focus;
        }
    }

    fn zoom_to_fit(&mut self, subject: &Rect, screen: Xy<f64>) {
        let Some([least, most]) = self.tracking.zooms else { return };
        let fits = screen.zip(subject.size().map(to_px), |room, needed| room * SUBJECT_SHARE / needed);
        let (goal, lag) = (fits.x.min(fits.y).clamp(least, most), self.focus.map_or(0.0, |_| self.tracking.lag));
        let eased = self.lens.zoom + (goal - self.lens.zoom) / (lag + 1.0);
        self.lens.zoom = if (goal - eased).abs() < 1e-4 { goal } else { eased };
    }
}

/// Keeps a view of `length` within `limits`, or centres it on them if it is longer.
fn confine(start: f64, length: f64, limits: &Rect, axis: Axis) -> f64 {
    let (least, most) = (to_px(limits.min[axis]), to_px(limits.max[axis]) - length);
    if least <= most { start.clamp(least, most) } else { snap((least + most) / 2.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Screen = Screen { size: Xy::new(100, 60), is_smooth: false };

    /// One tick of watching a body whose centre is at `x`, in a level 1,000 px wide and lower than the screen.
    fn watch(camera: &mut Camera, x: f64) -> Xy<f64> {
        camera.begin_tick();
        let level = Rect::from_px(0.0, 0.0, 1000.0, 40.0);
        camera.follow(Some((&Rect::from_px(x - 5.0, 0.0, 10.0, 10.0), Xy::default())), SCREEN, Some(level));
        camera.corner()
    }

    #[test]
    fn it_stays_in_the_level_and_centres_a_small_one() {
        let mut camera = Camera::default();
        assert_eq!(watch(&mut camera, 500.0), Xy::new(450.0, -10.0));
        assert_eq!(watch(&mut camera, 10.0).x, 0.0);
        assert_eq!(watch(&mut camera, 2000.0).x, 900.0);
    }

    #[test]
    fn the_subject_moves_freely_in_the_deadzone() {
        let mut camera = Camera::default();
        camera.tracking.deadzone.x = 20.0;
        assert_eq!([500.0, 509.0, 515.0, 500.0].map(|x| watch(&mut camera, x).x), [450.0, 450.0, 455.0, 455.0]);
    }

    #[test]
    fn a_steady_runner_holds_still_on_screen_and_the_view_never_turns_back() {
        for speed in [0.37, 1.3, 2.71] {
            let mut camera = Camera::default();
            camera.tracking.lag = 7.0;
            let path = (0..200).map(|tick| 100.0 + speed * f64::from(tick));
            let seen: Vec<_> = path.map(|x| (snap(x - 5.0), snap(watch(&mut camera, x).x))).collect();
            assert!(seen.windows(2).all(|pair| pair[0].1 <= pair[1].1));
            assert!(seen[100..].windows(2).all(|pair| pair[0].0 - pair[0].1 == pair[1].0 - pair[1].1), "{speed}");
        }
    }

    #[test]
    fn a_shake_dies_away_and_leaves_the_corner_alone() {
        let mut camera = Camera::default();
        camera.shake(4.0, 10);
        camera.shake(1.0, 100);
        let offsets: Vec<f64> = (0..12).map(|_| watch(&mut camera, 500.0).x - camera.views().1.corner.x).collect();
        assert!((2.0..=4.0).contains(&offsets[0].abs()));
        assert_eq!((offsets[10], offsets[11], camera.corner().x), (0.0, 0.0, 450.0));
    }
}
