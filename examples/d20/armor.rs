//! Armour class in a d20 game: typed bonuses, and armour that caps the Dexterity bonus.

use statblock::ModifierError;
use statblock::prelude::*;

stat! {
    #![strict]

    #[derive(Clone)]
    struct Character {
        dexterity: i32 in 1..=40 = 10,
        modifiers: Modifiers<CharacterGroup, 16>,
    }

    impl Character {
        group dexterity_bonus: i32 = sum;
        group dexterity_cap: i32 = min from 99;
        group armor: i32 = sum;

        fn agility(&self) -> i32 = div_floor(dexterity + dexterity_bonus - 10, 2);
        fn armor_class(&self) -> i32 = 10 + min(agility, dexterity_cap) + armor("worn");
        /// A touch attack ignores what is tagged as worn.
        fn touch_armor_class(&self) -> i32 = 10 + min(agility, dexterity_cap) + armor;
    }
}

fn show(event: &str, character: &Character) {
    println!("{event:<48}{:>4}{:>7}", character.armor_class(), character.touch_armor_class());
}

pub fn show_a_day() -> Result<(), ModifierError> {
    use CharacterGroup::{Armor, DexterityBonus, DexterityCap};

    let mut hero = Character { dexterity: 16, ..Character::default() };
    println!("{:<48}{:>4}{:>7}", "", "AC", "touch");
    show("Dexterity 16", &hero);

    let shirt = Modifier::new(Armor, 4).with_type("armor").with_tag("worn").and(DexterityCap, 4);
    hero.modifiers.add(shirt.with_name("body").replacing())?;
    show("chain shirt: +4 armor, Dexterity up to +4", &hero);

    hero.modifiers.add(Modifier::new(Armor, 2).with_type("deflection").with_source("ring"))?;
    show("ring: +2 deflection", &hero);

    let faith =
        hero.modifiers.add(Modifier::new(Armor, 4).with_type("deflection").with_duration(10))?;
    show("a blessing: +4 deflection, in place of the ring", &hero);

    hero.modifiers.set_enabled(faith, false);
    show("the blessing is suppressed", &hero);

    hero.modifiers
        .add(Modifier::new(DexterityBonus, 4).with_type("enhancement").with_duration(30))?;
    show("grace: +4 Dexterity, which meets the cap", &hero);

    hero.modifiers.add(Modifier::new(Armor, 1).with_source("dodge"))?;
    hero.modifiers.add(Modifier::new(Armor, 1).with_source("haste").with_duration(5))?;
    show("dodge and haste: +1 each, untyped", &hero);

    let plate = Modifier::new(Armor, 9).with_type("armor").with_tag("worn").and(DexterityCap, 1);
    show(
        "trying full plate: +9 armor, Dexterity up to +1",
        &hero.trying(plate.with_name("body").replacing())?,
    );

    hero.modifiers.tick(30);
    hero.modifiers.remove_source("ring");
    show("30 rounds later, without the ring", &hero);
    Ok(())
}
