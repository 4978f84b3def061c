//! Properties of the phases, over seeded random worlds.
//!
//! `LEDGE_WORLDS=10000 cargo test --lib physics::` tries more worlds than the quick set. A failure prints the smallest
//! part of its world that still fails.

mod laws;
mod plan;
mod play;

use crate::base::geometry::{Rect, Xy};
use crate::sim::world::{BodyKind, Handler, Solidity, Surface};
use laws::{Survey, Verdict};
use plan::{Actor, Plan, show};
use play::{Cast, PHASES, Phase, empty_world};

const QUICK_SET: u64 = 40;
/// Two with fast cages over slopes, and one with two solids in the very same box.
const RARE_WORLDS: [u64; 3] = [3878, 7073, 5064];
/// A conveyor whose rider pushes, with an attached solid, what the conveyor stands on.
const RARE_BELT_WORLD: u64 = 47;
const TICKS: usize = 90;

fn for_random_worlds(prepare: impl Fn(Plan) -> Plan, property: impl Fn(&Plan) -> Verdict) {
    let count =
        std::env::var("LEDGE_WORLDS").map_or(QUICK_SET, |count| count.parse().expect("LEDGE_WORLDS is a count"));
    let plans = (0..count)
        .chain(RARE_WORLDS.into_iter().filter(|&seed| seed >= count))
        .map(|seed| (seed, Plan::random(seed)))
        .chain((0..count / 2).chain([RARE_BELT_WORLD]).map(|seed| (seed, Plan::random(seed).with_belts(seed))))
        .chain((0..count / 2).map(|seed| (seed, Plan::random(seed).with_belts(seed).with_holders(seed))))
        .map(|(seed, plan)| (seed, prepare(plan)));
    let failures: Vec<(u64, Plan)> = plans.filter(|(_, plan)| property(plan).is_err()).collect();
    let mut report = String::new();
    for (seed, mut plan) in failures.iter().take(3).cloned() {
        while let Some(simpler) = plan.simpler().into_iter().find(|plan| property(plan).is_err()) {
            plan = simpler;
        }
        report += &format!("\nworld {seed}:\n{plan}{}\n", property(&plan).unwrap_err());
    }
    assert!(failures.is_empty(), "{} of {count} worlds failed\n{report}", failures.len());
}

/// What can be seen of a body, as if its world were not mirrored.
#[derive(Clone, PartialEq)]
struct Pose {
    rect: Rect,
    velocity: Xy<f64>,
    is_solid: bool,
    /// The key of what it stands on; 0 for a tile.
    ground: Option<u64>,
}

/// In the order of their keys.
type Poses = Vec<(u64, Pose)>;

fn poses(cast: &Cast, plan: &Plan) -> Poses {
    let world = cast.world.borrow();
    let pose = |slot| {
        let body = world.body(slot);
        let ground = body.ground.map(|ground| if let Surface::Entity(other) = ground { cast.key(other) } else { 0 });
        let velocity = Xy::new(body.velocity.x * plan.rightwards(), body.velocity.y * plan.downwards());
        let is_solid = body.solid != Solidity::None;
        (cast.key(slot), Pose { rect: plan.seen(body.rect), velocity, is_solid, ground })
    };
    let mut poses: Poses = world.oldest_first().into_iter().map(pose).collect();
    poses.sort_unstable_by_key(|&(key, _)| key);
    poses
}

fn list(title: &str, poses: &Poses) -> String {
    let line = |(key, Pose { rect, velocity, ground, .. }): &(u64, Pose)| {
        format!("\n  {key}: {} v {:.1} {:.1} on {ground:?}", show(rect), velocity.x, velocity.y)
    };
    format!("\n{title}:{}", poses.iter().map(line).collect::<String>())
}

