//! The values of lowered code, in registers, and conversions between their types.

use statblock::__private::Wide;
use statblock_compiler::lowering::{Constant, Repr};
use statblock_compiler::model::{IntType, Scalar, Type};
use statblock_compiler::number::{Int, Precision};

use super::assembler::{Assembler, Class, Life, Operand, Register, ZERO};
use crate::machine::{Op, Place, WIDE_WORDS};

pub const DOUBLE: Repr = Repr::Float(Precision::Double);
pub const SINGLE: Repr = Repr::Float(Precision::Single);
pub const I128: Repr = Repr::Int(IntType::I128);
pub const U64: Repr = Repr::Int(IntType::U64);

/// Who made a list. Only the game's own can be lent back to it by reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Game,
    Text,
    /// It is the input at this position of a subroutine.
    Caller(usize),
}

#[derive(Clone)]
pub enum Held {
    Words(Vec<Operand>),
    Option([Operand; 2]),
    Object(Register, Origin),
    /// The roller takes no register, since a call has only one.
    Roller,
    /// What a group's modifiers may read.
    Readings(Vec<Self>),
}

impl From<Operand> for Held {
    fn from(word: Operand) -> Self {
        Self::Words(vec![word])
    }
}

impl Held {
    pub fn words(&self) -> &[Operand] {
        match self {
            Self::Words(words) => words,
            Self::Option(words) => words,
            _ => &[],
        }
    }

    pub fn word(&self) -> Operand {
        self.words().first().copied().unwrap_or(ZERO)
    }

    pub fn origin(&self) -> Origin {
        if let Self::Object(_, origin) = self { *origin } else { Origin::Game }
    }

    /// Its place, if it has no constant in it.
    pub fn registers(&self) -> Place<Register> {
        let register =
            |word: &Operand| if let Operand::Register(register) = word { *register } else { 0 };
        match self {
            Self::Option(words) => Place::Option(words.each_ref().map(register)),
            Self::Object(register, _) => Place::Object(*register),
            _ => Place::Words(self.words().iter().map(register).collect()),
        }
    }

    pub fn at(place: &Place<Register>, origin: Origin) -> Self {
        match place {
            Place::Words(words) => {
                Self::Words(words.iter().copied().map(Operand::Register).collect())
            }
            Place::Option(words) => Self::Option(words.map(Operand::Register)),
            Place::Object(register) => Self::Object(*register, origin),
        }
    }
}

pub fn width(repr: Repr) -> usize {
    match repr {
        I128 => 2,
        Repr::Wide | Repr::TooWide => WIDE_WORDS,
        _ => 1,
    }
}

/// The low words of an integer.
fn words_of(whole: &Int, count: usize) -> Vec<u64> {
    match whole.to_i128() {
        Some(small) if count == 1 => vec![small as u64],
        _ => Wide::from_le_bytes(&whole.to_le_bytes()).to_words().into_iter().take(count).collect(),
    }
}

pub fn constant_words(constant: &Constant, repr: Repr) -> Vec<u64> {
    let float =
        |float: f64| if repr == SINGLE { (float as f32).to_bits().into() } else { float.to_bits() };
    match (constant, repr) {
        (Constant::Int(whole), Repr::Float(_)) => vec![float(whole.to_i128().unwrap_or(0) as f64)],
        (Constant::Int(whole), _) => words_of(whole, width(repr)),
        (Constant::Float(bits), _) => vec![float(f64::from_bits(*bits))],
        (Constant::Bool(flag), _) => vec![(*flag).into()],
        (Constant::Absent(_), _) => vec![0, 0],
    }
}

pub fn constant(constant: &Constant, repr: Repr) -> Held {
    match constant {
        Constant::Absent(_) => Held::Option([ZERO; 2]),
        _ => {
            Held::Words(constant_words(constant, repr).into_iter().map(Operand::Constant).collect())
        }
    }
}

