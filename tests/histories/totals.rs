//! Totals and stats worked out from scratch, in big rationals or in plain `f64`.

use std::collections::BTreeMap;

use num_rational::BigRational as Ratio;
use num_traits::{One, Zero};

use crate::layout::{Fold, Kind, STEPS, Side, shape};
use crate::model::{Conditions, Entry, Form, Held, Name, Number, Scale, entries};
use crate::values::{Val, Values, fitted, integer, nearest_millionth, ratio, whole};

fn all_hold(conditions: &Conditions, values: &Values) -> bool {
    conditions.iter().all(|any| any.iter().any(|(name, test)| values[name].passes(*test)))
}

/// How many times an entry counts, unless that is never.
fn count(scale: Scale, value: &Val, kind: Kind) -> Option<Val> {
    let n = match (value, scale.each.map(|each| value.like(each))) {
        _ if value.is_absent() => return None,
        (_, None) if kind == Kind::Float => Val::Float(value.float()),
        (_, None) => Val::Exact(value.exact()),
        (Val::Float(value), Some(Val::Float(each))) => {
            whole((value / each).floor().max(0.0) as i32)
        }
        (Val::Single(value), Some(Val::Single(each))) => {
            whole((value / each).floor().max(0.0) as i32)
        }
        (_, Some(each)) => Val::Exact((value.exact() / each.exact()).floor().max(Ratio::zero())),
    };
    let limit = scale.up_to.map(|limit| n.like(limit)).filter(|limit| *limit < n);
    Some(limit.unwrap_or(n)).filter(|n| n.float() != 0.0)
}

fn scaled(entry: &Entry, amount: Number, values: &Values) -> Option<Val> {
    let (kind, fold) = shape(&entry.group);
    let (exact, float) = (ratio(amount.0, 1000), amount.0 as f64 / 1000.0);
    let Some(scale) = entry.scale else {
        return Some(if kind == Kind::Float { Val::Float(float) } else { Val::Exact(exact) });
    };
    let (n, one) = (count(scale, &values[scale.value], kind)?, Ratio::one());
    Some(match (kind, fold) {
        (Kind::Float, _) if scale.compounds => {
            Val::Float((0..n.float() as u32).map(|_| float).product())
        }
        (Kind::Float, Fold::Product) => Val::Float((1.0 + n.float() * (float - 1.0)).max(0.0)),
        (Kind::Float, _) => Val::Float(n.float() * float),
        _ if scale.compounds => Val::Exact(exact.pow(n.float() as i32)),
        (_, Fold::Product) => Val::Exact((&one + n.exact() * (exact - &one)).max(Ratio::zero())),
        _ => Val::Exact(n.exact() * exact),
    })
}

/// A store, and the values that its entries see. Without values, those that read are left out.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub Side, pub &'a [Held], pub Option<&'a Values>);

/// The arguments of a read.
#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    pub words: &'a [Name],
    pub variants: &'a [Name],
}

impl Situation<'_> {
    /// Variants and declared tags match however they are spelled, and other words only exactly.
    fn has(self, name: &str, is_declared: bool) -> bool {
        let loose = name.to_lowercase().replace(['_', '-', ' '], "");
        self.variants.contains(&&*loose)
            || self.words.contains(&if is_declared { &*loose } else { name })
    }
}

/// One amount for each copy that counts, from the smallest up.
pub fn amounts(sources: &[Source], group: &str, situation: Situation) -> Vec<Val> {
    let every_key = group.replace(".fire", ".*").replace(".ice", ".*");
    let (fold, nothing) = (shape(group).1, Values::new());
    let neutral = Number(if fold == Fold::Product { 1000 } else { 0 }, Form::Integer);
    let (mut all, mut typed) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for &Source(side, store, values) in sources {
        for (held, entry) in entries(store) {
            let (item, seen) = (&held.item, values.unwrap_or(&nothing));
            let applies = (entry.group == group || entry.group == every_key)
                && held.is_on()
                && (item.targets.is_empty()
                    || item.targets.iter().any(|target| situation.has(target, false)))
                && entry.tags.iter().all(|tag| situation.has(tag, side == Side::Hero))
                && (values.is_some() || item.reads(entry).next().is_none())
                && all_hold(&item.when, seen)
                && all_hold(&entry.when, seen);
            let Some(amount) =
                applies.then(|| scaled(entry, item.at_level(&entry.levels)?, seen)).flatten()
            else {
                continue;
            };
            let ignores_types = matches!(fold, Fold::Max | Fold::Min | Fold::Override);
            match entry.bonus_type.filter(|&name| name != side.additive() && !ignores_types) {
                Some(name) => {
                    typed.entry((name, amount >= amount.like(neutral))).or_default().push(amount)
                }
                None => all.extend(vec![amount; held.stacks.into()]),
            }
        }
    }
    let ascending = |a: &Val, b: &Val| a.partial_cmp(b).unwrap();
    for ((_, is_bonus), mut rivals) in typed {
        rivals.sort_by(ascending);
        all.push(rivals.swap_remove(if is_bonus { rivals.len() - 1 } else { 0 }));
    }
    all.sort_by(ascending);
    all
}

