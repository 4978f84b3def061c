//! Sounds from their files to the mixer's samples. tools/test-sounds makes the compressed ones.

use std::f64::consts::TAU;

use proptest::prelude::*;

use super::jukebox::Tone;
use super::tape::Tape;
use super::*;
use crate::assets::{Change, write_file};

const RATE: u32 = 100;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("fixtures/", $name)).as_slice()
    };
}

/// A quarter of a second of a 440 Hz sine at half volume, at 8,000 Hz.
const TONE: &[u8] = include_bytes!("../../tests/engine/content/sounds/tone.ogg");
/// Four seconds of a rising note at 8,000 Hz, with a loop from 20,000 to 30,000 in its tags.
const SWEEPS: [&[u8]; 3] = [fixture!("sweep.ogg"), fixture!("sweep.flac"), fixture!("sweep.mp3")];

fn open(bytes: &[u8]) -> Result<Arc<Audio>, String> {
    Audio::read(Source::Memory(bytes.into())).map(Arc::new)
}

fn frames(audio: &Arc<Audio>) -> Vec<Frame> {
    let mut tape = Tape::new(audio);
    (0..audio.frames).map(|index| tape.frame(index)).collect()
}

fn decoded(bytes: &[u8]) -> Result<Vec<Frame>, String> {
    open(bytes).map(|audio| frames(&audio))
}

/// How far the left ear strays from a sine of half volume, with this many turns after each second, but for the ends.
fn stray(frames: &[Frame], turns: impl Fn(f64) -> f64) -> f64 {
    let error = |index: usize| f64::from(frames[index][0]) - 16384.0 * (turns(index as f64 / 8000.0) * TAU).sin();
    (100..frames.len() - 100).map(|index| error(index).abs()).fold(0.0, f64::max)
}

/// A WAV file, with a chunk of odd length before its samples as some editors leave.
fn wav(encoding: u16, channels: u16, bits: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let mut bytes = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0".to_vec();
    bytes.extend([encoding, channels].map(u16::to_le_bytes).concat());
    bytes.extend([rate, 0].map(u32::to_le_bytes).concat());
    bytes.extend([channels * bits / 8, bits].map(u16::to_le_bytes).concat());
    bytes.extend(b"note\x03\0\0\0abc\0data");
    bytes.extend((data.len() as u32).to_le_bytes());
    [&bytes, data].concat()
}

/// A WAV file whose samples are these hundredths of full volume.
fn levels(rate: u32, levels: &[i16]) -> Vec<u8> {
    let data = levels.iter().flat_map(|&level| ((f32::from(level) * 327.68) as i16).to_le_bytes());
    wav(1, 1, 16, rate, &data.collect::<Vec<_>>())
}

mod files {
    use super::*;

    #[test]
    fn every_sample_format_of_wav_gives_the_same_level() {
        let halves: [(u16, &[u8]); 6] = [
            (1, &[192]),
            (1, &[0, 64]),
            (1, &[0, 0, 64]),
            (1, &[0, 0, 0, 64]),
            (3, &0.5f32.to_le_bytes()),
            (3, &0.5f64.to_le_bytes()),
        ];
        for (encoding, half) in halves {
            assert_eq!(decoded(&wav(encoding, 1, half.len() as u16 * 8, 8000, half)), Ok(vec![[16384; 2]]));
        }
        assert_eq!(decoded(&wav(1, 2, 8, 8000, &[0, 128])), Ok(vec![[-32768, 0]]));
        let mut extensible = wav(0xfffe, 1, 32, 8000, &0.5f32.to_le_bytes());
        let mut extension = [0; 24];
        (extension[0], extension[8], extensible[16]) = (22, 3, 40);
        extensible.splice(36..36, extension);
        assert_eq!(decoded(&extensible), Ok(vec![[16384; 2]]));
    }

    #[test]
    fn a_wav_from_a_pipe_plays_to_its_end() {
        let with = |length: u32, rest: &[u8]| {
            let header = wav(1, 1, 16, 8000, &[]);
            decoded(&[&header[..header.len() - 4], &length.to_le_bytes(), rest].concat()).unwrap().len()
        };
        assert_eq!([with(u32::MAX, &[0, 64, 0, 32]), with(0, &[0, 64, 0, 32]), with(0, &[0; 20])], [2, 2, 10]);
        assert_eq!([with(0, &[]), with(0, b"LIST\x04\0\0\0INFO")], [0, 0]);
    }

