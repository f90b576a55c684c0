use statblock::prelude::*;

stat! {
    use own;
    use rules::*;
    pub extern const LIMIT: i32;
    extern fn cost(i32 in 0..=9) -> f64;
    extern fn name(i32) -> String;
    extern fn stats(i32) -> [i32; 2];

    const CAP: i32 = 5;
    enum Class { Mage }
    struct Generic<T> { value: T }
    struct Tuple(i32);

    fn own(x: i32) -> i32 = x + CAP + cost(x);
    fn own(x: i32) -> i32 = x;
    fn line(x: i32) -> i32 = x;
    fn str(x: i32) -> i32 = x;
    fn free(&self) -> i32 = 1;

    #[allow(statblock::always_ture)]
    fn allowed() -> i32 = 1;

    struct Hero { level: i32, 5: i32 }
    impl Hero {
        fn level(&self) -> i32 = 1;
        fn twice(&self) -> i32 = 1;
        fn twice(&self) -> i32 = 2;
        fn changes(&mut self) -> i32 = 1;
        fn no_self() -> i32 = 1;
    }
    impl Heor {}
    impl Clone for Hero {}
}

const LIMIT: i32 = 1;

progression! {
    fn by_decimal(x: Decimal) -> i32 = x;
    struct Table { rows: i32 }
}

fn main() {}
