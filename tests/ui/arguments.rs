use statblock::prelude::*;

breakpoint! { fn tiers(level: i32) { flat level; } }

stat! {
    use tiers;

    struct Hero { level: i32 }
    struct Monster { level: i32 }

    fn dice(level: i32, hero: &Hero) -> i32 = level + hero.level;

    fn too_many(x: i32) -> i32 = half_more(x, 2);
    fn too_few(x: i32) -> i32 = linear(x);
    fn twice(x: i32) -> i32 = div_step(x, 2, divisor: 3);
    fn one_value(x: i32) -> i32 = min(x);
    fn fraction(hero: &Hero) -> i32 = dice(hero.level * 1.5, hero);
    fn wrong_sheet(monster: &Monster) -> i32 = dice(1, monster);
    fn not_callable(x: i32) -> i32 = x(2 + 1);
    fn set_as_number(x: i32) -> i32 = tiers(x);
    fn set_question(x: i32) -> i32 = tiers(x).apply(1);
    fn rule_as_set(hero: &Hero) -> i32 { apply dice(1, hero); }
    fn sum_without_range(x: i32) -> i32 = sum(x, 2);
    fn open_sum(x: i32) -> i32 = sum(n in 1.., x);
    fn stray_range(x: i32) -> i32 = abs(n in 1..x);
}

fn main() {}
