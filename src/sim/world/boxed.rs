//! Components that many entities never change, and that take up one pointer until they do.

use std::ops::{Deref, DerefMut};

pub trait Boxable: Clone + 'static {
    /// The component of every entity that has not changed it.
    fn plain() -> &'static Self;
}

#[derive(Clone, Debug)]
pub struct Boxed<T>(Option<Box<T>>);

impl<T> Boxed<T> {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    /// The component, if it has ever been changed.
    #[inline]
    pub fn changed_mut(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }
}

impl<T> Default for Boxed<T> {
    fn default() -> Self {
        Boxed(None)
    }
}

impl<T: Boxable> Deref for Boxed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or_else(|| T::plain())
    }
}

impl<T: Boxable> DerefMut for Boxed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(|| Box::new(T::plain().clone()))
    }
}
