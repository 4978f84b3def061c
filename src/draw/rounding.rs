//! Rounding and comparing floats, quicker than the standard functions do.

/// The nearest whole pixel. Halves go the same way on both sides of zero, so nothing jumps there.
#[inline]
pub fn snap(px: f64) -> f64 {
    floor(px + 0.5)
}

/// Stops at a thousand million million. The standard `floor` is a library call on baseline x86-64.
#[inline]
pub(super) fn floor(px: f64) -> f64 {
    // A number as large as this has no room for a fraction, so adding it rounds.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let px = least(most(px, -1e15), 1e15);
    let nearest = px + ROUNDER - ROUNDER;
    nearest - if nearest > px { 1.0 } else { 0.0 }
}

/// One instruction, where the standard `min` takes several to pass over NaN. This gives `b` if either is that.
#[inline]
pub(super) fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// See [`least`].
#[inline]
pub(super) fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
