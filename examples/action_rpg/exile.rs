//! A build whose items and passives are all data. They scale with the sheet, switch on and off, and tick.

use std::error::Error;

use statblock::prelude::*;

stat! {
    pub enum Element { Physical, Fire, Cold }
    pub enum Delivery { Melee, Spell }
    pub enum Grip { TwoHanded, Shield }

    #[derive(Clone)]
    pub struct Exile {
        pub level: i32 in 1..=100 = 60,
        pub life: i32 in 0..=max_life = max_life,
        #[shown(name = "frenzy charge")]
        pub frenzy: i32 in 0..=5,
        pub moving: bool,
        pub grip: Grip = TwoHanded,
        pub modifiers: Modifiers<ExileGroup>,
    }

    impl Exile {
        // A stat's modifiers can read what comes before it, and the fields.
        readable level, frenzy, moving, grip, dexterity, intelligence, strength, max_mana, max_life, low_life, resistance;
        tags Element, Delivery;
        additive dodge;

        group evasion_rating: i32 = sum;

        pub fn dexterity(&self) -> i32 { base 20; modifiable; }
        pub fn intelligence(&self) -> i32 { base 20; modifiable; }
        pub fn strength(&self) -> i32 { base 30; modifiable; }
        pub fn max_mana(&self) -> i32 { base 34 + level * 6; modifiable; }
        pub fn max_life(&self) -> i32 { base 38 + level * 12; modifiable; }
        pub fn low_life(&self) -> bool = life <= 50%;
        pub fn armour(&self) -> i32 { base 0; modifiable; }
        pub fn evasion(&self) -> i32 = 15 + evasion_rating;

        #[shown(percent)]
        pub fn resistance(&self, element: Element) -> Decimal { base 0; modifiable[element]; clamp ..=75%; }

        #[shown(percent, places = 1, name = "critical chance")]
        pub fn crit(&self) -> Decimal { base 5%; modifiable; clamp 0..=100%; }

        pub fn damage(&self, element: Element, delivery: Delivery) -> i32 {
            /// Weapon
            base 120;
            modifiable(element, delivery);
        }
    }
}

#[derive(serde::Deserialize)]
struct Build {
    equipped: Vec<Modifier<ExileGroup>>,
    poison: Modifier<ExileGroup>,
}

fn show(event: &str, exile: &Exile) {
    let ExileDerived { max_life, armour, evasion, .. } = exile.derived();
    let [melee, spell] = [(Element::Physical, Delivery::Melee), (Element::Fire, Delivery::Spell)]
        .map(|(element, delivery)| exile.damage(element, delivery));
    println!(
        "{event:<24}{:>12}{armour:>8}{evasion:>9}{melee:>7}{spell:>7}",
        format!("{}/{max_life}", exile.life)
    );
}

pub fn play() -> Result<(), Box<dyn Error>> {
    let build: Build = toml::from_str(include_str!("build.toml"))?;
    let mut exile = Exile::default();
    for modifier in &build.equipped {
        modifier
            .doubts()
            .for_each(|doubt| eprintln!("{}: {doubt}", modifier.title().unwrap_or("an item")));
        exile.modifiers.add(modifier)?;
    }
    exile.life = exile.max_life();

    println!(
        "\n{:<24}{:>12}{:>8}{:>9}{:>7}{:>7}",
        format!("{} items and passives", build.equipped.len()),
        "life",
        "armour",
        "evasion",
        "melee",
        "spell"
    );
    show("at rest", &exile);
    (exile.frenzy, exile.moving) = (3, true);
    show("charging, 3 frenzy", &exile);
    for _ in 0..3 {
        exile.modifiers.add(&build.poison)?;
    }
    // Jumping from one event to the next is as exact as ticking, however long the game was closed.
    let mut now = 0;
    while let Some(ticks) = exile.modifiers.next_event() {
        exile.modifiers.advance(ticks, |event| exile.life -= event.total("damage").to_i64() as i32);
        now += ticks;
        show(&format!("poisoned, {} s", now / 60), &exile);
    }

    for item in build.equipped.iter().take(2).chain([&build.poison]) {
        println!("\n{}\n{item:#}", item.title().unwrap_or_default());
    }
    println!("\n{}", exile.explaining().damage(Element::Physical, Delivery::Melee).tooltip());
    println!("\n{}", exile.explain(ExileStat::Evasion).tooltip());
    println!("\n{}", exile.explain(ExileStat::Crit).tooltip());
    println!("\n{}", exile.explain(ExileStat::LowLife).tooltip().opened(2));
    Ok(())
}
