//! What an explanation must keep of a call, to explain that call too.

use super::code::{Input, Operation, ValueId};
use super::nodes::Lowering;
use crate::model::{DefId, ForeignId, Form, Member, NodeId, Op, Program, Role, Scalar, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Local(DefId),
    Imported(ForeignId),
}

/// How one argument is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Sheet(ValueId),
    /// A scalar or an `Option` of one, which a `Value` holds exactly.
    Value(ValueId),
    Tags(ValueId),
    /// A field of any other type, which is kept by reference.
    Field(Input),
    /// The roller at this site, whose faces are replayed.
    Roller(usize),
}

impl Argument {
    pub fn value(self) -> Option<ValueId> {
        match self {
            Self::Sheet(value) | Self::Value(value) | Self::Tags(value) => Some(value),
            Self::Field(_) | Self::Roller(_) => None,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Opening {
    /// Any stat of this sheet that takes only `&self`.
    Stats(ValueId),
    Call(Callee, Vec<Argument>),
}

impl Opening {
    pub fn values(&self) -> Vec<ValueId> {
        match self {
            Self::Stats(sheet) => vec![*sheet],
            Self::Call(_, arguments) => {
                arguments.iter().filter_map(|argument| argument.value()).collect()
            }
        }
    }

    /// How many of a recording's sources it takes.
    pub fn sources(&self) -> usize {
        if let Self::Call(_, arguments) = self { 1 + arguments.len() } else { 1 }
    }
}

impl Callee {
    /// The callee of a node, if it is one that can be explained.
    pub fn of(program: &Program, op: &Op) -> Option<Self> {
        match *op {
            Op::Call(def) if let Role::Cell(_) = program.defs[def].role => {
                program.defs.position(|column| column.cells.contains(&def)).map(Self::Local)
            }
            Op::Call(def) | Op::Member(Member::Stat(def)) => {
                program.defs[def].rule().and(program.defs[def].root).map(|_| Self::Local(def))
            }
            Op::Foreign(id) => {
                matches!(program.foreigns[id].form, Form::Function(_) | Form::Method(_))
                    .then_some(Self::Imported(id))
            }
            _ => None,
        }
    }

    pub fn parameters(self, program: &Program) -> Vec<&Type> {
        match self {
            Self::Local(def) => {
                program.defs[def].parameters.iter().map(|parameter| &parameter.ty).collect()
            }
            Self::Imported(id) => program.foreigns[id].parameters.iter().collect(),
        }
    }

    /// Its name, if it is a stat or a rule on an enum.
    pub fn method(self, program: &Program) -> Option<&str> {
        match self {
            Self::Local(def) => {
                (program.defs[def].receivers() > 0).then_some(&program.defs[def].name.text)
            }
            Self::Imported(id) if let Form::Method(name) = &program.foreigns[id].form => Some(name),
            Self::Imported(_) => None,
        }
    }
}

impl Lowering<'_, '_> {
    /// `None` if the node is no call, or has an argument that an explanation cannot keep.
    pub fn opening(&mut self, call: NodeId) -> Option<Opening> {
        let (program, def) = (self.environment.program, self.def);
        let (node, callee) = (&def.graph[call], Callee::of(program, &def.graph[call].op)?);
        let types = callee.parameters(program);
        let operands = node.operands.get(node.operands.len().checked_sub(types.len())?..)?;
        let argument = |(&operand, ty): (&NodeId, &&Type)| {
            let value = self.in_type(operand, ty);
            Some(match (ty, &self.builder.values[value].operation) {
                (Type::Sheet(Some(_), _), _) => Argument::Sheet(value),
                (Type::Scalar(scalar) | Type::Optional(scalar), _) if *scalar != Scalar::CUSTOM => {
                    Argument::Value(value)
                }
                (Type::Enum(rust), _) if &*rust.name == "Tags" => Argument::Tags(value),
                (_, &Operation::Reach(site)) => Argument::Roller(site),
                (Type::List(list), _) if list.is_reference => return None,
                (Type::Sheet(..), _) => return None,
                (_, &Operation::Input(field @ Input::Member(_, Member::Field(..)))) => {
                    Argument::Field(field)
                }
                _ => return None,
            })
        };
        let arguments = operands.iter().zip(&types).map(argument).collect::<Option<Vec<_>>>()?;
        Some(match (arguments.as_slice(), callee.method(program)) {
            (&[Argument::Sheet(sheet)], Some(_)) => Opening::Stats(sheet),
            _ => Opening::Call(callee, arguments),
        })
    }
}
