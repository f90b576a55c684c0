//! Rolls, values of `Dice`, and the odds of a rule that rolls.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use statblock_compiler::lowering::{Input, Operation, Repr, RolledSum, State, Statement, ValueId};
use statblock_compiler::model::{DefId, DiceForm, DiceValue, Scalar, Setting, Type};
use statblock_compiler::syntax::Rule;

use super::Emitter;
use super::instruction::{INDEX, Writer};
use super::kernel::allow_many;
use super::tokens::{index, numbered, word};

impl Emitter<'_> {
    /// The position of a def's roller, if it has a use for it.
    pub(super) fn rolling(&self, id: DefId) -> Option<usize> {
        let def = &self.program.defs[id];
        def.roller().filter(|_| !def.notes.rolls.is_empty())
    }

    pub(super) fn dice_value(&self, dice: &DiceValue) -> TokenStream {
        let (support, bonus) = (self.support(), dice.bonus);
        let terms = dice.terms().map(|term| {
            let (count, sides, kept) = (term.count, term.sides, term.kept);
            quote!((#count, #sides, #kept))
        });
        quote!(#support::dice(&[#(#terms),*], #bonus))
    }

    pub(super) fn on_dice(&self, form: &DiceForm, arguments: &[TokenStream]) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let (first, rest) = (arguments.first(), arguments.get(1..).unwrap_or_default());
        match form {
            DiceForm::Draw(settings) => {
                let fields = settings.iter().zip(rest).map(|(&setting, value)| {
                    let name = word(setting.name());
                    match setting {
                        Setting::CountFrom => quote!(#name: ::core::option::Option::Some(#value)),
                        _ => quote!(#name: #value),
                    }
                });
                let roll = quote!(#support::Roll { #(#fields,)* ..#support::Roll::PLAIN });
                quote!(#runtime::Roller::__dice(#first, #roll))
            }
            DiceForm::Roll => {
                let dice = rest.first();
                quote!(#runtime::Dice::roll(#dice, #first))
            }
            DiceForm::Value(dice) => {
                let dice = self.dice_value(dice);
                quote!((const { #dice }))
            }
            DiceForm::Chosen => quote!(#support::item(&[#(#rest),*], #first)),
            DiceForm::MeanFloor => quote!(#support::dice_mean(#first).0),
            DiceForm::MeanRemainder => quote!(#support::dice_mean(#first).1),
            DiceForm::MeanDenominator => quote!(#support::dice_mean(#first).2),
        }
    }

    /// Hands the body of a kernel that rolls to its roller, which may run it many times to find its odds.
    pub(super) fn as_one_roll(&self, id: DefId, body: TokenStream) -> TokenStream {
        let inputs = self.lowered.inputs(id);
        let is_roller = |&input: &Input| self.input_type(id, input).is_roller();
        let Some(position) = inputs.iter().position(is_roller) else { return body };
        let (runtime, roller) = (self.runtime, numbered("p", position));
        let result = self.ty(&self.program.defs[id].result);
        quote!(#runtime::Roller::__rule(#roller, #[inline(always)] |#roller| -> #result { #body }))
    }

    /// The odds of a def, in a function whose other parameters have these names.
    pub(super) fn odds_body(&self, id: DefId, names: &[Ident]) -> Option<TokenStream> {
        let def = &self.program.defs[id];
        let (runtime, roller) = (self.runtime, &names[def.roller()?]);
        let (pin, body) = (self.pin(def.reads_tunable), self.computation(id, names));
        Some(quote!(#pin #runtime::Odds::__of_rule(|#roller| { #body })))
    }

    pub(super) fn rule_odds(&self, id: DefId, rule: &Rule) -> Option<TokenStream> {
        self.lowered.kernels[id].as_ref()?;
        let (runtime, def) = (self.runtime, &self.program.defs[id]);
        let mut names = self.parameter_names(id, rule);
        let body = self.odds_body(id, &names)?;
        let mut types =
            Vec::from_iter(rule.parameters.iter().map(|input| self.user.tokens(input.ty.span)));
        names.remove(def.roller()?);
        types.remove(def.roller()?);
        let (result, allowance) = (self.ty(&def.result), allow_many(names.len()));
        Some(quote! {
            #runtime::__if_alloc! {
                /// Works out the chance of each result of a call with these arguments.
                ///
                /// # Errors
                ///
                /// Fails if that is past the limit of work.
                #[inline]
                #allowance
                pub fn odds(
                    #(#names: #types),*
                ) -> ::core::result::Result<#runtime::Odds<#result>, #runtime::OddsError> {
                    #body
                }
            }
        })
    }
}

impl Writer<'_> {
    /// Tells the roller which roll comes next, and what the rule still needs of the earlier ones
    /// before the statement `at`.
    pub fn reach(&self, reach: ValueId, at: ValueId) -> TokenStream {
        let Operation::Reach(site) = self.code.values[reach].operation else {
            return TokenStream::new();
        };
        let (runtime, support) = (self.emitter.runtime, self.emitter.support());
        let (roller, site) = (self.plain(reach), index(site));
        let state =
            self.code.states.get(&at).map_or(quote!(None), |State { values, arguments }| {
                let (values, arguments) =
                    (values.iter().map(|&value| self.whole(value)), index(*arguments));
                quote!(Some(#support::State { values: &[#(#values),*], arguments: #arguments }))
            });
        quote!(#runtime::Roller::__reach(#roller, #site, ::core::option::Option::#state);)
    }

    /// Hands a loop's terms to the roller, which adds them up.
    pub fn rolled_sum(
        &self,
        statement: &Statement,
        sum: &RolledSum,
        cold_path: &TokenStream,
    ) -> TokenStream {
        let (runtime, values) = (self.emitter.runtime, &self.code.values);
        let [count, counter] = [0, 1].map(|position| values[statement.value].operands[position]);
        let (word, repr) = (values[counter].repr, values[sum.total].repr);
        let own = statement.blocks.iter().flatten().filter(|inner| inner.value != sum.addition);
        let (reach, body) = (self.reach(sum.reach, statement.value), self.block(own, cold_path));
        let (count, term) = (self.operand(count, word), self.operand(sum.term, repr));
        let [word, repr] = [word, repr].map(|repr| self.type_of(repr));
        let [total, counter, roller] =
            [sum.total, counter, values[sum.reach].operands[0]].map(|value| self.plain(value));
        let term = quote!(#[inline(always)] |#roller, __turn| {
            let #counter = __turn as #word;
            #body #term as ::core::primitive::i64
        });
        quote! {
            #reach
            let #total = #runtime::Roller::__sum(&mut *#roller, #count as ::core::primitive::u64, #term) as #repr;
        }
    }

    /// A scalar as an `i128` that no other value of its type has.
    fn whole(&self, value: ValueId) -> TokenStream {
        let (program, instruction) = (self.emitter.program, &self.code.values[value]);
        let result = match instruction.operation {
            Operation::Call(def) => Some(&program.defs[def].result),
            Operation::Foreign(id) => Some(&program.foreigns[id].result),
            _ => None,
        };
        let bits = |value: &TokenStream, scalar| match scalar {
            Scalar::Float(_) => quote!((#value.to_bits() as ::core::primitive::i128)),
            Scalar::Decimal => quote!((#value.millionths() as ::core::primitive::i128)),
            Scalar::Key(_) => quote!((#value.__statblock_index() as ::core::primitive::i128)),
            Scalar::Int(_) | Scalar::Bool => quote!((#value as ::core::primitive::i128)),
        };
        let value = self.plain(value);
        match (instruction.repr, result) {
            (Repr::Float(precision), _) => bits(&value, Scalar::Float(precision)),
            (Repr::Other, Some(&Type::Scalar(scalar))) => bits(&value, scalar),
            (Repr::Other, Some(&Type::Optional(scalar))) => {
                let held = bits(&quote!(__held), scalar);
                quote!(::core::option::Option::map_or(#value, ::core::primitive::i128::MIN, |__held| #held))
            }
            _ => bits(&value, Scalar::Bool),
        }
    }

    /// The position that a `pick` draws. `body` works out one weight.
    pub fn pick(&self, operands: [ValueId; 5], body: &TokenStream) -> TokenStream {
        let [count, counter, weight, permission, roller] = operands;
        let (runtime, repr) = (self.emitter.runtime, self.type_of(self.code.values[counter].repr));
        let [count, weight] = [count, weight].map(|value| self.operand(value, INDEX));
        let [counter, permission, roller] =
            [counter, permission, roller].map(|value| self.plain(value));
        let zero = Literal::u32_suffixed(0);
        quote! {
            if #permission {
                #runtime::Roller::__pick(#roller, #count, &mut |__position| {
                    let #counter = __position as #repr;
                    #body #weight
                })
            } else {
                #zero
            }
        }
    }
}
