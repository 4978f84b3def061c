//! WAV files. Samples are read where they lie, with no copy.
//!
//! The `hound` crate refuses files that editors write: those sent down a pipe, or with a chunk of odd length.

use std::ops::Range;

const INTEGER: u32 = 1;
const FLOAT: u32 = 3;
/// The true format then follows the usual fields.
const EXTENSIBLE: u32 = 0xfffe;
/// Programs that write to a pipe cannot go back to fill in the length, and leave about this or more.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
const CUT_SHORT: &str = "the sound is damaged: the WAV file is cut short";

#[derive(Debug)]
pub struct Layout {
    pub rate: u32,
    channels: usize,
    /// Bytes a sample.
    width: usize,
    float: bool,
    data: Range<usize>,
}

fn number(bytes: &[u8], at: usize, width: usize) -> Result<u32, String> {
    let digits = bytes.get(at..at + width).ok_or(CUT_SHORT)?;
    Ok(digits.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)))
}

impl Layout {
    pub fn read(bytes: &[u8]) -> Result<Layout, String> {
        let (mut format, mut data, mut at) = (None, None, 12);
        let (format, data) = loop {
            if let (Some(format), Some(data)) = (format, data.clone()) {
                break (format, data);
            }
            let (length, start) = (number(bytes, at + 4, 4)? as usize, at + 8);
            let end = if length >= UNKNOWN_LENGTH { bytes.len() } else { start + length };
            let body = bytes.get(start..end).ok_or(CUT_SHORT)?;
            match &bytes[at..at + 4] {
                b"fmt " => format = Some(body),
                b"data" => data = Some(start..end),
                _ => {}
            }
            // Chunks start on even bytes.
            at = end + length % 2;
        };
        let encoding = match number(format, 0, 2)? {
            EXTENSIBLE => number(format, 24, 2)?,
            encoding => encoding,
        };
        let (channels, width) = (number(format, 2, 2)? as usize, number(format, 14, 2)?.div_ceil(8) as usize);
        if channels == 0 || !matches!((encoding, width), (INTEGER, 1..=4) | (FLOAT, 4 | 8)) {
            return Err("the WAV file is compressed or damaged: save it as PCM, or as Ogg Vorbis".to_owned());
        }
        Ok(Layout { rate: number(format, 4, 4)?, channels, width, float: encoding == FLOAT, data })
    }

    pub fn frames(&self) -> usize {
        self.data.len() / (self.channels * self.width)
    }

    /// `index` is less than [`Layout::frames`]. Channels after the first two are dropped.
    #[inline]
    pub fn frame(&self, bytes: &[u8], index: usize) -> super::Frame {
        [0, 1.min(self.channels - 1)].map(|channel| {
            let start = self.data.start + (index * self.channels + channel) * self.width;
            match (self.float, &bytes[start..start + self.width]) {
                (true, &[a, b, c, d]) => (f32::from_le_bytes([a, b, c, d]) * 32768.0) as i16,
                (true, double) => (f64::from_le_bytes(double.try_into().unwrap_or_default()) * 32768.0) as i16,
                (false, &[.., low, high]) => i16::from_le_bytes([low, high]),
                (false, unsigned) => (i16::from(unsigned[0]) - 128) << 8,
            }
        })
    }
}

#[cfg(test)]
pub mod tests {
    use crate::sound::Sound;

    /// A WAV file, with a chunk of odd length before its samples as some editors leave.
    pub fn file(encoding: u16, channels: u16, bits: u16, rate: u32, data: &[u8]) -> Vec<u8> {
        let mut bytes = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0".to_vec();
        bytes.extend([encoding, channels].map(u16::to_le_bytes).concat());
        bytes.extend([rate, 0].map(u32::to_le_bytes).concat());
        bytes.extend([channels * bits / 8, bits].map(u16::to_le_bytes).concat());
        bytes.extend(b"note\x03\0\0\0abc\0data");
        bytes.extend((data.len() as u32).to_le_bytes());
        [&bytes, data].concat()
    }

    fn first_frame(bytes: Vec<u8>) -> Result<[i16; 2], String> {
        Sound::from_file(bytes.into()).map(|sound| sound.wav.unwrap().frame(&sound.bytes, 0))
    }

    #[test]
    fn every_sample_format_gives_the_same_level() {
        let halves: [(u16, &[u8]); 6] = [
            (1, &[192]),
            (1, &[0, 64]),
            (1, &[0, 0, 64]),
            (1, &[0, 0, 0, 64]),
            (3, &0.5f32.to_le_bytes()),
            (3, &0.5f64.to_le_bytes()),
        ];
        for (encoding, half) in halves {
            assert_eq!(first_frame(file(encoding, 1, half.len() as u16 * 8, 8000, half)), Ok([16384; 2]));
        }
        assert_eq!(first_frame(file(1, 2, 8, 8000, &[0, 128])), Ok([-32768, 0]));
    }

    #[test]
    fn a_file_from_a_pipe_plays_to_its_end() {
        let mut bytes = file(1, 1, 16, 8000, &[]);
        bytes.splice(bytes.len() - 4.., [255, 255, 255, 255, 0, 64, 0, 32]);
        assert_eq!(Sound::from_file(bytes.into()).unwrap().frames, 2);
    }

    #[test]
    fn an_extensible_file_is_read_as_the_format_that_it_wraps() {
        let mut bytes = file(0xfffe, 1, 32, 8000, &0.5f32.to_le_bytes());
        let mut extension = [0; 24];
        (extension[0], extension[8], bytes[16]) = (22, 3, 40);
        bytes.splice(36..36, extension);
        assert_eq!(first_frame(bytes), Ok([16384; 2]));
    }

    #[test]
    fn a_file_that_is_cut_short_or_compressed_is_refused() {
        let whole = file(1, 1, 16, 8000, &[1; 8]);
        assert!((0..whole.len()).all(|length| first_frame(whole[..length].to_vec()).is_err()));
        assert!(first_frame(file(2, 1, 4, 8000, &[1; 8])).unwrap_err().contains("save it as PCM"));
        assert!(first_frame(file(1, 1, 8, 0, &[1])).unwrap_err().contains("sample rate is 0"));
    }
}
