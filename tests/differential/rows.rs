//! Chooses inputs: the ends of types and ranges, every magnitude, and both sides of each threshold.

use std::rc::Rc;

use fastrand::Rng;

use crate::evaluate::{Decisions, Frame, Site, Stored};
use crate::exact::Exact;
use crate::input::{Input, Slot, width};
use crate::tree::Rule;
use crate::types::{Cell, Type};
use crate::value::{Kind, Value};

/// The cells of a sheet's fields, if there is one, then those of the parameters.
pub type Row = Vec<Cell>;

/// Long enough for the widest vector loop, and odd so that it has a tail.
const BATCH: usize = 83;
const FEW: usize = 12;

/// A number of up to `bits` bits, with each length as likely, and often beside a power of two.
pub fn magnitude(rng: &mut Rng, bits: u32) -> i128 {
    let power = 1_i128 << rng.u32(0..=bits);
    if rng.u8(..3) == 0 { power + rng.i128(-1..=1) } else { rng.i128(power / 2..power) }
}

#[derive(Clone, Copy)]
enum Style {
    /// At an end of the declared range, where range analysis is tested hardest.
    Corner,
    /// Just inside or outside the range, or at an end of the type.
    Edge,
    Inside,
    /// Up to this many bits.
    Sized(u32),
    /// Beside the same power of two, where a narrow path gives way to a wide one.
    Power(u32),
}

impl Style {
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(..10) {
            0 | 1 => Self::Corner,
            2 => Self::Edge,
            3..=5 => Self::Inside,
            6 => Self::Sized(6),
            7 | 8 => Self::Sized(rng.u32(4..=64)),
            _ => Self::Power(rng.u32(4..=64)),
        }
    }

    fn cell(self, rng: &mut Rng, slot: Slot) -> Cell {
        let (ty, (least, most), (low, high)) = (slot.ty, slot.ty.ends(), slot.range);
        let sign = if least < 0 && rng.u8(..3) == 0 { -1 } else { 1 };
        let cell = match self {
            _ if ty.kind() >= Kind::Bool => rng.i128(least..=most),
            Self::Corner => [low, high][rng.usize(..2)],
            Self::Edge if ty.kind().is_float() && rng.u8(..4) == 0 => return ty.nan(),
            Self::Edge => [low, high, low, high, least, most, 0][rng.usize(..7)] + rng.i128(-1..=1),
            Self::Inside if (low, high) == (least, most) => {
                return Self::Sized(12).cell(rng, slot);
            }
            Self::Inside if ty.kind().is_float() && low > least && high < most => {
                let [low, high] = [low, high].map(|end| ty.value(end).to_f64());
                ty.cell(&Value::Double(low + (high - low) * rng.f64()), None)
            }
            Self::Inside => rng.i128(low..=high),
            Self::Sized(bits) => {
                let unit = match ty {
                    Type::Decimal | Type::F32 | Type::F64 => [1, 2, 100, 1_000_000][rng.usize(..4)],
                    _ => 1,
                };
                let top = sign * magnitude(rng, bits.min(most.ilog2() + 1));
                ty.cell(&Value::Exact(Exact::ratio(top, unit)), None)
            }
            Self::Power(bits) if ty.kind().is_float() => {
                ty.cell(&Value::whole(sign << bits), None) + rng.i128(-1..=1)
            }
            Self::Power(bits) => (sign << bits) + rng.i128(-1..=0),
        };
        cell.clamp(least, most)
    }
}

pub fn random_row<'a>(rng: &mut Rng, inputs: impl IntoIterator<Item = &'a Rc<Input>>) -> Row {
    let shared = rng.bool().then(|| Style::random(rng));
    let slots = inputs.into_iter().flat_map(|input| input.slots());
    slots.map(|slot| shared.unwrap_or_else(|| Style::random(rng)).cell(rng, slot)).collect()
}

