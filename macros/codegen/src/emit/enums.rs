//! An enum or a table: its type, its keys, its traits and its rules.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::model::{Enum, EnumId, Role};
use statblock_compiler::syntax;

use super::Emitter;
use super::tokens::{declared_word, index};
use crate::input::{derived_when, without_attributes, without_derives};

/// Every enum has these already, so deriving one again is harmless.
const PLAIN_TRAITS: [&str; 9] =
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
/// Up to this many variants, the optimiser turns a `match` on a position into no work at all.
const MATCHED_VARIANTS: usize = 64;

fn has_discriminants(item: &syntax::Enum) -> bool {
    item.written_rows().iter().any(|row| row.discriminant.is_some())
}

impl Emitter<'_> {
    pub(super) fn known_enum(&self, id: EnumId, item: &syntax::Enum) -> TokenStream {
        let (runtime, support, known) = (self.runtime, self.support(), &self.program.enums[id]);
        let (name, count) = (self.quiet(&item.name), index(known.rows.len()));
        let variants = Vec::from_iter(
            known.rows.iter().map(|row| declared_word(&row.name, Place::call_site())),
        );
        let declaration = self.enum_declaration(item, &variants);
        let conversions = self.conversions(item, &variants);
        let columns = known.columns.iter().map(|column| self.column(known, column, item));
        let tuned = self.tuned_table(id);
        let (table, traits, rules) = (
            self.key_table(known),
            self.enum_traits(known, item, &name),
            self.methods(id, item, &name),
        );
        let signature = self.describer().known_enum(id);
        let signatures = known
            .rules
            .iter()
            .filter_map(|&rule| Some(self.describer().rule(rule, self.declared(rule)?)));
        let export = self.export(Exported::Enum(id), &name, &item.preamble);
        let dynamic = self.dynamic_table(id, item);
        // rustc searches the variants for each `Self::`, and again for each item whenever it checks a
        // constant that reaches this array. So a large one is a `static`, behind a function.
        let all = match quote!([#(#name::#variants),*]) {
            all if variants.len() <= MATCHED_VARIANTS => quote!(&#all),
            all => quote!({ static __ALL: [#name; #count] = #all; &__ALL }),
        };
        quote! {
            #declaration #traits #rules #export #dynamic
            impl #name {
                #[inline(always)] const fn __statblock_all() -> &'static [Self; #count] { #all }
                #conversions
                #(#columns)*
                #tuned
            }
            impl #support::Keys for #name {
                type Array<__T> = [__T; #count];
                const TABLE: &'static #support::KeyTable = { static __TABLE: #support::KeyTable = #table; &__TABLE };
                #[inline]
                fn __variants() -> &'static [Self] { Self::__statblock_all() }
                #[inline]
                fn array<__T>(__value: impl ::core::ops::FnMut(::core::primitive::usize) -> __T) -> [__T; #count] {
                    ::core::array::from_fn(__value)
                }
            }
            impl<__T> #support::Variants<__T> for #name { const __ALL: &'static [Self] = Self::__statblock_all(); }
            impl #runtime::Key for #name {
                const INFO: #runtime::KeyInfo = #support::key_info(#signature, &[#(#signatures),*]);
                #[inline]
                fn index(self) -> ::core::primitive::usize { self.__statblock_index() as ::core::primitive::usize }
                #[inline]
                fn fingerprint() -> #runtime::Fingerprint { Self::__statblock_fingerprint() }
            }
        }
    }

    fn enum_declaration(&self, item: &syntax::Enum, variants: &[Ident]) -> TokenStream {
        let attributes =
            without_attributes(&self.user.preamble(&item.preamble).attributes, &["without"]);
        let attributes = without_derives(&attributes, &PLAIN_TRAITS);
        let (visibility, name) = (self.visibility(&item.preamble), self.quiet(&item.name));
        let loads = derived_when(&self.user.preamble(&item.preamble).attributes, &["Deserialize"]);
        let written = item.written_rows().iter().map(|row| {
            let attributes = self.attributes_without(&row.preamble, &["default", "alias"]);
            let (name, value) = (
                self.quiet(&row.name),
                row.discriminant.map(|span| self.user.tokens(span)).into_iter(),
            );
            let aliases = loads.iter().flat_map(|predicate| {
                let aliases = row.preamble.aliases.iter().map(|(_, alias)| &*alias.text);
                aliases.map(move |alias| quote!(#[cfg_attr(#predicate, serde(alias = #alias))]))
            });
            quote!(#attributes #(#aliases)* #name #(= #value)*,)
        });
        // A file's rows have no docs, which `missing_docs` would ask for.
        let docs = self
            .user
            .preamble(&item.preamble)
            .is_public
            .then(|| quote!(#[doc = "A row of the table's file."]));
        let variants = if item.written_rows().is_empty() {
            quote!(#(#docs #variants),*)
        } else {
            written.collect()
        };
        // A derived order would follow the discriminants, and formulas follow the order written.
        let (derived, order) = if has_discriminants(item) {
            let runtime = self.runtime;
            (None, Some(quote!(#runtime::__key_trait! { Ord #name })))
        } else {
            (Some(quote!(::core::cmp::PartialOrd, ::core::cmp::Ord,)), None)
        };
        quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq)]
            #[derive(#derived ::core::hash::Hash)]
            #attributes #visibility enum #name { #variants }
            #order
        }
    }

    /// To and from the position of a variant, which is how kernels hold it.
    fn conversions(&self, item: &syntax::Enum, variants: &[Ident]) -> TokenStream {
        let support = self.support();
        let positions = || (0..variants.len()).map(index);
        let to_index = if has_discriminants(item) {
            let positions = positions();
            quote!(match self { #(Self::#variants => #positions),* })
        } else {
            quote!(self as ::core::primitive::u32)
        };
        let looked_up = quote!(#support::item(Self::__statblock_all(), __position));
        let from_index = match variants {
            [earlier @ .., last] if variants.len() <= MATCHED_VARIANTS => {
                let positions = positions();
                let matched =
                    quote!(match __position { #(#positions => Self::#earlier,)* _ => Self::#last });
                // In a debug build, a `match` is a jump that the processor cannot predict.
                quote!(if #support::IS_DEBUG { #looked_up } else { #matched })
            }
            _ => looked_up,
        };
        // Forced into its caller before it is optimised, that `match` would turn the caller's tests into branches.
        quote! {
            #[doc(hidden)] #[inline(always)] pub const fn __statblock_index(self) -> ::core::primitive::u32 { #to_index }
            #[doc(hidden)] #[inline]
            pub const fn __statblock_at(__position: ::core::primitive::u32) -> Self { #from_index }
            #[inline(always)] const fn __statblock_copy(self) -> Self { self }
        }
    }

    fn key_table(&self, known: &Enum) -> TokenStream {
        let (support, name) = (self.support(), &*known.rust.name);
        let keys = self.texts(known.rows.iter().map(|row| &*row.key));
        let names = self
            .texts(known.rows.iter().map(|row| if row.name == row.key { "" } else { &*row.name }));
        let mut sorted = Vec::from_iter(known.rows.iter().map(|row| &*row.key).zip(0..=u16::MAX));
        sorted.sort_unstable();
        let sorted = Literal::byte_string(&Vec::from_iter(
            sorted.iter().flat_map(|(_, position)| position.to_le_bytes()),
        ));
        let aliases = known.rows.iter().enumerate().flat_map(|(position, row)| {
            row.aliases.iter().map(move |alias| {
                let (alias, position) = (&**alias, index(position));
                quote!((#alias, #position))
            })
        });
        quote!(#support::KeyTable { name: #name, keys: #keys, names: #names, sorted: #sorted, aliases: &[#(#aliases),*] })
    }

    /// Each of these gives way to a derive of the user's, and all but `Debug` to `#[without(…)]`.
    fn enum_traits(&self, known: &Enum, item: &syntax::Enum, name: &Ident) -> TokenStream {
        let (runtime, attributes) = (self.runtime, &self.user.preamble(&item.preamble).attributes);
        let optional: [&[&str]; 4] = [
            &["Display"],
            &["FromStr", "EnumString"],
            &["Serialize", "Serialize_repr", "SerializeDisplay"],
            &["Deserialize", "Deserialize_repr", "DeserializeFromStr"],
        ];
        let traits = optional
            .into_iter()
            .filter(|names| {
                item.preamble.without.iter().all(|left_out| *left_out.text != *names[0])
            })
            .map(|names| {
                let (unless, ours) = (
                    derived_when(attributes, names).into_iter(),
                    Ident::new(names[0], Place::call_site()),
                );
                quote!(#(#[cfg(not(#unless))])* #runtime::__key_trait! { #ours #name })
            });
        let default = known.default.map(|position| {
            let variant = declared_word(&known.rows[position].name, Place::call_site());
            quote!(impl ::core::default::Default for #name { #[inline] fn default() -> Self { Self::#variant } })
        });
        quote!(#runtime::__key_trait! { Debug #name } #(#traits)* #default)
    }

    /// The formula columns, the rules of its `impl`s, and their explainer.
    fn methods(&self, id: EnumId, item: &syntax::Enum, name: &Ident) -> TokenStream {
        let rules = &self.program.enums[id].rules;
        let own = || self.program.defs.iter_enumerated().filter(|(_, def)| def.table() == Some(id));
        // A cell that is just a number is never called.
        let called: HashSet<_> = self
            .program
            .defs
            .iter()
            .filter(|_| !rules.is_empty())
            .flat_map(|def| def.uses())
            .collect();
        let kernels = own()
            .filter(|(id, def)| def.rule().is_some() || called.contains(id))
            .map(|(id, _)| self.kernel(id));
        let entries = own().filter_map(|(id, def)| {
            let Role::Method(_, owner, rule) = def.role else { return None };
            let (attributes, entry) = (
                owner.map(|owner| self.attributes(&self.block.impls[owner].preamble)),
                self.entry(id, &self.block.rules[rule]),
            );
            Some(quote!(#attributes impl #name { #entry }))
        });
        let impls = self.block.impls.iter().filter(|owner| owner.name.text == item.name.text);
        let ordinary = impls.map(|owner| self.ordinary_methods(owner));
        let explainer = (!rules.is_empty()).then(|| {
            let (declared, explainer) = (self.explainer(&item.name, &item.preamble, rules), self.companion(&item.name, "Explainer"));
            let visibility = self.visibility(&item.preamble);
            quote! {
                #declared
                impl #name {
                    /// Explains any of its rules and formula columns, with their parameters.
                    #[inline] #[must_use]
                    #visibility fn explaining<'a>(self) -> #explainer<'a> { #explainer(self, ::core::marker::PhantomData) }
                }
            }
        });
        quote!(#(#entries)* impl #name { #(#kernels)* #(#ordinary)* } #explainer)
    }
}
