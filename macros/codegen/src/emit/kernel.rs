//! The hidden functions that do each def's arithmetic.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{Code, Input, Kernel, Operation, Statement, ValueId};
use statblock_compiler::model::{DefId, RustType, Spelling, Type};

use super::Emitter;
use super::instruction::{INDEX, Writer};
use super::tokens::{index, numbered, word};

/// Clippy objects to more than this, even in generated code.
const MOST_PARAMETERS: usize = 7;

/// Where a kernel is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// For one entity.
    Single,
    /// In a loop that the optimiser may put on vectors.
    Lanes,
    /// In another kernel, which has been told which of those it is.
    Kernel,
    /// In a search, which has a `__carry` for the kernel's carried loop.
    Search,
}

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
        site: Site,
        arguments: impl IntoIterator<Item = TokenStream>,
    ) -> TokenStream {
        let prefix = if site == Site::Search { "carried" } else { "kernel" };
        let (owner, name) = (self.owner(id), numbered(prefix, id.index()));
        let divides =
            self.lowered.kernels[id].as_ref().is_some_and(|kernel| kernel.divides_in_lanes);
        let extra = match site {
            Site::Search => Some(quote!(&mut __carry)),
            Site::Kernel => divides.then(|| quote!(__in_lanes)),
            _ => divides.then(|| (site == Site::Lanes).into_token_stream()),
        };
        let arguments = packed(&arguments.into_iter().chain(extra).collect::<Vec<TokenStream>>());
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
        site: Site,
        place: impl Fn(Input) -> TokenStream,
    ) -> TokenStream {
        let argument = |&input| self.passed(id, input, place(input));
        self.kernel_call(id, site, self.lowered.inputs(id).iter().map(argument))
    }

    /// The kernel and its cold path, for the `impl` of the def's owner.
    pub(super) fn kernel(&self, id: DefId) -> TokenStream {
        let Some(kernel) = &self.lowered.kernels[id] else { return TokenStream::new() };
        let inline =
            if kernel.is_always_inlined() { quote!(#[inline(always)]) } else { quote!(#[inline]) };
        let function = |form, attributes| self.function(id, kernel, form, attributes);
        let mut functions = function(Form::Usual, inline);
        if let Some(wide) = &kernel.wide {
            functions.extend(function(Form::Wide(wide), quote!(#[cold] #[inline(never)])));
        }
        if let Some(carried) = self.carried_loop(id) {
            functions.extend(function(Form::Carried(carried), quote!(#[inline])));
        }
        functions
    }

    /// The loop whose totals a search carries. Totals from before a change of tunables would be stale.
    pub(super) fn carried_loop(&self, id: DefId) -> Option<ValueId> {
        let def = &self.program.defs[id];
        let can_carry = def.domain().is_some() && !(self.is_tuning && def.reads_tunable);
        self.lowered.kernels[id].as_ref()?.carried.filter(|_| can_carry)
    }

    fn function(
        &self,
        id: DefId,
        kernel: &Kernel,
        form: Form<'_>,
        attributes: TokenStream,
    ) -> TokenStream {
        let (def, support) = (&self.program.defs[id], self.support());
        let (prefix, code) = match form {
            Form::Usual => ("kernel", &kernel.code),
            Form::Wide(wide) => ("wide", wide),
            Form::Carried(_) => ("carried", &kernel.code),
        };
        let mut writer = Writer::new(self, kernel, code, def.roller().is_none());
        let parameter = |(position, &input)| {
            let ty = self.input_type(id, input);
            let written = self.ty(ty);
            (numbered("p", position), if ty.is_borrowed() { quote!(&#written) } else { written })
        };
        let mut typed = Vec::from_iter(kernel.inputs.iter().enumerate().map(parameter));
        // The cold path takes them backwards. Given the same tuple, the optimiser would build it before the guards.
        let backwards = packed(&Vec::from_iter(typed.iter().rev().map(|(name, _)| name)));
        match form {
            Form::Wide(_) => typed.reverse(),
            Form::Carried(run) => {
                let totals = code.values[run].operands[2..].iter().step_by(3);
                let types =
                    Vec::from_iter(totals.map(|&total| writer.type_of(code.values[total].repr)));
                typed.push((word("__carry"), quote!(&mut #support::Carry<(#(#types,)*)>)));
                writer.carried = Some(run);
            }
            Form::Usual if kernel.divides_in_lanes => {
                typed.push((word("__in_lanes"), quote!(::core::primitive::bool)));
                writer.site = Site::Kernel;
            }
            Form::Usual => {}
        }
        let (names, types): (Vec<Ident>, Vec<TokenStream>) = typed.into_iter().unzip();
        let parameters = if names.len() > MOST_PARAMETERS {
            quote!((#(#names),*): (#(#types),*))
        } else {
            quote!(#(#names: #types),*)
        };
        let (name, wide) = (numbered(prefix, id.index()), numbered("wide", id.index()));
        let body = writer.block(&code.body, &quote!(Self::#wide(#backwards)));
        let constness = (def.is_const && writer.carried.is_none()).then(|| quote!(const));
        let result = self.ty(&def.result);
        let value = writer.plain(code.result);
        let checks = kernel.inputs.iter().filter_map(|&input| self.copy_check(id, input));
        let by_value = matches!(def.result, Type::Array(..)).then(|| quote!(*));
        let body = quote!(#body #by_value #value);
        let body = if let Form::Wide(_) = form { body } else { self.as_one_roll(id, body) };
        quote!(#attributes #constness fn #name(#parameters) -> #result { #(#checks)* #body })
    }
}

/// The functions that one kernel may need.
#[derive(Clone, Copy)]
enum Form<'a> {
    Usual,
    Wide(&'a Code),
    Carried(ValueId),
}

impl Writer<'_> {
    /// `cold_path` is the call that a guard leaves by.
    pub fn block<'s>(
        &self,
        statements: impl IntoIterator<Item = &'s Statement>,
        cold_path: &TokenStream,
    ) -> TokenStream {
        let own = statements.into_iter().filter(|statement| !self.is_inline(statement.value));
        let mut written = TokenStream::new();
        let condition = |statement: &Statement| {
            let instruction = &self.code.values[statement.value];
            (instruction.operation == Operation::Guard).then(|| instruction.operands[0])
        };
        // Guards that stand together share a branch.
        let is_joined = |earlier: &&Statement, later: &&Statement| {
            condition(earlier).is_some() && condition(later).is_some()
        };
        for run in Vec::from_iter(own).chunk_by(is_joined) {
            if condition(run[0]).is_some() {
                let conditions =
                    run.iter().filter_map(|guard| condition(guard)).map(|holds| self.plain(holds));
                written.extend(quote!(if !(#(#conditions)&*) { return #cold_path; }));
            }
            written.extend(run.iter().map(|statement| self.statement(statement, cold_path)));
        }
        written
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
                self.fold(statement.value, [*count, *counter], totals, body)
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
            _ => {
                let value = self.expression(instruction);
                quote!(let #name = #value;)
            }
        }
    }

    fn fold(
        &self,
        run: ValueId,
        [count, counter]: [ValueId; 2],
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
        let turns = quote! {
            while #counter < #count {
                #body (#(#variables,)*) = (#(#nexts,)*); #counter = #counter.wrapping_add(1);
            }
        };
        if self.carried != Some(run) {
            return quote!(#(let mut #variables = #firsts;)* let mut #counter = #zero; #turns);
        }
        let int = self.type_of(repr);
        quote! {
            let (__done, (#(mut #variables,)*)) = __carry.resume(#count as ::core::primitive::u64, (#(#firsts,)*));
            let mut #counter = __done as #int;
            #turns
            __carry.keep(#counter as ::core::primitive::u64, (#(#variables,)*));
        }
    }
}
