use statblock::prelude::*;

stat! {
    #[derive(Default)]
    struct Hero { modifiers: Modifiers<HeroGroup> }

    impl Hero {
        group factor: f64 = product;
        group single: f32 = product;
        group most: f64 = max from -1;
        group least: f64 = min from 1;
    }
}

fn total(group: HeroGroup, amounts: &[&str]) -> u64 {
    let mut store = Hero::default().modifiers;
    for &amount in amounts {
        store.add(Modifier::new(group, amount)).unwrap();
    }
    store.total(group).to_f64().to_bits()
}

#[test]
fn a_zero_keeps_its_sign_in_a_product() {
    for group in [HeroGroup::Factor, HeroGroup::Single] {
        assert_eq!(total(group, &["-0.0", "2"]), (-0.0_f64).to_bits());
        assert_eq!(total(group, &["-0.0", "-2"]), 0);
        assert_eq!(total(group, &["0.0", "2"]), 0);
    }
}

#[test]
fn minus_zero_is_below_zero_in_either_order() {
    for amounts in [["-0.0", "0.0"], ["0.0", "-0.0"]] {
        assert_eq!(total(HeroGroup::Most, &amounts), 0);
        assert_eq!(total(HeroGroup::Least, &amounts), (-0.0_f64).to_bits());
    }
}
