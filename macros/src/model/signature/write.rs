use std::fmt::{Display, Write};

use super::{KINDS, SPACE, VERSION, plain_ops};
use crate::model::{
    DefId, Foreign, ForeignId, Limit, Op, Parameter, Program, RustType, Set, SetId, Sheet, SheetId,
    Target, Template, Type, Wording,
};
use crate::number::{End, Range, Ratio, Value};
use crate::syntax::Step;

#[derive(Clone, Copy)]
pub enum Exported {
    Rule(DefId),
    Set(SetId),
    Sheet(SheetId),
    Tunable(ForeignId),
}

#[derive(Default)]
pub struct Export {
    pub signature: String,
    /// The types that importers name by position.
    pub mentions: Vec<RustType>,
}

/// Gives each def's result, or `None` if it has an error; and then the same with tunables as constants.
pub type Ranges<'a> = &'a dyn Fn(DefId) -> [Option<Range>; 2];

/// `block` tells this block from any other.
pub fn export(program: &Program, block: u64, item: Exported, ranges: Ranges<'_>) -> Export {
    let mut writer = Writer { program, ranges, export: Export::default() };
    writer.word(format_args!("{VERSION} {block}"));
    match item {
        Exported::Rule(def) => {
            writer.word("rule");
            writer.def(def);
        }
        Exported::Tunable(id) => {
            let Foreign { result, range, fixed_range, .. } = &program.foreigns[id];
            writer.word(format_args!("tunable 0 {result}"));
            writer.range(range.as_ref());
            writer.word("false false");
            writer.range(fixed_range.as_ref());
        }
        Exported::Set(set) => writer.set(&program.sets[set]),
        Exported::Sheet(sheet) => writer.sheet(&program.sheets[sheet]),
    }
    writer.export
}

struct Writer<'a> {
    program: &'a Program,
    ranges: Ranges<'a>,
    export: Export,
}

