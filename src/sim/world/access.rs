//! Reading and writing an entity's fields by name.

use super::boxed::Boxable;
use super::{BodyFlags, Combat, Components, Field, FieldValue, Motion, Pace, Slot, Solidity, Surface, World};
use crate::base::geometry::{Axis, Rect, Units, to_px, to_units};

impl World {
    #[inline]
    pub fn get(&self, slot: Slot, field: Field) -> FieldValue {
        self.read((self, slot), field)
    }

    /// Like [`World::get`], also for the row of an entity that has been removed.
    #[inline(always)]
    pub fn read(&self, entity: impl Components, field: Field) -> FieldValue {
        use FieldValue::{Bool, Integer, Nil, Number};
        let px = |units| Number(to_px(units));
        let cap = |cap: f64| if cap.is_finite() { Number(cap) } else { Nil };
        let class = || self.classes.get(entity.identity().class);
        let relations = || entity.extras().0.as_deref();
        match field {
            Field::Size => FieldValue::Size(entity.body().rect.size()),
            Field::X => px(entity.body().rect.min.x),
            Field::Y => px(entity.body().rect.min.y),
            Field::W => px(entity.body().rect.size().x),
            Field::H => px(entity.body().rect.size().y),
            Field::CenterX => Number(entity.body().rect.center_px().x),
            Field::CenterY => Number(entity.body().rect.center_px().y),
            Field::Bottom => px(entity.body().rect.max.y),
            Field::Vx => Number(entity.body().velocity.x),
            Field::Vy => Number(entity.body().velocity.y),
            Field::Ax => Number(entity.motion().acceleration.x),
            Field::Ay => Number(entity.motion().acceleration.y),
            Field::Facing => Integer(entity.body().facing()),
            Field::UpsideDown => Bool(entity.body().is(BodyFlags::UPSIDE_DOWN)),
            Field::Body => {
                let held = relations().filter(|_| entity.body().is(BodyFlags::HELD));
                FieldValue::Body(held.map_or(entity.body().kind, |relations| relations.kind_when_free))
            }
            Field::Gravity => Number(entity.motion().gravity.unwrap_or(self.gravity)),
            Field::DragX => Number(entity.motion().drag.x),
            Field::DragY => Number(entity.motion().drag.y),
            Field::MaxVx => cap(entity.motion().max_vx),
            Field::MaxFall => cap(entity.motion().max_fall),
            Field::Buoyancy => Number(entity.motion().buoyancy),
            Field::WaterDrag => Number(entity.motion().water_drag),
            Field::Solid => FieldValue::Solid(entity.body().solid),
            Field::PassesThrough => Integer(entity.motion().passes_through as i64),
            Field::SolidPriority => FieldValue::count(entity.motion().solid_priority),
            Field::SoftCeiling => px(entity.motion().soft_ceiling),
            Field::SoftLedge => px(entity.motion().soft_ledge),
            Field::SurfaceVx => Number(entity.motion().surface_vx),
            Field::Groups => Integer(entity.masks().groups as i64),
            Field::CollidesWith => Integer(entity.masks().collides_with as i64),
            Field::TouchType => entity.masks().touch_type.map_or(Nil, FieldValue::Type),
            Field::MaxCollisions => entity.masks().max_collisions.map_or(Nil, |most| Integer(most.into())),
            Field::Health => entity.combat().health.map_or(Nil, FieldValue::count),
            Field::Defense => FieldValue::count(entity.combat().defense),
            Field::Hurtbox => entity.combat().hurtbox.clone().map_or(Nil, FieldValue::Box),
            Field::Invulnerability => Number(entity.combat().invulnerability),
            Field::Hits => Integer(entity.masks().hits as i64),
            Field::AttackPower => FieldValue::count(entity.combat().attack_power),
            Field::HitDamage => FieldValue::count(entity.combat().hit_damage),
            Field::Hitboxes => entity.combat().hitboxes.clone().map_or(Nil, FieldValue::Boxes),
            Field::Reach => px(entity.combat().reach),
            Field::Attacking => Bool(entity.combat().attacking),
            Field::HitOnce => Bool(entity.combat().hit_once),
            Field::RunsPaused => match relations().and_then(|it| it.runs_through.clone()) {
                Some(names) => FieldValue::Names(names),
                None => Bool(relations().is_some_and(|it| it.runs_paused)),
            },
            Field::RunsFrozen => Bool(relations().is_some_and(|it| it.runs_frozen)),
            Field::KeepOnReload => Bool(entity.identity().keep_on_reload),
            Field::StaysAwake => Bool(relations().is_some_and(|it| it.stays_awake)),
            Field::ResetsWithRoom => Bool(relations().is_some_and(|it| it.resets_with_room)),
            Field::Asleep => Bool(entity.identity().pace == Pace::Asleep),
            Field::Sprite
            | Field::Clip
            | Field::ClipFrame
            | Field::ClipSpeed
            | Field::SpriteOffset
            | Field::SpriteScale
            | Field::SpriteAngle
            | Field::SpriteFlash
            | Field::Color
            | Field::Visible
            | Field::Blend
            | Field::Shader
            | Field::Uniforms
            | Field::Light
            | Field::DrawOrder => self.read_look(entity, field),
            Field::Id => Integer(entity.identity().id as i64),
            Field::TypeName => FieldValue::Type(class().ancestry[0]),
            Field::Alive => Bool(entity.identity().alive),
            Field::Grounded => Bool(entity.body().ground.is_some()),
            Field::Ground | Field::GroundTile => match (field, entity.body().ground) {
                (Field::Ground, Some(Surface::Entity(slot))) => FieldValue::Entity(slot),
                (Field::GroundTile, Some(Surface::Tile(tile))) => FieldValue::Tile(tile),
                _ => Nil,
            },
            Field::Slope => Number(if entity.body().ground.is_some() { entity.body().slope } else { 0.0 }),
            Field::InWater => Bool(self.center_in_water(&entity.body().rect)),
            Field::Invulnerable => Bool(self.is_invulnerable(entity)),
            Field::State => class().state.clone().map_or(Nil, FieldValue::Text),
            Field::Parent => relations().and_then(|r| r.attachment).map_or(Nil, |it| FieldValue::Entity(it.parent)),
            Field::Placement => relations().and_then(|r| r.placement.clone()).map_or(Nil, FieldValue::Text),
        }
    }