    #[test]
    fn a_wav_that_is_cut_short_or_compressed_is_refused() {
        let whole = wav(1, 1, 16, 8000, &[1; 8]);
        assert!((0..whole.len()).all(|length| open(&whole[..length]).is_err()));
        assert!(open(&wav(2, 1, 4, 8000, &[1; 8])).unwrap_err().contains("save it as PCM"));
        assert!(open(&wav(1, 1, 8, 0, &[1])).unwrap_err().contains("sample rate is 0"));
    }

    #[test]
    fn surround_is_mixed_down() {
        let alone = |channel: usize| {
            let samples: Vec<u8> = (0..6).map(|other| if other == channel { 192 } else { 128 }).collect();
            decoded(&wav(1, 6, 8, 8000, &samples)).unwrap()[0]
        };
        assert_eq!([0, 1, 2, 3, 4, 5].map(alone), [[6786, 0], [0, 6786], [4798; 2], [0; 2], [4798, 0], [0, 4798]]);
        // Vorbis orders and couples its channels in its own way. This has a tone at the front left and the back right.
        let frames = decoded(fixture!("surround.ogg")).unwrap();
        let [left, right] = [0, 1].map(|ear| frames[1000..3000].iter().map(|frame| frame[ear]).max().unwrap());
        assert!(left.abs_diff(6786) < 500 && right.abs_diff(4798) < 500, "{left} {right}");
    }

    #[test]
    fn each_compressed_format_gives_its_wave_its_length_and_its_loop() {
        for (number, bytes) in SWEEPS.into_iter().enumerate() {
            let audio = open(bytes).unwrap();
            assert_eq!((audio.rate, audio.frames, audio.repeat.clone()), (8000, 32_000, 20_000..30_000), "{number}");
            assert!(stray(&frames(&audio), |time| 100.0 * time + 20.0 * time * time) < 2000.0, "{number}");
            assert_eq!(audio.check(), Ok(()));
            assert!(open(&bytes[..bytes.len() * 2 / 3]).unwrap_err().contains("damaged"), "{number}");
        }
    }

    #[test]
    fn an_ogg_may_start_with_a_picture_or_be_a_chain() {
        assert!(stray(&decoded(fixture!("cover.ogg")).unwrap(), |time| 440.0 * time) < 1500.0);
        let chain = decoded(&[TONE, fixture!("cover.ogg"), fixture!("fast.ogg"), TONE, b"TAG"].concat()).unwrap();
        assert_eq!(chain.len(), 8000);
        assert!(chain.chunks(2000).all(|link| stray(link, |time| 440.0 * time) < 1500.0));
    }

    #[test]
    fn mp3s_put_end_to_end_all_play() {
        assert!(decoded(&SWEEPS[2].repeat(2)).unwrap()[50_000..60_000].iter().any(|frame| frame[0] > 12_000));
    }

    #[test]
    fn any_cut_or_changed_byte_of_an_ogg_is_found() {
        for at in (0..TONE.len()).step_by(37) {
            let mut changed = TONE.to_vec();
            changed[at] ^= 0x10;
            assert!(open(&changed).is_err() && open(&TONE[..at]).is_err(), "byte {at}");
        }
    }

    #[test]
    fn a_format_that_is_not_read_is_named() {
        assert!(open(fixture!("opus.ogg")).unwrap_err().starts_with("the sound is Opus, which"));
        assert!(open(b"\0\0\0\x18ftypM4A ").unwrap_err().starts_with("the sound is MP4 or M4A, which"));
        assert!(open(b"no sound").unwrap_err().ends_with("it is not WAV, Ogg Vorbis, FLAC or MP3"));
    }

    #[test]
    fn an_mp3_beside_a_released_games_wav_is_left_alone() {
        let file =
            |path: &str, bytes: &[u8]| Change { path: format!("content/sounds/{path}"), bytes: Some(bytes.into()) };
        let files = Files::default().changed(&[file("a.wav", &levels(RATE, &[1])), file("a.mp3", b"?")]).unwrap();
        assert_eq!(Sound::load_all(&files).unwrap().find("a").unwrap().open().unwrap().frames, 1);
    }

