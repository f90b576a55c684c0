//! `cargo bench --bench growth` times the same jobs.

use statblock::prelude::*;

stat! {
    #[derive(Default)]
    struct Hero { modifiers: Modifiers<HeroGroup> }

    impl Hero { group armor: i32 = sum; }
}

#[test]
fn thousands_of_typed_amounts_stack_save_and_load() {
    // Each of 600 types gets the bonuses 1 and 3 and the penalties −1 and −2. "Aa" and "BB" have one hash.
    let types = || (0..300).flat_map(|n| [format!("Aa{n}"), format!("BB{n}")]);
    let mut store = Hero::default().modifiers;
    for amount in [1, -2, 3, -1] {
        for bonus_type in types() {
            let modifier = Modifier::new(HeroGroup::Armor, amount).with_type(bonus_type);
            store.add(modifier.with_source(amount)).unwrap();
        }
    }
    let mut loaded: Modifiers<HeroGroup> =
        postcard::from_bytes(&postcard::to_allocvec(&store).unwrap()).unwrap();
    assert_eq!(loaded, store);
    for store in [&mut store, &mut loaded] {
        assert_eq!(store.total(HeroGroup::Armor), 1800 - 1200);
        store.remove_source(3);
        assert_eq!(store.total(HeroGroup::Armor), 600 - 1200);
    }
}
