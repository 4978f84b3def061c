use super::*;

fn settings(text: &str) -> Result<Settings, Problem> {
    Settings::load(&game(&[("game.yml", text), ("levels/1.txt", "#")]))
}

fn bindings(settings: &Settings, name: &str) -> [String; 4] {
    settings.actions.iter().find(|action| action.name == name).unwrap().bindings.clone().map(|names| names.join(" "))
}

#[test]
fn every_key_is_optional() {
    assert_eq!(settings("").unwrap().screen, [320, 180]);
    let read = settings("title: 1984\nstart: 1\nscreen: [64, 48]\ntile_size: 8\ngravity: 1e3\nsaves: My game").unwrap();
    assert_eq!((read.title.as_str(), read.start.as_deref(), read.screen), ("1984", Some("1"), [64, 48]));
    assert_eq!((read.tile_size, read.gravity, read.saves.as_deref()), (8, 1000.0, Some("My game")));
}

#[test]
fn keys_go_to_the_first_player_and_pad_buttons_to_all() {
    let read = settings("input:\n  jump: Up\n  dash: [1, pad_b]").unwrap();
    assert_eq!(bindings(&read, "jump"), ["up", "", "", ""]);
    assert_eq!(bindings(&read, "dash"), ["1 pad_b", "pad_b", "pad_b", "pad_b"]);
}

#[test]
fn another_player_takes_keys_from_the_defaults_and_keeps_their_pad() {
    let read = settings("input:\n  player_2: { left: a }").unwrap();
    assert_eq!(bindings(&read, "left")[..2], ["left pad_left pad_stick_left", "a pad_left pad_stick_left"]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let many: String = (0..58).map(|n| format!("  a{n}: a\n")).collect();
    for (text, wanted) in [
        ("title: a\ngravty: 1", ":2: unknown key \"gravty\" (did you mean \"gravity\"?)"),
        ("shiny: true\napi: 3", ":2: the game needs api 3"),
        ("tile_size: 0", ":1: tile_size must be a whole number from 1 to 4096, not 0"),
        ("gravity: .inf", ":1: gravity must be a number, not inf"),
        ("screen: 320x180", ":1: screen must be [width, height], not \"320x180\""),
        ("\nstart: 2", ":2: unknown level \"2\""),
        ("input:\n  jump:\n    - z\n    - spcae", ":4: unknown key \"spcae\""),
        ("saves: ../x", ":1: saves must be a folder's name"),
        ("saves: hop.", ":1: saves must be a folder's name"),
        (&format!("saves: {}", "a".repeat(61)), ":1: saves must be a folder's name (up to 60 letters"),
        (&format!("input:\n{many}"), ":59: the action \"a57\" is over the limit of 64"),
    ] {
        let problem = settings(text).unwrap_err().to_string();
        assert!(problem.contains(wanted), "{text:?} gave {problem}");
    }
}
