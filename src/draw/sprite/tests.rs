use super::*;
use crate::draw::tests::{game_with, painted};
use crate::sim::world::Ending;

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
    assert_eq!(steps(&sprite, "c"), [(1, 1), (3, 30)]);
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
