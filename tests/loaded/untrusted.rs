//! Text that is written to do harm is refused or is harmless, within a small stack and little memory.

use statblock::Replay;
use statblock_formula::{Formula, Library, Limits};

use crate::counting::{bytes_kept, most_bytes};
use crate::game::*;

const MOST_MEMORY: usize = 128 << 20;

pub fn on_a_small_stack(work: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
}

/// Loads a text, and runs and explains each rule that takes whole numbers. Returns the first error.
pub fn exercise(text: &str) -> Option<String> {
    let rules = match library().rules(text) {
        Ok(rules) => rules,
        Err(error) => return Some(error.messages()[0].text().into()),
    };
    for rule in rules.iter().take(2).chain(rules.iter().last()) {
        for number in [0, 100] {
            let arguments = Vec::from_iter(
                rule.parameters().filter(|(_, ty)| !ty.ends_with("Roller")).map(|_| number.into()),
            );
            let value = rule.roll(&mut Replay::new((1..7).cycle()), &arguments);
            if let (Ok(value), Ok(explanation)) = (value, rule.explain(&arguments)) {
                assert_eq!(explanation.value().to_string(), value.to_string(), "{text}");
            }
        }
    }
    None
}

/// As many of these as a text has room for.
fn filled(item: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for next in (1..).map(item) {
        if text.len() + next.len() > 65_000 {
            break;
        }
        text += &next;
    }
    text
}

fn rule(body: &str) -> String {
    format!("fn f(x: i32 in 0..=100) -> i64 = {body};")
}

fn nested(levels: usize, before: &str, after: &str) -> String {
    rule(&format!("{}x{}", before.repeat(levels), after.repeat(levels)))
}

const NESTINGS: [(&str, &str); 19] = [
    ("(", ")"),
    ("-", ""),
    ("abs(", ")"),
    ("1 + 2 * -(", ")"),
    ("if x > 1 || x < 5 && 1 + 2 * 3% of ", " > 1 { 1 } else { 2 }"),
    ("if x > 1 { ", " } else { exp(x) }"),
    ("match x { 1 => 2, _ => ", " }"),
    ("{ let y = ", "; y }"),
    ("sum(n in 0..1, ", ")"),
    ("sum(n in 0..min(1, ", "), n)"),
    ("lookup(x, [1, ", "])"),
    ("mitigated(1 + 2 * ", ", 1)"),
    ("Some(", ").unwrap_or(1)"),
    ("1 ^ ", ""),
    ("1 + 2 * 3% of if ", " > 1 { 1 } else { 2 }"),
    ("if x > 1 || x > 2 && 1 < 2 + 3 * ", " { 1 } else { 2 }"),
    ("max(n in 0..=1, 1 + ", ")"),
    ("thresholds(x, [1 => 1 + ", "])"),
    ("Weapon::Dagger.bonus(1 + ", ")"),
];

#[test]
fn nesting_of_any_kind_fits_a_small_stack() {
    on_a_small_stack(|| {
        for (before, after) in NESTINGS {
            assert_eq!(exercise(&nested(5, before, after)), None, "{before}");
            for levels in [10, 15, 16, 24, 30, 31, 32] {
                exercise(&nested(levels, before, after));
            }
            let error = exercise(&nested(1000, before, after)).unwrap();
            assert_eq!(error, "this is nested past the limit of 32 levels", "{before}");
        }
        let ty = format!("fn f(x: {}i32{}) -> i32 = 1;", "Vec<".repeat(9000), ">".repeat(9000));
        assert_eq!(exercise(&ty).unwrap(), "this is nested past the limit of 32 levels");
    });
}

