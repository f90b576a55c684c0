//! Lets the workbench call rules with values that it only knows at run time.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use statblock_compiler::model::{Def, DefId, Op, Role, SheetId, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::tokens::index;

impl Emitter<'_> {
    /// The type of a parameter, and its value. `None` for a type that formulas do not know.
    fn slot_and_argument(&self, def: &Def, position: usize) -> Option<[TokenStream; 2]> {
        let (ty, at) = (&def.parameters[position].ty, index(position));
        let support = self.support();
        let is_read = || {
            let nodes = || def.graph.nodes().iter();
            let own = def.graph.nodes().position(|node| node.op == Op::Parameter(position));
            own.is_some_and(|own| nodes().any(|node| node.operands.contains(&own)))
        };
        let (name, shape, argument) = match ty {
            Type::Scalar(scalar) => {
                let converted = self.converted(*scalar, &quote!(__arguments.value(#at, 0)));
                (self.ty(ty), quote!(Plain), quote!(#converted.ok()?))
            }
            Type::Array(scalar, _) => {
                let array = self.ty(ty);
                let converted = self.converted(*scalar, &quote!(__arguments.value(#at, __index)));
                let argument = quote!(#support::array_of(|__index| #converted.ok())?);
                (self.scalar(*scalar), quote!(Array(<#array as #support::Array>::LENGTH)), argument)
            }
            Type::Enum(rust) if is_read() => (
                self.rust_type(rust),
                quote!(Object),
                quote!(*__arguments.object(#at)?.downcast_ref()?),
            ),
            Type::Sheet(Some(_), rust) => (
                self.rust_type(rust),
                quote!(Object),
                quote!(__arguments.object(#at)?.downcast_ref()?),
            ),
            _ => return None,
        };
        Some([quote!((::core::any::TypeId::of::<#name>(), #support::Shape::#shape)), argument])
    }

    /// `explain` is given the arguments.
    fn callable(
        &self,
        id: DefId,
        info: &TokenStream,
        explain: impl Fn(&[TokenStream]) -> TokenStream,
    ) -> TokenStream {
        let (def, support) = (&self.program.defs[id], self.support());
        let parts: Option<Vec<[TokenStream; 2]>> = (0..def.parameters.len())
            .map(|position| self.slot_and_argument(def, position))
            .collect();
        let Some(parts) = parts.filter(|_| self.lowered.traces[id].is_some()) else {
            return quote! {
                #support::Callable {
                    info: #info, parameters: &[], explain: |_, _| ::core::option::Option::None
                }
            };
        };
        let (slots, arguments): (Vec<TokenStream>, Vec<TokenStream>) =
            parts.into_iter().map(Into::into).unzip();
        let call = explain(&arguments);
        quote!(#support::Callable {
            info: #info,
            parameters: &[#(#slots),*],
            explain: |__arguments, __visit| ::core::option::Option::Some(__visit(&#call)),
        })
    }

    pub(super) fn dynamic_rule(&self, id: DefId, name: &Ident) -> Option<TokenStream> {
        self.is_dynamic.then(|| {
            let support = self.support();
            let is_progression = matches!(self.program.defs[id].role, Role::Progression(_));
            let callable = self.callable(
                id,
                &quote!(Self::INFO),
                |arguments| quote!(Self::explain(#(#arguments),*)),
            );
            quote!(impl #support::DynamicRule for #name {
                const CALLABLE: #support::Callable = #callable;
                const IS_PROGRESSION: ::core::primitive::bool = #is_progression;
            })
        })
    }

    pub(super) fn dynamic_sheet(&self, id: SheetId, item: &Struct) -> Option<TokenStream> {
        self.is_dynamic.then(|| {
            let support = self.support(); let name = self.quiet(&item.name); let explainer = self.companion(&item.name, "Explainer");
            let stats = self.program.sheets[id].stats.iter().enumerate().map(|(position, &stat)| {
                let position = index(position); let method = self.quiet(&self.program.defs[stat].name);
                self.callable(stat, &quote!(#support::stat_info::<Self>(#position)), |arguments| {
                    let (sheet, rest) = (&arguments[0], &arguments[1..]);
                    quote!(#explainer::#method(#explainer(#sheet), #(#rest),*))
                })
            });
            let fields = self.program.sheets[id].fields.iter().enumerate();
            let enums = fields.filter(|(_, field)| field.is_read && matches!(field.ty, Type::Enum(_))).map(|(position, field)| {
                let (text, field) = (&field.name, self.field_name(id, position));
                quote!(#text => ::core::option::Option::Some(&mut self.#field),)
            });
            quote!(impl #support::DynamicSheet for #name {
                const STATS: &'static [#support::Callable] = &[#(#stats),*];

                fn object(&mut self, __name: &::core::primitive::str) -> ::core::option::Option<&mut dyn ::core::any::Any> {
                    match __name { #(#enums)* _ => ::core::option::Option::None }
                }
            })
        })
    }
}
