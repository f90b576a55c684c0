use statblock::prelude::*;

stat! {
    use sneak_dice;
    fn damage(level: i32) -> i32 = sneak_dice(level);
}

fn main() {}