fn obeys_the_laws(plan: &Plan) -> Verdict {
    let world = empty_world(plan);
    let cast = &mut Cast::new(&world, plan);
    let mut survey = Survey::of(cast);
    for (tick, phase) in (1..=TICKS).flat_map(|tick| PHASES.map(|phase| (tick, phase))) {
        let before = poses(cast, plan);
        cast.play(phase);
        let verdict = match phase {
            Phase::Forces => {
                survey = Survey::of(cast);
                laws::none_is_inside_a_solid(cast, &survey)
            }
            Phase::Move(axis) => {
                let earlier = std::mem::replace(&mut survey, Survey::of(cast));
                laws::none_is_inside_a_solid(cast, &survey).and(laws::none_tunnelled(cast, &earlier, &survey, axis))
            }
            Phase::Touches => laws::the_crushed_are_told(cast, &survey)
                .and(if cast.disturbed.is_empty() { laws::ground_is_underfoot(cast, &survey) } else { Ok(()) })
                .and(laws::touches_are_the_overlaps(cast)),
            Phase::Update | Phase::Post if !world.borrow().signatures_are_whole() => Err("a signature is old".into()),
            Phase::Update | Phase::Post => laws::queries_agree_with_brute_force(cast),
        };
        verdict.and(laws::children_keep_their_offsets(cast)).and(cast.faults.pop().map_or(Ok(()), Err)).map_err(
            |fault| {
                format!(
                    "tick {tick}, {phase:?}: {fault}{}{}",
                    list("before", &before),
                    list("after", &poses(cast, plan))
                )
            },
        )?;
    }
    // What `on_destroy` spawns must go too.
    while !world.borrow().oldest_first().is_empty() || !cast.touches.is_empty() {
        let (slots, touches) = (world.borrow().oldest_first(), cast.touches.len());
        slots.iter().for_each(|&slot| world.borrow_mut().destroy(slot));
        cast.play(Phase::Post);
        if slots.is_empty() && cast.touches.len() == touches {
            return Err(format!("{:?} never got on_exit", cast.touches));
        }
    }
    cast.faults.pop().map_or(Ok(()), Err)
}

/// Two solids in the very same box can be told apart only by age, which is a stated tie. It explains a difference only
/// if every body that differs was one of them or touched one.
fn twins_explain(before: &Poses, one: &Poses, other: &Poses) -> bool {
    let solids: Vec<Rect> = before.iter().filter(|(_, pose)| pose.is_solid).map(|(_, pose)| pose.rect).collect();
    let has_twin = |rect: &&Rect| solids.iter().filter(|solid| solid == rect).count() > 1;
    let meet = |a: &Rect, b: &Rect| a.grown(1, 1).overlaps(b);
    let met_twins = |key: u64| {
        before
            .iter()
            .any(|(own, pose)| *own == key && solids.iter().filter(has_twin).any(|twin| meet(twin, &pose.rect)))
    };
    one.iter().chain(other).all(|body| (one.contains(body) && other.contains(body)) || met_twins(body.0))
}

/// Plays two variants of a world side by side, up to a difference that `is_tie`, given the poses before and both after.
fn play_alike(plans: [&Plan; 2], is_tie: fn(&Poses, &Poses, &Poses) -> bool) -> Verdict {
    let worlds = plans.map(empty_world);
    let mut casts = [0, 1].map(|side| Cast::new(&worlds[side], plans[side]));
    let mut before = poses(&casts[0], plans[0]);
    for (tick, phase) in (1..=TICKS).flat_map(|tick| PHASES.map(|phase| (tick, phase))) {
        casts.iter_mut().for_each(|cast| cast.play(phase));
        if matches!(phase, Phase::Touches | Phase::Post) {
            continue;
        }
        let [one, other] = [0, 1].map(|side| poses(&casts[side], plans[side]));
        if one != other && is_tie(&before, &one, &other) {
            break;
        } else if one != other {
            let lists =
                [("before", &before), ("one", &one), ("other", &other)].map(|(title, poses)| list(title, poses));
            return Err(format!("tick {tick}, {phase:?}: they differ{}", lists.concat()));
        }
        before = one;
    }
    Ok(())
}

