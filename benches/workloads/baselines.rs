//! The workloads as a good programmer would write them by hand.

use statblock::Step;

use crate::rules::{Archer, Character, Customer, Duellist, Fighter};

pub fn payout(base: f64, g1: f64, g2: f64) -> f64 {
    base * 4.0 + (g1 * g2)
}

#[inline]
pub fn damage(fighter: &Fighter) -> i32 {
    let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
    let mut value = f64::from(strength) * 1.5 + f64::from(level * 2 + strength / 5 * 10);
    let mut percent = 1.0;
    if sword >= 25 {
        percent += 0.15;
    }
    if health * 4 <= max_health {
        percent += 0.25;
    }
    value *= percent;
    if level >= 20 {
        value *= 1.5;
    }
    if strength >= 35 && intelligence < 20 {
        value *= 1.6;
    }
    if level >= 60 {
        value += 50.0;
    }
    value.clamp(0.0, 9999.0) as i32
}

#[inline]
fn band(score: i32) -> i32 {
    match score {
        ..=5 => -2,
        6..=20 => -1,
        21..=80 => 0,
        81..=95 => 1,
        _ => 2,
    }
}

#[inline]
pub fn sheet(character: &Character) -> [i32; 10] {
    let Character { st, gs, gw, ko, iq, zt, level } = *character;
    let stamina = ko / 10 + st / 20;
    let harm = st / 20 + gs / 30 - 3;
    let [attack, guard, spell] = [band(gs), band(gw), band(zt)];
    let rank = 1 + ((level - 3) / 4).max(0);
    let tier = match level {
        ..=5 => 1,
        6..=10 => 2,
        11..=13 => 4,
        _ => 6,
    };
    let points = stamina * rank + level * 3 + ko / 4;
    let brawl = (st + gw) / 20 + attack + tier;
    let power = (harm + brawl) * points / 7 + (guard + spell) * rank + iq / 25;
    [stamina, harm, attack, guard, spell, rank, tier, points, brawl, power]
}

#[inline]
pub fn wound(duellist: &Duellist) -> i32 {
    let Duellist { hit, armor, resistance, level } = *duellist;
    let mitigated = f64::from(hit * 100) / f64::from(100 + armor);
    let toughness = match level {
        50.. => 30.0,
        25.. => 12.0,
        10.. => 4.0,
        _ => 0.0,
    };
    (mitigated * (1.0 - f64::from(resistance.min(75)) * 0.01) - toughness).max(1.0) as i32
}

#[inline]
pub fn pace(speed: f32, load: i32, is_hasted: bool) -> f32 {
    let mut pace = speed;
    if load > 120 {
        pace *= 0.7;
    } else if load < 40 {
        pace *= 1.1;
    }
    if is_hasted {
        pace *= 1.5;
    }
    pace.clamp(1.0, 12.0)
}

#[inline]
pub fn price(customer: &Customer) -> i32 {
    let Customer { list_price, standing, quantity, charm } = *customer;
    let bulk = match quantity {
        50.. => 0.12,
        10.. => 0.05,
        _ => 0.0,
    };
    let mut price =
        f64::from(list_price) * (1.0 - bulk - 0.02 * f64::from(((charm - 10) / 4).clamp(0, 3)));
    if standing < 0 {
        price *= 1.25;
    } else if standing >= 75 {
        price *= 0.9;
    }
    price.max(1.0) as i32
}

#[inline]
pub fn shot(archer: &Archer) -> [i32; 2] {
    let Archer { aim, distance, cover, fatigue } = *archer;
    let falloff = match distance {
        ..=15 => 0,
        16..=60 => (distance - 15) / 3,
        _ => distance - 45,
    };
    let chance = (40 + aim * 3 / 5 - falloff - [0, 10, 25, 60][cover as usize]).clamp(5, 95);
    [chance, if fatigue > 6 { 0 } else { chance * (10 - fatigue) / 40 }]
}

/// What a game would keep beside a list of modifiers, and compute again when that changes.
pub struct CachedTotals {
    flat: f64,
    percent: f64,
    multiplier: f64,
    post_flat: f64,
    replacement: Option<f64>,
}

impl CachedTotals {
    pub fn of(amounts: impl Iterator<Item = (Step, f64)> + Clone) -> Self {
        let of = |wanted| {
            amounts.clone().filter(move |(step, _)| *step == wanted).map(|(_, amount)| amount)
        };
        Self {
            flat: of(Step::Flat).sum(),
            percent: of(Step::AddPercent).sum::<f64>() - of(Step::SubPercent).sum::<f64>(),
            multiplier: of(Step::Multiplier).product(),
            post_flat: of(Step::PostFlat).sum(),
            replacement: None,
        }
    }
}

#[inline]
pub fn with_totals(fighter: &Fighter, totals: &CachedTotals) -> i32 {
    let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
    let mut value =
        f64::from(strength) * 1.5 + f64::from(level * 2 + strength / 5 * 10) + totals.flat;
    let mut percent = 1.0 + totals.percent;
    if sword >= 25 {
        percent += 0.15;
    }
    if health * 4 <= max_health {
        percent += 0.25;
    }
    value *= percent.max(0.0) * totals.multiplier;
    if level >= 20 {
        value *= 1.5;
    }
    if strength >= 35 && intelligence < 20 {
        value *= 1.6;
    }
    if level >= 60 {
        value += 50.0;
    }
    totals.replacement.unwrap_or(value + totals.post_flat).clamp(0.0, 9999.0) as i32
}

/// For checking answers only.
pub fn buffed(fighter: &Fighter, amounts: impl Iterator<Item = (Step, f64)> + Clone) -> f64 {
    let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
    let of =
        |wanted| amounts.clone().filter(move |(step, _)| *step == wanted).map(|(_, amount)| amount);
    let given = |holds, amount| {
        if holds { amount } else { 0.0 }
    };
    let flat = f64::from(strength) * 1.5
        + f64::from(level * 2 + strength / 5 * 10)
        + of(Step::Flat).sum::<f64>();
    let percent = 1.0
        + given(sword >= 25, 0.15)
        + given(health * 4 <= max_health, 0.25)
        + of(Step::AddPercent).sum::<f64>();
    let own =
        (1.0 + given(level >= 20, 0.5)) * (1.0 + given(strength >= 35 && intelligence < 20, 0.6));
    (flat * percent * own * of(Step::Multiplier).product::<f64>() + given(level >= 60, 50.0))
        .min(9999.0)
}
