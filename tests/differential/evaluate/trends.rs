//! Which way a progression goes, by trying each input: docs/asking.md.

use std::cmp::Ordering;

use super::{Frame, Stored};
use crate::tree::Rule;
use crate::types::Cell;
use crate::value::{Kind, Value};

/// The least and the greatest input of a progression that has queries, unless they are far apart.
pub fn short_domain(rule: &Rule) -> Option<(Cell, Cell)> {
    let [low, high] = rule.params[0].literal_bounds().map(|end| Some(end?.to_i128()));
    // The compiler gives no queries to an enum or an `Option`, although the manual makes no
    // exception for them.
    let has_queries = !rule.is_optional && rule.result.kind() <= Kind::Bool;
    low.zip(high).filter(|(low, high)| has_queries && high - low <= 300)
}

/// Compares two results, unless one is NaN.
pub fn order(rule: &Rule, a: Cell, b: Cell) -> Option<Ordering> {
    match (rule.result.value(a), rule.result.value(b)) {
        (Value::Single(a), Value::Single(b)) => a.partial_cmp(&b),
        (Value::Double(a), Value::Double(b)) => a.partial_cmp(&b),
        _ => Some(a.cmp(&b)),
    }
}

/// The attribute that is true of a progression of one parameter, if it has searches and only one is.
pub fn promise(rule: &Rule) -> Option<&'static str> {
    let (low, high) =
        short_domain(rule).filter(|_| rule.params.len() == 1 && rule.result.kind() < Kind::Bool)?;
    let result = |x| Frame::new(&Stored::new(&[]), &[x]).result(rule);
    let results = Vec::from_iter((low..=high).map(result));
    let steps = results.windows(2).map(|pair| order(rule, pair[0], pair[1]));
    let steps = steps.collect::<Option<Vec<_>>>()?;
    match [Ordering::Less, Ordering::Greater].map(|way| steps.contains(&way)) {
        [true, false] => Some("never_falls"),
        [false, true] => Some("never_rises"),
        _ => None,
    }
}
