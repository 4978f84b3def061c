//! Lists of the entities that each phase concerns, so that the rest cost it nothing.

use super::{BodyFlags, BodyKind, Handle, Handler, Slot, TypeId, World};

#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Moves by its own velocity.
    Mover,
    Updater,
    PostUpdater,
    ClipListener,
    Drawer,
    /// Has `on_water` and is not a mover.
    StillBather,
    Light,
}

impl Role {
    const ALL: [Role; 7] = [
        Role::Mover,
        Role::Updater,
        Role::PostUpdater,
        Role::ClipListener,
        Role::Drawer,
        Role::StillBather,
        Role::Light,
    ];

    /// States take these roles away and give them back all the time, and joining a long list in the middle is slow.
    fn is_kept_until_sleep(self) -> bool {
        matches!(self, Role::Updater | Role::PostUpdater)
    }
}

/// Oldest first. An entity that loses its role stays listed until the end of the tick, or for some roles longer.
#[derive(Clone, Default)]
pub struct Rosters {
    lists: [Vec<Handle>; Role::ALL.len()],
    untidy: bool,
    /// By type: its entities, and those of its subtypes.
    members: Vec<Members>,
    living: usize,
}

impl Rosters {
    #[inline]
    pub(super) fn list(&self, role: Role) -> &[Handle] {
        &self.lists[role as usize]
    }
}

#[derive(Clone, Default)]
struct Members {
    list: Vec<Handle>,
    living: usize,
}

/// A place in a roster that stays right while handlers add to the roster.
#[derive(Default)]
pub struct Cursor {
    index: usize,
    last: Handle,
}

impl World {
    #[inline]
    pub fn has_role(&self, slot: Slot, role: Role) -> bool {
        match role {
            // A sleeper that is in view is still drawn.
            _ if self.is_asleep(slot) && !matches!(role, Role::Drawer | Role::Light) => false,
            Role::Mover => self.body(slot).kind != BodyKind::Static && !self.body(slot).is(BodyFlags::ATTACHED),
            Role::Updater => self.identity(slot).handlers.has(Handler::Update),
            Role::PostUpdater => self.identity(slot).handlers.has(Handler::PostUpdate),
            Role::ClipListener => [Handler::ClipFrame, Handler::ClipEvent, Handler::ClipEnd]
                .into_iter()
                .any(|handler| self.identity(slot).handlers.has(handler)),
            Role::Drawer => self.identity(slot).handlers.has(Handler::Draw),
            Role::Light => self.look(slot).light.is_some(),
            Role::StillBather => self.identity(slot).handlers.has(Handler::Water) && !self.has_role(slot, Role::Mover),
        }
    }

    fn keeps_place(&self, slot: Slot, role: Role) -> bool {
        if role.is_kept_until_sleep() { !self.is_asleep(slot) } else { self.has_role(slot, role) }
    }

    /// Everyone who has had `role` in this tick, and perhaps some who had it before, oldest first.
    #[inline]
    pub fn roster(&self, role: Role) -> &[Handle] {
        self.rosters.list(role)
    }

    /// The next entry of a roster, if it is older than `before`.
    #[inline]
    pub fn next_on_roster(&self, role: Role, cursor: &mut Cursor, before: Option<Handle>) -> Option<Slot> {
        let list = self.roster(role);
        while list.get(cursor.index).is_some_and(|next| next.id <= cursor.last.id) {
            cursor.index += 1;
        }
        cursor.last = *list.get(cursor.index).filter(|next| before.is_none_or(|before| next.id < before.id))?;
        cursor.index += 1;
        Some(cursor.last.slot)
    }

    pub(super) fn refresh_handlers(&mut self, slot: Slot) {
        let handlers = self.class(slot).handlers.union(self.identity(slot).own_handlers);
        self.identity_mut(slot).handlers = handlers;
        self.enrol(slot);
    }