/// Texts that are long in each way that the language allows.
fn long_texts() -> Vec<(&'static str, String)> {
    let lets = |first: &str, next: &dyn Fn(usize) -> String, last: &str| {
        let all = filled(|n| format!("let a{n}={};", next(n - 1)));
        let count = all.matches("let ").count();
        format!(
            "fn f(r: &mut impl Roller, x: i32 in 0..=100) -> i64 {{ let a0 = {first}; {all} {} }}",
            last.replace('#', &count.to_string())
        )
    };
    let rules = |first: &str, next: &dyn Fn(usize) -> String| {
        format!("{first}{}", filled(|n| format!("fn r{n}(x:u8){}", next(n - 1))))
    };
    let first = "fn r0(x:u8)->u8=x;";
    vec![
        ("terms", rule(&format!("x{}", filled(|_| "+x".into())))),
        ("factors", rule(&format!("x{}", filled(|_| "*x".into())))),
        ("fractions", rule(&format!("x{}", filled(|n| format!("+ratio(1,x+{n})"))))),
        (
            "limits",
            rule(&format!(
                "if min(x{}) > 0 {{ 1 }} else {{ 0 }}",
                filled(|n| format!(",{}", 90_000 - n))
            )),
        ),
        ("arms", rule(&format!("{}{{0}}", filled(|n| format!("if x*x!={n}{{x/{n}}}else "))))),
        ("cases", rule(&format!("match x*x{{{}_=>0}}", filled(|n| format!("{n}=>x,"))))),
        (
            "conditions",
            rule(&format!("if x>0{} {{1}} else {{0}}", filled(|n| format!("&&(x>{n}||x*x<{n})")))),
        ),
        ("huge numbers", rule(&format!("x{}", filled(|_| "+1e19000".into())))),
        (
            "huge powers",
            rule(&format!("x{}", filled(|n| format!("+ratio(7^{},3^{n})", 20_000 + n)))),
        ),
        (
            "huge roots",
            rule(&format!(
                "x{}",
                filled(|n| format!(
                    "+iroot(7^{},3)+isqrt(5^{})+ilog(3^{},2)",
                    20_000 + n,
                    20_000 + n,
                    30_000 + n
                ))
            )),
        ),
        ("huge ranges", rule(&format!("x{}", filled(|n| format!("+(x+{n})^9999"))))),
        (
            "huge steps",
            rule(&format!("x{}", filled(|n| format!("+thresholds(x,[1e-{n}=>1,3e{n}=>7e-9000])")))),
        ),
        (
            "constant sums",
            rule(&format!("x{}", filled(|n| format!("+sum(k in 1..60000,ratio({n},k))")))),
        ),
        ("loops", rule(&format!("x{}", filled(|n| format!("+sum(k in 0..x,k*{n})"))))),
        (
            "dense tables",
            rule(&format!(
                "x{}",
                filled(|n| format!(
                    "+custom(x*{n},[1=>1,3=>2,4=>7,5=>1,6=>2,7=>1,8=>3,9=>1,10=>4,999=>9])"
                ))
            )),
        ),
        ("means", rule(&format!("x{}", filled(|n| format!("+average(1000d{}kh500)", 10_000 - n))))),
        ("unknown names", rule(&format!("x{}", filled(|n| format!("+y{n}"))))),
        ("lets", lets("x", &|n| format!("a{n}+1"), "a#")),
        ("loose lets", lets("x", &|n| format!("\"A{n}\""), "a#")),
        ("squares", lets("3", &|n| format!("a{n}*a{n}"), "a#")),
        (
            "chosen dice",
            lets("Weapon::Dagger.dice", &|n| format!("if x>{n}{{a{n}}}else{{a{n}}}"), "roll(a#)"),
        ),
        ("parameters", format!("fn f({})->i32=1;", filled(|n| format!("p{n}:u8,")))),
        (
            "ranges",
            format!("fn f({}z:u8)->i32=p1;", filled(|n| format!("p{n}:u8 in 0..=((p{})),", n + 1))),
        ),
        ("calls", rules(first, &|n| format!("->u8=r{n}(x)+1;"))),
        ("doubling calls", rules(first, &|n| format!("->u8=r{n}(x)+r{n}(x+1);"))),
        ("shared calls", rules(first, &|n| format!("->u8=r{n}(x)+r{}(x);", n.saturating_sub(1)))),
        ("tabulated calls", rules(first, &|n| format!("->u8=r{n}(x)*1.01^x;"))),
        (
            "sets",
            rules("fn r0(x:u8){flat x;}", &|n| {
                format!("{{flat r{n}(x+1).times(a)+r{n}(x*2).times(a);a:flat 1;}}")
            })
            .replacen("{flat x", "{a:when x>1=>flat x", 1),
        ),
        (
            "doubling sets",
            rules("fn r0(x:u8){a:when x>1=>flat x;}", &|n| {
                format!("{{a:when r{n}(x+1).times(a)>r{n}(x*2).times(a)=>flat 1;}}")
            }),
        ),
        (
            "constants",
            format!("const C0:u8=1;{}", filled(|n| format!("const C{n}:u8=\"c{}\";", n - 1))),
        ),
        (
            "variants",
            format!(
                "enum E{{{}}}fn f(e:E)->i32=sum(k in E,if k==e{{1}}else{{0}});",
                filled(|n| format!("V{n},"))
            ),
        ),
        ("enums", filled(|n| format!("enum E{n}{{A}}fn r{n}(e:E{n})->bool=e==B;"))),
        (
            "cells",
            format!("table T{{fn c(x:u8)->u8}}={{{}}};", filled(|n| format!("R{n}{{c:x+{n}}},"))),
        ),
        ("columns", format!("table T{{{}}}={{A{{}},B{{}}}};", filled(|n| format!("c{n}:u8=1,")))),
        (
            "wide table",
            format!(
                "table T{{{}}}={{{}}};",
                &filled(|n| format!("c{n:04}:u8=1,"))[..27_500],
                &filled(|n| format!("R{n:04}{{}},"))[..32_000]
            ),
        ),
        (
            "formula columns",
            format!(
                "table T{{{}}}={{{}}};",
                &filled(|n| format!("fn c{n:04}()->u8=1,"))[..17_000],
                &filled(|n| format!("R{n:04}{{}},"))[..32_000]
            ),
        ),
        (
            "unknown columns",
            format!(
                "table T{{{}}}={{{}}};",
                &filled(|n| format!("c{n:04}:u8=1,"))[..33_000],
                &filled(|n| format!("R{n:04}{{d:1}},"))[..22_000]
            ),
        ),
        (
            "unknown variants",
            format!(
                "enum E{{{}}}{}",
                &filled(|n| format!("V{n:04},"))[..30_000],
                &filled(|n| format!("fn r{n:04}()->E=W;"))[..32_000]
            ),
        ),
        (
            "unknown labels",
            format!(
                "fn s(){{{}}}{}",
                &filled(|n| format!("a{n:04}:flat 1;"))[..13_000],
                &filled(|n| format!("fn r{n:04}()->u8=s().times(b);"))[..28_000]
            ),
        ),
        (
            "arrays",
            format!(
                "fn g(a:[u8;4000])->u8=a[0];{}",
                filled(|n| format!("fn r{n}(a:[u8;4000] in 1..)->u8=g(a);"))
            ),
        ),
        (
            "many dice",
            "fn f(r: &mut impl Roller) -> i64 = sum(n in 0..60000, dice(60000, 6, explode: 100));"
                .into(),
        ),
        ("broken items", filled(|_| "fn ".into())),
        ("open brackets", filled(|_| "(".into())),
        ("attributes", format!("{}fn f()->i32=1;", filled(|_| "///\n".into()))),
    ]
}

