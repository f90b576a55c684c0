//! The compiler's front end for text: it gives the compiler tokens and imports, and takes its messages back.

mod host;
mod refusals;
mod tokens;

use std::sync::Arc;

use statblock::__private::lent::Lent;
use statblock_compiler::syntax::{BlockKind, Import, Lexed, Name, Path};
use statblock_compiler::{Budget, Diagnostic, Parsed, Settings, Span, parse};

use crate::error::{Error, Message};
use crate::formula::Source;
use crate::library::Library;
use crate::module::Module;
use crate::translate::translate;
use host::TextHost;

/// Nobody reads past so many, and each takes a while to place.
const MOST_MESSAGES: usize = 50;

/// An item of the text's own wins over a lent one, so that a game can lend more without breaking a mod.
fn import(parsed: &mut Parsed, lent: &[&Lent]) {
    let own = Vec::from_iter(parsed.block.item_names().map(String::from));
    let import = |item: &&Lent| {
        let text = if own.iter().any(|name| name == item.name) {
            format!("the game's {}", item.name)
        } else {
            item.name.into()
        };
        let name = Name { text: text.into(), span: Span::default(), in_string: false };
        Import { path: Path { is_global: false, parents: Vec::new(), last: name.clone() }, name }
    };
    parsed.block.imports = lent.iter().map(import).collect();
}

/// What is refused before it is compiled, along with any errors of syntax.
fn refused(library: &Library, parsed: &Parsed, host: &TextHost) -> Vec<Diagnostic> {
    let types = Vec::from_iter(library.items.iter().map(|item| item.name));
    let mut refused = refusals::items(&parsed.block);
    refused.extend(refusals::unknown_types(&parsed.block, &host.type_names.borrow(), &types));
    if !refused.is_empty() {
        refused.extend(parsed.errors.iter().cloned());
        refused.sort_by_key(|diagnostic| diagnostic.span);
        refused.dedup();
    }
    refused
}

fn compile(
    library: &Library,
    lent: &[&'static Lent],
    parsed: &mut Parsed,
    host: &TextHost,
    kind: BlockKind,
) -> (Option<Arc<Module>>, Vec<Diagnostic>) {
    import(parsed, lent);
    let imports = Vec::from_iter(lent.iter().map(|item| item.signature.to_owned()));
    let mut compiled = parsed.compile(&Settings {
        kind,
        imports: &imports,
        root: None,
        decode: |_| String::new(),
        tunables_change: true,
        back_end: library.back_end,
    });
    let (refused, diagnostics) =
        (refusals::rust_types(&compiled.program), std::mem::take(&mut compiled.diagnostics));
    if !refused.is_empty() {
        return (None, refused);
    }
    if host.budget.is_spent() || diagnostics.iter().any(|diagnostic| diagnostic.lint.is_none()) {
        return (None, diagnostics);
    }
    match translate(parsed, &compiled, lent, (&library.limits, &host.budget)) {
        Ok(module) => (Some(module), diagnostics),
        Err(errors) => (None, errors),
    }
}

/// Loads a text of items, or with a `header` the body of that one rule.
pub fn load(
    library: &Library,
    header: Option<&str>,
    text: &str,
) -> Result<(Arc<Module>, Source), Error> {
    let limits = &library.limits;
    let refusal = |message: String, help: &str, bytes| {
        Error::from(Message::new(
            Diagnostic::error(Span::default(), message).help(help),
            text,
            bytes,
        ))
    };
    if text.len() > limits.text_bytes {
        let (end, most) = (text.floor_char_boundary(limits.text_bytes), limits.text_bytes);
        let message = format!("this text has {} bytes, past the limit of {most}", text.len());
        return Err(refusal(message, "split it into several", end..end));
    }
    if let Some(name) = library.clash() {
        let message = format!("the game lends two items named `{name}`");
        return Err(refusal(message, "rename one of them where it is declared", 0..0));
    }
    let (Lexed { tokens, places }, lexing) = tokens::tokens(header, text);
    if let Err(error) = lexing {
        let bytes = places.get(error.span.start()).cloned().unwrap_or_default();
        return Err(Message::new(error, text, bytes).into());
    }
    let (dialect, budget) = (library.dialect, Budget::of(limits.compile_steps));
    let host =
        TextHost { dialect, nesting: limits.nesting, budget, type_names: Default::default() };
    let mut parsed = parse(tokens, &host);
    let kind = if header.is_some() { BlockKind::Formula } else { BlockKind::Loaded };
    // Importing takes time, so a large library costs little unless a mistake needs its suggestions.
    let named = library.named_in(&[header.unwrap_or_default(), text].concat());
    let (mut module, mut diagnostics) = (None, refused(library, &parsed, &host));
    if diagnostics.is_empty() {
        (module, diagnostics) = compile(library, &named, &mut parsed, &host, kind);
        if module.is_none() && named.len() < library.items.len() && !host.budget.is_spent() {
            (module, diagnostics) = compile(library, &library.items, &mut parsed, &host, kind);
        }
    }
    if host.budget.is_spent() {
        let message =
            format!("compiling this takes more than the limit of {} steps", limits.compile_steps);
        return Err(refusal(
            message,
            "split it into several texts, or use smaller numbers and tables",
            0..0,
        ));
    }
    diagnostics.retain(|diagnostic| diagnostic.lint.is_some() == module.is_some());
    let messages = diagnostics.into_iter().take(MOST_MESSAGES).map(|diagnostic| {
        let bytes = tokens::bytes(&parsed.source, &places, text, diagnostic.span);
        Message::new(diagnostic, text, bytes)
    });
    let messages = messages.collect();
    match module {
        Some(module) => Ok((module, Source { text: text.into(), warnings: messages })),
        None => Err(Error(messages)),
    }
}