    /// Notes that an entity has a function of its own for `handler`.
    pub fn add_own_handler(&mut self, slot: Slot, handler: Handler) {
        let identity = self.identity_mut(slot);
        identity.own_handlers = identity.own_handlers.with(handler);
        self.refresh_handlers(slot);
    }

    pub(super) fn enrol(&mut self, slot: Slot) {
        let handle = self.handle(slot);
        for role in Role::ALL {
            let wanted = self.has_role(slot, role);
            if !wanted && self.keeps_place(slot, role) {
                continue;
            }
            let list = &mut self.rosters.lists[role as usize];
            let newest = list.last().is_none_or(|last| last.id < handle.id);
            match (wanted, if newest { Err(list.len()) } else { list.binary_search(&handle) }) {
                (true, Err(index)) => list.insert(index, handle),
                (false, Ok(_)) => self.rosters.untidy = true,
                _ => {}
            }
        }
    }

    /// The living entities of a type and its subtypes, oldest first.
    pub fn members(&self, type_id: TypeId) -> impl Iterator<Item = Slot> {
        self.listed_members(type_id).iter().map(|member| member.slot).filter(|&slot| self.identity(slot).alive)
    }

    fn listed_members(&self, type_id: TypeId) -> &[Handle] {
        self.rosters.members.get(type_id.index()).map_or(&[], |members| &members.list)
    }

    /// How many [`World::members`] a type has, or with none, how many entities are alive.
    pub fn count(&self, type_id: Option<TypeId>) -> usize {
        let of_type = |type_id: TypeId| self.rosters.members.get(type_id.index()).map_or(0, |members| members.living);
        type_id.map_or(self.rosters.living, of_type)
    }

    /// Entities must be added oldest first.
    pub(super) fn add_member(&mut self, slot: Slot) {
        let handle = self.handle(slot);
        self.rosters.living += 1;
        for type_id in &self.classes.get(self.identity(slot).class).ancestry {
            if self.rosters.members.len() <= type_id.index() {
                self.rosters.members.resize_with(type_id.index() + 1, Members::default);
            }
            let members = &mut self.rosters.members[type_id.index()];
            members.list.push(handle);
            members.living += 1;
        }
    }

    /// For an entity that has just been destroyed. It stays listed until it is removed.
    pub(super) fn discount_member(&mut self, slot: Slot) {
        self.rosters.living -= 1;
        for type_id in &self.classes.get(self.identity(slot).class).ancestry {
            self.rosters.members[type_id.index()].living -= 1;
        }
    }

    /// For when a type's ancestors change.
    pub(super) fn relist_members(&mut self) {
        (self.rosters.members, self.rosters.living) = (Vec::new(), 0);
        for slot in self.oldest_first() {
            self.add_member(slot);
        }
    }

    /// Strikes off the `removed`, given oldest first, and those who have lost their role.
    pub fn tidy_rosters(&mut self, removed: &[Handle]) {
        let members = self.rosters.members.iter_mut().map(|members| &mut members.list);
        for list in self.rosters.lists.iter_mut().chain(members).filter(|list| !list.is_empty()) {
            strike_off(list, removed);
        }
        if std::mem::take(&mut self.rosters.untidy) {
            for role in Role::ALL {
                let mut list = std::mem::take(&mut self.rosters.lists[role as usize]);
                list.retain(|handle| self.keeps_place(handle.slot, role));
                self.rosters.lists[role as usize] = list;
            }
        }
    }
}

/// Touches only the part of `list` that comes after the first match.
fn strike_off(list: &mut Vec<Handle>, removed: &[Handle]) {
    let (mut kept, mut read) = (0, 0);
    for handle in removed {
        let Ok(skipped) = list[read..].binary_search(handle) else { continue };
        if kept != read {
            list.copy_within(read..read + skipped, kept);
        }
        (kept, read) = (kept + skipped, read + skipped + 1);
    }
    list.drain(kept..read);
}