impl Writer<'_> {
    fn word(&mut self, word: impl Display) {
        // Writing to a string cannot fail.
        _ = write!(self.export.signature, "{word} ");
    }

    fn text(&mut self, text: &str) {
        self.word(format_args!("{SPACE}{}", text.replace(char::is_whitespace, SPACE)));
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.word(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    fn ratio(&mut self, ratio: &Ratio) {
        self.word(format_args!("{}/{}", ratio.numerator(), ratio.denominator()));
    }

    fn optional_ratio(&mut self, ratio: Option<&Ratio>) {
        match ratio {
            Some(ratio) => self.ratio(ratio),
            None => self.word("-"),
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(flag) => self.word(flag),
            Value::Exact(exact) => self.ratio(exact),
            Value::Float(float) => self.word(float.to_bits()),
        }
    }

    fn range(&mut self, range: Option<&Range>) {
        match range {
            None => self.word("lost"),
            Some(Range::Opaque) => self.word("opaque"),
            Some(Range::Float(range)) => self.word(format_args!(
                "float {} {} {}",
                range.lo.to_bits(),
                range.hi.to_bits(),
                range.nan
            )),
            Some(Range::Exact(interval)) => {
                self.word("exact");
                for part in
                    [End::finite(&interval.lo), End::finite(&interval.hi), interval.hole.as_ref()]
                {
                    self.optional_ratio(part);
                }
            }
        }
    }

    fn rust_type(&mut self, rust: &RustType) {
        self.word(format_args!("{} {}", rust.name, self.export.mentions.len()));
        self.export.mentions.push(rust.clone());
    }

    fn ty(&mut self, ty: &Type) {
        match ty {
            Type::Scalar(scalar) => self.word(scalar),
            Type::Store(_) => self.word("store"),
            Type::Other(name) => {
                self.word(format_args!("other {}", name.replace(char::is_whitespace, "")))
            }
            Type::Array(scalar, rust) => {
                self.word(format_args!("array {scalar}"));
                self.rust_type(rust);
            }
            Type::Enum(rust) | Type::Sheet(_, rust) => {
                self.word(if matches!(ty, Type::Enum(_)) { "enum" } else { "sheet" });
                self.rust_type(rust);
            }
        }
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        self.list(parameters, |writer, parameter| {
            writer.word(&parameter.name);
            writer.ty(&parameter.ty);
        });
    }

    /// Leaves out `self`.
    fn def(&mut self, id: DefId) {
        let def = &self.program.defs[id];
        self.parameters(&def.parameters[def.sheet().iter().len()..]);
        self.ty(&def.result);
        let [range, fixed_range] = (self.ranges)(id);
        self.range(range.as_ref());
        self.word(format_args!("{} {}", def.is_const, def.calls_extern));
        self.range(fixed_range.as_ref().filter(|_| def.reads_tunable));
    }

    fn named_def(&mut self, id: DefId) {
        self.word(&self.program.defs[id].name.text);
        self.def(id);
    }

    fn sheet(&mut self, sheet: &Sheet) {
        self.word("sheet");
        self.rust_type(&sheet.rust);
        self.list(&sheet.fields, |writer, field| {
            writer.word(&field.name);
            writer.ty(&field.ty);
            field.limits.iter().for_each(|limit| writer.limit(limit));
        });
        self.list(&sheet.groups, |writer, group| {
            writer.word(format_args!("{} {} {}", group.name, group.scalar, group.fold.keyword()));
            writer.value(&group.start);
            group.limits.iter().for_each(|limit| writer.limit(limit));
        });
        self.list(&sheet.stats, |writer, &stat| writer.named_def(stat));
    }

    fn limit(&mut self, limit: &Limit) {
        match limit {
            Limit::Open => self.word("open"),
            Limit::Constant(value) => {
                self.word("constant");
                self.value(value);
            }
            Limit::Computed(bound) if let Target::Local(def) = bound.target => {
                self.word("computed");
                self.named_def(def);
            }
            Limit::Computed(_) | Limit::Lost => self.word("lost"),
        }
    }

    fn set(&mut self, set: &Set) {
        self.word(format_args!("set {}", set.is_const));
        self.parameters(&set.parameters);
        let Some(local) = set.local.as_ref().filter(|local| (self.ranges)(local.body)[0].is_some())
        else {
            return self.word("0 0");
        };
        self.list(&local.links, |writer, &link| writer.named_def(link));
        self.list(&local.exported, |writer, template| writer.template(template, &local.links));
    }

    fn template(&mut self, template: &Template, links: &[DefId]) {
        let plain = plain_ops();
        self.list(template.graph.nodes(), |writer, node| {
            writer.word(KINDS.iter().position(|kind| *kind == node.kind).unwrap_or_default());
            writer.list(&node.operands, |writer, operand| writer.word(operand));
            writer.op(&node.op, &plain, links);
        });
        self.list(&template.contributions, |writer, contribution| {
            let Wording { label, condition, effects, amounts } = &*contribution.wording;
            writer.list(label.as_slice(), |writer, label| writer.word(label));
            writer.text(condition);
            writer.text(effects);
            writer.list(amounts, |writer, amount| writer.text(amount));
            writer.word(format_args!("{} {}", contribution.is_open, contribution.holds));
            writer.list(contribution.times.as_slice(), |writer, times| writer.word(times));
            writer.list(&contribution.amounts, |writer, (step, amount)| {
                writer.word(format_args!("{} {amount}", Step::keyword(*step)));
            });
        });
    }

    fn op(&mut self, op: &Op, plain: &[Op], links: &[DefId]) {
        match op {
            Op::Const(value) => {
                self.word("const");
                self.value(value);
            }
            Op::Rank(values) | Op::Lookup(values) => {
                self.word(if matches!(op, Op::Rank(_)) { "rank" } else { "lookup" });
                self.list(values, Self::value);
            }
            Op::Parameter(index) => self.word(format_args!("parameter {index}")),
            Op::Call(def) => {
                self.word(format_args!("link {}", links.binary_search(def).unwrap_or(links.len())))
            }
            Op::FloatToInt(int) => self.word(format_args!("int {int}")),
            Op::Counter(_) => self.word("counter"),
            _ => self.word(plain.iter().position(|known| known == op).unwrap_or(plain.len())),
        }
    }
}
