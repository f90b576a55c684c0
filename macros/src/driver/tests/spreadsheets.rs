use super::{compile_with, messages};

const KEYED: &str = r#"thresholds(x, csv("xp.csv", key: "level", value: "xp"))"#;
const LISTED: &str = r#"lookup(x, csv("xp.csv", value: "xp"))"#;
const GRID: &str = r#"grid(x, x, csv("xp.csv", key: "level"))"#;

fn errors(file: &[u8], formula: &str) -> Vec<String> {
    messages(compile_with(&[("xp.csv", file)], &format!("fn f(x: i32) -> i64 = {formula};")))
}

#[test]
fn a_fault_in_a_file_has_its_place() {
    let settle = "\nhelp: say which is this file's decimal mark: add `decimal: \".\"` or `decimal: \",\"` to `csv(…)`";
    let cases = [
 (GRID, "level,500,\"1,000\"\n1,2,5\n", format!(", line 1, column 3: the header `1,000` could be 1000 or 1{settle}")),
 (GRID, "level,1,2nd*\n1,2,5\n", ", line 1, column 3: the header `2nd*` is not a number".into()),
 (LISTED, "xp\n10\n\n\"\"\n30\n", ", line 3, column 1: this could be an empty row or a missing value\nhelp: add `empty: \"skip\"` to `csv(…)` to leave it out, or `empty: 0` to count it".into()),
 (KEYED, "level,xp,n\n1,5,\"big\n2,6,x\n3,7,\"y\"\n4,8,z", ", line 2, column 3: this cell's quote is never closed".into()),
 (KEYED, "level,xp\n0,0\n1,10%\n2,15\n", ", line 4, column 2: `15` has no `%`, unlike the cell at line 3, column 2\nhelp: write all the values as percentages, or none".into()),
 (KEYED, "level,xp,\n2,1,200\n", ", line 2, column 3: this cell is in a column with no header\nhelp: put quotes around a cell that has a comma in it, or give this column a name".into()),
 (KEYED, "level,xp\n1,5\n,,\nlevel,xp,\n1,7,\n", ", line 4, column 1: `level` under `level` is not a number\nhelp: if this row is not data, add `skip_rows: [\"level\"]`".into()),
 (KEYED, "level;xp;patch\n1;1,250;1.1\n", format!(", line 2, column 2: `1,250` under `xp` could be 1250 or 1.25{settle}")),
        (KEYED, "", ": this file is empty".to_owned()),
        (KEYED, "level,xp\n", ", line 1, column 1: no row follows this header".into()),
        (KEYED, "Title\nlevels;xp\n1;2", ", line 2, column 1: there is no column named `level`\nhelp: did you mean `levels`?".into()),
        (KEYED, "level,gold\n1,2", ", line 1, column 1: there is no column named `xp`\nhelp: this row has `level`, `gold`".into()),
        (KEYED, "level,XP,Xp\n1,2,3", ", line 1, column 3: two columns are named `xp`\nhelp: rename one of them".into()),
        (KEYED, "level,xp\r\r1,\r", ", line 3, column 2: the cell under `xp` is empty\nhelp: fill it in, or add `empty: 0` to `csv(…)`".into()),
        (KEYED, "level,xp\n,5\n", ", line 2, column 1: the cell under `level` is empty".into()),
        (KEYED, "level,xp,note\n1,0,\"a\nb\"\n2,#REF!,\n", ", line 4, column 2: `#REF!` under `xp` is not a number".into()),
        (KEYED, "level,xp\n1,1e9999\n", ", line 2, column 2: `1e9999` under `xp` is not a number".into()),
        (KEYED, "level,xp\n1,12 5\n", ", line 2, column 2: `12 5` under `xp` is not a number".into()),
        (KEYED, "level,xp\n1,0\n1,5\n", ", line 3, column 1: the key 1 is repeated\nhelp: give each row a key of its own".into()),
        (KEYED, "xp,level\n0,2\n5,1\n", ", line 3, column 2: the key 1 comes after 2\nhelp: put them in ascending order".into()),
        (KEYED, "level,xp\n1,\"1,200\"\n", format!(", line 2, column 2: `1,200` under `xp` could be 1200 or 1.2{settle}")),
        (KEYED, "level;xp\n1;1.200\n", format!(", line 2, column 2: `1.200` under `xp` could be 1.2 or 1200{settle}")),
        (LISTED, "xp\n900\n1,200\n", format!(", line 3, column 1: `1,200` under `xp` could be 1200 or 1.2{settle}")),
        (KEYED, "level;xp\n1;1,5\n2;2.5\n", ", line 3, column 2: `2.5` under `xp` is not a number where the decimal mark is a comma, as at line 2, column 2".into()),
        (KEYED, "level,xp\n1,1,200\n", ", line 2, column 3: this cell is in a column with no header\nhelp: put quotes around a cell that has a comma in it, or give this column a name".into()),
        (KEYED, "level,xp,note\n1,0,\"open\n2,5,\n", ", line 2, column 3: this cell's quote is never closed".into()),
        (KEYED, "PK\u{3}\u{4}…", ": this is a workbook, not a CSV file\nhelp: export the sheet as CSV, or read a table from it with `xlsx(…)`".into()),
        (GRID, "level,2,1\n1,0,0\n", ", line 1, column 3: the key 1 comes after 2\nhelp: put them in ascending order".into()),
        (GRID, "level,Slot 1\n1,0\n", ", line 1, column 1: no column has a header such as `1` or `1st`\nhelp: if a word comes before each number, as in `Slot 1`, add `value: \"Slot\"`; if the headers are an enum's keys, make the file a rule's whole body: `= csv(…, key: \"level\");`".into()),
    ];
    for (formula, file, expected) in cases {
        assert_eq!(errors(file.as_bytes(), formula), [format!("xp.csv{expected}")], "{file}");
    }
}

