//! Compares our pictures of maps with those of Tiled's `tmxrasterizer`.

use super::*;
use crate::assets::write_file;
use crate::level::tests::{load_sample, sample_maps, shape_layers};
use std::process::Command;

/// Blending rounds differently in Qt.
const CHANNEL_TOLERANCE: u8 = 4;

fn run(command: &mut Command) {
    let output = command.env("QT_QPA_PLATFORM", "offscreen").output().expect("Tiled must be installed");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The share of pixels that differ. The rasteriser knows no parallax or background, and outlines plain objects.
fn difference(files: &Files, path: &str) -> f64 {
    let mut level = load_sample(files, path, "tiles: []", &[]);
    let scenery = Arc::get_mut(&mut level.scenery).unwrap();
    scenery.layers.iter_mut().for_each(|layer| layer.view.parallax = Xy::new(1.0, 1.0));
    let (hidden, outlined, margin) = shape_layers(files, path);

    let folder = tempfile::tempdir().unwrap();
    let mut map = files.root().unwrap().join(path);
    // The rasteriser cannot read templates, so Tiled itself writes them into a copy.
    if level.files.iter().any(|file| file.ends_with(".tx")) {
        let copy = folder.path().join("detached.tmx");
        run(Command::new("tiled").args(["--detach-templates", "--export-map", "tmx"]).args([&map, &copy]));
        map = copy;
    }
    let hiding = hidden.iter().flat_map(|name| ["--hide-layer", name]);
    run(Command::new("tmxrasterizer").arg("--no-smoothing").args(hiding).arg(map).arg(folder.path().join("tiled.png")));
    let theirs = Image::from_file(&Files::open(folder.path()).unwrap().bytes("tiled.png").unwrap()).unwrap();

    let view = level.terrain.bounds().min.map(to_px) - margin;
    let mut painter = Painter::new(Xy::new(theirs.width(), theirs.height()), Color::CLEAR, view, view);
    let art = MapArt::load(&[(&level.scenery, Xy::default())], files, &MapArt::default()).unwrap();
    art.paint(&mut painter, 0, &level.terrain, 0.0, true);
    let ours = painter.finish().to_image();
    let differs = |x: usize, y: usize| {
        let weighted =
            |color: Color| color.0.map(|channel| (u32::from(channel) * u32::from(color.alpha()) / 255) as u8);
        let spot = Rect::from_px(view.x + x as f64, view.y + y as f64, 1.0, 1.0);
        weighted(ours.get(x, y)).iter().zip(weighted(theirs.get(x, y))).any(|(a, b)| a.abs_diff(b) > CHANNEL_TOLERANCE)
            && !outlined.iter().any(|area| area.overlaps(&spot))
    };
    let unequal_rows = (0..ours.height()).filter(|&y| ours.row(y) != theirs.row(y));
    let wrong: usize = unequal_rows.map(|y| (0..ours.width()).filter(|&x| differs(x, y)).count()).sum();
    println!("{path}: {wrong} of {} x {} pixels differ", ours.width(), ours.height());
    if wrong > 0 {
        for (image, whose) in [(&ours, "ours"), (&theirs, "tiled")] {
            let name = format!("target/check-maps/{}.{whose}.png", path.replace('/', "-"));
            write_file(name.as_ref(), &image.to_png().unwrap()).unwrap();
        }
    }
    wrong as f64 / (ours.width() * ours.height()) as f64
}

#[test]
#[ignore = "needs the sample maps and tmxrasterizer; tools/check-maps runs it"]
fn sample_maps_look_as_in_tiled() {
    let files = sample_maps();
    let paths = [files.list("", "tmx"), files.list("", "json")].concat();
    // One of its objects is stretched and turned, and the pixels along that edge fall either way.
    let allowed = |path: &str| if path.starts_with("sticker-knight") { 0.001 } else { 0.0 };
    let unlike: Vec<&String> = paths.iter().filter(|path| difference(&files, path) > allowed(path)).collect();
    assert!(unlike.is_empty() && !paths.is_empty(), "see target/check-maps for {unlike:?}");
}

/// What the samples lack: tall tiles under every flip and render order, tile offsets, anchors, tints and colour keys.
#[test]
#[ignore = "needs tmxrasterizer; .ci/slow runs it"]
fn our_own_maps_look_as_in_tiled() {
    let folder = tempfile::tempdir().unwrap();
    let shade = |x: usize, y: usize| {
        if (x + y).is_multiple_of(7) { Color::rgb(0xff00ff) } else { Color([x as u8 * 10, y as u8 * 10, 90, 255]) }
    };
    write_file(&folder.path().join("t.png"), &Image::from_fn(24, 20, shade).to_png().unwrap()).unwrap();
    let gid = |n: u32| (1 + n % 2) | ((n % 8) << 29);
    let cells = (0..64).map(|n| if n % 3 == 0 { gid(n) } else { 0 }.to_string()).collect::<Vec<_>>().join(",");
    for (order, anchor) in [("right-down", "unspecified"), ("left-up", "center"), ("right-up", "topright")] {
        let object = |n: u32| {
            let (gid, x, y, rotation) = (gid(n * 2), 30 + n * 9, 64 - n * 7, n * 90);
            format!(r#"<object id="{n}" gid="{gid}" x="{x}" y="{y}" width="24" height="40" rotation="{rotation}"/>"#)
        };
        let objects: String = (1..5).map(object).collect();
        let map = format!(
            r##"<map orientation="orthogonal" renderorder="{order}" width="8" height="8" tilewidth="10" tileheight="12">
            <tileset firstgid="1" tilewidth="12" tileheight="20" objectalignment="{anchor}">
             <tileoffset x="2" y="-3"/><image source="t.png" trans="ff00ff"/></tileset>
            <imagelayer offsetx="3" offsety="5" repeaty="1" opacity="0.5"><image source="t.png"/></imagelayer>
            <group tintcolor="#ff8040" offsetx="4"><layer width="8" height="8" offsety="2"><data encoding="csv">{cells}</data></layer></group>
            <objectgroup>{objects}</objectgroup></map>"##
        );
        write_file(&folder.path().join(format!("{order}.tmx")), map.as_bytes()).unwrap();
        assert_eq!(difference(&Files::open(folder.path()).unwrap(), &format!("{order}.tmx")), 0.0);
    }
}
