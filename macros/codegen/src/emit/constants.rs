//! A constant: the Rust constant, and a type and a macro for importers.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::syntax::Constant;

use super::Emitter;

impl Emitter<'_> {
    pub(super) fn constant(&self, position: usize) -> TokenStream {
        let (declaration, literal) = &self.program.constants[position];
        let Constant { preamble, name, ty, .. } = &self.block.constants[*declaration];
        let attributes = self.attributes(preamble);
        let visibility = self.visibility(preamble);
        let name = self.quiet(name);
        let ty = self.user.tokens(ty.span);
        let value = self.value(&literal.value, literal.scalar);
        let export = self.export(Exported::Constant(position), &name, preamble);
        quote! {
            #attributes #visibility const #name: #ty = #value;
            #[doc(hidden)]
            #visibility enum #name {}
            #export
        }
    }
}
