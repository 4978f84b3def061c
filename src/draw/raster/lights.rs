//! Lighting a picture. Red, green and blue travel side by side in one number, so each sum does all three.

use crate::base::geometry::Xy;
use crate::draw::light::{CELL, Lamp, Lamps};
use crate::draw::{Color, Image};

/// The bits for each channel: room for every light at its brightest.
const LANE: u32 = 21;
const ONE_IN_EACH: u64 = 1 | 1 << LANE | 1 << (2 * LANE);

fn spread(color: Color) -> u64 {
    let pixel = u64::from(color.pixel());
    (0..3).map(|channel| (pixel >> (8 * channel) & 255) << (LANE * channel)).sum()
}

#[inline]
fn lane(channels: u64, channel: u32) -> u32 {
    (channels >> (LANE * channel)) as u32 & ((1 << LANE) - 1)
}

pub fn shine(target: &mut Image, lamps: &Lamps) {
    let size = Xy::new(target.width(), target.height()).map(|px| px.div_ceil(CELL));
    let mut map = vec![0; size.x * size.y];
    lamps.lamps.iter().for_each(|lamp| add_lamp(&mut map, size, lamp, lamps));
    let ambient = spread(lamps.ambient);
    for cell in &mut map {
        *cell =
            ambient + (0..3).map(|channel| u64::from(lane(*cell, channel).min(255)) << (LANE * channel)).sum::<u64>();
    }

    // A pixel's centre is a quarter of the way from its own cell's to a neighbour's.
    const _: () = assert!(CELL == 2);
    let neighbour =
        |px: usize, cells: usize| if px % 2 == 1 { (px / 2 + 1).min(cells - 1) } else { (px / 2).max(1) - 1 };
    let (mut cells, mut factors) = (vec![0; size.x], vec![0; 2 * size.x]);
    for y in 0..target.height() {
        let (own, other) = (&map[y / 2 * size.x..], &map[neighbour(y, size.y) * size.x..]);
        cells.iter_mut().zip(own.iter().zip(other)).for_each(|(cell, (own, other))| *cell = 3 * own + other);
        for (between, pair) in factors[1..].chunks_exact_mut(2).zip(cells.windows(2)) {
            between.copy_from_slice(&[3 * pair[0] + pair[1], pair[0] + 3 * pair[1]]);
        }
        (factors[0], factors[2 * size.x - 1]) = (4 * cells[0], 4 * cells[size.x - 1]);
        for (pixel, &factors) in target.row_mut(y).iter_mut().zip(&factors) {
            // Full light is 16 * 255. Times 257 that is almost 2^20, so a shift does the division.
            let lit = |channel| ((*pixel >> (8 * channel) & 255) * lane(factors, channel) * 257 + (1 << 19)) >> 20;
            *pixel = (0..3).fold(*pixel & 0xff00_0000, |sum, channel| sum | lit(channel).min(255) << (8 * channel));
        }
    }
}

fn add_lamp(map: &mut [u64], size: Xy<usize>, lamp: &Lamp, lamps: &Lamps) {
    let Some(area) = lamp.area(size) else { return };
    let (color, shadow) = (spread(lamp.color), lamp.shadow.map(|index| &lamps.shadows[index]));
    let (fade, hardness) = (1.0 / (lamp.radius * lamp.radius), 1.0 / lamps.soak);
    for y in area.rows() {
        for (x, cell) in (area.min.x..).zip(&mut map[y * size.x..][area.columns()]) {
            let offset = Xy::new(x as f32 + 0.5, y as f32 + 0.5) - lamp.center;
            let left = 1.0 - (offset.x * offset.x + offset.y * offset.y) * fade;
            if left > 0.0 {
                let strength = left * left * shadow.map_or(1.0, |shadow| shadow.passes(offset, hardness));
                *cell +=
                    (color * (strength * 256.0 + 0.5) as i32 as u64 + 128 * ONE_IN_EACH) >> 8 & (255 * ONE_IN_EACH);
            }
        }
    }
}