/// The total before any range. It is `Val::None` for an override that nothing gives.
pub fn total(sources: &[Source], group: &str, situation: Situation) -> Val {
    let (found, (kind, fold)) = (amounts(sources, group, situation), shape(group));
    let bonuses = found.iter().rev().filter(|amount| amount.float() > 0.0).zip(1..);
    let ranked = bonuses.chain(found.iter().filter(|amount| amount.float() < 0.0).zip(1..));
    if fold == Fold::Override && found.is_empty() {
        return Val::None;
    }
    if kind == Kind::Float {
        let floats = found.iter().map(Val::float);
        let weighed = ranked.map(|(amount, place)| amount.float() * (1.0 / place as f64));
        return Val::Float(match fold {
            Fold::Sum => floats.sum(),
            Fold::Product => floats.product(),
            Fold::Max => floats.fold(0.0, f64::max),
            Fold::Min => floats.fold(3.0, f64::min),
            Fold::Rank => weighed.map(|amount| (1.0 + amount).max(0.0)).product(),
            Fold::RankSum => weighed.sum(),
            Fold::Override => floats.reduce(f64::max).unwrap(),
        });
    }
    let exact = found.iter().map(Val::exact);
    let weighed = ranked.map(|(amount, place)| amount.exact() * nearest_millionth(ratio(1, place)));
    let total = match fold {
        Fold::Sum if group == "exact_sum" => integer(2) + exact.sum::<Ratio>(),
        Fold::Sum => exact.sum(),
        Fold::Product => exact.product(),
        Fold::Max => exact.fold(integer(0), Ord::max),
        Fold::Min => exact.fold(integer(3), Ord::min),
        Fold::Rank => weighed.map(|amount| (integer(1) + amount).max(integer(0))).product(),
        Fold::RankSum => weighed.sum(),
        Fold::Override => exact.max().unwrap(),
    };
    fitted(if kind == Kind::Exact { nearest_millionth(total) } else { total }, kind)
}

/// The result of `{ base base; modifiable(…); }` in a type of this kind.
pub fn pipeline(
    sources: &[Source],
    stat: &str,
    situation: Situation,
    base: Val,
    kind: Kind,
) -> Val {
    let steps = STEPS.map(|step| total(sources, &format!("{stat}.{step}"), situation));
    let [flat, add, sub, multiplier, post, over] = &steps;
    match (kind, over) {
        (Kind::Float, Val::None) => Val::Float(
            (base.float() + flat.float())
                * (1.0 + add.float() - sub.float()).max(0.0)
                * multiplier.float()
                + post.float(),
        ),
        (Kind::Float, _) => over.clone(),
        (_, Val::None) => {
            let percent = (integer(1) + add.exact() - sub.exact()).max(integer(0));
            fitted(
                (base.exact() + flat.exact()) * percent * multiplier.exact() + post.exact(),
                kind,
            )
        }
        _ => fitted(over.exact(), kind),
    }
}

/// Adds the stats to the fields of both sheets, each from those before it.
pub fn derive(mut values: Values, hero: &[Held], army: &[Held]) -> Values {
    let none = Situation::default();
    let stat = |values: &Values, name, base, kind, low: i64, high: i64| match pipeline(
        &[Source(Side::Hero, hero, Some(values))],
        name,
        none,
        base,
        kind,
    ) {
        Val::Float(number) => Val::Float(number.clamp(low as f64, high as f64)),
        number => Val::Exact(number.exact().clamp(integer(low), integer(high))),
    };
    let plus = |a: &Val, b: &Val| Val::Exact(a.exact() + b.exact());
    let might = |values: &Values| total(&[Source(Side::Army, army, Some(values))], "might", none);

    values.insert("veteran", Val::Bool(values["level"] >= whole(10)));
    values.insert("dexterity", stat(&values, "dexterity", whole(8), Kind::Whole, -50, 50));
    for (name, ward) in [("resist.fire", "ward.fire"), ("resist.ice", "ward.ice")] {
        let base = total(&[Source(Side::Hero, hero, Some(&values))], ward, none);
        values.insert(name, stat(&values, name, base, Kind::Exact, -50, 50));
    }
    values.insert("focus", stat(&values, "focus", Val::Float(2.5), Kind::Float, -50, 50));
    // Nobody is asking where `rally` reads `might`.
    values.insert("asker.level", Val::None);
    values.insert("rally", fitted(values["banners"].exact() + might(&values).exact(), Kind::Whole));
    for name in ["asker.level", "asker.moving", "asker.dexterity"] {
        values.insert(name, values[&name["asker.".len()..]].clone());
    }
    values.insert(
        "strength",
        stat(&values, "strength", plus(&whole(5), &might(&values)), Kind::Whole, -50, 50),
    );
    let most =
        stat(&values, "max_health", plus(&whole(30), &values["dexterity"]), Kind::Whole, 0, 500);
    let health = values["health"].exact().clamp(Ratio::zero(), most.exact());
    values.insert("low_life", Val::Bool(health <= most.exact() * ratio(35, 100)));
    values.insert("max_health", most);
    values.insert(
        "damage",
        pipeline(
            &[Source(Side::Hero, hero, Some(&values))],
            "damage",
            none,
            whole(100),
            Kind::Exact,
        ),
    );
    values
}
