//! From a compressed packet to its frames.

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::packet::Packet;

use super::downmix::Downmix;
use super::{Frame, damaged, unread};

/// The length of a Vorbis stream's first header. Symphonia puts the one that sets up the decoder after it.
const IDENT_BYTES: usize = 30;

enum Decoder {
    /// Symphonia's own Vorbis decoder puts the rear channels of 5.1 in the wrong places.
    Vorbis(Box<(IdentHeader, SetupHeader, PreviousWindowRight)>),
    Other(Box<dyn AudioDecoder>),
}

pub struct Codec {
    decoder: Decoder,
    downmix: Downmix,
    /// Before a short block, lewton gives early some frames that belong to the next packet.
    held: Vec<Frame>,
}

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Codec, String> {
        if parameters.codec == CODEC_ID_VORBIS {
            let headers = parameters.extra_data.as_deref().and_then(|headers| headers.split_at_checked(IDENT_BYTES));
            let (ident, setup) = headers.unwrap_or_default();
            let ident = read_header_ident(ident).map_err(damaged)?;
            let (channels, blocks) = (ident.audio_channels, (ident.blocksize_0, ident.blocksize_1));
            let setup = read_header_setup(setup, channels, blocks).map_err(damaged)?;
            let decoder = Decoder::Vorbis(Box::new((ident, setup, PreviousWindowRight::new())));
            return Ok(Codec { decoder, downmix: Downmix::of_vorbis(channels.into()), held: Vec::new() });
        }
        let options = AudioDecoderOptions::default().gapless(false);
        let decoder = match symphonia::default::get_codecs().make_audio_decoder(parameters, &options) {
            Err(Error::Unsupported(_)) => return Err(unread("compressed in another way")),
            decoder => Decoder::Other(decoder.map_err(damaged)?),
        };
        let downmix = match &parameters.channels {
            Some(channels @ Channels::Positioned(speakers)) => Downmix::new(channels.count(), speakers.bits()),
            channels => Downmix::new(channels.as_ref().map_or(1, Channels::count), 0),
        };
        Ok(Codec { decoder, downmix, held: Vec::new() })
    }

    /// With any padding that the encoder added.
    pub fn decode(&mut self, packet: &Packet) -> Result<Vec<Frame>, String> {
        let mut channels = Vec::<Vec<f32>>::new();
        match &mut self.decoder {
            Decoder::Vorbis(vorbis) => {
                let (ident, setup, previous) = &mut **vorbis;
                channels = read_audio_packet_generic(ident, setup, &packet.data, previous).map_err(damaged)?;
            }
            Decoder::Other(decoder) => decoder.decode(packet).map_err(damaged)?.copy_to_vecs_planar(&mut channels),
        }
        let length = channels.iter().map(Vec::len).min().unwrap_or(0);
        self.held.extend((0..length).map(|index| self.downmix.frame(channels.iter().map(|samples| samples[index]))));
        let own = if let Decoder::Vorbis(_) = self.decoder { packet.block_dur().get() as usize } else { usize::MAX };
        Ok(self.held.drain(..own.min(self.held.len())).collect())
    }
}
