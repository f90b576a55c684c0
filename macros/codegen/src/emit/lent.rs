//! What a game can lend to text that it loads: each item's signature, and a way to each of its members.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::lowering::Input;
use statblock_compiler::model::{
    Arity, DefId, EnumId, IntType, ListForm, Member, Op, Role, STORE_METHOD, Scalar, SheetId, Type,
};
use statblock_compiler::syntax::{self, Struct};

use super::Emitter;
use super::tokens::{declared_word, index, numbered, word};

/// A sheet with no more scalars than this is read whole, which is quicker than choosing among them.
const MOST_WORDS: usize = 12;

/// The most instructions in a pool's bound that is read along with the fields.
const CHEAP_BOUND: usize = 6;

fn is_custom(ty: &Type) -> bool {
    ty.element() == Some(Scalar::CUSTOM)
}

/// Whether it holds no `Vec` and no type of the user's, so that it is surely `Copy`.
fn is_plain_data(ty: &Type) -> bool {
    match ty {
        Type::List(list) => list.form != ListForm::Vec && is_plain_data(&list.item),
        Type::Enum(rust) => matches!(&*rust.name, "Dice" | "Tags"),
        _ => ty.element().is_some(),
    }
}

impl Emitter<'_> {
    pub(super) fn lent(&self, item: Exported, name: &Ident) -> Option<TokenStream> {
        self.is_lending.then_some(())?;
        let (lent, mut beside, mut variants) = (self.lending(), None, quote!(None));
        let members = match item {
            Exported::Rule(def) => Vec::from_iter(self.lent_call("", def, name)),
            Exported::Set(set) => {
                let links = self.program.sets[set].local.iter().flat_map(|local| &local.links);
                let link =
                    |&def: &DefId| self.lent_call(&self.program.defs[def].name.text, def, name);
                links.filter_map(link).collect()
            }
            Exported::Tunable(_) => {
                let value = quote!(#lent::Outcome::to_datum(#name.get()));
                vec![
                    quote!(("", #lent::Member::Call(|_, _, _| ::core::option::Option::Some(#value)))),
                ]
            }
            Exported::Constant(_) => Vec::new(),
            Exported::Enum(id) => {
                variants = quote!(Some(#lent::Variants::of::<Self>()));
                self.lent_columns(id, name)
            }
            Exported::Sheet(id) => {
                let item = &self.block.structs[self.program.sheets[id].declaration?];
                let (members, impls) = self.lent_sheet(id, item, name);
                beside = Some(impls);
                members
            }
        };
        let (signature, mentions) = self.describer().lent(item);
        let mentions = mentions.iter().map(|rust| self.rust_type(rust));
        let text = name.to_string();
        let text = text.trim_start_matches("r#");
        Some(quote! {
            #beside
            impl #lent::Lend for #name {
                #[inline]
                fn lent() -> &'static #lent::Lent {
                    const {
                        &#lent::Lent {
                            name: #text,
                            id: ::core::any::TypeId::of::<Self>(),
                            signature: #signature,
                            mentions: &[#(<#mentions as #lent::Lend>::lent),*],
                            members: &[#(#members),*],
                            variants: ::core::option::Option::#variants,
                        }
                    }
                }
            }
        })
    }

    fn lending(&self) -> TokenStream {
        let support = self.support();
        quote!(#support::lent)
    }

    /// `None` for a parameter that the interpreter has no way to give.
    fn lent_argument(&self, id: DefId, position: usize) -> Option<TokenStream> {
        let (def, lent, at) = (&self.program.defs[id], self.lending(), index(position));
        let ty = &def.parameters[position].ty;
        // A formula only reads a type of the user's that is `Copy`.
        let is_read = || {
            let own = def.graph.nodes().position(|node| node.op == Op::Parameter(position));
            own.is_some_and(|own| def.graph.nodes().iter().any(|node| node.operands.contains(&own)))
        };
        Some(match ty {
            _ if is_custom(ty) => return None,
            Type::Scalar(Scalar::Int(IntType::I128)) => return None,
            Type::Scalar(_) => quote!(__call.word(#at)),
            Type::Sheet(..) => quote!(__call.reference(#at)?),
            // A second roller has been reported, and would borrow the first again.
            Type::Roller if def.roller() == Some(position) => quote!(&mut &mut *__roller),
            Type::List(list) if list.is_reference => {
                list.written.filter(|&span| !self.source.text(span).starts_with("&'"))?;
                match list.form {
                    ListForm::Slice => quote!(__call.slice(#at)?),
                    _ => quote!(__call.reference(#at)?),
                }
            }
            _ if is_plain_data(ty) || matches!(ty, Type::Enum(_)) && is_read() => {
                let ty = self.ty(ty);
                quote!({
                    use #lent::{Converts as _, Copies as _, Refuses as _};
                    (&&&#lent::Parameter::<#ty>(::core::marker::PhantomData)).__statblock_take(__call.0(#at))?
                })
            }
            _ => return None,
        })
    }

    /// A function that does what a free rule does.
    fn twin(&self, id: DefId) -> TokenStream {
        let def = &self.program.defs[id];
        let names = Vec::from_iter((0..def.parameters.len()).map(|index| numbered("p", index)));
        let types = def.parameters.iter().map(|parameter| self.ty(&parameter.ty));
        let (result, body) = (self.ty(&def.result), self.computation(id, &names));
        quote!(({ fn __twin(#(#names: #types),*) -> #result { #body } __twin }))
    }

    /// The member that calls a def of the item `owner`, or explains the call.
    fn lent_call(&self, name: &str, id: DefId, owner: &Ident) -> Option<TokenStream> {
        let (def, lent, runtime) = (&self.program.defs[id], self.lending(), self.runtime);
        self.lowered.kernels[id]
            .as_ref()
            .filter(|_| def.root.is_some() && !is_custom(&def.result))?;
        let arguments = (0..def.parameters.len()).map(|position| self.lent_argument(id, position));
        let arguments = arguments.collect::<Option<Vec<_>>>()?;
        let (method, rest) =
            (declared_word(&def.name.text, Place::call_site()), arguments.get(1..));
        let rest = rest.unwrap_or_default();
        let (call, explained) = match def.role {
            Role::Rule(_) | Role::Progression(_) => {
                // Naming a deprecated rule would warn, and an `allow` could meet the user's `forbid`.
                let is_deprecated = self.user.preamble(&self.declared(id)?.preamble).is_deprecated;
                let function = if is_deprecated { self.twin(id) } else { quote!(#owner) };
                (quote!(#function(#(#arguments),*)), Some(quote!(Self::explain(#(#arguments),*))))
            }
            Role::Stat(..) => (
                quote!(Self::#method(#(#arguments),*)),
                Some(
                    quote!(#runtime::Sheet::explaining(__call.reference::<Self>(0)?).#method(#(#rest),*)),
                ),
            ),
            Role::Method(..) => {
                let borrow = (!self.takes_self_by_value(id)).then(|| quote!(&));
                (
                    quote!(Self::#method(#borrow __call.word(0), #(#rest),*)),
                    Some(quote!(Self::explaining(__call.word(0)).#method(#(#rest),*))),
                )
            }
            _ => (quote!(Self::#method(#(#arguments),*)), None),
        };
        let explained = explained.filter(|_| self.lowered.traces[id].is_some()).map(|explained| {
            quote!(if let ::core::option::Option::Some(__show) = __show {
                __show(&#explained);
                return ::core::option::Option::None;
            })
        });
        Some(quote!((#name, #lent::Member::Call(|__call, __roller, __show| {
            #explained
            ::core::option::Option::Some(#lent::Outcome::to_datum(#call))
        }))))
    }

    fn lent_columns(&self, id: EnumId, owner: &Ident) -> Vec<TokenStream> {
        let (known, lent) = (&self.program.enums[id], self.lending());
        let columns = known.columns.iter().filter_map(|column| {
            let data = column.data.as_ref().filter(|data| data.scalar.is_some() || data.is_dice)?;
            let syntax::Column::Data(field) =
                &self.block.enums[known.declaration?].columns[data.position]
            else {
                return None;
            };
            let (name, method) = (&*column.name, self.quiet(&field.input.name));
            let member = if data.is_dice || data.arity == Arity::List {
                let item =
                    data.scalar.map_or_else(|| self.ty(&Type::dice()), |item| self.scalar(item));
                let cell = match data.arity {
                    Arity::One => item,
                    Arity::Optional => quote!(::core::option::Option<#item>),
                    Arity::List => quote!(&[#item]),
                };
                quote!(Column(|| {
                    static __CELLS: #lent::Cells<#cell> = #lent::Cells::new();
                    #lent::cells(&__CELLS, Self::#method)
                }))
            } else {
                let cell = quote!(#lent::Outcome::to_datum(Self::#method(__call.word(0))));
                quote!(Call(|__call, _, _| ::core::option::Option::Some(#cell)))
            };
            (!field.preamble.is_private).then(|| quote!((#name, #lent::Member::#member)))
        });
        let rules = known.rules.iter().filter(|&&rule| !self.program.defs[rule].is_private);
        let rules = rules
            .filter_map(|&rule| self.lent_call(&self.program.defs[rule].name.text, rule, owner));
        columns.chain(rules).collect()
    }

    fn is_cheap_bound(&self, id: DefId) -> bool {
        let def = &self.program.defs[id];
        let is_field = |input: &Input| matches!(input, Input::Member(_, Member::Field(..)));
        matches!(def.role, Role::Bound(..))
            && self.lowered.kernels[id].as_ref().is_some_and(|kernel| {
                kernel.is_plain
                    && kernel.weight <= CHEAP_BOUND
                    && kernel.inputs.iter().all(is_field)
            })
    }

    /// A sheet's members, and its impls of `Data` and `LentSheet`.
    fn lent_sheet(
        &self,
        id: SheetId,
        item: &Struct,
        owner: &Ident,
    ) -> (Vec<TokenStream>, TokenStream) {
        let (sheet, lent, runtime) = (&self.program.sheets[id], self.lending(), self.runtime);
        // Each has its name, and its value or its datum.
        let (mut words, mut stored, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (field, declared)) in sheet.fields.iter().zip(&item.fields).enumerate() {
            let (name, place) = (&*field.name, self.field_name(id, position));
            match &field.ty {
                Type::Store(_) => {
                    stored.push((STORE_METHOD, quote!(#lent::Datum::Store(&self.#place))))
                }
                ty if declared.preamble.is_private || is_custom(ty) => {}
                Type::Other(_) => {}
                Type::Scalar(_) => words.push((name, quote!(self.#place))),
                Type::Enum(_) => stored.push((name, quote!(#lent::Datum::Other(&self.#place)))),
                _ => stored.push((name, quote!((&#lent::Field(&self.#place)).__statblock_datum()))),
            }
        }
        for (own, def) in self.program.defs.iter_enumerated() {
            let is_lent = match def.role {
                Role::Stat(of, ..) => of == id && !def.is_private,
                Role::Bound(of, field) => of == id && !item.fields[field].preamble.is_private,
                Role::Reading(of, _) => of == id,
                _ => false,
            };
            let (name, method) =
                (&*def.name.text, || declared_word(&def.name.text, Place::call_site()));
            match def.parameters.len() {
                _ if !is_lent || def.root.is_none() || is_custom(&def.result) => {}
                1 if self.is_cheap_bound(own) => {
                    let method = method();
                    words.push((name, quote!(Self::#method(self))));
                }
                1 => {
                    let method = method();
                    stored.push((name, quote!(#lent::Outcome::to_datum(Self::#method(self)))));
                }
                _ => members.extend(self.lent_call(name, own, owner)),
            }
        }
        if words.len() > MOST_WORDS {
            let data = words
                .drain(..)
                .map(|(name, value)| (name, quote!(#lent::Outcome::to_datum(#value))));
            stored.extend(data);
        }
        let (count, values) = (index(words.len()), words.iter().map(|(_, value)| value));
        for (kind, all, first) in [("Word", &words, 0), ("Stored", &stored, words.len())] {
            members.extend(all.iter().zip(first..).map(|((name, _), position)| {
                let (kind, position) = (word(kind), index(position));
                quote!((#name, #lent::Member::#kind(#position)))
            }));
        }
        let (word_positions, positions) = ((0..).map(index), (words.len()..).map(index));
        let (word_positions, positions) =
            (word_positions.take(words.len()), positions.take(stored.len()));
        let (data, size) =
            (stored.iter().map(|(_, datum)| datum), quote!(::core::primitive::usize));
        let support = self.support();
        let impls = quote! {
            impl #lent::Data for #owner {
                type Given<'a> = &'a Self;
                const SHAPE: #lent::Shape = #lent::Shape::Sheet(<Self as #lent::Lend>::lent);
                const WORDS: #size = #count;
                #[inline(always)]
                fn given(&self) -> &Self { self }
                #[inline(always)]
                fn lend<'a>(__given: Self::Given<'a>) -> #lent::Datum<'a> { #lent::Datum::Sheet(__given) }
                #[inline(always)]
                fn word(&self, __position: #size) -> ::core::primitive::u64 {
                    match __position { #(#word_positions => #lent::Word::to_word(#values),)* _ => 0 }
                }
            }
            impl #lent::LentSheet for #owner {
                #[inline]
                fn member(&self, __position: #size) -> #lent::Datum<'_> {
                    use #lent::{Known as _, Unknown as _};
                    match __position {
                        #(#positions => #data,)*
                        _ => #lent::Datum::Word(#lent::Data::word(self, __position)),
                    }
                }
                #[inline]
                fn shared(&self) -> ::core::option::Option<&(dyn #lent::LentSheet + ::core::marker::Sync)> {
                    use #lent::{Shared as _, Unshared as _};
                    (&#lent::Field(self)).__statblock_shared()
                }
                #[inline]
                fn kept(&self) -> #support::Kept<'_> { #runtime::Sheet::__kept(self) }
            }
        };
        (members, impls)
    }
}
