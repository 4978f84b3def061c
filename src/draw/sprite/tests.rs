use super::*;
use crate::assets::Change;
use crate::assets::picture::aseprite::sample;
use crate::draw::tests::{game_with, ink, painted};
use crate::sim::world::{Ending, Rules};

fn load(extension: &str, text: &str) -> Result<Arc<Sprite>, String> {
    let files = game_with(&[("hero", "ab.cd.ef gh.ij.kl")], &[(&format!("content/sprites/hero.{extension}"), text)]);
    Sprite::load_all(&files).map(|all| Arc::clone(all.get("hero").unwrap())).map_err(|problem| problem.to_string())
}

/// Each step's frame, from 1, and ticks.
fn steps(sprite: &Sprite, clip: &str) -> Vec<(usize, u32)> {
    sprite.clip_set.clips[sprite.clip_set.find(clip).unwrap()]
        .steps
        .iter()
        .map(|step| (step.frame + 1, step.ticks))
        .collect()
}

#[test]
fn a_sheet_is_cut_into_frames_and_clips() {
    let sheet = "frame_size: [2, 1]\nspacing: 1\narea: [0, 1, 8, 1]\nclips:\n  a: [3-1, 2]\n  \
        b: { frames: 1-2, fps: 24, next: a }\n  c: { frames: [1, 3], durations: [0.001, 0.5], loop: false }";
    let sprite = load("yaml", sheet).unwrap();
    assert_eq!(steps(&sprite, "a"), [(3, 6), (2, 6), (1, 6), (2, 6)]);
    assert_eq!(steps(&sprite, "b"), [(1, 3), (2, 2)]);
    assert_eq!(steps(&sprite, "c"), [(1, 1), (3, 29)]);
    assert_eq!(
        [24.0, 1e6]
            .map(|ticks| sprite.clip_set.clips[0].frame_after(ticks) + sprite.clip_set.clips[2].frame_after(ticks)),
        [4, 2]
    );
    assert_eq!(painted(2, 1, |it| sprite.paint(it, 2, Xy::default(), &Pose::anchored(Xy::default()))), "kl");
}