    #[test]
    fn a_large_file_is_opened_when_needed_and_a_huge_one_is_streamed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join("content/sounds").join(name);
        write_file(&path("broken.wav"), &levels(RATE, &[0; 200_000])[..300_000]).unwrap();
        // Four minutes of 24-bit stereo, silent but for its last frame.
        let (mut long, length) = (wav(1, 2, 24, 48_000, &[]), 240 * 48_000 * 6);
        long.splice(long.len() - 4.., (length as u32).to_le_bytes());
        long.extend(vec![0; length - 6]);
        long.extend([0, 0, 64, 0, 0, 32]);
        write_file(&path("long.wav"), &long).unwrap();

        let sounds = Sound::load_all(&Files::open(folder.path()).unwrap()).unwrap();
        let broken = sounds.find("broken").unwrap();
        assert_eq!(
            [broken.open().unwrap_err().file, broken.check().unwrap_err().file],
            ["content/sounds/broken.wav"; 2]
        );
        let long = sounds.find("long").unwrap().open().unwrap();
        assert_eq!((long.seconds(), Tape::new(&long).frame(long.frames - 1)), (240.0, [16384, 8192]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, ..crate::proptests::repeatable() })]

        #[test]
        fn decoding_from_the_middle_gives_the_same_frames(format in 0..3usize, start in 0..32_000usize) {
            let (audio, mut rest) = (open(SWEEPS[format]).unwrap(), Vec::new());
            let mut decoder = audio.decoder(start).unwrap();
            while decoder.read(&mut rest) {}
            prop_assert!(rest == frames(&audio)[start..]);
        }

        #[test]
        fn a_flawed_file_is_refused_or_plays_to_an_end(format in 1..3usize, at in 0..600usize, byte: u8) {
            let mut bytes = SWEEPS[format].to_vec();
            bytes[at] = byte;
            prop_assert!(decoded(&bytes).map_or(0, |frames| frames.len()) < 40_000);
        }
    }
}

mod mixing {
    use super::*;

    fn request(name: &str, rate: u32, samples: &[i16]) -> Request {
        Request::once(name.into(), open(&levels(rate, samples)).unwrap())
    }

    fn looped(request: Request, start: Option<f64>, end: Option<f64>) -> Request {
        Request { looping: Some(Looping { start, end }), ..request }
    }

    fn music(name: &str, levels: &[i16], fade: f32) -> Option<Request> {
        Some(Request { bus: Bus::Music, fade, ..looped(request(name, RATE, levels), None, None) })
    }

    fn ramp(rate: u32) -> Request {
        request("ramp", rate, &[0, 10, 20, 30, 40])
    }

    /// The next frames in the left ear, in hundredths.
    fn listen(mixer: &mut Mixer, jukebox: &mut Jukebox, frames: usize) -> Vec<i32> {
        let mut output = vec![0.0; frames * 2];
        mixer.follow(jukebox.sounds.take());
        mixer.mix(&mut output);
        output.iter().step_by(2).map(|sample| (sample * 100.0).round() as i32).collect()
    }

    fn heard(request: Request, frames: usize) -> Vec<i32> {
        let mut jukebox = Jukebox::default();
        jukebox.play(request);
        listen(&mut Mixer::new(RATE), &mut jukebox, frames)
    }

    #[test]
    fn rate_pitch_and_pan_shape_the_samples() {
        let toned = |volume, pitch, pan| Request { tone: Tone { volume, pitch, pan, paused: false }, ..ramp(RATE) };
        assert_eq!(heard(ramp(RATE), 6), [0, 10, 20, 30, 40, 0]);
        assert_eq!(heard(ramp(RATE / 2), 7)[2..], [10, 15, 20, 25, 30]);
        assert_eq!(heard(toned(0.5, 2.0, -1.0), 4), [0, 10, 20, 0]);
        assert_eq!(heard(looped(toned(1.0, 6.0, 0.0), None, None), 4), [0, 10, 20, 30]);
        assert_eq!(heard(toned(1.0, 1.0, 1.0), 3), [0, 0, 0]);
    }

