//! Runs the stages in order.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Span as Place, TokenStream};
use quote::quote;

use crate::diagnostic::Diagnostic;
use crate::emit::{self, Emitter};
use crate::syntax::{self, Block, Envelope, Import, Parsed};
use crate::{analysis, lowering, model};

pub fn compile(input: TokenStream) -> TokenStream {
    let Some(envelope) = Envelope::open(input) else {
        return quote!(::core::compile_error! { "use `stat!`, `progression!` or `breakpoint!`" });
    };
    let Parsed { source, mut block, errors: mut diagnostics, question } = syntax::parse(&envelope);
    if let Some(predicate) = question {
        return emit::ask_cfg(&envelope, &source, predicate);
    }
    diagnostics.extend(drop_own_imports(&mut block));
    if envelope.signatures.is_empty() && !block.imports.is_empty() {
        return emit::ask_imports(&envelope, &source, &block.imports);
    }

    let (program, found) = model::build(&block, envelope.door, &envelope.signatures, &source);
    diagnostics.extend(found);
    let (analysis, found) = analysis::analyse(&program, &source);
    diagnostics.extend(found);
    let (lowered, found) = lowering::lower(&program, &analysis, &source);
    diagnostics.extend(found);

    let emitter: Emitter<'_> = Emitter {
        block: &block,
        source: &source,
        program: &program,
        analysis: &analysis,
        lowered: &lowered,
        runtime: &envelope.runtime,
        unique: unique(&block),
    };
    diagnostics.sort_by_key(|diagnostic| source.written_order(diagnostic.span));
    let mut said: HashSet<&Diagnostic> = HashSet::new();
    let reports = diagnostics
        .iter()
        .filter(|diagnostic| said.insert(diagnostic))
        .map(|diagnostic| emit::report(diagnostic, &source));
    reports.chain([emitter.items()]).collect()
}

fn own_names(block: &Block) -> impl Iterator<Item = &str> {
    block
        .rules
        .iter()
        .map(|rule| &*rule.name.text)
        .chain(block.structs.iter().map(|item| &*item.name.text))
}

/// An import of one of the block's own items would wait for ever for the block's own expansion.
fn drop_own_imports(block: &mut Block) -> Vec<Diagnostic> {
    let imports: Vec<Import> = std::mem::take(&mut block.imports);
    let is_own = |import: &Import| -> bool {
        import.path.parents.iter().all(|parent| &*parent.text == "self")
            && own_names(block).any(|name| name == &*import.path.last.text)
    };
    let (own, others): (Vec<Import>, Vec<Import>) = imports.into_iter().partition(is_own);
    block.imports = others;
    let error = |import: &Import| -> Diagnostic {
        Diagnostic::error(
            import.path.last.span,
            format!("`{}` is declared in this block", import.path.last.text),
        )
        .help("remove this import: the items of one block see each other")
    };
    own.iter().map(error).collect()
}

/// Two expansions of one `macro_rules!` share a line and column, but their spans print differently.
fn unique(block: &Block) -> u64 {
    let mut hasher: DefaultHasher = DefaultHasher::new();
    format!("{:?}", Place::call_site()).hash(&mut hasher);
    own_names(block).for_each(|name| name.hash(&mut hasher));
    hasher.finish()
}
