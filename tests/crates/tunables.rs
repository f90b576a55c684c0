use crate::scratch::Workspace;

const TUNING: &str = "statblock.features = ['tuning']";

#[test]
fn those_of_an_executable_and_of_its_dynamic_library_are_found() {
    let workspace = Workspace::new("dylib", "");
    workspace.add_crate(
        "shared_rules",
        &format!("{TUNING}\n[lib]\ncrate-type = ['dylib']"),
        "lib.rs",
        "statblock::stat! { pub tunable INSIDE: i32 = 1; }",
    );
    workspace.add_crate(
        "beside",
        "shared_rules.path = '../shared_rules'",
        "main.rs",
        r#"statblock::stat! { tunable OUTSIDE: i32 = 2; }
        fn main() {
            statblock::tuning::load_str("INSIDE = 10\nOUTSIDE = 20").unwrap();
            print!("{} {}", shared_rules::INSIDE.get(), OUTSIDE.get());
        }"#,
    );
    assert_eq!(workspace.run("beside"), "10 20");
}

#[test]
fn a_workspace_names_the_file_for_members_that_name_none() {
    let workspace = Workspace::new("shared", "[workspace.metadata.statblock]\ntuning = 'all.toml'");
    let source =
        r#"statblock::stat! { tunable RATE: i32 = 1; } fn main() { print!("{}", RATE.get()); }"#;
    workspace.write("all.toml", "RATE = 2");
    workspace.add_crate("inherits", "", "main.rs", source);
    workspace.add_crate(
        "chooses",
        "[package.metadata.statblock]\ntuning = 'own.toml'",
        "main.rs",
        source,
    );
    workspace.write("crates/chooses/own.toml", "RATE = 3");
    assert_eq!([workspace.run("inherits"), workspace.run("chooses")], ["2", "3"]);
    workspace.write("all.toml", "RATE = 4");
    assert_eq!(workspace.run("inherits"), "4");
}

#[test]
fn a_file_means_the_same_compiled_and_live() {
    let values = [
        ("Decimal", "\"12.5\u{a0}%\"", "0.125"),
        ("Decimal", "\"\u{2212}5\u{202f}%\"", "-0.05"),
        ("i64", "\" +1.5e3 \"", "1500"),
        ("u64", "0xffff_ffff_ffff_ffff", "18446744073709551615"),
        ("f64", "1e-2000", "0"),
        ("f64", "-0.0", "0"),
        ("f64", "1_000_000_000_000_000_000_000_000_000_000_000_000_000", "1e39"),
        // Just above the middle between two floats, where rounding twice would go down.
        ("f32", "16777217.000000001", "16777218"),
        ("bool", "true", "true"),
    ];
    let (mut file, mut items) = (String::new(), String::new());
    for (n, (ty, written, _)) in values.iter().enumerate() {
        file += &format!("T{n} = {written}\n");
        items += &format!("tunable T{n}: {ty} = {};", if *ty == "bool" { "false" } else { "7" });
    }
    let workspace = Workspace::new("alike", "");
    workspace.write("crates/alike/tuned.toml", &file);
    let source = format!(
        r#"use statblock::{{Decimal, tuning}};
        statblock::stat! {{ {items} }}
        fn main() {{
            tuning::all().for_each(|(_, value)| print!("{{value}} "));
            tuning::load("crates/alike/tuned.toml").unwrap();
            tuning::all().for_each(|(_, value)| print!("{{value}} "));
        }}"#
    );
    let manifest = format!("{TUNING}\n[package.metadata.statblock]\ntuning = 'tuned.toml'");
    workspace.add_crate("alike", &manifest, "main.rs", &source);
    let expected: String = values.iter().map(|(.., value)| format!("{value} ")).collect();
    assert_eq!(workspace.run("alike"), expected.repeat(2));
}

#[test]
#[cfg(unix)]
fn a_member_may_be_a_link_to_a_folder_elsewhere() {
    let elsewhere = Workspace::new("elsewhere", "");
    let source =
        r#"statblock::stat! { tunable RATE: i32 = 1; } fn main() { print!("{}", RATE.get()); }"#;
    elsewhere.add_crate("linked", "", "main.rs", source);
    let workspace =
        Workspace::new("linking", "[workspace.metadata.statblock]\ntuning = 'all.toml'");
    workspace.write("all.toml", "RATE = 2");
    std::fs::create_dir(workspace.path("crates")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path("crates/linked"), workspace.path("crates/linked"))
        .unwrap();
    assert_eq!(workspace.run("linked"), "2");
}
