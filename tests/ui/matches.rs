use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Class { Rogue, Mage }

stat! {
    fn gap(x: i32 in 1..=20) -> i32 = match x { ..=5 => 1, 6..=10 | 12 => 2, 13.. => 3 };
    fn unranged(x: i32) -> i32 = match x { 0 => 1, 1.. => 2 };
    fn backwards(x: i32) -> i32 = match x { 9..=1 => 1, _ => 2 };
    fn variable(x: i32, y: i32) -> i32 = match x { y => 1, _ => 2 };
    fn fraction(x: Decimal) -> i32 = match x { 1 => 1, _ => 2 };
    fn flag(x: bool) -> i32 = match x { true => 1, false => 2 };
    fn guard(x: i32) -> i32 = match x { 1 if x > 0 => 1, _ => 2 };
    fn no_arms(x: i32) -> i32 = match x {};
    fn no_else(x: i32) -> i32 = if x > 0 { 1 };
    fn enum_range(class: Class) -> i32 = match class { 1..=2 => 1, _ => 2 };
    fn misspelled(class: Class) -> bool = class == Mag;
    fn in_a_string(class: Class) -> bool = "Class = 'mage'";
    fn no_name(class: Class) -> bool = class == "Dark Knight";
}

fn main() {}