#[test]
fn a_long_text_of_any_kind_takes_little_stack_and_memory() {
    on_a_small_stack(|| {
        for (name, text) in long_texts() {
            let bytes = most_bytes(|| _ = exercise(&text));
            assert!(text.len() <= 64 << 10 && bytes < MOST_MEMORY, "{name}: {bytes} bytes");
        }
    });
}

#[test]
fn each_limit_can_be_lowered() {
    let text = "fn f(n: u8) -> i32 = sum(k in 0..n, (k * (k + 1)));";
    assert_eq!(
        Library::new().rules(text).unwrap().get("f").unwrap().call(&[4.into()]).unwrap(),
        20
    );
    for (limits, expected) in [
        (Limits::new().text_bytes(50), "this text has 51 bytes, past the limit of 50"),
        (Limits::new().nesting(2), "this is nested past the limit of 2 levels"),
        (Limits::new().compile_steps(500), "compiling this takes more than the limit of 500 steps"),
        (
            Limits::new().call_steps(255),
            "one call of this can take more than the limit of 255 steps",
        ),
    ] {
        assert_eq!(
            Library::new().limits(limits).rules(text).unwrap_err().messages()[0].text(),
            expected
        );
    }
    assert_eq!(Limits::new().nesting(1000), Limits::new());
}

#[test]
fn a_budget_that_runs_out_at_any_point_is_that_one_error() {
    let text = "const K: i32 = 3; enum E { A, B } table T { c: u8, fn d() -> u8 = c } = { R { c: 1 } }; fn s(x: i32) { a: when x > K => flat 2; }
        fn g(x: u8, e: E) -> i32 = if e == A { sum(n in 0..x, n) } else { 1.1 ^ min(x, 20) };
        fn f(x: i64) -> i64 { base g(7, B) + T::R.d() + x * x / max(x, 1); apply s(x); }";
    Library::new().rules(text).unwrap();
    let outcomes = (0..).map(|steps| {
        Library::new().limits(Limits::new().compile_steps(steps * steps / 4)).rules(text)
    });
    let errors = Vec::from_iter(outcomes.map_while(Result::err));
    assert!(errors.len() > 100);
    assert!(
        errors.iter().all(|error| error.messages()[0].text().starts_with("compiling this takes"))
    );
}

/// `STATBLOCK_PARSES=1000000` makes it the million.
#[test]
fn parsing_leaks_nothing() {
    let count = std::env::var("STATBLOCK_PARSES").map_or(300, |count| count.parse().unwrap());
    let parse = |number: usize| {
        let texts = [
            "weapon.damage + average(weapon.dice) + #",
            "{ base #; a#: when armor('t#') > # => flat 1; }",
            "unknown# + (",
        ];
        let formula =
            texts[number % 3].replace('#', &number.to_string()).parse::<Formula<Hero, i32>>();
        assert_eq!(
            formula.map(|formula| formula.explain(&hero()).lines().count() > 0).is_ok(),
            number % 3 < 2
        );
    };
    // A column of dice is gathered once for the whole game.
    parse(0);
    assert_eq!(bytes_kept(|| (0..count).for_each(parse)), 0);
}

#[test]
fn an_explanation_that_is_past_a_limit_has_only_its_total() {
    let text = "fn f(n: u8) -> i32 { let unused = sum(k in 0..n, k * k % 7); base n + 1; }";
    let explained = |limits| {
        let rules = Library::new().limits(limits).rules(text).unwrap();
        let explanation = rules.get("f").unwrap().explain(&[4.into()]).unwrap();
        (
            explanation.to_string().lines().next().unwrap().to_owned(),
            explanation.lines().count() > 0,
        )
    };
    assert_eq!(explained(Limits::new()), ("f = 5".into(), true));
    assert_eq!(explained(Limits::new().call_steps(50)), ("f = 5".into(), false));
}
