//! Builds a plan's world and plays it, with handlers that act by their dice.

use super::plan::{Actor, HEIGHT, Plan, WIDTH, random_speed, random_spot};
use crate::base::geometry::dice::Dice;
use crate::base::geometry::{Axis, Point, Rect};
use crate::sim::physics::{self, Arg, Handlers, Scratch, Stage};
use crate::sim::world::{
    Attachment, BodyKind, Class, ClassId, Field, FieldValue, Handler, HandlerSet, Id, Slot, World,
};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

const MOST_ACTORS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Update,
    Forces,
    Move(Axis),
    Touches,
    Post,
}

pub const PHASES: [Phase; 6] =
    [Phase::Update, Phase::Forces, Phase::Move(Axis::Y), Phase::Move(Axis::X), Phase::Touches, Phase::Post];

/// The actors of one world, and what has happened to them.
pub struct Cast<'a> {
    pub world: &'a RefCell<World>,
    plan: &'a Plan,
    scratch: Scratch,
    pub actors: BTreeMap<Id, Actor>,
    /// Those that a handler has placed, changed or destroyed since the last Update phase ended.
    pub disturbed: BTreeSet<Id>,
    /// Who is between an `on_enter` and an `on_exit`, and for whom.
    pub touches: BTreeSet<(Id, Id)>,
    /// The handlers run in this tick, each with its actor's key.
    pub heard: Vec<(u64, Handler)>,
    pub faults: Vec<String>,
}

pub fn empty_world(plan: &Plan) -> RefCell<World> {
    let mut world = World::new(plan.terrain(), 900.0);
    world.rules.api = if plan.belts.is_some() { 2 } else { 1 };
    let handlers = Handler::ALL.iter().fold(HandlerSet::default(), |set, &handler| set.with(handler));
    let class = Class { ancestry: vec![world.classes.type_id("actor")], handlers, ..Class::default() };
    world.define_classes(vec![(ClassId(0), class)]);
    RefCell::new(world)
}

