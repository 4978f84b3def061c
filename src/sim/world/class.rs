//! Classes: a type, in one of its states or in none, with all that it inherits folded in.

use super::{Field, FieldSet, FieldValue, HandlerSet, Slot, World};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A type's name, as a number that outlives reloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A type and state's names, as a number that outlives reloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The type itself, then its ancestors.
    pub ancestry: Vec<TypeId>,
    pub state: Option<Arc<str>>,
    pub handlers: HandlerSet,
    /// The handlers that take an impact or a contact.
    pub detailed: HandlerSet,
    /// In the order of [`Field::ALL`].
    pub defaults: Vec<(Field, FieldValue)>,
}

impl Class {
    pub fn default_of(&self, field: Field) -> &FieldValue {
        self.defaults.iter().find(|(given, _)| *given == field).map_or(&FieldValue::Nil, |(_, value)| value)
    }
}

#[derive(Clone, Default)]
pub struct Classes {
    type_names: Vec<Arc<str>>,
    type_ids: FxHashMap<Arc<str>, TypeId>,
    classes: Vec<Arc<Class>>,
}

impl Classes {
    pub fn type_id(&mut self, name: &str) -> TypeId {
        self.find_type(name).unwrap_or_else(|| {
            let (id, name) = (TypeId(self.type_names.len() as u32), Arc::<str>::from(name));
            self.type_names.push(name.clone());
            self.type_ids.insert(name, id);
            id
        })
    }

    pub fn find_type(&self, name: &str) -> Option<TypeId> {
        self.type_ids.get(name).copied()
    }

    pub fn type_name(&self, id: TypeId) -> &Arc<str> {
        &self.type_names[id.0 as usize]
    }

    #[inline]
    pub fn get(&self, id: ClassId) -> &Arc<Class> {
        &self.classes[id.0 as usize]
    }
}

/// Why an entity's defaults are changing.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    State,
    Redefinition,
}

impl World {
    #[inline]
    pub fn class(&self, slot: Slot) -> &Class {
        self.classes.get(self.identity(slot).class)
    }

    pub fn type_name(&self, slot: Slot) -> &str {
        self.classes.type_name(self.class(slot).ancestry[0])
    }

    #[inline]
    pub fn is_a(&self, slot: Slot, type_id: TypeId) -> bool {
        self.class(slot).ancestry.contains(&type_id)
    }

    /// Adds or replaces classes. Living entities follow in whatever they have not overwritten.
    pub fn define_classes(&mut self, definitions: Vec<(ClassId, Class)>) {
        let mut replaced = vec![None; self.classes.classes.len()];
        for (id, class) in definitions {
            let index = id.0 as usize;
            if self.classes.classes.len() <= index {
                self.classes.classes.resize_with(index + 1, Arc::default);
            }
            let old = std::mem::replace(&mut self.classes.classes[index], Arc::new(class));
            if let Some(entry) = replaced.get_mut(index) {
                *entry = Some(old);
            }
        }
        if replaced.iter().any(Option::is_some) {
            for slot in self.oldest_first() {
                if let Some(Some(old)) = replaced.get(self.identity(slot).class.0 as usize) {
                    self.follow_class(slot, old, Cause::Redefinition);
                }
            }
            self.relist_members();
        }
    }

    pub fn set_class(&mut self, slot: Slot, class: ClassId) {
        let old = std::mem::replace(&mut self.identity_mut(slot).class, class);
        let old = self.classes.get(old).clone();
        // A type that a reload has deleted keeps its old classes, and makes new ones from today's ancestors.
        if old.ancestry != self.class(slot).ancestry {
            self.relist_members();
        }
        self.follow_class(slot, &old, Cause::State);
    }

    fn follow_class(&mut self, slot: Slot, old: &Class, cause: Cause) {
        let new = self.classes.get(self.identity(slot).class).clone();
        let given =
            old.defaults.iter().chain(&new.defaults).fold(FieldSet::default(), |set, (field, _)| set.with(*field));
        for &field in Field::ALL.iter().filter(|&&field| given.has(field)) {
            let (was, is) = (old.default_of(field), new.default_of(field));
            if was != is && !self.identity(slot).own_fields.has(field) && self.follows(slot, field, was, cause) {
                self.store(slot, field, is);
            }
        }
        self.refresh_handlers(slot);
        self.sign(slot);
    }

    /// Play itself overwrites some fields, and a new default must not undo that.
    fn follows(&self, slot: Slot, field: Field, was: &FieldValue, cause: Cause) -> bool {
        let untouched = || self.get(slot, field).number() == was.number().or(Some(0.0));
        match field {
            Field::X | Field::Y | Field::CenterX | Field::CenterY | Field::Bottom => false,
            Field::Vx | Field::Vy => untouched(),
            Field::Health => *was == FieldValue::Nil || (cause == Cause::State && untouched()),
            _ => true,
        }
    }
}
