//! `Dice` as text, in saves and in tables.

use statblock::{Dice, Key, Roller, prelude::*};

use crate::faces::enumerated;
use crate::{near, with};

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn what_rule_books_print() {
    for (text, printed, least, most, mean) in [
        ("2d6+3", "2d6+3", 5, 15, 10.0),
        ("d20", "1d20", 1, 20, 10.5),
        ("2D6 + 1d4 − 1", "2d6+1d4-1", 2, 15, 8.5),
        (" 1W6 ", "1d6", 1, 6, 3.5),
        ("2w6\u{a0}–\u{a0}2", "2d6-2", 0, 10, 5.0),
        ("d%", "1d100", 1, 100, 50.5),
        ("4d6kh3", "4d6kh3", 3, 18, 15869.0 / 1296.0),
        ("4d6dl1", "4d6kh3", 3, 18, 15869.0 / 1296.0),
        ("2d20kl1", "2d20kl1", 1, 20, 287.0 / 40.0),
        ("4dF", "4dF", -4, 4, 0.0),
        ("3 + 1d8 - 1d4", "1d8-1d4+3", 0, 10, 5.0),
        ("-1d4", "-1d4", -4, -1, -2.5),
        ("5", "5", 5, 5, 5.0),
        ("0", "0", 0, 0, 0.0),
    ] {
        let parsed = dice(text);
        assert_eq!(
            (parsed.to_string().as_str(), parsed.min(), parsed.max()),
            (printed, least, most)
        );
        assert_eq!(dice(printed), parsed);
        near(parsed.mean(), mean);
        let odds = parsed.odds().unwrap();
        near(odds.mean(), mean);
        for (total, chance) in enumerated(10_000, |rng| parsed.roll(rng)).unwrap() {
            near(odds.chance(total), chance);
        }
    }
}

#[test]
fn what_is_not_dice_says_why() {
    for (text, message) in [
        ("", "expected dice such as `2d6+3`, found nothing"),
        ("2d6 fire", "expected `+` or `-`, found `f`"),
        ("1d6*2", "expected `+` or `-`, found `*`"),
        ("0d6", "a roll needs at least one die"),
        ("1d0", "a die needs at least one side"),
        ("2d6kh3", "this keeps more dice than it rolls"),
        ("2d6dl2", "this keeps none of its dice"),
        ("1001d6", "this is past the limit of 1000 dice in a term"),
        ("99999999999999999999999d6", "this is past the limit of 1000 dice in a term"),
        ("1d10001", "this is past the limit of 10000 sides"),
        ("1d6+1000001", "the bonus is past the limit of 1000000"),
        ("d2+d3+d4+d5+d6+d7+d8", "this is past the limit of 6 terms with dice"),
    ] {
        assert_eq!(text.parse::<Dice>().unwrap_err().to_string(), message, "{text}");
    }
    for unfinished in ["2d", "2d6+", "1.5", "2 6"] {
        assert!(
            unfinished.parse::<Dice>().unwrap_err().to_string().starts_with("expected"),
            "{unfinished}"
        );
    }
}

