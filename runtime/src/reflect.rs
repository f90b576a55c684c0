//! What rules and sheets say about themselves.
//!
//! Each of these types holds an encoded signature, and decodes it when it is asked something.

use core::fmt;

use statblock_signature::{self as signature, Decode, List, Text};

use crate::value::Value;

type Encoded = &'static str;

fn names(list: List<Encoded, Text<Encoded>>) -> impl Iterator<Item = &'static str> + Clone {
    list.iter().map(|name| name.0)
}

fn inputs(
    list: List<Encoded, signature::Input<Encoded>>,
) -> impl Iterator<Item = InputInfo> + Clone {
    list.with_encodings().map(|(_, encoded)| InputInfo(encoded))
}

/// A rule, a progression, a stat or a breakpoint set: `damage::INFO`.
///
/// ```
/// statblock::stat! {
///     /// Armour has diminishing returns.
///     fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// assert_eq!(mitigated::INFO.docs(), "Armour has diminishing returns.");
/// assert_eq!(mitigated::INFO.inputs().last().unwrap().range(), Some("0.."));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleInfo(pub(crate) &'static str);

impl RuleInfo {
    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.signature().name.0
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        self.signature().docs.0
    }

    /// The type of its result, such as `i32`. Empty for a breakpoint set.
    #[must_use]
    pub fn type_name(self) -> &'static str {
        self.signature().type_name.0
    }

    /// Its formula, or its statements with one on each line. A very long one is abridged.
    #[must_use]
    pub fn formula(self) -> &'static str {
        self.signature().formula.0
    }

    /// Its parameters, after any `&self`.
    pub fn inputs(self) -> impl Iterator<Item = InputInfo> + Clone {
        inputs(self.signature().parameters)
    }

    /// The fields, groups, stats, rules and sets that it names. A member of a parameter is written
    /// like `target.armor`.
    pub fn dependencies(self) -> impl Iterator<Item = &'static str> + Clone {
        names(self.signature().dependencies)
    }

    /// Its thresholds and steps, with those of the sets that it applies.
    pub fn breakpoints(self) -> impl Iterator<Item = BreakpointInfo> + Clone {
        self.signature().breakpoints.iter().map(|text| BreakpointInfo {
            label: text.label.map(|label| label.0),
            caption: text.caption.map(|caption| caption.0),
            condition: text.condition.0,
            effects: text.effects.0,
        })
    }

    pub(crate) fn signature(self) -> signature::Rule<Encoded> {
        Decode::decoded(self.0).unwrap_or_default()
    }
}

/// A parameter, a field, a group or a tunable.
///
/// ```
/// statblock::stat! { fn carry(strength: i32 in 3..=18) -> i32 = strength * 15; }
///
/// let strength = carry::INFO.inputs().next().unwrap();
/// assert_eq!((strength.name(), strength.type_name()), ("strength", "i32"));
/// assert_eq!(strength.max(), Some(18.into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InputInfo(Encoded);

impl InputInfo {
    fn signature(self) -> signature::Input<Encoded> {
        Decode::decoded(self.0).unwrap_or_default()
    }

    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.signature().name.0
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        self.signature().docs.0
    }

    /// Its type, as written.
    #[must_use]
    pub fn type_name(self) -> &'static str {
        self.signature().type_name.0
    }

    /// Its range, as written.
    #[must_use]
    pub fn range(self) -> Option<&'static str> {
        Some(self.signature().range.0).filter(|range| !range.is_empty())
    }

    /// The least value that its lower bound can have, if it has one and that is known.
    #[must_use]
    pub fn min(self) -> Option<Value> {
        self.signature().min.0.parse().ok()
    }

    /// The greatest value that its upper bound can have, if it has one and that is known.
    #[must_use]
    pub fn max(self) -> Option<Value> {
        self.signature().max.0.parse().ok()
    }

    /// The names that its range reads, as for [`RuleInfo::dependencies`].
    pub fn dependencies(self) -> impl Iterator<Item = &'static str> + Clone {
        names(self.signature().dependencies)
    }
}

/// A statement that has a label or a condition.
///
/// ```
/// statblock::breakpoint! { fn tiers(level: i32) { veteran: when level >= 20 => flat 5; } }
///
/// let veteran = tiers::INFO.breakpoints().next().unwrap();
/// assert_eq!((veteran.label(), veteran.condition()), (Some("veteran"), "when level >= 20"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BreakpointInfo {
    label: Option<&'static str>,
    caption: Option<&'static str>,
    condition: &'static str,
    effects: &'static str,
}

