//! What generated code writes an explanation's values to.

use core::marker::PhantomData;

use super::Explanation;
use crate::__private::{Share, Tag, Wide, ratio_to_f64, wide_ratio_to_f64};
use crate::modifiers::Source;
use crate::{Decimal, RuleInfo, Value};

pub trait Recording: Send + Sync {
    fn cells(&self) -> &[Value];
    fn sources(&self) -> Sources<'_>;
}

/// The arguments of every reading of a group.
#[derive(Clone, Copy)]
pub struct Sources<'a>(pub(super) &'a [Source<'a>]);

/// `Of` is the rule or sheet, so that no program can rely on two of those needing the same sizes.
pub struct Recorded<'a, Of, const CELLS: usize, const SOURCES: usize> {
    cells: [Value; CELLS],
    sources: [Source<'a>; SOURCES],
    of: PhantomData<fn() -> Of>,
}

impl<Of, const CELLS: usize, const SOURCES: usize> Copy for Recorded<'_, Of, CELLS, SOURCES> {}

impl<Of, const CELLS: usize, const SOURCES: usize> Clone for Recorded<'_, Of, CELLS, SOURCES> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Of, const CELLS: usize, const SOURCES: usize> Recording for Recorded<'_, Of, CELLS, SOURCES> {
    fn cells(&self) -> &[Value] {
        &self.cells
    }

    fn sources(&self) -> Sources<'_> {
        Sources(&self.sources)
    }
}

/// The first of `values` is the result.
pub fn explanation<'a, Of, const CELLS: usize, const SOURCES: usize>(
    info: RuleInfo,
    values: &[Value],
) -> Explanation<'a, Recorded<'a, Of, CELLS, SOURCES>> {
    let cell = |cell| values.get(cell).copied().unwrap_or(false.into());
    let recording = Recorded {
        cells: core::array::from_fn(cell),
        sources: [Source::Name(""); SOURCES],
        of: PhantomData,
    };
    Explanation { info, value: cell(0), stores: PhantomData, recording }
}

impl<'a, Of, const CELLS: usize, const SOURCES: usize>
    Explanation<'a, Recorded<'a, Of, CELLS, SOURCES>>
{
    /// Keeps the arguments of one reading of a group.
    #[doc(hidden)]
    pub fn __read<T, const K: usize>(
        mut self,
        first: usize,
        shares: [Share<'a, T>; K],
        tags: &[Tag<'_>],
    ) -> Self {
        let stores = shares.into_iter().map(|share| Source::Store(share.without_number()));
        let sources = stores.chain(tags.iter().map(|&tag| tag.into()));
        self.recording
            .sources
            .iter_mut()
            .skip(first)
            .zip(sources)
            .for_each(|(free, source)| *free = source);
        self
    }
}

/// Not generic, which saves rustc a search for each whole number that is shown.
#[inline]
pub fn whole_value(whole: i128) -> Value {
    whole.into()
}

#[inline]
pub fn plain_value(value: impl Into<Value>) -> Value {
    value.into()
}

/// Exact if it is whole or has at most six places, and otherwise the nearest float.
pub fn ratio_value(top: i128, bottom: i128) -> Value {
    let exact = |top: i128| top.checked_div(bottom).filter(|quotient| quotient * bottom == top);
    match top.checked_mul(1_000_000) {
        _ if let Some(whole) = exact(top) => whole.into(),
        None => wide_ratio_value(Wide::from_i128(top), Wide::from_i128(bottom)),
        Some(scaled) => {
            exact(scaled).and_then(as_decimal).unwrap_or_else(|| ratio_to_f64(top, bottom).into())
        }
    }
}

pub fn wide_ratio_value(top: Wide, bottom: Wide) -> Value {
    let exact = |top: Wide| -> Option<i128> {
        let quotient = top.checked_div(bottom)?.to_i128();
        let fits = wide_ratio_to_f64(top, bottom).abs() < 1e38;
        (fits && Wide::from_i128(quotient).wrapping_mul(bottom).compare(top) == 0)
            .then_some(quotient)
    };
    let decimal = || exact(top.wrapping_mul(Wide::from_i128(1_000_000))).and_then(as_decimal);
    exact(top)
        .map(Value::from)
        .or_else(decimal)
        .unwrap_or_else(|| wide_ratio_to_f64(top, bottom).into())
}

fn as_decimal(millionths: i128) -> Option<Value> {
    Some(Decimal::from_millionths(millionths.try_into().ok()?).into())
}
