//! Rounding and comparing floats, quicker than the standard functions do.

/// The nearest whole pixel. Halves go the same way on both sides of zero, so nothing jumps there.
#[inline]
pub fn snap(px: f64) -> f64 {
    floor(px + 0.5)
}

/// `f64::floor`, clamped to ±1e15. The standard one is a library call on baseline x86-64.
#[inline]
pub(super) fn floor(px: f64) -> f64 {
    // A float this large has no bits for a fraction, so adding it and taking it away rounds to the nearest whole
    // number.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let px = least(most(px, -1e15), 1e15);
    let nearest = px + ROUNDER - ROUNDER;
    nearest - if nearest > px { 1.0 } else { 0.0 }
}

/// `f64::min` in one instruction: the standard one takes several, to ignore NaN. If either is NaN, this gives `b`.
#[inline]
pub(super) fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `f64::max`, in the same way as [`least`].
#[inline]
pub(super) fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
