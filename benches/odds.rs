//! Working out odds, beside the Python library icepool. It needs `pip install icepool==2.1.3`.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use statblock::{Dice, Odds, OddsError, Roller, stat};

const ROUNDS: usize = 3;

stat! {
    fn ability(rng: &mut impl Roller) -> i32 = 4d6kh3;
    fn advantage(rng: &mut impl Roller) -> i32 = 2d20kh1;
    fn disadvantage(rng: &mut impl Roller) -> i32 = 2d20kl1;
    fn fireball(rng: &mut impl Roller) -> i32 = 8d6;
    fn great_weapon(rng: &mut impl Roller) -> i32 = dice(2, 6, reroll_once: 2);
    fn exploding(rng: &mut impl Roller) -> i32 = dice(1, 6, explode: 3);
    fn hundred(rng: &mut impl Roller) -> i32 = 100d6;
    fn best_half(rng: &mut impl Roller) -> i32 = 20d6kh10;

    fn attack(rng: &mut impl Roller, bonus: i32 in -5..=20, armor_class: i32 in 1..=30) -> i32 {
        let natural = 2d20kh1;
        require natural == 20 || natural > 1 && natural + bonus >= armor_class;
        base 1d8 + 4;
        when natural == 20 => flat 1d8;
    }
}

type Roll<'a> = &'a dyn Fn() -> Result<Odds<i32>, OddsError>;

/// The median seconds for one call.
fn ours(roll: Roll<'_>) -> f64 {
    let (mut times, began) = (Vec::new(), Instant::now());
    while began.elapsed().as_millis() < 250 {
        let began = Instant::now();
        drop(black_box(black_box(roll)()));
        times.push(began.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The same for icepool, which must find this mean.
fn theirs(name: &str, mean: f64) -> f64 {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/odds_in_icepool.py");
    let output = Command::new("python3").args([script, name]).output().expect("python3 should run");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let figures =
        Vec::from_iter(printed.split_whitespace().map(|each| each.parse::<f64>().unwrap()));
    assert!((figures[0] - mean).abs() < 1e-12 * mean, "{name}: {} is not {mean}", figures[0]);
    figures[1]
}

fn main() {
    let percentile: Dice = "d%".parse().unwrap();
    let rolls: [(&str, Roll<'_>); 10] = [
        ("4d6kh3", &ability::odds),
        ("2d20kh1", &advantage::odds),
        ("2d20kl1", &disadvantage::odds),
        ("8d6", &fireball::odds),
        ("reroll_once", &great_weapon::odds),
        ("explode", &exploding::odds),
        ("100d6", &hundred::odds),
        ("d%", &|| black_box(percentile).odds()),
        ("attack", &|| attack::odds(black_box(7), black_box(15))),
        ("20d6kh10", &best_half::odds),
    ];
    println!("{:<14}{:>8}  µs, against icepool", "roll", "speed");
    for (name, roll) in rolls {
        let mean = roll().unwrap().mean();
        let rounds = [(); ROUNDS].map(|()| [ours(roll), theirs(name, mean)]);
        let [ours, theirs] = [0, 1]
            .map(|side| rounds.iter().map(|round| 1e6 * round[side]).fold(f64::MAX, f64::min));
        println!("{name:<14}{:>7.0}×  {ours:.2} against {theirs:.0}", theirs / ours);
    }
}
