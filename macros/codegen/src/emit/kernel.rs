//! The hidden functions that do each def's arithmetic.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{Code, Input, Kernel, Operation, Statement, ValueId};
use statblock_compiler::model::{DefId, RustType, Spelling, Type};

use super::Emitter;
use super::instruction::{INDEX, Writer};
use super::tokens::{index, numbered};

/// Clippy objects to more than this, even in generated code.
const MOST_PARAMETERS: usize = 7;

/// A kernel's arguments, in one tuple if they are many.
fn packed(items: &[impl ToTokens]) -> TokenStream {
    if items.len() > MOST_PARAMETERS { quote!((#(#items),*)) } else { quote!(#(#items),*) }
}

/// For a function whose parameters mirror the user's, and so cannot be packed.
pub fn allow_many(parameters: usize) -> Option<TokenStream> {
    (parameters > MOST_PARAMETERS).then(|| quote!(#[allow(clippy::too_many_arguments)]))
}

impl Emitter<'_> {
    /// The type that a def's hidden functions belong to.
    pub(super) fn owner(&self, id: DefId) -> Ident {
        let def = &self.program.defs[id];
        match def
            .home()
            .and_then(|sheet| self.program.sheets[sheet].declaration)
            .map(|id| &self.block.structs[id])
        {
            Some(sheet) => self.quiet(&sheet.name),
            None if let Some(item) =
                def.table().and_then(|id| self.program.enums[id].declaration) =>
            {
                self.quiet(&self.block.enums[item].name)
            }
            None => self.rule_type(&def.name),
        }
    }

    pub(super) fn kernel_call(
        &self,
        id: DefId,
        arguments: impl IntoIterator<Item = TokenStream>,
    ) -> TokenStream {
        let (owner, name) = (self.owner(id), numbered("kernel", id.index()));
        let arguments = packed(&arguments.into_iter().collect::<Vec<TokenStream>>());
        quote!(#owner::#name(#arguments))
    }

    pub(super) fn input_type(&self, id: DefId, input: Input) -> &Type {
        match input {
            Input::Parameter(index) => &self.program.defs[id].parameters[index].ty,
            Input::Member(_, member) => self.program.member_type(member),
        }
    }

    /// Makes rustc say, in our words, that an enum must be `Copy`. Each function that copies one
    /// has this, which keeps the borrow checker out of it, and rustc prints equal errors once.
    pub(super) fn copy_check(&self, id: DefId, input: Input) -> Option<TokenStream> {
        let Type::Enum(RustType { spelling: Spelling::Written(span), .. }) =
            self.input_type(id, input)
        else {
            return None;
        };
        // A set that tests an enum once moves it, and never copies it.
        let mut sets = self.program.sets.iter().filter_map(|set| set.local.as_ref());
        if let Some(set) = sets.find(|set| set.captures.contains(&id) || set.links.contains(&id))
            && set.captures.iter().filter(|&&def| self.lowered.inputs(def).contains(&input)).count()
                == 1
        {
            return None;
        }
        let (support, ty) = (self.support(), self.user.tokens(*span));
        Some(quote!(let _ = #support::read_by_formula::<#ty>;))
    }

    /// An input as a kernel takes it, given the place that holds it.
    pub(super) fn passed(&self, id: DefId, input: Input, place: TokenStream) -> TokenStream {
        let ty = self.input_type(id, input);
        match self.copy_check(id, input) {
            Some(check) => quote!({ #check #place }),
            None if ty.is_borrowed() => quote!(&#place),
            None if ty.is_roller() => quote!(&mut *#place),
            None => place,
        }
    }

    /// Calls a kernel, given the place that holds each input. Arrays and stores go by reference.
    pub(super) fn kernel_call_with(
        &self,
        id: DefId,
        place: impl Fn(Input) -> TokenStream,
    ) -> TokenStream {
        let argument = |&input| self.passed(id, input, place(input));
        self.kernel_call(id, self.lowered.inputs(id).iter().map(argument))
    }

    /// The kernel and its cold path, for the `impl` of the def's owner.
    pub(super) fn kernel(&self, id: DefId) -> TokenStream {
        let Some(kernel) = &self.lowered.kernels[id] else { return TokenStream::new() };
        let inline =
            if kernel.is_always_inlined() { quote!(#[inline(always)]) } else { quote!(#[inline]) };
        let mut functions =
            self.function(id, kernel, &kernel.code, inline, &numbered("kernel", id.index()));
        if let Some(wide) = &kernel.wide {
            functions.extend(self.function(
                id,
                kernel,
                wide,
                quote!(#[cold] #[inline(never)]),
                &numbered("wide", id.index()),
            ));
        }
        functions
    }

    fn function(
        &self,
        id: DefId,
        kernel: &Kernel,
        code: &Code,
        attributes: TokenStream,
        name: &Ident,
    ) -> TokenStream {
        let def = &self.program.defs[id];
        let names =
            (0..kernel.inputs.len()).map(|position| numbered("p", position)).collect::<Vec<_>>();
        let types = kernel.inputs.iter().map(|&input| {
            let ty = self.input_type(id, input);
            let written = self.ty(ty);
            if ty.is_borrowed() { quote!(&#written) } else { written }
        });
        let writer = Writer { emitter: self, kernel, code };
        let wide = numbered("wide", id.index());
        let mut typed = names.iter().zip(types).collect::<Vec<_>>();
        // The cold path takes them backwards. Given the same tuple, the optimiser would build it before the guards.
        let backwards = packed(&names.iter().rev().collect::<Vec<&Ident>>());
        if *name == wide {
            typed.reverse();
        }
        let (names, types): (Vec<&Ident>, Vec<TokenStream>) = typed.into_iter().unzip();
        let parameters = if names.len() > MOST_PARAMETERS {
            quote!((#(#names),*): (#(#types),*))
        } else {
            quote!(#(#names: #types),*)
        };
        let body = writer.block(&code.body, &quote!(Self::#wide(#backwards)));
        let constness = def.is_const.then(|| quote!(const));
        let result = self.ty(&def.result);
        let value = writer.plain(code.result);
        let checks = kernel.inputs.iter().filter_map(|&input| self.copy_check(id, input));
        let by_value = matches!(def.result, Type::Array(..)).then(|| quote!(*));
        let body = quote!(#body #by_value #value);
        let body = if *name == wide { body } else { self.as_one_roll(id, body) };
        quote!(#attributes #constness fn #name(#parameters) -> #result { #(#checks)* #body })
    }
}

impl Writer<'_> {
    /// `cold_path` is the call that a guard leaves by.
    pub fn block<'s>(
        &self,
        statements: impl IntoIterator<Item = &'s Statement>,
        cold_path: &TokenStream,
    ) -> TokenStream {
        statements
            .into_iter()
            .filter(|statement| !self.is_inline(statement.value))
            .map(|statement| self.statement(statement, cold_path))
            .collect()
    }

    fn statement(&self, statement: &Statement, cold_path: &TokenStream) -> TokenStream {
        let instruction = &self.code.values[statement.value];
        if let Some(sum) = self.code.sums.get(&statement.value) {
            return self.rolled_sum(statement, sum, cold_path);
        }
        let name = numbered("v", statement.value.index());
        let blocks =
            statement.blocks.iter().map(|block| self.block(block, cold_path)).collect::<Vec<_>>();
        match (&instruction.operation, instruction.operands.as_slice(), blocks.as_slice()) {
            (Operation::Select, &[condition, a, b], [first, second]) => {
                let condition = self.plain(condition);
                let a = self.operand(a, instruction.repr);
                let b = self.operand(b, instruction.repr);
                quote!(let #name = if #condition { #first #a } else { #second #b };)
            }
            (Operation::Switch, [position, arms @ ..], _) => {
                let position = self.operand(*position, INDEX);
                let patterns = (1..arms.len())
                    .map(|next| index(next - 1).into_token_stream())
                    .chain([quote!(_)]);
                let values = arms.iter().map(|&arm| self.plain(arm));
                quote!(let #name = match #position { #(#patterns => { #blocks #values })* };)
            }
            (Operation::Loop, [count, counter, totals @ ..], [body]) => {
                self.fold(*count, *counter, totals, body)
            }
            (Operation::Reach(_), ..) => self.reach(statement.value, statement.value),
            (Operation::Pick, operands, [body]) if let Ok(operands) = operands.try_into() => {
                let position = self.pick(operands, body);
                quote!(let #name = #position;)
            }
            (Operation::Map, &[array, counter, item], [body]) => {
                let array = self.plain(array);
                let counter = self.plain(counter);
                let item = self.plain(item);
                quote! {
                    let mut #name = *#array;
                    let mut #counter = 0u32;
                    while (#counter as ::core::primitive::usize) < #name.len() {
                        #body #name[#counter as ::core::primitive::usize] = #item; #counter = #counter.wrapping_add(1);
                    }
                    let #name = &#name;
                }
            }
            (operation, operands, _) => {
                let guard = (*operation == Operation::Guard).then(|| {
                    let is_inside = self.plain(operands[0]);
                    quote!(if !#is_inside { return #cold_path; })
                });
                let value = self.expression(instruction);
                quote!(#guard let #name = #value;)
            }
        }
    }

    fn fold(
        &self,
        count: ValueId,
        counter: ValueId,
        totals: &[ValueId],
        body: &TokenStream,
    ) -> TokenStream {
        let column = |position| {
            totals
                .chunks(3)
                .map(|total| self.operand(total[position], self.code.values[total[0]].repr))
                .collect()
        };
        let (variables, firsts, nexts): (Vec<TokenStream>, Vec<TokenStream>, Vec<TokenStream>) =
            (column(0), column(1), column(2));
        let repr = self.code.values[counter].repr;
        let zero = if repr == INDEX { quote!(0u32) } else { quote!(0u64) };
        let count = self.operand(count, repr);
        let counter = self.plain(counter);
        quote! {
            #(let mut #variables = #firsts;)*
            let mut #counter = #zero;
            while #counter < #count {
                #body (#(#variables,)*) = (#(#nexts,)*); #counter = #counter.wrapping_add(1);
            }
        }
    }
}
