//! Random definitions.

use fastrand::Rng;

use crate::layout::{Fold, Kind, STEPS, Side, leaves, shape, takes_percent};
use crate::model::{Again, Conditions, Entry, Form, Item, Name, Number, Scale, Test};

const BOOLS: [Name; 6] = ["moving", "low_life", "blessed", "veteran", "at_war", "asker.moving"];
const ENUMS: [Name; 2] = ["class", "disguise"];

pub fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())].clone()
}

pub fn one_in(rng: &mut Rng, times: u8) -> bool {
    rng.u8(..times) == 0
}

fn some_of(rng: &mut Rng, names: &[Name]) -> Vec<Name> {
    names.iter().copied().filter(|_| one_in(rng, 20)).collect()
}

fn integer(number: i64) -> Number {
    Number(number * 1000, Form::Integer)
}

/// A step or a bound, which is a fraction only for a value that can be one.
fn measure(rng: &mut Rng, value: Name, least: i64) -> Number {
    if ["luck", "resist.fire", "resist.ice", "focus", "heat", "pace"].contains(&value) && rng.bool()
    {
        Number(pick(rng, &[100, 300, 700, 1500, 2500]), pick(rng, &[Form::Float, Form::Text]))
    } else {
        integer(rng.i64(least..6))
    }
}

pub fn test(rng: &mut Rng, value: Name) -> (Name, Test) {
    let test = if BOOLS.contains(&value) {
        Test::Is(rng.bool())
    } else if ENUMS.contains(&value) {
        Test::Variant(pick(rng, &["==", "!="]), pick(rng, &["Mage", "Rogue", "Knight"]))
    } else {
        Test::Compare(pick(rng, &["<", "<=", "==", "!=", ">=", ">"]), measure(rng, value, -1))
    };
    (value, test)
}

fn conditions(rng: &mut Rng, values: &[Name]) -> Conditions {
    let any = |rng: &mut Rng| {
        (0..pick(rng, &[1, 1, 2, 3]))
            .map(|_| {
                let value = pick(rng, values);
                test(rng, value)
            })
            .collect()
    };
    (0..pick(rng, &[0, 0, 0, 0, 0, 0, 1, 1, 2])).map(|_| any(rng)).collect()
}

pub fn is_number(value: Name) -> bool {
    !BOOLS.contains(&value) && !ENUMS.contains(&value)
}

pub fn amount(rng: &mut Rng, group: &str, scale: Option<Scale>) -> Number {
    let (kind, fold) = shape(group);
    let (is_percent, compounds) =
        (takes_percent(group), scale.is_some_and(|scale| scale.compounds));
    // A huge amount lets totals saturate. A power of one would pass the limit on scaled amounts.
    if !is_percent && !compounds && one_in(rng, if kind == Kind::Whole { 12 } else { 50 }) {
        return integer(rng.i64(1_500_000_000..2_100_000_000) * pick(rng, &[1, -1]));
    }
    if kind == Kind::Whole && scale.is_none_or(|scale| scale.each.is_some()) {
        return integer(rng.i64(-3..7));
    }
    let number = match (rng.bool(), is_percent) {
        // The manual gives no order for a float's power, so these are powers that never round.
        _ if kind == Kind::Float && compounds => rng.i64(-2..8) * 250,
        (true, false) => rng.i64(-1000..4000),
        (true, true) => rng.i64(-600..900),
        (false, _) => rng.i64(-2..5) * 500,
    };
    match pick(rng, &[Form::Integer, Form::Float, Form::Text, Form::Percent]) {
        Form::Integer if is_percent || number % 1000 != 0 => Number(number, Form::Float),
        Form::Text if is_percent => Number(number, Form::Percent),
        Form::Percent if fold == Fold::Product => Number(number, Form::Text),
        form => Number(number, form),
    }
}

