//! What an explanation says of each face.

use statblock::{Explanation, LineKind, Replay, Roller, prelude::*};

use crate::cases::attack;

stat! {
    fn wild(rng: &mut impl Roller) -> i32 = dice(3, 6, reroll_once: 1, explode: 1, keep_highest: 2);
    fn tied(rng: &mut impl Roller) -> i32 = 4d6kh3;
    fn shifted(rng: &mut impl Roller) -> i32 = 2dF + between(-5, 5) + dice(1, 6, reroll: 2);
    fn outer(rng: &mut impl Roller) -> i32 = 1d4 + tied(rng) + 1d8;
    fn crowd(rng: &mut impl Roller) -> i32 = 255d6 + tied(rng) + 1d8;

    fn blow(rng: &mut impl Roller, strength: i32) -> i32 {
        base 2d6;
        flat strength;
        /// Flames
        when 1d4 > 1 => flat 1d6;
    }
}

/// The key and the faces of each line that has any.
fn faces(explanation: &Explanation) -> Vec<String> {
    let rolls = explanation.lines().filter(|line| line.faces().next().is_some());
    let listed = |line: statblock::Line| {
        Vec::from_iter(line.faces().map(|face| face.to_string())).join(", ")
    };
    rolls.map(|line| format!("{}: {}", line.key(), listed(line))).collect()
}

#[test]
fn each_face_says_what_became_of_it() {
    let explanation = wild::explain(&mut Replay::new([1, 2, 6, 1, 4, 3]));
    assert_eq!(explanation.value(), 13);
    assert_eq!(
        faces(&explanation),
        ["dice: 1 (rolled again), 2 (dropped), 6, 1 (extra, rolled again), 4 (extra), 3"]
    );
    assert_eq!(
        faces(&tied::explain(&mut Replay::new([2, 5, 2, 2]))),
        ["4d6kh3: 2 (dropped), 5, 2, 2"]
    );
}

#[test]
fn a_face_is_what_the_player_would_see() {
    let explanation = shifted::explain(&mut Replay::new([1, 3, 2, 1]));
    assert_eq!(faces(&explanation), ["2dF: -1, 1", "between: -4", "dice: 3"]);
    assert_eq!(explanation.value(), -1);
}

#[test]
fn it_rolls_once_and_leaves_out_what_was_not_reached() {
    let mut table = Replay::new([3, 12, 5, 8]);
    let explanation = attack::explain(&mut table, 7, 15);
    assert_eq!((explanation.value().to_i64(), table.used()), (9, 3));
    assert_eq!(faces(&explanation), ["2d20kh1: 3 (dropped), 12", "1d8: 5"]);
    assert_eq!(explanation.lines().filter(|line| line.kind() == LineKind::Roll).count(), 2);
}

#[test]
fn a_call_opens_with_the_faces_that_it_drew() {
    let explanation = outer::explain(&mut Replay::new([4, 6, 1, 5, 3, 7]));
    assert_eq!(faces(&explanation), ["1d4: 4", "tied: 6, 1 (dropped), 5, 3", "1d8: 7"]);
    let inner = explanation
        .lines()
        .find_map(|line| line.open(|inner| (inner.value().to_i64(), faces(inner))));
    assert_eq!(inner, Some((14, vec!["4d6kh3: 6, 1 (dropped), 5, 3".into()])));
}

#[test]
fn faces_past_its_room_are_marked_and_never_made_up() {
    let explanation = crowd::explain(&mut Replay::new([2; 300]));
    assert_eq!(explanation.value(), 510 + 6 + 2);
    assert!(explanation.lines().all(|line| !line.can_open()));
    let text = explanation.to_string();
    let notes = Vec::from_iter(
        text.lines().skip(2).take(2).map(|line| line.split_once("rolled ").unwrap().1),
    );
    assert_eq!(notes, ["2 (dropped), …", "…"]);
}

#[test]
fn a_tooltip_shows_the_rolls_that_count() {
    let tooltip = blow::explain(&mut Replay::new([3, 4, 2, 5]), 2).tooltip().to_string();
    let rows =
        Vec::from_iter(tooltip.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(
        rows,
        ["blow: 14", "2d6 7 rolled 3, 4", "strength +2", "Flames +5", "1d6 5 rolled 5"]
    );
}

#[test]
fn faces_are_serialised() {
    let json = serde_json::to_value(tied::explain(&mut Replay::new([6, 1, 5, 3]))).unwrap();
    assert_eq!(json["lines"][0]["kind"], "roll");
    let dropped = serde_json::json!({"value": 1, "sides": 6, "is_dropped": true, "is_rerolled": false, "is_extra": false});
    assert_eq!(json["lines"][0]["faces"][1], dropped);
    assert_eq!(json["lines"][1].get("faces"), None);
}
