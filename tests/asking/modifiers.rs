//! Modifiers in explanations.

use statblock::Status::{Applies, Beaten, Held, Off};
use statblock::prelude::*;
use statblock::{LineKind, Tags};

use crate::expect;
use crate::game::{Hero, HeroGroup, HeroStat};

fn wearing(modifiers: impl IntoIterator<Item = Modifier<HeroGroup>>) -> Hero {
    let mut hero = Hero::default();
    modifiers.into_iter().for_each(|modifier| _ = hero.modifiers.add(modifier).unwrap());
    hero
}

#[test]
fn each_is_listed_by_source_with_those_that_lost() {
    let armor =
        |source: &str, amount: i32| Modifier::new(HeroGroup::Armor, amount).with_source(source);
    let mut hero = wearing([
        armor("ring", 2).with_type("luck"),
        armor("charm", 3).with_type("luck"),
        armor("plate", 40),
    ]);
    let cloak = hero.modifiers.add(armor("cloak", 4).with_type("luck")).unwrap();
    hero.modifiers.set_enabled(cloak, false);
    let explanation = hero.explain(HeroStat::ArmorClass);
    expect(&explanation, LineKind::Input, &[("armor", Held, 30.0)]);
    expect(
        &explanation,
        LineKind::Modifier,
        &[
            ("ring", Beaten, 2.0),
            ("charm", Applies, 3.0),
            ("cloak", Off, 4.0),
            ("plate", Applies, 40.0),
        ],
    );
}

#[test]
fn only_the_greatest_of_a_max_counts() {
    let hero = wearing(
        [("dim", 0.5), ("bright", 3.0), ("lit", 2.0)]
            .map(|(name, amount)| Modifier::new(HeroGroup::Aura, amount).with_name(name)),
    );
    expect(
        &hero.explain(HeroStat::Reach),
        LineKind::Modifier,
        &[("dim", Beaten, 0.5), ("lit", Beaten, 2.0), ("bright", Applies, 3.0)],
    );
}

#[test]
fn a_modifiable_stat_lists_them_under_their_steps() {
    let frenzy =
        Modifier::new(HeroGroup::Spell(Step::AddPercent), "18%").with_name("frenzy").stacking(3);
    let torch =
        Modifier::new(HeroGroup::Spell(Step::Flat), 25).with_tag("fire").with_source("torch");
    let hero = wearing([frenzy.clone(), frenzy, torch]);
    let expected = "\
spell = 170
  tags                              {\"fire\"}
  level                                    1
  silenced: when level == 13                  does not hold
  base                                   100
    base 100                   100
  flat                                   125
    torch                      +25
  add_percent                            170
    frenzy                    +18%            2 stacks
  sub_percent                            170
  multiplier                             170
  post_flat                              170
  finish                                 170";
    assert_eq!(hero.explaining().spell(Tags::of(&["fire"])).to_string(), expected);
    expect(&hero.explaining().spell(Tags::NONE), LineKind::Modifier, &[("frenzy", Applies, 0.18)]);
}

#[test]
fn a_later_override_beats_a_modifier() {
    let hero = wearing([Modifier::new(HeroGroup::Spell(Step::Override), 7).with_source("curse")]);
    expect(&hero.explaining().spell(Tags::NONE), LineKind::Modifier, &[("curse", Applies, 7.0)]);
    let silenced = Hero { level: 13, ..hero };
    expect(&silenced.explaining().spell(Tags::NONE), LineKind::Modifier, &[("curse", Beaten, 7.0)]);
}

#[test]
fn a_shared_store_is_listed_too() {
    stat! {
        use Hero;
        struct Pet { modifiers: Modifiers<PetGroup, 2> }
        impl Pet {
            group armor: i32 = sum;
            fn guard(&self, owner: &Hero) -> i32 = armor(owner, "pet");
        }
    }
    let armor = |source: &str| Modifier::new(HeroGroup::Armor, 1).with_source(source);
    let owner = wearing([armor("leash").with_target("pet"), armor("saddle").with_target("horse")]);
    let mut pet = Pet { modifiers: Modifiers::default() };
    pet.modifiers.add(Modifier::new(PetGroup::Armor, 5).with_source("hide")).unwrap();
    expect(
        &pet.explaining().guard(&owner),
        LineKind::Modifier,
        &[("hide", Applies, 5.0), ("leash", Applies, 1.0)],
    );
}