impl<'a> Cast<'a> {
    pub fn new(world: &'a RefCell<World>, plan: &'a Plan) -> Cast<'a> {
        let (scratch, actors, disturbed, touches, heard, faults) = Default::default();
        let mut cast = Cast { world, plan, scratch, actors, disturbed, touches, heard, faults };
        let slots: BTreeMap<u64, Slot> =
            plan.actors.iter().map(|actor| (actor.key, cast.spawn(actor.clone()))).collect();
        let handles: BTreeMap<u64, _> = slots.iter().map(|(&key, &slot)| (key, world.borrow().handle(slot))).collect();
        // Attaching moves what an actor already holds, so in any other order the start would depend on age.
        for actor in plan.actors.iter().filter(|it| !it.held).chain(plan.actors.iter().filter(|it| it.held)) {
            if let Some((&parent, offset)) = actor.parent.and_then(|(key, offset)| Some((slots.get(&key)?, offset))) {
                let (collides, survives) = (actor.held, actor.survives);
                let attachment = Attachment { parent, offset, collides, survives, own_facing: false };
                world.borrow_mut().attach(slots[&actor.key], attachment).unwrap();
                world.borrow_mut().strayed.extend(collides.then_some(handles[&actor.key]));
            }
        }
        cast
    }

    fn spawn(&mut self, actor: Actor) -> Slot {
        use FieldValue::{Integer, Number};
        let (rect, rightwards) = (self.plan.seen(actor.rect), self.plan.rightwards());
        let when = |given: bool, value: f64| Number(if given { value } else { 0.0 });
        let fields = [
            (Field::Size, FieldValue::Size(rect.size())),
            (Field::Vx, Number(actor.velocity.x * rightwards)),
            (Field::Vy, Number(actor.velocity.y * self.plan.downwards())),
            (Field::Facing, Number(rightwards)),
            (Field::UpsideDown, FieldValue::Bool(actor.upside_down != self.plan.flipped)),
            (Field::Body, FieldValue::Body(actor.kind)),
            (Field::Gravity, when(!actor.weightless, 900.0)),
            (Field::Buoyancy, when(actor.floats, 1.5)),
            (Field::WaterDrag, when(actor.floats, 4.0)),
            (Field::Solid, FieldValue::Solid(actor.solid)),
            (Field::PassesThrough, Integer(actor.passes_through)),
            // Among solids met at once the oldest is the last resort, by the rules. Priorities keep age out of it.
            (Field::SolidPriority, Number(actor.key as f64 - 5e8)),
            (Field::SoftCeiling, when(actor.soft, 4.0)),
            (Field::SoftLedge, when(actor.soft, 4.0)),
            (Field::SurfaceVx, Number(actor.surface_vx * rightwards)),
            (Field::Groups, Integer(actor.groups)),
            (Field::CollidesWith, Integer(actor.collides_with)),
        ];
        let mut world = self.world.borrow_mut();
        let slot = world.spawn(ClassId(0), &fields, Some(&|_| rect.min)).unwrap();
        self.disturbed.insert(world.identity(slot).id);
        self.actors.insert(world.identity(slot).id, actor);
        slot
    }

    pub fn key(&self, slot: Slot) -> u64 {
        self.actors[&self.world.borrow().identity(slot).id].key
    }

    pub fn play(&mut self, phase: Phase) {
        let (world, mut scratch) = (self.world, std::mem::take(&mut self.scratch));
        let stage = &mut Stage { world, handlers: self };
        match phase {
            Phase::Update => {
                stage.handlers.heard.clear();
                world.borrow_mut().begin_tick();
                physics::ground_newcomers(stage);
                physics::update(stage);
                stage.handlers.disturbed.clear();
            }
            Phase::Forces => physics::apply_forces(stage),
            Phase::Move(axis) => physics::move_bodies(stage, &mut scratch, axis),
            Phase::Touches => stage.touch_and_hit(&mut scratch),
            Phase::Post => {
                physics::post_update(stage, None);
                physics::remove_destroyed(stage);
            }
        }
        self.scratch = scratch;
    }

    fn roam(&self, slot: Slot, dice: &mut Dice) {
        let (world, round) = (&mut *self.world.borrow_mut(), self.plan.round);
        let (rect, kind) = (world.body(slot).rect, world.body(slot).kind);
        if kind == BodyKind::Dynamic && dice.one_in(20) {
            physics::drop_through(world, slot);
        }
        let velocity = &mut world.body_mut(slot).velocity;
        if dice.one_in(8) {
            velocity.x = random_speed(dice, round) * self.plan.rightwards();
        }
        if dice.one_in(24) {
            velocity.y = random_speed(dice, round) * self.plan.downwards();
        }
        if kind == BodyKind::Kinematic {
            for (axis, limit) in [(Axis::X, WIDTH), (Axis::Y, HEIGHT)] {
                if (rect.min[axis] < 0 && velocity[axis] < 0.0) || (rect.max[axis] > limit && velocity[axis] > 0.0) {
                    velocity[axis] = -velocity[axis];
                }
            }
        }
    }

    fn meddle(&mut self, slot: Slot, dice: &mut Dice) {
        let (cell, round) = (self.world, self.plan.round);
        let choice = dice.between(0, 5);
        if choice == 0 && self.actors.len() < MOST_ACTORS {
            self.spawn(Actor::random(dice, round));
            return;
        }
        let world = &mut *cell.borrow_mut();
        if !world.identity(slot).alive {
            return;
        }
        let everyone = world.oldest_first();
        let family: Vec<Slot> =
            everyone.into_iter().filter(|&child| world.lineage(child).any(|it| it == slot)).collect();
        match choice {
            1 => world.destroy(slot),
            2 => world.set(slot, Field::Groups, &FieldValue::Integer(dice.between(0, 7))),
            3 => {
                let change = Point::new(dice.length(true, -4, 8), dice.length(true, -4, 8));
                let size = world.body(slot).rect.size() + change;
                if size.x > 0 && size.y > 0 {
                    physics::resize(world, slot, size);
                }
            }
            _ => {
                let to = Rect::new(random_spot(dice, round), world.body(slot).rect.size());
                world.teleport(slot, self.plan.seen(to).min);
            }
        }
        self.disturbed.extend(family.into_iter().chain([slot]).map(|slot| world.identity(slot).id));
    }
}

impl Handlers for Cast<'_> {
    fn call(&mut self, slot: Slot, handler: Handler, args: &[Arg]) -> bool {
        let id_of = |slot| self.world.borrow().identity(slot).id;
        let other = if let Some(&Arg::Entity(other)) = args.first() { Some(other) } else { None };
        let (actor, pair) = (self.actors[&id_of(slot)].clone(), (id_of(slot), other.map_or(0, id_of)));
        let in_order = match handler {
            Handler::Enter => self.touches.insert(pair),
            Handler::Stay | Handler::Collide => self.touches.contains(&pair),
            Handler::Exit => self.touches.remove(&pair),
            Handler::Destroy => !self.touches.iter().any(|&(own, other)| own == pair.0 || other == pair.0),
            _ => true,
        };
        if !in_order {
            self.faults.push(format!("{} of {} came out of turn", handler.name(), actor.key));
        }
        self.heard.push((actor.key, handler));

        let tick = self.world.borrow().clock.tick;
        let dice = &mut Dice::new((actor.key, tick, handler as u8, other.map(|other| self.key(other))));
        if handler == Handler::Update && actor.roams {
            self.roam(slot, dice);
        }
        let declines = handler == Handler::PreSolid && actor.declines && dice.one_in(4);
        let is_rare = matches!(handler, Handler::Enter | Handler::Exit | Handler::Land | Handler::Destroy);
        if actor.meddles && dice.one_in(if is_rare { 4 } else { 40 }) {
            let target = other.filter(|_| dice.one_in(2)).unwrap_or(slot);
            self.meddle(target, dice);
        }
        !declines
    }

    fn run_timers(&mut self, _: Slot) {}

    fn fault(&mut self, message: String) {
        self.faults.push(message);
    }
}
