//! An attack that rolls, beside the same attack by hand with the same generator.

use std::cell::RefCell;

use fastrand::Rng;
use statblock::{Roller, Uniform, stat};

use crate::harness::Harness;
use crate::inputs::many;

stat! {
    fn attack(rng: &mut impl Roller, bonus: i32 in -5..=20, armor_class: i32 in 1..=30) -> i32 {
        let natural = 2d20kh1;
        require natural == 20 || natural > 1 && natural + bonus >= armor_class;
        base 1d8 + 4;
        when natural == 20 => flat 1d8;
    }
}

fn by_hand(rng: &mut Rng, bonus: i32, armor_class: i32) -> i32 {
    let mut die = |sides| rng.u64(1..=sides) as i32;
    let natural = die(20).max(die(20));
    if natural != 20 && (natural == 1 || natural + bonus < armor_class) {
        return 0;
    }
    let damage = die(8) + 4;
    if natural == 20 { damage + die(8) } else { damage }
}

pub fn measure(harness: &mut Harness) {
    let inputs = many(|rng| (rng.i32(-5..=20), rng.i32(1..=30)));
    let [first, second] = [(); 2].map(|()| RefCell::new(Rng::with_seed(7)));
    let ours = |&(bonus, armor_class): &(i32, i32)| {
        let mut rng = first.borrow_mut();
        attack(&mut Uniform::new(|| rng.u64(..)), bonus, armor_class)
    };
    let theirs =
        |&(bonus, armor_class): &(i32, i32)| by_hand(&mut second.borrow_mut(), bonus, armor_class);
    // fastrand makes a face of 64 bits as `Uniform` does, so the two roll alike.
    assert!(inputs.iter().all(|input| ours(input) == theirs(input)));
    harness.time_calls("attack", "varied calls by hand", &inputs, &theirs);
    harness.time_calls("attack", "varied calls", &inputs, &ours);
    harness.time_steady("attack", "steady calls by hand", &(7, 15), &theirs);
    harness.time_steady("attack", "steady calls", &(7, 15), &ours);
}
