use super::aseprite::{Document, sample::*};
use super::*;
use crate::assets::{Change, Files};
use proptest::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Each is 32 x 16: red and green above, and blue below.
const PLAIN_JPEG: &[u8] = include_bytes!("samples/plain.jpg");
const IN_COLOR: [(&[u8], u8); 5] = [
    (PLAIN_JPEG, 255),
    (include_bytes!("samples/progressive.jpg"), 255),
    (include_bytes!("samples/cmyk.jpg"), 255),
    (include_bytes!("samples/lossy.webp"), 255),
    (include_bytes!("samples/lossless.webp"), 128),
];

fn size_of(bytes: &[u8]) -> Result<Xy<u32>, Problem> {
    let change = Change { path: "content/a.png".into(), bytes: Some(bytes.into()) };
    size(&Files::default().changed(&[change])?.contents("content/a.png")?)
}

fn is_near(a: [u8; 4], b: [u8; 4], by: u8) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= by)
}

/// The top-left, top-right, bottom-left and bottom-right pixels.
fn corners(bytes: &[u8]) -> [[u8; 4]; 4] {
    let Bitmap { size, pixels } = decode(bytes).unwrap();
    assert_eq!(size_of(bytes), Ok(size));
    [0, size.x - 1, size.x * (size.y - 1), size.x * size.y - 1].map(|index| pixels[index as usize])
}

#[test]
fn each_kind_of_jpeg_and_webp_gives_its_colours() {
    for (index, (bytes, alpha)) in IN_COLOR.into_iter().enumerate() {
        for (got, [r, g, b, _]) in corners(bytes).into_iter().zip([RED, GREEN, BLUE, BLUE]) {
            assert!(is_near(got, [r, g, b, alpha], 12), "sample {index}: {got:?}");
        }
    }
    let [red, green, blue, _] = corners(include_bytes!("samples/gray.jpg"));
    assert!(red[0] == red[2] && red[3] == 255 && green[0] > red[0] && red[0] > blue[0]);
}

#[test]
fn a_jpeg_is_turned_as_its_camera_noted() {
    let turned = [
        (2, [GREEN, RED, BLUE, BLUE]),
        (3, [BLUE, BLUE, GREEN, RED]),
        (4, [BLUE, BLUE, RED, GREEN]),
        (5, [RED, BLUE, GREEN, BLUE]),
        (6, [BLUE, RED, BLUE, GREEN]),
        (7, [BLUE, GREEN, BLUE, RED]),
        (8, [GREEN, BLUE, RED, BLUE]),
    ];
    for (number, wanted) in turned {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let bytes =
            [&PLAIN_JPEG[..2], exif, &[number, 0, 0, 0, 0, 0, 0], &PLAIN_JPEG[2..], b"a phone's trailer"].concat();
        assert!(corners(&bytes).into_iter().zip(wanted).all(|(a, b)| is_near(a, b, 12)), "orientation {number}");
    }
}

fn frames(bytes: Vec<u8>) -> Vec<Vec<[u8; 4]>> {
    let document = Document::read(bytes.into()).unwrap();
    (0..document.frames.len()).map(|frame| document.compose(frame).unwrap().pixels).collect()
}

fn dot(layer: i32, x: i32, color: [u8; 4]) -> Chunk {
    cel(layer, [x, 0, 0], [1, 1], &color)
}

#[test]
fn only_the_layers_that_aseprite_exports_show() {
    let hidden_group = [layer(0, 1, 0, 0, 255), layer(1, 1, 1, 0, 255), layer(1, 0, 2, 0, 255)];
    let others = [layer(1, 0, 0, 0, 255), layer(0, 0, 0, 0, 255), layer(65, 0, 0, 0, 255), layer(1, 0, 0, 0, 51)];
    let cels = [dot(2, 0, RED), cel(3, [-1, 0, 0], [3, 1], &[RED, CLEAR, GREEN].concat()), dot(4, 2, RED)];
    let long_palette = palette(300, 0, &[RED; 300]);
    let chunks = [&hidden_group[..], &others, &cels, &[dot(5, 2, RED), dot(6, 3, BLUE), long_palette]].concat();
    assert_eq!(frames(file([4, 1], 32, 1, &[(100, chunks)])), [[CLEAR, GREEN, CLEAR, [0, 0, 255, 51]]]);
}

