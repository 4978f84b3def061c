//! Laying part of one image on another.

use super::mix;
use crate::base::geometry::Xy;
use crate::draw::Image;
use crate::draw::pixel::{multiply, over, scale};
use crate::draw::surface::Patch;
use crate::sim::world::Blend;

/// Points of an image have this many bits of fraction. `gpu/paint.glsl` finds the same ones.
const FRACTION: u32 = 24;
const ONE: i64 = 1 << FRACTION;

/// The point of an image under each pixel of a patch's area, in fixed point.
#[derive(Clone, Copy)]
struct Points {
    first: Xy<i64>,
    right: Xy<i64>,
    down: Xy<i64>,
}

#[inline]
pub fn lay(target: &mut Image, image: &Image, patch: &Patch, blend: Blend) {
    // Clamped so that a screenful of steps cannot overflow.
    let fixed = |point: Xy<f32>| point.map(|px| (px.clamp(-1e6, 1e6) * ONE as f32) as i64);
    let (right, down, gone) = (fixed(patch.right), fixed(patch.down), (patch.area.min - patch.origin).map(i64::from));
    let first = fixed(patch.start) + right.map(|step| step * gone.x) + down.map(|step| step * gone.y);
    let (points, source) = (Points { first, right, down }, patch.source);
    // From the source's corner on.
    let (stride, corner) = (image.width(), usize::from(source.y) * image.width() + usize::from(source.x));
    let pixels = &image.pixels()[corner..];
    let is_upright = (right.x.abs(), right.y, down.x, down.y.abs()) == (ONE, 0, 0, ONE);
    let is_aligned = is_upright && first.map(|px| px % ONE) == Xy::new(ONE / 2, ONE / 2) && !patch.is_turned;
    if is_aligned && blend == Blend::Normal && patch.flash.alpha() == 0 && copy(target, (pixels, stride), patch, points)
    {
        return;
    }
    let last = Xy::new(source.w, source.h).map(|px| i64::from(px) - 1);
    let at = |x: i64, y: i64| pixels[y as usize * stride + x as usize];
    if patch.is_smooth && !is_aligned {
        let per_pixel = patch.right.zip(patch.down, |right, down| 1.0 / libm::hypotf(right, down).max(1e-6));
        sample(target, patch, points, blend, |point| blended(at, last, point, per_pixel, patch.is_turned));
    } else if patch.is_turned {
        sample(target, patch, points, blend, |point| {
            let Xy { x, y } = point.map(|px| px >> FRACTION);
            if x as u64 > last.x as u64 || y as u64 > last.y as u64 { 0 } else { at(x, y) }
        });
    } else {
        sample(target, patch, points, blend, |point| {
            at((point.x >> FRACTION).clamp(0, last.x), (point.y >> FRACTION).clamp(0, last.y))
        });
    }
}

/// The fast path, for an unscaled copy. Returns false, having drawn nothing, if it would read outside the source.
#[inline]
fn copy(target: &mut Image, (pixels, stride): (&[u32], usize), patch: &Patch, points: Points) -> bool {
    let Patch { source, area, .. } = *patch;
    let (first, heading) =
        (points.first.map(|px| px >> FRACTION), Xy::new(points.right.x, points.down.y).map(i64::signum));
    let last = first + heading * area.size().map(|px| i64::from(px) - 1);
    let (min, max) = (first.zip(last, i64::min), first.zip(last, i64::max));
    if min.x < 0 || min.y < 0 || max.x >= i64::from(source.w) || max.y >= i64::from(source.h) {
        return false;
    }
    let (left, tint) = (min.x as usize, patch.tint.pixel());
    for (below, y) in (0..).zip(area.rows()) {
        let onto = &mut target.row_mut(y)[area.columns()];
        let from = &pixels[(first.y + below * heading.y) as usize * stride + left..][..onto.len()];
        if heading.x < 0 {
            lay_row(onto, from.iter().rev(), tint);
        } else {
            lay_row(onto, from.iter(), tint);
        }
    }
    true
}

/// None of these loops branches on a pixel, so the compiler does several pixels at once.
#[inline]
fn lay_row<'a>(onto: &mut [u32], from: impl Iterator<Item = &'a u32> + Clone, tint: u32) {
    if tint != u32::MAX {
        onto.iter_mut().zip(from).for_each(|(back, &front)| *back = over(multiply(front, tint), *back));
    } else if from.clone().fold(0, |partial, &front| partial | (((front >> 24) + 1) & 0xfe)) == 0 {
        // Every pixel is opaque or clear, as nearly all pixel art is.
        onto.iter_mut().zip(from).for_each(|(back, &front)| *back = front | (*back & !((front as i32 >> 31) as u32)));
    } else {
        onto.iter_mut().zip(from).for_each(|(back, &front)| *back = over(front, *back));
    }
}

#[inline]
fn sample(target: &mut Image, patch: &Patch, points: Points, blend: Blend, pixel_at: impl Fn(Xy<i64>) -> u32) {
    let (tint, flash, strength) = (patch.tint.pixel(), patch.flash.pixel(), u32::from(patch.flash.alpha()));
    for (below, y) in (0..).zip(patch.area.rows()) {
        let mut point = points.first + points.down.map(|step| step * below);
        for back in &mut target.row_mut(y)[patch.area.columns()] {
            let mut front = pixel_at(point);
            point = point + points.right;
            if front == 0 {
                continue;
            }
            if tint != u32::MAX {
                front = multiply(front, tint);
            }
            if strength != 0 {
                front = scale(front, 255 - strength) + scale(flash, front >> 24);
            }
            *back = if blend == Blend::Normal { over(front, *back) } else { mix(blend, front, *back) };
        }
    }
}

/// A mix of the four pixels about `point`, each of which covers `per_pixel` of the target's. The mixing takes one of the
/// target's pixels at most, so pixel art stays sharp however large it is. With `has_edges`, the picture's own fade too.
#[inline]
fn blended(at: impl Fn(i64, i64) -> u32, last: Xy<i64>, point: Xy<i64>, per_pixel: Xy<f32>, has_edges: bool) -> u32 {
    let axis = |point: i64, last: i64, per_pixel: f32| {
        let (before, px) = (point - ONE / 2, point as f32 / ONE as f32);
        let share = ((before & (ONE - 1)) as f32 / ONE as f32 - 0.5) * per_pixel.max(1.0) + 0.5;
        let pixel = |next: i64| ((before >> FRACTION) + next).clamp(0, last);
        let cover = px.min((last + 1) as f32 - px) * per_pixel + 0.5;
        (pixel(0), pixel(1), (share.clamp(0.0, 1.0) * 256.0 + 0.5) as u32, cover.clamp(0.0, 1.0))
    };
    let (left, right, across, cover_x) = axis(point.x, last.x, per_pixel.x);
    let (top, bottom, down, cover_y) = axis(point.y, last.y, per_pixel.y);
    let cover = if has_edges { (cover_x * cover_y * 255.0 + 0.5) as u32 } else { 255 };
    if cover == 0 {
        return 0;
    }
    let in_row = |y| between(at(left, y), at(right, y), across);
    scale(between(in_row(top), in_row(bottom), down), cover)
}

/// `share` is from 0 to 256.
#[inline]
fn between(a: u32, b: u32, share: u32) -> u32 {
    let pair =
        |a: u32, b: u32| ((a & 0x00ff_00ff) * (256 - share) + (b & 0x00ff_00ff) * share + 0x0080_0080) & 0xff00_ff00;
    pair(a, b) >> 8 | pair(a >> 8, b >> 8)
}
