//! Every error and warning, as rustc prints it. `TRYBUILD=overwrite` rewrites the expected output.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
