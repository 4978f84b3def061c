//! The entities' components, kept in legion.
//!
//! Asking legion for one entity costs more than a script's whole update, so its columns stay borrowed between
//! structural changes. Those are rare: rows are added in batches, and a vacated row is reused rather than removed,
//! which also gives each entity a fixed [`Slot`].

use super::boxed::Boxed;
use super::components::{Body, Combat, Extras, Identity, Masks, Motion};
use super::look::Look;
use super::signature::Signature;
use super::{Handle, Role, Slot, World};
use legion::IntoQuery;
use self_cell::{MutBorrow, self_cell};

self_cell!(
    struct Borrowed {
        owner: MutBorrow<legion::World>,
        #[covariant]
        dependent: Columns,
    }
);

pub struct Storage {
    borrowed: Borrowed,
    vacant: Vec<Slot>,
}

macro_rules! components {
    ($($name:ident $name_mut:ident: $component:ty),+) => {
        #[derive(Default)]
        struct Columns<'a> {
            $($name: &'a mut [$component]),+
        }

        /// An entity's components, out of the world.
        #[derive(Clone, Debug, Default)]
        pub struct Row {
            $(pub $name: $component),+
        }

        /// An entity's components, whether in the world or in a [`Row`].
        pub trait Components: Copy {
            $(fn $name(&self) -> &$component;)+
        }

        impl Components for &Row {
            $(fn $name(&self) -> &$component { &self.$name })+
        }

        impl Components for (&World, Slot) {
            $(#[inline] fn $name(&self) -> &$component { self.0.$name(self.1) })+
        }

        impl World {
            $(
                #[inline]
                pub fn $name(&self, slot: Slot) -> &$component {
                    &self.storage.borrowed.borrow_dependent().$name[slot.index()]
                }

                #[inline]
                pub fn $name_mut(&mut self, slot: Slot) -> &mut $component {
                    self.storage.borrowed.with_dependent_mut(|_, columns| &mut columns.$name[slot.index()])
                }
            )+
        }

        impl Storage {
            fn swap(&mut self, slot: Slot, mut row: Row) -> Row {
                self.borrowed.with_dependent_mut(|_, columns| {
                    $(std::mem::swap(&mut columns.$name[slot.index()], &mut row.$name);)+
                });
                row
            }
        }

        impl Clone for Storage {
            fn clone(&self) -> Storage {
                let (mut ecs, columns) = (legion::World::default(), self.borrowed.borrow_dependent());
                ecs.extend((0..self.rows()).map(|row| ($(columns.$name[row].clone(),)+)));
                Storage { borrowed: borrow_columns(ecs), vacant: self.vacant.clone() }
            }
        }

        fn add_rows(ecs: &mut legion::World, count: usize) {
            ecs.extend((0..count).map(|_| ($(<$component>::default(),)+)));
        }

        fn borrow_columns(ecs: legion::World) -> Borrowed {
            Borrowed::new(MutBorrow::new(ecs), |ecs| {
                let mut query = <($(&mut $component,)+)>::query();
                let archetype = query.iter_chunks_mut(ecs.borrow_mut()).next();
                archetype.map_or_else(Columns::default, |chunk| {
                    let ($($name,)+) = chunk.into_components();
                    Columns { $($name),+ }
                })
            })
        }
    };
}

components!(
    identity identity_mut: Identity,
    body body_mut: Body,
    motion motion_mut: Boxed<Motion>,
    masks masks_mut: Masks,
    combat combat_mut: Boxed<Combat>,
    looks looks_mut: Boxed<Look>,
    extras extras_mut: Extras,
    signature signature_mut: Signature
);

/// The columns that forces and moves go through, for a loop that would otherwise find them anew for each body.
pub struct MotionColumns<'a> {
    identity: &'a [Identity],
    body: &'a mut [Body],
    motion: &'a [Boxed<Motion>],
}

impl MotionColumns<'_> {
    #[inline(always)]
    pub fn of(&mut self, slot: Slot) -> (&Identity, &mut Body, &Boxed<Motion>) {
        (&self.identity[slot.index()], &mut self.body[slot.index()], &self.motion[slot.index()])
    }
}

impl World {
    #[inline(always)]
    pub fn motion_columns(&mut self) -> MotionColumns<'_> {
        self.storage.motion_columns()
    }

    /// Those who have had `role`, with the columns.
    #[inline(always)]
    pub fn roster_and_columns(&mut self, role: Role) -> (&[Handle], MotionColumns<'_>) {
        (self.rosters.list(role), self.storage.motion_columns())
    }
}

impl Default for Storage {
    fn default() -> Self {
        Storage { borrowed: borrow_columns(legion::World::default()), vacant: Vec::new() }
    }
}

impl Storage {
    /// The number of rows, vacant ones included.
    pub fn rows(&self) -> usize {
        self.borrowed.borrow_dependent().identity.len()
    }

    #[inline(always)]
    fn motion_columns(&mut self) -> MotionColumns<'_> {
        self.borrowed.with_dependent_mut(|_, Columns { identity, body, motion, .. }| {
            // Of one length, so that one check of a slot does for all.
            let rows = identity.len();
            MotionColumns { identity, body: &mut body[..rows], motion: &motion[..rows] }
        })
    }

    pub fn occupied(&self) -> usize {
        self.rows() - self.vacant.len()
    }

    pub fn insert(&mut self, row: Row) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| self.grow());
        self.swap(slot, row);
        slot
    }

    pub fn vacate(&mut self, slot: Slot) -> Row {
        self.vacant.push(slot);
        self.swap(slot, Row::default())
    }

    /// Adds a batch of rows and returns the first.
    fn grow(&mut self) -> Slot {
        let (old, added) = (self.rows(), (self.rows() / 16).max(64));
        let mut ecs = std::mem::take(self).borrowed.into_owner().into_inner();
        add_rows(&mut ecs, added);
        self.borrowed = borrow_columns(ecs);
        self.vacant.extend((old + 1..old + added).rev().map(Slot::from_index));
        Slot::from_index(old)
    }
}
