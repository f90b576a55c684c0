//! How much room modifiers take.

#[path = "../tests/support/counting.rs"]
#[allow(dead_code, reason = "this counts bytes, not allocations")]
mod counting;

use statblock::prelude::*;

const UNITS: usize = 1000;
const BUFFS: usize = 20;

stat! {
    struct Unit { level: i32 = 1, modifiers: Modifiers<UnitGroup> }

    impl Unit {
        pub fn damage(&self) -> i32 { base level; modifiable; }
    }
}

fn main() {
    let inline = size_of::<Modifiers<UnitGroup, 32>>() - size_of::<Modifiers<UnitGroup, 16>>();
    println!("An inline store, for each unit of room: {} bytes", inline / 16);

    let buffs = Vec::from_iter((0..BUFFS as i32).map(|number| {
        Modifier::new(UnitGroup::Damage(Step::Flat), number).with_name(number).with_duration(600)
    }));
    let fill =
        |unit: &mut Unit| buffs.iter().for_each(|buff| _ = unit.modifiers.add(buff).unwrap());
    let (mut first, mut others) = (Unit::default(), [(); UNITS].map(|()| Unit::default()));
    fill(&mut first);
    let bytes = counting::bytes_kept(|| others.iter_mut().for_each(fill));
    assert!(others.iter().all(|unit| unit.damage() == first.damage()));
    println!(
        "A growing store, for each modifier that others hold too: {} bytes",
        bytes / (UNITS * BUFFS)
    );
}
