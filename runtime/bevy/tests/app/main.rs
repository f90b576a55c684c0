//! The plugin in a real `App`.

mod assets;
mod breakpoints;
mod derived;
mod gear;
mod scenes;
mod support;
mod time;
mod tuning;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use statblock::{Dice, Per, prelude::*};

breakpoint! {
    fn ranks(level: i32) {
        veteran: when level >= 10 => flat 5;
        star: every 20 of level => flat 1;
    }
}

stat! {
    #[derive(Reflect)]
    enum Element { #[default] Fire, Ice }

    #[derive(Component, Reflect, Clone, Debug, PartialEq)]
    #[reflect(Component)]
    struct Hero {
        pub level: i32 in 1..=60 = 1,
        pub health: i32 in 0..=max_health = max_health,
        pub luck: Decimal,
        pub element: Element,
        pub resist: Per<Element, i32>,
        pub bite: Dice,
        pub modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        pub fn max_health(&self) -> i32 { base 100; modifiable; }
        pub fn attack(&self) -> i32 { base level * 10; modifiable; }
    }
}

fn attack_bonus(amount: i32) -> Modifier<HeroGroup> {
    Modifier::new(HeroGroup::Attack(Step::Flat), amount)
}