    #[test]
    fn a_loop_repeats_what_the_script_says_or_else_what_the_file_does() {
        assert_eq!(heard(looped(ramp(RATE), Some(0.03), None), 9), [0, 10, 20, 30, 40, 30, 40, 30, 40]);
        assert_eq!(heard(looped(ramp(RATE), Some(0.01), Some(0.03)), 7), [0, 10, 20, 10, 20, 10, 20]);
        // A sampler's chunk with one loop, from frame 2 to frame 3.
        let sampler = [0u32, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 3, 0, 0].map(u32::to_le_bytes).concat();
        let file = [&levels(RATE, &[0, 10, 20, 30, 40])[..], b"smpl\x3c\0\0\0", &sampler].concat();
        let marked = || Request::once("marked".into(), open(&file).unwrap());
        assert_eq!(heard(looped(marked(), None, None), 7), [0, 10, 20, 30, 20, 30, 20]);
        assert_eq!(heard(looped(marked(), Some(0.0), None), 7), [0, 10, 20, 30, 40, 0, 10]);
        assert_eq!(heard(marked(), 6), [0, 10, 20, 30, 40, 0]);
    }

    #[test]
    fn a_sound_too_long_to_keep_loops_without_a_seam() {
        let samples: Vec<i16> = (0..700_000).map(|index| (index % 89) as i16).collect();
        let wanted = samples[..600_000].iter().chain(&samples[1000..2000]).map(|&sample| i32::from(sample));
        let long = looped(request("long", RATE, &samples), Some(10.0), Some(6000.0));
        assert!(heard(long, 601_000).into_iter().eq(wanted));
    }

    #[test]
    fn a_paused_voice_keeps_its_place() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        let pause = |paused| Adjustment { paused: Some(paused), ..Adjustment::default() };
        let voice = jukebox.play(ramp(RATE));
        assert_eq!(listen(&mut mixer, &mut jukebox, 2), [0, 10]);
        jukebox.adjust(voice, pause(true));
        assert_eq!(listen(&mut mixer, &mut jukebox, 9), [0; 9]);
        jukebox.adjust(voice, pause(false));
        assert_eq!(listen(&mut mixer, &mut jukebox, 2), [20, 30]);
        jukebox.adjust(voice, pause(true));
        jukebox.stop(voice, 10.0);
        listen(&mut mixer, &mut jukebox, 1);
        jukebox.adjust(voice, pause(false));
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [0]);
    }

    #[test]
    fn music_cross_fades_obeys_its_bus_and_is_not_restarted() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[80, 40, 40, 40, 40, 40, 40, 40], 0.0), 0.0);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [80]);
        jukebox.set_music(music("a", &[80], 0.0), 0.0);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [40]);
        jukebox.set_music(music("b", &[-40], 0.04), 0.04);
        assert_eq!(listen(&mut mixer, &mut jukebox, 5), [20, 0, -20, -40, -40]);
        jukebox.sounds.volumes.set(&Bus::Music, 0.5);
        jukebox.sounds.volumes.set(&Bus::Master, 0.5);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [-10]);
    }

    #[test]
    fn a_bus_of_the_games_own_obeys_the_master_alone() {
        let (mut jukebox, bus) = (Jukebox::default(), Bus::Own("speech".into()));
        for (bus, volume) in [(&bus, 0.5), (&Bus::Master, 0.5), (&Bus::Effects, 0.0)] {
            jukebox.sounds.volumes.set(bus, volume);
        }
        jukebox.play(Request { bus, ..request("line", RATE, &[80]) });
        assert_eq!(listen(&mut Mixer::new(RATE), &mut jukebox, 1), [20]);
    }

    #[test]
    fn a_level_takes_its_loops_with_it_and_a_reload_swaps_the_music() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[10], 0.0), 0.0);
        jukebox.play(looped(request("hum", RATE, &[5]), None, None));
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [15]);
        jukebox.end_level();
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [10]);
        jukebox.refresh(|name| Some(request(name, RATE, &[30]).audio));
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [30]);
    }

    #[test]
    fn a_flood_of_effects_spares_the_music() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[10], 0.0), 0.0);
        for _ in 0..2000 {
            jukebox.play(request("blip", RATE, &[50]));
        }
        assert_eq!(listen(&mut mixer, &mut jukebox, 2), [100, 10]);
    }
}
