//! Pokémon's damage, from PokeAPI's files as they are. It prints how many results agree with @smogon/calc's.

use std::collections::HashMap;
use std::fmt::Debug;
use std::str::FromStr;

use statblock::prelude::*;
use statblock_formula::{Function, Library};

stat! {
    #![strict]

    table Type = csv("pokeapi/types.csv", key: "identifier", id: "id");
    table Stat = csv("pokeapi/stats.csv", key: "identifier", id: "id");
    table Species = csv("pokeapi/pokemon.csv", key: "identifier", id: "id");
    table DamageClass = csv("pokeapi/move_damage_classes.csv", key: "identifier", id: "id");

    table Nature {
        #[column = "increased_stat_id"]
        raises: Stat,
        #[column = "decreased_stat_id"]
        lowers: Stat,
    } = csv("pokeapi/natures.csv", key: "identifier");

    table Move {
        #[column = "type_id"]
        pub element: Type,
        #[column = "damage_class_id"]
        pub class: DamageClass,
        power: i32 = 0,
    } = csv("pokeapi/moves.csv", key: "identifier");

    fn base_stat(species: Species, stat: Stat) -> i32 =
        csv("pokeapi/pokemon_stats.csv", keys: ["pokemon_id", "stat_id"], value: "base_stat", missing: 0);
    fn type_of(species: Species, slot: i32 in 1..=2) -> Option<Type> =
        csv("pokeapi/pokemon_types.csv", keys: ["pokemon_id", "slot"], value: "type_id");
    fn efficacy(attack: Type, target: Type) -> i32 =
        csv("pokeapi/type_efficacy.csv", keys: ["damage_type_id", "target_type_id"], value: "damage_factor", missing: 100);

    enum Weather { Clear, Sun, Rain, Sand, Snow }
    enum Item { None, Charcoal, MuscleBand, ChoiceBand, ChoiceSpecs, AssaultVest, LifeOrb, ExpertBelt }

    impl Nature {
        fn factor(self, stat: Stat) -> Decimal = 1 + 10% * (int(raises == stat) - int(lowers == stat));
    }

    struct Pokemon {
        species: Species,
        nature: Nature,
        pub item: Item,
        pub level: i32 in 1..=100,
        iv: i32 in 0..=31,
        ev: i32 in 0..=252,
        stage: i32 in -6..=6,
        pub burned: bool,
    }

    impl Pokemon {
        pub fn is(&self, element: Type) -> bool = any(slot in 1..=2, type_of(species, slot) == Some(element));
        fn trained(&self, stat: Stat) -> i32 = (2 * base_stat(species, stat) + iv + trunc(ev / 4)) * level / 100;
        fn hp(&self) -> i32 = if species == Shedinja { 1 } else { trained(Hp) + level + 10 };

        fn staged(&self, stat: Stat, by: i32 in -6..=6) -> i32 {
            base (trained(stat) + 5) * nature.factor(stat);
            then round floor;
            multiplier ratio(max(2, 2 + by), max(2, 2 - by));
        }

        pub fn power(&self, used: Move) -> i32 {
            base used.power;
            when item == Charcoal && used.element == Fire => multiplier ratio(4915, 4096);
            when item == MuscleBand && used.class == Physical => multiplier ratio(4505, 4096);
            clamp 1..;
            round half_down;
        }

        pub fn attack(&self, class: DamageClass, crit: bool) -> i32 {
            base staged(if class == Physical { Attack } else { SpecialAttack }, if crit { max(stage, 0) } else { stage });
            when item == if class == Physical { ChoiceBand } else { ChoiceSpecs } => multiplier 1.5;
            clamp 1..;
            round half_down;
        }

        pub fn defence(&self, class: DamageClass, weather: Weather, crit: bool) -> i32 {
            base staged(if class == Physical { Defense } else { SpecialDefense }, if crit { min(stage, 0) } else { stage });
            when weather == Sand && is(Rock) && class == Special => multiplier 1.5;
            when weather == Snow && is(Ice) && class == Physical => multiplier 1.5;
            then round half_down;
            when item == AssaultVest && class == Special => multiplier 1.5;
            clamp 1..;
            round half_down;
        }

        pub fn weakness(&self, element: Type) -> Decimal = product(slot in 1..=2, match type_of(species, slot) {
            Some(own) => efficacy(element, own) * 1%,
            None => 1,
        });
    }

    fn damage(attacker: &Pokemon, defender: &Pokemon, used: Move, weather: Weather, crit: bool, roll: i32 in 85..=100) -> i32 {
        let chart = defender.weakness(used.element);
        require chart > 0;
        base (trunc(2 * attacker.level / 5) + 2) * attacker.power(used) * attacker.attack(used.class, crit)
            / defender.defence(used.class, weather, crit) / 50;
        then round trunc;
        flat 2;
        when weather == Sun && used.element == Fire || weather == Rain && used.element == Water => multiplier 1.5;
        when weather == Sun && used.element == Water || weather == Rain && used.element == Fire => multiplier 0.5;
        then round half_down;
        when crit => multiplier 1.5;
        then round floor;
        multiplier roll * 1%;
        then round floor;
        when attacker.is(used.element) => multiplier 1.5;
        then round half_down;
        multiplier chart;
        then round floor;
        when attacker.burned && used.class == Physical => multiplier 0.5;
        then round floor;
        when attacker.item == LifeOrb => multiplier ratio(5324, 4096);
        when attacker.item == ExpertBelt && chart > 1 => multiplier ratio(4915, 4096);
        clamp 1..;
        round half_down;
    }
}

struct Case(HashMap<String, String>);

impl Case {
    fn get<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self.0[column].parse().unwrap()
    }

    fn pokemon(&self, side: &str) -> Pokemon {
        let column = |name| format!("{side}_{name}");
        Pokemon {
            species: self.get(&column("species")),
            nature: self.get(&column("nature")),
            item: self.get(&column("item")),
            level: self.get(&column("level")),
            iv: self.get(&column("iv")),
            ev: self.get(&column("ev")),
            stage: self.get(&column("stage")),
            burned: self.get(&column("burned")),
        }
    }
}

/// The rule `damage`, from the text of this file.
fn loaded() -> Function<(Pokemon, Pokemon, Move, Weather, bool, i32), i32> {
    let source = include_str!("main.rs");
    let text = source[source.find("fn damage(").unwrap()..].split_once("\n}").unwrap().0;
    let rules = Library::new().strict().lend::<Pokemon>().rules(text).unwrap();
    rules.get("damage").unwrap().typed().unwrap()
}

fn main() {
    let loaded = loaded();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/pokeapi/damage_cases.csv");
    let mut agreed = 0;
    for case in csv::Reader::from_path(file).unwrap().deserialize().map(|row| Case(row.unwrap())) {
        let (attacker, defender) = (case.pokemon("attacker"), case.pokemon("defender"));
        let (used, weather, crit) = (case.get("move"), case.get("weather"), case.get("crit"));
        let rolls = (85..=100).map(|roll| {
            let compiled = damage(&attacker, &defender, used, weather, crit, roll);
            assert_eq!(loaded.eval((&attacker, &defender, used, weather, crit, roll)), compiled);
            (format!("roll_{roll}"), compiled)
        });
        for (column, ours) in rolls.chain([("defender_hp".into(), defender.hp())]) {
            assert_eq!(ours, case.get::<i32>(&column), "{column} of {:?}", case.0);
            agreed += 1;
        }
    }
    println!("{agreed}");
}
