use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Stance { Calm }

stat! {
    enum Element { Fire, Ice }

    struct Hero { level: i32, runes: [u8; 2], stance: Stance, modifiers: Modifiers<HeroGroup, 8> }

    impl Hero {
        readable levle, level, level, runes, stance, armor, melee, aided(host);
        pub tags Elemnt;
        additive dodge luck;

        group armor: i32 = sum;
        group drill: i32 = sum asking(rank: i32, names: String, age: i32 in 0..=9);
        group march: i32 = sum asking(rank: f64);

        fn melee(&self, enemies: i32) -> i32 = enemies;
        fn aided(&self, ally: &Hero) -> i32 = ally.level;
        #[shown(percentage)]
        fn crit(&self) -> Decimal = 5%;
        #[shown(places = 7)]
        fn haste(&self) -> Decimal = 5%;
    }

    struct Peasant { level: i32 }
    impl Peasant { readable level; }
    impl Element { readable level; }

    readable level;
}

stat! {
    struct Army { upgrades: Modifiers<ArmyGroup, 8> }
    impl Army { group drill: i32 = sum asking(level: i32); }

    struct Mule { load: i32 }
    impl Mule { fn pace(&self, army: &Army) -> i32 = load + army.drill; }

    struct Scout { level: f64 }
    impl Scout { fn pace(&self, army: &Army) -> i32 = army.drill; }

    struct Knight {}
    impl Knight { fn level(&self, army: &Army) -> i32 = 1 + army.drill; }
}

fn main() {
    let _ = Modifier::new(ArmyGroup::Drill, 1).times(MuleStat::Load);
}
