use statblock::prelude::*;
use statblock::{Amount, Group};

use crate::{dec, refusal};

#[test]
fn the_program_of_the_language_s_contract() -> Result<(), statblock::ModifierError> {
    stat! {
        #[derive(Clone, Default)]
        struct Generator {
            base: f64,
            modifiers: Modifiers<GeneratorGroup, 16>,
        }
        impl Generator {
            group cards: f64 = sum;
            group boosts: f64 = product;
            pub fn payout(&self) -> f64 = "base * 4 + (cards * boosts)";
            pub fn cost(&self) -> i32 { base 100; modifiable; }
        }
    }
    let mut g = Generator::default();
    let card = g.modifiers.add(Modifier::new(GeneratorGroup::Cards, 2))?;
    g.modifiers.add(Modifier::new(GeneratorGroup::Cost(Step::SubPercent), 0.25))?;
    assert_eq!((g.payout(), g.cost(), g.derived().cost), (2.0, 75, 75));
    assert!(g.modifiers.remove(card) && !g.modifiers.remove(card));
    assert_eq!(g.payout(), 0.0);
    Ok(())
}

progression! { fn halving(rank: u8 in 0..=6) -> Decimal = 0.5 ^ rank; }

stat! {
    use halving;

    #[derive(Clone, Default)]
    struct Hero { level: i32, modifiers: Modifiers<HeroGroup> }

    impl Hero {
        group count: i32 = sum from 1;
        group small: u8 = sum;
        group whole_product: i64 = product;
        group growth: Decimal = product;
        group best: i32 = max from 1;
        group err: f32 = min from 99;
        group resistance: Decimal in ..=75% = sum;
        group layers: i32 = rank_sum(halving);
        group tuning: Decimal = rank(halving);

        pub fn shared_out(&self) -> i32 = 100 / best;
        pub fn guarded(&self) -> i32 = if count != 0 { 100 / count } else { -1 };
        pub fn resisted(&self) -> Decimal = resistance;

        pub fn damage(&self) -> i32 {
            base 50;
            when level >= 1 => override 1;
            modifiable;
            when level >= 2 => override 2;
            clamp ..=500;
        }
    }
}

use HeroGroup::*;

fn with(group: HeroGroup, amounts: &[&str]) -> Hero {
    let mut hero = Hero::default();
    amounts
        .iter()
        .for_each(|&amount| _ = hero.modifiers.add(Modifier::new(group, amount)).unwrap());
    hero
}

#[track_caller]
fn assert_total(group: HeroGroup, amounts: &[&str], total: &str) {
    assert_eq!(with(group, amounts).modifiers.total(group).to_string(), total);
}

#[test]
fn each_fold_starts_where_it_says() {
    let empty = [Count, Small, Growth, Best, Err, Layers, Tuning]
        .map(|group| Hero::default().modifiers.total(group));
    assert_eq!(empty, [1, 0, 1, 1, 99, 0, 1]);
    assert_total(Count, &["2", "-5"], "-2");
    assert_total(Best, &["-3"], "1");
    assert_total(Best, &["4", "9", "2"], "9");
    assert_total(Err, &["120", "6.5", "8"], "6.5");
}

#[test]
fn a_total_saturates_once() {
    assert_total(Small, &["200", "200", "-300"], "100");
    assert_total(Small, &["200", "200"], "255");
    assert_total(Small, &["-1"], "0");
    let huge = "9000000000000000000";
    assert_total(WholeProduct, &[huge, huge, huge, "-1"], "-9223372036854775808");
    assert_total(WholeProduct, &[huge, huge, huge, "0"], "0");
}

#[test]
fn an_exact_product_is_rounded_once() {
    // Rounding each step would give 0, and then 0.000002.
    assert_total(Growth, &["0.000001", "0.000001", "1000000"], "0.000001");
    assert_total(Growth, &["0.000001", "0.5", "0.9"], "0");
    assert_total(Growth, &["0.000003", "-0.5"], "-0.000002");
    // 1.15 ^ 100 is 1174313.4507002…, with 207 digits.
    assert_total(Growth, &["1.15"; 100], "1174313.4507");
    // A tie, by way of 5 ^ 200.
    assert_total(Growth, &[&["0.5"; 201][..], &["2"; 200], &["0.000001"]].concat(), "0.000001");
    // 1.000001 ^ 1000 is 1.0010004996…, with 6,001 digits.
    assert_total(Growth, &["1.000001"; 1000], "1.001");
}

