//! Short text that needs no allocator, and the matching of names that people type.

use core::fmt::{self, Display, Write};

/// Inline text of up to [`Name::CAPACITY`] bytes. The unused bytes are zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name {
    len: u8,
    bytes: [u8; Self::CAPACITY],
}

impl Name {
    /// This is enough for a UUID.
    pub const CAPACITY: usize = 36;
    pub const EMPTY: Self = Self { len: 0, bytes: [0; Self::CAPACITY] };

    /// Formats `text` into a name. If it is too long, the error holds as much as fits.
    pub fn new(text: impl Display) -> Result<Self, Self> {
        let mut name = Self::EMPTY;
        if write!(name, "{text}").is_ok() { Ok(name) } else { Err(name) }
    }

    /// Formats `text` for a message. Text that does not fit ends in `…`.
    pub fn abridged(text: impl Display) -> Self {
        Self::new(text).unwrap_or_else(|start| {
            let kept = start.as_str();
            let kept = kept.get(..kept.floor_char_boundary(Self::CAPACITY - 3)).unwrap_or("");
            Self::new(format_args!("{kept}…")).unwrap_or(start)
        })
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.len.into()).unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

impl Write for Name {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let free = self.bytes.get_mut(self.len.into()..).unwrap_or_default();
        let fits = text.floor_char_boundary(free.len());
        free.iter_mut().zip(text.bytes()).take(fits).for_each(|(slot, byte)| *slot = byte);
        self.len += fits as u8;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// Returns a name without its case, underscores, hyphens and spaces.
pub(crate) fn loose(name: &str) -> impl Iterator<Item = char> + Clone {
    name.chars().filter(|&c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// Returns the one of `candidates` that is spelled `wanted`, or failing that, the only one that is
/// nearly so.
pub(crate) fn find<'a, T>(
    wanted: &str,
    candidates: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Option<T> {
    let mut alike = candidates.clone().filter(|(name, _)| loose(name).eq(loose(wanted)));
    let exact = candidates.into_iter().find(|(name, _)| *name == wanted);
    exact.or_else(|| alike.next().filter(|_| alike.next().is_none())).map(|(_, found)| found)
}

/// Returns the candidate that takes the fewest edits to reach. Only the start of a long name
/// counts.
pub(crate) fn nearest<'a>(
    wanted: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let distance = |candidate: &&str| {
        let mut row: [usize; LONGEST] = core::array::from_fn(|column| column + 1);
        let mut last = loose(wanted).take(LONGEST).count();
        for (line, offered) in loose(candidate).take(LONGEST).enumerate() {
            let mut diagonal = line;
            last = line + 1;
            for (above, letter) in row.iter_mut().zip(loose(wanted)) {
                last = (diagonal + usize::from(letter != offered)).min(*above + 1).min(last + 1);
                diagonal = core::mem::replace(above, last);
            }
        }
        last
    };
    candidates.min_by_key(distance)
}
