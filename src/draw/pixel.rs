//! Arithmetic on pixels as images hold them: `0xaarrggbb`, premultiplied.

/// Each channel of `pixel` times `factor / 255`, rounded; two channels to a multiplication.
#[inline]
pub(super) fn scale(pixel: u32, factor: u32) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff) * factor + 0x0080_0080;
        ((product + ((product >> 8) & 0x00ff_00ff)) >> 8) & 0x00ff_00ff
    };
    pair(pixel) | (pair(pixel >> 8) << 8)
}

/// `front` laid over `back`.
#[inline]
pub(super) fn over(front: u32, back: u32) -> u32 {
    front + scale(back, 255 - (front >> 24))
}

/// Two pixels multiplied channel by channel.
#[inline]
pub(super) fn multiply(a: u32, b: u32) -> u32 {
    let channel = |shift: u32| {
        let product = ((a >> shift) & 255) * ((b >> shift) & 255) + 128;
        ((product + (product >> 8)) >> 8) << shift
    };
    channel(0) | channel(8) | channel(16) | channel(24)
}

/// Two pixels added channel by channel, up to 255.
#[inline]
pub(super) fn add(a: u32, b: u32) -> u32 {
    let (a, b) = (a.to_ne_bytes(), b.to_ne_bytes());
    u32::from_ne_bytes(std::array::from_fn(|channel| a[channel].saturating_add(b[channel])))
}

/// `back` multiplied by the colour of `front`, as strongly as the alpha of that.
#[inline]
pub(super) fn darken(front: u32, back: u32) -> u32 {
    multiply(add(front, (255 - (front >> 24)) * 0x0101_0101), back)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_rounds_to_the_nearest_for_every_value() {
        for (value, factor) in (0..=255u32).flat_map(|value| (0..=255).map(move |factor| (value, factor))) {
            let wanted = (value * factor + 127) / 255 * 0x0101_0101;
            assert_eq!(scale(value * 0x0101_0101, factor), wanted);
            assert_eq!(multiply(value * 0x0101_0101, factor * 0x0101_0101), wanted);
        }
    }
}
