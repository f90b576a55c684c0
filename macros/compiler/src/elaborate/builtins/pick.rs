//! `pick`: a variant, by whole weights.

use super::call::Call;
use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::limits::COPIED_ROWS;
use crate::model::{Fold, IntType, KeyType, Kind, NodeId, Op, Question, Scalar};
use crate::syntax::{Expr, ExprKind, Name};

impl Context<'_> {
    pub(super) fn pick(&mut self, call: &Call<'_>) -> Built<Term> {
        let (over, weight) = (call.required(0)?, call.required(1)?);
        let (variable, key) = match &over.kind {
            ExprKind::Each(variable, items) if let Some(key) = self.enum_named(items)? => {
                (variable, key)
            }
            _ => {
                return self.fail(
                    Diagnostic::error(over.span, "expected a name, and the enum or table that it runs over")
                        .help("write `pick(e in Loot, e.weight)`, and if another block declares it, add `use Loot;`"),
                );
            }
        };
        let count = self.graph.whole(key.count as i128);
        let counter = self.graph.counter(&[count]);
        let row = self.in_order_of_key(key, counter);
        let each = self.weight_of(variable, key, row, weight)?;
        self.check(weight.span, each, Question::IsAtLeast(0, "a weight"));
        let total = self.total_weight(variable, key, weight, [counter, row, each])?;
        self.check(weight.span, total, Question::IsTotalWeight);

        let (lent, each) =
            (self.lend(call.span)?, self.graph.saturate(each, Scalar::Int(IntType::U32)));
        let operands = [counter, each, self.narrowing.path_condition(), lent];
        let position = self.graph.add(Op::Pick, &operands, Kind::Whole);
        self.note_roll(lent, position, Some(call.name.into()), call.span);
        let row = self.in_order_of_key(key, position);
        Ok(self.rolled(Term::shaped(row, Kind::Opaque, call.span, Shape::Key(key)), call.name))
    }

    /// The row at a position among the sorted keys, so that reordering a file changes no replay.
    fn in_order_of_key(&mut self, key: KeyType, position: NodeId) -> NodeId {
        let mut rows = Vec::from_iter(0..key.count);
        rows.sort_by_key(|&row| &self.program.enums[key.id].rows[row].key);
        if rows.is_sorted() {
            return position;
        }
        let rows = Vec::from_iter(rows.into_iter().map(|row| self.graph.whole(row as i128)));
        self.graph.pick(position, &rows)
    }

    fn weight_of(
        &mut self,
        variable: &Name,
        key: KeyType,
        row: NodeId,
        weight: &Expr,
    ) -> Built<NodeId> {
        let item = Term::shaped(row, Kind::Opaque, variable.span, Shape::Key(key));
        self.locals.push((variable.text.clone(), Ok(item)));
        let outer = std::mem::replace(&mut self.is_weighing, true);
        let weight = self.whole_number(weight, "a weight");
        self.is_weighing = outer;
        self.locals.pop();
        Ok(weight?.node)
    }

    /// A node whose range holds the total. It is never computed.
    fn total_weight(
        &mut self,
        variable: &Name,
        key: KeyType,
        weight: &Expr,
        [counter, row, each]: [NodeId; 3],
    ) -> Built<NodeId> {
        let zero = self.graph.whole(0);
        let total = if key.count <= COPIED_ROWS && !self.is_weighing {
            (0..key.count).try_fold(zero, |total, row| {
                let row = self.graph.whole(row as i128);
                let own = self.quietly(|cx| cx.weight_of(variable, key, row, weight));
                // A row may fail for being a constant, as a clamp whose ends cross does.
                let own = self.graph.binary(Op::Max, own.unwrap_or(each), zero);
                Ok::<_, Reported>(self.graph.binary(Op::Add, total, own))
            })?
        } else {
            self.graph.fold_over(Fold::Sum, counter, each)
        };
        // Some row has the greatest value of a column.
        let column = self.column_at(each).filter(|_| self.graph[each].operands[1] == row);
        let greatest = column.and_then(|column| {
            self.program.foreigns[column.access].range.as_ref()?.exact()?.hi.finite().cloned()
        });
        let greatest = greatest.map(|greatest| self.graph.exact(greatest));
        Ok(self.graph.clamp(total, greatest, None))
    }
}