    /// Writes a value that the field accepts as the entity's own; nil goes back to its class's.
    /// Does nothing to a destroyed entity.
    #[inline(always)]
    pub fn set(&mut self, slot: Slot, field: Field, value: &FieldValue) {
        let identity = self.identity_mut(slot);
        if !identity.alive {
            return;
        }
        if matches!(value, FieldValue::Nil) {
            return self.reset(slot, field);
        }
        identity.own_fields.set(field, true);
        // The commonest writes of all skip the long match.
        match (field, value) {
            (Field::Vx, &FieldValue::Number(vx)) => self.body_mut(slot).velocity.x = vx,
            (Field::Vy, &FieldValue::Number(vy)) => self.body_mut(slot).velocity.y = vy,
            _ => self.store(slot, field, value),
        }
    }

    fn reset(&mut self, slot: Slot, field: Field) {
        self.identity_mut(slot).own_fields.set(field, false);
        let default = self.class(slot).default_of(field).clone();
        self.store(slot, field, &default);
    }

    pub(super) fn store(&mut self, slot: Slot, field: Field, value: &FieldValue) {
        let given = value.number();
        let number = given.unwrap_or(0.0);
        let mask = if let FieldValue::Integer(bits) = *value { bits as u64 } else { 0 };
        let flag = if let FieldValue::Bool(flag) = *value { Some(flag) } else { None };
        let size = self.body(slot).rect.size();
        match field {
            Field::Size => {
                let size = if let FieldValue::Size(size) = *value { size } else { self.terrain().cell_size() };
                self.reshape(slot, self.body(slot).resized(size));
            }
            Field::X => self.teleport_on(slot, Axis::X, to_units(number)),
            Field::Y => self.teleport_on(slot, Axis::Y, to_units(number)),
            Field::CenterX => self.teleport_on(slot, Axis::X, to_units(number) - size.x / 2),
            Field::CenterY => self.teleport_on(slot, Axis::Y, to_units(number) - size.y / 2),
            Field::Bottom => self.teleport_on(slot, Axis::Y, to_units(number) - size.y),
            Field::Vx => self.body_mut(slot).velocity.x = number,
            Field::Vy => self.body_mut(slot).velocity.y = number,
            Field::Ax => self.motion_mut(slot).acceleration.x = number,
            Field::Ay => self.motion_mut(slot).acceleration.y = number,
            Field::Facing => self.mirror(slot, BodyFlags::FACES_LEFT, number < 0.0),
            Field::UpsideDown => self.mirror(slot, BodyFlags::UPSIDE_DOWN, flag.unwrap_or_default()),
            Field::Body => {
                let kind = if let FieldValue::Body(kind) = *value { kind } else { Default::default() };
                if self.body(slot).is(BodyFlags::HELD) {
                    return self.relations_mut(slot).kind_when_free = kind;
                }
                self.body_mut(slot).kind = kind;
                self.role_changed(slot);
            }
            Field::Gravity => self.motion_mut(slot).gravity = given,
            Field::DragX => self.motion_mut(slot).drag.x = number,
            Field::DragY => self.motion_mut(slot).drag.y = number,
            Field::MaxVx => self.motion_mut(slot).max_vx = given.unwrap_or(Motion::plain().max_vx),
            Field::MaxFall => self.motion_mut(slot).max_fall = given.unwrap_or(Motion::plain().max_fall),
            Field::Buoyancy => self.motion_mut(slot).buoyancy = number,
            Field::WaterDrag => self.motion_mut(slot).water_drag = number,
            Field::Solid => {
                self.set_solid(slot, if let FieldValue::Solid(solid) = *value { solid } else { Solidity::None })
            }
            Field::PassesThrough => self.motion_mut(slot).passes_through = mask,
            Field::SolidPriority => self.motion_mut(slot).solid_priority = number,
            Field::SoftCeiling => self.motion_mut(slot).soft_ceiling = to_units(number),
            Field::SoftLedge => self.motion_mut(slot).soft_ledge = to_units(number),
            Field::SurfaceVx => self.motion_mut(slot).surface_vx = number,
            Field::Groups => self.set_mask(slot, mask, |masks| &mut masks.groups),
            Field::CollidesWith => self.set_mask(slot, mask, |masks| &mut masks.collides_with),
            Field::Hits => {
                self.has_had_strikers |= mask != 0;
                self.set_mask(slot, mask, |masks| &mut masks.hits);
            }
            Field::TouchType => {
                self.masks_mut(slot).touch_type = if let FieldValue::Type(id) = *value { Some(id) } else { None };
            }
            Field::MaxCollisions => self.masks_mut(slot).max_collisions = given.map(|most| most as u32),
            Field::Health => self.set_health(slot, given),
            Field::Defense => self.combat_mut(slot).defense = number,
            Field::Invulnerability => self.combat_mut(slot).invulnerability = number,
            Field::AttackPower => self.combat_mut(slot).attack_power = number,
            Field::HitDamage => self.combat_mut(slot).hit_damage = given.unwrap_or(Combat::plain().hit_damage),
            Field::Hurtbox | Field::Hitboxes | Field::Reach => {
                if field == Field::Hitboxes {
                    self.note_old_hitboxes(slot);
                }
                let combat = self.combat_mut(slot);
                match (field, value) {
                    (Field::Reach, _) => combat.reach = to_units(number),
                    (_, FieldValue::Box(hurtbox)) => combat.hurtbox = Some(hurtbox.clone()),
                    (_, FieldValue::Boxes(hitboxes)) if !hitboxes.is_empty() => {
                        combat.hitboxes = Some(hitboxes.clone())
                    }
                    (Field::Hurtbox, _) => combat.hurtbox = None,
                    _ => combat.hitboxes = None,
                }
                self.measure_overhang(slot);
            }
            Field::Attacking => {
                let attacking = flag.unwrap_or(Combat::plain().attacking);
                if std::mem::replace(&mut self.combat_mut(slot).attacking, attacking) != attacking {
                    self.cut_swing(slot);
                }
                if let (Some(false), Some(relations)) = (flag, &mut self.extras_mut(slot).0) {
                    relations.struck.clear();
                }
            }
            Field::HitOnce => self.combat_mut(slot).hit_once = flag.unwrap_or_default(),
            Field::RunsPaused => {
                let relations = self.relations_mut(slot);
                relations.runs_paused = flag.unwrap_or_default();
                relations.runs_through = if let FieldValue::Names(names) = value { Some(names.clone()) } else { None };
                self.choose_pace(slot);
            }
            Field::RunsFrozen => {
                self.relations_mut(slot).runs_frozen = flag.unwrap_or_default();
                self.choose_pace(slot);
            }
            Field::KeepOnReload => self.identity_mut(slot).keep_on_reload = flag.unwrap_or_default(),
            Field::StaysAwake => {
                self.relations_mut(slot).stays_awake = flag.unwrap_or_default();
                self.stir(slot);
            }
            Field::ResetsWithRoom => {
                self.relations_mut(slot).resets_with_room = flag.unwrap_or_default();
                self.note_placement(slot);
            }
            _ if field.is_look() => self.store_look(slot, field, value),
            _ => debug_assert!(false, "{field:?} is read-only"),
        }
    }