#[test]
fn any_text_parses_or_is_refused_and_prints_as_itself() {
    let pieces = ["d", "W", "F", "%", "kh", "kl", "dl", "+", "−", " ", "1", "6", "00", "999", "é"];
    let (mut rng, mut parsed) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..200_000 {
        let text: String = (0..rng.usize(..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let Ok(read) = text.parse::<Dice>() else { continue };
        assert_eq!(dice(&read.to_string()), read, "{text}");
        assert!((f64::from(read.min())..=f64::from(read.max())).contains(&read.mean()), "{text}");
        parsed += 1;
    }
    assert!(parsed > 5_000);
}

#[test]
fn the_largest_dice_fit() {
    let largest = dice(&format!("{}1000000", "1000d10000+".repeat(6)));
    assert_eq!(with(&[10_000; 6_000], |rng| largest.roll(rng)).0, 61_000_000);
    assert_eq!((largest.max(), largest.mean()), (61_000_000, 31_003_000.0));
    assert_eq!(dice(&largest.to_string()), largest);
}

#[test]
fn terms_draw_in_written_order() {
    assert_eq!(
        with(&[4, 2, 6, 3], |rng| dice("1d4+2d6kh1-1dF+10").roll(rng)),
        (19, vec![4, 6, 6, 3])
    );
}

#[test]
fn saved_dice_keep_opening() {
    let all = Vec::from(["2d6+3", "1d8-1d4", "4d6kh3", "2d20kl1", "4dF", "-5"].map(dice));
    let (text, bytes) =
        (include_str!("../fixtures/dice-1.json"), include_bytes!("../fixtures/dice-1.postcard"));
    assert_eq!(serde_json::from_str::<Vec<Dice>>(text).unwrap(), all);
    assert_eq!(serde_json::to_string(&all).unwrap(), text.trim());
    assert_eq!(postcard::from_bytes::<Vec<Dice>>(bytes).unwrap(), all);
    assert_eq!(postcard::to_allocvec(&all).unwrap(), bytes);
}

#[test]
fn a_file_may_write_a_plain_number() {
    #[derive(serde::Deserialize)]
    struct Row {
        damage: Dice,
    }
    assert_eq!(toml::from_str::<Row>("damage = 7").unwrap().damage, dice("7"));
    let mut rows = csv::Reader::from_reader(&b"damage\n7\n1d6 + 1\n"[..]);
    assert!(
        rows.deserialize()
            .map(|row: Result<Row, _>| row.unwrap().damage)
            .eq(["7", "1d6+1"].map(dice))
    );
    let error = serde_json::from_str::<Dice>("\"2x6\"").unwrap_err().to_string();
    assert!(
        error.starts_with("cannot read \"2x6\" as dice: expected `+` or `-`, found `x`"),
        "{error}"
    );
    assert!(serde_json::from_str::<Dice>("1.5").is_err());
}

stat! {
    table Beast {
        bite: Dice,
        breath: Option<Dice>,
        claws: &'static [Dice],
        fn health(rng: &mut impl Roller, level: i32 in 1..=5) -> i32,
    } = csv("tests/dice/beasts.csv", key: "Name");

    fn usual(beast: Beast) -> Decimal = average(beast.bite) + sum(claw in beast.claws, average(claw));
    fn exact(any: Dice) -> i64 = average(any) * 1296;
    fn maul(rng: &mut impl Roller, beast: Beast) -> i32 =
        sum(claw in beast.claws, roll(claw)) + match beast.breath { Some(breath) => roll(breath), None => 0 };
    fn given(rng: &mut impl Roller, any: Dice) -> i32 = roll(any) * 2;
    fn passed(rng: &mut impl Roller) -> i32 = given(rng, 1d4 + 1) + given(rng, Beast::Wolf.bite);
}

#[test]
fn columns_hold_dice() {
    assert!(Beast::ALL.iter().map(|beast| beast.bite()).eq(["1d6+1", "2d10-1", "1"].map(dice)));
    assert_eq!([Beast::Wolf.breath(), Beast::Dragon.breath()], [None, Some(dice("8d6"))]);
    assert_eq!(Beast::Dragon.claws(), ["1d8", "2d4+1"].map(dice));
    assert_eq!(usual(Beast::Dragon).to_string(), "20.5");
    assert_eq!(
        with(&[8, 1, 2, 1, 1, 1, 1, 1, 1, 1, 6], |rng| maul(rng, Beast::Dragon)).0,
        8 + 4 + 13
    );
    near(maul::odds(Beast::Dragon).unwrap().mean(), 4.5 + 6.0 + 28.0);
}

#[test]
fn a_formula_cell_rolls_only_its_own_dice() {
    assert_eq!(with(&[3, 5], |rng| Beast::Wolf.health(rng, 2)), (10, vec![8, 8]));
    assert_eq!(with(&[9, 1, 12], |rng| Beast::Dragon.health(rng, 2)), (44, vec![12; 3]));
    assert_eq!(with(&[], |rng| Beast::Rat.health(rng, 2)), (1, vec![]));
}

#[test]
fn dice_are_passed_between_rules() {
    assert_eq!(exact(dice("4d6kh3")), 15869);
    assert_eq!(with(&[4, 2], passed), (10 + 6, vec![4, 6]));
}

stat! {
    use {Beast, given};

    enum Season { Summer, Winter }

    struct Den {
        trap: Option<Dice> = Some(1d6 + 1),
        doors: [Dice; 2] = [1d4, 2d4],
        pits: [Dice; 3] = [1d10; 3],
        cold: statblock::Per<Season, Dice> = 1d2,
    }

    impl Den {
        fn harm(&self, rng: &mut impl Roller) -> i32 = roll(trap.unwrap_or(0)) + roll(doors[1]) + roll(cold[Winter]);
    }

    fn versatile(rng: &mut impl Roller, hands: i32) -> i32 = roll(if hands == 2 { 1d10 + 1 } else { Beast::Wolf.bite });
    fn worst(rng: &mut impl Roller, beast: Beast) -> i32 = given(rng, beast.breath.unwrap_or(beast.bite));
    fn seasonal(season: Season) -> Decimal = average(match season { Summer => 1d4, Winter => 2d6 });
    fn shared(rng: &mut impl Roller, beast: Beast) -> i32 = 100 / roll(if 1d2 == 1 { beast.bite } else { 1d4 });
}

#[test]
fn a_formula_chooses_between_dice() {
    assert_eq!(with(&[7], |rng| versatile(rng, 2)), (8, vec![10]));
    assert_eq!(with(&[3], |rng| versatile(rng, 1)), (4, vec![6]));
    assert_eq!(with(&[3], |rng| worst(rng, Beast::Wolf)), (8, vec![6]));
    assert_eq!(with(&[1; 8], |rng| worst(rng, Beast::Dragon)), (16, vec![6; 8]));
    assert_eq!([Season::Summer, Season::Winter].map(|each| seasonal(each).to_f64()), [2.5, 7.0]);
    // Every choice is known to be at least 1, so it can be a divisor.
    near(shared::odds(Beast::Rat).unwrap().chance(100), 0.5 + 0.125);
}

#[test]
fn dice_are_defaults_inside_containers_too() {
    let den = Den::default();
    assert_eq!(den.pits, [dice("d10"); 3]);
    assert_eq!(with(&[6, 1, 2, 2], |rng| den.harm(rng)), (12, vec![6, 4, 4, 2]));
    assert_eq!(with(&[1, 2, 2], |rng| Den { trap: None, ..den }.harm(rng)).0, 5);
}

#[test]
fn a_column_of_dice_is_passed_under_a_loose_name() {
    statblock::stat! {
        table Beast { bite: Dice } = { Wolf { bite: 2d6 } };
        fn twice(dice: Dice) -> i32 = 2 * average(dice);
        impl Beast { fn maul(self) -> i32 = "Twice(Bite)"; }
    }
    assert_eq!(Beast::Wolf.maul(), 14);
}

#[test]
fn a_set_that_takes_an_average_can_be_imported() {
    statblock::breakpoint! { fn edge(bite: statblock::Dice) { flat average(bite); } }
    statblock::stat! {
        use edge;
        fn hit(bite: statblock::Dice) -> statblock::Decimal { base 10; apply edge(bite); }
    }
    let hits = ["2d6+1", "1d4-5"].map(|bite| hit(bite.parse().unwrap()).to_string());
    assert_eq!(hits, ["18", "7.5"]);
}
