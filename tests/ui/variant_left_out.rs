#[derive(Clone, Copy)]
enum Class { Rogue, Mage }

statblock::stat! {
    fn left_out(class: Class) -> i32 = match class { Rogue => 1 };
}

fn main() {}
