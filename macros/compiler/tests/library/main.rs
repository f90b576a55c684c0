//! Each stage of the compiler, through its entry point and with no macro.

#![allow(clippy::unwrap_used)]

mod text;

use statblock_compiler::Lint;
use statblock_compiler::describe::{Describer, Exported};
use statblock_compiler::lowering::{Operation, Repr};
use statblock_compiler::model::{DefId, Kind, Op, SetId};
use statblock_compiler::number::{Range, Ratio, Value};
use statblock_compiler::syntax::BlockKind;
use statblock_signature::{Decode, Rule};
use text::Text;

impl Text {
    fn def(&self, name: &str) -> DefId {
        self.compiled.program.defs.position(|def| &*def.name.text == name).unwrap()
    }

    /// Each diagnostic's place, with its message.
    fn messages(&self) -> Vec<(&str, &str)> {
        self.compiled.diagnostics.iter().map(|each| (self.at(each.span), &*each.message)).collect()
    }

    fn result(&self, name: &str) -> Range {
        assert_eq!(self.messages(), []);
        self.compiled.analysis.result(self.def(name)).unwrap().clone()
    }

    fn export(&self, item: Exported) -> String {
        Describer::new(&self.parsed, &self.compiled).export(1, item).signature
    }
}

#[track_caller]
fn assert_between(range: Range, ends: [i128; 2]) {
    let range = range.exact().unwrap();
    let found = [&range.lo, &range.hi].map(|end| end.finite().unwrap().to_string());
    assert_eq!(found, ends.map(|end| end.to_string()));
}

#[test]
fn a_span_maps_back_to_tokens_or_into_a_string() {
    let text = Text::new(r#"fn a(x: i32) -> i32 = 1 / (x - 1); fn b(x: i32) -> i32 = "2 × Lvl";"#);
    let places = Vec::from_iter(text.messages().into_iter().map(|(place, _)| place));
    assert_eq!(places, ["(x - 1)", "Lvl"]);
}

#[test]
fn a_broken_item_gets_one_message_and_a_stub() {
    let text =
        Text::new("fn a(x: i32) -> i32 = x + ; fn b() -> i32 = a(1) / 2; fn c() -> i32 = 3;");
    assert_eq!(text.messages(), [(";", "expected a number, a name or `(`, found `;`")]);
    let is_direct =
        |name| text.compiled.lowered.kernels[text.def(name)].as_ref().unwrap().is_direct;
    assert_eq!(["a", "c"].map(is_direct), [false, true]);
}

#[test]
fn a_local_hides_a_parameter_and_a_rule_hides_a_built_in() {
    let text = Text::new(
        "fn abs(x: i32) -> i32 = 7; fn f(x: i32) -> i32 { let x = 2; base x * abs(- 1); }",
    );
    assert_between(text.result("f"), [14, 14]);
}

#[test]
fn kinds_are_checked() {
    let text = Text::new("fn f(x: i32, on: bool) -> i32 = if x { 1 } else { on + isqrt(1.5) };");
    let expected = [
        ("x", "expected a condition, but `x` is a whole number"),
        ("on", "expected a number, but `on` is a bool"),
        ("1.5", "an argument of `isqrt` must be a whole number, but `1.5` is a fraction"),
    ];
    assert_eq!(text.messages(), expected);
}

#[test]
fn the_graph_folds_constants_exactly_and_shares_equal_nodes() {
    let text = Text::new("fn a() -> i32 = 100 * 1.15; fn b(x: i32) -> i64 = (x + 1) * (x + 1);");
    let [a, b] = ["a", "b"].map(|name| &text.compiled.program.defs[text.def(name)]);
    assert_eq!(a.graph.constant(a.root.unwrap()), Some(&Value::Exact(Ratio::whole(115))));
    let sums = b.graph.nodes().iter().filter(|node| node.op == Op::Add);
    assert_eq!(Vec::from_iter(sums.map(|node| node.kind)), [Kind::Whole]);
}

#[test]
fn ranges_flow_through_calls_and_decide_warnings() {
    let rules = "fn a(x: i32 in 1 ..= 20) -> i32 = x * 3 + 2; fn b(x: i32) -> i32 = 100 - a(x);";
    assert_between(Text::new(rules).result("b"), [38, 95]);
    let text = Text::new(&format!("{rules} fn c(x: i32) -> i32 {{ when b(x) > 95 => flat 1; }}"));
    let lints = Vec::from_iter(text.compiled.diagnostics.iter().map(|each| each.lint));
    assert_eq!(lints, [Some(Lint::ImpossibleCondition)]);
}

#[test]
fn a_small_fraction_is_lowered_to_narrow_integers_without_a_division() {
    let text = Text::new("fn f(x: i32 in 0 ..= 100) -> i32 = x * 1.15;");
    let kernel = text.compiled.lowered.kernels[text.def("f")].as_ref().unwrap();
    assert!(kernel.wide.is_none());
    kernel.code.each_instruction(&mut |operation| assert_ne!(*operation, Operation::Div));
    let is_inexact_or_wide = |repr| matches!(repr, Repr::Float(_) | Repr::Wide);
    assert!(!kernel.code.values.iter().any(|value| is_inexact_or_wide(value.repr)));
}

#[test]
fn an_import_brings_a_rule_s_range_and_a_set_s_statements() {
    let rules = Text::new("fn xp(level: i32 in 1 ..= 9) -> i32 = level * 100;");
    let sets = Text::with(BlockKind::Breakpoint, &[], "fn tiers(x: i32) { when x > 5 => flat 4; }");
    let imports =
        [rules.export(Exported::Rule(rules.def("xp"))), sets.export(Exported::Set(SetId::new(0)))];
    let items = "use xp; use tiers; fn f(x: i32) -> i32 { base xp(x); apply tiers(x); }";
    assert_between(Text::with(BlockKind::Stat, &imports, items).result("f"), [100, 904]);

    let foreign = Text::with(BlockKind::Stat, &[format!("9{}", imports[0])], "use xp;");
    assert_eq!(foreign.messages(), [("xp", "`xp` was declared with another version of statblock")]);
}

#[test]
fn a_signature_reads_back_whole_or_not_at_all() {
    let text = Text::new("fn größe(x: i32 in 1 ..= 9) -> i32 { big: when x > 5 => flat x; }");
    let describer = Describer::new(&text.parsed, &text.compiled);
    let encoded = describer.rule(text.def("größe"), &text.parsed.block.rules[0]);
    let rule = Rule::<&str>::decoded(&encoded).unwrap();
    let inputs = rule.parameters.iter().map(|input| [input.name.0, input.min.0, input.max.0]);
    assert_eq!((rule.name.0, Vec::from_iter(inputs)), ("größe", vec![["x", "1", "9"]]));
    assert_eq!(rule.breakpoints.iter().next().unwrap().condition.0, "when x > 5");
    for (cut, _) in encoded.char_indices() {
        assert!(Rule::<&str>::decoded(&encoded[..cut]).is_none(), "{cut}");
    }
}
