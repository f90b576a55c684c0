//! The Rust inside a block: types, visibility and attributes.

use statblock::prelude::*;

const SLOTS: usize = 2;

#[test]
fn a_default_may_follow_angle_brackets_without_a_space() {
    mod cramped {
        use statblock::prelude::*;
        stat! {
            pub struct Hero {
                pub modifiers: Modifiers<HeroGroup, 4>= Modifiers::new(),
                pub names: Vec<Vec<u8>>= vec![vec![1]],
                pub level: i32 = 3,
            }
            impl Hero { pub fn is_high(&self) -> bool = level>=3; }
        }
    }
    mod spaced {
        use statblock::prelude::*;
        stat! {
            pub struct Hero {
                pub modifiers: Modifiers<HeroGroup, 4> = Modifiers::new(),
                pub names: Vec<Vec<u8>> = vec![vec![1]],
                pub level: i32 = 3,
            }
            impl Hero { pub fn is_high(&self) -> bool = level >= 3; }
        }
    }
    let (hero, other) = (cramped::Hero::default(), spaced::Hero::default());
    assert_eq!((hero.is_high(), hero.names), (other.is_high(), vec![vec![1]]));
    assert_eq!(cramped::Hero::fingerprint(), spaced::Hero::fingerprint());
}

#[test]
fn a_type_may_have_any_expression_in_it() {
    struct Bag<const N: usize>;
    stat! {
        #[allow(dead_code)]
        struct Pack {
            weights: [u8; if SLOTS > 1 { SLOTS } else { 1 }],
            bag: Bag<{ match SLOTS { 0 => 1, n => n } }>,
            check: for<'a> fn(&'a u8) -> Option<&'a u8>,
        }
        impl Pack { pub(in crate::rust_syntax) fn load(&self) -> i32 = weights[0] + weights[1]; }
    }
    assert_eq!(Pack { weights: [3, 4], bag: Bag, check: |weight| Some(weight) }.load(), 7);
}
