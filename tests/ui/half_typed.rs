use statblock::prelude::*;

stat! {
    struct Hero {
        level: 5,
        names: Vec<, u8>,
        speed: i32 fast,
        strength: i32,
    }

    impl Hero {
        fn damage(&self) -> i32 = level + strength;
    }

    fn bonus(x: &) -> i32 = 1;
    fn open(x: Vec<i32) -> i32 = 1;
    fn whole(x: i32) -> i32 = bonus(x) + 1;
}

stat! {
    use
    pub fn first(x: i32) -> i32 = x;

    use unfinis
    fn second(x: i32) -> i32 = first(x) + unfinis(x);
}

fn main() {
    let _ = second(1);
    let _ = whole(Hero { speed: 1, strength: 2 }.damage());
}