#[test]
fn the_limits_hold() {
    let rows = |count: u64| {
        (0..count).fold("level,xp\n".to_owned(), |file, level| {
            file + &format!("{level},{}\n", level * level)
        })
    };
    assert_eq!(errors(rows(65_536).as_bytes(), KEYED), [""; 0]);
    assert_eq!(
        errors(rows(65_537).as_bytes(), KEYED),
        ["xp.csv, line 65538, column 1: this table is past the limit of 65536 rows"]
    );
    assert_eq!(
        errors(&vec![b'\n'; (16 << 20) + 1], KEYED),
        ["xp.csv: this file is past the limit of 16 MiB"]
    );
}

#[test]
fn no_damage_to_a_file_panics() {
    let file = "Title\nlevel;xp;1\n1;\"1.200,5\";3\n2;−5 %;4\n".as_bytes();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut damaged = file.to_vec();
        for _ in 0..3 {
            damaged[random.usize(..file.len())] = *random.choice(b"\0\"\n,;.-e%9\xff").unwrap();
        }
        damaged.truncate(random.usize(..file.len() * 2));
        assert!(errors(&damaged, random.choice([KEYED, LISTED, GRID]).unwrap()).len() <= 1);
    }
}

#[test]
fn the_fingerprint_follows_the_numbers_and_not_the_form() {
    let digest = |file: &str| {
        let output = compile_with(
            &[("xp.csv", file.as_bytes())],
            &format!("fn f(x: i32) -> i64 = {KEYED};"),
        )
        .to_string();
        output
            .split("__private :: fingerprint (")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(digest("level,xp\n1,2.5\n"), digest("Title\r\nXP;note;Level\r\n2,50;new;1"));
    assert_ne!(digest("level,xp\n1,2.5\n"), digest("level,xp\n1,2.6\n"));
    assert_ne!(digest("level,xp\n1,2.5\n"), digest("level,xp\n2,2.5\n"));
    assert_ne!(digest("level,xp\n1,3\n"), digest("level,xp\n1,300%\n"));
}
