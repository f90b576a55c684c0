//! Pokémon's damage rule. Its tables are as large as the real ones, and filled with random numbers.

use statblock::prelude::*;

stat! {
    pub enum Type {
        Normal, Fighting, Flying, Poison, Ground, Rock, Bug, Ghost, Steel,
        Fire, Water, Grass, Electric, Psychic, Ice, Dragon, Dark, Fairy,
    }
    pub enum Stat { Attack, Defense, SpecialAttack, SpecialDefense, Speed }
    pub enum Class { Physical, Special }
    pub enum Weather { Clear, Sun, Rain, Sand, Snow }
    pub enum Item { Nothing, Charcoal, MuscleBand, ChoiceBand, ChoiceSpecs, AssaultVest, LifeOrb, ExpertBelt }

    pub table Species {
        pub first: Type,
        pub second: Option<Type>,
        pub attack: i32,
        pub defense: i32,
        pub special_attack: i32,
        pub special_defense: i32,
    } = csv("benches/workloads/battle/species.csv", key: "id");

    pub table Move { pub element: Type, pub class: Class, pub power: i32 } =
        csv("benches/workloads/battle/moves.csv", key: "id");
    pub table Nature { pub raises: Stat, pub lowers: Stat } = csv("benches/workloads/battle/natures.csv", key: "id");
    pub const fn efficacy(attack: Type, target: Type) -> i32 = csv("benches/workloads/battle/chart.csv", key: "attack");

    impl Species { fn is(self, element: Type) -> bool = first == element || second == Some(element); }

    fn staged(
        start: i32 in 1..=255, nature: Nature, stat: Stat,
        level: i32 in 1..=100, iv: i32 in 0..=31, ev: i32 in 0..=252, by: i32 in -6..=6,
    ) -> i32 {
        base (2 * start + iv + ev / 4) * level / 100 + 5;
        multiplier 1 + 10% * (int(nature.raises == stat) - int(nature.lowers == stat));
        then round floor;
        multiplier ratio(max(2, 2 + by), max(2, 2 - by));
    }

    /// One move, with both sides, so that it can be stored in columns.
    #[derive(Clone, Copy)]
    pub struct Strike {
        pub species: Species, pub nature: Nature, pub item: Item, pub burned: bool,
        pub level: i32 in 1..=100, pub iv: i32 in 0..=31, pub ev: i32 in 0..=252, pub stage: i32 in -6..=6,
        pub foe: Species, pub foe_nature: Nature, pub foe_item: Item,
        pub foe_level: i32 in 1..=100, pub foe_iv: i32 in 0..=31, pub foe_ev: i32 in 0..=252, pub foe_stage: i32 in -6..=6,
        pub used: Move, pub weather: Weather, pub crit: bool, pub roll: i32 in 85..=100,
    }

    impl Strike {
        fn is_physical(&self) -> bool = used.class == Physical;

        fn power(&self) -> i32 {
            base used.power;
            when item == Charcoal && used.element == Fire => multiplier ratio(4915, 4096);
            when item == MuscleBand && is_physical => multiplier ratio(4505, 4096);
            clamp 1..;
            round half_down;
        }

        fn attack(&self) -> i32 {
            base staged(
                if is_physical { species.attack } else { species.special_attack }, nature,
                if is_physical { Attack } else { SpecialAttack }, level, iv, ev, if crit { max(stage, 0) } else { stage },
            );
            when item == if is_physical { ChoiceBand } else { ChoiceSpecs } => multiplier 1.5;
            clamp 1..;
            round half_down;
        }

        fn defence(&self) -> i32 {
            base staged(
                if is_physical { foe.defense } else { foe.special_defense }, foe_nature,
                if is_physical { Defense } else { SpecialDefense }, foe_level, foe_iv, foe_ev,
                if crit { min(foe_stage, 0) } else { foe_stage },
            );
            when weather == Sand && foe.is(Rock) && !is_physical || weather == Snow && foe.is(Ice) && is_physical => multiplier 1.5;
            then round half_down;
            when foe_item == AssaultVest && !is_physical => multiplier 1.5;
            clamp 1..;
            round half_down;
        }

        pub fn damage(&self) -> i32 {
            let second = match foe.second { Some(own) => efficacy(used.element, own), None => 100 };
            let chart = efficacy(used.element, foe.first) * 1% * second * 1%;
            require chart > 0;
            base (2 * level / 5 + 2) * power * attack / defence / 50 + 2;
            when weather == Sun && used.element == Fire || weather == Rain && used.element == Water => multiplier 1.5;
            when weather == Sun && used.element == Water || weather == Rain && used.element == Fire => multiplier 0.5;
            then round half_down;
            when crit => multiplier 1.5;
            then round floor;
            multiplier roll * 1%;
            then round floor;
            when species.is(used.element) => multiplier 1.5;
            then round half_down;
            multiplier chart;
            then round floor;
            when burned && is_physical => multiplier 0.5;
            then round floor;
            when item == LifeOrb => multiplier ratio(5324, 4096);
            when item == ExpertBelt && chart > 1 => multiplier ratio(4915, 4096);
            clamp 1..;
            round half_down;
        }
    }
}
