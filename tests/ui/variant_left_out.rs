#[derive(Clone, Copy)]
enum Class { Rogue, Mage, Cleric }

statblock::stat! {
    fn left_out(class: Class) -> i32 = match class { Rogue => 1, Mage => 2 };
    // These need no test at run time, and are checked all the same.
    fn one_arm(class: Class) -> i32 = match class { Rogue => 1 };
    fn all_alike(class: Class) -> i32 = if class == Mgae { 1 } else { 1 };
}

fn main() {}
