//! A sheet's enum of groups, what the runtime needs to fold them, and reading their totals.

use proc_macro2::{Ident, Literal, Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::model::{
    Group, GroupRead, IntType, LocalGroup, STORE_METHOD, Scalar, Sheet, SheetId, Tag, millionths,
};
use statblock_compiler::number::{Int, Precision, Rounding, Value};
use statblock_compiler::syntax::{Aggregate, Step, Struct};

use super::Emitter;
use super::tokens::{declared_word, index, int_literal, word};

/// The runtime's names for the slots of a group of steps.
fn step_names() -> impl Iterator<Item = Ident> {
    Step::ALL.iter().map(|step| word(&format!("{step:?}"))).chain([word("Override")])
}

impl Emitter<'_> {
    /// The items beside the sheet, and those in its `impl Sheet`.
    pub(super) fn groups(&self, id: SheetId, item: &Struct) -> [TokenStream; 2] {
        let (support, sheet) = (self.support(), &self.program.sheets[id]);
        if sheet.groups.is_empty() && sheet.store().is_none() {
            return [TokenStream::new(), quote!(type Group = #support::NoGroup;)];
        }
        let name = self.companion(&item.name, "Group");
        let owner = self.quiet(&item.name);
        let mut items = self.group_enum(sheet, item, &name);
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

    fn group_enum(&self, sheet: &Sheet, item: &Struct, name: &Ident) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let [mut variants, mut all, mut slots, mut specs]: [Vec<TokenStream>; 4] =
            Default::default();
        for group in &sheet.groups {
            let Some(local) = &group.local else { continue };
            let variant = declared_word(&local.variant, Place::call_site());
            let slot = index(group.slot);
            let docs = self.group_docs(group, local);
            let unit = self.unit(group.scalar);
            let (text, aliases): (&str, Vec<&str>) =
                (&group.name, local.aliases.iter().map(|alias| &**alias).collect());
            let aliases = quote!(&[#(#aliases),*]);
            if group.fold == Aggregate::Steps {
                variants.push(quote!(#docs #variant(#runtime::Step)));
                slots.push(
                    quote!(Self::#variant(__step) => #slot + __step as ::core::primitive::usize),
                );
                for step in step_names() {
                    all.push(quote!(Self::#variant(#runtime::Step::#step)));
                    specs.push(quote!(#support::Spec::of_step(#text, #aliases, #unit, #runtime::Step::#step)));
                }
            } else {
                let (fold, start) = (self.fold(group, local), start_of(group));
                variants.push(quote!(#docs #variant));
                slots.push(quote!(Self::#variant => #slot));
                all.push(quote!(Self::#variant));
                specs.push(quote!(#support::Spec { name: #text, aliases: #aliases, step: ::core::option::Option::None, unit: #unit, fold: #fold, start: #start }));
            }
        }
        let has_numbers = sheet.groups.iter().any(|group| group.scalar == Scalar::CUSTOM);
        let number =
            if has_numbers { self.scalar(Scalar::CUSTOM) } else { quote!(#support::NoNumber) };
        let visibility = self.visibility(&item.preamble);
        let count = index(all.len());
        let docs = format!("What the modifiers of a [`{}`] can add to.", item.name.text);
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash)]
            #[non_exhaustive]
            #visibility enum #name { #(#variants),* }
            impl #runtime::Group for #name {
                const ALL: &'static [Self] = &[#(#all),*];
            }
            impl #support::Groups for #name {
                type Number = #number;
                type Totals = [#support::Total<#number>; #count];
                const SPECS: &'static [#support::Spec] = &[#(#specs),*];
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
            Scalar::Decimal | Scalar::Bool => quote!(#support::Unit::Decimal),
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
        let (stores, slots): (&[TokenStream], Vec<Literal>) =
            (&arguments[..read.slots.len()], read.slots.iter().copied().map(index).collect());
        let mut values = arguments[stores.len()..].iter();
        let tags = read.tags.iter().map(|tag| match (tag, &mut values) {
            (Tag::Name(name), _) => quote!(#support::Tag::Name(#name)),
            (tag, values) => {
                let value = values.next();
                if *tag == Tag::Id {
                    quote!(#support::Tag::Id(#value))
                } else {
                    quote!(#support::Tag::Set(&#value))
                }
            }
        });
        [quote!([#(#support::#view(#stores, #slots)),*]), quote!(&[#(#tags),*])]
    }

    pub(super) fn group_total(&self, read: &GroupRead, arguments: &[TokenStream]) -> TokenStream {
        let (support, is_ranked) = (self.support(), read.is_ranked);
        let [views, tags] = self.views_and_tags(read, arguments);
        let kept = quote!(#support::combined_total(#views, #tags, #is_ranked));
        if read.asks_if_set {
            return quote!(#kept.is_set);
        }
        self.unpacked(read.scalar, &quote!(#kept.bits), &quote!(#kept.number))
    }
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