#[test]
fn ranks_weigh_the_strongest_most_with_penalties_apart() {
    // 8 + 4 / 2 + 4 / 4, less 6 + 2 / 2.
    assert_total(Layers, &["4", "-2", "8", "0", "4", "-6"], "4");
    // 1.5 × 1.1, by 0.6 × 0.95.
    assert_total(Tuning, &["20%", "-10%", "50%", "-40%"], "0.9405");
    assert_total(Tuning, &["-150%", "-400%"], "0");
}

#[test]
fn ranges_and_conditions_narrow_a_group() {
    assert_eq!((with(Best, &["0"]).shared_out(), with(Best, &["8"]).shared_out()), (100, 12));
    assert_eq!((with(Count, &["-1"]).guarded(), with(Count, &["3"]).guarded()), (-1, 25));
    assert_eq!(with(Resistance, &["50%", "40%"]).resisted(), dec("0.75"));
}

#[test]
fn modifiable_feeds_every_step_and_stands_where_it_is_written() {
    let mut hero = Hero::default();
    let steps = [
        (Step::AddPercent, 0.34),
        (Step::SubPercent, 0.1),
        (Step::Multiplier, 1.3),
        (Step::PostFlat, 20.0),
        (Step::Flat, 50.0),
    ];
    for (step, amount) in steps {
        hero.modifiers.add(Modifier::new(Damage(step), amount)).unwrap();
    }
    assert_eq!(hero.damage(), 181); // 100 × 1.24 × 1.3 + 20

    let mut hero = with(Damage(Step::Override), &["-7", "0", "-3"]);
    assert_eq!(hero.damage(), 0);
    hero.level = 1;
    assert_eq!(hero.damage(), 0);
    hero.level = 2;
    assert_eq!(hero.damage(), 2);
    assert_eq!(with(Damage(Step::Override), &["900"]).damage(), 500);
}

#[test]
fn a_float_for_an_exact_group_is_taken_to_the_nearest_millionth() {
    for amount in [Amount::from(1.15), 1.15_f32.into(), 1.1500004.into(), dec("1.15").into()] {
        let hero = Hero::default()
            .trying(Modifier::new(Damage(Step::Multiplier), amount).and(Damage(Step::Flat), 50));
        assert_eq!(hero.unwrap().damage(), 115);
    }
}

#[test]
fn an_amount_that_does_not_suit_its_group_is_refused() {
    let refused = |group, amount: Amount| {
        refusal(Hero::default().modifiers.add(Modifier::new(group, amount)))
    };
    assert_eq!(refused(Count, 1.5.into()), "`count` takes whole numbers, not 1.5");
    assert_eq!(refused(Count, "100%".into()), "`count` takes whole numbers, not 100%");
    assert_eq!(
        refused(Damage(Step::AddPercent), 15.into()),
        "`damage.add_percent` takes a percentage, so 15 would mean 1500%; write \"15%\""
    );
    assert!(refused(Tuning, "15".into()).contains("would mean 1500%"));
    assert!(refused(Damage(Step::Multiplier), "40%".into()).contains("takes a factor"));
    assert!(refused(Growth, "1,5".into()).contains("for `growth` is not a number"));
    for (group, amount) in
        [(Growth, 1e13.into()), (Err, 1e39.into()), (Err, "1e400".into()), (Count, u64::MAX.into())]
    {
        assert!(refused(group, amount).contains("outside the range"), "{amount}");
    }
    assert_total(Count, &["2.0", " +3 ", "−1", "1e1"], "15");
}

#[test]
fn groups_are_listed_and_named() {
    assert_eq!(HeroGroup::ALL.len(), 15);
    for group in HeroGroup::ALL {
        assert_eq!(group.to_string().parse(), Ok(*group));
    }
    assert_eq!(Damage(Step::PostFlat).to_string(), "damage.post_flat");
    assert_eq!(
        ("WholeProduct".parse(), "Damage.Add Percent".parse()),
        (Ok(WholeProduct), Ok(Damage(Step::AddPercent)))
    );
}

#[test]
fn batches_read_each_entity_s_own_store() {
    let heroes = [
        with(Damage(Step::Flat), &["7"]),
        Hero::default(),
        with(Damage(Step::Multiplier), &["1.5"]),
    ];
    let mut derived = [HeroDerived::default(); 3];
    Hero::derive_batch(&heroes, &mut derived).unwrap();
    assert_eq!(derived.map(|stats| stats.damage), [57, 50, 75]);

    let mut damage = [0; 3];
    let columns = HeroColumns { level: &[0; 3], modifiers: &heroes.map(|hero| hero.modifiers) };
    Hero::derive_columns(columns, HeroDerivedColumns { damage: &mut damage, ..Default::default() })
        .unwrap();
    assert_eq!(damage, [57, 50, 75]);
}