#[test]
fn a_mistake_in_a_sheet_has_its_line_and_cause() {
    for (sheet, wanted) in [
        ("\nframe_sise: 2", "hero.yaml:2: unknown key \"frame_sise\" (did you mean \"frame_size\"?)"),
        ("frame_size: [9, 2]", "hero.yaml:1: the frames' width must be a whole number from 1 to 8, not 9"),
        ("clips:\n  run: 0-1", "hero.yaml:2: there is no frame 0: the sheet has frames 1 to 1"),
        ("clips:\n  run: { frames: 1, next: rnu }", "hero.yaml:2: unknown clip \"rnu\" (did you mean \"run\"?)"),
        ("clips:\n  run: { frames: 1, events: { 2: step } }", "an event's place must be from 1 to 1"),
        ("\nimage: her.png", "hero.yaml:2: content/sprites/her.png: no such file (did you mean \"hero.png\"?)"),
    ] {
        let error = load("yaml", sheet).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

fn export(tags: &str) -> String {
    let frame = |x: u32| {
        format!(
            r#""hero {}.aseprite": {{ "frame": {{ "x": {x}, "y": 0, "w": 2, "h": 1 }}, "rotated": false, "duration": 50,
            "spriteSourceSize": {{ "x": 1, "y": 1, "w": 2, "h": 1 }}, "sourceSize": {{ "w": 3, "h": 2 }} }}"#,
            9 + x
        )
    };
    let meta = format!(r#"{{ "image": "C:\\art\\hero.png", "frameTags": [{tags}] }}"#);
    format!("{{\n\t\"frames\": {{ {} }},\n\t\"meta\": {meta} }}", [0, 3, 6].map(frame).join(","))
}

#[test]
fn aseprite_tags_keep_their_direction_and_repeats() {
    for (settings, wanted, ending) in [
        (r#""direction": "reverse""#, &[3, 2, 1][..], Ending::Loop),
        (r#""direction": "pingpong""#, &[1, 2, 3, 2], Ending::Loop),
        (r#""direction": "pingpong_reverse", "repeat": "3""#, &[3, 2, 1, 2, 3, 2, 1], Ending::Hold),
        (r#""direction": "forward", "repeat": "2""#, &[1, 2, 3, 1, 2, 3], Ending::Hold),
    ] {
        let sprite = load("json", &export(&format!(r#"{{ "name": "t", "from": 0, "to": 2, {settings} }}"#))).unwrap();
        assert_eq!(steps(&sprite, "t"), wanted.iter().map(|&frame| (frame, 3)).collect::<Vec<_>>());
        assert_eq!(sprite.clip_set.clips[0].ending, ending);
    }
}

#[test]
fn a_trimmed_frame_keeps_its_place_when_mirrored() {
    let sprite = load("json", &export("")).unwrap();
    let shown = |mirrored| {
        let pose = Pose { mirrored, ..Pose::anchored(Xy::default()) };
        painted(6, 2, |painter| sprite.paint(painter, 1, Xy::new(3.0, 0.0), &pose))
    };
    assert_eq!([shown(false), shown(true)], ["...... ....cd", "...... dc...."]);
    assert_eq!(steps(&sprite, "default").len(), 3);
}

#[test]
fn a_name_may_be_escaped_as_json_allows() {
    let sprite = load("json", &export(r#"{ "name": "\ud83e\udd80\u00e9 \\ud83e", "from": 0, "to": 0 }"#)).unwrap();
    assert_eq!(&*sprite.clip_set.clips[0].name, r"🦀é \ud83e");
}

#[test]
fn a_comment_in_an_export_is_named_wherever_it_is() {
    let (json, wanted) = (export(""), "content/sprites/hero.json:1: JSON has no comments: remove this one");
    for spoilt in [format!("// why\n{json}"), json.replacen('{', "{ // why\n", 1), json.replacen('{', "{ /* why */", 1)]
    {
        assert_eq!(load("json", &spoilt).unwrap_err(), wanted, "{spoilt}");
    }
    assert_eq!(load("json", &format!("# why\n{json}")).unwrap().warnings[0].to_string(), wanted);
    assert!(load("json", "{ /* why */ \"tiles\": 1 }").unwrap().warnings.is_empty());
}

#[test]
fn a_sheet_says_what_yaml_has_made_of_a_slip() {
    let sheet = |clip: &str| load("yaml", &format!("frame_size: 2\nclips:\n  on: 1\n  off: {{ frames: 1, {clip} }}"));
    assert!(sheet("next: on, events: { 1: off }").unwrap().warnings.is_empty());
    assert!(sheet("loop").unwrap().warnings[0].to_string().contains(":4: loop is a key with no value"));
    assert!(sheet("fps: 2,5").unwrap_err().contains(":4: 5 is a key with no value"));
    assert!(sheet("fps:5").unwrap_err().contains(":4: fps:5 is one key with no value: put a space"));
}

#[test]
fn durations_keep_time_over_a_clip_unless_the_rules_of_an_older_game_hang_on_it() {
    let clips = ["", "loop: false", "events: { 1: hit }"].iter().zip('a'..);
    let clips: String =
        clips.map(|(rest, name)| format!("  {name}: {{ frames: [1, 1, 1, 1], durations: 0.04, {rest} }}\n")).collect();
    let sprite = load("yaml", &format!("clips:\n{clips}")).unwrap();
    assert_eq!(steps(&sprite, "a"), [(1, 2), (1, 3), (1, 2), (1, 3)]);
    let lengths = |api, as_first_release| -> Vec<f64> {
        sprite.clip_set.under(Rules { api, as_first_release }).clips.iter().map(Clip::ticks).collect()
    };
    assert_eq!([lengths(2, false), lengths(1, false), lengths(1, true)], [[10.0; 3], [10.0, 8.0, 8.0], [8.0; 3]]);
}

/// An export of the top row's pixels, one a frame, under these names.
fn export_of(names: &[&str], rest: &str) -> Result<Arc<Sprite>, String> {
    let frame = |(x, name)| format!(r#"{{ "filename": "{name}", "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 1 }} }}"#);
    let frames: Vec<String> = names.iter().enumerate().map(frame).collect();
    load("json", &format!(r#"{{ "frames": [{}], {rest} }}"#, frames.join(",")))
}

/// Each clip's name and frames, from 1.
fn summary(sprite: &Sprite) -> String {
    let frames = |clip: &Clip| clip.steps.iter().map(|step| (step.frame + 1).to_string()).collect::<String>();
    sprite.clip_set.clips.iter().map(|clip| format!("{}:{}", clip.name, frames(clip))).collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_find_their_frames_in_an_export_of_only_some() {
    let tags = r#""meta": { "frameTags": [{ "name": "idle", "from": 0, "to": 1 }, { "name": "run on", "from": 2, "to": 4 }] }"#;
    for (names, wanted) in [
        ("h 0.ase,h 1.ase,h 2.ase,h 3.ase,h 4.ase", "idle:12 run on:345"),
        ("h 1,h 2,h 3,h 4,h 5", "idle:12 run on:345"),
        ("h 0.aseprite,h 1.aseprite,h 2.aseprite", "run on:123"),
        ("a,b", "idle:12"),
        ("h 0.ase,h 2.ase,h 4.ase", "idle:14 run on:243"),
        ("h 1.ase,h 2.ase,h 3.ase,h 4.ase", "idle:51 run on:234"),
        ("h 0.ase,h 1.ase,h 2.ase,h 3.ase", "idle:12 run on:345"),
        ("h #run on 0.ase,h #run on 2.ase", "run on:132"),
        ("h #run on 0.ase,h #run on 1.ase,h #run on 2.ase,h #idle 0.ase,h #idle 1.ase", "idle:45 run on:123"),
    ] {
        assert_eq!(summary(&export_of(&names.split(',').collect::<Vec<_>>(), tags).unwrap()), wanted, "{names}");
    }
    let error = export_of(&["a", "b", "c", "d"], tags).unwrap_err();
    assert!(error.contains("hero.json:1: the tags reach frame 5, and the export has 4: export all frames"), "{error}");
}

#[test]
fn texture_packer_animations_are_clips() {
    let with = |list: &str| export_of(&["a.png", "b.png"], &format!(r#""animations": {{ "walk": {list} }}"#));
    assert_eq!(summary(&with(r#"["b.png", "a.png"]"#).unwrap()), "walk:21 default:12");
    assert!(with(r#"["c.png"]"#).unwrap_err().contains("hero.json:1: unknown frame \"c.png\""));
}

/// Each frame in a row of 5, with the origin at x 2.
fn shown(sprite: &Sprite, mirrored: bool) -> Vec<String> {
    let pose = Pose { mirrored, ..Pose::anchored(sprite.origin) };
    (0..sprite.frames.len())
        .map(|frame| painted(5, 1, |it| sprite.paint(it, frame, Xy::new(2.0, 0.0), &pose)))
        .collect()
}

#[test]
fn each_frame_stands_on_its_own_pivot() {
    let key = |(frame, x, w)| {
        format!(r#"{{ "frame": {frame}, "bounds": {{ "x": {x}, "y": 0, "w": {w} }}, "pivot": {{ "x": 0, "y": 0 }} }}"#)
    };
    let keys = [(0, 0, 1), (1, 2, 1), (3, 9, 0)].map(key).join(",");
    let sprite =
        export_of(&["a", "b", "c", "d"], &format!(r#""meta": {{ "slices": [{{ "keys": [{keys}] }}] }}"#)).unwrap();
    assert_eq!(shown(&sprite, false), ["..a..", "b....", ".....", "c...."]);
    assert_eq!(shown(&sprite, true), [".a...", "...b.", ".....", "...c."]);

    let frame = |x| format!(r#"{{ "frame": {{ "x": 0, "y": 0, "w": 2, "h": 1 }}, "pivot": {{ "x": {x}, "y": 0 }} }}"#);
    let sprite = load("json", &format!(r#"{{ "frames": [{}] }}"#, [0, 1].map(frame).join(","))).unwrap();
    assert_eq!(shown(&sprite, false), ["..ab.", "ab..."]);
}

#[test]
fn inner_padding_is_no_part_of_the_art() {
    let json = r#"{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 4, "h": 3 },
        "spriteSourceSize": { "x": 0, "y": 0, "w": 2, "h": 1 }, "sourceSize": { "w": 2, "h": 1 } }] }"#;
    let files = game_with(&[("padded", ".... .ab. ....")], &[("content/sprites/padded.json", json)]);
    let sprite = Arc::clone(Sprite::load_all(&files).unwrap().get("padded").unwrap());
    assert_eq!(painted(2, 1, |it| sprite.paint(it, 0, Xy::default(), &Pose::anchored(Xy::default()))), "ab");
}

fn with_aseprite_file(pictures: &[(&str, &str)], texts: &[(&str, &str)]) -> Result<Named<Sprite>, Problem> {
    let cel = |letter| sample::cel(0, [0; 3], [1, 1], &ink(letter).0);
    let tags = sample::tags(&[("idle", [0, 0, 0, 0]), ("hit", [0, 2, 3, 2])]);
    let first = vec![sample::layer(1, 0, 0, 0, 255), tags, sample::slice(&[[0, 0, 0], [2, 1, 0]]), cel('a')];
    let bytes = sample::file([1, 1], 32, 1, &[(40, first), (40, vec![cel('b')]), (100, vec![cel('c')])]);
    let change = Change { path: "content/sprites/elf.ASEPRITE".into(), bytes: Some(bytes.into()) };
    Sprite::load_all(&game_with(pictures, texts).changed(&[change])?)
}

#[test]
fn an_aseprite_file_is_a_sprite_unless_it_has_been_exported() {
    let sprites = with_aseprite_file(&[], &[]).unwrap();
    let elf = sprites.get("elf").unwrap();
    assert_eq!(shown(elf, false), ["..a..", "..b..", ".c..."]);
    assert_eq!(steps(elf, "hit"), [(3, 6), (2, 2), (1, 3), (2, 2), (3, 6)]);
    assert_eq!(elf.clip_set.under(Rules::default()).clips[1].ticks(), 19.0);
    assert_eq!(with_aseprite_file(&[("elf", "xy")], &[]).unwrap().get("elf").unwrap().size.x, 2.0);
}

#[test]
fn a_sheet_adds_to_the_tags_of_an_aseprite_file() {
    let sheet = "clips:\n  hit: { next: idle, events: { 2: strike } }\n  back: 3-1";
    let sprites = with_aseprite_file(&[], &[("content/sprites/elf.yaml", sheet)]).unwrap();
    let elf = sprites.get("elf").unwrap();
    assert_eq!(summary(elf), "hit:32123 back:321 idle:1");
    let hit = &elf.clip_set.clips[0];
    assert_eq!((hit.ending, hit.steps[1].event.as_deref(), hit.ticks()), (Ending::Next(2), Some("strike"), 19.0));
}

#[test]
fn a_picture_of_the_right_name_in_another_format_is_named() {
    let files = game_with(&[], &[("content/sprites/orc.psd", "8BPS")]);
    let error = Sprite::load_all(&files).unwrap().find("orc").unwrap_err();
    assert!(error.contains("content/sprites/orc.psd is in a format that Ledge does not read"), "{error}");
    let files = game_with(&[], &[("content/sprites/orc.psd", "8BPS"), ("content/sprites/orc.yaml", "frame_size: 1")]);
    let error = Sprite::load_all(&files).unwrap_err().to_string();
    assert!(error.starts_with("content/sprites/orc.psd: the picture is not a PNG"), "{error}");
}
