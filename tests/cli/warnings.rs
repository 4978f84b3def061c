//! Warnings, which scenes cannot see.

use crate::support::{game, ledge};

#[test]
fn what_may_be_a_mistake_gets_one_warning_with_its_place() {
    let script = "local Crab = entity('crab', { groups = 'enemy', gravty = 1, wealth = 1 })\n\
                  function Crab:on_colide() end\n\
                  entity('hero', { collides_with = { 'enmy' } })\n\
                  on('level_strat', print) on('scored', print)\n\
                  function Crab:on_update() emit('scoredd')\n\
                  for _ in pairs({ [{}] = 1, [{}] = 2 }) do end end";
    let scene = "scene('it', function(t) t:ok(world.spawn('crab')) t:step(3) t:level('#') end)";
    let run = ledge("test", game(&[("scripts/a.lua", script), ("tests/it.lua", scene)]).path(), &[]);
    let warnings = [
        r#"a.lua:1: gravty of crab is not one of the engine's fields (did you mean "gravity"?)"#,
        r#"a.lua:2: on_colide of crab is not a handler (did you mean "on_collide"?)"#,
        r#"a.lua:3: no type is in the group "enmy" (did you mean "enemy"?)"#,
        r#"a.lua:4: the engine emits no signal "level_strat" (did you mean "level_start"?)"#,
        r#"a.lua:5: nothing listens for the signal "scoredd" (did you mean "scored"?)"#,
        "a.lua:6: tables and functions as keys have no fixed order",
    ];
    assert_eq!(run.expect(0, &warnings).stderr.lines().count(), warnings.len(), "{}", run.stderr);
}
