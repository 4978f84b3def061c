//! Ogg Vorbis files.

use std::io::Cursor;
use std::sync::Arc;

use lewton::inside_ogg::OggStreamReader;

use super::Frame;

type Reader = OggStreamReader<Cursor<Arc<[u8]>>>;

/// The longest sound, in frames: 45 minutes at 48 kHz, which is 512 MiB once decoded.
const MAX_FRAMES: u64 = 1 << 27;

/// Verifies every page's checksum, without decoding. Returns the sample rate and the number of frames.
pub fn check(bytes: &Arc<[u8]>) -> Result<(u32, usize), String> {
    let reader = Reader::new(Cursor::new(Arc::clone(bytes))).map_err(|cause| {
        format!("the sound is damaged, or holds something other than Vorbis, such as Opus: {cause}")
    })?;
    let (rate, mut packets) = (reader.ident_hdr.audio_sample_rate, reader.into_inner());
    loop {
        match packets.read_packet().map_err(|cause| format!("the sound is damaged: {cause}"))? {
            Some(last) if last.last_in_stream() && last.absgp_page() > MAX_FRAMES => {
                return Err("the sound is over the limit of 134,217,728 samples".to_owned());
            }
            Some(last) if last.last_in_stream() => return Ok((rate, last.absgp_page() as usize)),
            Some(_) => {}
            None => return Err("the sound is damaged: the Ogg file is cut short".to_owned()),
        }
    }
}

/// The part of a file that has been decoded so far.
pub struct Decoded {
    frames: Vec<Frame>,
    reader: Option<Reader>,
}

impl Decoded {
    pub fn new(bytes: &Arc<[u8]>, frames: usize) -> Decoded {
        Decoded { frames: Vec::with_capacity(frames), reader: Reader::new(Cursor::new(Arc::clone(bytes))).ok() }
    }

    /// Silence, past whatever the file turns out to hold.
    #[inline]
    pub fn frame(&mut self, index: usize) -> Frame {
        while index >= self.frames.len() {
            let Some(reader) = &mut self.reader else { return [0; 2] };
            match reader.read_dec_packet() {
                Ok(Some(channels)) if !channels.is_empty() => {
                    let right = &channels[1.min(channels.len() - 1)];
                    self.frames.extend(channels[0].iter().zip(right).map(|(&left, &right)| [left, right]));
                }
                _ => self.reader = None,
            }
        }
        self.frames[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A quarter of a second of a 440 Hz sine at half volume, at 8,000 Hz.
    const TONE: &[u8] = include_bytes!("../../tests/engine/content/sounds/tone.ogg");

    #[test]
    fn a_tone_decodes_to_its_length_and_wave() {
        let bytes = Arc::from(TONE);
        assert_eq!(check(&bytes), Ok((8000, 2000)));
        let mut decoded = Decoded::new(&bytes, 2000);
        for index in 100..1900 {
            let wanted = 16384.0 * (index as f64 * 440.0 / 8000.0 * std::f64::consts::TAU).sin();
            assert!((f64::from(decoded.frame(index)[1]) - wanted).abs() < 1500.0, "frame {index}");
        }
    }

    #[test]
    fn any_cut_or_changed_byte_is_found() {
        for at in (0..TONE.len()).step_by(37) {
            let mut changed = TONE.to_vec();
            changed[at] ^= 0x10;
            assert!(check(&changed.into()).is_err() && check(&TONE[..at].into()).is_err(), "byte {at}");
        }
    }
}
