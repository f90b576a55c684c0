statblock::stat! {
    fn beyond_folding(x: i32) -> i64 = x + 10 ^ 1000000000;
    fn folded(x: i32) -> i64 = (x + 10 ^ 200) % 7;
}

fn main() {}
