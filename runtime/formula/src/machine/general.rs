//! The instructions that take objects or wide integers. They are rare, so each is a closure.

use statblock::__private::Wide;
use statblock::__private::lent::Datum;
use statblock::Roller;

use super::Code;
use super::run::Frame;

pub const WIDE_WORDS: usize = Wide::WORDS;

/// Where a value is.
#[derive(Clone)]
pub enum Place<Word, Object = Word> {
    /// A scalar, or a wider integer from its lowest word up.
    Words(Vec<Word>),
    /// What an `Option` of a scalar holds, and whether it does.
    Option([Word; 2]),
    Object(Object),
}

pub enum Produced<'a> {
    Datum(Datum<'a>),
    Words([u64; WIDE_WORDS]),
}

impl From<u64> for Produced<'_> {
    fn from(word: u64) -> Self {
        Self::Datum(Datum::Word(word))
    }
}

impl From<i128> for Produced<'_> {
    fn from(whole: i128) -> Self {
        let mut words = [0; WIDE_WORDS];
        (words[0], words[1]) = (whole as u64, (whole >> 64) as u64);
        Self::Words(words)
    }
}

impl From<Wide> for Produced<'_> {
    fn from(wide: Wide) -> Self {
        Self::Words(wide.to_words())
    }
}

pub type Work = dyn for<'a> Fn(Operands<'a, '_>, &mut dyn Roller) -> Produced<'a> + Send + Sync;

pub struct General<Register = u16> {
    pub work: Box<Work>,
    pub operands: Vec<Place<Register>>,
    pub result: Place<Register>,
}

/// The position of a register in a frame of this length.
fn position(register: u16, length: usize) -> usize {
    let signed = register as i16 as isize;
    if signed < 0 { length.wrapping_add_signed(signed) } else { register.into() }
}

#[derive(Clone, Copy)]
pub struct Operands<'a, 'f> {
    pub code: &'a Code,
    pub places: &'f [Place<u16>],
    pub words: &'f [u64],
    pub objects: &'f [Datum<'a>],
}

impl<'a, 'f> Operands<'a, 'f> {
    fn read(self, register: u16) -> u64 {
        self.words.get(position(register, self.words.len())).copied().unwrap_or(0)
    }

    fn registers(self, operand: usize) -> &'f [u16] {
        if let Some(Place::Words(registers)) = self.places.get(operand) { registers } else { &[] }
    }

    fn several<const N: usize>(self, operand: usize) -> [u64; N] {
        let registers = self.registers(operand);
        std::array::from_fn(|word| registers.get(word).map_or(0, |&register| self.read(register)))
    }

    pub fn word(self, operand: usize) -> u64 {
        self.several::<1>(operand)[0]
    }

    pub fn whole(self, operand: usize) -> i128 {
        let [low, high] = self.several(operand);
        i128::from(high as i64) << 64 | i128::from(low)
    }

    pub fn wide(self, operand: usize) -> Wide {
        Wide::from_words(self.several(operand))
    }

    pub fn datum(self, operand: usize) -> Datum<'a> {
        match self.places.get(operand) {
            Some(Place::Words(_)) => Datum::Word(self.word(operand)),
            Some(&Place::Option([held, is_some])) if self.read(is_some) != 0 => {
                Datum::Word(self.read(held))
            }
            Some(&Place::Object(register)) => {
                let object = self.objects.get(position(register, self.objects.len()));
                object.copied().unwrap_or(Datum::Absent)
            }
            _ => Datum::Absent,
        }
    }

    /// Makes an array of registers that lie in a row. An object holds it as their place in the frame.
    pub fn array(self, operand: usize) -> Datum<'a> {
        let registers = self.registers(operand);
        let first = registers.first().map_or(0, |&first| position(first, self.words.len()));
        Datum::Word((first as u64) << 32 | registers.len() as u64)
    }

    /// Reads an operand that is a list, which may be such an [array](Self::array).
    pub fn list(self, operand: usize) -> Datum<'f> {
        match self.datum(operand) {
            Datum::Word(place) => {
                let words = self.words.get((place >> 32) as usize..).unwrap_or_default();
                Datum::Words(words.get(..place as u32 as usize).unwrap_or_default())
            }
            other => other,
        }
    }

    pub fn item(self, operand: usize, index: u64) -> Datum<'a> {
        let index = index.try_into().unwrap_or(usize::MAX);
        match self.datum(operand) {
            Datum::Word(_) => Datum::Word(self.list(operand).item(index).word()),
            list => list.item(index),
        }
    }
}

impl General {
    #[inline(never)]
    pub fn run<'a>(&self, code: &'a Code, words: &mut [u64], frame: &mut Frame<'a, '_>) {
        let operands = Operands { code, places: &self.operands, words, objects: frame.objects };
        let produced = (self.work)(operands, frame.roller);
        let mut write = |registers: &[u16], values: &[u64]| {
            for (&register, &value) in registers.iter().zip(values) {
                let word = words.get_mut(position(register, words.len()));
                word.into_iter().for_each(|word| *word = value);
            }
        };
        match (&self.result, produced) {
            (Place::Words(registers), Produced::Words(values)) => write(registers, &values),
            (Place::Words(registers), Produced::Datum(datum)) => write(registers, &[datum.word()]),
            (Place::Option(registers), Produced::Datum(datum)) => {
                write(registers, &[datum.word(), matches!(datum, Datum::Word(_)).into()]);
            }
            (&Place::Object(register), Produced::Datum(datum)) => {
                let object = frame.objects.get_mut(position(register, frame.objects.len()));
                object.into_iter().for_each(|object| *object = datum);
            }
            (_, Produced::Words(_)) => {}
        }
    }
}
