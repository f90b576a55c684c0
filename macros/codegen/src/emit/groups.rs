//! A sheet's enum of groups, what the runtime needs to fold them, and reading their totals.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::model::{
    Group, GroupRead, IntType, LocalGroup, Row, STORE_METHOD, Scalar, SheetId, Tag, millionths,
};
use statblock_compiler::number::{Int, Precision, Rounding, Value};
use statblock_compiler::syntax::{Aggregate, Step, Struct};

use super::Emitter;
use super::ids::Id;
use super::tokens::{declared_word, index, int_literal, word};

/// The runtime's names for the slots of a group of steps.
fn step_names() -> impl Iterator<Item = Ident> {
    Step::ALL.iter().map(|step| word(&format!("{step:?}"))).chain([word("Override")])
}

impl Emitter<'_> {
    /// The items beside the sheet, and those in its `impl Sheet`.
    pub(super) fn groups(&self, id: SheetId, ids: &[Id], item: &Struct) -> [TokenStream; 2] {
        let (support, sheet) = (self.support(), &self.program.sheets[id]);
        if sheet.groups.is_empty() && sheet.store().is_none() {
            return [TokenStream::new(), quote!(type Group = #support::NoGroup;)];
        }
        let name = self.companion(&item.name, "Group");
        let owner = self.quiet(&item.name);
        let mut items = self.group_enum(id, ids, item, &name);
        items.extend(self.totals(id, item));
        let mut methods = quote!(type Group = #name;);
        if let Some(position) = sheet.store() {
            let field = self.field_name(id, position);
            let ty = self.ty(&sheet.fields[position].ty);
            let method = word(STORE_METHOD);
            let visibility = self.visibility(&item.preamble);
            items.extend(quote! {
                impl #owner {
                    #[doc(hidden)]
                    #[inline(always)]
                    #visibility const fn #method(&self) -> &#ty { &self.#field }
                }
            });
            methods.extend(quote! {
                fn __store(&mut self) -> ::core::option::Option<&mut dyn #support::AnyStore<#name>> {
                    ::core::option::Option::Some(&mut self.#field)
                }

            });
        }
        [items, methods]
    }

    fn group_enum(&self, id: SheetId, ids: &[Id], item: &Struct, name: &Ident) -> TokenStream {
        let (runtime, support, sheet) = (self.runtime, self.support(), &self.program.sheets[id]);
        let mut shared = TokenStream::new();
        let [mut variants, mut all, mut slots, mut specs]: [Vec<TokenStream>; 4] =
            Default::default();
        for group in &sheet.groups {
            let Some(local) = &group.local else { continue };
            let variant = declared_word(&local.variant, Place::call_site());
            let slot = index(group.slot);
            let docs = self.group_docs(group, local);
            let unit = self.unit(group.scalar);
            let traits = self.traits(group, local).map(|traits| {
                let name = word(&format!("__TRAITS{}", group.slot));
                shared.extend(quote!(const #name: &'static #support::Traits = &#traits;));
                quote!(.with(Self::#name))
            });
            let is_steps = group.fold == Aggregate::Steps;
            let step = is_steps.then(|| quote!(#runtime::Step));
            let (bound_step, offset) = is_steps
                .then(|| (quote!(__step), quote!(+ __step as ::core::primitive::usize)))
                .unzip();
            let names = Vec::from_iter(
                [&group.name].into_iter().chain(&local.aliases).map(ToString::to_string),
            );
            // Each of these is a variant, what it holds before any step, and its names.
            let mut parts = Vec::new();
            let (mut plain, mut plain_slot, mut plain_names, mut plain_docs) =
                (variant.clone(), slot.clone(), names.clone(), docs.clone());
            if let Some(((count, _), key)) = group.keys.as_ref().zip(group.key()) {
                let (ty, stride) = (self.key_type(key), index(group.stride()));
                variants.push(quote!(#docs #variant(#ty, #step)));
                let start = quote!(__key.__statblock_index() as ::core::primitive::usize * #stride);
                slots.push(quote!(Self::#variant(__key, #bound_step) => #slot + #start #offset));
                for (position, row) in
                    self.program.enums[key.id].rows.iter().take(*count).enumerate()
                {
                    parts.push((
                        variant.clone(),
                        Some(self.variant_at(key, position)),
                        keyed_names(&names, row),
                    ));
                }
                let docs = format!("Reaches `{}` for every key.", group.name);
                (plain, plain_slot) = (
                    word(&format!("{}All", local.variant)),
                    index(group.slot + count * group.stride()),
                );
                (plain_names, plain_docs) = (
                    names.iter().map(|name| format!("{name}.*")).collect(),
                    quote!(#[doc = #docs]),
                );
            }
            let [held, bound] =
                [&step, &bound_step].map(|step| step.as_ref().map(|step| quote!((#step))));
            variants.push(quote!(#plain_docs #plain #held));
            slots.push(quote!(Self::#plain #bound => #plain_slot #offset));
            parts.push((plain, None, plain_names));
            for (variant, key, names) in parts {
                let (text, aliases) = (&names[0], &names[1..]);
                let steps = if is_steps {
                    step_names().map(|step| Some(quote!(#runtime::Step::#step))).collect()
                } else {
                    vec![None]
                };
                for (offset, step) in steps.into_iter().enumerate() {
                    let held = Vec::from_iter(key.iter().chain(&step));
                    all.push(if held.is_empty() {
                        quote!(Self::#variant)
                    } else {
                        quote!(Self::#variant(#(#held),*))
                    });
                    let (fold, start, offset) =
                        (self.fold(group, local), start_of(group), index(offset));
                    let spec = match step {
                        Some(step) => {
                            quote!(#support::Spec::of_step(#text, &[#(#aliases),*], #unit, #step))
                        }
                        None => {
                            quote!(#support::Spec::of_fold(#text, &[#(#aliases),*], #unit, #fold, #start))
                        }
                    };
                    specs.push(if key.is_some() {
                        quote!(#spec.joined_by(#plain_slot + #offset) #traits)
                    } else {
                        quote!(#spec #traits)
                    });
                }
            }
        }
        let has_numbers = sheet.groups.iter().any(|group| group.scalar == Scalar::CUSTOM);
        let number =
            if has_numbers { self.scalar(Scalar::CUSTOM) } else { quote!(#support::NoNumber) };
        let visibility = self.visibility(&item.preamble);
        let (count, stat) = (index(all.len()), self.companion(&item.name, "Stat"));
        let schema = self.schema(id, ids, &stat, &specs);
        let shared = (!shared.is_empty()).then(|| quote!(impl #name { #shared }));
        let arena = word(if has_numbers { "WideArena" } else { "Arena" });
        let docs = format!("What the modifiers of a [`{}`] can add to.", item.name.text);
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash)]
            #[non_exhaustive]
            #visibility enum #name { #(#variants),* }
            #shared
            impl #runtime::Group for #name {
                const ALL: &'static [Self] = &[#(#all),*];
            }
            impl #support::Groups for #name {
                type Number = #number;
                type Id = #stat;
                type Totals = [#support::Cached<#number>; #count];
                type Slots = [#support::GroupSlot; #count];
                type Arena<const N: ::core::primitive::usize> = #support::#arena<N>;
                #schema
                #[inline]
                fn slot(&self) -> ::core::primitive::usize { match *self { #(#slots),* } }
            }
            #runtime::__text_traits!(#name, ModifierError, write_group, parse_group);
        }
    }

    fn unit(&self, scalar: Scalar) -> TokenStream {
        let support = self.support();
        match scalar {
            Scalar::Int(int) => {
                let min = int_literal(&int.min(), IntType::I64);
                let max = int_literal(&int.max(), IntType::U64);
                quote!(#support::Unit::Whole(#min, #max))
            }
            Scalar::Decimal | Scalar::Bool | Scalar::Key(_) => quote!(#support::Unit::Decimal),
            Scalar::Float(Precision::Single) => quote!(#support::Unit::F32),
            Scalar::Float(Precision::Double) => quote!(#support::Unit::F64),
            Scalar::Float(Precision::Custom) => quote!(#support::Unit::Number),
        }
    }

    fn fold(&self, group: &Group, local: &LocalGroup) -> TokenStream {
        let support = self.support();
        let weight = local.weight.map(|def| {
            let owner = self.owner(def);
            let function = word(&self.program.defs[def].name.text);
            let kind = word(if group.scalar.kind().is_float() { "Float" } else { "Exact" });
            quote!((#support::Weight::#kind(#owner::#function)))
        });
        let fold = word(match group.fold {
            Aggregate::Sum | Aggregate::Steps => "Sum",
            Aggregate::Product => "Product",
            Aggregate::Max => "Max",
            Aggregate::Min => "Min",
            Aggregate::Rank(()) => "Rank",
            Aggregate::RankSum(()) => "RankSum",
        });
        quote!(#support::Fold::#fold #weight)
    }

    /// The arguments of `combined_total`: the view of each store, and the tags.
    pub(super) fn views_and_tags(
        &self,
        read: &GroupRead,
        arguments: &[TokenStream],
    ) -> [TokenStream; 2] {
        let support = self.support();
        let view = word(if read.scalar == Scalar::CUSTOM { "number_view" } else { "view" });
        let (stores, rest) = arguments.split_at(read.slots.len());
        let mut values = rest.iter();
        let key = read.keyed.and_then(|_| values.next());
        let views = stores.iter().zip(&read.slots).map(|(store, &slot)| {
            let Some((stride, count)) = read.keyed else {
                let slot = index(slot);
                return quote!(#support::#view(#store, #slot));
            };
            let [slot, every, stride] = [slot, slot + count * stride, stride].map(index);
            let own = quote!((#key as ::core::primitive::usize).wrapping_mul(#stride).wrapping_add(#slot));
            quote!(#support::#view(#store, #own), #support::#view(#store, #every))
        });
        let tags = read.tags.iter().map(|tag| {
            let value = (!matches!(tag, Tag::Name(_))).then(|| values.next());
            match tag {
                Tag::Name(name) => quote!(#support::Tag::Name(#name)),
                Tag::Id => quote!(#support::Tag::Id(#value)),
                Tag::Set => quote!(#support::Tag::Set(&#value)),
                Tag::Key(_) => quote!(#support::key_tag(#value)),
            }
        });
        [quote!([#(#views),*]), quote!(&[#(#tags),*])]
    }

    pub(super) fn group_total(&self, read: &GroupRead, arguments: &[TokenStream]) -> TokenStream {
        let (support, is_ranked) = (self.support(), read.is_ranked);
        let [views, tags] = self.views_and_tags(read, arguments);
        let kept = match arguments.last().filter(|_| !read.readings.is_empty()) {
            Some(reader) => quote!(#support::scaled_total(#views, #tags, #is_ranked, #reader)),
            None => quote!(#support::combined_total(#views, #tags, #is_ranked)),
        };
        if read.asks_if_set {
            return quote!(#kept.is_set);
        }
        self.unpacked(read.scalar, &quote!(#kept.bits), &quote!(#kept.number))
    }
}

/// `ward.fire` and each other way to write it. A key that is just its variant's name is written as a field would be.
fn keyed_names(groups: &[String], row: &Row) -> Vec<String> {
    let mut key = String::new();
    for letter in row.key.chars() {
        key.extend(
            (letter.is_uppercase()
                && key.ends_with(char::is_alphanumeric)
                && row.key.contains(char::is_lowercase))
            .then_some('_'),
        );
        key.extend(letter.to_lowercase());
    }
    let key = if row.key == row.name { &*key } else { &row.key };
    let keys = [key].into_iter().chain(row.aliases.iter().map(|alias| &**alias));
    groups.iter().flat_map(|group| keys.clone().map(move |key| format!("{group}.{key}"))).collect()
}

/// A whole number, millionths, or the bits of an `f64`.
fn start_of(group: &Group) -> TokenStream {
    let start = match (&group.start, group.scalar) {
        (Value::Exact(start), Scalar::Decimal) => millionths(start),
        (Value::Exact(start), _) => start.round(Rounding::Trunc),
        (Value::Float(start), _) => Int::Small(start.to_bits().into()),
        (Value::Bool(_), _) => Int::ZERO,
    };
    int_literal(&start, IntType::I128)
}
