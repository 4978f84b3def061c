//! The engine's side of the page, with no browser. `web/tests` has the two together.

use super::Page;
use crate::app::{App, Launch, Session};
use crate::assets::{Change, Files};
use serde_json::{Value, json};
use std::time::Duration;

struct Tab {
    page: Page,
    now: Duration,
}

impl Tab {
    fn of(settings: &str, script: &str) -> Tab {
        let file = |(path, text): (&str, &str)| Change { path: path.into(), bytes: Some(text.as_bytes().into()) };
        let files = [("content/game.yaml", settings), ("scripts/a.lua", script)].map(file);
        let launch = Launch { saves_in_memory: true, is_packed: true, ..Launch::default() };
        let session = Session::start(Files::default().changed(&files).unwrap(), launch);
        Tab { page: Page::new(App::new(session)), now: Duration::ZERO }
    }

    /// A sixtieth of a second later.
    fn frame(&mut self, events: Value) -> Value {
        self.now += Duration::from_secs(1) / 60;
        serde_json::from_str(&self.page.frame(self.now, &events.to_string()).unwrap()).unwrap()
    }

    fn touch(&mut self, action: &str, down: bool) -> Value {
        self.frame(json!([{ "type": "action", "name": action, "down": down }]))["lines"].take()
    }
}

fn printed(text: &str) -> Value {
    json!([{ "level": "log", "text": text }])
}

#[test]
fn a_frame_has_the_pixels_and_their_place_and_the_controls_only_when_they_are_new() {
    let script = "on('draw_hud', function() draw.rect(0, 0, 1, 1, '#102030') end)";
    let mut tab = Tab::of("input: { attack: [], dash: tab }", script);
    let first = tab.frame(json!([{ "type": "window", "width": 1000, "height": 1000, "refreshRate": 60 }]));
    assert_eq!((&first["screen"]["corner"], &first["screen"]["scaled"]), (&json!([20, 230]), &json!([960, 540])));
    let rgba = tab.page.draw().unwrap();
    assert_eq!((rgba.len(), &rgba[..4]), (320 * 180 * 4, &[0x10, 0x20, 0x30, 0xff][..]));
    assert_eq!(first["controls"]["actions"], json!(["left", "right", "up", "down", "jump", "pause", "dash"]));
    assert!(first["controls"]["keys"].as_array().unwrap().contains(&json!("tab")));
    assert_eq!(tab.frame(json!([]))["controls"], Value::Null);
}

#[test]
fn a_touch_presses_its_action_whatever_is_bound_and_answers_a_capture() {
    let script = "on('update', function()
        if input.pressed('jump') then print('jump') input.bind('jump', {}) end
        if input.pressed('pause') then input.capture(print) end
    end)";
    let mut tab = Tab::of("", script);
    tab.frame(json!([]));
    for _ in 0..2 {
        assert_eq!((tab.touch("jump", true), tab.touch("jump", false)), (printed("jump"), json!([])));
    }
    tab.touch("pause", true);
    assert_eq!(tab.touch("attack", true), printed("x"));
}

#[test]
fn what_the_engine_does_not_have_is_passed_over() {
    let mut tab = Tab::of("", "");
    let frame = tab.frame(json!([
        { "type": "key", "name": "launch_mail", "down": true, "withCtrl": false, "withAlt": false },
        { "type": "action", "name": "fly", "down": true },
        { "type": "padAxis", "player": 4, "axis": 0, "value": 1 },
        { "type": "padAxis", "player": 0, "axis": 6, "value": 1 },
        { "type": "window", "width": 0, "height": 0, "refreshRate": 0 },
    ]));
    assert_eq!((&frame["isRunning"], &frame["lines"]), (&json!(true), &json!([])));
}
