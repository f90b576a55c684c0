//! The operations that rustc would resolve: the members of lent items, and the columns of the text's own tables.

use statblock::__private::lent::{Call, Datum, Lent, Member, Thunk};
use statblock_compiler::lowering::ValueId;
use statblock_compiler::model::{self, Arity, Data, Foreign, ForeignId, Form, Scalar, Type};
use statblock_compiler::{Diagnostic, Span};

use super::assembler::{Life, Operand};
use super::dice::dice_of;
use super::routine::{Body, Routine};
use super::values::{Held, Origin};
use super::{LENT_CALL, Shared, Translated};
use crate::machine::{Constant, Op, Place, Produced};

/// Whether a compiled rule can only be given the game's own value, and not a list that text has made.
fn needs_own(ty: &Type) -> bool {
    ty.list().is_some_and(|list| {
        list.is_reference
            || list.form == model::ListForm::Option
            || !matches!(list.item, Type::Scalar(_) | Type::Optional(_))
    })
}

fn is_list(ty: &Type) -> bool {
    matches!(ty, Type::Array(..) | Type::List(_))
}

fn cell(datum: &model::Datum, scalar: Option<Scalar>) -> Constant {
    match (datum, scalar) {
        (model::Datum::Count(count), _) => Constant::Word(*count as u64),
        (model::Datum::Float(float), Some(Scalar::F64)) => Constant::Word(float.to_bits()),
        (model::Datum::Float(float), _) => Constant::Word((*float as f32).to_bits().into()),
        (model::Datum::Dice(dice), _) => Constant::Dice(dice_of(dice)),
        (model::Datum::List(items), _) => {
            Constant::List(items.iter().map(|item| cell(item, scalar)).collect())
        }
        (model::Datum::Absent | model::Datum::Text(_), _) => Constant::Absent,
    }
}

/// A column has an item for each row. An `Option` of dice is a list, like that of any other object.
fn column(data: &Data) -> Constant {
    let row = |datum| match cell(datum, data.scalar) {
        Constant::Absent if data.is_dice => Constant::List(Vec::new()),
        dice if data.is_dice && data.arity == Arity::Optional => Constant::List(vec![dice]),
        other => other,
    };
    Constant::List(data.cells.iter().map(row).collect())
}

impl Shared<'_> {
    /// The lent sheet or enum that a value of this type is.
    pub fn lent_type(&self, ty: &Type) -> Option<&'static Lent> {
        let rust = match *ty {
            Type::Sheet(Some(id), _) | Type::Nested(Some(id), _) => &self.program.sheets[id].rust,
            _ => &self.program.enums[ty.scalar()?.key()?.id].rust,
        };
        let model::Spelling::Imported(import) = rust.spelling else { return None };
        self.lent.get(import.index()).copied()
    }

    pub fn member(&self, foreign: &Foreign) -> Option<Member> {
        let (owner, name) = match &foreign.form {
            Form::Function(import) | Form::ImportedTunable(import) => {
                (*self.lent.get(import.index())?, "")
            }
            Form::Link(import, name) => (*self.lent.get(import.index())?, &**name),
            Form::Method(name) | Form::Field(name) => {
                (self.lent_type(foreign.parameters.first()?)?, &**name)
            }
            _ => return None,
        };
        owner.members.iter().find(|(own, _)| *own == name).map(|(_, member)| *member)
    }
}