#[test]
fn cels_link_and_change_places() {
    let first = vec![layer(1, 0, 0, 0, 255), layer(1, 0, 0, 0, 255), dot(0, 0, RED), dot(1, 0, GREEN)];
    let raised = vec![cel(0, [0, 0, 1], [1, 1], &BLUE), linked_cel(1, 0)];
    let all = [(100, first), (100, raised), (100, vec![linked_cel(0, 0)]), (100, Vec::new())];
    assert_eq!(frames(file([1, 1], 32, 1, &all)), [[GREEN], [BLUE], [RED], [CLEAR]]);
}

#[test]
fn a_group_has_an_opacity_only_if_the_file_says_so() {
    let layers = [layer(1, 1, 0, 0, 102), layer(1, 0, 1, 0, 255), layer(1, 0, 1, 1, 255)];
    let chunks = [&layers[..], &[dot(1, 0, [200, 100, 0, 255]), dot(2, 0, [51, 255, 255, 255])]].concat();
    let multiplied = |flags| frames(file([1, 1], 32, flags, &[(100, chunks.clone())]))[0][0];
    assert_eq!([multiplied(1), multiplied(3)], [[40, 100, 0, 255], [40, 100, 0, 102]]);
}

#[test]
fn indexed_colour_follows_the_palette_of_each_frame() {
    let art = |flags| vec![layer(flags, 0, 0, 0, 255), palette(2, 0, &[BLUE, RED]), cel(0, [0; 3], [2, 1], &[0, 1])];
    let cycled = (100, vec![palette(2, 1, &[GREEN]), linked_cel(0, 0)]);
    assert_eq!(frames(file([2, 1], 8, 1, &[(100, art(1)), cycled])), [[CLEAR, RED], [CLEAR, GREEN]]);
    assert_eq!(frames(file([2, 1], 8, 1, &[(100, art(9))])), [[BLUE, RED]], "on a background nothing is clear");
}

fn tiled_file() -> Vec<u8> {
    let grays = [0, 0, 0, 0, 1, 2, 3, 4].map(|gray| [gray, 255]).concat();
    let map = tilemap(0, &[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]);
    let chunks =
        vec![tileset(2, 2, &grays), layer(1, 2, 0, 0, 255), tags(&[("a", [0, 0, 0, 0])]), slice(&[[0; 3]]), map];
    file([8, 2], 16, 1, &[(100, chunks)])
}

#[test]
fn the_tiles_of_a_tilemap_flip() {
    let grays: Vec<u8> = frames(tiled_file())[0].iter().map(|pixel| pixel[0]).collect();
    assert_eq!(grays, [1, 2, 2, 1, 3, 4, 1, 3, 3, 4, 4, 3, 1, 2, 2, 4]);
}

fn samples() -> Vec<Vec<u8>> {
    let indexed = vec![layer(1, 0, 0, 0, 255), palette(2, 0, &[BLUE, RED]), cel(0, [0; 3], [2, 1], &[0, 1])];
    let indexed = file([2, 1], 8, 3, &[(100, indexed), (100, vec![linked_cel(0, 0)])]);
    IN_COLOR.iter().map(|(bytes, _)| bytes.to_vec()).chain([tiled_file(), indexed]).collect()
}

#[test]
fn a_half_written_file_is_refused_before_it_is_drawn() {
    for (index, bytes) in samples().into_iter().enumerate() {
        for length in 0..bytes.len() {
            assert!(size_of(&bytes[..length]).is_err(), "sample {index}, cut at {length}");
        }
    }
}

#[test]
fn another_format_is_named() {
    let wanted = "content/a.png: the picture is not a PNG, JPEG, WebP or Aseprite file, but a GIF";
    assert_eq!(size_of(b"GIF89a").unwrap_err().to_string(), wanted);
}

proptest! {
    #![proptest_config(crate::proptests::repeatable())]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_whole_picture(slips in prop::collection::vec(any::<(u16, u8)>(), 1..4)) {
        for mut bytes in samples() {
            for &(at, byte) in &slips {
                let at = usize::from(at) % bytes.len();
                bytes[at] = byte;
            }
            if size_of(&bytes).is_ok_and(|size| size.x * size.y < 10_000) && let Ok(bitmap) = decode(&bytes) {
                prop_assert_eq!(bitmap.pixels.len() as u32, bitmap.size.x * bitmap.size.y);
            }
        }
    }
}
