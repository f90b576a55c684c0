//! The ranges of a sheet's fields. A bound that names something becomes a def of its own.

use std::rc::Rc;

use super::builder::Builder;
use crate::diagnostic::Lint;
use crate::elaborate::context::{Built, Reported};
use crate::model::{
    Callable, DefId, IntType, Limit, Parameter, Role, Scalar, SheetId, Symbol, Target, Type,
};
use crate::syntax::{self, Expr, Name, Struct, Use};

impl<'a> Builder<'a> {
    /// The sheets that this block declares.
    pub(super) fn local_sheets(&self) -> Vec<(SheetId, &'a Struct)> {
        let sheets = self.program.sheets.iter_enumerated();
        sheets
            .filter_map(|(id, sheet)| Some((id, &self.block.structs[sheet.declaration?])))
            .collect()
    }

    pub(super) fn names_nothing(&self, expr: &Expr, sheet: SheetId) -> bool {
        let mut names_nothing = true;
        expr.each_name(&mut |name, usage| {
            let members = &self.program.sheets[sheet].members;
            let symbols = &self.program.symbols;
            let is_loose = name.in_string && symbols.get(&name.text).is_none();
            let spellings =
                if is_loose { symbols.like(&name.text) } else { std::slice::from_ref(&name.text) };
            let is_member = members.get(&name.text).is_some()
                || is_loose && !members.like(&name.text).is_empty();
            names_nothing &= match spellings.iter().find_map(|spelling| symbols.get(spelling)) {
                Some(symbol) => matches!(symbol, Symbol::Literal(_)) && !is_member,
                None => usage == Use::Called && self.built_ins.contains(&&*name.text) && !is_member,
            };
        });
        names_nothing
    }

    pub(super) fn constant_limits(
        &mut self,
        range: &syntax::Range,
        ty: &Type,
        allowed: &[Lint],
    ) -> Built<[Limit; 2]> {
        self.constants(allowed, |cx| {
            let bounds = cx.bounds(range, ty)?;
            Ok([cx.limit(bounds[0], range.span)?, cx.limit(bounds[1], range.span)?])
        })
    }

    /// A helper of a sheet, named after its field.
    pub(super) fn add_field_def(
        &mut self,
        purpose: &str,
        role: Role,
        sheet: SheetId,
        field: &syntax::Field,
        result: Scalar,
    ) -> DefId {
        let name = &field.input.name;
        let name =
            Name { text: format!("__statblock_{purpose}_{}", name.text).into(), ..name.clone() };
        let id = self.add_def(name, role, vec![self.receiver(sheet)], Type::Scalar(result));
        let on_struct = self.program.sheets[sheet]
            .declaration
            .iter()
            .flat_map(|&item| &self.block.structs[item].preamble.allowed);
        self.program.defs[id].allowed = on_struct.chain(&field.preamble.allowed).copied().collect();
        id
    }

    pub(super) fn bound_fields(&mut self) {
        let sheets = self.local_sheets();
        let mut computed = Vec::new();
        for (sheet, item) in &sheets {
            for (position, field) in item.fields.iter().enumerate() {
                let limits = self.field_limits(*sheet, position, field, &mut computed);
                self.program.sheets[*sheet].fields[position].limits =
                    limits.unwrap_or([Limit::Error, Limit::Error]);
            }
        }
        for (def, expr, scalar) in computed {
            let result = self.program.defs[def].result.scalar();
            self.build_def(def, &[], |cx| {
                let bound = cx.bound(expr, scalar)?;
                Ok(cx.graph.saturate(bound, result.ok_or(Reported)?))
            });
        }
        for (sheet, item) in &sheets {
            for (position, field) in
                item.fields.iter().enumerate().filter(|(_, field)| field.input.range.is_some())
            {
                self.add_clamp(*sheet, position, field);
            }
        }
    }

    fn field_limits<'s>(
        &mut self,
        sheet: SheetId,
        position: usize,
        field: &'s syntax::Field,
        computed: &mut Vec<(DefId, &'s Expr, Scalar)>,
    ) -> Built<[Limit; 2]> {
        let Some(range) = &field.input.range else { return Ok([Limit::Open, Limit::Open]) };
        let ty = self.program.sheets[sheet].fields[position].ty.clone();
        let allowed = &field.preamble.allowed;
        // An upper bound on the user's own number type may be past what an `f64` holds.
        let is_known = |builder: &Self, end: &Expr| {
            let is_upper = range.hi.as_ref().is_some_and(|hi| hi.span == end.span);
            builder.names_nothing(end, sheet) && !(is_upper && ty.element() == Some(Scalar::CUSTOM))
        };
        if range.lo.iter().chain(&range.hi).all(|end| is_known(self, end)) {
            return self.constant_limits(range, &ty, allowed);
        }
        let scalar = self.constants(allowed, |cx| cx.ranged_type(range, &ty))?;
        // Wider than the field, so that a percentage of the bound is a percentage of its true value.
        let result = match scalar {
            Scalar::Int(int) if int != IntType::U64 => Scalar::Int(IntType::I64),
            scalar => scalar,
        };
        let [lo, hi] = [("lower", &range.lo), ("upper", &range.hi)].map(|(side, end)| match end {
            None => Ok(Limit::Open),
            Some(end) if is_known(self, end) => self.constants(allowed, |cx| {
                let bound = cx.bound(end, scalar)?;
                cx.limit(Some(bound), end.span)
            }),
            Some(end) => {
                let def =
                    self.add_field_def(side, Role::Bound(sheet, position), sheet, field, result);
                computed.push((def, end, scalar));
                let parameters = vec![self.receiver(sheet)];
                Ok(Limit::Computed(Rc::new(Callable {
                    shown: Default::default(),
                    parameters,
                    result: Type::Scalar(result),
                    is_const: true,
                    target: Target::Local(def),
                })))
            }
        });
        Ok([lo?, hi?])
    }

    fn add_clamp(&mut self, sheet: SheetId, position: usize, declared: &syntax::Field) {
        let field = self.program.sheets[sheet].fields[position].clone();
        let (Some(scalar), span) =
            (field.ty.element().filter(|scalar| scalar.key().is_none()), declared.input.name.span)
        else {
            return;
        };
        let def = self.add_field_def("hold", Role::Clamp(sheet), sheet, declared, scalar);
        self.program.defs[def]
            .parameters
            .push(Parameter::new(&"value".into(), Type::Scalar(scalar)));
        self.build_def(def, &[], |cx| cx.clamp_as_field(&field, scalar, span));
        self.program.sheets[sheet].fields[position].clamp = Some(def);
    }
}