impl<'c> Routine<'_, 'c> {
    /// Notes that a list goes to compiled code by reference.
    pub fn lend(&mut self, list: &Held, span: Span) -> Translated<()> {
        match list.origin() {
            Origin::Game => {}
            Origin::Caller(position) => self.lends.push(position),
            Origin::Text => {
                let message = "a compiled rule cannot borrow a list that has a range, or that this text writes";
                return Err(Diagnostic::error(span, message)
                    .help("go over the items here, with `sum` or the like"));
            }
        }
        Ok(())
    }

    /// Adds a general instruction that gives a value of this type.
    pub fn general(
        &mut self,
        steps: u64,
        operands: &[Held],
        (ty, origin): (&Type, Origin),
        work: impl for<'a> Fn(
            crate::machine::Operands<'a, '_>,
            &mut dyn statblock::Roller,
        ) -> Produced<'a>
        + Send
        + Sync
        + 'static,
    ) -> Held {
        let (operands, result) =
            (self.out.places_of(operands), self.out.place_for(ty, Life::Temporary));
        let held = Held::at(&result, origin);
        self.out.general(steps, operands, result, work);
        held
    }

    pub fn foreign(
        &mut self,
        body: &Body<'c>,
        id: ForeignId,
        values: &[ValueId],
        arguments: &[Held],
    ) -> Translated<Held> {
        let foreign = &self.shared.program.foreigns[id];
        match &foreign.form {
            Form::Access(access) => self.access(*access, foreign, arguments),
            Form::Dice(form) => Ok(self.on_dice(body, form, foreign, values, arguments)),
            Form::Readings { .. } => Ok(Held::Readings(arguments.to_vec())),
            Form::Total(read) => Ok(self.total(body, read, foreign, values, arguments)),
            _ if let Some(data) = self.own_column(id) => {
                let known = self.shared.columns.get(&id).copied();
                let position = known.unwrap_or_else(|| self.shared.constant(column(data)));
                self.shared.columns.insert(id, position);
                Ok(self.general(4, arguments, (&foreign.result, Origin::Text), move |given, _| {
                    Produced::Datum(
                        given.code.constants[position].datum().item(given.word(0) as usize),
                    )
                }))
            }
            _ => {
                let member = self.shared.member(foreign).ok_or_else(|| {
                    Diagnostic::error(foreign.span, "loaded text cannot use this").note(
                        "it takes or gives a type of the game's own, which only compiled rules can",
                    )
                })?;
                self.member(member, foreign, arguments)
            }
        }
    }

    fn own_column(&self, id: ForeignId) -> Option<&'c Data> {
        let program = self.shared.program;
        let key = program.foreigns[id].parameters.first()?.scalar()?.key()?;
        program.enums[key.id].columns.iter().find(|column| column.access == id)?.data.as_ref()
    }

    fn member(
        &mut self,
        member: Member,
        foreign: &Foreign,
        arguments: &[Held],
    ) -> Translated<Held> {
        let result = (&foreign.result, Origin::Game);
        let input = match arguments {
            [Held::Object(register, _)] if self.is_entry => {
                self.shared.inputs.iter().position(|(own, _)| own == register)
            }
            _ => None,
        };
        Ok(match (member, input) {
            (Member::Word(position), Some(input)) => {
                Operand::Register(self.shared.inputs[input].1[position]).into()
            }
            (Member::Stored(position), Some(input))
                if foreign.result.scalar().is_some() && !foreign.calls_extern =>
            {
                self.out.spend(LENT_CALL);
                self.out.add(Op::Member, &[], &[input as u64, position as u64]).into()
            }
            (Member::Word(position) | Member::Stored(position), _) => {
                self.general(LENT_CALL, arguments, result, move |given, _| {
                    Produced::Datum(match given.datum(0) {
                        Datum::Sheet(sheet) => sheet.member(position),
                        _ => Datum::Absent,
                    })
                })
            }
            (Member::Column(cells), _) => {
                let cells = cells();
                self.general(4, arguments, result, move |given, _| {
                    Produced::Datum(cells.item(given.word(0) as usize))
                })
            }
            (Member::Call(thunk), _) => self.lent_call(thunk, foreign, arguments)?,
        })
    }

    fn lent_call(
        &mut self,
        thunk: Thunk,
        foreign: &Foreign,
        arguments: &[Held],
    ) -> Translated<Held> {
        for (argument, _) in
            arguments.iter().zip(&foreign.parameters).filter(|(_, ty)| needs_own(ty))
        {
            self.lend(argument, foreign.span)?;
        }
        let lists = Vec::from_iter(foreign.parameters.iter().map(is_list));
        Ok(self.general(
            LENT_CALL,
            arguments,
            (&foreign.result, Origin::Game),
            move |given, roller| {
                let argument = |position| match lists.get(position) {
                    Some(true) => given.list(position),
                    _ => given.datum(position),
                };
                Produced::Datum(thunk(Call(&argument), roller, None).unwrap_or(Datum::Absent))
            },
        ))
    }

    pub fn clamped_item(&mut self, given: &[Held], item: Place<u32>) -> Held {
        let (operands, held) = (self.out.places_of(given), Held::at(&item, given[0].origin()));
        self.out.general(4, operands, item, |given, _| {
            let last = given.list(0).length().saturating_sub(1) as u64;
            Produced::Datum(given.item(0, given.word(1).min(last)))
        });
        held
    }

    fn access(
        &mut self,
        access: model::Access,
        foreign: &Foreign,
        arguments: &[Held],
    ) -> Translated<Held> {
        use model::Access;
        let (first, last) = (&arguments[0], &arguments[arguments.len() - 1]);
        let result = (&foreign.result, first.origin());
        Ok(match access {
            Access::IsSome => first.words()[1].into(),
            // What an empty `Option` holds is always zero.
            Access::Unwrap => first.word().into(),
            Access::Wrap => {
                let held = self.out.choice(first.word(), last.word(), super::assembler::ZERO);
                Held::Option([held, first.word()])
            }
            Access::Length => self
                .general(4, arguments, result, |given, _| (given.list(0).length() as u64).into()),
            Access::Item | Access::ItemOrZero => self.general(4, arguments, result, |given, _| {
                Produced::Datum(given.item(0, given.word(1)))
            }),
            Access::ClampedItem => {
                let item = self.out.place_for(&foreign.result, Life::Temporary);
                self.clamped_item(arguments, item)
            }
            Access::AsSlice | Access::PerValues | Access::PerOf | Access::Copied => first.clone(),
            // A compiled rule may take an enum that its own block does not know.
            Access::Opaque => {
                match self.shared.lent_type(&foreign.parameters[0]).and_then(|lent| lent.variants) {
                    Some(variants)
                        if foreign.parameters[0].scalar().is_some()
                            && matches!(foreign.result, Type::Enum(_)) =>
                    {
                        self.general(2, arguments, result, move |given, _| {
                            Produced::Datum(Datum::Other((variants.at)(given.word(0))))
                        })
                    }
                    _ => first.clone(),
                }
            }
        })
    }
}
