//! What a designer is told about a table's file.

use std::fmt::Write;

use super::{compile_with, messages};

const WEAPONS: &str = r#"
    enum Element { Fire, Ice }
    table Weapon { damage: i32 in 1..=99, element: Element, crit: Decimal = 5% } = csv("data", key: "id");
"#;
const FORMULAS: &str =
    r#"table Spell { power: i32, fn damage(level: i32) -> i32 } = csv("data", key: "id");"#;
const LONG: &str = r#"
    enum Type { Fire, Ice }
    fn chart(attack: Type, target: Type) -> i32 = csv("data", keys: ["attack", "target"], value: "factor");
"#;
const WIDE: &str = r#"
    enum Type { Fire, Water }
    fn chart(attack: Type, target: Type) -> i32 = csv("data", key: "attack");
"#;
const CURVE: &str =
    r#"fn xp(level: i32) -> i32 = thresholds(level, csv("data", key: "level", value: "xp"));"#;
const NAMES: &str = r#"table T { name: &'static str } = csv("data", key: "id");"#;
const SLOTS: &str =
    r#"fn slots(level: i32, slot: i32) -> i32 = csv("data", key: "level", missing: 0);"#;
const JSON: &str = r#"table Ore { #[column = "cost"] cost: i32 } = json("data", key: "id");"#;

fn said(block: &str, file: &str) -> Vec<String> {
    messages(compile_with(&[("data", file.as_bytes())], block))
}

