use statblock::prelude::*;

progression! {
    #[never_falls]
    fn cooldown(level: i32 in 1..=20) -> i32 = 60 - level;
    #[never_rises]
    fn xp(level: i32 in 1..=20) -> i32 = 100 * level;
    #[never_falls]
    fn endless(level: i32) -> i32 = level - level % 5;
}

stat! {
    #[never_falls]
    fn plain(level: i32 in 1..=20) -> i32 = level;

    struct Hero { level: i32 }
    impl Hero {
        #[never_rises]
        fn weakness(&self) -> i32 = 100 - level;
    }
}

fn main() {}
