//! What a block's results depend on from outside its text: files, constants and other blocks.

use std::path::Path;

use proc_macro2::{Ident, Literal, Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::model::{Column, EnumId, Foreign, ForeignId, Form, Type};
use statblock_compiler::syntax::{Digest, Extern};

use super::Emitter;
use super::tokens::{declared_word, word};

pub fn full_path(file: &str) -> TokenStream {
    let root =
        Path::new(file).is_relative().then(|| quote!(::core::env!("CARGO_MANIFEST_DIR"), "/",));
    quote!(::core::concat!(#root #file))
}

impl Emitter<'_> {
    /// Cargo rebuilds a crate when a file that it includes has changed.
    pub(super) fn watched_files(&self) -> TokenStream {
        let paths = self.program.files_read.iter().map(|file| full_path(file));
        quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#paths);)*)
    }

    pub(super) fn fingerprint_function(&self) -> Ident {
        word(&format!("__statblock_fingerprint_{:x}", self.unique))
    }

    pub(super) fn block_fingerprint(&self) -> TokenStream {
        let (runtime, support, name) = (self.runtime, self.support(), self.fingerprint_function());
        let digest = Literal::u64_suffixed(Digest::of_all(self.program.digests.clone()).0);
        let constant = |(id, foreign): (ForeignId, &Foreign)| {
            let (name, value) = match foreign.form {
                Form::Tunable(own) => {
                    (&self.block.tunables[own].input.name.text, self.foreign(id, &[]))
                }
                Form::Extern(item)
                    if let Extern { path, parameters: None, .. } = &self.block.externs[item] =>
                {
                    let wrapper = self.extern_wrapper_name(id);
                    (&path.last.text, quote!(#wrapper()))
                }
                _ => return None,
            };
            let values =
                if matches!(foreign.result, Type::Array(..)) { value } else { quote!([#value]) };
            let item = self.as_value(foreign.result.element(), &quote!(__item));
            Some(quote!(#support::named_fingerprint(#name, &#values.map(|__item| #item))))
        };
        let constants = self.program.foreigns.iter_enumerated().filter_map(constant);
        let columns = self.program.enums.iter_enumerated().flat_map(|(id, known)| {
            known.tunable_columns().map(move |(column, _)| self.column_fingerprint(id, column))
        });
        let imports = self.program.imported_blocks.iter().map(|block| {
            let item = self.import_path(block.item);
            let names = Literal::u64_suffixed(Digest::of_all(block.names.clone()).0);
            quote!(#support::fingerprint(#names, &mut [#item::__statblock_fingerprint()]))
        });
        let pin = self.pin(true);
        quote! {
            #[inline]
            fn #name() -> #runtime::Fingerprint {
                #pin
                #support::fingerprint(#digest, &mut [#(#constants,)* #(#columns,)* #(#imports,)*])
            }
        }
    }

    fn column_fingerprint(&self, id: EnumId, column: &Column) -> TokenStream {
        let (support, table) = (self.support(), self.key_type(self.program.key_type(id)));
        let name = format!("{}.{}", self.program.enums[id].rust.name, column.name);
        let method = declared_word(&column.name, Place::call_site());
        let cell = self.as_value(column.ty.element(), &quote!(__row.#method()));
        quote!(#support::column_fingerprint(#name, #table::__statblock_all(), |__row| #cell))
    }

    /// The fingerprint functions, for the `impl` of an item that can be imported.
    pub(super) fn item_fingerprint(&self, item: Exported) -> TokenStream {
        let (runtime, function) = (self.runtime, self.fingerprint_function());
        let public = matches!(item, Exported::Rule(_) | Exported::Set(_)).then(|| {
            quote! {
                /// Stands for the rules, tables and current tunables of its block, and of those that it imports.
                #[inline]
                #[must_use]
                pub fn fingerprint() -> #runtime::Fingerprint { #function() }
            }
        });
        quote! {
            #public #[doc(hidden)] #[inline] pub fn __statblock_fingerprint() -> #runtime::Fingerprint {
                #function()
            }
        }
    }
}
