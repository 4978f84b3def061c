//! Turns a draw list into pixels. The window, screenshots and clips all come through here.

use std::ops::Range;

use super::color::{multiply, over, scale};
use super::list::{Command, Warp};
use super::{Color, DrawList, Flips, Image, Region};
use crate::base::geometry::Xy;

impl DrawList {
    /// The frame as it is at the end of its tick.
    pub fn to_image(&self) -> Image {
        let mut image = Image::default();
        self.render(&mut image, 1.0);
        image
    }

    /// Replaces `target` with the frame as it was at `progress` through its tick: 0 is the start and 1 the end.
    pub fn render(&self, target: &mut Image, progress: f32) {
        target.reset(self.size.x, self.size.y, self.background);
        let remaining = 1.0 - progress.clamp(0.0, 1.0);
        let view_shift = self.view_glide.shift(remaining);
        for group in &self.groups {
            let shift = group.glide.shift(remaining) - if group.in_world { view_shift } else { Xy::default() };
            let place = |point: Xy<i16>| point.map(i32::from) + shift;
            for command in &self.commands[group.commands.start as usize..group.commands.end as usize] {
                match *command {
                    Command::Blit { image, flips, source, at, tint } => {
                        blit(target, &self.images[usize::from(image)], source, place(at), flips, tint);
                    }
                    Command::Warp(ref it) => warp(target, &self.images[usize::from(it.image)], it, shift),
                    Command::Text { at, ref text } => text.1.rasterise(target, &text.0, at + shift),
                    Command::Fill { min, max, color } => fill(target, place(min), place(max), color.pixel()),
                    Command::Line { from, to, color } => line(target, place(from), place(to), color.pixel()),
                    Command::Circle { center, radius, outline, color } => {
                        let center = center.map(f64::from) + shift.map(f64::from);
                        circle(target, center, f64::from(radius), outline, color.pixel());
                    }
                }
            }
        }
    }
}

/// The columns and rows of `target` between two corners, unless there are none.
#[inline]
fn covered(target: &Image, min: Xy<i32>, max: Xy<i32>) -> Option<(Range<usize>, Range<usize>)> {
    let within = |min: i32, max: i32, room: usize| min.max(0) as usize..(max.max(0) as usize).min(room);
    let (columns, rows) = (within(min.x, max.x, target.width()), within(min.y, max.y, target.height()));
    (!columns.is_empty() && !rows.is_empty()).then_some((columns, rows))
}

#[inline]
pub(super) fn fill(target: &mut Image, min: Xy<i32>, max: Xy<i32>, pixel: u32) {
    let Some((columns, rows)) = covered(target, min, max) else { return };
    for y in rows {
        let row = &mut target.row_mut(y)[columns.clone()];
        if pixel >> 24 == 255 {
            row.fill(pixel);
        } else {
            row.iter_mut().for_each(|back| *back = over(pixel, *back));
        }
    }
}

