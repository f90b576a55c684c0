//! The dice and the columns that loaded text spells out.

use statblock::__private::lent::{Datum, List};
use statblock::Dice;

pub enum Constant {
    Absent,
    Word(u64),
    Dice(Dice),
    List(Vec<Self>),
}

impl Constant {
    pub fn datum(&self) -> Datum<'_> {
        match self {
            Self::Absent => Datum::Absent,
            Self::Word(word) => Datum::Word(*word),
            Self::Dice(dice) => Datum::Other(dice),
            Self::List(_) => Datum::List(self),
        }
    }

    fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

impl List for Constant {
    fn length(&self) -> usize {
        self.items().len()
    }

    fn item(&self, index: usize) -> Datum<'_> {
        self.items().get(index).map_or(Datum::Absent, Self::datum)
    }
}
