use crate::scratch::Workspace;

#[test]
fn twin_blocks_in_two_crates_both_count() {
    let workspace = Workspace::new("twins", "");
    let fingerprint = |north: u8, south: u8| {
        for (name, factor) in [("north", north), ("south", south)] {
            let source = format!("statblock::stat! {{ pub fn xp(x: i32) -> i32 = x * {factor}; }}");
            workspace.add_crate(name, "", "lib.rs", &source);
        }
        workspace.add_crate(
            "twins",
            "north.path = '../north'\nsouth.path = '../south'",
            "main.rs",
            r#"statblock::stat! {
                use {north::xp as a, south::xp as b};
                fn both(x: i32) -> i32 = a(x) + b(x);
            }
            fn main() { print!("{}", both::fingerprint()); }"#,
        );
        workspace.run("twins")
    };
    let first = fingerprint(2, 3);
    assert_ne!(fingerprint(2, 4), first);
    assert_ne!(fingerprint(4, 3), first);
    assert_eq!(fingerprint(2, 3), first);
}
