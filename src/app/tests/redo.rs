//! Saving code that a task or a closure is still running.

use super::*;

const BOSS: &str = r#"local STRIDE = 1
local Boss = entity("boss", { gravity = 0, walked = 0, presses = 0 })
function Boss:on_spawn()
  self:start_task(function()
    while true do
      wait(0)
      self.walked = self.walked + STRIDE
      if input.pressed("jump") then self.presses = self.presses + 1 end
    end
  end)
end
on("level_start", function() if world.level == "b" then world.spawn("boss") end end)
on("update", function()
  if world.level == "a" and world.tick == 10 then world.load("b") end
  if world.tick == 20 and world.level == "c" then world.spawn("boss") end
end)"#;

fn desk(script: &str, level: &str) -> Desk {
    let levels = ["content/levels/a.txt", "content/levels/b.txt", "content/levels/c.txt"].map(|path| (path, "....."));
    let files = Files::from_memory([(SCRIPT, script), ("scripts/other.lua", "")].into_iter().chain(levels));
    let launch = Launch { level: Some(level.into()), saves_in_memory: true, ..Launch::default() };
    Desk::with(App::new(Session::start(files, launch)))
}

fn saved(path: &str, text: &str) -> Change {
    Change { path: path.into(), bytes: Some(text.as_bytes().into()) }
}

impl Desk {
    /// Works until a redo is over, in frames that take no time.
    fn settle(&mut self) -> &mut Desk {
        for _ in 0..5 {
            self.app.travel_on(Duration::ZERO, &|| true);
        }
        assert!(self.app.redo.is_none() || self.has_error());
        self
    }

    fn fight(&mut self) -> &mut Desk {
        self.frames(30).key("z").frames(30)
    }
}

#[test]
fn a_redo_ends_as_if_the_new_code_had_always_been_there() {
    let newer = BOSS.replace("STRIDE = 1", "STRIDE = 3");
    // The task begins with a later level, with the first, and in the middle of one.
    for level in ["a", "b", "c"] {
        let mut desk = desk(BOSS, level);
        desk.fight().edit(saved(SCRIPT, &newer));
        assert!(desk.notice().contains("old code: boss #1 (a task from scripts/game.lua:4)"), "{}", desk.notice());
        desk.with_ctrl("f8").settle();
        assert_eq!((desk.app.end(), desk.hash()), (60, self::desk(&newer, level).fight().hash()), "{level}");
        assert_eq!(desk.value("world.first('boss').presses"), "1");
        assert!(matches!(desk.app.mode, Mode::Playing) && !desk.notice().contains("old code"));
        assert_eq!(desk.with_ctrl("f8").notice(), "Nothing is running old code");
        let now = desk.hash();
        assert_eq!(desk.back(7).key("f8").frames(30).hash(), now);
    }
}

#[test]
fn only_code_that_the_save_concerns_is_called_old() {
    let mut desk = desk(BOSS, "b");
    assert_eq!(desk.fight().edit(saved("scripts/other.lua", "-- new")).notice(), "Reloaded scripts/other.lua");
    desk.edit(saved(SCRIPT, &format!("{BOSS} ")));
    assert_eq!(desk.edit(saved(SCRIPT, BOSS)).notice(), "Reloaded scripts/game.lua");

    let uses = ["require('other')", "data('tuning')", "local _ = function() return helper end"];
    for (line, path) in uses.into_iter().zip(["scripts/other.lua", "content/data/tuning.yaml", "scripts/other.lua"]) {
        let files = [saved("content/data/tuning.yaml", "1"), saved("scripts/other.lua", "helper = 1")];
        let mut desk = self::desk("", "b");
        desk.send(Event::Edited([&files[..], &[saved(SCRIPT, &format!("{BOSS}\n{line}"))]].concat()));
        desk.key("f5").fight().edit(saved(path, if path.ends_with("lua") { "helper = 2" } else { "2" }));
        assert!(desk.notice().contains("old code: boss"), "{line}: {}", desk.notice());
    }
}

