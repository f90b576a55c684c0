//! The enums and tables that blocks declare, and their keys.

use core::fmt::{self, Debug};
use core::hash::Hash;

use crate::fingerprint::Fingerprint;
use crate::name::{Name, loose, nearest};
use crate::reflect::{KeyInfo, RuleInfo};

/// An `enum` or a `table` declared in a block, which implements this trait.
///
/// A column may share a name with one of these methods. Call the method as `Key::index(weapon)` then.
///
/// ```
/// use statblock::Key;
///
/// statblock::stat! { pub enum Element { Physical, Fire, Ice } }
///
/// assert_eq!(Element::ALL.len(), 3);
/// assert_eq!((Element::Fire.index(), Element::Fire.key()), (1, "Fire"));
/// assert_eq!(Element::from_index(2), Some(Element::Ice));
/// ```
pub trait Key: Copy + Ord + Hash + Debug + Send + Sync + Keys + Variants<()> + 'static {
    /// Every variant, in the order written.
    const ALL: &'static [Self] = Self::__ALL;
    /// Its docs, columns and rules, as data.
    const INFO: KeyInfo;

    /// Returns its position in [`ALL`](Self::ALL). That changes when rows move, so save the key instead.
    #[must_use]
    fn index(self) -> usize;

    /// Returns the variant at this position, if there is one.
    #[inline]
    #[must_use]
    fn from_index(index: usize) -> Option<Self> {
        Self::__variants().get(index).copied()
    }

    /// Returns its key as the file writes it, or the name of a variant that the block writes.
    #[inline]
    #[must_use]
    fn key(self) -> &'static str {
        Self::TABLE.key(self.index())
    }

    /// Returns a fingerprint of the rules, tables and current tunables of its block, and of the
    /// blocks that it imports.
    #[must_use]
    fn fingerprint() -> Fingerprint;
}

/// It is generic so that rustc only checks the constant if a game uses it, which is slow for a large table.
#[doc(hidden)]
pub trait Variants<Lazily>: Sized + 'static {
    const __ALL: &'static [Self];
}

#[doc(hidden)]
pub trait Keys: Sized {
    type Array<T>: AsRef<[T]> + AsMut<[T]>;
    const TABLE: &'static KeyTable;

    fn __variants() -> &'static [Self];
    fn array<T>(value: impl FnMut(usize) -> T) -> Self::Array<T>;
}

/// Many texts in one string, with the end of each as four little-endian bytes.
#[doc(hidden)]
#[derive(PartialEq, Eq)]
pub struct Texts {
    pub joined: &'static str,
    pub ends: &'static [u8],
}

impl Texts {
    #[inline]
    const fn start(&self, index: usize) -> usize {
        let ends = self.ends.as_chunks().0;
        if index > 0 && index <= ends.len() {
            u32::from_le_bytes(ends[index - 1]) as usize
        } else {
            0
        }
    }

    #[inline]
    pub const fn get(&self, index: u32) -> &'static str {
        let Some((head, _)) = self.joined.split_at_checked(self.start(index as usize + 1)) else {
            return "";
        };
        let Some((_, text)) = head.split_at_checked(self.start(index as usize)) else { return "" };
        text
    }
}

/// The names of an enum's variants. A look-up here builds far faster than a `match` would.
#[doc(hidden)]
#[derive(PartialEq, Eq)]
pub struct KeyTable {
    pub name: &'static str,
    pub keys: Texts,
    /// The name of each variant in Rust, or nothing where that is its key.
    pub names: Texts,
    /// The positions in the order of their keys, as two little-endian bytes each.
    pub sorted: &'static [u8],
    pub aliases: &'static [(&'static str, usize)],
}

impl Debug for KeyTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl KeyTable {
    #[inline]
    pub fn key(&self, index: usize) -> &'static str {
        self.keys.get(index as u32)
    }

    pub fn variant_name(&self, index: usize) -> &'static str {
        Some(self.names.get(index as u32))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| self.key(index))
    }

    pub fn all(&self) -> impl Iterator<Item = &'static str> + Clone {
        (0..self.sorted.len() / 2).map(|index| self.key(index))
    }

    pub fn find(&self, text: &str) -> Result<usize, ParseKeyError> {
        self.position(text).ok_or_else(|| ParseKeyError {
            of: self.name,
            text: Name::abridged(text),
            nearest: nearest(text, self.all()).unwrap_or_default(),
        })
    }

    /// A key or an alias as it is written, or else the one that is spelled like `text`.
    pub fn position(&self, text: &str) -> Option<usize> {
        let (sorted, position) =
            (self.sorted.as_chunks().0, |bytes: &[u8; 2]| usize::from(u16::from_le_bytes(*bytes)));
        let exact = sorted
            .binary_search_by_key(&text, |bytes| self.key(position(bytes)))
            .ok()
            .and_then(|at| sorted.get(at))
            .map(position);
        let alias =
            || self.aliases.iter().find(|(alias, _)| *alias == text).map(|(_, index)| *index);
        let alike = || {
            let names = (0..sorted.len())
                .flat_map(|index| [(self.key(index), index), (self.variant_name(index), index)]);
            let mut fits = names
                .chain(self.aliases.iter().copied())
                .filter(|(name, _)| loose(name).eq(loose(text.trim())));
            let (_, index) = fits.next()?;
            fits.all(|(_, other)| other == index).then_some(index)
        };
        exact.or_else(alias).or_else(alike)
    }
}

/// The error for text that is not a key of an enum or a table.
///
/// ```
/// statblock::stat! { pub enum Element { Physical, Fire, Ice } }
///
/// let error = "fier".parse::<Element>().unwrap_err();
/// assert_eq!(error.to_string(), "`Element` has no key \"fier\"; the nearest is `Fire`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseKeyError {
    of: &'static str,
    text: Name,
    nearest: &'static str,
}

impl fmt::Display for ParseKeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` has no key {:?}; the nearest is `{}`", self.of, self.text, self.nearest)
    }
}

impl core::error::Error for ParseKeyError {}

/// A key with our own parser, whichever one its enum has.
#[doc(hidden)]
pub struct ByKey<K>(pub K);

impl<K: Key> core::str::FromStr for ByKey<K> {
    type Err = ParseKeyError;

    fn from_str(text: &str) -> Result<Self, ParseKeyError> {
        K::TABLE.find(text).map(|index| Self(K::__variants()[index]))
    }
}

#[doc(hidden)]
pub const fn method_info<K: Key>(position: usize) -> RuleInfo {
    RuleInfo(if position < K::INFO.rules.len() { K::INFO.rules[position] } else { "" })
}