impl Assembler<'_> {
    pub fn words_for(&mut self, repr: Repr) -> Place<Register> {
        Place::Words((0..width(repr)).map(|_| self.temporary()).collect())
    }

    pub fn place_for(&mut self, ty: &Type, life: Life) -> Place<Register> {
        let mut word = || self.register(Class::Word, life);
        match ty {
            Type::Scalar(Scalar::Int(IntType::I128)) => Place::Words(vec![word(), word()]),
            Type::Scalar(_) => Place::Words(vec![word()]),
            Type::Optional(_) => Place::Option([word(), word()]),
            Type::Roller => Place::Words(Vec::new()),
            _ => Place::Object(self.register(Class::Object, life)),
        }
    }

    pub fn place_of(&mut self, held: &Held) -> Place<Register> {
        match held {
            Held::Option(words) => Place::Option(words.map(|word| self.in_register(word))),
            Held::Object(register, _) => Place::Object(*register),
            _ => Place::Words(held.words().iter().map(|&word| self.in_register(word)).collect()),
        }
    }

    pub fn places_of(&mut self, all: &[Held]) -> Vec<Place<Register>> {
        all.iter().map(|held| self.place_of(held)).collect()
    }

    /// Writes a value to a place that has several in turn. What it lacks is zero.
    pub fn store(&mut self, place: &Place<Register>, held: &Held) {
        let registers = match place {
            Place::Words(registers) => registers.as_slice(),
            Place::Option(registers) => registers,
            Place::Object(_) => {
                let from = self.place_of(held);
                return self.general(2, vec![from], place.clone(), |given, _| {
                    crate::machine::Produced::Datum(given.datum(0))
                });
            }
        };
        for (position, &register) in registers.iter().enumerate() {
            self.assign(register, held.words().get(position).copied().unwrap_or(ZERO));
        }
    }

    /// Converts as Rust's `as` does, for an integer that is known to fit.
    pub fn cast(&mut self, held: Held, from: Repr, to: Repr) -> Held {
        let word = held.word();
        match (from, to) {
            _ if from == to => held,
            (_, Repr::Bool | Repr::Array | Repr::Other) => held,
            (SINGLE, _) => {
                let double = self.add(Op::SingleToDouble, &[word], &[]);
                self.cast(double.into(), DOUBLE, to)
            }
            (Repr::Float(_), SINGLE) => self.add(Op::DoubleToSingle, &[word], &[]).into(),
            (Repr::Float(_), Repr::Float(_)) => held,
            (Repr::Float(_), U64) => self.apply(2, &[word], |a, _| f64::from_bits(a) as u64).into(),
            (Repr::Float(_), Repr::Int(int)) if to != I128 => {
                let ends = [int.min(), int.max()].map(|end| words_of(&end, 1)[0]);
                self.add(Op::DoubleToWhole, &[word], &ends).into()
            }
            (Repr::Float(_), _) => {
                let whole = self.computed(8, &[held], I128, |given| {
                    (f64::from_bits(given.word(0)) as i128).into()
                });
                self.cast(whole, I128, to)
            }
            (I128 | Repr::Wide, SINGLE) => self.computed(8, &[held], to, |given| {
                u64::from((given.whole(0) as f32).to_bits()).into()
            }),
            (I128 | Repr::Wide, Repr::Float(_)) => {
                self.computed(8, &[held], to, |given| (given.whole(0) as f64).to_bits().into())
            }
            (U64, SINGLE) => self.apply(2, &[word], |a, _| (a as f32).to_bits().into()).into(),
            (U64, Repr::Float(_)) => self.apply(2, &[word], |a, _| (a as f64).to_bits()).into(),
            (_, SINGLE) => self.add(Op::WholeToSingle, &[word], &[]).into(),
            (_, Repr::Float(_)) => self.add(Op::WholeToDouble, &[word], &[]).into(),
            _ => {
                let mut words = held.words().to_vec();
                let sign = match words.last() {
                    Some(&top) if words.len() < width(to) && from != U64 => {
                        self.add(Op::ShiftRight, &[top], &[63])
                    }
                    _ => ZERO,
                };
                words.resize(width(to), sign);
                Held::Words(words)
            }
        }
    }
}
