use statblock::{Per, prelude::*};

#[derive(Clone, Copy)]
enum Plain { A }

stat! {
    enum Element { Fire, Ice }
    enum Slot { Head }

    struct Item { weight: i32 }

    struct Hero {
        luck: Option<i32>,
        shield: Option<Item>,
        weapon: Item,
        items: Vec<Item>,
        rolls: Vec<i32> in 1..=6,
        resistance: Per<Element, i32>,
        modifiers: Modifiers<HeroGroup, 4>,
    }

    impl Hero {
        group ward[Element]: i32 = sum;
        group plain[Plain]: i32 = sum;

        fn unopened(&self) -> i32 = luck + 1;
        fn no_none(&self) -> i32 = match luck { Some(v) => v };
        fn not_an_option(&self) -> i32 = match luck { 3 => 1, _ => 0 };
        fn may_be_none(&self) -> i32 = shield.weight;
        fn whole_sheet(&self) -> i32 = weapon + 1;
        fn some_sheet(&self) -> Option<i32> = Some(weapon);
        fn indexed(&self) -> i32 = rolls[0];
        fn whole_list(&self) -> i32 = items;
        fn no_empty(&self) -> i32 = min(item in items, item.weight);
        fn not_a_list(&self) -> i32 = sum(x in luck.unwrap_or(0), x);
        fn too_wide(&self) -> i32 = product(roll in rolls, roll);
        fn unclamped(&self) -> i32 = total(rolls);
        fn whole_per(&self) -> i32 = resistance;
        fn wrong_key(&self) -> i32 = resistance[Slot::Head];
        fn by_number(&self) -> i32 = resistance[0];
        fn no_key(&self) -> i32 = ward;
        fn keyed(&self, slot: Slot) -> i32 { base 1; modifiable[Fire]; }
    }

    fn total(rolls: &[i32]) -> i32 = sum(roll in rolls, roll);
}

breakpoint! {
    use {Hero, Item};
    fn laden(hero: &Hero) { flat sum(item in hero.items, item.weight); }
}

breakpoint! {
    use Element;
    fn burning(element: Element) { when element == Fire => flat 1; }
}

stat! {
    use burning;
    fn unimported(element: Element) -> i32 { apply burning(element); }
}

fn main() {}