fn comes_to_rest(plan: &Plan) -> Verdict {
    let world = empty_world(plan);
    let cast = &mut Cast::new(&world, plan);
    let (mut before, mut still_for) = (Poses::new(), 0);
    for _ in 0..4 * TICKS {
        PHASES.into_iter().for_each(|phase| cast.play(phase));
        let mut now = poses(cast, plan);
        now.retain(|(_, pose)| world.borrow().terrain().bounds().contains(&pose.rect));
        let bumps =
            cast.heard.iter().any(|(_, handler)| matches!(handler, Handler::Land | Handler::Wall | Handler::Ceiling));
        still_for = if now == before && !bumps { still_for + 1 } else { 0 };
        if still_for == 10 {
            return Ok(());
        }
        before = now;
    }
    PHASES.into_iter().for_each(|phase| cast.play(phase));
    Err(format!("it never settles{}{}", list("before", &before), list("after", &poses(cast, plan))))
}

#[test]
fn nothing_ends_inside_a_solid_or_tunnels_and_every_touch_ends() {
    for_random_worlds(|plan| plan, obeys_the_laws);
}

#[test]
fn a_mirrored_world_gives_the_mirrored_result() {
    // Round numbers make the exact ties that go left by rule.
    let without_ties = |plan: Plan| if plan.round { plan.roughened() } else { plan };
    for_random_worlds(without_ties, |plan| {
        play_alike([plan, &Plan { mirrored: true, ..plan.clone() }], |_, _, _| false)
    });
}

#[test]
fn the_laws_hold_when_gravity_pulls_some_bodies_up() {
    for_random_worlds(Plan::with_mixed_gravity, obeys_the_laws);
}

#[test]
fn an_upside_down_world_is_the_exact_mirror_of_the_upright_one() {
    for_random_worlds(|plan| plan, |plan| play_alike([plan, &Plan { flipped: true, ..plan.clone() }], |_, _, _| false));
}

#[test]
fn spawn_order_never_shows_in_the_motion() {
    // Handlers run oldest first by rule, so those that change the world would show it.
    let without_meddling = |plan: Plan| plan.with_actors(|actor| actor.meddles = false);
    for_random_worlds(without_meddling, |plan| {
        play_alike([plan, &Plan { actors: plan.actors.iter().rev().cloned().collect(), ..plan.clone() }], twins_explain)
    });
}

#[test]
fn nothing_jitters_at_rest() {
    let calm = |actor: &mut Actor| {
        (actor.roams, actor.meddles, actor.floats, actor.declines) = (false, false, false, false);
        (actor.velocity, actor.surface_vx) = Default::default();
    };
    let stilled = |plan: Plan| Plan { belts: plan.belts.map(|belts| belts.map(|_| 0.0)), ..plan };
    for_random_worlds(|plan| stilled(plan).with_actors(calm), comes_to_rest);
}

#[test]
fn only_a_solid_that_nothing_stops_can_crush() {
    let tame = |plan: Plan| {
        plan.with_actors(|actor| {
            (actor.meddles, actor.parent) = (false, None);
            if actor.kind == BodyKind::Kinematic && actor.solid == Solidity::Full {
                actor.solid = Solidity::OneWay;
            }
        })
    };
    for_random_worlds(tame, |plan| {
        let world = empty_world(plan);
        let cast = &mut Cast::new(&world, plan);
        let mut was_clear = false;
        for tick in 1..=TICKS {
            let before = poses(cast, plan);
            PHASES.into_iter().for_each(|phase| cast.play(phase));
            let victim = cast.heard.iter().find(|(_, handler)| *handler == Handler::Crush);
            if let Some((key, _)) = victim.filter(|_| was_clear) {
                let after = list("after", &poses(cast, plan));
                return Err(format!("tick {tick}: {key} is crushed{}{after}", list("before", &before)));
            }
            was_clear = victim.is_none();
        }
        Ok(())
    });
}
