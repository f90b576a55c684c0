//! The rules of a monster battle. The data is in the CSV files beside this one.

use statblock::prelude::*;

stat! {
    #![strict]

    pub enum Type { Plain, Fire, Water, Grass, Stone, Spirit }
    pub enum Weather { Clear, Sun, Rain }

    pub table Species {
        pub name: &'static str,
        pub types: &'static [Type],
        pub tunable health: i32 in 1..=255,
        pub tunable attack: i32 in 1..=255,
        pub tunable defence: i32 in 1..=255,
        pub moves: &'static [Move],
        pub evolves_to: Option<Species>,
    } = csv("examples/monsters/species.csv", key: "id");

    pub table Move {
        pub name: &'static str,
        #[column = "Type"]
        pub element: Type,
        pub fn power(user: &Creature, target: &Creature) -> i32,
    } = csv("examples/monsters/moves.csv", key: "id");

    pub fn chart(attack: Type, target: Type) -> Decimal = csv("examples/monsters/chart.csv", key: "attack");

    #[derive(Clone)]
    pub struct Creature {
        pub species: Species = Cindercub,
        pub level: i32 in 1..=100 = 20,
        pub health: i32 in 0..=max_health = max_health,
    }

    impl Creature {
        pub fn max_health(&self) -> i32 = species.health * level / 50 + level + 10;
        pub fn attack(&self) -> i32 = species.attack * level / 50 + 5;
        pub fn defence(&self) -> i32 = species.defence * level / 50 + 5;
        pub fn evolved(&self) -> Species = if level >= 30 { species.evolves_to.unwrap_or(species) } else { species };
    }

    /// The game rounds after each multiplier, so each is a stage.
    pub fn damage(user: &Creature, target: &Creature, used: Move, weather: Weather) -> i32 {
        let matchup = product(own in target.species.types, chart(used.element, own));
        /// It has no effect
        require matchup > 0;
        /// Power, attack and defence
        base used.power(user, target) * user.attack * ratio(user.level + 5, 125 * target.defence) + 2;
        then round floor;
        /// The weather helps
        when weather == Sun && used.element == Fire || weather == Rain && used.element == Water => multiplier 1.5;
        /// The weather hinders
        when weather == Sun && used.element == Water || weather == Rain && used.element == Fire => multiplier 0.5;
        then round half_down;
        /// Its own type
        when user.species.types.contains(used.element) => multiplier 1.5;
        then round half_down;
        /// The type chart
        multiplier matchup;
        clamp 1..;
    }
}