/// Rows for rules that share their inputs.
pub fn choose(rng: &mut Rng, fields: &[Rc<Input>], rules: &[Rc<Rule>]) -> Vec<Row> {
    let (params, stored) = (&rules[0].params, width(fields));
    let inputs = || fields.iter().chain(params);
    let slots: Vec<_> = inputs().flat_map(|input| input.slots()).collect();
    let mut rows: Vec<_> = (0..BATCH).map(|_| random_row(rng, inputs())).collect();

    for rule in rules {
        let search = Search { rule, stored, slots: &slots, most_sites: usize::MAX };
        let found = search.thresholds(rng, &rows[..BATCH]);
        rows.extend(found);
    }
    for input in inputs() {
        let at = input.at + if input.is_field { 0 } else { stored };
        let ((low, high), (least, most)) = (slots[at].range, slots[at].ty.ends());
        let mut ends = vec![least, low - 1, low, high, high + 1, most];
        ends.dedup();
        for end in ends.into_iter().filter(|end| (least..=most).contains(end)) {
            let mut row = random_row(rng, inputs());
            row[at] = end;
            rows.push(row);
        }
    }

    // A batch may choose its path for many rows at once, so one run has only ordinary values.
    // They share a sheet, which a free rule's batch takes once.
    let shared = if params.is_empty() { 0 } else { stored };
    let sheet = random_row(rng, fields);
    for _ in 0..BATCH {
        let ordinary = slots[shared..].iter().map(|slot| Style::Inside.cell(rng, *slot));
        rows.push(sheet[..shared].iter().copied().chain(ordinary).collect());
    }
    rows
}

/// Rows for one of very many rules: some at random, and both sides of one threshold.
pub fn choose_few(rng: &mut Rng, rule: &Rule) -> Vec<Row> {
    let slots: Vec<_> = rule.params.iter().flat_map(|input| input.slots()).collect();
    let mut rows: Vec<_> = (0..FEW).map(|_| random_row(rng, &rule.params)).collect();
    let found =
        Search { rule, stored: 0, slots: &slots, most_sites: 1 }.thresholds(rng, &rows[..FEW / 2]);
    rows.extend(found);
    rows
}

/// Where the ordinary rows start.
pub fn ordinary_start(rows: &[Row]) -> usize {
    rows.len() - BATCH
}

struct Search<'a> {
    rule: &'a Rule,
    stored: usize,
    slots: &'a [Slot],
    most_sites: usize,
}

impl Search<'_> {
    fn decisions(&self, row: &[Cell]) -> Decisions {
        let sheet = Stored::new(&row[..self.stored]);
        let mut frame = Frame::new(&sheet, &row[self.stored..]);
        frame.result(self.rule);
        frame.decisions
    }

    fn thresholds(&self, rng: &mut Rng, rows: &[Row]) -> Vec<Row> {
        let mut sites: Vec<(Site, Vec<(&Row, i128)>)> = Vec::new();
        for row in rows {
            for (site, outcome) in self.decisions(row) {
                match sites.iter_mut().find(|known| known.0 == site) {
                    Some((_, seen)) if std::ptr::eq(seen[seen.len() - 1].0, row) => {}
                    Some((_, seen)) => seen.push((row, outcome)),
                    None => sites.push((site, vec![(row, outcome)])),
                }
            }
        }
        if sites.len() > self.most_sites {
            sites.retain(|(_, seen)| seen.iter().any(|other| other.1 != seen[0].1));
            sites = rng.choose_multiple(sites, self.most_sites);
        }
        let mut found = Vec::new();
        for (site, mut seen) in sites {
            rng.shuffle(&mut seen);
            if let Some((other, _)) = seen.iter().find(|other| other.1 != seen[0].1) {
                found.extend(self.straddle(site, seen[0], other));
            }
        }
        found
    }

    /// Neighbouring rows on the way from `start` to `end`, across a change of outcome.
    fn straddle(&self, site: Site, (start, outcome): (&Row, i128), end: &Row) -> Vec<Row> {
        let is_same = |row: &Row| {
            self.decisions(row).into_iter().find(|other| other.0 == site) == Some((site, outcome))
        };
        let mut row = start.clone();
        let crosses = |at: &usize| {
            row[*at] = end[*at];
            start[*at] != end[*at] && !is_same(&row)
        };
        let at = (0..start.len()).find(crosses).unwrap();
        let (mut near, mut far) = (start[at], end[at]);
        while near.abs_diff(far) > 1 {
            row[at] = near.midpoint(far);
            if is_same(&row) { near = row[at] } else { far = row[at] }
        }
        // The third steps off an equality.
        let (least, most) = self.slots[at].ty.ends();
        let with = |cell| [&row[..at], &[cell], &row[at + 1..]].concat();
        [near, far, (2 * far - near).clamp(least, most)].map(with).into()
    }
}
