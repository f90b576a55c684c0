use statblock::prelude::*;
use statblock::tuning::{self, load_str, set};

use crate::counting::allocations;
use crate::*;

breakpoint! {
    use CRIT;
    fn lucky(luck: i32) { when luck > 5 => multiplier CRIT; }
}

stat! {
    use {lucky, crate::ARMOR_CAP};

    struct Knight { luck: i32 = 9, armor: i32 in 0..=ARMOR_CAP = ARMOR_CAP }
    impl Knight { pub(crate) fn guard(&self) -> i32 { base armor; apply lucky(luck); } }
}

#[test]
fn rules_follow_a_change_across_blocks() {
    let _turn = fresh();
    let (knight, earlier) = (Knight::default(), lucky(9));
    assert_eq!((critical(10), knight.guard()), (15, 75));
    set("CRIT", 2.5).unwrap();
    set("ARMOR_CAP", 20).unwrap();
    assert_eq!(
        (critical(10), knight.guard(), knight.derived().guard, Knight::default().armor),
        (25, 50, 50, 20)
    );
    assert_eq!((earlier.apply(10), lucky(9).apply(10)), (15, 25));
    assert_eq!(
        critical::explain(10)
            .lines()
            .nth(1)
            .map(|line| (line.key().to_owned(), line.value().unwrap())),
        Some(("CRIT".into(), 2.5.into()))
    );
    assert_eq!(allocations(|| assert_eq!(knight.guard(), 50)), 0);
}

#[test]
fn the_first_format_opens() {
    let _turn = fresh();
    load_str(include_str!("../fixtures/tuning-1.toml")).unwrap();
    assert_eq!(
        (CRIT.get().millionths(), GRÖSSE.get().millionths(), ARMOR_CAP.get()),
        (2_250_000, 100_000, 1000)
    );
    assert_eq!((DROP_RATE.get(), GRAVITY.get(), SEED.get(), HARD.get()), (0.125, -9.81, 255, true));
    load_str("SEED = 18446744073709551615").unwrap();
    assert_eq!((SEED.get(), HARD.get(), DROP_RATE.get()), (u64::MAX, false, 0.05));
}

#[test]
fn a_refused_load_names_its_line_and_changes_nothing() {
    let _turn = fresh();
    set("SEED", 7).unwrap();
    let before = everything();
    let cases = [
        ("CRITT = 2", "there is no tunable named \"CRITT\"; the nearest is `CRIT`"),
        ("CRIT = 5.000001", "5.000001 is outside the range of `CRIT`, which is `1..=5`"),
        ("CRIT = 1e300", "1e300 is outside the range of `CRIT`"),
        (
            "CRIT = 1.0000001",
            "`CRIT` takes a number with at most six decimal places, not 1.0000001",
        ),
        ("CRIT = \"1,5\"", "`CRIT` takes a number"),
        ("ARMOR_CAP = 0", "0 is outside the range of `ARMOR_CAP`"),
        ("ARMOR_CAP = 2147483648", "2147483648 is outside the range of `ARMOR_CAP`"),
        ("ARMOR_CAP = 1.5", "`ARMOR_CAP` takes a whole number, not 1.5"),
        ("ARMOR_CAP = true", "`ARMOR_CAP` takes a whole number, not true"),
        ("SEED = -1", "-1 is outside the range of `SEED`, which is `u64`"),
        ("GRAVITY = nan", "`GRAVITY` takes a number, not nan"),
        ("GRAVITY = \"1e999\"", "1e999 is outside the range of `GRAVITY`"),
        ("DROP_RATE = \"101%\"", "101% is outside the range of `DROP_RATE`"),
        ("[combat]", "`combat` must be a finite number"),
        ("HARD = false", "duplicate key"),
        ("version = 2", "this release reads version 1 of tuning files"),
        ("CRIT = 2.", ""),
        ("CRIT = ", ""),
        ("DROP_RATE = \"1", ""),
        ("CRI", ""),
    ];
    for (line, cause) in cases {
        let error = load_str(&format!("HARD = true\n\n{line}")).unwrap_err();
        assert!(error.to_string().starts_with(&format!("line 3: {cause}")), "{line}: {error}");
        assert_eq!((error.line(), everything()), (Some(3), before.clone()));
    }
    assert_eq!(set("HARD", 1).unwrap_err().to_string(), "`HARD` takes true or false, not 1");
}

#[test]
fn each_describes_itself() {
    let _turn = fresh();
    let (info, value) = tuning::all().find(|(info, _)| info.name() == "CRIT").unwrap();
    assert_eq!(
        (info.docs(), info.range(), value),
        ("What a critical hit is worth.", Some("1..=5"), 1.5.into())
    );
}

#[test]
fn a_change_from_inside_a_rule_is_refused() {
    fn meddle() -> bool {
        set("CRIT", 2).is_ok()
    }
    stat! {
        use CRIT;
        extern fn meddle() -> bool;
        fn meddling() -> i32 = int(meddle()) + CRIT * 10;
    }
    let _turn = fresh();
    assert_eq!(meddling(), 15);
}
