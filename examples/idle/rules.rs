//! The six formulas of an idle game.

use serde::Deserialize;
use statblock::Tags;
use statblock::prelude::*;

stat! {
    /// Cards and boosts are held once, here, and reach everything that is passed the player.
    #[derive(Clone, Default)]
    pub struct Player {
        pub modifiers: Modifiers<PlayerGroup>,
    }

    impl Player {
        /// Feeds the payouts of generators and of the collector.
        group profit: f64 = product;
        group speed: f64 = product;
        group discount: f64 in 0..=90% = sum;
        group insight: f64 = sum;
    }

    #[derive(Clone, Deserialize)]
    pub struct Generator {
        /// What a card can target it by.
        pub tags: Tags,
        pub base_payout: f64,
        pub base_speed: f64,
        pub base_cost: f64 in 0.01..,
        pub growth: f64 in 1..=2,
        #[serde(default)]
        pub units: i32 in 0..=1000,
        /// Its unit targets.
        #[serde(default)]
        pub modifiers: Modifiers<GeneratorGroup, 8>,
    }

    impl Generator {
        group profit: f64 = product;
        group speed: f64 = product;

        pub fn payout(&self, player: &Player) -> f64 = "BasePayout × Units × Profit(Player, Tags)";
        /// Payouts in a second.
        pub fn rate(&self, player: &Player) -> f64 = "BaseSpeed × Speed(Player, Tags)";
        pub fn unit_cost(&self, player: &Player, owned: i32 in 0..) -> f64 =
            "BaseCost × Growth ^ Owned × (1 − Player.Discount(Tags))";
    }

    pub struct Collector {
        pub level: i32 in 1..=100,
    }

    impl Collector {
        pub fn payout(&self, player: &Player) -> f64 = "Level × 2 × Player.Profit('collector')";
        pub fn rate(&self, player: &Player) -> f64 = "0.5 × Player.Speed('collector')";
    }

    pub struct Stage {
        pub earned: f64 in 0..,
    }

    impl Stage {
        pub fn ascension_power(&self, player: &Player) -> f64 =
            "floor(sqrt(Earned ÷ 10000) × (1 + Player.Insight))";
    }
}

progression! {
    use {Generator, Player};

    /// The price of this many more units. Buy-max is its `last_within`.
    pub fn bulk_cost(count: i32 in 0..=1000, generator: &Generator, player: &Player) -> f64 =
        sum(owned in generator.units..generator.units + count, generator.unit_cost(player, owned));
}