/// `UPDATE_EXPECT=1` rewrites the snapshot.
#[test]
fn a_mistake_has_its_place_and_its_fix() {
    let cases = [
        (
            WEAPONS,
            "id,damage,element,crit\naxe,1.5,Fier,\nbow,100,,5%\nclub,15%,7,0.1234567\nmace,six,Ice,5\n",
        ),
        (
            WEAPONS,
            "id,damage,element,crit\nflame-sword,1,Ice,\nFlame Sword,1,Ice,\nflame-sword,1,Ice,\n,1,Ice,\n???,1,Ice,\n",
        ),
        (WEAPONS, "id,damage,element,crit\n#MELEE,,,\n#retired axe,2,Ice,\nbow,1,200,Ice,5%\n"),
        (WEAPONS, "id,damge,elemnt,crit\naxe,1,Ice,\n"),
        (WEAPONS, "id,axe,bow\ndamage,1,2\nelement,Ice,Ice\ncrit,1%,2%\n"),
        (WEAPONS, "axe,1,Ice,5%\nbow,2,Ice,5%\n"),
        (WEAPONS, "id,damage,element,crit\n"),
        (r#"table T { cost: i32 } = csv("data", key: "id");"#, "id,cost\naxe,1\nbow,2\nTotal,3\n"),
        (
            r#"table T { name: &'static str } = json("data");"#,
            r#"{ "a": { "name": "" }, "b": { "name": null }, "c": {} }"#,
        ),
        (r#"table T { on: bool } = csv("data", key: "id");"#, "id,on\na,yes\nb,no\nc,\nd,maybe\n"),
        (
            r#"table T { size: u8, next: Option<T> } = csv("data", key: "key", id: "n", default: "d");"#,
            "key,n,size,next\na,1,256,3\nb,1,0,\nc,x,0,\n",
        ),
        (r#"table T = csv("data", key: "id", aliases: "was");"#, "id,was\na,b\nb,\n"),
        (
            r#"table T { sizes: &'static [i32] } = csv("data", key: "id");"#,
            "id,sizes\na,\"1,2,3\"\nb,4;x\n",
        ),
        (r#"table T { size: Decimal } = csv("data", key: "id");"#, "id,size\na,\"10,20\"\nb,5\n"),
        (
            FORMULAS,
            "id,power,damage\na,1,=Level * 2\nb,1,Levle + Power\nc,1,\nd,0,level / power\ne,1,power * (level / 2)\nf,1,(level\n",
        ),
        (
            FORMULAS,
            "id,power,damage\na,1,a.atk * 4 - b.def * 2\nb,1,B2*3\nc,1,damage(level)\nd,1,level > 3\n",
        ),
        (LONG, "attack,target,factor\nFire,Fire,50\nFire,Fire,60\nIce,Wind,1\nIce,Ice,\n"),
        (LONG, "attack,target,factor\nFire,Fire,50\n"),
        (WIDE, "attack,Fire,Watr\nFire,1,1\nWater,1,1\n"),
        (WIDE, "attack,target,factor\nFire,Fire,50\n"),
        (
            r#"fn xp(level: i32) -> i32 = csv("data", key: "level", value: "xp");"#,
            "level,xp\n1,0\n2,50\n",
        ),
        (
            r#"table T { factor: i32 } = csv("data", key: "attack");"#,
            "attack,target,factor\nFire,Fire,50\nFire,Ice,200\n",
        ),
        (CURVE, "level,class,xp\n1,1,5\n1,2,6\n"),
        (CURVE, "level,xp\n#EARLY,\n1,5\n"),
        (CURVE, "level,xp\nMaxLvl,99\n1,5\n2,6\n"),
        (CURVE, "level,1,2,3\nxp,0,10,30\n"),
        (CURVE, "1,0\n2,10\n"),
        (
            r#"#[strict] fn xp(i: i32) -> i32 = lookup(i, csv("data", value: "xp"));"#,
            "level,xp\nMaxLvl,99\n1,5\n#old,7\n2,6\n3,9\n",
        ),
        (
            r#"fn f(a: i32, b: i32) -> i32 = grid(a, b, csv("data", key: "attack", value: "factor"));"#,
            "attack,target,factor\n1,1,50\n",
        ),
        (
            JSON,
            "[\n  { \"id\": \"tin\", \"cost\": 1.5 },\n  { \"id\": \"gold\" },\n  { \"id\": \"lead\", \"cost\": [1] }\n]",
        ),
        (JSON, "[{ \"id\": \"tin\", \"cost\": { \"gold\": 1 } }]"),
        (JSON, "[{ \"id\": \"tin\", \"cost\": 1, \"cost\": 2 }]"),
        (JSON, "[{ \"id\": \"tin\", \"costs\": 1 }]"),
        (JSON, "[{ \"id\": \"tin\", \"cost\": 1 }, 7]"),
        (JSON, "{ \"version\": 2, \"ores\": [{ \"id\": \"tin\", \"cost\": 1 }] }"),
        (JSON, "[{ \"id\": \"tin\"\n  \"cost\": 1 "),
        (JSON, "id,cost\ntin,1\n"),
        (r#"table Ore = json("data");"#, "[{ \"id\": \"tin\" }]"),
        (NAMES, "id,name\nstr,str\na,b\n"),
        (NAMES, "id,name\na,#N/A\n//b,B\n"),
        (FORMULAS, "id;power;damage\na;1;max(power * 1,5, 0)\nb;2;1.500\n"),
        (FORMULAS, "id,power,Max HP,damage\na,1,7,MaxHP * 2\n"),
        (
            r#"enum Type { Fire, Ice } fn chart(a: Type, b: Type) -> i32 = csv("data", key: "a", missing: 1);"#,
            "a,Fire,Frost\nFire,1,2\n",
        ),
        (SLOTS, "level,1,2+\n1,4,2\n"),
        (SLOTS, "level,Circle 1,Circle 2\n1,4,2\n"),
        (CURVE, "level,xp\n1,5\n2,6\nMaxLvl,99\n"),
        (
            r#"table T { damage: Dice } = csv("data", key: "id");"#,
            "id,damage\na,1d4 fire\nb,\nc,1.5\nd,'-1d4\ne,2000d6\n",
        ),
    ];
    let mut snapshot = String::new();
    for (block, file) in cases {
        let said = said(block, file);
        assert!(!said.is_empty(), "{file}");
        let file = String::from_iter(file.lines().map(|line| format!("> {line}\n")));
        writeln!(
            snapshot,
            "{}\n{file}{}\n",
            block.trim().lines().last().unwrap().trim(),
            said.join("\n")
        )
        .unwrap();
    }
    expect_test::expect_file!["tables.txt"].assert_eq(&snapshot);
}

#[test]
fn the_limits_hold() {
    let rows = |header: &str, cells: &str, count| {
        (0..count).fold(format!("{header}\n"), |file, row| file + &format!("r{row},{cells}\n"))
    };
    assert_eq!(
        said(r#"table T = csv("data", key: "id");"#, &rows("id,n", "1", 65_537)),
        ["data, line 65538, column 1: this table is past the limit of 65536 rows"]
    );
    let formulas = said(FORMULAS, &rows("id,power,damage", "1,2", 10_001));
    assert!(formulas.len() == 1 && formulas[0].contains("past the limit of 10000"), "{formulas:?}");

    let keyed = r#"table T = csv("data", key: "id");
        struct Hero { all: Modifiers<HeroGroup, 1> } impl Hero { group ward[T]: i32 = sum; }"#;
    assert_eq!(said(keyed, &rows("id,n", "1", 256)), [""; 0]);
    assert!(said(keyed, &rows("id,n", "1", 257))[0].contains("past the limit of 256 keys"));

    let many = said(WEAPONS, &rows("id,damage,element,crit", "0,Ice,", 50));
    assert_eq!((many.len(), &*many[20]), (21, "data: there are 30 more mistakes in this file"));
    assert!(said(FORMULAS, &rows("id,power,damage", "1,levl", 500)).len() <= 21);
}

#[test]
fn the_manifest_makes_a_crate_strict() {
    let block = "fn f(x: i32) -> i32 = x / 2 * 3;";
    let with =
        |manifest: &str| messages(compile_with(&[("Cargo.toml", manifest.as_bytes())], block));
    assert!(with("[package.metadata.statblock]\nstrict = true")[0].contains("drops its fraction"));
    assert!(
        with("[workspace.metadata.statblock]\nstrict = true")[0].contains("drops its fraction")
    );
    assert_eq!(with("[package.metadata.statblock]\nstrict = false"), [""; 0]);
    assert!(with("[package.metadata.statblock]\nstrict = \"yes\"")[0].contains("`strict = true`"));
}

#[test]
fn no_damage_to_a_file_panics() {
    let json = r#"[{ "id": "é", "cost": 1e2, "x": [null, { "y": "\u00e9" }] }, /* c */ { "id": "b", "cost": "2" }]"#;
    let files = [
        (
            WEAPONS,
            "Title\nid;damage;element;crit\nstring;int;enum;float\n\"é; a\";1;ice;1,5 %\n2b;2;Fire;\n",
        ),
        (
            FORMULAS,
            "id,power,damage\na,1,\"max(Level, 2) * power\"\nb,2,if level > 1 { 3 } else { 4 }\n",
        ),
        (LONG, "attack,target,factor\nFire,Fire,1\nFire,Ice,2\nIce,Fire,3\nIce,Ice,4\n"),
        (WIDE, "attack,Fire,Water\nFire,1,2\nWater,3,4\n"),
        (JSON, json),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (block, file) in files {
        assert_eq!(said(block, file), [""; 0]);
        for _ in 0..200 {
            let mut damaged = file.as_bytes().to_vec();
            for _ in 0..2 {
                damaged[random.usize(..file.len())] =
                    *random.choice(b"\0\"\n,;.-#%9\xff{[]}/\\ ").unwrap();
            }
            damaged.truncate(random.usize(..file.len() * 4));
            syn::parse2::<syn::File>(compile_with(&[("data", &damaged)], block)).unwrap();
        }
    }
}

#[test]
fn a_mistake_in_a_workbook_is_named() {
    let workbook = include_bytes!("../../../../tests/data/files/armory.xlsx");
    let said = |bytes, sheet| {
        let block = format!(r#"table T {{ damage: i32 }} = xlsx("data", {sheet} key: "id");"#);
        messages(compile_with(&[("data", bytes)], &block)).join("\n")
    };
    if !cfg!(feature = "xlsx") {
        return assert!(said(workbook, "").contains("needs statblock's `xlsx` feature"));
    }
    assert_eq!(
        said(workbook, r#"sheet: "Mistakes","#),
        "data, line 2, column 2: `#DIV/0!` under `damage` is a spreadsheet's error\n\
         help: mend the cell's formula, and save the file again\n\
         data, line 3, column 2: `(a date)` under `damage` is not a number"
    );
    assert!(said(workbook, "").ends_with("it has `Weapons`, `Price chart` and `Mistakes`"));
    assert!(said(workbook, r#"sheet: "Armor","#).contains("there is no sheet named `Armor`"));
    assert!(said(&workbook[..2000], "").contains("this cannot be read as a workbook"));
}
