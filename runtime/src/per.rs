//! One value for each variant of an enum.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use crate::key::Key;

/// An array with one value for each variant of an enum or a table, indexed by that variant.
///
/// It is saved as a map by key, so adding or moving variants never changes what a save means.
///
/// ```
/// use statblock::Per;
///
/// statblock::stat! { pub enum Element { Physical, Fire, Ice } }
///
/// let mut resistance = Per::<Element, i32>::splat(5);
/// resistance[Element::Fire] += 20;
/// assert_eq!(resistance.iter().nth(1), Some((Element::Fire, &25)));
/// ```
pub struct Per<K: Key, T> {
    #[doc(hidden)]
    pub __values: K::Array<T>,
}

impl<K: Key, T> Per<K, T> {
    /// Makes each value from its key.
    pub fn from_fn(mut value: impl FnMut(K) -> T) -> Self {
        Self { __values: K::array(|index| value(K::__variants()[index])) }
    }

    /// Gives every key the same value.
    pub fn splat(value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(|_| value.clone())
    }

    /// Returns each key with its value, in the order of the variants.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &T)> + ExactSizeIterator + Clone {
        K::__variants().iter().copied().zip(self.values())
    }

    /// Returns each key with its value, which can be changed.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (K, &mut T)> + ExactSizeIterator {
        K::__variants().iter().copied().zip(self.__values.as_mut())
    }

    /// Returns the values, in the order of the variants.
    pub fn values(&self) -> core::slice::Iter<'_, T> {
        self.__values.as_ref().iter()
    }
}

impl<K: Key, T> Index<K> for Per<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.__values.as_ref()[key.index()]
    }
}

impl<K: Key, T> IndexMut<K> for Per<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.__values.as_mut()[key.index()]
    }
}

impl<K: Key, T: Default> Default for Per<K, T> {
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<K: Key, T: Clone> Clone for Per<K, T> {
    fn clone(&self) -> Self {
        Self::from_fn(|key| self[key].clone())
    }
}

impl<K: Key, T: Copy> Copy for Per<K, T> where K::Array<T>: Copy {}

impl<K: Key, T: PartialEq> PartialEq for Per<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl<K: Key, T: Eq> Eq for Per<K, T> {}

impl<K: Key, T: Hash> Hash for Per<K, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.__values.as_ref().hash(state);
    }
}

impl<K: Key, T: fmt::Debug> fmt::Debug for Per<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A field's default in plain Rust, which is either the whole `Per` or each of its values.
#[doc(hidden)]
pub trait Fills<K: Key, T> {
    fn filled(self) -> Per<K, T>;
}

impl<K: Key, T> Fills<K, T> for Per<K, T> {
    fn filled(self) -> Self {
        self
    }
}

impl<K: Key, T: Clone> Fills<K, T> for T {
    fn filled(self) -> Per<K, T> {
        Per::splat(self)
    }
}
