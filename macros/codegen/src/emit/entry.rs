//! The functions that users call. Each computes the stats that its kernel reads, then calls it.

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{
    BoundedInput, Input, Preparation, bounded_inputs, only_for_modifiers, stats_read,
};
use statblock_compiler::model::{DefId, Member, Mention, Mentioned, SheetId};
use statblock_compiler::syntax::{Body, Name, Path, Rule};

use super::Emitter;
use super::kernel::{Site, allow_many};
use super::tokens::{declared_word, int_literal, numbered, word};

/// The local that holds a stat of the sheet that is this parameter.
pub fn stat_local(parameter: usize, stat: DefId) -> Ident {
    word(&format!("__s{parameter}_{}", stat.index()))
}

impl Emitter<'_> {
    pub(super) fn field_name(&self, sheet: SheetId, field: usize) -> Ident {
        declared_word(&self.program.sheets[sheet].fields[field].name, Place::call_site())
    }

    /// Where a member of `sheet` is, once its stats are in their locals.
    pub(super) fn member(&self, sheet: &Ident, parameter: usize, member: Member) -> TokenStream {
        match member {
            Member::Stat(stat) => stat_local(parameter, stat).into_token_stream(),
            Member::Field(of, field) => {
                let field = self.field_name(of, field);
                quote!(#sheet.#field)
            }
        }
    }

    /// Where an input is, in a function whose parameters have these names.
    fn place(&self, input: Input, names: &[Ident], bounded: &[BoundedInput]) -> TokenStream {
        match (bounded.iter().position(|bounded| bounded.input == input), input) {
            (Some(position), _) => numbered("h", position).into_token_stream(),
            // An enum is passed on by value, however its rule takes it.
            (None, Input::Parameter(0)) if names[0] == "self" => quote!(self.__statblock_copy()),
            (None, Input::Parameter(index)) => names[index].to_token_stream(),
            (None, Input::Member(index, member)) => self.member(&names[index], index, member),
        }
    }

    pub(super) fn clamps(&self, names: &[Ident], bounded: &[BoundedInput]) -> TokenStream {
        let clamp = |(position, BoundedInput { input, int, ends }): (usize, &BoundedInput)| {
            let support = self.support();
            let function = word(&format!("clamp_{int}"));
            let local = numbered("h", position);
            let value = self.place(*input, names, &[]);
            let [lo, hi] = ends.each_ref().map(|end| int_literal(end, *int));
            quote!(let #local = #support::#function(#value, #lo, #hi);)
        };
        bounded.iter().enumerate().map(clamp).collect()
    }

    /// A `let` for each of `stats`, which are `wanted` and all that they need in dependency order, of the sheet that is this parameter.
    pub(super) fn listed_stats(
        &self,
        names: &[Ident],
        parameter: usize,
        wanted: impl Iterator<Item = DefId>,
        stats: &[DefId],
        (bounded, site): (&[BoundedInput], Site),
    ) -> TokenStream {
        let for_modifiers = only_for_modifiers(self.program, &self.lowered.kernels, wanted, stats);
        let statement = |&stat| {
            let call = self.kernel_call_with(stat, site, |input| match input {
                Input::Member(_, member) => {
                    self.place(Input::Member(parameter, member), names, bounded)
                }
                Input::Parameter(_) => names[parameter].to_token_stream(),
            });
            let call = for_modifiers
                .get(&stat)
                .map_or(call.clone(), |&bits| self.if_read(&names[parameter], bits, stat, &call));
            let local = stat_local(parameter, stat);
            quote!(let #local = #call;)
        };
        stats.iter().map(statement).collect()
    }

    /// Puts every stat that a def's kernel reads in its local.
    pub(super) fn preparation(
        &self,
        id: DefId,
        names: &[Ident],
        bounded: &[BoundedInput],
    ) -> TokenStream {
        let prepare = |preparation: &Preparation| {
            if preparation.uses_worksheet {
                self.stats_from_worksheet(
                    &names[preparation.parameter],
                    preparation,
                    self.program.defs[id].is_const,
                )
            } else {
                let wanted = stats_read(self.lowered.kernels[id].as_ref(), preparation.parameter);
                self.listed_stats(
                    names,
                    preparation.parameter,
                    wanted,
                    &preparation.stats,
                    (bounded, Site::Single),
                )
            }
        };
        self.lowered.preparations[id].iter().map(prepare).collect()
    }

    /// The statements and the value of an entry point whose parameters have these names.
    pub(super) fn entry_body(&self, id: DefId, names: &[Ident]) -> TokenStream {
        if self.lowered.kernels[id].is_none() {
            return quote!(loop {});
        }
        let (mentions, pin) =
            (self.mentions(id, names), self.pin(self.program.defs[id].reads_tunable));
        let computation = self.computation(id, names);
        quote!(#mentions #pin #computation)
    }

    /// Holds the inputs to their ranges, computes the stats that the kernel reads, and calls it.
    pub(super) fn computation(&self, id: DefId, names: &[Ident]) -> TokenStream {
        // A plain rule may be called in another block's batch, or in a loop of the game's own.
        let is_plain = self.lowered.kernels[id].as_ref().is_some_and(|kernel| kernel.is_plain);
        let is_free = self.program.defs[id].home().is_none();
        self.computation_at(if is_plain && is_free { Site::Lanes } else { Site::Single }, id, names)
    }

    pub(super) fn computation_at(&self, site: Site, id: DefId, names: &[Ident]) -> TokenStream {
        let def = &self.program.defs[id];
        let listed =
            self.lowered.preparations[id].iter().filter(|preparation| !preparation.uses_worksheet);
        let inputs = listed.flat_map(|preparation| {
            self.lowered.members_clamped(preparation.parameter, &preparation.stats)
        });
        let bounded = bounded_inputs(
            self.program,
            Some(def),
            inputs.chain(self.lowered.clamped(id).iter().copied()),
        );
        let holds = self.clamps(names, &bounded);
        let preparation = self.preparation(id, names, &bounded);
        let call = self.kernel_call_with(id, site, |input| self.place(input, names, &bounded));
        quote!(#holds #preparation #call)
    }

    /// Names in bare formulas, with the user's spans, so that editors can follow and rename them.
    pub(super) fn mentions(&self, id: DefId, names: &[Ident]) -> TokenStream {
        let mention = |mention: &Mention| {
            let mut name = self.user.ident(mention.span);
            let hygiene = if let Mentioned::Parameter(index) = mention.target {
                names[index].span()
            } else {
                Place::call_site()
            };
            name.set_span(name.span().resolved_at(hygiene));
            // A function that is generic over its roller can only be named with one.
            let ty = (!mention.rollers.is_empty()).then(|| {
                let support = self.support();
                let parameters = mention.rollers.iter().map(|&is_roller| {
                    if is_roller { quote!(&mut #support::SomeRoller) } else { quote!(_) }
                });
                quote!(: fn(#(#parameters),*) -> _)
            });
            Some(match mention.target {
                Mentioned::Parameter(_) => quote!(let _ = #name;),
                Mentioned::Function => {
                    let text = self.source.text(mention.span);
                    let is_it = |name: &Name| *name.text == *text.trim_start_matches("r#");
                    match self.block.imports.iter().find(|import| is_it(&import.name)) {
                        None => quote!(let _ #ty = #name;),
                        // A name given by `as` exists only inside the block.
                        Some(import) if !is_it(&import.path.last) => return None,
                        Some(import) => {
                            let last = Name { span: mention.span, ..import.path.last.clone() };
                            let function = self.user.path(&Path { last, ..import.path.clone() });
                            quote!(let _ #ty = #function;)
                        }
                    }
                }
                Mentioned::Field(index) => {
                    let (sheet, name) = (&names[index], self.user.ident(mention.span));
                    quote!(let _ = #sheet.#name;)
                }
                Mentioned::Stat(sheet) => {
                    let sheet = self
                        .quiet(&self.block.structs[self.program.sheets[sheet].declaration?].name);
                    quote!(let _ #ty = #sheet::#name;)
                }
            })
        };
        self.program.defs[id].notes.mentions.iter().filter_map(mention).collect()
    }

    /// A formula column may leave out its receiver, and then takes it as the other columns do.
    pub(super) fn takes_self_by_value(&self, id: DefId) -> bool {
        let is_one_word =
            |rule: &Rule| rule.receiver.is_none_or(|span| self.source.text(span) == "self");
        self.program.defs[id].table().is_some() && self.declared(id).is_some_and(is_one_word)
    }

    /// A user's parameters by name, after `self` if the def has it.
    pub(super) fn parameter_names(&self, id: DefId, rule: &Rule) -> Vec<Ident> {
        let receiver = (self.program.defs[id].receivers() > 0).then(|| word("self"));
        let own =
            rule.parameters.iter().enumerate().map(|(position, input)| match &*input.name.text {
                "_" => numbered("unnamed", position),
                _ => self.quiet(&input.name),
            });
        receiver.into_iter().chain(own).collect()
    }

    /// The function as the user declared it, around `body`.
    pub(super) fn declared_function(
        &self,
        id: DefId,
        rule: &Rule,
        result: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let attributes = match rule.body {
            Body::Cells(_) => self.attributes_without(&rule.preamble, &["column"]),
            _ => self.attributes(&rule.preamble),
        };
        let docs = self.rule_docs(rule);
        let visibility = self.visibility(&rule.preamble);
        let inline = (!self.user.preamble(&rule.preamble).sets_inlining).then(|| quote!(#[inline]));
        let constness = rule.is_const.then(|| quote!(const));
        let receiver = (self.program.defs[id].receivers() > 0)
            .then(|| if self.takes_self_by_value(id) { quote!(self,) } else { quote!(&self,) });
        let names = self.parameter_names(id, rule).split_off(receiver.iter().len());
        let name = self.quiet(&rule.name);
        let types = rule.parameters.iter().map(|input| self.user.tokens(input.ty.span));
        quote! {
            #attributes #docs #inline #visibility #constness fn #name(#receiver #(#names: #types),*) #result {
                #body
            }
        }
    }

    /// A rule or a stat.
    pub(super) fn entry(&self, id: DefId, rule: &Rule) -> TokenStream {
        let result = rule
            .result
            .as_ref()
            .map(|ty| self.user.tokens(ty.span))
            .map(|ty| quote!(-> #ty))
            .unwrap_or_default();
        self.declared_function(
            id,
            rule,
            &result,
            &self.entry_body(id, &self.parameter_names(id, rule)),
        )
    }

    /// The entry point of a def that the user did not write.
    pub(super) fn hidden_entry(&self, id: DefId, visibility: &TokenStream) -> TokenStream {
        let def = &self.program.defs[id];
        let own = def.sheet().iter().len();
        let names = (0..def.parameters.len())
            .map(|index| if index < own { word("self") } else { numbered("p", index) })
            .collect::<Vec<_>>();
        let receiver = (own > 0).then(|| quote!(&self,));
        let others = &names[own..];
        let types = def.parameters[own..].iter().map(|parameter| self.ty(&parameter.ty));
        let name = word(&def.name.text);
        let constness = def.is_const.then(|| quote!(const));
        let result = self.ty(&def.result);
        let body = self.unless_unread(id, self.entry_body(id, &names));
        let allowance = allow_many(names.len());
        quote! {
            #[doc(hidden)] #[inline] #allowance #visibility #constness fn #name(#receiver #(#others: #types),*) -> #result {
                #body
            }
        }
    }
}
