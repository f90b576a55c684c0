//! A fingerprint hashes the tokens of a block, so a change of parser must not change which they are.
//!
//! Each line of the fixture is what the first release gave for the item `f`, and then the items.

use crate::scratch::Workspace;

const STORED: &str = include_str!("../fixtures/fingerprints-of-syntax-1.txt");

const SURROUNDINGS: &str = r#"
    #![allow(warnings)]
    use statblock::{Tags, prelude::*};
    #[derive(Clone, Copy, Default)] pub enum Class { #[default] Rogue, Mage }
    const CAP: i32 = 50;
    const N: usize = 2;
    const STEPS: [u8; 2] = [3, 4];
    const fn half(x: i32) -> i32 { x / 2 }
    #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)] pub struct Money(f64);
    impl statblock::Number for Money {
        fn from_f64(value: f64) -> Self { Self(value) }
        fn to_f64(self) -> f64 { self.0 }
        fn plus(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn times(self, other: Self) -> Self { Self(self.0 * other.0) }
        fn divided_by(self, other: Self) -> Self { Self(self.0 / other.0) }
        fn pow(self, other: Self) -> Self { Self(self.0.powf(other.0)) }
        fn log10(self) -> Self { Self(self.0.log10()) }
        fn floor(self) -> Self { Self(self.0.floor()) }
    }
    mod rules {
        statblock::stat! {
            pub fn xp(x: i32) -> i32 = x * 100;
            pub fn cost(x: i32) -> i32 = x + 5;
            pub tunable RATE: i32 = 2;
            pub struct Foe { pub hp: i32 in 0..=cap }
            impl Foe { pub fn cap(&self) -> i32 = 30; }
        }
        statblock::breakpoint! { pub fn tiers(x: i32) { big: when x > 9 => flat x; } }
        pub mod other { statblock::stat! { pub fn gold(x: i32) -> i32 = x * 3; } }
    }
    use rules::xp;
"#;

#[test]
fn every_form_of_syntax_keeps_its_fingerprint() {
    let cases = Vec::from_iter(STORED.lines().map(|line| line.split_once(' ').unwrap()));
    let (mut source, mut calls) = (String::from(SURROUNDINGS), String::new());
    for (n, (_, items)) in cases.iter().enumerate() {
        source += &format!(
            "mod m{n} {{ use super::*; {items} pub fn show() {{ println!(\"{{}}\", f::fingerprint()); }} }}\n"
        );
        calls += &format!("m{n}::show();");
    }
    let workspace = Workspace::new("syntax", "");
    workspace.add_crate("syntax", "", "main.rs", &format!("{source}fn main() {{ {calls} }}"));
    workspace.write("crates/syntax/table.csv", "level,xp,rate,1,2\n1,0,1.5,2,\n5,100,2.25,3,4\n");
    let printed = workspace.run("syntax");
    assert_eq!(printed.lines().count(), cases.len());
    let changed = cases.iter().zip(printed.lines()).filter(|((stored, _), now)| stored != now);
    assert_eq!(Vec::from_iter(changed), []);
}
