//! Three workloads loaded from text, beside the other interpreters and hand-written loops.

use std::hint::black_box;
use std::ops::Range;

use statblock_formula::{Formula, Library};

use crate::harness::{BATCH, Harness};
use crate::rules::{Character, Fighter};
use crate::scripts::{self, Scripts};
use crate::{baselines, inputs};

pub const ROWS: [[&str; 2]; 7] = [
    ["a loaded call", "exmex"],
    ["a loaded call", "fasteval"],
    ["a loaded call", "LuaJIT"],
    ["a loaded call", "rhai"],
    ["a loaded call", "a call by hand"],
    ["loaded, 4,096 structs", "a plain loop by hand"],
    ["loaded, 4,096 in columns", "a plain loop by hand"],
];

const DAMAGE: &str = "{
    base strength * 1.5 + level * 2;
    every 5 of strength => flat 10;
    when sword >= 25 => add_percent 15%;
    when health <= 25% => add_percent 25%;
    when level >= 20 => multiplier 1.5;
    when strength >= 35 && intelligence < 20 => multiplier 1.6;
    when level >= 60 => post_flat 50;
    clamp 0..=9999;
}";

/// It works out all ten stats itself, and calls none of the compiled ones.
const SHEET: &str = "{
    let stamina = ko / 10 + st / 20;
    let harm = st / 20 + gs / 30 - 3;
    let attack = custom(gs, [5 => -2, 20 => -1, 80 => 0, 95 => 1, 100 => 2]);
    let guard = custom(gw, [5 => -2, 20 => -1, 80 => 0, 95 => 1, 100 => 2]);
    let spell = custom(zt, [5 => -2, 20 => -1, 80 => 0, 95 => 1, 100 => 2]);
    let rank = start_plus_div_step(level, 4, 3);
    let tier = custom(level, [5 => 1, 10 => 2, 13 => 4, 18 => 6]);
    let points = stamina * rank + level * 3 + ko / 4;
    let brawl = (st + gw) / 20 + attack + tier;
    (harm + brawl) * points / 7 + (guard + spell) * rank + iq / 25
}";

struct Workload<'a, In, Out> {
    name: &'static str,
    inputs: &'a [In],
    compiled: fn(&In) -> Out,
    scripts: Scripts<In, Out>,
}

impl<In, Out: Copy + Default + PartialEq + Into<f64>> Workload<'_, In, Out> {
    fn calls(
        &self,
        harness: &mut Harness,
        ours: &dyn Fn(&In) -> Out,
        by_hand: impl Fn(&In) -> Out,
    ) {
        let Self { name, inputs, compiled, scripts } = self;
        assert!(inputs[..BATCH].iter().all(|input| ours(input) == compiled(input)), "{name}");
        harness.time_calls(name, "a loaded call", inputs, ours);
        harness.time_calls(name, "a call by hand", inputs, &by_hand);
        for (peer, theirs) in scripts {
            // Their floats may fall on either side of a whole number.
            let is_near = |input| (compiled(input).into() - theirs(input).into()).abs() <= 1.0;
            assert!(inputs[..BATCH].iter().all(is_near), "{name} in {peer}");
            harness.time_calls(name, peer, inputs, theirs);
        }
        let mut out = vec![Out::default(); BATCH];
        harness.time(name, "a plain loop by hand", |rows| {
            inputs[rows]
                .iter()
                .zip(black_box(&mut out))
                .for_each(|(input, out)| *out = by_hand(input));
        });
    }

    fn batch(&self, harness: &mut Harness, case: &str, run: impl Fn(Range<usize>, &mut [Out])) {
        let mut out = vec![Out::default(); BATCH];
        run(0..BATCH, &mut out);
        assert!(
            self.inputs.iter().zip(&out).all(|(input, out)| (self.compiled)(input) == *out),
            "{case}"
        );
        harness.time(self.name, case, |rows| run(rows, black_box(&mut out)));
    }
}

