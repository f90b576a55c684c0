use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Class { Mage }
type Points = i32;

stat! {
    struct Hero { level: i32 }

    fn flag(armed: bool) -> i32 = armed * 5;
    fn number(level: i32) -> i32 { when level => flat 1; }
    fn result(level: i32) -> bool = level + 1;
    fn choices(x: i32) -> i32 = if x > 0 { 1 } else { false };
    fn alias(points: Points) -> i32 = points + 1;
    fn order(class: Class) -> bool = class > Mage;
    fn sheet(hero: &Hero) -> i32 = hero + 1;
    fn by_value(hero: Hero) -> i32 = hero.level;
    fn array(levels: [i32; 2]) -> i32 = levels;
    fn not_an_array(x: i32) -> i32 = x[0];
    fn index(levels: [i32; 2], i: f64) -> i32 = levels[i];
    fn unreadable(count: usize) -> i32 = count;
    fn whole_function(x: Decimal) -> i32 = div_floor(x, 2);
    fn method(x: i32) -> i32 = x.max(1);
    fn quoted(x: i32) -> i32 = x + "level";
    fn pipeline(x: i32) -> bool { base x; }
    fn returns(x: i32) -> usize = x;
}

fn main() {}
