//! What a block may have and loaded text may not, and what rustc would otherwise be left to refuse.

use std::collections::HashSet;

use statblock_compiler::Diagnostic;
use statblock_compiler::model::{Form, Kind, Program, Scalar, Spelling, Type, Variant};
use statblock_compiler::syntax::{Block, Name};

/// The types that are neither numbers nor items.
const OTHER_TYPES: [&str; 4] = ["Dice", "Tags", "Self", "str"];
const SCALARS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "bool", "Decimal"];

/// Refuses the items that would reach outside the text.
pub fn items(block: &Block) -> Vec<Diagnostic> {
    let refusal = |name: &Name, what: &str, help: &str| {
        Diagnostic::error(name.span, format!("loaded text cannot have {what}")).help(help)
    };
    let in_scope = "remove this: all that the game lends is in scope already";
    let imports = block.imports.iter().map(|import| refusal(&import.name, "a `use`", in_scope));
    let externs = block.externs.iter().map(|item| &item.path.last);
    let externs = externs.chain(block.number_types.iter().map(|(_, name)| name));
    let externs =
        externs.map(|name| refusal(name, "an `extern`", "have the game lend it a compiled rule"));
    let sheets = block
        .structs
        .iter()
        .map(|item| refusal(&item.name, "a sheet", "take one of the game's as a parameter"));
    let tunables = block
        .tunables
        .iter()
        .map(|item| refusal(&item.input.name, "a tunable", "make it a `const`"));
    imports.chain(externs).chain(sheets).chain(tunables).chain(repeated_parameters(block)).collect()
}

fn repeated_parameters(block: &Block) -> impl Iterator<Item = Diagnostic> {
    block.rules.iter().filter_map(|rule| {
        let (mut seen, mut names) =
            (HashSet::new(), rule.parameters.iter().map(|input| &input.name));
        let name = names.find(|name| &*name.text != "_" && !seen.insert(&name.text))?;
        Some(Diagnostic::error(
            name.span,
            format!("there is already a parameter named `{}`", name.text),
        ))
    })
}

/// `lent` are the names of the lent sheets and enums.
pub fn unknown_types(block: &Block, mentioned: &[Name], lent: &[&str]) -> Vec<Diagnostic> {
    const MOST_REPORTED: usize = 8;
    let own = block
        .enums
        .iter()
        .map(|item| &item.name)
        .chain(block.structs.iter().map(|item| &item.name));
    let own = own.chain(&block.broken).map(|name| &*name.text);
    let known = HashSet::<&str>::from_iter(
        own.chain(lent.iter().copied()).chain(SCALARS).chain(OTHER_TYPES),
    );
    let refusal = |name: &Name| {
        Diagnostic::error(name.span, format!("cannot find the type `{}`", name.text))
            .suggest(&name.text, known.iter().copied())
    };
    mentioned
        .iter()
        .filter(|name| !known.contains(&*name.text))
        .take(MOST_REPORTED)
        .map(refusal)
        .collect()
}

/// Refuses what needs one of the game's own Rust types. These take the place of any other error.
pub fn rust_types(program: &Program) -> Vec<Diagnostic> {
    let enums = program.foreigns.iter().filter_map(|foreign| {
        let rust = match (&foreign.form, foreign.parameters.first()) {
            (Form::Variant(Variant::Bare(rust, _)), _) => &rust.name,
            (Form::Variant(Variant::Path(_, name)), _) => &name.text,
            (Form::Arms(_) | Form::SameVariant, Some(Type::Enum(rust))) => &rust.name,
            (Form::Arms(_) | Form::SameVariant, _) => &"this".into(),
            _ => return None,
        };
        let error =
            Diagnostic::error(foreign.span, format!("loaded text cannot look into `{rust}`"));
        Some(
            error.note("it only knows the variants of the enums that the game declares in a block"),
        )
    });
    let numbers = program
        .defs
        .iter()
        .filter(|def| def.graph.nodes().iter().any(|node| node.kind == Kind::CUSTOM));
    let numbers = numbers.map(|def| {
        Diagnostic::error(
            def.name.span,
            "this reads a number of the game's own type, which loaded text cannot",
        )
        .note(format!("the game can offer it as a stat that gives an `{}`", Scalar::F64))
    });
    let dice = program.enums.iter().filter(|known| {
        matches!(known.rust.spelling, Spelling::Written(_))
            && OTHER_TYPES.contains(&&*known.rust.name)
    });
    let dice = dice.filter_map(|known| {
        let Spelling::Written(span) = known.rust.spelling else { return None };
        Some(Diagnostic::error(
            span,
            format!("`{}` already means a type of statblock's", known.rust.name),
        ))
    });
    enums.chain(numbers).chain(dice).collect()
}
