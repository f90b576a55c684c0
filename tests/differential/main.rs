//! Generates random rules, compiles them with the real macros, and compares every entry point, in
//! debug and in release, with an oracle that is written from the manual and shares no code with
//! the compiler. The rules are valid by construction, so a compile error is a failure too,
//! but for a few rare refusals, which are counted. `interpreted` does the same with no rustc,
//! for far more rules.
//!
//! ```sh
//! STATBLOCK_RULES=20000 STATBLOCK_SEED=7 cargo test --release --test differential compiled -- --nocapture
//! STATBLOCK_RULES=1000000 cargo test --release --test differential loaded -- --nocapture
//! ```
//!
//! | Variable | Sets |
//! |---|---|
//! | `STATBLOCK_RULES` | The least number of rules |
//! | `STATBLOCK_SEED` | The seed. A longer run with the same seed starts with the same rules |
//! | `STATBLOCK_ROLLING` | The percentage that take a roller, of the rules that may |
//! | `STATBLOCK_PROFILES` | `debug`, `release`, or both with a comma. Release builds take most of the time |
//!
//! To cover a new construct, add it to `tree`, `parts`, `generate`, `size`, `print`, `evaluate` and
//! `CONSTRUCTS`. Take its meaning from the manual, never from the compiler.

mod case;
mod data;
mod dice;
mod evaluate;
mod exact;
mod game;
mod generate;
mod glue;
mod input;
mod interpreted;
mod lines;
mod odds;
mod parts;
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

const DEFAULT_RULES: usize = 330;
const DEFAULT_SEED: u64 = 3;
const DEFAULT_ROLLING: u8 = 30;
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
    never_falls never_rises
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
    over-array over-enum over-slice
    two-sheet-Free two-sheet-Stat two-sheet-Set rival-own rival-imported rival-field rival-stat
    rival-share rival-first rival-group own-as-rival shared-group shared-modifiable keyed-modifiable
    group-sum group-product group-max group-min group-rank group-rank_sum group-from group-range
    default-constant default-computed default-array default-Per default-Option default-variant
    tunable-own tunable-imported tunable-Whole tunable-Fraction tunable-Single tunable-Double
    tunable-Bool tunable-column-Whole tunable-column-Fraction tunable-column-Single
    tunable-column-Double tunable-column-Bool
    Dice NdS dF kh kl dh dl dice keep_highest keep_lowest reroll reroll_once at_least explode
    count_from between chance pick roll-name roll-column average-name average-column
    average-literal roll-bare roll-string rolling-Free rolling-Stat rolling-Method rolling-Column
    rolling->Whole rolling->Fraction rolling->Single rolling->Double rolling->Bool rolling->Enum
    rolling->Option rolling-call-own rolling-call-imported rolling-stat-own rolling-stat-imported
    roll-in-roll roll-in-&& roll-in-|| roll-in-if roll-in-match roll-in-match-option roll-in-table
    roll-in-fallback roll-in-series roll-in-fold roll-in-local roll-in-argument roll-in-curve
    roll-in-wide roll-in-let roll-in-require roll-in-apply roll-in-when roll-in-tier roll-in-every
    roll-in-every-amount roll-in-every-tier roll-in-stage roll-in-base roll-in-flat
    roll-in-add_percent roll-in-sub_percent roll-in-multiplier roll-in-post_flat roll-in-add_to
    roll-in-subtract_from roll-in-override roll-in-clamp";

/// What a run must have called and compared.
const ENTRY_POINTS: &str = "
    call explain batch derived get derive_batch derive_columns some_columns set.apply constant
    first_reaching last_within next_change rolling-call rolling-explain rolling-batch odds
    lent lent-explain lent-batch lent-rolling
    default check normalize table table-inputs total tunable.get
    Input-line Before-line Let-line Step-line Stage-line Breakpoint-line Requirement-line";

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}

fn rolling_percent() -> u8 {
    setting("STATBLOCK_ROLLING").unwrap_or(DEFAULT_ROLLING)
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

/// A few further modules that use the constructs which none before them did, so that a short run
/// still meets the rare ones.
fn with_missed_constructs(seed: u64, first: usize, seen: &BTreeSet<String>) -> Vec<Case> {
    let mut missed =
        Vec::from_iter(CONSTRUCTS.split_whitespace().filter(|name| !seen.contains(*name)));
    let (mut unfound, mut candidates) = (missed.clone(), Vec::new());
    for number in first..first + SEARCHED_MODULES {
        if unfound.is_empty() {
            break;
        }
        let (used, length) = Case::constructs(seed, number);
        unfound.retain(|name| !used.contains(*name));
        candidates.push((number, used, length));
    }
    missed.retain(|name| !unfound.contains(name));
    let mut cases = Vec::new();
    while !missed.is_empty() {
        let gain = |used: &BTreeSet<_>| missed.iter().filter(|name| used.contains(**name)).count();
        // The time of a build goes with the length of its source.
        let best =
            candidates.iter().max_by_key(|(_, used, length)| gain(used) * 1_000_000 / length);
        let (number, used, _) = best.unwrap();
        missed.retain(|name| !used.contains(*name));
        cases.push(Case::new(seed, *number));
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
        "{} rules took a roller, and {} calls had their dice compared",
        tally.rolling.0, tally.rolling.1
    );
    println!(
        "{} odds were enumerated, {} of them with several results",
        tally.odds.compared, tally.odds.uncertain
    );
    println!(
        "{} rules were refused as the manual allows, and their modules left out",
        tally.excused
    );
    assert!(tally.excused * 200 <= made, "too many rules were refused");
    assert!(tally.failures == 0, "{} failures, which are printed above", tally.failures);
    let required = CONSTRUCTS.split_whitespace().chain(ENTRY_POINTS.split_whitespace());
    let missed: Vec<_> = required.filter(|name| !tally.constructs.contains(*name)).collect();
    let is_default =
        (wanted, seed, rolling_percent()) == (DEFAULT_RULES, DEFAULT_SEED, DEFAULT_ROLLING);
    assert!(missed.is_empty() || !is_default, "the default run never used {missed:?}");
    assert!(tally.odds.uncertain >= 20 || !is_default, "the default run compared too few odds");
}
