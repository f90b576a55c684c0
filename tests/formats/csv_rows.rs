//! Rows through the csv crate.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statblock::Amount;
use statblock::prelude::*;

use crate::HeroGroup::{self, *};
use crate::{Hero, Item, assert_refused, dec};

fn read<T: DeserializeOwned>(text: &str) -> csv::Result<Vec<T>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().collect()
}

fn written(row: impl Serialize, has_headers: bool) -> csv::Result<String> {
    let mut writer = csv::WriterBuilder::new().has_headers(has_headers).from_writer(Vec::new());
    writer.serialize(row)?;
    Ok(String::from_utf8(writer.into_inner().unwrap()).unwrap())
}

#[test]
fn a_row_is_a_modifier_as_written() {
    assert_eq!(read::<Item>("group,amount\narmor,2\n").unwrap(), [Modifier::new(Armor, 2)]);
    let text = "\
name,tags,group,amount,amounts,duration,level,again,max_stacks,type,targets,version
007,,armor,2,,,,,,,,
true,fire; melee,gold,9000000000000.000001,,600,2.0,refresh,3,1.50,7,1
,,damage.add_percent,,10%;20%;, 5,,,,,orc;01,
";
    let gold = Modifier::new(Gold, dec("9000000000000.000001")).with_tag("fire").with_tag("melee");
    let percent = Modifier::by_level(Damage(Step::AddPercent), ["10%", "20%"]);
    assert_eq!(
        read::<Item>(text).unwrap(),
        [
            Modifier::new(Armor, 2).with_name("007"),
            gold.with_type("1.50")
                .with_name("true")
                .with_target(7)
                .with_duration(600)
                .with_level(2)
                .stacking(3),
            percent.with_duration(5).with_target("orc").with_target("01"),
        ]
    );
}

#[test]
fn capitals_and_spaces_are_as_people_type_them() {
    let ring = Modifier::new(Armor, 2).with_name("ring").with_type("deflection").stacking(2);
    let text = "NAME, Group, Amount, Type ,Max stacks\nring, Armor, 2, deflection , 2\n";
    assert_eq!(read::<Item>(text).unwrap(), [ring]);
}

#[test]
fn a_mistake_names_its_row() {
    assert_refused(read::<Item>("group,amount\narmor,1\narmor,1.5\n"), "line: 3");
    assert_refused(read::<Item>("group,amount\narmor,\n"), "has no amount");
    assert_refused(read::<Item>("group,amount,duraton\narmor,1,5\n"), "unknown field `duraton`");
    assert_refused(read::<Item>("group,amounts\narmor,1;;2\n"), "expected an amount");
    assert_refused(read::<Item>("entries,name\narmor,a\n"), "a row of CSV is one entry");
}

#[test]
fn small_values_keep_every_digit() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Row {
        price: Decimal,
        amount: Amount,
        group: HeroGroup,
    }

    for price in [dec("9000000000000.000001"), Decimal::MIN, dec("-0.000001"), dec("5")] {
        let row = Row { price, amount: price.into(), group: Damage(Step::Flat) };
        assert_eq!(read::<Row>(&written(&row, true).unwrap()).unwrap(), [row]);
    }
    let cells = read::<(Decimal, Decimal, Option<Decimal>)>("a,b,c\n1.5E+03, 15%,\n").unwrap();
    assert_eq!(cells, [(dec("1500"), dec("0.15"), None)]);
}

#[test]
fn a_flattened_row_loads_unless_a_name_may_have_changed() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Ware {
        cost: u32,
        #[serde(flatten)]
        effect: Item,
    }

    let wares = read::<Ware>("cost,name,group,amounts,duration\n9,ring,armor,2,\n").unwrap();
    assert_eq!(wares, [Ware { cost: 9, effect: Modifier::new(Armor, 2).with_name("ring") }]);
    assert_refused(read::<Ware>("cost,name,group,amount\n9,007,armor,2\n"), "both 7 and 07");
}

#[test]
fn what_csv_cannot_hold_is_refused() {
    for has_headers in [true, false] {
        assert_refused(written(Modifier::new(Armor, 2), has_headers), "cannot be written as CSV");
        assert_refused(written(Hero::default().modifiers, has_headers), "cannot be written as CSV");
    }
    assert_refused(read::<Hero>("level,modifiers\n1,\n"), "CSV cannot hold a store");
    let mut bare = csv::ReaderBuilder::new().has_headers(false).from_reader(&b"armor,2\n"[..]);
    assert_refused(bare.deserialize::<Item>().next().unwrap(), "need a header row");
}

#[test]
fn a_flattened_decimal_is_exact_or_refused() {
    #[derive(Debug, Deserialize)]
    struct Price {
        price: Decimal,
    }
    #[derive(Debug, Deserialize)]
    struct Ware {
        #[serde(flatten)]
        inner: Price,
    }

    let wares = read::<Ware>("price\n999999999.999999\n").unwrap();
    assert_eq!(wares[0].inner.price, dec("999999999.999999"));
    assert_refused(read::<Ware>("price\n9000000000000.000001\n"), "loses digits");
}

#[test]
fn a_number_may_be_hexadecimal_and_a_name_stays_text() {
    assert_eq!(read::<(Decimal,)>("price\n0x10\n").unwrap(), [(dec("16"),)]);
    let items = read::<Item>("name,group,amount,duration\n0x10,armor,0x10,0xff\n").unwrap();
    assert_eq!(items, [Modifier::new(Armor, 16).with_name("0x10").with_duration(255)]);
}
