//! A Midgard character. The figures are those of the bamort character manager.

use serde::{Deserialize, Serialize};
use statblock::prelude::*;

progression! {
    #![strict]

    pub fn attribute_bonus(score: i32 in 1..=100) -> i32 =
        custom(score, [5 => -2, 20 => -1, 80 => 0, 95 => 1, 100 => 2]);

    /// The base of Abwehr and of both resistances.
    pub fn defence_at(grade: i32 in 1..) -> i32 = thresholds(grade, [
        1 => 11, 2 => 12, 5 => 13, 10 => 14, 15 => 15, 20 => 16, 25 => 17, 30 => 18,
    ]);

    pub fn zaubern_at(grade: i32 in 1..) -> i32 = thresholds(grade, [
        1 => 11, 2 => 12, 4 => 13, 6 => 14, 8 => 15, 10 => 16, 15 => 17, 20 => 18,
    ]);
}

stat! {
    #![strict]
    use {attribute_bonus, defence_at, zaubern_at};

    pub enum Race { #[default] Mensch, Elf, Zwerg, Gnom, Halbling }
    pub enum Class { #[default] Fighter, Caster }

    /// Only these values are saved. Bonuses and totals are worked out when they are needed.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Character {
        pub name: String,
        pub race: Race,
        pub class: Class,
        pub grade: i32 in (1..) = 1,

        pub st: i32 in 1..=100 = 50,
        pub gs: i32 in 1..=100 = 50,
        pub gw: i32 in 1..=100 = 50,
        pub ko: i32 in 1..=100 = 50,
        pub r#in: i32 in 1..=100 = 50,
        pub zt: i32 in 1..=100 = 50,

        pub abwehr_base: i32 = defence_at(grade),
        pub zaubern_base: i32 = zaubern_at(grade),
        pub raufen: i32 = raufen_from_attributes,
        pub körper_base: i32 = defence_at(grade),
        pub geist_base: i32 = defence_at(grade),
    }

    impl Character {
        pub fn ausdauer_bonus(&self) -> i32 = "Ko/10 + St/20";
        pub fn schaden_bonus(&self) -> i32 = "St/20 + Gs/30 - 3";
        pub fn angriff_bonus(&self) -> i32 = attribute_bonus(gs);
        pub fn abwehr_bonus(&self) -> i32 = attribute_bonus(gw);
        pub fn zauber_bonus(&self) -> i32 = attribute_bonus(zt);

        fn racial_resistance(&self, attribute: i32) -> i32 = match race {
            Mensch => attribute_bonus(attribute),
            Elf => 2,
            Zwerg => 3,
            Gnom | Halbling => 4,
        };

        pub fn körper_bonus(&self) -> i32 {
            base racial_resistance(ko);
            when class == Fighter => flat 1;
            when class == Caster => flat 2;
        }

        pub fn geist_bonus(&self) -> i32 {
            base "RacialResistance(In)";
            when class == Caster => flat 2;
        }

        pub fn abwehr(&self) -> i32 = abwehr_base + abwehr_bonus;
        pub fn zaubern(&self) -> i32 = zaubern_base + zauber_bonus;
        pub fn resistenz_körper(&self) -> i32 = körper_base + körper_bonus;
        pub fn resistenz_geist(&self) -> i32 = geist_base + geist_bonus;

        fn raufen_from_attributes(&self) -> i32 = (st + gw) / 20 + int(race == Zwerg);
    }
}

impl Character {
    /// Sets the grade, and the stored base values that go with it.
    pub fn at_grade(self, grade: i32) -> Self {
        Self {
            grade,
            abwehr_base: defence_at(grade),
            zaubern_base: zaubern_at(grade),
            raufen: self.raufen_from_attributes(),
            körper_base: defence_at(grade),
            geist_base: defence_at(grade),
            ..self
        }
    }
}
