use proptest::prelude::*;

use super::*;
use crate::assets::{Change, Files};
use crate::base::Problem;
use crate::draw::tests::{ink, painted};
use crate::level::Settings;

#[test]
fn text_wraps_at_spaces_and_splits_only_words_that_cannot_fit() {
    let wrapped = |text: &str, width: f32| {
        let layout = TextStyle { width, ..TextStyle::default() }.layout(text);
        layout.lines.iter().map(|line| line.glyphs.len()).collect::<Vec<_>>()
    };
    assert_eq!(wrapped("AA  AA AAA", 30.0), [6, 3]);
    assert_eq!(wrapped("AA  AA", 28.0), [2, 2]);
    assert_eq!(wrapped("AAAAA\r\n\r\nA", 11.0), [2, 2, 1, 0, 1]);
    assert_eq!(wrapped("AA", 0.0), [1, 1]);
}

#[test]
fn the_size_is_that_of_the_widest_line_however_accents_are_spelt() {
    let doubled = TextStyle { scale: 2, ..TextStyle::default() };
    assert_eq!(doubled.measure("A\nAA"), Xy::new(22.0, 40.0));
    assert_eq!(doubled.measure("e\u{301}"), doubled.measure("é"));
}

#[test]
fn text_is_aligned_and_outlined() {
    let style = TextStyle { align: TextAlign::Right, outline: ink('o'), ..TextStyle::colored(ink('x')) };
    assert_eq!(painted(4, 4, |it| it.text("'", Xy::new(3.0, 0.0), &style)), ".ooo .oxo .oxo .ooo");
}

const LATIN: &[u8] = include_bytes!("../../../tests/engine-api2/content/fonts/latin.ttf");
const OTHERS: &[u8] = include_bytes!("../../../tests/engine-api2/content/fonts/others.ttf");

fn load(settings: &str, fonts: &[(&str, &[u8])]) -> Result<Fonts, Problem> {
    let file = |&(name, bytes): &(&str, &[u8])| Change {
        path: format!("content/fonts/{name}.ttf"),
        bytes: Some(bytes.into()),
    };
    let files =
        Files::from_memory([("content/game.yaml", settings)]).changed(&Vec::from_iter(fonts.iter().map(file)))?;
    Fonts::load(&files, &Settings::load(&files)?)
}

fn shaped() -> TextStyle {
    let fonts = load("fonts: [latin, others]", &[("latin", LATIN), ("others", OTHERS)]).unwrap();
    TextStyle { family: fonts.default, size: Some(8), ..TextStyle::default() }
}

#[test]
fn a_font_of_bitmaps_is_refused_by_name() {
    let problem = load("api: 2", &[("dots", include_bytes!("bitmaps.ttf"))]).unwrap_err();
    assert!(problem.to_string().starts_with("content/fonts/dots.ttf: the font has only bitmaps"), "{problem}");
    assert_eq!(load("api: 1", &[("dots", include_bytes!("bitmaps.ttf"))]).unwrap().warnings, [problem]);
}

#[test]
fn a_font_that_is_cut_short_is_refused() {
    // The last table may be padded.
    assert!((0..LATIN.len() - 3).step_by(7).all(|length| load("api: 2", &[("cut", &LATIN[..length])]).is_err()));
}

proptest! {
    #![proptest_config(crate::proptests::repeatable())]

    #[test]
    fn wrapping_keeps_every_letter_once_and_within_the_width(text in "[AV1אבبあ。「 (\n-]{0,40}", width in 3u8..40) {
        let layout = TextStyle { width: width.into(), ..shaped() }.layout(&text);
        let inked = layout.lines.iter().flat_map(|line| &line.glyphs).filter(|it| it.glyph.ink().is_some());
        let mut drawn: Vec<u32> = inked.map(|it| it.character).collect();
        drawn.sort_unstable();
        let letters = (0..).zip(text.chars()).filter(|(_, letter)| !letter.is_whitespace()).map(|(place, _)| place);
        prop_assert_eq!(drawn, letters.collect::<Vec<_>>());
        let has_spare_spaces = text.split('\n').any(|paragraph| paragraph.ends_with(' '));
        prop_assert!(has_spare_spaces || layout.lines.iter().all(|line| line.width <= width.into()));
    }

    #[test]
    fn any_text_lays_out_in_a_font_with_any_flaw(text in "(.|[بא\u{64e}\u{202e}\u{2067}\u{ad}\u{85}AVl]){0,30}", at: usize, byte: u8) {
        let mut font = if at.is_multiple_of(2) { LATIN } else { OTHERS }.to_vec();
        let at = at / 2 % font.len();
        font[at] = byte;
        let family = load("fonts: flawed", &[("flawed", &font)]).map_or(shaped().family, |fonts| fonts.default);
        let size = TextStyle { family, width: 30.0, size: Some(11), ..TextStyle::default() }.measure(&text);
        prop_assert!(size.x >= 0.0 && size.y >= 0.0);
    }
}
