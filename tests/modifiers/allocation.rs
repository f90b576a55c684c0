use std::hint::black_box;

use statblock::prelude::*;
use statblock::{Keep, Tags};

use crate::counting::allocations;

stat! {
    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Hero { health: i32 in 0..=damage(self_tags), self_tags: Tags, modifiers: Modifiers<HeroGroup, 64> }

    impl Hero {
        group luck: f64 = sum;
        fn damage(&self, tags: Tags) -> i32 { base 100; modifiable(tags); }
        fn fortune(&self, ally: &Hero) -> f64 = luck(ally, 7);
    }
}

#[test]
fn nothing_in_an_inline_store_allocates() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
    let work = || {
        let mut hero = Hero::default();
        for round in 0..20 {
            let modifier = Modifier::by_level(HeroGroup::Damage(Step::Multiplier), [1.015625, 1.1])
                .with_tag("fire")
                .and(HeroGroup::Luck, "15%")
                .with_type("morale")
                .with_source(round % 3)
                .with_duration(5 + round);
            let handle = hero.keeping(Keep::Share, |hero| hero.modifiers.add(modifier)).unwrap();
            hero.modifiers.set_level(handle, round as u32 % 2 + 1);
            hero.modifiers.set_enabled(handle, round != 3);
            black_box((
                hero.damage(Tags::of(&["fire"])),
                hero.fortune(&hero.clone()),
                hero.modifiers.next_expiry(),
            ));
        }
        let mut buffer = [0; 4096];
        let mut hero: Hero =
            postcard::from_bytes(postcard::to_slice(&hero, &mut buffer).unwrap()).unwrap();
        assert!(hero.trying(Modifier::by_level(HeroGroup::Luck, 0..5)).is_err());
        let oldest = hero.modifiers.iter().next().unwrap().handle();
        assert!(hero.modifiers.remove(oldest));
        assert_eq!((hero.modifiers.tick(7), hero.modifiers.remove_source(0)), (2, 6));
    };
    assert_eq!(allocations(work), 0);
}
