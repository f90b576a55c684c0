//! The functions that explain a rule or a stat.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{Cell, Input, Repr, Trace};
use statblock_compiler::model::{DefId, Form, Member, Scalar, Type};
use statblock_compiler::syntax::{Name, Preamble, Rule};

use super::Emitter;
use super::instruction::Writer;
use super::kernel::{Site, allow_many};
use super::tokens::{declared_word, index, numbered, word};

impl Emitter<'_> {
    /// The recording that is large enough for any of these defs, and for a field.
    pub(super) fn recording(
        &self,
        defs: &[DefId],
        owner: &Ident,
        lifetime: &TokenStream,
    ) -> TokenStream {
        let traces = || defs.iter().flat_map(|&def| &self.lowered.traces[def]);
        let cells = index(traces().map(|trace| trace.cells.len()).fold(1, usize::max) + 1);
        let sources = index(
            traces().flat_map(|trace| trace.source_positions(self.program)).fold(0, usize::max),
        );
        let support = self.support();
        let rolls = defs.iter().any(|&def| self.rolling(def).is_some());
        let faces = rolls.then(|| quote!(, { #support::RECORDED_FACES }));
        quote!(#support::Recorded<#lifetime, #owner, #cells, #sources #faces>)
    }

    /// A rule's own parameters, with each sheet borrowed for `'a`.
    pub(super) fn parameter_types(&self, id: DefId, rule: &Rule) -> Vec<TokenStream> {
        let def = &self.program.defs[id];
        let own = def.parameters[def.receivers()..].iter().zip(&rule.parameters);
        own.map(|(parameter, declared)| match &parameter.ty {
            Type::Sheet(_, rust) => {
                let sheet = self.rust_type(rust);
                quote!(&'a #sheet)
            }
            // It may be written as `Self`.
            ty @ (Type::Scalar(Scalar::Key(_)) | Type::Optional(Scalar::Key(_))) => self.ty(ty),
            _ => self.user.tokens(declared.ty.span),
        })
        .collect()
    }

    pub(super) fn rule_explain(&self, id: DefId, rule: &Rule) -> TokenStream {
        let runtime = self.runtime;
        let names = self.parameter_names(id, rule);
        let types = self.parameter_types(id, rule);
        let recording = self.recording(&[id], &word("Self"), &quote!('a));
        let allowance = allow_many(names.len());
        let body = self.explanation(id, &names, &quote!(Self::INFO));
        quote! {
            /// Why a call with these arguments gives what it does.
            #[inline]
            #allowance
            pub fn explain<'a>(#(#names: #types),*) -> #runtime::Explanation<'a, #recording> { #body }
        }
    }

    /// Declares `HeroExplainer`.
    pub(super) fn explainer(
        &self,
        owner: &Name,
        preamble: &Preamble,
        stats: &[DefId],
    ) -> TokenStream {
        let runtime = self.runtime;
        let support = self.support();
        let sheet = self.quiet(owner);
        let name = self.companion(owner, "Explainer");
        let visibility = self.visibility(preamble);
        let is_enum = stats.first().is_some_and(|&stat| self.program.defs[stat].table().is_some());
        let (info, borrow) = if is_enum {
            (quote!(method_info), None)
        } else {
            (quote!(stat_info), Some(quote!(&'a)))
        };
        let marker = is_enum.then(|| quote!(, ::core::marker::PhantomData<&'a ()>));
        let recording = self.recording(stats, &sheet, &quote!('a));
        let method = |(position, &stat): (usize, &DefId)| {
            let rule = self.declared(stat)?;
            let mut names = self.parameter_names(stat, rule);
            names[0] = word("__sheet");
            let position = index(position);
            let body =
                self.explanation(stat, &names, &quote!(#support::#info::<#sheet>(#position)));
            let docs = format!("Why the stat `{}` is what it is.", rule.name.text);
            let visibility = self.visibility(&rule.preamble);
            let name = self.quiet(&rule.name);
            let allowance = allow_many(names.len());
            let (names, types) = (&names[1..], self.parameter_types(stat, rule));
            Some(quote! {
                #[doc = #docs] #[inline] #allowance
                #visibility fn #name(self, #(#names: #types),*) -> #runtime::Explanation<'a, #recording> {
                    let __sheet = self.0;
                    #body
                }
            })
        };
        let methods = stats.iter().enumerate().filter_map(method);
        let docs =
            format!("Explains the stats of a [`{}`]. It comes from `explaining()`.", owner.text);
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            #visibility struct #name<'a>(#borrow #sheet #marker);
            impl<'a> #name<'a> { #(#methods)* }
        }
    }

    /// Each stat is a call of its own here, which keeps the code short.
    fn traced_input(&self, id: DefId, input: Input, names: &[Ident]) -> TokenStream {
        let place = match input {
            Input::Parameter(index) => names[index].to_token_stream(),
            Input::Member(index, Member::Stat(stat)) => {
                let (owner, sheet) = (self.owner(stat), &names[index]);
                let stat = declared_word(&self.program.defs[stat].name.text, Place::call_site());
                quote!(#owner::#stat(#sheet))
            }
            Input::Member(index, field) => self.member(&names[index], index, field),
        };
        self.passed(id, input, place)
    }

    fn explanation(&self, id: DefId, names: &[Ident], info: &TokenStream) -> TokenStream {
        let Some(trace) = &self.lowered.traces[id] else { return quote!(loop {}) };
        let Trace { kernel, has_result, cells, .. } = trace;
        let writer = Writer::new(self, kernel, &kernel.code, false);
        let locals =
            (0..kernel.inputs.len()).map(|position| numbered("p", position)).collect::<Vec<_>>();
        let inputs = kernel.inputs.iter().map(|&input| self.traced_input(id, input, names));
        let pin = self.pin(self.program.defs[id].reads_tunable);
        let body = writer.block(&kernel.code.body, &TokenStream::new());
        let result = if *has_result {
            writer.plain(kernel.code.result)
        } else {
            let local = |input| {
                locals[kernel.inputs.binary_search(input).unwrap_or_default()].to_token_stream()
            };
            self.kernel_call(id, Site::Single, self.lowered.inputs(id).iter().map(local))
        };
        let result = self.typed_value(&self.program.defs[id].result, &result);
        let support = self.support();
        let cells = cells.iter().map(|&cell| self.cell(&writer, cell));
        let group_reads = trace
            .group_reads
            .iter()
            .zip(trace.source_positions(self.program))
            .filter_map(|((_, foreign, arguments), first)| {
                let Form::Total(read) = &self.program.foreigns[*foreign].form else { return None };
                let arguments =
                    arguments.iter().map(|&argument| writer.plain(argument)).collect::<Vec<_>>();
                let [views, tags] = self.views_and_tags(read, &arguments);
                let places = read.readings.iter().flat_map(|&(store, position)| {
                    let views = (store * read.views_each()..).take(read.views_each());
                    views
                        .map(move |view| [view, position].map(index))
                        .map(|[view, position]| quote!((#view, #position)))
                });
                let readings =
                    arguments.last().filter(|_| !read.readings.is_empty()).map(|reader| {
                        let first = index(first + read.views() + read.tags.len());
                        quote!(.__readings(#first, &[#(#places),*], &#reader))
                    });
                let first = index(first);
                Some(quote!(.__read(#first, #views, #tags) #readings))
            });
        let kept = trace.openings.iter().map(|opening| self.kept(opening, &writer, names));
        let first = index(trace.source_positions(self.program)[trace.group_reads.len()]);
        let openings = (!trace.openings.is_empty()).then(|| quote!(.__keep(#first, &[#(#kept),*])));
        let roller = self.rolling(id).map(|position| &names[position]);
        let recorder =
            roller.map(|roller| quote!(let #roller = &mut #support::Recorder::new(#roller);));
        let faces = roller.map(|roller| quote!(.__faces(#roller.faces())));
        quote! {
            #pin #recorder
            #(let #locals = #inputs;)*
            #body
            #support::explanation(#info, &[#result, #(#cells),*]) #(#group_reads)* #openings #faces
        }
    }

    /// A scalar or an `Option` of one as a `Value`.
    pub(super) fn typed_value(&self, ty: &Type, value: &TokenStream) -> TokenStream {
        let Type::Optional(scalar) = ty else { return self.as_value(ty.scalar(), value) };
        let (runtime, held) = (self.runtime, self.as_value(Some(*scalar), &quote!(__held)));
        quote!(::core::option::Option::map_or(#value, #runtime::Value::NONE, |__held| #held))
    }

    /// A number or a bool as a `Value`; or with no `scalar`, an enum.
    pub(super) fn as_value(&self, scalar: Option<Scalar>, value: &TokenStream) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        match scalar {
            Some(Scalar::CUSTOM) => quote!(#runtime::Value::from_number(#value)),
            Some(Scalar::Int(_)) => {
                quote!(#support::whole_value(#value as ::core::primitive::i128))
            }
            Some(_) => quote!(#support::plain_value(#value)),
            None => {
                quote!({ use #support::Shown as _; (&#support::variant_like(&#value)).__statblock_show(&#value) })
            }
        }
    }

    fn cell(&self, writer: &Writer<'_>, cell: Cell) -> TokenStream {
        match cell {
            Cell::Variant(value) => self.as_value(None, &writer.plain(value)),
            Cell::Typed(value, shown) => {
                self.typed_value(&self.program.foreigns[shown].parameters[0], &writer.plain(value))
            }
            Cell::Plain(value) => {
                let scalar = match writer.code.values[value].repr {
                    Repr::Int(int) => Scalar::Int(int),
                    Repr::Float(precision) => Scalar::Float(precision),
                    _ => Scalar::Bool,
                };
                self.as_value(Some(scalar), &writer.plain(value))
            }
            Cell::Ratio(top, bottom, repr) => {
                let support = self.support();
                let [top, bottom] = [top, bottom].map(|value| writer.operand(value, repr));
                let function =
                    word(if repr == Repr::Wide { "wide_ratio_value" } else { "ratio_value" });
                quote!(#support::#function(#top, #bottom))
            }
        }
    }
}