impl BreakpointInfo {
    /// Its label.
    #[must_use]
    pub fn label(self) -> Option<&'static str> {
        self.label
    }

    /// Returns its doc comment.
    #[must_use]
    pub fn caption(self) -> Option<&'static str> {
        self.caption
    }

    /// Such as `when level >= 20` or `every 5 of strength`.
    #[must_use]
    pub fn condition(self) -> &'static str {
        self.condition
    }

    /// Such as `multiplier 2.2, post_flat 200`.
    #[must_use]
    pub fn effects(self) -> &'static str {
        self.effects
    }
}

/// A sheet: [`Sheet::INFO`](crate::Sheet::INFO).
///
/// ```
/// use statblock::prelude::*;
///
/// stat! {
///     struct Hero { level: i32 }
///     impl Hero { fn health(&self) -> i32 = level * 10; }
/// }
///
/// assert!(Hero::INFO.fields().map(|field| field.name()).eq(["level"]));
/// assert!(Hero::INFO.stats().map(|stat| stat.formula()).eq(["level * 10"]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SheetInfo {
    pub(crate) text: &'static str,
    /// These are apart from the sheet's signature, so that an explanation finds its stat at once.
    pub(crate) stats: &'static [&'static str],
}

impl SheetInfo {
    fn signature(self) -> Option<signature::Sheet<Encoded>> {
        Decode::decoded(self.text)
    }

    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.signature().map_or("", |sheet| sheet.ty.name.0)
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        self.signature().map_or("", |sheet| sheet.docs.0)
    }

    /// All its fields.
    pub fn fields(self) -> impl Iterator<Item = InputInfo> + Clone {
        inputs(self.signature().map(|sheet| sheet.fields).unwrap_or_default())
    }

    /// The groups that it declares with `group`.
    pub fn groups(self) -> impl Iterator<Item = InputInfo> + Clone {
        let groups =
            self.signature().map(|sheet| sheet.groups).unwrap_or_default().with_encodings();
        groups.filter(|(group, _)| group.is_declared).map(|(_, encoded)| InputInfo(encoded))
    }

    /// All its stats, private ones too.
    pub fn stats(self) -> impl ExactSizeIterator<Item = RuleInfo> + Clone {
        self.stats.iter().map(|text| RuleInfo(text))
    }
}

/// What an enum or a table says about itself: `Weapon::INFO`, with [`Key`](crate::Key) in scope.
///
/// ```
/// use statblock::Key;
///
/// statblock::stat! { pub table Weapon { pub damage: i32 } = { Dagger { damage: 4 }, Axe { damage: 9 } }; }
///
/// let damage = Weapon::INFO.columns().next().unwrap();
/// assert_eq!((damage.name(), damage.max().unwrap()), ("damage", 9.into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KeyInfo {
    text: &'static str,
    pub(crate) rules: &'static [&'static str],
}

impl KeyInfo {
    fn signature(self) -> Option<signature::Enum<Encoded>> {
        Decode::decoded(self.text)
    }

    /// Returns the name of its type.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.signature().map_or("", |known| known.ty.name.0)
    }

    /// Returns its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        self.signature().map_or("", |known| known.docs.0)
    }

    /// Returns its columns of data. The `min` and `max` of each are those of its cells, or for a
    /// tunable column, of its range.
    pub fn columns(self) -> impl Iterator<Item = InputInfo> + Clone {
        let columns = self.signature().map(|known| known.columns).unwrap_or_default();
        columns.with_encodings().map(|(_, encoded)| InputInfo(encoded))
    }

    /// Returns its formula columns, and then the rules of its `impl`s.
    pub fn rules(self) -> impl ExactSizeIterator<Item = RuleInfo> + Clone {
        self.rules.iter().map(|text| RuleInfo(text))
    }
}

macro_rules! debug {
    ($($info:ident: $($part:ident)+;)*) => {$(
        impl fmt::Debug for $info {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($info))
                    $(.field(stringify!($part), &self.$part()))+
                    .finish_non_exhaustive()
            }
        }
    )*};
}

debug! {
    RuleInfo: name formula;
    InputInfo: name type_name range;
    BreakpointInfo: label condition effects;
    SheetInfo: name;
    KeyInfo: name;
}

#[doc(hidden)]
pub const fn rule_info(text: &'static str) -> RuleInfo {
    RuleInfo(text)
}

#[doc(hidden)]
pub const fn sheet_info(text: &'static str, stats: &'static [&'static str]) -> SheetInfo {
    SheetInfo { text, stats }
}

#[doc(hidden)]
pub const fn key_info(text: &'static str, rules: &'static [&'static str]) -> KeyInfo {
    KeyInfo { text, rules }
}

#[cfg(feature = "tuning")]
pub(crate) const fn input_info(text: &'static str) -> InputInfo {
    InputInfo(text)
}
