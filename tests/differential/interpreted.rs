//! Loads random modules as text, so that a million rules take minutes. Each is lowered twice: as the
//! macros lower it, and for the interpreter.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use statblock::__private::lent::{Data, Datum, List};
use statblock::{Dice, Roller, Value};
use statblock_formula::{Library, Limits, Rules};

use crate::case::{Case, Expected};
use crate::dice::Notation;
use crate::evaluate::Draw;
use crate::game::{Refusal, lines};
use crate::input::{Input, Shape};
use crate::lines::STRIDE;
use crate::tally::Tally;
use crate::types::{Cell, NOTHING, Type};
use crate::value::Kind;
use crate::{DEFAULT_SEED, setting, value};

const DEFAULT_RULES: usize = 3_000;

enum Argument {
    Scalar(Option<u64>),
    Dice(Dice),
    List(Box<dyn List>),
}

impl Argument {
    fn new(input: &Input, cells: &[Cell]) -> Self {
        let word = |value: &value::Value| match input.ty {
            _ if value.is_absent() => None,
            Type::F32 => Some(value.to_f32().to_bits().into()),
            Type::F64 => Some(value.to_f64().to_bits()),
            ty => Some(ty.cell(value, None) as u64),
        };
        let value = input.decode(&cells[input.at..], |value| value);
        let words = value.items().iter().map(word);
        match input.shape {
            _ if input.ty == Type::Dice => {
                Self::Dice(Notation::of(cells[input.at]).to_string().parse().unwrap())
            }
            Shape::One => Self::Scalar(word(&value)),
            _ => Self::List(Box::new(Vec::from_iter(words))),
        }
    }

    fn datum(&self) -> Datum<'_> {
        match self {
            Self::Scalar(word) => word.datum(),
            Self::Dice(dice) => dice.datum(),
            Self::List(list) => Datum::List(&**list),
        }
    }
}

fn cell(ty: Type, value: Value) -> Cell {
    let cell = match ty.kind() {
        _ if value.is_none() => Some(NOTHING),
        Kind::Whole => value.as_integer(),
        Kind::Fraction => value.as_decimal().map(|decimal| decimal.millionths().into()),
        Kind::Bool => value.as_bool().map(Cell::from),
        Kind::Enum(keys) => {
            let position = keys.variants.iter().position(|name| value.as_text() == Some(name));
            position.map(|position| position as Cell)
        }
        _ => Some(ty.cell(&value::Value::Double(value.to_f64()), None)),
    };
    cell.unwrap_or(NOTHING + 1)
}

/// Gives the oracle's faces, and notes the dice that were asked for.
struct Hand<'a>(std::slice::Iter<'a, Draw>, &'a mut String);

impl Roller for Hand<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        write!(self.1, " {sides}").unwrap();
        self.0.next().map_or(1, |draw| draw.answer)
    }
}

/// Writes what a game would print.
fn answer(rules: &Rules, expected: &Expected, output: &mut String) {
    let Expected { rule: name, ty, inputs, rows, draws, .. } = expected;
    let Some(rule) = rules.__get(name) else {
        let constant = cell(*ty, rules.constant(name).unwrap());
        return writeln!(output, "{name} result constant {constant}").unwrap();
    };
    let roller = rule.parameters().position(|(_, ty)| ty.ends_with("Roller"));
    let [mut results, mut dice] = [(); 2].map(|()| [String::new(), String::new()]);
    for (row, cells) in rows.iter().enumerate() {
        let arguments = Vec::from_iter(inputs.iter().map(|input| Argument::new(input, cells)));
        let mut data = Vec::from_iter(arguments.iter().map(Argument::datum));
        roller.inspect(|&position| data.insert(position, Datum::Absent));
        let faces = draws.get(row).map_or(&[][..], Vec::as_slice).iter();
        let called = rule.__call(&data, &mut Hand(faces.clone(), &mut dice[0]));
        let explanation = rule.__explain(&data, &mut Hand(faces, &mut dice[1]));
        if row % STRIDE == 0 {
            *output += &lines::written(name, row, &explanation);
        }
        for (entry, value) in [called, explanation.value()].into_iter().enumerate() {
            write!(results[entry], " {}", cell(*ty, value)).unwrap();
            dice[entry] += " -1";
        }
    }
    for (entry, (results, dice)) in ["call", "explain"].iter().zip(results.iter().zip(dice)) {
        writeln!(output, "{name} result {entry}{results}\n{name} dice {entry}{dice}").unwrap();
    }
}

fn check(case: Case, tally: &mut Tally) {
    let limits = Limits::new().call_steps(u64::MAX).compile_steps(u64::MAX);
    let (library, cases) = (Library::new().limits(limits), [case]);
    let [case] = &cases;
    for (profile, library) in [
        ("the macros' code", library.clone().__lowered_for_rust()),
        ("the interpreter's code", library),
    ] {
        let run = || {
            let (rules, mut output) = (library.rules(&case.rules)?, String::new());
            case.expected.iter().for_each(|expected| answer(&rules, expected, &mut output));
            Ok::<_, statblock_formula::Error>(output)
        };
        match catch_unwind(AssertUnwindSafe(run)) {
            Ok(Ok(output)) => tally.compare(&cases, profile, &output),
            Ok(Err(error)) => {
                let (module, line) = (case.name.clone(), error.messages()[0].line());
                return tally.refused(
                    case,
                    &Refusal { module, line, message: error.messages()[0].text().into() },
                );
            }
            Err(_) => tally.fail_in(case, &format!("a panic in {profile}")),
        }
    }
}

#[test]
fn loaded_rules_agree_with_the_oracle() {
    let wanted = setting("STATBLOCK_RULES").unwrap_or(DEFAULT_RULES);
    let (seed, start) = (setting("STATBLOCK_SEED").unwrap_or(DEFAULT_SEED), Instant::now());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("differential/texts-{seed}"));
    std::fs::create_dir_all(&folder).unwrap();
    let (modules, compared) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        let mut tally = Tally { seed, folder: folder.clone(), ..Tally::default() };
        while compared.load(Relaxed) < wanted && tally.failures < 100 {
            let case = Case::of_text(seed, modules.fetch_add(1, Relaxed));
            let (count, excused) = (case.rule_count, tally.excused);
            check(case, &mut tally);
            compared.fetch_add(if tally.excused == excused { count } else { 0 }, Relaxed);
        }
        tally
    };
    let tally = std::thread::scope(|scope| {
        let threads = std::thread::available_parallelism().unwrap().get();
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        threads.into_iter().map(|thread| thread.join().unwrap()).reduce(Tally::merge).unwrap()
    });
    for (profile, (rules, comparisons)) in &tally.counts {
        println!(
            "{:.0?}: {rules} rules and {comparisons} comparisons in {profile}",
            start.elapsed()
        );
    }
    println!("{} modules were refused as the manual allows", tally.excused);
    assert!(tally.excused <= 1 + wanted / 10_000, "too many rules were refused");
    assert!(tally.failures == 0, "{} failures, which are printed above", tally.failures);
}
