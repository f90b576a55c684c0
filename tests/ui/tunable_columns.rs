use statblock::prelude::*;

stat! {
    table Inline { tunable damage: i32 } = { Dagger { damage: 4 } };
    struct Hero { tunable level: i32 }
}

stat! {
    enum Element { Fire, Ice }

    table Weapon {
        tunable name: &'static str,
        tunable element: Element,
        tunable crit: Option<Decimal>,
        tunable fn bonus(level: i32) -> i32,
        tunable damage: i32 in 0..=999,
    } = csv("../../../../tests/tuning/tables/weapons.csv", key: "id");

    fn hits(weapon: Weapon, health: i32) -> i32 = health / weapon.damage;
    const fn fixed(weapon: Weapon) -> i32 = weapon.damage;
}

stat! {
    use Weapon;

    fn imported(weapon: Weapon, health: i32) -> i32 = health / weapon.damage;
    const fn imported_fixed(weapon: Weapon) -> i32 = weapon.damage;
}

fn main() {}
