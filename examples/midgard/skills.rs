//! Skills, each of which rests on an attribute. The table and the grades are house rules.

use serde::{Deserialize, Serialize};
use statblock::{Per, prelude::*};

use super::character::Character;

stat! {
    #![strict]
    use super::character::{Character, attribute_bonus};

    pub enum Attribute { St, Gs, Gw, Ko, In, Zt }
    pub enum Grade { Hopeless, Amateur, Able, Master }

    pub table Skill {
        pub attribute: Attribute,
        pub untrained: i32,
        pub starting_value: i32,
        pub cost: i32,
    } = csv("examples/midgard/skills.csv", key: "skill");

    #[derive(Clone, Serialize, Deserialize)]
    pub struct Adventurer {
        pub character: Character,
        /// Zero for a skill that has not been learned.
        pub learned: Per<Skill, i32> in 0..=18 = 0,
    }

    impl Adventurer {
        fn score(&self, attribute: Attribute) -> i32 = match attribute {
            St => character.st,
            Gs => character.gs,
            Gw => character.gw,
            Ko => character.ko,
            In => character.r#in,
            Zt => character.zt,
        };

        pub fn value(&self, skill: Skill) -> i32 = max(learned[skill], skill.untrained) + attribute_bonus(score(skill.attribute));
        pub fn grade(&self, skill: Skill) -> Grade = thresholds(value(skill), [4 => Amateur, 10 => Able, 16 => Master], below: Hopeless);

        /// Learning a skill costs as much as each step above its starting value.
        pub fn points_spent(&self) -> i32 = sum(skill in Skill, skill.cost * max(learned[skill] - skill.starting_value + 1, 0));
    }
}
