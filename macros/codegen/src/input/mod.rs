//! The front end for Rust: gives the compiler its tokens, and parses the Rust among them with syn.

mod attributes;
mod derives;
mod flatten;
mod host;
mod invocation;
mod types;
mod user_code;

use statblock_compiler::Parsed;
use statblock_compiler::syntax::{Host, Parse, Parser, Preamble, Type};

pub use derives::{derived_when, has_attribute_with, without_attributes, without_derives};
pub use invocation::Invocation;
pub use user_code::UserCode;

use host::RustHost;

pub fn parse(invocation: &Invocation) -> (Parsed, RustHost) {
    let attempt = |splits: &[u32]| {
        let (tokens, originals) = flatten::flatten(&invocation.items, splits);
        let host = RustHost::new(originals, invocation.answers.clone());
        (statblock_compiler::parse(tokens, &host), host)
    };
    let (mut parsed, host) = {
        let first = attempt(&[]);
        // Only parsing tells that the `>=` of `Vec<u8>= x` is two tokens, and splitting it moves every later one.
        let splits = first.1.splits.take();
        if splits.is_empty() { first } else { attempt(&splits) }
    };
    parsed.errors.extend(attributes::refuse_packing(&parsed.block, &host));
    (parsed, host)
}

impl Host for RustHost {
    fn preamble(&self, parser: &mut Parser<'_>, is_member: bool) -> (Preamble, bool) {
        attributes::preamble(self, parser, is_member)
    }

    fn ty(&self, parser: &mut Parser<'_>) -> Parse<Type> {
        types::ty(self, parser)
    }
}
