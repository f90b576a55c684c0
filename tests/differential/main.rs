//! Generates random rules, compiles them with the real macros, and compares every entry point, in
//! debug and in release, with an oracle that is written from the manual and shares no code with
//! the compiler. The rules are valid by construction, so a compile error is a failure too,
//! but for one rare refusal of a tier, which is counted.
//!
//! ```sh
//! STATBLOCK_RULES=20000 STATBLOCK_SEED=7 cargo test --release --test differential -- --nocapture
//! ```
//!
//! | Variable | Sets |
//! |---|---|
//! | `STATBLOCK_RULES` | The least number of rules |
//! | `STATBLOCK_SEED` | The seed. A longer run with the same seed starts with the same rules |
//! | `STATBLOCK_PROFILES` | `debug`, `release`, or both with a comma. Release builds take most of the time |
//!
//! To cover a new construct, add it to `tree`, `generate`, `size`, `print`, `evaluate` and
//! `CONSTRUCTS`. Take its meaning from the manual, never from the compiler.

mod case;
mod data;
mod evaluate;
mod exact;
mod game;
mod generate;
mod glue;
mod input;
mod print;
mod rows;
mod size;
mod tally;
mod tree;
mod types;
mod value;

use std::collections::BTreeSet;
use std::time::Instant;

use case::Case;
use game::Game;
use tally::Tally;

const DEFAULT_RULES: usize = 300;
const DEFAULT_SEED: u64 = 3;
const RULES_IN_A_BUILD: usize = 400;

/// How many further modules are searched for the constructs that a run has not met.
const SEARCHED_MODULES: usize = 1_000;

/// What a run must have compiled.
const CONSTRUCTS: &str = "
    i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 bool Decimal Class array
    ->i8 ->i16 ->i32 ->i64 ->u8 ->u16 ->u32 ->u64 ->f32 ->f64 ->bool ->Decimal
    no-range open-range range pool share bare string const CAP twist
    || && == != < <= > >= + - * / % of ^ unary- unary! if match match-enum sum product
    floor ceil trunc round round_even div_floor div_ceil mod_floor isqrt ratio float int
    abs sign min max clamp sqrt cbrt exp ln log2 log10
    bonus_value div2 div_step half_more multiply_by one_plus_div2 start_plus_div_step
    start_plus_double_div_step linear custom thresholds lookup interpolate
    base flat add_percent sub_percent multiplier post_flat add_to subtract_from override clamp-step
    when unlock every above up_to first require let round-floor round-ceil round-nearest round-even
    apply-own apply-imported call-own call-imported stat-own stat-imported is_active times
    domain no-domain small-sheet large-sheet sheet-own sheet-imported ask-own ask-imported
    block local shadow own-braces then then-round stage-read round-half_down round-trunc
    round_half_down to: iroot ilog log whole-root exact-block exact-impl exact-rule impl
    const-own const-imported const-formula-own const-formula-imported const-bound const-key
    const-pattern const-value Element Stance Weapon ->Element ->Stance ->Weapon enum-own
    enum-imported enum-order method-own method-imported source-Csv source-Json source-Inline
    source-Enum column-bool column-default column-enum column-formula column-list column-number
    column-option own-column cell-own cell-imported id-reference file-long file-wide file-empty
    file-missing file-option file-out-of-range Per Per-index Per-range modifiable keyed-group
    ->Option Option-field Option-parameter Option-equality None Some Some-pattern match-option
    is_some is_none unwrap_or Item item-field item-stat item-own item-imported match-sheet
    sheet-argument list-argument len is_empty contains fold-all fold-any fold-count fold-max
    fold-min fold-product fold-sum of-enums of-numbers of-options of-sheets over-Per over-Vec
    over-array over-enum over-slice";

/// What a run must have called and compared.
const ENTRY_POINTS: &str = "
    call explain batch derived get derive_batch derive_columns some_columns set.apply constant
    first_reaching last_within next_change";

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}

/// Builds the cases, less any that are refused, and compares their answers.
fn check(game: &Game, cases: &mut Vec<Case>, profile: &str, tally: &mut Tally) {
    loop {
        game.write(cases);
        let refusals = game.build(profile);
        if refusals.is_empty() {
            break;
        }
        for refusal in &refusals {
            tally.refused(cases.iter().find(|case| case.name == refusal.module).unwrap(), refusal);
        }
        cases.retain(|case| refusals.iter().all(|refusal| refusal.module != case.name));
    }
    let (output, panics) = game.run(profile);
    if !panics.is_empty() {
        tally.fail(&format!(
            "panics in {profile}:{}",
            panics.lines().take(6).collect::<Vec<_>>().join("\n")
        ));
    }
    tally.compare(cases, profile, &output);
}

/// The next modules that use a construct which none before them did, so that a short run still
/// meets the rare ones.
fn with_missed_constructs(seed: u64, first: usize, seen: &BTreeSet<String>) -> Vec<Case> {
    let mut missed =
        Vec::from_iter(CONSTRUCTS.split_whitespace().filter(|name| !seen.contains(*name)));
    let mut cases = Vec::new();
    for number in first..first + SEARCHED_MODULES {
        if missed.is_empty() {
            break;
        }
        let used = Case::constructs(seed, number);
        if missed.extract_if(.., |name| used.contains(*name)).count() > 0 {
            cases.push(Case::new(seed, number));
        }
    }
    cases
}

#[test]
fn compiled_rules_agree_with_the_oracle() {
    let wanted = setting("STATBLOCK_RULES").unwrap_or(DEFAULT_RULES);
    let seed = setting("STATBLOCK_SEED").unwrap_or(DEFAULT_SEED);
    let profiles: String = setting("STATBLOCK_PROFILES").unwrap_or("debug,release".into());
    assert!(
        profiles.split(',').all(|name| ["debug", "release"].contains(&name)),
        "no such profile"
    );

    let (game, start) = (Game::new(seed), Instant::now());
    let mut tally = Tally { seed, folder: game.folder.clone(), ..Tally::default() };
    let (mut modules, mut made, mut seen) = (0, 0, BTreeSet::new());
    while made < wanted {
        let (mut cases, goal) = (Vec::new(), wanted.min(made + RULES_IN_A_BUILD));
        while made < goal {
            let case = Case::new(seed, modules);
            (modules, made) = (modules + 1, made + case.rule_count);
            seen.extend(case.constructs.iter().cloned());
            cases.push(case);
        }
        if made >= wanted {
            cases.extend(with_missed_constructs(seed, modules, &seen));
        }
        for profile in profiles.split(',') {
            check(&game, &mut cases, profile, &mut tally);
        }
        for (profile, (rules, comparisons)) in &tally.counts {
            println!(
                "{:.0?}: {rules} rules and {comparisons} comparisons in {profile}",
                start.elapsed()
            );
        }
    }

    println!(
        "{} rules were refused as the manual allows, and their modules left out",
        tally.excused
    );
    assert!(tally.excused * 200 <= made, "too many rules were refused");
    assert!(tally.failures == 0, "{} failures, which are printed above", tally.failures);
    let required = CONSTRUCTS.split_whitespace().chain(ENTRY_POINTS.split_whitespace());
    let missed: Vec<_> = required.filter(|name| !tally.constructs.contains(*name)).collect();
    let is_default = (wanted, seed) == (DEFAULT_RULES, DEFAULT_SEED);
    assert!(missed.is_empty() || !is_default, "the default run never used {missed:?}");
}
