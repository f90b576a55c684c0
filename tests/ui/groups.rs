use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Class { Mage }

stat! {
    struct Hero { class: Class, modifiers: Modifiers<HeroGroup, 8>, spare: Modifiers<HeroGroup, 8> }

    impl Hero {
        group cards: f64 = summ;
        group flag: bool = sum;
        group best: i32 = max;
        group ranked: f64 = rank;
        group whole_rank: i32 = rank(falloff);
        group typo: f64 = rank(fallof);
        group two_inputs: f64 = rank(pair);
        group open: Decimal in 0.. = sum;
        group held: Decimal in (0..) = steps;
        group class: i32 = sum;
        group armor: i32 = sum;
        #[alias = "armor"]
        group defence: i32 = sum;
        #[alias = "old.flat"]
        group max_hp: i32 = sum;
        group maxHp: i32 = sum;

        #[alias = "old"]
        fn plain(&self) -> i32 = cards + best + armr;
        const fn constant(&self) -> i32 = armor;
        fn divided(&self) -> i32 = 100 / armor;
        fn store(&self) -> i32 = modifiers;
        fn odd_tags(&self) -> i32 = armor(class) + armor("") + armor(tag: 1);
        fn twice(&self) -> i32 { modifiable; modifiable; }
        fn itself(&self) -> i32 = armor(self);
        fn different(&self, army: &Army) -> i32 = armor(army);
        fn missing(&self, army: &Army) -> i32 { modifiable(army); }
    }

    struct Army { modifiers: Modifiers<ArmyGroup, 8> }
    impl Army {
        group armor: i32 = sum from 10;
        group attack: Decimal = steps;
        fn as_number(&self) -> i32 = attack;
    }

    struct Bare { level: i32 }
    impl Bare {
        group luck: i32 = sum;
        fn damage(&self) -> i32 { base luck; }
    }

    struct Plain { level: i32 }
    impl Plain { fn damage(&self) -> i32 { modifiable; } }

    group stray: i32 = sum;
    fn free() -> i32 { modifiable; }
    fn falloff(rank: i32) -> f64 = 0.5 ^ rank;
    fn pair(a: i32, b: i32) -> i32 = a + b;
}

breakpoint! { fn set(level: i32) { modifiable; } }

fn main() {
    let _ = [HeroGroup::Cards, HeroGroup::Best];
}
