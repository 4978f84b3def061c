//! Questioning and tuning a running game.

use super::*;
use crate::state::Profile;
use crate::tools::timeline::Excerpt;

fn with_script(script: &str) -> Desk {
    Desk::of(Files::from_memory([(SCRIPT, script), ("content/levels/a.txt", ".....")]))
}

#[test]
fn the_console_pauses_takes_the_keys_and_goes_on() {
    let mut desk = Desk::of(meadow());
    let start = desk.frames(30).player();
    desk.key("grave").set("right", true).frames(5).with_ctrl("f2");
    assert_eq!((desk.command("self.type_name, self.speed"), desk.app.end()), (r#""player", 90"#.to_owned(), 30));
    assert_eq!(desk.command("print('hello')"), "hello");
    desk.send(Event::Typed("dropped".into()));
    assert!(desk.key("escape").key("grave").app.console.line.is_empty());
    assert_eq!((desk.key("grave").frames(5).player(), desk.app.end()), (start, 35));
}

#[test]
fn a_game_that_binds_the_key_keeps_it_and_a_pack_has_no_console() {
    let files = Files::from_memory([("content/game.yaml", "input: { chat: [grave] }")]);
    let mut desk = Desk::of(files);
    assert!(!desk.key("grave").app.console.is_open && desk.with_ctrl("f1").app.console.is_open);

    let files = Files::from_memory([(SCRIPT, "on('update', pause_here)")]);
    let launch = Launch { is_packed: true, saves_in_memory: true, ..Launch::default() };
    let mut desk = Desk::with(App::new(Session::start(files, launch)));
    assert!(!desk.key("grave").with_ctrl("f1").app.console.is_open);
    assert_eq!(desk.frames(5).app.end(), 5);
}

#[test]
fn tab_completes_globals_libraries_and_entities() {
    let mut desk = Desk::of(meadow());
    desk.with_ctrl("f2").key("grave");
    let cases = [("wor", "world"), ("1 + world.tic", "1 + world.tick"), ("self.spe", "self.speed")];
    let more = [("self:start_", "self:start_task"), ("'a'..game.co", "'a'..game.coins"), ("none.x", "none.x")];
    for (typed, completed) in cases.into_iter().chain(more) {
        desk.app.console.line.set(typed.to_owned());
        assert_eq!(desk.key("tab").app.console.line.before, completed);
    }
    desk.app.console.line.set("wait".to_owned());
    assert_eq!(desk.key("tab").app.console.log.back().unwrap().1, "wait  wait_until");
}

#[test]
fn in_the_past_it_only_reads() {
    let mut desk = Desk::after_a_jump();
    let then = desk.back(70).frames(20).hash();
    assert_eq!(desk.key("grave").command("world.tick, world.count('player')"), "10, 1");
    for change in ["game.coins = 9", "world.first('player').x = 0", "world.first('player').mine = 1", "math.random()"] {
        assert!(desk.command(change).contains("only reads"), "{change}");
        assert_eq!(desk.frames(20).hash(), then);
    }
    assert_eq!(desk.key("escape").key("f8").frames(90).hash(), Desk::after_a_jump().hash());
}

#[test]
fn commands_are_replayed_recorded_and_kept_in_scenes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rec");
    let launch =
        Launch { record: Some(path.clone()), at: Some(Xy::new(50.0, 9.5)), saves_in_memory: true, ..Launch::default() };
    let mut desk = Desk::with(App::new(Session::start(meadow(), launch)));
    assert_eq!(desk.value("world.first('player').x, world.first('player').y"), "50, 9.5".to_owned());
    desk.set("right", true).frames(5).with_ctrl("f2").key("grave");
    for text in ["self.speed", "self.speed = 20 -- \"]]", "game.coins = math.random(99) error('late')", "if"] {
        desk.command(text);
    }
    let now = desk.key("escape").frames(20).hash();
    assert_eq!(desk.with_ctrl("f6").key("f8").frames(60).hash(), now);
    assert!(!desk.app.has_strayed());

    desk.app.session.finish_recording().unwrap();
    let recording = Recording::read("a.rec", &std::fs::read(path).unwrap()).unwrap();
    let excerpt = Excerpt { start: &recording.start, steps: &recording.steps, with_positions: true };
    let scene = excerpt.to_scene("tuned", &meadow()).unwrap();
    assert!(scene.remark().is_none() && scene.text.matches("t:console(").count() == 3, "{}", scene.text);
    let (mut game, _) = crate::game::Game::from_start(&recording.start, meadow()).unwrap();
    recording.steps.iter().for_each(|step| step.apply(&mut game).0.unwrap());
    assert_eq!(game.hash().unwrap(), now);
}

const TUNED: &str = r#"game.hard = false
local Bat = entity("bat", { gravity = 0, health = 2, color = "red", wings = { span = 1.5 } })
function Bat:on_spawn() self:after(2, "destroy") self:start_task(function()
  wait(1) end) end
on("level_start", function() world.spawn("bat", { x = 20, y = 4 }) world.every(0.25, function() end) end)
on("update", function() end)"#;

impl Desk {
    fn select(&mut self, start: &str) -> &mut Desk {
        let sections = self.app.inspector.sections(self.app.game_in_view().unwrap());
        let index = sections.iter().flat_map(|it| &it.1).position(|entry| entry.text.starts_with(start)).unwrap();
        while self.app.inspector.selected != Some(index) {
            self.key("tab");
        }
        self
    }
}

#[test]
fn the_inspector_lists_timers_and_game_and_edits_by_keys() {
    let mut desk = with_script(TUNED);
    let text = desk.frames(30).key("f3").with_ctrl("f2").inspection();
    let timers = "Timers: after destroy, 1.50 s, game.lua:3  task, 0.50 s, game.lua:4";
    for words in [timers, "color=#", "wings.span=1.5", "game: hard=false", "timers: every, 0.25 s, game.lua:5"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    desk.select("health").key("right").key("right").select("wings").key("left").key("left").select("hard").key("enter");
    assert_eq!(desk.select("x=").key("enter").command("205"), "> self.x = 205");
    let bat = "world.first('bat')";
    assert_eq!(desk.value(&format!("{bat}.health, {bat}.wings.span, {bat}.x, game.hard")), "4, 1.3, 205, true");
}

#[test]
fn pause_here_stops_at_the_end_of_its_tick_with_the_locals() {
    let mut desk = with_script(
        "on('update', function()\nlocal n, t = world.tick, { 1 }\nif n == 3 then return pause_here() end end)
        on('update', function() game.last = world.tick end)",
    );
    let pause = desk.frames(9).app.session.pause.clone().unwrap().problem;
    assert_eq!((pause.line, &*pause.message, &*desk.value("game.last")), (Some(3), "n = 3\nt = { 1 }", "3"));
    assert_eq!((desk.key("f3").frames(2).app.end(), desk.app.session.pause.is_none()), (5, true));
}

#[test]
fn only_ctrl_f5_keeps_game() {
    let mut desk = with_script(TUNED);
    desk.frames(5).key("grave").command("game.hard = true");
    assert_eq!(desk.key("escape").with_ctrl("f5").value("game.hard, world.tick"), "true, 0");
    assert_eq!(desk.frames(5).key("f5").value("game.hard"), "false");
}

#[test]
fn the_profile_names_the_line_of_each_listener_and_timer() {
    let mut desk = with_script(TUNED);
    desk.app.session.game.as_mut().unwrap().set_profile(Some(Profile::default()));
    let rows = desk.frames(70).app.session.game.as_ref().unwrap().profile().as_ref().unwrap().rows(20);
    for name in ["signal:update scripts/game.lua:6", "bat:task scripts/game.lua:3", "world:timer scripts/game.lua:5"] {
        assert!(rows.iter().any(|row| row[0] == name), "{name} is not in {rows:?}");
    }
}

#[test]
fn print_shows_a_tables_contents_from_api_2() {
    for (api, printed) in [("api: 1", "table: #1\n"), ("api: 2", "{ a = 1 }\n")] {
        let script = "on('update', function() print({ a = 1 }) end)";
        let frame = Desk::of(Files::from_memory([(SCRIPT, script), ("content/game.yaml", api)])).frame();
        assert!(matches!(&frame.messages[..], [Message::Printed(lines)] if lines == printed), "{api}");
    }
}
