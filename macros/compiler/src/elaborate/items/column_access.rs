//! How rules reach a column of data, and the ranges that they may rely on.

use super::builder::Builder;
use super::columns::Declared;
use super::tunables::tunable_ends;
use crate::elaborate::context::Built;
use crate::elaborate::data::ColumnType;
use crate::model::{
    Arity, Column, Data, Datum, EnumId, EnumMember, Foreign, Form, Limit, Scalar, TunableCells,
    Type,
};
use crate::number::{Interval, Range, Ratio, Relation};
use crate::syntax::Digest;

/// The least range that holds every value, and that leaves out zero if they all do.
fn range_of(cells: &[Datum], scalar: Scalar) -> Range {
    let (mut counts, mut floats, mut has_zero) =
        ([i128::MAX, i128::MIN], [f64::INFINITY, f64::NEG_INFINITY], false);
    for cell in cells {
        match *cell {
            Datum::Count(count) => {
                (counts, has_zero) =
                    ([counts[0].min(count), counts[1].max(count)], has_zero || count == 0)
            }
            Datum::Float(float) => floats = [floats[0].min(float), floats[1].max(float)],
            _ => {}
        }
    }
    let ends =
        if counts[0] <= counts[1] { counts.map(Datum::Count) } else { floats.map(Datum::Float) };
    match ends
        .map(|end| end.value(scalar).filter(|_| counts[0] <= counts[1] || floats[0] <= floats[1]))
    {
        [Some(lo), Some(hi)] => match Range::of(&lo).hull(&Range::of(&hi)) {
            Range::Exact(all) if !has_zero && scalar.is_number() => {
                Range::Exact(all.narrowed(Relation::Unequal, &Interval::point(Ratio::ZERO)))
            }
            all => all,
        },
        _ => scalar.range(),
    }
}

/// The least range that holds every total, if there are any dice.
fn range_of_totals<'c>(cells: impl Iterator<Item = &'c Datum>) -> Option<Range> {
    let ranges = cells
        .filter_map(|cell| if let Datum::Dice(dice) = cell { Some(dice.range()) } else { None });
    let ends = ranges.reduce(|[lo, hi], [least, most]| [lo.min(least), hi.max(most)])?;
    let [lo, hi] = ends.map(|end| Ratio::whole(end.into()));
    Some(Range::Exact(Interval::between(lo, hi)))
}

impl Builder<'_> {
    /// After a mistake the column still has its method, but no range for a rule to rely on.
    pub(super) fn add_column(
        &mut self,
        id: EnumId,
        position: usize,
        Declared { field, ty, cells: ColumnType { cell, arity, empty } }: Declared<'_>,
        is_tunable: bool,
        cells: Built<Vec<Datum>>,
    ) {
        let (name, key) = (&field.input.name, self.program.key_type(id));
        let cells = cells.ok().filter(|cells| cells.len() == key.count);
        let range = cells.as_ref().map(|cells| match cell.scalar {
            Some(scalar) if arity != Arity::List => range_of(cells, scalar),
            _ => Range::Opaque,
        });
        let cells = cells.unwrap_or_default();
        let tunable = cell.scalar.filter(|_| is_tunable).map(|scalar| {
            let (limits, text) = cell.range.clone().unzip();
            let ends = tunable_ends(scalar, &limits.unwrap_or([Limit::Open, Limit::Open]));
            TunableCells { ends, range: text, empty }
        });
        // A tunable column's cells go into the fingerprint at run time.
        if tunable.is_none() && (cell.scalar.is_some() || cell.is_dice) {
            let mut bytes = Vec::new();
            cells.iter().for_each(|cell| cell.write_to(&mut bytes));
            let digest = Digest::default().text(&self.program.enums[id].rust.name).text(&name.text);
            self.program.digests.push(digest.bytes(&bytes));
        }
        let (form, owner) = (Form::Method(name.text.clone()), vec![Type::Scalar(Scalar::Key(key))]);
        let mut access = Foreign::pure(form, owner, ty.clone(), range, name.span);
        if let Some(TunableCells { ends: [lo, hi], .. }) = &tunable {
            access.fixed_range = access.range.take();
            access.range = access.fixed_range.as_ref().map(|_| Range::of(lo).hull(&Range::of(hi)));
            access.is_const = false;
        }
        let access = self.program.foreigns.push(access);
        let lists = || {
            cells.iter().map(|cell| if let Datum::List(items) = cell { &items[..] } else { &[] })
        };
        let items = cell.scalar.filter(|scalar| scalar.is_number() && arity == Arity::List);
        let items =
            items.map(|scalar| range_of(&Vec::from_iter(lists().flatten().cloned()), scalar));
        let items = items.or_else(|| range_of_totals(cells.iter().chain(lists().flatten())));
        // An `Option` of dice is read as a list.
        let longest = lists().map(<[_]>::len).fold(cell.is_dice.into(), usize::max);
        let data = Some(Data {
            position,
            scalar: cell.scalar,
            is_dice: cell.is_dice,
            arity,
            cells,
            tunable,
        });
        let known = &mut self.program.enums[id];
        known.members.insert(&name.text, EnumMember::Column(known.columns.len()));
        known.columns.push(Column { name: name.text.clone(), ty, access, items, longest, data });
    }
}
