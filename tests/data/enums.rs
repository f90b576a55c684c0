use std::collections::HashSet;

use statblock::{Key, prelude::*};

stat! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
    pub enum Grade { #[default] Poor, Fair, #[alias = "Great"] Good }

    #[repr(u8)]
    pub enum Rarity { Common = 1, Rare = 5, #[cfg(any())] Cut = 7, Epic = 9 }

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "UPPERCASE")]
    #[without(Display)]
    pub enum Weather { None, Rain }

    pub const BEST: Grade = Good;

    pub const fn grade(score: i32) -> Grade = thresholds(score, [50 => Fair, 80 => Good], below: Poor);
    pub fn better(grade: Grade) -> Grade = match grade { Poor => Fair, Fair | Grade::Good => BEST };
    pub fn passes(grade: Grade) -> bool = grade >= Fair;
    pub fn in_text(grade: Grade) -> i32 = "if Grade = good or 'Fair' = GRADE { 1 } else { 0 }";
    pub fn worth(rarity: Rarity) -> i32 = match rarity { Common => 1, Rare => 10, Epic => 100 };
    pub fn is_dry(weather: Weather) -> bool = weather == None;
    pub fn total() -> i32 = sum(r in Rarity, worth(r)) + max(r in Rarity, worth(r)) + count(g in Grade, passes(g));

    extern fn rarer(Rarity) -> Rarity;
    pub fn next_worth(rarity: Rarity) -> i32 = worth(rarer(rarity));

    impl Grade {
        pub fn points(self, scale: i32) -> i32 = scale * match self { Poor => 0, Fair => 1, Good => 3 };
        pub const fn is_best(&self) -> bool = self == Self::Good;
        pub fn beats(self, other: Self) -> bool = points(1) > other.points(1);
    }
}

fn rarer(rarity: Rarity) -> Rarity {
    Rarity::from_index(rarity.index() + 1).unwrap_or(rarity)
}

impl std::fmt::Display for Weather {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("some weather")
    }
}

#[test]
fn they_are_results_patterns_and_constants() {
    assert_eq!([49, 50, 80].map(grade), [Grade::Poor, Grade::Fair, Grade::Good]);
    assert_eq!([Grade::Poor, Grade::Fair].map(better), [Grade::Fair, BEST]);
    assert_eq!(
        Vec::from_iter(Grade::ALL.iter().map(|&grade| (passes(grade), in_text(grade)))),
        [(false, 0), (true, 1), (true, 1)]
    );
    assert_eq!((is_dry(Weather::None), is_dry(Weather::Rain), total()), (true, false, 213));
    assert_eq!(grade::explain(90).value(), "Good");
}

#[test]
fn discriminants_are_rust_s_own_business() {
    assert_eq!((Rarity::Epic as u8, Rarity::Epic.index(), Rarity::from_index(3)), (9, 2, None));
    assert_eq!([Rarity::Common, Rarity::Rare, Rarity::Epic].map(next_worth), [10, 100, 100]);
}

#[test]
fn an_impl_declares_rules_on_self() {
    assert_eq!(
        (Grade::Good.points(2), Grade::is_best(&Grade::Good), Grade::Fair.beats(Grade::Poor)),
        (6, true, true)
    );
    assert_eq!(Grade::Fair.explaining().points(7).value(), 7);
}

#[test]
fn they_have_the_usual_traits() {
    assert_eq!(format!("{:>6} {:?}", Grade::default(), Grade::Good), "  Poor Good");
    assert_eq!(["Good", "good", "Great"].map(str::parse), [Ok(Grade::Good); 3]);
    assert_eq!(
        "Fare".parse::<Grade>().unwrap_err().to_string(),
        "`Grade` has no key \"Fare\"; the nearest is `Fair`"
    );
    assert!(Grade::Poor < Grade::Fair && HashSet::<_>::from_iter(Grade::ALL).len() == 3);
    assert_eq!(serde_json::to_string(&Grade::Good).unwrap(), "\"Good\"");
}

#[test]
fn the_user_s_own_traits_win() {
    assert_eq!(
        (serde_json::to_string(&Weather::Rain).unwrap(), Weather::Rain.to_string()),
        ("\"RAIN\"".into(), "some weather".into())
    );
    assert_eq!(serde_json::from_str::<Weather>("\"NONE\"").unwrap(), Weather::None);
}

#[test]
fn the_order_is_the_one_written_whatever_the_discriminants() {
    stat! {
        #[derive(PartialOrd)]
        enum Rarity { Common = 30, Rare = 10, Epic = 1 }
        fn is_better(a: Rarity, b: Rarity) -> bool = a > b;
    }
    let mut all = [Rarity::Epic, Rarity::Common, Rarity::Rare];
    all.sort();
    assert_eq!(all.map(|rarity| rarity as i32), [30, 10, 1]);
    assert!(is_better(Rarity::Epic, Rarity::Common) && Rarity::Epic > Rarity::Common);
}

#[test]
fn an_alias_also_loads_through_the_user_s_own_derive() {
    stat! {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Metal { Tin, #[alias = "Brass"] Bronze }
    }
    let loaded: Vec<Metal> = serde_json::from_str(r#"["tin", "Brass"]"#).unwrap();
    assert_eq!(loaded, [Metal::Tin, Metal::Bronze]);
}
