//! Operations that rustc resolves: imported items, `extern`s and enum tests.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span as Place, TokenStream};
use quote::{quote, quote_spanned};
use statblock_compiler::lowering::Operation;
use statblock_compiler::model::{Foreign, ForeignId, Form, Type, Variant};
use statblock_compiler::syntax::Extern;

use super::Emitter;
use super::tokens::{declared_word, numbered, word};

impl Emitter<'_> {
    pub(super) fn extern_wrapper_name(&self, id: ForeignId) -> Ident {
        word(&format!("__statblock_extern{}_{:x}", id.index(), self.unique))
    }

    /// One function for each `extern`, so that rustc checks its signature, and reports it, once.
    pub(super) fn extern_wrappers(&self) -> TokenStream {
        let wrapper = |(id, foreign): (ForeignId, &Foreign)| {
            let Form::Extern(item) = &foreign.form else { return None };
            Some(self.extern_wrapper(id, foreign, &self.block.externs[*item]))
        };
        self.program.foreigns.iter_enumerated().filter_map(wrapper).collect()
    }

    fn extern_wrapper(&self, id: ForeignId, foreign: &Foreign, item: &Extern) -> TokenStream {
        let name = self.extern_wrapper_name(id);
        let target = self.user.path(&item.path);
        let result = self.user.tokens(item.result.span);
        let Some(parameters) = &item.parameters else {
            return quote!(#[inline(always)] const fn #name() -> #result { #target });
        };
        let types = parameters.iter().map(|(_, ty)| self.user.tokens(ty.span)).collect::<Vec<_>>();
        let names = (0..types.len()).map(|position| numbered("p", position)).collect::<Vec<_>>();
        if !foreign.is_const {
            // A mismatch then shows both whole signatures. A `const fn` cannot call a pointer.
            let body =
                quote!(let __checked: fn(#(#types),*) -> #result = #target; __checked(#(#names),*));
            return quote!(#[inline(always)] fn #name(#(#names: #types),*) -> #result { #body });
        }
        let [place, _] = self.user.places(item.path.last.span);
        let arguments = names.iter().zip(parameters).map(|(name, (_, ty))| {
            let [at_type, _] = self.user.places(ty.span);
            Ident::new(&name.to_string(), name.span().located_at(at_type))
        });
        let call = quote_spanned!(Place::call_site().located_at(place)=> #target(#(#arguments),*));
        quote!(#[inline(always)] const fn #name(#(#names: #types),*) -> #result { #call })
    }

    /// An enum test that no kernel needs, such as a `match` with one arm, is still rustc's to check.
    pub(super) fn unused_enum_tests(&self) -> TokenStream {
        let mut checked = HashSet::new();
        for code in self.lowered.kernels.iter().flatten().map(|kernel| &kernel.code) {
            code.each_instruction(&mut |operation| {
                if let Operation::Foreign(id) = operation {
                    checked.insert(self.program.foreigns[*id].span);
                }
            });
        }
        let check = |(id, foreign): (ForeignId, &Foreign)| {
            let is_test = matches!(foreign.form, Form::Arms(_) | Form::Variant(_));
            (is_test && checked.insert(foreign.span)).then(|| {
                let subject = foreign.parameters.first().map(|ty| self.ty(ty));
                let subject = subject.map(|ty| quote!(__subject: #ty));
                let test = self.foreign(id, &[quote!(__subject)]);
                quote!(const _: () = { let _ = |#subject| #test; };)
            })
        };
        self.program.foreigns.iter_enumerated().filter_map(check).collect()
    }

    pub(super) fn variant(&self, variant: &Variant) -> TokenStream {
        match variant {
            Variant::Path(written, _) => self.user.path_at(*written),
            Variant::Bare(rust, name) => {
                let (ty, name) = (self.rust_type(rust), self.user.ident(name.span));
                quote_spanned!(Place::call_site().located_at(name.span())=> <#ty>::#name)
            }
        }
    }

    /// Arrays and lists come and go by reference.
    pub(super) fn foreign(&self, id: ForeignId, arguments: &[TokenStream]) -> TokenStream {
        let foreign = &self.program.foreigns[id];
        if let Form::Access(access) = foreign.form {
            return self.access(access, foreign, arguments);
        }
        let is_by_reference = |ty: &Type| ty.is_borrowed() && !matches!(ty, Type::Store(_));
        let [place, _] = self.user.places(foreign.span);
        let here = Place::call_site().located_at(place);
        let by_value = |(argument, ty): (&TokenStream, &Type)| {
            // Located at the formula, so that rustc reports a fault there.
            let relocated = argument.clone().into_iter().map(|mut tree| {
                tree.set_span(tree.span().located_at(place));
                tree
            });
            if is_by_reference(ty) { quote!(*#(#relocated)*) } else { relocated.collect() }
        };
        let arguments = arguments.iter().zip(&foreign.parameters).map(by_value).collect::<Vec<_>>();
        let first = arguments.first();
        let rest = arguments.get(1..).unwrap_or_default();
        let value = match &foreign.form {
            Form::Function(function) => {
                let function = self.import_path(*function);
                quote_spanned!(here=> #function(#(#arguments),*))
            }
            Form::Link(set, name) => {
                let (set, name) = (self.import_path(*set), word(name));
                quote_spanned!(here=> #set::#name(#(#arguments),*))
            }
            Form::Extern(_) => {
                let wrapper = self.extern_wrapper_name(id);
                quote_spanned!(here=> #wrapper(#(#arguments),*))
            }
            Form::Method(name) => {
                let name = declared_word(name, place);
                quote_spanned!(here=> #first.#name(#(#rest),*))
            }
            Form::Field(name) => {
                let name = declared_word(name, place);
                quote_spanned!(here=> #first.#name)
            }
            Form::Tunable(own) => {
                let tunable = self.user.ident(self.block.tunables[*own].input.name.span);
                quote!(#tunable.get())
            }
            Form::ImportedTunable(import) => {
                let tunable = self.import_path(*import);
                quote!(#tunable.get())
            }
            Form::Constant(import) => self.import_path(*import),
            Form::Dice(form) => self.on_dice(form, &arguments),
            Form::Access(_) => TokenStream::new(),
            Form::Total(read) => self.group_total(read, &arguments),
            Form::Readings { places, views_each } => {
                self.readings(places, *views_each, &foreign.parameters, &arguments)
            }
            Form::Variant(variant) => self.variant(variant),
            Form::Arms(arms) => {
                let arms = arms.iter().enumerate().map(|(position, variants)| {
                    let patterns = variants.iter().map(|variant| {
                        variant.as_ref().map_or(quote!(_), |variant| self.variant(variant))
                    });
                    let position = Literal::i32_suffixed(position as i32);
                    quote!(#(#patterns)|* => #position)
                });
                // After a lone arm, rustc would suggest adding the others inside our macro.
                let idle = (arms.len() == 1)
                    .then(|| quote_spanned!(Place::mixed_site()=> _ if false => 0,));
                quote_spanned!(here=> match #first { #idle #(#arms),* })
            }
            // The array makes rustc check that both are of one enum.
            Form::SameVariant => {
                quote_spanned!(here=> { let [__a, __b] = [#(#arguments),*]; __a as ::core::primitive::i128 == __b as ::core::primitive::i128 })
            }
        };
        if is_by_reference(&foreign.result) { quote!(&#value) } else { value }
    }
}
