//! Runs the stages in order.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use proc_macro2::{Span as Place, TokenStream};
use quote::quote;

use crate::analysis::Analysis;
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Emitter};
use crate::files::Files;
use crate::lowering::Kernel;
use crate::model::Program;
use crate::syntax::{self, Block, Envelope, Import, Parsed, Source};
use crate::{analysis, lowering, model};

/// The crate that a block is in.
#[derive(Default, Hash)]
pub struct Crate {
    /// The folder of its manifest, which the paths of files start from.
    pub root: PathBuf,
    /// Its names as a crate and as a binary, which tell it from the others of its package.
    pub names: [OsString; 2],
}

impl<Folder: Into<PathBuf>> From<Folder> for Crate {
    fn from(root: Folder) -> Self {
        Self { root: root.into(), ..Self::default() }
    }
}

pub fn compile(input: TokenStream, invoker: Crate) -> TokenStream {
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

    let (program, found) = model::build(
        &block,
        envelope.door,
        &envelope.signatures,
        &source,
        Files::new(invoker.root.clone()),
    );
    diagnostics.extend(found);
    let (analysis, found) = analysis::analyse(&program, &source);
    diagnostics.extend(found);
    let (kernels, found) = lowering::kernels(&program, &analysis, &source);
    diagnostics.extend(found);

    // The errors above hold for any value of a tunable. Without the feature, the code is for its one value.
    let is_tuning = envelope.has_feature("tuning");
    let fixed = program
        .defs
        .iter()
        .any(|def| def.reads_tunable)
        .then(|| analysis.with_tunables_fixed(&program));
    let lowered = match fixed
        .as_ref()
        .filter(|_| !is_tuning)
        .and_then(|fixed| Some((fixed, specialised(&program, fixed, &kernels, &source)?)))
    {
        Some((fixed, kernels)) => lowering::complete(&program, fixed, kernels),
        None => lowering::complete(&program, &analysis, kernels),
    };

    let emitter = Emitter {
        block: &block,
        source: &source,
        program: &program,
        analysis: &analysis,
        fixed_analysis: fixed.as_ref().unwrap_or(&analysis),
        lowered: &lowered,
        runtime: &envelope.runtime,
        unique: hash_of(&block, ()),
        identity: hash_of(&block, &invoker),
        is_tuning,
        is_dynamic: envelope.has_feature("dynamic"),
    };
    diagnostics.sort_by_key(|diagnostic| source.written_order(diagnostic.span));
    let mut said: HashSet<&Diagnostic> = HashSet::new();
    let reports = diagnostics
        .iter()
        .filter(|diagnostic| said.insert(diagnostic))
        .map(|diagnostic| emit::report(diagnostic, &source));
    reports.chain([emitter.items()]).collect()
}

/// Kernels for tunables that are constants, unless those would make another set of programs valid.
fn specialised(
    program: &Program,
    fixed: &Analysis,
    general: &[Option<Kernel>],
    source: &Source,
) -> Option<Vec<Option<Kernel>>> {
    let (kernels, errors) = lowering::kernels(program, fixed, source);
    let both = kernels.into_iter().zip(general);
    let kept = both
        .map(|(special, general)| if general.is_some() { special.map(Some) } else { Some(None) });
    kept.collect::<Option<_>>().filter(|_| errors.is_empty())
}

fn own_names(block: &Block) -> impl Iterator<Item = &str> {
    block
        .rules
        .iter()
        .map(|rule| &*rule.name.text)
        .chain(block.structs.iter().map(|item| &*item.name.text))
        .chain(block.tunables.iter().map(|item| &*item.input.name.text))
}

/// An import of one of the block's own items would wait for ever for the block's own expansion.
fn drop_own_imports(block: &mut Block) -> Vec<Diagnostic> {
    let imports = std::mem::take(&mut block.imports);
    let is_own = |import: &Import| {
        import.path.parents.iter().all(|parent| &*parent.text == "self")
            && own_names(block).any(|name| name == &*import.path.last.text)
    };
    let (own, others) = imports.into_iter().partition(is_own);
    block.imports = others;
    let error = |import: &Import| {
        Diagnostic::error(
            import.path.last.span,
            format!("`{}` is declared in this block", import.path.last.text),
        )
        .help("remove this import: the items of one block see each other")
    };
    own.iter().map(error).collect()
}

/// Two expansions of one `macro_rules!` share a line and column, but their spans print differently.
fn hash_of(block: &Block, surroundings: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    surroundings.hash(&mut hasher);
    format!("{:?}", Place::call_site()).hash(&mut hasher);
    own_names(block).for_each(|name| name.hash(&mut hasher));
    hasher.finish()
}
