//! Lets the workbench call rules with values that it only knows at run time.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::Input;
use statblock_compiler::model::{Arity, DefId, EnumId, Op, Role, Scalar, SheetId, Type};
use statblock_compiler::syntax::{self, Struct};

use super::Emitter;
use super::ids::value_type;
use super::tokens::{declared_word, index, numbered};

impl Emitter<'_> {
    /// The type of a parameter, and its value. `None` for a type that formulas do not know.
    fn slot_and_argument(&self, id: DefId, position: usize) -> Option<[TokenStream; 2]> {
        let def = &self.program.defs[id];
        let (ty, at) = (&def.parameters[position].ty, index(position));
        let support = self.support();
        let is_read = || {
            let nodes = || def.graph.nodes().iter();
            let own = def.graph.nodes().position(|node| node.op == Op::Parameter(position));
            own.is_some_and(|own| nodes().any(|node| node.operands.contains(&own)))
        };
        let is_input = self.lowered.traces[id]
            .iter()
            .flat_map(|trace| &trace.kernel.inputs)
            .chain(self.lowered.inputs(id))
            .any(|input| *input == Input::Parameter(position));
        let converted = |item: &TokenStream| {
            ty.element()
                .map(|scalar| self.converted(scalar, &quote!(__arguments.value(#at, #item))))
        };
        let (first, each) = (converted(&quote!(0)), converted(&quote!(__index)));
        let (name, shape, argument) = match ty {
            Type::Scalar(_) => (self.ty(ty), quote!(Plain), quote!(#first.ok()?)),
            // One that no formula reads could be some other type of that name.
            Type::Optional(_) if is_input => (self.ty(ty), quote!(Plain), quote!(#first.ok()?)),
            Type::Array(scalar, _) => {
                let array = self.ty(ty);
                let argument = quote!(#support::array_of(|__index| #each.ok())?);
                (self.scalar(*scalar), quote!(Array(<#array as #support::Array>::LENGTH)), argument)
            }
            Type::List(list)
                if is_input
                    && !list.is_reference
                    && value_type(ty).is_some()
                    && let Some(key) = ty.per_key() =>
            {
                let (runtime, key) = (self.runtime, self.key_type(key));
                let argument =
                    quote!(#runtime::Per { __values: #support::array_of(|__index| #each.ok())? });
                (self.ty(ty), quote!(Per(<#key as #support::Keys>::TABLE)), argument)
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
            Type::Roller => (quote!(()), quote!(Roller), quote!(&mut &mut *__arguments.roller())),
            _ => return None,
        };
        let form = self.form(ty);
        Some([
            quote!((::core::any::TypeId::of::<#name>(), #support::Shape::#shape, #form)),
            argument,
        ])
    }

    /// What each value of an input is.
    fn form(&self, ty: &Type) -> TokenStream {
        let (support, scalar) = (self.support(), ty.element());
        let (name, is_optional) = (
            scalar.map(|scalar| scalar.to_string()).unwrap_or_default(),
            matches!(value_type(ty), Some(Type::Optional(_))),
        );
        let keys = scalar
            .and_then(Scalar::key)
            .map(|key| self.key_type(key))
            .map_or(quote!(None), |key| quote!(Some(<#key as #support::Keys>::TABLE)));
        quote!(#support::Form { scalar: #name, keys: ::core::option::Option::#keys, is_optional: #is_optional })
    }

    /// `explain` is given the arguments.
    fn callable(
        &self,
        id: DefId,
        info: &TokenStream,
        explain: impl Fn(&[TokenStream]) -> TokenStream,
    ) -> TokenStream {
        let (def, support) = (&self.program.defs[id], self.support());
        let result = self.form(&def.result);
        let parts: Option<Vec<[TokenStream; 2]>> = (0..def.parameters.len())
            .map(|position| self.slot_and_argument(id, position))
            .collect();
        let Some(parts) = parts.filter(|_| self.lowered.traces[id].is_some()) else {
            return quote! {
                #support::Callable {
                    info: #info, parameters: &[], result: #result, explain: |_, _| ::core::option::Option::None,
                    odds: ::core::option::Option::None,
                }
            };
        };
        let (slots, arguments): (Vec<TokenStream>, Vec<TokenStream>) =
            parts.into_iter().map(Into::into).unzip();
        let call = explain(&arguments);
        let odds =
            self.dynamic_odds(id, &arguments).map_or(quote!(None), |odds| quote!(Some(#odds)));
        quote!(#support::Callable {
            info: #info,
            parameters: &[#(#slots),*],
            result: #result,
            explain: |__arguments, __visit| ::core::option::Option::Some(__visit(&#call)),
            odds: ::core::option::Option::#odds,
        })
    }

    fn dynamic_odds(&self, id: DefId, arguments: &[TokenStream]) -> Option<TokenStream> {
        self.rolling(id)?;
        let (def, support) = (&self.program.defs[id], self.support());
        let names = Vec::from_iter((0..arguments.len()).map(|position| numbered("a", position)));
        let locals = (0..arguments.len())
            .filter(|&position| !def.parameters[position].ty.is_roller())
            .map(|position| {
                let (name, ty) = (&names[position], self.ty(&def.parameters[position].ty));
                let argument = &arguments[position];
                quote!(let #name: #ty = #argument;)
            });
        let (odds, value) =
            (self.odds_body(id, &names)?, self.typed_value(&def.result, &quote!(__value)));
        Some(quote!(|__arguments| {
            #(#locals)*
            ::core::option::Option::Some(#support::outcomes({ #odds }, |__value| #value))
        }))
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

    pub(super) fn dynamic_table(&self, id: EnumId, item: &syntax::Enum) -> Option<TokenStream> {
        self.is_dynamic.then(|| {
            let (support, known) = (self.support(), &self.program.enums[id]);
            let (name, explainer) = (self.quiet(&item.name), self.companion(&item.name, "Explainer"));
            let rules = known.rules.iter().enumerate().map(|(position, &rule)| {
                let (position, method) = (index(position), self.quiet(&self.program.defs[rule].name));
                self.callable(rule, &quote!(#support::method_info::<Self>(#position)), |arguments| {
                    let (row, rest) = (&arguments[0], &arguments[1..]);
                    quote!(#explainer::#method(#explainer(#row, ::core::marker::PhantomData), #(#rest),*))
                })
            });
            let cells = known.columns.iter().filter_map(|column| {
                let (data, method) = (column.data.as_ref()?, declared_word(&column.name, Place::call_site()));
                let items = match data.arity {
                    Arity::One => quote!([self.#method()]),
                    Arity::Optional => quote!(self.#method()),
                    Arity::List => quote!(::core::iter::Iterator::copied(self.#method().iter())),
                };
                let shown = data.scalar.map_or(quote!(__item), |scalar| self.as_value(Some(scalar), &quote!(__item)));
                Some(quote!(#support::cell_text(#items, |__item| #shown)))
            });
            quote!(impl #support::DynamicTable for #name {
                const RULES: &'static [#support::Callable] = &[#(#rules),*];

                fn cells(self) -> #support::RowText { ::core::convert::From::from([#(#cells),*]) }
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
            let enums = fields.filter(|(_, field)| field.is_foreign_enum()).map(|(position, field)| {
                let (text, field) = (&field.name, self.field_name(id, position));
                quote!(#text => ::core::option::Option::Some(&mut self.#field),)
            });
            let forms = self.program.sheets[id].fields.iter().map(|field| self.form(&field.ty));
            // An item with an error may have no type.
            let own = self.block.items().map(|name| self.rule_type(name).to_token_stream());
            let neighbours = own.chain(self.block.imports.indices().map(|import| self.import_path(import)));
            let neighbours = neighbours.filter(|_| self.is_sound);
            quote!(impl #support::DynamicSheet for #name {
                const NEIGHBOURS: &'static [#support::lent::GetLent] = &[#(<#neighbours as #support::lent::Lend>::lent),*];
                const FORMS: &'static [#support::Form] = &[#(#forms),*];
                const STATS: &'static [#support::Callable] = &[#(#stats),*];

                fn object(&mut self, __name: &::core::primitive::str) -> ::core::option::Option<&mut dyn ::core::any::Any> {
                    match __name { #(#enums)* _ => ::core::option::Option::None }
                }
            })
        })
    }
}
