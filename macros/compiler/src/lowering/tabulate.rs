//! Computes a progression at compile time, so that a call is one read of a table.

use index_vec::IndexVec;

use super::builder::{Bounds, Builder};
use super::code::{Input, Operation, ValueId};
use super::exact::Exact;
use super::outside::repr_of;
use crate::model::{Def, DefId, Evaluator, MILLION, NodeId, Op, Program, Scalar, Stop};
use crate::number::{Int, Range, Ratio, Rounding, Value};

/// The values of one parameter.
struct Axis {
    parameter: usize,
    lo: i128,
    length: usize,
}

pub struct Domain {
    axes: Vec<Axis>,
    pub rows: usize,
}

impl Domain {
    /// `None` unless every parameter that the def reads is a whole number or a bool.
    pub fn of(def: &Def, ranges: &IndexVec<NodeId, Range>) -> Option<Self> {
        let is_needed = def.graph.reachable(&[def.root?], |_| false);
        let mut domain = Self { axes: Vec::new(), rows: 1 };
        for (node, _) in def.graph.nodes().iter().zip(is_needed).filter(|(_, is_needed)| *is_needed)
        {
            let Op::Parameter(parameter) = node.op else { continue };
            def.parameters[parameter]
                .ty
                .scalar()
                .filter(|scalar| matches!(scalar, Scalar::Int(_) | Scalar::Bool))?;
            let clamped = ranges[def.notes.clamped_parameters[parameter]?].exact()?;
            let [lo, hi] = [
                clamped.lo.finite()?.numerator().to_i128()?,
                clamped.hi.finite()?.numerator().to_i128()?,
            ];
            let length = (hi - lo + 1).try_into().ok()?;
            domain.rows = domain.rows.checked_mul(length)?;
            domain.axes.push(Axis { parameter, lo, length });
        }
        Some(domain)
    }

    /// Returns the code and its result.
    pub fn tabulate(
        &self,
        program: &Program,
        id: DefId,
        result: Scalar,
        steps: u64,
    ) -> Result<(Builder, ValueId), Stop> {
        let def = &program.defs[id];
        let mut evaluator = Evaluator::new(program, steps);
        let mut arguments = vec![Value::Bool(false); def.parameters.len()];
        let mut results = Vec::with_capacity(self.rows);
        for row in 0..self.rows {
            let mut rest = row;
            for axis in self.axes.iter().rev() {
                let value = axis.lo + (rest % axis.length) as i128;
                let is_bool = def.parameters[axis.parameter].ty.scalar() == Some(Scalar::Bool);
                arguments[axis.parameter] =
                    if is_bool { Value::Bool(value != 0) } else { Int::Small(value).into() };
                rest /= axis.length;
            }
            results.push(evaluator.call(id, &arguments)?);
        }

        let mut builder = Builder::of(program);
        let row = self.row(&mut builder, def);
        let value = if result.kind().is_exact() {
            let unit = if result == Scalar::Decimal { MILLION } else { Ratio::ONE };
            let items = results
                .iter()
                .filter_map(Value::exact)
                .map(|value| (value * &unit).round(Rounding::Trunc))
                .collect::<Vec<_>>();
            let numerator = builder.int_table(row, items);
            builder.stored(&Exact { scale: unit.reciprocal(), ..Exact::whole(numerator) }, result)
        } else {
            builder.plain_table(row, &results, repr_of(&def.result))
        };
        Ok((builder, value))
    }

    fn row(&self, builder: &mut Builder, def: &Def) -> ValueId {
        let (zero, one) = (builder.small(0), builder.small(1));
        self.axes.iter().fold(zero, |row, axis| {
            let ty = &def.parameters[axis.parameter].ty;
            let input = builder.declared(
                Operation::Input(Input::Parameter(axis.parameter)),
                Vec::new(),
                ty,
            );
            let number = if ty.scalar() == Some(Scalar::Bool) {
                builder.select(input, one, zero)
            } else {
                input
            };
            let clamped = builder.clamp(
                number,
                &Bounds::new(axis.lo.into(), (axis.lo + axis.length as i128 - 1).into()),
            );
            let offset = builder.plus(clamped, &(-axis.lo).into());
            let start = builder.times(row, &(axis.length as i128).into());
            builder.add(start, offset)
        })
    }
}
