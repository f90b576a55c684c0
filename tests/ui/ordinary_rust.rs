use statblock::prelude::*;

stat! {
    //! Inner documentation,
    //! on two lines.

    #[repr(C, packed)]
    struct Packed { flag: u8, level: i32 in 1..=9 }

    struct Borrowing<'a> { name: &'a str, level: i32 }

    impl<'a> Borrowing<'a> {
        fn power(&self) -> i32 = level * 2;
    }

    struct Hero { health: i32, name: String }

    impl Hero {
        fn new() -> Self {
            Self { health: 1, name: String::new() }
        }

        fn heal(&mut self, amount: i32) {
            self.health += amount;
        }

        fn name(&self) -> &str { &self.name }

        const CAP: i32 = 5;

        fn doubled(&self) -> i32 = health * 2;
    }

    fn borrowed<'a>(hero: &'a Hero) -> i32 = hero.health;
    fn masked(x: i32) -> i32 = x & 10;
    fn flagged(x: i32) -> i32 = x | 4;
    fn printed(x: i32) -> i32 = dbg!(x);
    fn random(x: i32) -> i32 = x * Math.random();
}

fn main() {
    let mut hero = Hero::new();
    hero.heal(hero.doubled());
    _ = hero.name();
}
