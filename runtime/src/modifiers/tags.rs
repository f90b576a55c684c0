use core::fmt::{self, Display};

use super::error::{ErrorKind, ModifierError};
use super::limits::TAG_BYTES;
use super::records::text;
use crate::key::Key;
use crate::name::{Name, loose};

/// The names that describe a hit or an entity, such as `melee` and `fire`.
///
/// A formula passes them to a group, as in `increased(tags)`. The total then includes each modifier
/// whose own tags are all among them, and that has one of them as a target if it has any targets.
///
/// ```
/// use statblock::Tags;
///
/// const FIREBALL: Tags = Tags::of(&["spell", "fire"]);
/// assert!(FIREBALL.with("critical")?.contains("fire"));
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Tags {
    /// Each name follows its length, and zeros fill the rest.
    bytes: [u8; TAG_BYTES],
}

impl Tags {
    /// The empty set of tags.
    pub const NONE: Self = Self { bytes: [0; TAG_BYTES] };

    /// Creates tags from names that the program spells out. Use [`with`](Self::with) for those from
    /// data.
    ///
    /// # Panics
    ///
    /// Panics where `with` gives an error. In a constant, that is a compile error.
    #[must_use]
    pub const fn of(mut names: &[&str]) -> Self {
        let mut tags = Self::NONE;
        while let [name, rest @ ..] = names {
            assert!(!name.is_empty() && name.len() <= Name::CAPACITY, "a tag has 1 to 36 bytes");
            assert!(tags.insert(name.as_bytes()), "these tags take more than 128 bytes");
            names = rest;
        }
        tags
    }

    /// Returns these tags and one more.
    ///
    /// # Errors
    ///
    /// A name has 1 to 36 bytes. All of them together have up to 128, counting one more for each.
    pub fn with(mut self, name: impl Display) -> Result<Self, ModifierError> {
        let name = match Name::new(&name) {
            Ok(Name::EMPTY) => Err(ErrorKind::EmptyName),
            fitted => fitted.map_err(|_| ErrorKind::LongName(Name::abridged(name), Name::CAPACITY)),
        };
        let fits = self.insert(name.map_err(ModifierError)?.as_bytes());
        if fits { Ok(self) } else { Err(ModifierError(ErrorKind::TooManyTags)) }
    }

    /// Returns whether `name` is one of the tags.
    #[must_use]
    pub fn contains(&self, name: &str) -> bool {
        self.names().any(|own| own == name.as_bytes())
    }

    /// Returns the names, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().map(|name| str::from_utf8(name).unwrap_or_default())
    }

    fn names(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let mut rest: &[u8] = &self.bytes;
        core::iter::from_fn(move || {
            let (&len, after) = rest.split_first().filter(|(len, _)| **len > 0)?;
            let name;
            (name, rest) = after.split_at_checked(len.into())?;
            Some(name)
        })
    }

    /// Adds a name, or returns false if there is no room.
    const fn insert(&mut self, name: &[u8]) -> bool {
        let mut at = 0;
        while at < TAG_BYTES && self.bytes[at] > 0 {
            let len = self.bytes[at] as usize;
            let mut same = 0;
            while len == name.len() && same < len && self.bytes[at + 1 + same] == name[same] {
                same += 1;
            }
            if same == len {
                return true;
            }
            at += 1 + len;
        }
        let fits = at + name.len() < TAG_BYTES;
        if fits {
            self.bytes[at] = name.len() as u8;
            self.bytes.split_at_mut(at + 1).1.split_at_mut(name.len()).0.copy_from_slice(name);
        }
        fits
    }
}

impl Default for Tags {
    fn default() -> Self {
        Self::NONE
    }
}

/// Order does not matter.
impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.names().count() == other.names().count()
            && self.iter().all(|name| other.contains(name))
    }
}

impl Eq for Tags {}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A tag argument that a formula passes to a group.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Tag<'a> {
    Set(&'a Tags),
    Name(&'static str),
    /// The key of an enum's variant.
    Key(&'static str),
    Id(i128),
    /// A name or a key in text that a game has loaded.
    #[cfg(feature = "__loaded")]
    Loaded {
        name: &'a str,
        is_key: bool,
    },
}

#[doc(hidden)]
#[inline]
pub fn key_tag(key: impl Key) -> Tag<'static> {
    Tag::Key(key.key())
}

impl Tag<'_> {
    pub(super) fn name(self) -> Option<&'static str> {
        if let Self::Name(name) | Self::Key(name) = self { Some(name) } else { None }
    }

    /// A variant matches however it is spelled, and so does any tag of a sheet that declares its tags.
    #[inline(always)]
    pub(super) fn has(self, name: &[u8], is_declared: bool) -> bool {
        // Names are short, and most that differ do so at once, so a call would cost more than this.
        if let Self::Name(own) | Self::Key(own) = self {
            let own = own.as_bytes();
            if own.len() == name.len() && own.iter().zip(name).all(|(a, b)| a == b) {
                return true;
            } else if start_apart(own, name) {
                return false;
            }
        }
        self.has_in_any_spelling(name, is_declared)
    }

    #[inline(never)]
    fn has_in_any_spelling(self, name: &[u8], is_declared: bool) -> bool {
        let is_alike = |own: &[u8], is_loose: bool| own == name || is_loose && are_alike(own, name);
        match self {
            Self::Set(tags) => tags.names().any(|own| is_alike(own, is_declared)),
            Self::Name(own) => is_alike(own.as_bytes(), is_declared),
            Self::Key(own) => is_alike(own.as_bytes(), true),
            #[cfg(feature = "__loaded")]
            Self::Loaded { name, is_key } => is_alike(name.as_bytes(), is_key || is_declared),
            Self::Id(id) => {
                text(name).parse() == Ok(id) && Name::new(id).is_ok_and(|id| id.as_bytes() == name)
            }
        }
    }
}

#[inline]
fn are_alike(a: &[u8], b: &[u8]) -> bool {
    !start_apart(a, b) && (a.eq_ignore_ascii_case(b) || loose(text(a)).eq(loose(text(b))))
}

#[inline(always)]
fn start_apart(a: &[u8], b: &[u8]) -> bool {
    let letter = |name: &[u8]| Some(name.first()? | 0x20).filter(u8::is_ascii_lowercase);
    letter(a).zip(letter(b)).is_some_and(|(a, b)| a != b)
}
