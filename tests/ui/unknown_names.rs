use statblock::prelude::*;

breakpoint! {
    fn tiers(level: i32) { veteran: when level >= 20 => flat 1; }
}

stat! {
    use tiers;

    struct Hero { strength: i32, level: i32, stärke: i32, max_hp: i32, maxhp: i32 }

    impl Hero {
        fn attribute(&self) -> i32 = strenght * 2 + strenght;
        fn nothing_near(&self) -> i32 = wisdom + MAX_LEVEL;
        fn function(&self) -> i32 = flor(strength * 1.5);
        fn elsewhere(&self) -> i32 = sneak_dice(level);
        fn other_language(&self) -> i32 = pow(level, 2);
        fn argument(&self) -> i32 = div_step(level, divsor: 4);
        fn label(&self) -> bool = tiers(level).is_active("vetran");
        fn set(&self) -> i32 { apply teirs(level); }
        fn ambiguous(&self) -> i32 = "MaxHP";
        fn case(&self) -> i32 = Level;
    }

    fn member(hero: &Hero) -> i32 = hero.levle;
    fn without_owner(hero: &Hero) -> i32 = strength;
    fn free(x: i32) -> i32 = x + armor;
    fn path(x: i32) -> i32 = x + tuning::CAP;
    fn not_imported(target: &Monster) -> i32 = target.armor + target.level;
}

stat! { struct Monster { armor: i32, level: i32 } }

fn main() {}