#[test]
fn closures_in_fields_and_chains_of_timers_are_redone() {
    let script = r#"local Boss = entity("boss", { gravity = 0, sum = 0 })
        function Boss:on_spawn()
          self.worth = function() return 1 end
          local function again() self.sum = self.sum + 10 self:after(0.1, again) end
          self:after(0.1, again)
        end
        function Boss:on_update() self.sum = self.sum + self.worth() end
        on("update", function() if world.tick == 5 then world.spawn("boss") end end)"#;
    let newer = script.replace("return 1", "return 2").replace("+ 10", "+ 100");
    let mut desk = desk(script, "c");
    desk.fight().edit(saved(SCRIPT, &newer));
    for who in ["a timer from scripts/game.lua:4", "the function at scripts/game.lua:3"] {
        assert!(desk.notice().contains(who), "{}", desk.notice());
    }
    assert_eq!(desk.with_ctrl("f8").settle().hash(), self::desk(&newer, "c").fight().hash());
}

#[test]
fn a_wrapped_coroutine_and_an_object_of_a_renamed_class_are_named_too() {
    let script = r#"local Brain = { __index = { think = function() end } }
        entity("boss", { on_spawn = function(self)
          self.brain, self.plan = setmetatable({}, Brain), coroutine.wrap(function() coroutine.yield() end)
          self.plan()
        end })
        on("level_start", function() world.spawn("boss") end)"#;
    let mut desk = desk(script, "c");
    desk.edit(saved(SCRIPT, &script.replace("Brain", "Mind")));
    assert!(desk.notice().contains("(an object of a class that is gone), boss #1 (a coroutine)"), "{}", desk.notice());
    assert!(!desk.with_ctrl("f8").settle().notice().contains("old code"));
}

fn with_a_typo() -> String {
    BOSS.replace("self.presses + 1", "self.preses + 1")
}

#[test]
fn the_save_that_fixes_a_task_brings_it_back_to_life() {
    for level in ["a", "b", "c"] {
        let mut desk = desk(&with_a_typo(), level);
        let fault = desk.fight().app.session.fault.clone().unwrap().problem;
        assert!(fault.traceback.ends_with("scripts/game.lua:4: where the task was started"), "{}", fault.traceback);
        // Neither a save that does not compile nor one that misses the mistake loses the way back.
        assert!(desk.edit(saved(SCRIPT, "oops")).settle().has_error());
        assert!(desk.edit(saved(SCRIPT, &format!("{} ", with_a_typo()))).settle().has_error());
        assert_eq!(desk.app.end(), 31);
        desk.send(Event::Edited(vec![saved(SCRIPT, BOSS)]));
        assert!(!desk.settle().has_error());
        assert_eq!(desk.frames(29).hash(), self::desk(BOSS, level).fight().hash(), "{level}");
    }
}

#[test]
fn a_fix_that_is_saved_in_the_past_reaches_a_task_that_began_earlier() {
    let mut desk = desk(&with_a_typo(), "c");
    desk.fight().back(5).edit(saved(SCRIPT, BOSS)).key("f8").settle().frames(20);
    assert_eq!((desk.has_error(), desk.app.end()), (false, 31));
    assert_eq!(desk.value("world.first('boss').presses"), "1");
}

#[test]
fn an_error_in_old_code_shows_the_old_source() {
    let mut desk = desk(&with_a_typo(), "c");
    desk.frames(25).edit(saved(SCRIPT, &format!("-- one more line\n{BOSS}"))).key("z").frames(2);
    let fault = desk.app.session.fault.clone().unwrap().problem;
    assert_eq!((fault.line, fault.old_source.as_deref()), (Some(8), Some(&*with_a_typo())));
    assert!(fault.traceback.contains("(old code)"));
    assert!(!desk.with_ctrl("f8").settle().has_error());
    assert_eq!(desk.value("world.first('boss').presses"), "1");
}

#[test]
fn a_redo_keeps_what_the_console_did() {
    let mut desk = desk(BOSS, "c");
    desk.frames(30).key("grave").command("game.early = 1");
    desk.key("escape").frames(5).key("grave").command("game.late = 2");
    desk.edit(saved(SCRIPT, &format!("{BOSS} "))).with_ctrl("f8").settle();
    assert_eq!((desk.value("game"), desk.app.is_running()), ("{ early = 1, late = 2 }".to_owned(), false));
}
