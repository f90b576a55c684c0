//! The formulas of an idle game.

use statblock::prelude::*;
use statblock::{Key, Tags};

stat! {
    #![strict]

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

    /// Each row has its own formulas, which are compiled like the ones below.
    pub table Business {
        #[column = "Base payout"]
        pub starting_payout: f64,
        pub speed: f64,
        #[exact_division]
        pub fn payout(base_payout: f64, units: i32 in 0..) -> f64,
        pub fn cost(owned: i32 in 0..) -> f64,
    } = csv("examples/idle/generators.csv", key: "id");

    #[derive(Clone)]
    pub struct Generator {
        pub business: Business,
        /// What a card can target it by.
        pub tags: Tags,
        pub base_payout: f64,
        pub units: i32 in 0..=1000,
        /// Its unit targets.
        pub modifiers: Modifiers<GeneratorGroup, 8>,
    }

    impl Generator {
        group profit: f64 = product;
        group speed: f64 = product;

        pub fn payout(&self, player: &Player) -> f64 = "Business.Payout(BasePayout, Units) × Profit(Player, Tags)";
        /// Payouts in a second.
        pub fn rate(&self, player: &Player) -> f64 = "Business.Speed × Speed(Player, Tags)";
        pub fn unit_cost(&self, player: &Player, owned: i32 in 0..) -> f64 =
            "Business.Cost(Owned) × (1 − Player.Discount(Tags))";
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

impl Generator {
    pub fn new(business: Business) -> Self {
        let (tags, base_payout) = (Tags::of(&[business.key()]), business.starting_payout());
        Self { business, tags, base_payout, units: 0, modifiers: Modifiers::new() }
    }
}

progression! {
    #![strict]
    use {Generator, Player};

    /// The price of this many more units. Buy-max is its `last_within`.
    pub fn bulk_cost(count: i32 in 0..=1000, generator: &Generator, player: &Player) -> f64 =
        sum(owned in generator.units..generator.units + count, generator.unit_cost(player, owned));
}
