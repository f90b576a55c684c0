use statblock::prelude::*;

stat! {
    enum Shape { Circle(i32), Square }
    enum Nothing {}
    enum Twice { A, A }
    enum Defaults { #[default] A, #[default] B }
    #[derive(Default)]
    enum NoDefault { A }
    enum Aliased { A, #[alias = "A"] B }
    #[without(Clone)]
    enum Needy { A }
}

stat! {
    enum Element { Physical, Fire, Ice }
    enum Spell { Fire, Heal }

    fn gap(e: Element) -> i32 = match e { Fire => 1 };
    fn misspelled(e: Element) -> bool = e == Element::Fier;
    fn other_enum(e: Element, s: Spell) -> bool = e == s;
    fn as_number(e: Element) -> i32 = e + 1;
    fn as_enum(x: i32) -> Element = x;
    fn the_type(x: i32) -> i32 = Element;
    fn ambiguous(x: i32) -> bool = Fire == Fire;
    fn piped(x: i32) -> Element { base x; flat 1; }
    fn ranged(e: Element in 0..=1) -> i32 = 1;
    fn nothing_below(x: i32) -> Element = thresholds(x, [1 => Ice]);

    impl Element {
        group armor: i32 = sum;
        fn no_self(x: i32) -> i32 = x;
    }
    impl Unknown { fn a(self) -> i32 = 1; }
}

stat! {
    enum Kind { Edge, Point }

    table Weapon {
        name: &'static str,
        damage: u8 in 1..=50,
        kind: Kind = Edge,
        fn bonus(strength: i32) -> i32,
    } = {
        Dagger { name: "Dagger", damage: 4, bonus: strength / damage },
        Club { name: "Club", damage: 51, bonus: strenght },
        Axe { name: 3, damag: 5, kind: Blunt, bonus: 1, bonus: 2 },
    };

    table Armor {
        name: String,
        tags: Vec<Kind>,
        class: Class,
        #[split = ";"]
        weight: i32,
        weight: i32,
    } = { Cloth { weight: 1 } };

    table Rowless { weight: i32 }
    table Elsewhere = yaml("armor.yaml", key: "id");
    table Keyless = csv("armor.csv");

    table Ore { name: &'static str, weight: i32 } = { Tin { name: "Tin", weight: 0 }, Gold { name: "Gold", weight: 9 } };
    fn text(ore: Ore) -> i32 = ore.name;
    fn no_column(ore: Ore) -> i32 = ore.wieght;
    fn zero_in_the_data(ore: Ore) -> i32 = 90 / ore.weight;
    fn inside(ore: Ore) -> i32 = 1 + csv("ores.csv", key: "id", value: "weight");
    fn by_fraction(x: Decimal) -> i32 = csv("ores.csv", key: "id", value: "weight");
    fn too_few(ore: Ore, x: i32) -> i32 = csv("ores.csv", key: "id", value: "weight");
}

fn main() {}
