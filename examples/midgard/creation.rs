//! Rolls up a new character.

use statblock::prelude::*;
use statblock::{OddsError, Roller};

use crate::character::{Character, Class, Race};

stat! {
    #![strict]
    use {Character, Race};

    /// The better of two percentile rolls, held to what the race allows.
    fn attribute(rng: &mut impl Roller, least: i32 in 1..=100) -> i32 = max(2d100kh1, least);

    fn lebenspunkte(rng: &mut impl Roller, character: &Character) -> i32 {
        base "1d3 + 7 + character.Ko/10";
        flat match character.race { Zwerg => 1, Halbling => -2, Gnom => -3, Mensch | Elf => 0 };
    }
}

pub fn roll_up(rng: &mut impl Roller, race: Race, class: Class) -> Result<Character, OddsError> {
    let talent = if race == Race::Elf { 61 } else { 1 };
    let [st, gs, gw, ko, r#in, zt] =
        [1, 1, 1, 1, talent, talent].map(|least| attribute(rng, least));
    let character = Character { race, class, st, gs, gw, ko, r#in, zt, ..Character::default() };
    println!("St {st}, Gs {gs}, Gw {gw}, Ko {ko}, In {in}, Zt {zt}");

    let (rolled, odds) = (lebenspunkte(rng, &character), lebenspunkte::odds(&character)?);
    println!("{rolled} Lebenspunkte, out of {} to {}", odds.min(), odds.max());
    let percent = 100.0 * attribute::odds(1)?.at_least(81);
    println!("An attribute earns a bonus {percent:.0}% of the time");
    Ok(character.at_grade(1))
}
