//! What an explanation keeps of the calls that it shows, so that each can be explained in turn.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{Argument, Callee, Input, Opening};
use statblock_compiler::model::{Form, SheetId, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::instruction::Writer;
use super::tokens::{declared_word, index};

impl Emitter<'_> {
    /// The items of `impl Sheet` through which another explanation opens one of its stats.
    pub(super) fn opened_stats(&self, id: SheetId, item: &Struct) -> TokenStream {
        let (support, explainer) = (self.support(), self.companion(&item.name, "Explainer"));
        let stats =
            self.program.sheets[id].stats.iter().map(|&stat| &self.program.defs[stat]).enumerate();
        let arms = stats.filter(|(_, def)| def.parameters.len() == 1).map(|(position, def)| {
            let (position, name) =
                (index(position), declared_word(&def.name.text, Place::call_site()));
            quote!(#position => #explainer::#name(#explainer(self)),)
        });
        let arms = arms.collect::<TokenStream>();
        let open = (!arms.is_empty()).then(|| {
            quote! {
                #[inline]
                fn __open(&self, __stat: ::core::primitive::usize, __show: #support::Show<'_>) {
                    __show(&match __stat { #arms _ => return });
                }
            }
        });
        quote! {
            #[inline]
            fn __kept(&self) -> #support::Kept<'_> {
                use #support::KeepSheet as _;
                (&#support::Shareable(self)).__statblock_sheet()
            }
            #open
        }
    }

    /// The sources that an opening takes, in an explanation whose parameters have these names.
    pub(super) fn kept(
        &self,
        opening: &Opening,
        writer: &Writer<'_>,
        names: &[Ident],
    ) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let sheet = |value| {
            let sheet = writer.plain(value);
            quote!(#runtime::Sheet::__kept(#sheet))
        };
        let (callee, arguments) = match opening {
            Opening::Stats(value) => return sheet(*value),
            Opening::Call(callee, arguments) => (*callee, arguments),
        };
        let types = callee.parameters(self.program);
        let (kept, found): (Vec<_>, Vec<_>) = (arguments.iter().zip(&types).enumerate())
            .map(|(position, (&argument, ty))| {
                let position = index(position);
                match argument {
                    Argument::Sheet(value) if let Type::Sheet(_, rust) = ty => {
                        let ty = self.rust_type(rust);
                        (sheet(value), quote!(__arguments.sheet::<#ty>(#position)?))
                    }
                    Argument::Sheet(value) | Argument::Value(value) => {
                        let (value, ty) = (self.typed_value(ty, &writer.plain(value)), self.ty(ty));
                        (
                            quote!(#support::Kept::value(#value)),
                            quote!(__arguments.value::<#ty>(#position)?),
                        )
                    }
                    Argument::Tags(value) => {
                        let value = writer.plain(value);
                        (quote!(#support::Kept::tags(#value)), quote!(__arguments.tags(#position)?))
                    }
                    Argument::Roller(site) => {
                        let site = index(site);
                        (
                            quote!(#support::Kept::roller(#site)),
                            quote!(&mut __arguments.roller(#position)?),
                        )
                    }
                    Argument::Field(input) => {
                        (self.kept_field(input, names), quote!(__arguments.field(#position)?))
                    }
                }
            })
            .unzip();
        let explained =
            self.explained_call(callee, matches!(types.first(), Some(Type::Sheet(..))), &found);
        quote!(#support::Kept::call(|__arguments, __show| { __show(&#explained); ::core::option::Option::Some(()) }) #(, #kept)*)
    }

    fn kept_field(&self, input: Input, names: &[Ident]) -> TokenStream {
        let support = self.support();
        let place = match input {
            Input::Member(parameter, field) => self.member(&names[parameter], parameter, field),
            Input::Parameter(parameter) => names[parameter].to_token_stream(),
        };
        quote!({ use #support::KeepField as _; (&#support::Shareable(&#place)).__statblock_field() })
    }

    fn explained_call(
        &self,
        callee: Callee,
        starts_with_sheet: bool,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let runtime = self.runtime;
        if let (Some(name), [owner, rest @ ..]) = (callee.method(self.program), arguments) {
            let explainer = if starts_with_sheet {
                quote!(#runtime::Sheet::explaining(#owner))
            } else {
                quote!(#owner.explaining())
            };
            let name = declared_word(name, Place::call_site());
            return quote!(#explainer.#name(#(#rest),*));
        }
        let rule = match callee {
            Callee::Imported(id) if let Form::Function(import) = self.program.foreigns[id].form => {
                self.import_path(import)
            }
            Callee::Imported(_) => TokenStream::new(),
            Callee::Local(def) => self.owner(def).into_token_stream(),
        };
        quote!(#rule::explain(#(#arguments),*))
    }
}
