//! payout, damage and sheet, each beside its hand-written baseline. Answers are checked first.

mod baselines;
mod harness;
mod rules;

use std::hint::black_box;

use fastrand::Rng;
use harness::{BATCH, Harness, VARIED};
use rules::{
    Character, CharacterColumns, CharacterDerived, CharacterDerivedColumns, Fighter,
    FighterColumns, FighterDerived, FighterDerivedColumns,
};
use statblock::Sheet;

fn column<T>(entities: &[T], field: fn(&T) -> i32) -> Vec<i32> {
    entities[..BATCH].iter().map(field).collect()
}

fn payout(harness: &mut Harness, rng: &mut Rng) {
    let inputs: Vec<[f64; 3]> = (0..VARIED).map(|_| [(); 3].map(|()| rng.f64() * 100.0)).collect();
    let ours: fn(&[f64; 3]) -> f64 = |&[base, g1, g2]| rules::payout(base, g1, g2);
    let baseline: fn(&[f64; 3]) -> f64 = |&[base, g1, g2]| baselines::payout(base, g1, g2);
    assert!(inputs.iter().all(|input| ours(input).to_bits() == baseline(input).to_bits()));
    harness.time_calls("payout", "baseline", &inputs, baseline);
    harness.time_calls("payout", "statblock", &inputs, ours);
}

fn damage(harness: &mut Harness, rng: &mut Rng) {
    let fighter = |_| -> Fighter {
        let max_health: i32 = rng.i32(50..=1000);
        Fighter {
            strength: rng.i32(1..=70),
            level: rng.i32(1..=80),
            sword: rng.i32(0..=50),
            intelligence: rng.i32(1..=40),
            max_health,
            health: rng.i32(0..=max_health),
        }
    };
    let fighters: Vec<Fighter> = (0..VARIED).map(fighter).collect();
    // The baseline's floats sometimes fall just short of a whole number, and lose a point.
    assert!(
        fighters
            .iter()
            .all(|fighter| matches!(fighter.damage() - baselines::damage(fighter), 0 | 1))
    );
    harness.time_calls("damage", "baseline", &fighters, baselines::damage);
    harness.time_calls("damage", "statblock", &fighters, Fighter::damage);

    let mut out: Vec<i32> = vec![0; BATCH];
    harness.time("damage", "plain loop", |batch| {
        out.iter_mut()
            .zip(&fighters[batch])
            .for_each(|(out, fighter)| *out = baselines::damage(fighter));
        black_box(&mut out);
    });

    let mut derived: Vec<FighterDerived> = vec![FighterDerived::default(); BATCH];
    let mut structs = |fighters: &[Fighter]| -> bool {
        Fighter::derive_batch(fighters, black_box(&mut derived)).is_ok()
    };
    harness.time("damage", "structs", |batch| assert!(structs(&fighters[batch])));
    assert!(
        structs(&fighters[..BATCH])
            && derived.iter().zip(&fighters).all(|(got, fighter)| got.damage == fighter.damage())
    );

    let columns: FighterColumns<'_> = FighterColumns {
        strength: &column(&fighters, |fighter| fighter.strength),
        level: &column(&fighters, |fighter| fighter.level),
        sword: &column(&fighters, |fighter| fighter.sword),
        intelligence: &column(&fighters, |fighter| fighter.intelligence),
        max_health: &column(&fighters, |fighter| fighter.max_health),
        health: &column(&fighters, |fighter| fighter.health),
    };
    let mut in_columns = || -> bool {
        Fighter::derive_columns(
            black_box(columns),
            FighterDerivedColumns { damage: black_box(&mut out) },
        )
        .is_ok()
    };
    harness.time("damage", "columns", |_| assert!(in_columns()));
    assert!(in_columns() && out == column(&fighters, Fighter::damage));
}

fn listed(stats: &CharacterDerived) -> [i32; 10] {
    let CharacterDerived { stamina, harm, attack, guard, spell, rank, tier, points, brawl, power } =
        *stats;
    [stamina, harm, attack, guard, spell, rank, tier, points, brawl, power]
}

fn sheet(harness: &mut Harness, rng: &mut Rng) {
    let character = |_| -> Character {
        let [st, gs, gw, ko, iq, zt]: [i32; 6] = [(); 6].map(|()| rng.i32(1..=100));
        Character { st, gs, gw, ko, iq, zt, level: rng.i32(1..=30) }
    };
    let characters: Vec<Character> = (0..VARIED).map(character).collect();
    let expected: Vec<[i32; 10]> = characters.iter().map(baselines::sheet).collect();
    assert!(
        characters
            .iter()
            .map(|character| listed(&character.derived()))
            .eq(expected.iter().copied())
    );
    harness.time_calls("sheet", "baseline", &characters, baselines::sheet);
    harness.time_calls("sheet", "statblock", &characters, Character::derived);

    let mut rows: Vec<[i32; 10]> = vec![[0; 10]; BATCH];
    harness.time("sheet", "plain loop", |batch| {
        rows.iter_mut()
            .zip(&characters[batch])
            .for_each(|(row, character)| *row = baselines::sheet(character));
        black_box(&mut rows);
    });

    let mut derived: Vec<CharacterDerived> = vec![CharacterDerived::default(); BATCH];
    let mut structs = |characters: &[Character]| -> bool {
        Character::derive_batch(characters, black_box(&mut derived)).is_ok()
    };
    harness.time("sheet", "structs", |batch| assert!(structs(&characters[batch])));
    assert!(
        structs(&characters[..BATCH])
            && derived.iter().zip(&expected).all(|(got, expected)| listed(got) == *expected)
    );

    let columns: CharacterColumns<'_> = CharacterColumns {
        st: &column(&characters, |character| character.st),
        gs: &column(&characters, |character| character.gs),
        gw: &column(&characters, |character| character.gw),
        ko: &column(&characters, |character| character.ko),
        iq: &column(&characters, |character| character.iq),
        zt: &column(&characters, |character| character.zt),
        level: &column(&characters, |character| character.level),
    };
    let mut out: [Vec<i32>; 10] = [(); 10].map(|()| vec![0; BATCH]);
    let mut in_columns = || -> bool {
        let [stamina, harm, attack, guard, spell, rank, tier, points, brawl, power] =
            black_box(&mut out);
        let out: CharacterDerivedColumns<'_> = CharacterDerivedColumns {
            stamina,
            harm,
            attack,
            guard,
            spell,
            rank,
            tier,
            points,
            brawl,
            power,
        };
        Character::derive_columns(black_box(columns), out).is_ok()
    };
    harness.time("sheet", "columns", |_| assert!(in_columns()));
    assert!(
        in_columns()
            && (0..BATCH).all(|row| out.each_ref().map(|column| column[row]) == expected[row])
    );
}

fn main() {
    let (mut harness, mut rng): (Harness, Rng) = (Harness::new(), Rng::with_seed(1));
    payout(&mut harness, &mut rng);
    damage(&mut harness, &mut rng);
    sheet(&mut harness, &mut rng);
    harness.print_ratios(
        &["payout", "damage", "sheet"],
        &[
            ["a call, varied input", "varied calls, statblock", "varied calls, baseline"],
            ["a call, steady input", "steady calls, statblock", "steady calls, baseline"],
            ["4,096 in columns", "columns", "plain loop"],
            ["4,096 structs", "structs", "plain loop"],
        ],
    );
}