fn entry(rng: &mut Rng, group: String, values: &[Name]) -> Entry {
    let numbers: Vec<_> = values.iter().copied().filter(|value| is_number(value)).collect();
    let scale = (rng.u8(..5) < 2).then(|| {
        let value = pick(rng, &numbers);
        let each = rng.bool().then(|| measure(rng, value, 1));
        let compounds = each.is_some() && shape(&group).1 == Fold::Product && rng.bool();
        // Only a small value keeps a power with no limit below where scaled amounts saturate.
        let is_small = ["banners", "charges", "affinity.fire", "affinity.ice"].contains(&value);
        let up_to = (compounds && !is_small || one_in(rng, 3)).then(|| integer(rng.i64(1..12)));
        Scale { value, each, up_to, compounds }
    });
    let mut tags = some_of(rng, &["fire", "ME_LEE", "spell"]);
    if tags.is_empty() && one_in(rng, 15) {
        tags.push(pick(rng, &["Fire", "charge"]));
    }
    let mut levels: Vec<_> =
        (0..pick(rng, &[1, 1, 2, 3])).map(|_| amount(rng, &group, scale)).collect();
    // Each of these is a mistake in some groups, at whatever level it stands.
    if one_in(rng, 15) {
        *levels.last_mut().unwrap() =
            pick(rng, &[integer(2), Number(1500, Form::Float), Number(1000, Form::Percent)]);
    }
    Entry {
        levels,
        bonus_type: rng.bool().then(|| pick(rng, &["luck", "dodge", "morale"])),
        when: conditions(rng, values),
        tags,
        scale,
        group,
    }
}

/// A few groups for one history, so that its entries meet each other.
pub fn favourites(rng: &mut Rng) -> Vec<String> {
    let mut groups = ["whole", "exact", "float"].map(|kind| pick(rng, &leaves(kind))).to_vec();
    groups.extend(["attack", "focus"].map(|stat| format!("{stat}.{}", pick(rng, &STEPS))));
    groups.push(pick(rng, &Side::Hero.groups()));
    groups.push(pick(rng, &["might", "ward.*", "ward.fire", "exact_sum"]).into());
    groups.push(pick(rng, &["max_health.flat", "max_health.multiplier"]).into());
    groups
}

pub fn item(rng: &mut Rng, side: Side, favourites: &[String]) -> Item {
    let all = side.groups();
    let liked: Vec<_> = favourites.iter().filter(|group| all.contains(group)).cloned().collect();
    let period = one_in(rng, 3).then(|| rng.u64(1..12));
    let groups: Vec<_> = (0..rng.usize(usize::from(period.is_none())..=3))
        .map(|_| {
            let from = if one_in(rng, 5) { &all } else { &liked };
            pick(rng, from)
        })
        .collect();
    // A careless author reads any value, which the store may refuse.
    let is_careless = one_in(rng, 12);
    let readable = |groups: &[String]| -> Vec<_> {
        let allowed =
            |value: &Name| is_careless || groups.iter().all(|group| side.may_read(group, value));
        side.values().iter().copied().filter(allowed).collect()
    };
    let duration = rng.bool().then(|| match period {
        Some(period) if rng.bool() => period * rng.u64(1..5),
        _ => rng.u64(1..60),
    });
    let again = match (rng.u8(..10), duration) {
        (0, _) => Again::Refresh,
        (1..=3, _) => Again::Stack(rng.u16(2..5)),
        (4, _) => Again::Replace,
        (5, _) => Again::Best,
        (6..=7, Some(ticks)) => Again::Extend(ticks + rng.u64(..60)),
        _ => Again::Add,
    };
    let pulse = |rng: &mut Rng| {
        (0..rng.usize(1..=2))
            .map(|_| {
                if rng.bool() {
                    integer(rng.i64(-3..9))
                } else {
                    Number(rng.i64(1..4000), Form::Text)
                }
            })
            .collect()
    };
    let pulses = ["damage", "mana"].into_iter().take(period.map_or(0, |_| rng.usize(..=2)));
    Item {
        name: (again != Again::Add || rng.bool()).then(|| format!("spell {}", rng.u8(..5))),
        source: rng.bool().then(|| rng.u8(..10)),
        title: one_in(rng, 8).then_some("Sword of Dawn"),
        targets: some_of(rng, &["orc", "7", "ICE"]),
        entries: groups
            .chunks(1)
            .map(|group| entry(rng, group[0].clone(), &readable(group)))
            .collect(),
        pulses: pulses.map(|name| (name, pulse(rng))).collect(),
        when: if groups.is_empty() { Vec::new() } else { conditions(rng, &readable(&groups)) },
        level: pick(rng, &[0, 1, 1, 1, 1, 1, 2, 2, 3, 4]),
        duration,
        period,
        again,
    }
}
