//! Any number of channels as two.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use super::Frame;

const LEFT: [f32; 2] = [HALF_POWER, 0.0];
const RIGHT: [f32; 2] = [0.0, HALF_POWER];
const BOTH: [f32; 2] = [0.5, 0.5];

/// How much of each speaker goes to each ear, in the order of the bits of a WAV file's channel mask.
#[rustfmt::skip]
const SPEAKERS: [[f32; 2]; 18] = [
    // The front three, and the subwoofer, which a stereo mix leaves out.
    [1.0, 0.0], [0.0, 1.0], [HALF_POWER, HALF_POWER], [0.0, 0.0],
    // Back, beside the centre, back centre, and the sides.
    LEFT, RIGHT, [1.0, 0.0], [0.0, 1.0], BOTH, LEFT, RIGHT,
    // Overhead.
    BOTH, LEFT, BOTH, RIGHT, LEFT, BOTH, RIGHT,
];

/// The masks of 3 to 8 channels in a file that gives none: up to 5.1, 6.1 and 7.1.
const USUAL_MASKS: [u64; 6] = [0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];

/// The speakers of 3 to 8 channels in Vorbis.
#[rustfmt::skip]
const VORBIS_ORDERS: [&[usize]; 6] = [
    &[0, 2, 1], &[0, 1, 4, 5], &[0, 2, 1, 4, 5], &[0, 2, 1, 4, 5, 3], &[0, 2, 1, 9, 10, 8, 3], &[0, 2, 1, 9, 10, 4, 5, 3],
];

/// The share of each channel in each ear.
#[derive(Clone, Debug)]
pub struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    /// `mask` has a bit for each channel's speaker, or is 0.
    pub fn new(channels: usize, mask: u64) -> Downmix {
        let mask = match channels {
            0 | 1 => return Downmix(vec![[1.0; 2]]),
            2 => 0b11,
            _ if mask != 0 => mask,
            _ => USUAL_MASKS[(channels - 3).min(5)],
        };
        Downmix::of_speakers(channels, (0..SPEAKERS.len()).filter(|bit| mask >> bit & 1 == 1))
    }

    pub fn of_vorbis(channels: usize) -> Downmix {
        let order = VORBIS_ORDERS.get(channels.wrapping_sub(3));
        order.map_or_else(|| Downmix::new(channels, 0), |order| Downmix::of_speakers(channels, order.iter().copied()))
    }

    fn of_speakers(channels: usize, speakers: impl Iterator<Item = usize>) -> Downmix {
        let shares: Vec<_> = speakers.map(|it| SPEAKERS[it]).chain(std::iter::repeat(BOTH)).take(channels).collect();
        // Scaled so that nothing clips with every channel at its loudest.
        let total = |ear: usize| shares.iter().map(|shares| shares[ear]).sum::<f32>();
        let loudest = total(0).max(total(1)).max(1.0);
        Downmix(shares.iter().map(|shares| shares.map(|share| share / loudest)).collect())
    }

    /// From a sample for each channel, from -1 to 1.
    #[inline]
    pub fn frame(&self, samples: impl Iterator<Item = f32>) -> Frame {
        let add = |[left, right]: [f32; 2], (sample, shares): (f32, &[f32; 2])| {
            [left + sample * shares[0], right + sample * shares[1]]
        };
        samples.zip(&self.0).fold([0.0; 2], add).map(|sample| (sample * 32768.0) as i16)
    }
}