fn columns<In, T: Copy, const N: usize>(
    inputs: &[In],
    fields: impl Fn(&In) -> [T; N],
) -> [Vec<T>; N] {
    std::array::from_fn(|field| inputs.iter().map(|input| fields(input)[field]).collect())
}

fn slices<T, const N: usize>(columns: &[Vec<T>; N], rows: Range<usize>) -> [&[T]; N] {
    columns.each_ref().map(|column| &column[rows.clone()])
}

fn damage(harness: &mut Harness, inputs: &[Fighter]) {
    let workload =
        Workload { name: "damage", inputs, compiled: Fighter::damage, scripts: scripts::damage() };
    let formula: Formula<Fighter, i32> = DAMAGE.parse().unwrap();
    workload.calls(harness, &|fighter| formula.eval(fighter), baselines::damage);
    workload.batch(harness, "loaded, 4,096 structs", |rows, out| {
        formula.batch(&inputs[rows], out).unwrap()
    });
    let names = [
        "strength in 1..=70",
        "level in 1..=80",
        "sword in 0..=50",
        "intelligence in 1..=40",
        "max_health in 50..=1000",
        "health in 0..=max_health",
    ];
    let formula = Library::new()
        .signature::<(i32, i32, i32, i32, i32, i32), i32>(names)
        .unwrap()
        .parse(DAMAGE)
        .unwrap();
    let columns = columns(inputs, |own| {
        [own.strength, own.level, own.sword, own.intelligence, own.max_health, own.health]
    });
    workload.batch(harness, "loaded, 4,096 in columns", |rows, out| {
        formula.batch(slices(&columns, rows).into(), out).unwrap()
    });
    harness.time_each("damage", "parsing", 1, || {
        _ = black_box(DAMAGE).parse::<Formula<Fighter, i32>>()
    });
}

fn sheet(harness: &mut Harness) {
    let inputs = &inputs::many(inputs::character);
    let workload =
        Workload { name: "sheet", inputs, compiled: Character::power, scripts: scripts::sheet() };
    let formula: Formula<Character, i32> = SHEET.parse().unwrap();
    workload.calls(harness, &|character| formula.eval(character), |character| {
        baselines::sheet(character)[9]
    });
    workload.batch(harness, "loaded, 4,096 structs", |rows, out| {
        formula.batch(&inputs[rows], out).unwrap()
    });
    let names = [
        "st in 1..=100",
        "gs in 1..=100",
        "gw in 1..=100",
        "ko in 1..=100",
        "iq in 1..=100",
        "zt in 1..=100",
        "level in 1..=30",
    ];
    let formula = Library::new()
        .signature::<(i32, i32, i32, i32, i32, i32, i32), i32>(names)
        .unwrap()
        .parse(SHEET)
        .unwrap();
    let columns =
        columns(inputs, |own| [own.st, own.gs, own.gw, own.ko, own.iq, own.zt, own.level]);
    workload.batch(harness, "loaded, 4,096 in columns", |rows, out| {
        formula.batch(slices(&columns, rows).into(), out).unwrap()
    });
}

fn payout(harness: &mut Harness) {
    let inputs = &inputs::many(|rng| [(); 3].map(|()| rng.f64() * 1000.0));
    let compiled = |&[base, g1, g2]: &[f64; 3]| crate::rules::payout(base, g1, g2);
    let workload = Workload { name: "payout", inputs, compiled, scripts: scripts::payout() };
    let signature = Library::new().signature::<(f64, f64, f64), f64>(["base", "g1", "g2"]);
    let formula = signature.unwrap().parse("base * 4 + (g1 * g2)").unwrap();
    workload.calls(harness, &|&values| formula.eval(values.into()), |&[base, g1, g2]| {
        baselines::payout(base, g1, g2)
    });
    let columns = columns(inputs, |values| *values);
    workload.batch(harness, "loaded, 4,096 in columns", |rows, out| {
        formula.batch(slices(&columns, rows).into(), out).unwrap()
    });
}

pub fn measure(harness: &mut Harness, fighters: &[Fighter]) {
    damage(harness, fighters);
    sheet(harness);
    payout(harness);
}
