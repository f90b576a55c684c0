//! The same rule with `const` arrays and integer arithmetic.

use statblock::Key;

use super::rules::{Class, Item, Move, Nature, Species, Stat, Strike, Type, Weather, efficacy};

/// An array with an item for each row of a table.
macro_rules! array {
    ($name:ident: [$item:ty; $table:ident], |$row:ident| $value:expr) => {
        static $name: [$item; $table::ALL.len()] = {
            const fn of($row: $table) -> $item {
                $value
            }
            let (mut items, mut position) = ([of($table::ALL[0]); $table::ALL.len()], 0);
            while position < items.len() {
                items[position] = of($table::ALL[position]);
                position += 1;
            }
            items
        };
    };
}

array!(SPECIES: [([u8; 4], Type, Option<Type>); Species], |own| {
    let stats = [own.attack(), own.defense(), own.special_attack(), own.special_defense()];
    ([stats[0] as u8, stats[1] as u8, stats[2] as u8, stats[3] as u8], own.first(), own.second())
});
array!(MOVES: [(Type, Class, u8); Move], |own| (own.element(), own.class(), own.power() as u8));
array!(NATURES: [[u8; 5]; Nature], |own| {
    let mut percents = [100; 5];
    percents[own.raises() as usize] += 10;
    percents[own.lowers() as usize] -= 10;
    percents
});
array!(CHART: [[u8; 18]; Type], |attack| {
    let (mut halves, mut target) = ([0; 18], 0);
    while target < 18 {
        halves[target] = (efficacy(attack, Type::ALL[target]) / 50) as u8;
        target += 1;
    }
    halves
});

/// Multiplies by `factor / 4096`, and rounds halves down.
fn scaled(value: u32, factor: u32) -> u32 {
    (value * factor + 2047) >> 12
}

fn staged(species: Species, nature: Nature, stat: Stat, [level, iv, ev, stage]: [i32; 4]) -> u32 {
    let base = u32::from(SPECIES[species as usize].0[stat as usize]);
    let trained = (2 * base + iv as u32 + ev as u32 / 4) * level as u32 / 100;
    let natured = (trained + 5) * u32::from(NATURES[nature as usize][stat as usize]) / 100;
    natured * (2 + stage.max(0)) as u32 / (2 - stage.min(0)) as u32
}

#[inline]
pub fn damage(strike: &Strike) -> i32 {
    let Strike { species, item, foe, weather, crit, level, .. } = *strike;
    let (element, class, power) = MOVES[strike.used as usize];
    let is = |species: Species, wanted| {
        let (_, first, second) = SPECIES[species as usize];
        first == wanted || second == Some(wanted)
    };
    let (_, first, second) = SPECIES[foe as usize];
    let against = |target: Type| u32::from(CHART[element as usize][target as usize]);
    let quarters = against(first) * second.map_or(2, against);
    if quarters == 0 {
        return 0;
    }

    let is_physical = class == Class::Physical;
    let power = match item {
        Item::Charcoal if element == Type::Fire => scaled(power.into(), 4915),
        Item::MuscleBand if is_physical => scaled(power.into(), 4505),
        _ => power.into(),
    };
    let (offence, guard, choice) = match class {
        Class::Physical => (Stat::Attack, Stat::Defense, Item::ChoiceBand),
        Class::Special => (Stat::SpecialAttack, Stat::SpecialDefense, Item::ChoiceSpecs),
    };
    let stage = if crit { strike.stage.max(0) } else { strike.stage };
    let mut attack = staged(species, strike.nature, offence, [level, strike.iv, strike.ev, stage]);
    if item == choice {
        attack = scaled(attack, 6144);
    }
    let stage = if crit { strike.foe_stage.min(0) } else { strike.foe_stage };
    let training = [strike.foe_level, strike.foe_iv, strike.foe_ev, stage];
    let mut defence = staged(foe, strike.foe_nature, guard, training);
    if weather == Weather::Sand && !is_physical && is(foe, Type::Rock)
        || weather == Weather::Snow && is_physical && is(foe, Type::Ice)
    {
        defence = scaled(defence, 6144);
    }
    if strike.foe_item == Item::AssaultVest && !is_physical {
        defence = scaled(defence, 6144);
    }

    let mut damage = (2 * level as u32 / 5 + 2) * power * attack.max(1) / defence.max(1) / 50 + 2;
    match (weather, element) {
        (Weather::Sun, Type::Fire) | (Weather::Rain, Type::Water) => damage = scaled(damage, 6144),
        (Weather::Sun, Type::Water) | (Weather::Rain, Type::Fire) => damage = scaled(damage, 2048),
        _ => {}
    }
    if crit {
        damage = damage * 3 / 2;
    }
    damage = damage * strike.roll as u32 / 100;
    if is(species, element) {
        damage = scaled(damage, 6144);
    }
    damage = damage * quarters / 4;
    if strike.burned && is_physical {
        damage /= 2;
    }
    match item {
        Item::LifeOrb => damage = scaled(damage, 5324),
        Item::ExpertBelt if quarters > 4 => damage = scaled(damage, 4915),
        _ => {}
    }
    damage.max(1) as i32
}
