//! The compiler's front end for text: it gives the compiler tokens and imports, and takes its messages back.

mod host;
mod refusals;
mod tokens;

use std::sync::Arc;

use statblock::__private::lent::Lent;
use statblock_compiler::syntax::{BlockKind, Import, Lexed, Name, Path};
use statblock_compiler::{Budget, Diagnostic, Parsed, Settings, Span, parse};

use crate::error::{Error, Message};
use crate::library::Library;
use crate::limits::Limits;
use crate::module::{Module, Source};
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

/// One run of the compiler over a text.
struct Job<'a> {
    source: &'a Source,
    budget: Budget,
    explains: bool,
}

impl Job<'_> {
    fn compile(
        &self,
        parsed: &mut Parsed,
        lent: &[&'static Lent],
    ) -> (Option<Module>, Vec<Diagnostic>) {
        let Source { library, header, .. } = self.source;
        import(parsed, lent);
        let imports = Vec::from_iter(lent.iter().map(|item| item.signature.to_owned()));
        let mut compiled = parsed.compile(&Settings {
            kind: if header.is_some() { BlockKind::Formula } else { BlockKind::Loaded },
            imports: &imports,
            root: None,
            tunables_change: true,
            back_end: library.back_end,
            explains: self.explains,
        });
        let (refused, diagnostics) =
            (refusals::rust_types(&compiled.program), std::mem::take(&mut compiled.diagnostics));
        if !refused.is_empty() {
            return (None, refused);
        }
        if self.budget.is_spent() || diagnostics.iter().any(|diagnostic| diagnostic.lint.is_none())
        {
            return (None, diagnostics);
        }
        match translate(parsed, &compiled, lent, (&library.limits, &self.budget)) {
            Ok(module) => (Some(module), diagnostics),
            Err(errors) => (None, errors),
        }
    }

    fn run(&self) -> Result<Module, Error> {
        let Source { library, header, text } = self.source;
        let (Lexed { tokens, places }, lexing) = tokens::tokens(header.as_deref(), text);
        if let Err(error) = lexing {
            let bytes = places.get(error.span.start()).cloned().unwrap_or_default();
            return Err(Message::new(error, text, bytes).into());
        }
        let (dialect, nesting, budget) =
            (library.dialect, library.limits.nesting, self.budget.clone());
        let host = TextHost { dialect, nesting, budget, type_names: Default::default() };
        let mut parsed = parse(tokens, &host);
        let (mut module, mut diagnostics) = (None, refused(library, &parsed, &host));
        if diagnostics.is_empty() {
            // Importing takes time, so a large library costs little unless a mistake needs its suggestions.
            let named = library.named_in(&[header.as_deref().unwrap_or_default(), text].concat());
            (module, diagnostics) = self.compile(&mut parsed, &named);
            if module.is_none() && named.len() < library.items.len() && !self.budget.is_spent() {
                (module, diagnostics) = self.compile(&mut parsed, &library.items);
            }
        }
        if self.budget.is_spent() {
            let message = format!(
                "compiling this takes more than the limit of {} steps",
                library.limits.compile_steps
            );
            let help = "split it into several texts, or use smaller numbers and tables";
            return Err(refusal(text, 0, message, help));
        }
        diagnostics.retain(|diagnostic| diagnostic.lint.is_some() == module.is_some());
        let messages = diagnostics.into_iter().take(MOST_MESSAGES).map(|diagnostic| {
            let bytes = tokens::bytes(&parsed.source, &places, text, diagnostic.span);
            Message::new(diagnostic, text, bytes)
        });
        match module {
            Some(module) => Ok(Module { warnings: messages.collect(), ..module }),
            None => Err(Error(messages.collect())),
        }
    }
}

fn refusal(text: &str, byte: usize, message: String, help: &str) -> Error {
    Message::new(Diagnostic::error(Span::default(), message).help(help), text, byte..byte).into()
}

/// Loads a text of items, or with a `header` the body of that one rule.
pub fn load(library: &Library, header: Option<&str>, text: &str) -> Result<Arc<Module>, Error> {
    let Limits { text_bytes, compile_steps, .. } = library.limits;
    if text.len() > text_bytes {
        let message = format!("this text has {} bytes, past the limit of {text_bytes}", text.len());
        return Err(refusal(
            text,
            text.floor_char_boundary(text_bytes),
            message,
            "split it into several",
        ));
    }
    if let Some(name) = library.clash() {
        let message = format!("the game lends two items named `{name}`");
        return Err(refusal(text, 0, message, "rename one of them where it is declared"));
    }
    let source =
        Source { library: library.clone(), header: header.map(Box::from), text: text.into() };
    let module =
        Job { source: &source, budget: Budget::of(compile_steps), explains: false }.run()?;
    Ok(Arc::new(Module { source, ..module }))
}

/// Compiles a text that has loaded again, with its traces. `None` if that takes too much work.
pub fn explaining(source: &Source) -> Option<Module> {
    let budget = Budget::of(source.library.limits.compile_steps.saturating_mul(2));
    Job { source, budget, explains: true }.run().ok()
}
