//! What a sheet's modifiers may read and be tagged with, and the values that a read offers them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use statblock_compiler::model::{
    DefId, Group, LocalGroup, ReadSource, Readable, Role, STORE_METHOD, Scalar, SheetId, Tag,
    Target, Type,
};
use statblock_compiler::syntax::{Aggregate, Shown, Struct};

use super::Emitter;
use super::ids::Id;
use super::tokens::{index, word};

/// A tag of a larger enum is not worth listing for the sake of a doubt.
const LISTED_KEYS: usize = 64;

impl Emitter<'_> {
    /// The constants of `impl Groups` that describe the sheet.
    pub(super) fn schema(
        &self,
        id: SheetId,
        ids: &[Id],
        stat: &Ident,
        specs: &[TokenStream],
    ) -> TokenStream {
        let (support, sheet) = (self.support(), &self.program.sheets[id]);
        let readable = sheet.readable.iter().map(|value| self.readable(value));
        let tags = sheet.tag_enums.iter().map(|&key| self.key_type(key));
        let additive = sheet.additive.iter().map(|name| &**name);
        let listed = sheet.readable.iter().filter_map(|value| {
            let ReadSource::Listed(_, Some(listed)) = &value.source else { return None };
            let variant = &ids.iter().find(|id| id.member == listed.member)?.variant;
            let key = listed
                .key
                .map(|(key, position)| self.variant_at(key, position))
                .map(|key| quote!((#key)));
            Some(quote!(#stat::#variant #key))
        });
        let listed = (!sheet.readable.is_empty())
            .then(|| quote!(const READABLE: &'static [#stat] = &[#(#listed),*];));
        quote! {
            const SCHEMA: &'static #support::Schema = &#support::Schema {
                specs: &[#(#specs),*],
                readable: &[#(#readable),*],
                tags: &[#(<#tags as #support::Keys>::TABLE),*],
                additive: &[#(#additive),*],
            };
            #listed
        }
    }

    fn readable(&self, value: &Readable) -> TokenStream {
        let (support, name, shown) = (self.support(), &*value.name, self.shown(&value.shown));
        let kind = match value.scalar {
            Scalar::Bool => quote!(Bool),
            Scalar::Int(_) => quote!(Whole),
            Scalar::Decimal | Scalar::Float(_) => quote!(Number),
            Scalar::Key(key) => {
                let ty = self.key_type(key);
                quote!(Key(<#ty as #support::Keys>::TABLE))
            }
        };
        quote!(#support::Readable { name: #name, kind: #support::ReadableKind::#kind, shown: #shown })
    }

    fn shown(&self, shown: &Shown) -> TokenStream {
        let (support, Shown { name, is_percent, places }) = (self.support(), shown);
        let (name, places) = (&**name, option(places.map(|places| quote!(#places))));
        match *shown == Shown::default() {
            true => quote!(#support::ShownAs::PLAIN),
            false => {
                quote!(#support::ShownAs { name: #name, is_percent: #is_percent, places: #places })
            }
        }
    }

    /// What the slots of a group have in common, unless it is all as plain as can be.
    pub(super) fn traits(&self, group: &Group, local: &LocalGroup) -> Option<TokenStream> {
        let support = self.support();
        let is_for_others = group.fold == Aggregate::Steps
            && local.declaration.is_some()
            && local.in_reach.is_none();
        if group.reads.is_empty()
            && local.blocker.is_none()
            && local.out_of_reach.is_empty()
            && local.tags.is_empty()
            && !is_for_others
            && group.shown == Shown::default()
        {
            return None;
        }
        let passed = |tag: &Tag| match tag {
            Tag::Name(name) => Some(vec![quote!(#support::Tag::Name(#name))]),
            Tag::Key(key) if key.count <= LISTED_KEYS => {
                let keys = self.program.enums[key.id].rows.iter().map(|row| &*row.key);
                Some(keys.map(|key| quote!(#support::Tag::Key(#key))).collect())
            }
            _ => None,
        };
        let tags = local
            .tags
            .iter()
            .map(passed)
            .collect::<Option<Vec<_>>>()
            .filter(|_| !is_for_others)
            .map(|tags| tags.concat());
        let tags = option(tags.map(|tags| quote!(&[#(#tags),*])));
        let [reads, out_of_reach] = [&group.reads, &local.out_of_reach]
            .map(|positions| positions.iter().map(|&position| index(position)));
        let (blocker, shown) =
            (local.blocker.as_deref().unwrap_or_default(), self.shown(&group.shown));
        Some(quote! {
            #support::Traits { reads: &[#(#reads),*], blocker: #blocker, out_of_reach: &[#(#out_of_reach),*], tags: #tags, shown: #shown }
        })
    }

    /// A function from a view's position and that of a readable value to the value.
    pub(super) fn readings(
        &self,
        places: &[(usize, usize)],
        views_each: usize,
        types: &[Type],
        values: &[TokenStream],
    ) -> TokenStream {
        let runtime = self.runtime;
        let arms = places.iter().zip(types).zip(values).map(|((&(store, position), ty), value)| {
            let (views, position, value) = (
                (store * views_each..).take(views_each).map(index),
                index(position),
                self.typed_value(ty, value),
            );
            quote!((#(#views)|*, #position) => #value,)
        });
        quote! {
            move |__view: ::core::primitive::usize, __position: ::core::primitive::u16| {
                match (__view, __position) { #(#arms)* _ => #runtime::Value::NONE }
            }
        }
    }

    /// `value`, or zero while the store of `sheet` reads none of the values with these bits.
    pub(super) fn if_read(
        &self,
        sheet: &Ident,
        bits: u64,
        def: DefId,
        value: &TokenStream,
    ) -> TokenStream {
        let (support, store, bits) =
            (self.support(), word(STORE_METHOD), Literal::u64_suffixed(bits));
        let zero = self.zero(&self.program.defs[def].result);
        quote!(if #support::reads_of(#sheet.#store()) & #bits != 0 { #value } else { #zero })
    }

    /// The body of a hidden entry point. That of a reading does nothing while no modifier reads it.
    pub(super) fn unless_unread(&self, def: DefId, body: TokenStream) -> TokenStream {
        let Role::Reading(_, position) = self.program.defs[def].role else { return body };
        self.if_read(&word("self"), 1 << (position % 64), def, &body)
    }

    pub(super) fn totals(&self, id: SheetId, item: &Struct) -> Option<TokenStream> {
        let (runtime, sheet) = (self.runtime, &self.program.sheets[id]);
        let (name, store) = (self.quiet(&item.name), word(STORE_METHOD));
        let arms = sheet.readable.iter().enumerate().filter_map(|(position, value)| {
            let ReadSource::Listed(reading, _) = &value.source else { return None };
            let (Target::Local(def), [_]) = (&reading.target, reading.parameters.as_slice()) else {
                return None;
            };
            let (position, method) = (index(position), word(&self.program.defs[*def].name.text));
            let value = self.typed_value(&reading.result, &quote!(self.#method()));
            Some(quote!(#position => #value,))
        });
        let pin = self.sheet_pin(id);
        sheet.store().map(|_| {
            let reader = option((!sheet.readable.is_empty()).then(|| quote!(&|__position| match __position { #(#arms)* _ => #runtime::Value::NONE })));
            quote! {
                impl #runtime::Totals for #name {
                    #[inline]
                    fn total_of(&self, __group: Self::Group) -> #runtime::Value { #pin self.#store().__total(__group, #reader) }
                }
            }
        })
    }
}

fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or(
        quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
