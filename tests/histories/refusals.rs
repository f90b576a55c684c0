//! Tries every pair of a group and a value, since histories meet only some of them.

use fastrand::Rng;
use statblock::Modifiers;

use crate::generator;
use crate::inline_hero::sheets::{ArmyGroup, HeroGroup};
use crate::layout::Side;
use crate::model::{Entry, Item, Scale};
use crate::operations::Mirror;
use crate::spelling::Vocabulary;

/// Offers the store each way for each group to read each value.
fn offer_every_pair<G: Vocabulary>(side: Side) {
    let rng = &mut Rng::with_seed(1);
    let offer = |entry, when| {
        let item = Item { entries: vec![entry], when, level: 1, ..Item::default() };
        Mirror::new(side).add(&mut Modifiers::<G>::new(), item)
    };
    for group in side.groups() {
        for &value in side.values() {
            let entry = Entry {
                levels: vec![generator::amount(rng, &group, None)],
                group: group.clone(),
                ..Entry::default()
            };
            let (when, allowed) =
                (vec![vec![generator::test(rng, value)]], side.may_read(&group, value));
            assert_eq!(offer(entry.clone(), when.clone()), allowed);
            assert_eq!(offer(Entry { when, ..entry.clone() }, Vec::new()), allowed);
            if generator::is_number(value) {
                let scale = Some(Scale { value, each: None, up_to: None, compounds: false });
                assert_eq!(offer(Entry { scale, ..entry }, Vec::new()), allowed);
            }
        }
    }
}

#[test]
fn groups_read_what_the_order_allows() {
    offer_every_pair::<HeroGroup>(Side::Hero);
    offer_every_pair::<ArmyGroup>(Side::Army);
}
