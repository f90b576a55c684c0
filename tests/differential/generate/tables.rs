//! Enums, tables, their rules, and rules whose body is a file.

use std::rc::Rc;

use super::Generator;
use crate::data::{Column, File, Source, loosely};
use crate::exact::Exact;
use crate::input::{Input, Shape};
use crate::rows::magnitude;
use crate::tree::{Body, Formula, Node, Role, THIS, Table, read, whole};
use crate::types::{Cell, Enum, Type};
use crate::value::{Kind, Value};

/// Enums share these, so a bare variant must be read by the type that is expected.
const VARIANTS: [&str; 9] =
    ["Fire", "Ice", "FlameSword", "DarkMagic", "Oak", "WarHammer", "Storm", "IronLongBow", "Ash"];
const COLUMNS: [&str; 7] =
    ["damage", "mana_cost", "reach", "crit_rate", "upgrades_to", "tier", "heft"];

impl Generator<'_> {
    /// The first block of a module.
    pub(super) fn tables(&mut self) {
        self.open("stat");
        self.enumeration("Element", Source::Enum);
        let source = [Source::Csv, Source::Json, Source::Inline, Source::Csv][self.number % 4];
        let table = self.enumeration("Weapon", if self.is_text { Source::Inline } else { source });
        for name in &COLUMNS[..self.rng.usize(4..=7)] {
            let ty = self.cell_type();
            let column = self.column(table, name, ty);
            self.columns.push(Rc::new(column));
        }
        if self.chance(60) {
            let column = self.column(table, "bite", Type::Dice);
            self.columns.push(Rc::new(column));
        }
        self.constant();
        self.formula_column(table);
        for keys in [table, self.any_enum()] {
            self.begin_on(Role::Method, keys);
            self.finish_rule(None);
        }
        if self.is_text {
            return;
        }
        self.file_rule();
        if self.chance(50) {
            self.open("stat");
        }
        self.file_rule();
    }

    pub(super) fn any_enum(&mut self) -> &'static Enum {
        self.enums[self.rng.usize(..self.enums.len())]
    }

    pub(super) fn enumeration(&mut self, name: &'static str, source: Source) -> &'static Enum {
        let (mut variants, mut ids) = (VARIANTS.to_vec(), Vec::from_iter(0..12));
        self.rng.shuffle(&mut variants);
        self.rng.shuffle(&mut ids);
        variants.truncate(self.rng.usize(2..=5));
        ids.truncate(if source >= Source::Csv && self.chance(50) { variants.len() } else { 0 });
        let (block, variants, ids) = (self.blocks.len() - 1, variants.leak(), ids.leak());
        let spelling = |name: &&'static str| match source {
            Source::Csv | Source::Json => &*loosely(self.rng, name).leak(),
            _ => *name,
        };
        let spellings = Vec::from_iter(variants.iter().map(spelling)).leak();
        let keys = Box::leak(Box::new(Enum { name, source, block, variants, spellings, ids }));
        self.enums.push(keys);
        keys
    }

    fn cell_type(&mut self) -> Type {
        match self.rng.u8(..12) {
            0..=3 => self.pick(&Type::INTEGERS),
            4 | 5 => Type::Decimal,
            6 => self.pick(&[Type::F32, Type::F64]),
            7 | 8 => Type::Bool,
            _ => Type::Enum(self.any_enum()),
        }
    }

    /// A value to write in a file. Fractions have two places, which no locale reads as thousands.
    fn datum(&mut self, ty: Type) -> Cell {
        let (least, most) = ty.ends();
        match ty.kind() {
            Kind::Whole if self.chance(15) => {
                (magnitude(self.rng, 64) * self.pick(&[1, -1])).clamp(least, most)
            }
            Kind::Whole => self.rng.i128(least.max(-9)..=60),
            Kind::Bool | Kind::Enum(_) | Kind::Dice => self.rng.i128(least..=most),
            _ => ty.cell(&Value::Exact(Exact::ratio(self.rng.i128(-300..=2000), 100)), None),
        }
    }

    fn column(&mut self, table: &'static Enum, name: &'static str, ty: Type) -> Column {
        let (shape, is_optional, counts) = match self.rng.u8(..10) {
            0 | 1 => (Shape::One, true, 0..=1),
            2 | 3 => (Shape::Slice, false, 0..=3),
            _ => (Shape::One, false, 1..=1),
        };
        let heading = Input { name, ty, shape, is_optional, ..Input::default() };
        let default = (heading.is_plain() && self.chance(40)).then(|| self.datum(ty));
        let is_tunable = heading.is_plain()
            && table.source >= Source::Csv
            && !matches!(ty, Type::Enum(_) | Type::Dice)
            && self.chance(50);
        let row = |_| match default {
            Some(default) if self.chance(40) => vec![default],
            _ => (0..self.rng.usize(counts.clone())).map(|_| self.datum(ty)).collect(),
        };
        Column {
            table,
            heading,
            default,
            is_tunable,
            rows: table.variants.iter().map(row).collect(),
        }
    }

    pub(super) fn may_read(&self, column: &Column) -> bool {
        !(column.is_tunable && self.scope.is_const)
    }

    /// A read of a column, mostly in the rule's own row if it has one.
    pub(super) fn cell(&mut self, column: Rc<Column>, depth: u32) -> Formula {
        let own = self
            .scope
            .params
            .first()
            .filter(|own| own.name == THIS && own.ty == Type::Enum(column.table));
        let row = match own.map(read) {
            Some(own) if self.chance(80) => own,
            _ => self.formula(Kind::Enum(column.table), depth),
        };
        let kind = column.heading.ty.kind();
        Node::Column(row, column).of_kind(kind)
    }

    pub(super) fn nonzero_column(&mut self, kind: Kind) -> Option<Formula> {
        let suits = |column: &Rc<Column>| {
            column.heading.is_plain()
                && !column.is_tunable
                && column.heading.ty.kind() == kind
                && column.rows.iter().all(|row| row[0] != 0)
        };
        let column = self
            .pick_any(self.columns.clone().into_iter().filter(suits))
            .filter(|_| self.scope.role != Role::Constant)?;
        Some(self.cell(column, 0))
    }

    /// A formula whose value is a variant.
    pub(super) fn keyed(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        Some(match self.rng.u8(..10) {
            0..=2 => self.choice(kind, depth),
            3 | 4 => self.matching(kind, depth),
            5 | 6 => {
                let x = self.formula(Kind::Whole, depth);
                let rows = self
                    .keys(&x, 3, 100)
                    .into_iter()
                    .map(|key| (whole(key), self.formula(kind, 0)))
                    .collect();
                let curve = self.pick(&["custom", "thresholds"]);
                let below = (curve == "thresholds").then(|| self.formula(kind, 0));
                Node::Table(Table { curve, x, rows, below }).of_kind(kind)
            }
            7 | 8 => self.rule_call(kind, depth, |rule| rule.role != Role::Set)?,
            _ => self.formula(kind, 0),
        })
    }

    fn begin_on(&mut self, role: Role, keys: &'static Enum) {
        self.begin(role, false);
        self.offer_roller();
        self.scope.params.push(Rc::new(Input {
            name: THIS,
            ty: Type::Enum(keys),
            ..Input::default()
        }));
        let count = self.rng.usize(..=2);
        self.add_params(count);
    }

    fn formula_column(&mut self, table: &'static Enum) {
        self.begin_on(Role::Column, table);
        // The manual gives a cell its row's columns, but not `self`.
        self.scope.hidden.push(THIS.into());
        self.scope.returns_float = self.chance(20);
        let formula = |this: &mut Self| {
            let kind = this.number_kind();
            this.formula(kind, 2)
        };
        let default = self.maybe(50, formula);
        let cells = table
            .variants
            .iter()
            .map(|_| self.maybe(if default.is_some() { 60 } else { 100 }, formula))
            .collect();
        let result = self.result_type(30.0);
        self.finish_rule(Some((result, Body::Cells(cells, default))));
    }

    fn file_rule(&mut self) {
        self.begin(Role::Free, false);
        let (result, has_gaps) = (self.cell_type(), self.chance(70));
        self.scope.is_optional = has_gaps && self.chance(40);
        self.scope.returns_float = result.kind().is_float();
        let mut combinations = vec![Vec::new()];
        for _ in 0..self.rng.usize(1..=3) {
            let keys = self.file_param(has_gaps);
            combinations = combinations
                .iter()
                .flat_map(|row| keys.iter().map(|key| [&row[..], &[*key]].concat()))
                .collect();
        }
        let params = &self.scope.params;
        let is_wide =
            params.len() > 1 && params[params.len() - 1].ty != Type::Bool && self.rng.bool();
        let empty = (result.kind() == Kind::Whole && self.chance(40)).then(|| self.datum(result));
        let mut rows = Vec::new();
        // The first combination is in range, and stays so that the file has a row.
        for keys in combinations {
            let is_gap = !rows.is_empty() && (has_gaps || empty.is_some()) && self.chance(30);
            if !is_gap || is_wide || !has_gaps || self.chance(30) {
                rows.push((keys, (!is_gap).then(|| self.datum(result))));
            }
        }
        self.rng.shuffle(&mut rows);
        let kind = if result == Type::F32 { Kind::Double } else { result.kind() };
        let missing = (has_gaps && !self.scope.is_optional).then(|| self.formula(kind, 1));
        self.finish_rule(Some((result, Body::File(File { rows, is_wide, missing, empty }))));
    }

    /// Adds a parameter, and returns the keys that the file has for it.
    fn file_param(&mut self, has_gaps: bool) -> Vec<Cell> {
        let (integer, keys) = (self.pick(&Type::INTEGERS), Type::Enum(self.any_enum()));
        let ty = self.pick(&[integer, integer, integer, keys, keys, Type::Bool]);
        let (mut param, (least, most)) = (self.unranged(ty, false), ty.ends());
        let mut keys = Vec::new();
        if ty != integer {
            keys.extend(least..=most);
        } else if has_gaps && self.chance(50) {
            keys.extend([0, 1].into_iter().chain((0..3).map(|_| self.datum(ty))));
            keys.sort_unstable();
            keys.dedup();
        } else {
            let low = self.rng.i128(least.max(-3)..=3);
            let high = low + self.rng.i128(1..=3);
            (param.low, param.high) = (Some(whole(low)), Some(whole(high)));
            keys.extend(low..=high);
            keys.extend(
                [low - 1, high + 2].into_iter().filter(|key| *key >= least && self.rng.bool()),
            );
        }
        self.scope.params.push(Rc::new(param));
        keys
    }
}