fn blit(target: &mut Image, image: &Image, source: Region, at: Xy<i32>, flips: Flips, tint: Color) {
    let Some((columns, rows)) = covered(target, at, at + Xy::new(source.w, source.h).map(i32::from)) else { return };
    let Region { x, y, w, h } = source;
    let [x, y, w, h] = [x, y, w, h].map(usize::from);
    let (mirrored, tint) = (flips.contains(Flips::X), tint.pixel());
    let skipped = (columns.start as i32 - at.x) as usize;
    let first = x + if mirrored { w - skipped - columns.len() } else { skipped };
    for row in rows {
        let down = (row as i32 - at.y) as usize;
        let from = &image.row(y + if flips.contains(Flips::Y) { h - 1 - down } else { down })[first..][..columns.len()];
        let onto = &mut target.row_mut(row)[columns.clone()];
        if mirrored {
            lay_row(onto, from.iter().rev(), tint);
        } else {
            lay_row(onto, from.iter(), tint);
        }
    }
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

fn warp(target: &mut Image, image: &Image, warp: &Warp, shift: Xy<i32>) {
    let min = warp.min.map(i32::from) + shift;
    let Some((columns, rows)) = covered(target, min, warp.max.map(i32::from) + shift) else { return };
    // Fixed point with 24 bits of fraction, clamped so that a screenful of steps cannot overflow.
    let fixed = |point: Xy<f32>| point.map(|px| (f64::from(px).clamp(-1e6, 1e6) * f64::from(1 << 24)) as i64);
    let (start, right, down) = (fixed(warp.start), fixed(warp.right), fixed(warp.down));
    let (tint, flash, strength) = (warp.tint.pixel(), warp.flash.pixel(), u32::from(warp.flash.alpha()));
    let source = warp.source;
    for row in rows {
        let (across, below) = (columns.start as i64 - i64::from(min.x), row as i64 - i64::from(min.y));
        let mut point = start + right.map(|step| step * across) + down.map(|step| step * below);
        for back in &mut target.row_mut(row)[columns.clone()] {
            let (x, y) = ((point.x >> 24) as usize, (point.y >> 24) as usize);
            point = point + right;
            if x >= usize::from(source.w) || y >= usize::from(source.h) {
                continue;
            }
            let mut front = image.row(usize::from(source.y) + y)[usize::from(source.x) + x];
            if front == 0 {
                continue;
            }
            if tint != u32::MAX {
                front = multiply(front, tint);
            }
            if strength != 0 {
                front = scale(front, 255 - strength) + scale(flash, front >> 24);
            }
            *back = over(front, *back);
        }
    }
}

fn line(target: &mut Image, from: Xy<i32>, to: Xy<i32>, pixel: u32) {
    let along = (to - from).map(i64::from);
    let steps = along.x.abs().max(along.y.abs());
    for step in 0..=steps {
        let at = from + along.map(|length| (2 * length * step + steps).div_euclid(2 * steps.max(1)) as i32);
        fill(target, at, at + Xy::new(1, 1), pixel);
    }
}

/// Covers the pixels whose centres are within `radius`.
fn circle(target: &mut Image, center: Xy<f64>, radius: f64, outline: bool, pixel: u32) {
    let top = (center.y - radius).floor().max(0.0) as i32;
    let bottom = (center.y + radius).ceil().min(target.height() as f64) as i32;
    for y in top..bottom {
        let chord = |radius: f64| {
            let rise = f64::from(y) + 0.5 - center.y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt().round();
            ((center.x - half) as i32, (center.x + half) as i32)
        };
        let (left, right) = chord(radius);
        let (hole_left, hole_right) = chord(if outline { (radius - 1.0).max(0.0) } else { 0.0 });
        fill(target, Xy::new(left, y), Xy::new(hole_left, y + 1), pixel);
        fill(target, Xy::new(hole_right, y), Xy::new(right, y + 1), pixel);
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::draw::tests::{ink, letters, painted, picture};
    use crate::draw::{Glide, Painter, Stamp};

    fn stamped(change: impl FnOnce(&mut Stamp)) -> String {
        let image = picture("abc de.");
        let mut stamp = Stamp::new(image.whole(), Xy::default());
        change(&mut stamp);
        painted(4, 3, |painter| painter.image(&image, &stamp))
    }

    #[test]
    fn a_stamp_is_placed_flipped_scaled_and_turned() {
        assert_eq!(stamped(|it| it.at = Xy::new(0.6, 0.4)), ".abc .de. ....");
        assert_eq!(stamped(|it| (it.flips, it.at.x) = (Flips::X, -1.0)), "ba.. ed.. ....");
        assert_eq!(stamped(|it| it.scale.y = -1.0), "de.. abc. ....");
        assert_eq!(stamped(|it| it.flips = Flips::DIAGONAL), "ad.. be.. c...");
        assert_eq!(stamped(|it| it.flips = Flips::DIAGONAL | Flips::X), "da.. eb.. .c..");
        assert_eq!(stamped(|it| it.scale = Xy::new(2.0, 2.0)), "aabb aabb ddee");
        assert_eq!(stamped(|it| (it.angle, it.pivot) = (FRAC_PI_2, Some(Xy::new(1.0, 1.0)))), "da.. eb.. .c..");
        assert_eq!(stamped(|it| it.flash = ink('z')), "zzz. zz.. ....");
    }

    #[test]
    fn tint_multiplies_and_its_alpha_fades() {
        let image = Arc::new(Image::filled(1, 1, Color::rgb(0xff8040)));
        let mut painter = Painter::new(Xy::new(1, 1), Color::BLACK, Xy::default(), Xy::default());
        painter.image(&image, &Stamp { tint: Color([255, 255, 0, 128]), ..Stamp::new(image.whole(), Xy::default()) });
        assert_eq!(painter.finish().to_image().get(0, 0), Color::rgb(0x804000));
    }

    #[test]
    fn shapes_cover_the_pixels_they_should() {
        let (x, origin) = (ink('x'), Xy::default());
        assert_eq!(painted(4, 3, |it| it.outline(origin, Xy::new(4.0, 3.0), x)), "xxxx x..x xxxx");
        assert_eq!(painted(4, 2, |it| it.rect(Xy::new(3.0, 1.0), Xy::new(-2.0, 1e12), x)), ".... .xx.");
        assert_eq!(painted(3, 3, |it| it.line(Xy::new(-1e6, -1e6), Xy::new(1.0, 1.0), x)), "x.. .x. ...");
        assert_eq!(painted(4, 4, |it| it.circle(Xy::new(2.0, 2.0), 2.0, true, x)), ".xx. x..x x..x .xx.");
    }

    #[test]
    fn layers_are_drawn_by_order_and_then_as_painted() {
        let picture = painted(3, 1, |painter| {
            for (order, width, letter) in [(1.0, 1.0, 'a'), (0.0, 3.0, 'b'), (-0.0, 2.0, 'c')] {
                painter.world_layer(order, Glide::default());
                painter.rect(Xy::default(), Xy::new(width, 1.0), ink(letter));
            }
        });
        assert_eq!(picture, "acb");
    }

    #[test]
    fn between_ticks_the_camera_and_movers_are_part_of_the_way() {
        let at = |x: f64| Xy::new(15_000_000.0 + x, 0.0);
        let mut painter = Painter::new(Xy::new(6, 1), Color::CLEAR, at(0.0), at(4.0));
        painter.rect(at(5.0), Xy::new(1.0, 1.0), ink('t'));
        painter.world_layer(0.0, Glide::between(at(0.0), at(4.0)));
        painter.rect(at(4.0), Xy::new(1.0, 1.0), ink('p'));
        let (list, mut image) = (painter.finish(), Image::default());
        for (progress, wanted) in [(0.0, "p....t"), (0.5, "p..t.."), (1.0, "pt....")] {
            list.render(&mut image, progress);
            assert_eq!(letters(&image), wanted);
        }
    }

    proptest! {
        #![proptest_config(crate::proptests::repeatable())]

        #[test]
        fn the_quick_path_and_the_general_one_agree(x in -4.0..5.0, y in -3.0..4.0, flips in 0..4u8) {
            let place = |it: &mut Stamp| (it.at, it.flips) = (Xy::new(x, y), Flips::from_bits_truncate(flips));
            prop_assert_eq!(stamped(place), stamped(|it| { place(it); it.angle = 1e-9 }));
        }

        #[test]
        fn no_number_draws_outside_the_frame(n in proptest::array::uniform5(proptest::num::f64::ANY)) {
            let (a, b, image) = (Xy::new(n[0], n[1]), Xy::new(n[2], n[3]), picture("ab cd"));
            let picture = painted(4, 3, |painter| {
                painter.image(&image, &Stamp { scale: b, angle: n[4], ..Stamp::new(image.whole(), a) });
                painter.image(&image, &Stamp::new(image.whole(), a));
                painter.outline(a, b, ink('x'));
                painter.line(a, b, ink('x'));
                painter.circle(a, n[4], true, ink('x'));
            });
            prop_assert_eq!(picture.len(), 14);
        }
    }
}
