//! Errors and warnings, in terms that any stage can produce.

/// A run of a block's tokens. A front end maps it back with [`Source`](crate::syntax::Source).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub(crate) first: u32,
    pub(crate) last: u32,
}

impl Span {
    /// The tokens at these positions, of which there must be at least one.
    pub fn of(positions: std::ops::Range<u32>) -> Self {
        Self { first: positions.start, last: positions.end.saturating_sub(1).max(positions.start) }
    }

    /// The position of its first token.
    pub fn start(self) -> usize {
        self.first as usize
    }

    pub fn to(self, end: Self) -> Self {
        Self { first: self.first, last: end.last }
    }
}

/// A warning, by the name that `#[allow(statblock::…)]` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lint {
    ImpossibleCondition,
    AlwaysTrue,
    Contradiction,
    CancellingEffects,
    WholeQuotient,
    LinearMaxBase,
    NotInTuningFile,
    ThousandsSeparator,
    ChainedPower,
    NegativeInt,
    InexactLogarithm,
    DoubtfulRow,
}

impl Lint {
    pub const ALL: [Self; 12] = [
        Self::ImpossibleCondition,
        Self::AlwaysTrue,
        Self::Contradiction,
        Self::CancellingEffects,
        Self::WholeQuotient,
        Self::LinearMaxBase,
        Self::NotInTuningFile,
        Self::ThousandsSeparator,
        Self::ChainedPower,
        Self::NegativeInt,
        Self::InexactLogarithm,
        Self::DoubtfulRow,
    ];

    pub fn named(name: &str, span: Span) -> Result<Self, Diagnostic> {
        let names = Self::ALL.map(Self::name);
        Self::ALL.into_iter().find(|lint| lint.name() == name).ok_or_else(|| {
            Diagnostic::error(span, format!("there is no warning named `{name}`"))
                .note(format!("the warnings are {}", quoted_list(names, "and")))
                .suggest(name, names)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::ImpossibleCondition => "impossible_condition",
            Self::AlwaysTrue => "always_true",
            Self::Contradiction => "contradiction",
            Self::CancellingEffects => "cancelling_effects",
            Self::WholeQuotient => "whole_quotient",
            Self::LinearMaxBase => "linear_max_base",
            Self::NotInTuningFile => "not_in_tuning_file",
            Self::ThousandsSeparator => "thousands_separator",
            Self::ChainedPower => "chained_power",
            Self::NegativeInt => "negative_int",
            Self::InexactLogarithm => "inexact_logarithm",
            Self::DoubtfulRow => "doubtful_row",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// The warning that it is, or `None` for an error.
    pub lint: Option<Lint>,
    pub span: Span,
    pub message: String,
    /// Lines that follow the message, each with its `note:` or `help:`.
    pub details: Vec<String>,
}

/// Messages put "a" before the name of any type, which may be `Element`.
fn with_articles(message: String) -> String {
    "AEIO".chars().fold(message, |text, vowel| {
        text.replace(&format!(" a `{vowel}"), &format!(" an `{vowel}"))
    })
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { lint: None, span, message: with_articles(message.into()), details: Vec::new() }
    }

    pub fn warning(lint: Lint, span: Span, message: impl Into<String>) -> Self {
        Self { lint: Some(lint), ..Self::error(span, message) }
    }

    /// Each step of `path` needs the next, and the last needs the first. A step may be a phrase.
    pub fn cycle(span: Span, path: &[&str]) -> Self {
        const MOST_SHOWN: usize = 20;
        let first = path.first().copied().unwrap_or_default();
        let mut shown = path.iter().copied().take(MOST_SHOWN).collect::<Vec<_>>();
        shown.extend((path.len() > MOST_SHOWN).then_some("…"));
        let subject = if first.contains(' ') { first.into() } else { format!("`{first}`") };
        Self::error(
            span,
            format!("{subject} is defined by itself: {} → {first}", shown.join(" → ")),
        )
    }

    pub fn too_deep(span: Span, levels: usize) -> Self {
        Self::error(span, format!("this is nested past the limit of {levels} levels"))
            .help("give the inner part a name, with `let` or a rule of its own")
    }

    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.details.push(format!("note: {}", note.as_ref()));
        self
    }

    pub fn help(mut self, help: impl AsRef<str>) -> Self {
        self.details.push(format!("help: {}", help.as_ref()));
        self
    }

    /// Offers the candidate nearest to `name`, if one is near enough to be what was meant.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }
}

/// A name without its case and underscores, which is how strings may spell it.
pub fn loose(name: &str) -> String {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 80;
    let wanted = loose(name);
    let length = wanted.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let tolerance = ((length + 1) / 3).min(2 + length / 12);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name)
        .filter_map(|candidate| {
            let offered = loose(candidate);
            let abbreviates = length >= 3 && offered.starts_with(&wanted);
            let distance = match offered.chars().count().abs_diff(length) {
                gap if gap > tolerance => gap,
                _ => strsim::osa_distance(&wanted, &offered),
            };
            (distance <= tolerance || abbreviates).then_some((distance, candidate))
        })
        .min()
        .map(|(_, candidate)| candidate)
}

/// `a`, `b` and `c`, with `conjunction` before the last.
pub fn quoted_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut quoted =
        items.into_iter().map(|item| format!("`{}`", item.as_ref())).collect::<Vec<_>>();
    match quoted.pop() {
        Some(last) if !quoted.is_empty() => format!("{} {conjunction} {last}", quoted.join(", ")),
        last => last.unwrap_or_default(),
    }
}
