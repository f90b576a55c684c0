use statblock::prelude::*;

stat! {
    fn escapes(level: i32) -> i32 = "\u{a0}Level\t× \x32 + Strenght";
    fn wide_letters(魔法: i32) -> i32 = "魔法 × 2 + 魔力 ÷ 3";
    fn lines(level: i32) -> i32 = "Level × 2
        + Level / (Level - 1)
        + 3";
    fn long(a: i32) -> i32 = "a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + b + a + a + a + a + a + a + a + a + a + a + a + a + a";
    fn stray(level: i32) -> i32 = "Level² + 1";
    fn unclosed(level: i32) -> i32 = "max(Level, 1 * (2 + 3)";
    fn unopened(level: i32) -> i32 = "Level + 1)";
    fn mismatched(level: i32) -> i32 = "(Level + 1]";
    fn quote(level: i32) -> bool = "Level = “Mage";
    fn ends(level: i32) -> i32 = "Level × ";
    fn empty() -> i32 = "";
    fn letter(level: i32) -> i32 = "Level x 2";
    fn comma(level: i32) -> i32 = "Level × 1,5";
}

fn main() {}
