//! Programs that go through rustc on their own.

/// Every error and warning, as rustc prints it. `TRYBUILD=overwrite` rewrites the expected output.
#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

/// Its Rust blocks make one program, so they cannot be doctests.
#[test]
fn tutorial() {
    let blocks = include_str!("../docs/tutorial.md").split("```rust").skip(1);
    let program: String = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial.rs");
    std::fs::write(&path, program).unwrap();
    trybuild::TestCases::new().pass(path);
}
