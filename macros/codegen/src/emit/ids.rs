//! A sheet's fields and stats by id: `HeroStat`, `get`, `set` and `explain`.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::model::{Field, ListForm, Member, ReadSource, Scalar, SheetId, Type};
use statblock_compiler::syntax::{self, Struct};
use statblock_compiler::variant_name;

use super::Emitter;
use super::accesses::items_of;
use super::tokens::{declared_word, index, word};

/// The type of the value that an id of this field stands for, if it is one that a `Value` holds.
pub fn value_type(field: &Type) -> Option<Type> {
    match field {
        Type::Scalar(_) | Type::Optional(_) => Some(field.clone()),
        Type::Array(scalar, _) => Some(Type::Scalar(*scalar)),
        Type::List(list)
            if !list.is_reference && matches!(list.form, ListForm::Per(_) | ListForm::Array) =>
        {
            Some(list.item.clone())
                .filter(|item| matches!(item, Type::Scalar(_) | Type::Optional(_)))
        }
        _ => None,
    }
}

pub struct Id {
    pub member: Member,
    pub variant: Ident,
    name: Rc<str>,
    /// The length, if it is an array.
    length: Option<TokenStream>,
    /// The enum, if it is a `Per`.
    key: Option<TokenStream>,
}

impl Id {
    /// The id of the item at `__index`, if it has items.
    pub fn at_index(&self, stat: &TokenStream) -> TokenStream {
        let (variant, key) = (&self.variant, self.key.as_ref());
        match self.length {
            Some(_) if key.is_some() => {
                quote!(#stat::#variant(<#key>::__statblock_at(__index as ::core::primitive::u32)))
            }
            Some(_) => quote!(#stat::#variant(__index)),
            None => quote!(#stat::#variant),
        }
    }

    /// An arm whose value can use `__index`, if it has items.
    fn arm(&self, stat: &TokenStream, value: &TokenStream) -> TokenStream {
        let variant = &self.variant;
        match self.key {
            Some(_) => {
                quote!(#stat::#variant(__key) => {
                    let __index = __key.__statblock_index() as ::core::primitive::usize;
                    #value
                })
            }
            None => {
                let pattern = self.at_index(stat);
                quote!(#pattern => #value,)
            }
        }
    }
}

impl Emitter<'_> {
    /// The fields that rules can read, the stats of `derived()`, and then any others that are `readable`.
    pub(super) fn ids(&self, sheet: SheetId, item: &Struct) -> Vec<Id> {
        let has_id = |(_, field): &(usize, &Field)| {
            field.is_foreign_enum() || field.is_ours() && value_type(&field.ty).is_some()
        };
        let fields = self.program.sheets[sheet].fields.iter().enumerate().filter(has_id);
        let mut members = fields
            .map(|(position, field)| (Member::Field(sheet, position), &field.name))
            .collect::<Vec<_>>();
        members.extend(
            self.outputs(sheet)
                .into_iter()
                .map(|(stat, rule)| (Member::Stat(stat), &rule.name.text)),
        );
        let listed =
            self.program.sheets[sheet].readable.iter().filter_map(|value| match &value.source {
                ReadSource::Listed(_, listed) => listed.as_ref(),
                ReadSource::Asked(_) => None,
            });
        members.extend(listed.clone().map(|listed| (listed.member, &listed.name.text)));
        let mut seen: HashSet<&Rc<str>> = HashSet::new();
        members.retain(|(_, name)| seen.insert(name));
        // Of two names with one variant the first keeps it, and the other stays as it is written.
        let mut taken = members.iter().map(|&(_, name)| name.clone()).collect::<HashSet<_>>();
        let id = |(member, name): (Member, &Rc<str>)| {
            let camel = variant_name(name);
            let variant = if taken.insert(camel.clone()) { &camel } else { name };
            let listed_key =
                || listed.clone().find(|listed| listed.member == member)?.key.map(|(key, _)| key);
            let key = self.program.member_type(member).per_key().or_else(listed_key);
            let length = match member {
                Member::Field(_, position) => {
                    item.fields[position].input.ty.length.map(|length| self.user.tokens(length))
                }
                Member::Stat(_) => None,
            };
            let length = length.or(key.map(|key| index(key.count).into_token_stream()));
            Id {
                member,
                variant: declared_word(variant, Place::call_site()),
                name: name.clone(),
                length,
                key: key.map(|key| self.key_type(key)),
            }
        };
        members.into_iter().map(id).collect()
    }

    pub(super) fn id_enum(&self, ids: &[Id], item: &Struct) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let name = self.companion(&item.name, "Stat");
        let visibility = self.visibility(&item.preamble);
        let variants = ids.iter().map(|Id { variant, name, length, key, .. }| {
            let docs = format!("{}`{name}`.", if length.is_some() { "An item of " } else { "" });
            let index = length.as_ref().map(|_| {
                key.as_ref().map_or(quote!((::core::primitive::usize)), |key| quote!((#key)))
            });
            quote!(#[doc = #docs] #variant #index)
        });
        let firsts = ids.iter().map(|Id { variant, length, key, .. }| {
            let index = length.as_ref().map(|_| {
                key.as_ref().map_or(quote!((0)), |key| quote!((<#key>::__statblock_at(0))))
            });
            quote!(Self::#variant #index)
        });
        let names = ids.iter().map(|id| &*id.name).collect::<Vec<&str>>().join(" ");
        let own = &quote!(Self);
        let arrays = Vec::from_iter(ids.iter().filter(|id| id.length.is_some()));
        let items = (!arrays.is_empty()).then(|| {
            let some = quote!(::core::option::Option::Some);
            let places = arrays
                .iter()
                .map(|id @ Id { length, .. }| id.arm(own, &quote!(#some((__index, #length)))));
            let (variants, moved): (Vec<_>, Vec<_>) =
                arrays.iter().map(|id| (&id.variant, id.at_index(own))).unzip();
            let (pers, keys): (Vec<_>, Vec<_>) =
                arrays.iter().filter_map(|id| Some((&id.variant, id.key.as_ref()?))).unzip();
            let otherwise =
                (arrays.len() < ids.len()).then(|| quote!(_ => ::core::option::Option::None));
            let size = quote!(::core::primitive::usize);
            quote! {
                fn item(self) -> ::core::option::Option<(#size, #size)> {
                    match self { #(#places)* #otherwise }
                }
                fn with_index(self, __index: #size) -> Self {
                    #(if let Self::#variants(_) = self { return #moved; })*
                    self
                }
                fn keys(self) -> ::core::option::Option<&'static #support::KeyTable> {
                    #(if let Self::#pers(_) = self {
                        return #some(<#keys as #support::Keys>::TABLE);
                    })*
                    ::core::option::Option::None
                }
            }
        });
        let docs = format!(
            "The fields and stats of a [`{}`], for `get`, `set` and `explain`.",
            item.name.text
        );
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash)]
            #[non_exhaustive]
            #visibility enum #name { #(#variants),* }
            impl #runtime::Stat for #name {}
            impl #support::Ids for #name {
                const FIRSTS: &'static [Self] = &[#(#firsts),*];
                const NAMES: &'static ::core::primitive::str = #names;
                #items
            }
            #runtime::__text_traits!(#name, StatError, write_stat, parse_stat);
        }
    }

    /// The items of `impl Sheet` that take an id.
    pub(super) fn by_id(&self, sheet: SheetId, ids: &[Id], item: &Struct) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let [stat, explainer] =
            ["Stat", "Explainer"].map(|suffix| self.companion(&item.name, suffix));
        let [mut gets, mut sets, mut explains]: [TokenStream; 3] = Default::default();
        for id in ids {
            let arm = |value| id.arm(&stat.to_token_stream(), &value);
            let [get, explain] = match id.member {
                Member::Field(_, position) => {
                    let set = self.set_field(sheet, position);
                    sets.extend(arm(set));
                    self.get_and_explain_field(sheet, position, &item.fields[position])
                }
                // An id cannot bring the sheets that this stat takes.
                Member::Stat(def)
                    if self.program.defs[def].parameters.len() > 1 + id.key.iter().len() =>
                {
                    let value = quote!(#runtime::Value::NONE);
                    let position = index(
                        self.program.sheets[sheet]
                            .stats
                            .iter()
                            .position(|&stat| stat == def)
                            .unwrap_or(0),
                    );
                    [
                        value.clone(),
                        quote!(#support::explanation(#support::stat_info::<Self>(#position), &[#value])),
                    ]
                }
                Member::Stat(def) => {
                    let name = declared_word(&id.name, Place::call_site());
                    let key = id.key.as_ref().map(|_| quote!(__key));
                    [
                        self.typed_value(
                            &self.program.defs[def].result,
                            &quote!(Self::#name(self, #key)),
                        ),
                        quote!(#explainer::#name(#explainer(self), #key)),
                    ]
                }
            };
            gets.extend(arm(get));
            explains.extend(arm(explain));
        }
        if ids.iter().any(|id| matches!(id.member, Member::Stat(_))) {
            sets.extend(quote!(_ => ::core::result::Result::Err(#support::derived_error(__stat)),));
        }
        // With no ids the match gives no value, and what followed it would be unreachable.
        let explained = if ids.is_empty() {
            quote!(#support::explanation(#support::rule_info(""), &[]))
        } else {
            quote!(match __stat { #explains })
        };
        let recording =
            self.recording(&self.program.sheets[sheet].stats, &word("Self"), &quote!('_));
        quote! {
            type Stat = #stat;
            type Explainer<'a> = #explainer<'a>;

            #[inline]
            fn get(&self, __stat: #stat) -> #runtime::Value { match __stat { #gets } }

            #[inline]
            fn set(
                &mut self, __stat: #stat, __value: impl ::core::convert::Into<#runtime::Value>
            ) -> ::core::result::Result<(), #runtime::StatError> {
                let __value: #runtime::Value = ::core::convert::Into::into(__value);
                match __stat { #sets }
            }

            #[inline]
            fn explain(
                &self, __stat: #stat
            ) -> #runtime::Explanation<'_, impl #support::Recording + ::core::marker::Copy> {
                let __explanation: #runtime::Explanation<'_, #recording> = #explained;
                __explanation
            }

            #[inline]
            fn explaining(&self) -> #explainer<'_> { #explainer(self) }
        }
    }

    fn get_and_explain_field(
        &self,
        sheet: SheetId,
        position: usize,
        declared: &syntax::Field,
    ) -> [TokenStream; 2] {
        let (field, support) = (&self.program.sheets[sheet].fields[position], self.support());
        let name = self.field_name(sheet, position);
        let ty = value_type(&field.ty).unwrap_or(field.ty.clone());
        let stored = match &field.ty {
            Type::Array(scalar, _) if scalar.key().is_none() => {
                quote!(#support::item_or_default(&self.#name, __index))
            }
            Type::Array(..) | Type::List(_) => {
                let items = items_of(&field.ty, &quote!((&self.#name)));
                quote!((*#support::clamped_item(#items, __index as ::core::primitive::u64)))
            }
            _ => quote!(self.#name),
        };
        let clamped = match (field.clamp.map(|def| word(&self.program.defs[def].name.text)), &ty) {
            (Some(clamp), Type::Optional(_)) => quote!(#stored.map(|__held| self.#clamp(__held))),
            (Some(clamp), _) => quote!(self.#clamp(#stored)),
            (None, _) => stored.clone(),
        };
        let [stored, clamped] = [stored, clamped].map(|value| self.typed_value(&ty, &value));
        let text = self.describer().field(declared);
        let explain =
            quote!(#support::explanation(#support::rule_info(#text), &[#stored, #clamped]));
        [stored, explain]
    }

    fn set_field(&self, sheet: SheetId, position: usize) -> TokenStream {
        let (ty, support) = (&self.program.sheets[sheet].fields[position].ty, self.support());
        let name = self.field_name(sheet, position);
        let place = match ty {
            _ if ty.per_key().is_some() => quote!(self.#name.__values.get_mut(__index)),
            Type::Array(..) | Type::List(_) => quote!(self.#name.get_mut(__index)),
            _ => quote!(::core::option::Option::Some(&mut self.#name)),
        };
        let converted = match ty.element() {
            Some(scalar) => self.converted(scalar, &quote!(__value)),
            None => {
                quote!({ use #support::Parsed as _; (&#support::variant_like(&self.#name)).__statblock_parse(__value) })
            }
        };
        quote!(#support::set_field(__stat, __value, #converted, #place))
    }

    /// A `Value` in this type, or why not.
    pub(super) fn converted(&self, scalar: Scalar, value: &TokenStream) -> TokenStream {
        let support = self.support();
        match scalar {
            Scalar::CUSTOM => quote!(#support::number_from_value(#value)),
            _ => quote!(#support::FromValue::from_value(#value)),
        }
    }
}
