//! How a tile fills a box of another size, as LDtk draws an entity's.

use crate::base::geometry::{Axis, Xy};

/// How often a tile may repeat along one side.
const MAX_SPANS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    #[default]
    Stretch,
    /// Keeps its shape, and lies at `pivot`, which is a share of each side.
    Scaled { scale: Scale, pivot: Xy<f64> },
    /// The middle repeats, between borders that are as wide as these at the start and the end of each axis.
    Sliced(Xy<[u32; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Inside,
    Cover,
    /// Its own size, cut off at the box.
    Cropped,
    Uncropped,
}

/// A stretch of the tile along one axis, and where in the box it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: u32,
    pub pixels: u32,
    pub at: f64,
    pub length: f64,
}

impl Fit {
    /// Each span across with each span down is one piece to draw, for a tile of `natural` size in a box of `size`.
    pub fn spans(self, axis: Axis, natural: Xy<u32>, size: Xy<f64>, flipped: bool) -> Vec<Span> {
        let mut spans = self.upright_spans(axis, natural, size);
        spans.iter_mut().filter(|_| flipped).for_each(|span| span.at = size[axis] - span.at - span.length);
        spans
    }

    fn upright_spans(self, axis: Axis, natural: Xy<u32>, size: Xy<f64>) -> Vec<Span> {
        let (whole, room) = (natural[axis], size[axis]);
        match self {
            Fit::Stretch => vec![Span { from: 0, pixels: whole, at: 0.0, length: room }],
            Fit::Scaled { scale, pivot } => {
                let ratio = size.zip(natural.map(f64::from), |room, whole| room / whole);
                let factor = match scale {
                    Scale::Inside => ratio.x.min(ratio.y),
                    Scale::Cover => ratio.x.max(ratio.y),
                    Scale::Cropped | Scale::Uncropped => 1.0,
                };
                let full = f64::from(whole) * factor;
                let length = if scale == Scale::Uncropped { full } else { full.min(room) };
                let pixels = ((length / factor).round() as u32).max(1).min(whole);
                let from = (f64::from(whole - pixels) * pivot[axis].clamp(0.0, 1.0)) as u32;
                vec![Span { from, pixels, at: (room - length) * pivot[axis], length }]
            }
            Fit::Sliced(borders) => sliced(whole, room.round() as u32, borders[axis]),
        }
    }
}

fn sliced(whole: u32, room: u32, [start, end]: [u32; 2]) -> Vec<Span> {
    let middle = whole.saturating_sub(start.saturating_add(end));
    // In a box too small for both borders, the second gives way.
    let first = start.min(whole).min(room);
    let last = end.min(whole).min(room - first);
    let span = |from: u32, pixels: u32, at: u32| Span { from, pixels, at: at.into(), length: pixels.into() };
    let repeats = (first..room - last).step_by(middle.max(1) as usize).take(MAX_SPANS);
    let repeats = repeats.map(|at| span(start, middle.min(room - last - at), at));
    let all = [span(0, first, 0), span(whole - last, last, room - last)].into_iter().chain(repeats);
    all.filter(|span| span.pixels > 0).collect()
}
