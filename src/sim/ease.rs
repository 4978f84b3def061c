//! The shapes of a tween's progress. They use `libm`, so they are the same on every platform.

use crate::base::spelling;
use std::f64::consts::{FRAC_PI_2, TAU};

/// The `in` form of an ease. `out` and `in_out` are made by mirroring it.
type Curve = fn(f64) -> f64;

const CURVES: [(&str, Curve); 10] = [
    ("quad", |t| t * t),
    ("cubic", |t| t * t * t),
    ("quart", |t| t * t * t * t),
    ("quint", |t| t * t * t * t * t),
    ("sine", |t| 1.0 - libm::cos(t * FRAC_PI_2)),
    ("expo", |t| libm::exp2(10.0 * (t - 1.0))),
    ("circ", |t| 1.0 - (1.0 - t * t).sqrt()),
    ("back", |t| t * t * (t + OVERSHOOT * (t - 1.0))),
    ("elastic", |t| libm::exp2(10.0 * (t - 1.0)) * libm::cos((t - 1.0) * TAU / 0.3)),
    ("bounce", bounce),
];
const WAYS: [&str; 3] = ["in", "out", "in_out"];

/// Makes `back` go a tenth too far.
const OVERSHOOT: f64 = 1.70158;

/// A ball's height, backwards in time: its fall, then three bounces that are each half as long as the last.
fn bounce(t: f64) -> f64 {
    let time = 2.75 * (1.0 - t);
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    arcs.into_iter().map(|(top, half): (f64, f64)| half * half - (time - top) * (time - top)).fold(0.0, f64::max)
}

/// 0 is linear. The rest count through `in`, `out` and `in_out` for each of [`CURVES`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ease(pub u8);

impl Ease {
    /// `out_quad`, or as other engines spell that: `outQuad`, `quad-out`, `easeOutQuad`. A way alone is of `quad`.
    pub fn named(written: &str) -> Result<Ease, String> {
        let letters = written.to_lowercase().replace(['_', '-', ' '], "");
        let letters = letters.strip_prefix("ease").unwrap_or(&letters);
        let all = || CURVES.iter().flat_map(|(curve, _)| WAYS.map(|way| (way, *curve)));
        let way_of = |curve: &str| letters.strip_suffix(curve).or(letters.strip_prefix(curve)).unwrap_or(letters);
        let is_it = |(way, curve): (&str, &str)| way.chars().filter(|&letter| letter != '_').eq(way_of(curve).chars());
        match all().position(is_it) {
            Some(index) => Ok(Ease(index as u8 + 1)),
            None if letters == "linear" => Ok(Ease(0)),
            None => {
                let names = all().map(|(way, curve)| format!("{way}_{curve}"));
                Err(spelling::unknown("ease", written, names.chain(["linear".to_owned()]).collect::<Vec<_>>()))
            }
        }
    }

    /// How much of the way has been gone at `time`, which is from 0 to 1.
    #[inline]
    pub fn at(self, time: f64) -> f64 {
        let Some(index) = usize::from(self.0).checked_sub(1) else { return time };
        let curve = CURVES[index / WAYS.len()].1;
        match index % WAYS.len() {
            0 => curve(time),
            1 => 1.0 - curve(1.0 - time),
            _ if time < 0.5 => curve(2.0 * time) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * time) / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ease_goes_from_0_to_1_without_a_jump() {
        for ease in (0..=30).map(Ease) {
            let shares: Vec<f64> = (0..=10_000).map(|step| ease.at(f64::from(step) / 10_000.0)).collect();
            assert!(shares[0].abs() < 0.002 && (shares[10_000] - 1.0).abs() < 0.002, "{ease:?}");
            assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
        }
    }

    #[test]
    fn the_usual_spellings_give_the_usual_curves() {
        let halfway = |name| Ease::named(name).map(|ease| (ease.at(0.5) * 1e4).round() / 1e4);
        let names = ["linear", "in", "outQuad", "cubic-out", "easeInOutSine", "out_bounce", "in_back", "out_elastic"];
        assert_eq!(names.map(halfway), [0.5, 0.25, 0.75, 0.875, 0.5, 0.7656, -0.0877, 1.0156].map(Ok));
        assert_eq!(halfway("out_qaud").unwrap_err(), r#"unknown ease "out_qaud" (did you mean "out_quad"?)"#);
    }
}