    /// Health does not go below 0.
    pub fn set_health(&mut self, slot: Slot, health: Option<f64>) {
        let combat = self.combat_mut(slot);
        combat.health = health.map(|health| health.max(0.0));
        combat.has_died &= combat.health == Some(0.0);
        self.sign(slot);
    }

    #[inline]
    pub fn center_in_water(&self, rect: &Rect) -> bool {
        self.has_water && self.terrain().is_water((rect.min + rect.max).map(|twice| twice.div_euclid(2)))
    }

    fn teleport_on(&mut self, slot: Slot, axis: Axis, position: Units) {
        let mut corner = self.body(slot).rect.min;
        corner[axis] = position;
        self.teleport(slot, corner);
    }

    /// Sets `FACES_LEFT` or `UPSIDE_DOWN`, unless the body takes them from its parent.
    fn mirror(&mut self, slot: Slot, flag: BodyFlags, on: bool) {
        let body = self.body(slot);
        if body.is(flag) != on && self.attachment(slot).is_none_or(|attachment| attachment.own_facing) {
            self.set_mirroring(slot, if on { body.flags | flag } else { body.flags - flag });
            self.bring_children(slot);
        }
    }

    /// Takes `FACES_LEFT` and `UPSIDE_DOWN` from `flags`.
    #[inline]
    pub(super) fn set_mirroring(&mut self, slot: Slot, flags: BodyFlags) {
        let body = self.body_mut(slot);
        body.flags.set(BodyFlags::FACES_LEFT, flags.contains(BodyFlags::FACES_LEFT));
        if body.is(BodyFlags::UPSIDE_DOWN) != flags.contains(BodyFlags::UPSIDE_DOWN) {
            body.flags.toggle(BodyFlags::UPSIDE_DOWN);
            body.ground = None;
            self.has_had_upside_down = true;
            if let Some(relations) = &mut self.extras_mut(slot).0 {
                (relations.dropping, relations.dropping_at, relations.dropping_down_slope) = Default::default();
            }
        }
    }
}
