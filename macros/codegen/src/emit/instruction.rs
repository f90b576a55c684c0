//! One lowered instruction as a Rust expression.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{
    Code, Constant, Helper, Instruction, Kernel, Operation, Repr, Table, ValueId,
};
use statblock_compiler::model::{IntType, Scalar, Type};
use statblock_compiler::number::{Int, Precision, Relation, Value};

use super::Emitter;
use super::kernel::Site;
use super::nesting::nested;
use super::tokens::{float_literal, index, int_literal, numbered, primitive, word};

pub const INDEX: Repr = Repr::Int(IntType::U32);

const CUSTOM: Repr = Repr::Float(Precision::Custom);

/// Writes the code of one kernel.
pub struct Writer<'a> {
    pub emitter: &'a Emitter<'a>,
    pub kernel: &'a Kernel,
    pub code: &'a Code,
    /// What the code tells its callees of where they run.
    pub site: Site,
    /// The loop that goes on from `__carry`.
    pub carried: Option<ValueId>,
    is_nested: Vec<bool>,
}

fn comparison(relation: Relation) -> TokenStream {
    match relation {
        Relation::Less => quote!(<),
        Relation::AtMost => quote!(<=),
        Relation::Equal => quote!(==),
        Relation::Unequal => quote!(!=),
        Relation::AtLeast => quote!(>=),
        Relation::Greater => quote!(>),
    }
}

fn custom_function(operation: &Operation) -> Option<&'static str> {
    Some(match operation {
        Operation::Add => "add",
        Operation::Sub => "sub",
        Operation::Mul => "mul",
        Operation::Div => "div",
        Operation::FloatRem => "rem",
        Operation::FloatNeg => "neg",
        Operation::FloatAbs => "abs",
        _ => return None,
    })
}

fn type_name(repr: Repr) -> String {
    match repr {
        Repr::Int(int) => int.to_string(),
        Repr::Float(precision) => precision.name().to_lowercase(),
        Repr::Wide | Repr::TooWide => "wide".into(),
        Repr::Bool | Repr::Array | Repr::Other => "bool".into(),
    }
}

impl<'a> Writer<'a> {
    /// Code whose values are also read by name, as those of a roll or a trace are, does not nest them.
    pub fn new(emitter: &'a Emitter<'a>, kernel: &'a Kernel, code: &'a Code, nests: bool) -> Self {
        let is_nested = if nests { nested(code) } else { vec![false; code.values.len()] };
        Self { emitter, kernel, code, site: Site::Single, carried: None, is_nested }
    }

    pub fn type_of(&self, repr: Repr) -> TokenStream {
        let support = self.emitter.support();
        match repr {
            Repr::Wide => quote!(#support::Wide),
            CUSTOM => self.emitter.scalar(Scalar::CUSTOM),
            _ => primitive(&type_name(repr)),
        }
    }

    fn cast(&self, value: TokenStream, from: Repr, to: Repr) -> TokenStream {
        let target = match (from, to) {
            _ if from == to => return value,
            (_, Repr::Bool | Repr::Array | Repr::Other) => return value,
            _ => self.type_of(to),
        };
        match (from, to) {
            (_, CUSTOM) => self.emitter.custom_of(&quote!(#value as ::core::primitive::f64)),
            (CUSTOM, _) => {
                let runtime = self.emitter.runtime;
                quote!((#runtime::Number::to_f64(#value) as #target))
            }
            (_, Repr::Wide) => quote!(#target::from_i128(#value as ::core::primitive::i128)),
            (Repr::Wide, _) => quote!((#value.to_i128() as #target)),
            _ => quote!((#value as #target)),
        }
    }

    fn constant(&self, constant: &Constant, repr: Repr) -> TokenStream {
        match (constant, repr) {
            (Constant::Int(value), Repr::Int(int)) => int_literal(value, int),
            (Constant::Int(value), Repr::Float(precision)) => {
                float_literal(value.to_i128().unwrap_or_default() as f64, precision)
            }
            (Constant::Int(value), _) => {
                let wide = self.type_of(Repr::Wide);
                let bytes = Literal::byte_string(&value.to_le_bytes());
                quote!((const { #wide::from_le_bytes(#bytes) }))
            }
            (Constant::Float(bits), Repr::Float(precision)) => {
                self.emitter.value(&Value::Float(f64::from_bits(*bits)), Scalar::Float(precision))
            }
            (Constant::Float(bits), _) => self.cast(
                float_literal(f64::from_bits(*bits), Precision::Double),
                Repr::Float(Precision::Double),
                repr,
            ),
            (Constant::Bool(flag), _) => quote!(#flag),
            (Constant::Absent(scalar), _) => self.emitter.zero(&Type::Optional(*scalar)),
        }
    }

    /// Whether the value is written where it is used, with no `let` of its own.
    pub fn is_inline(&self, value: ValueId) -> bool {
        let instruction = &self.code.values[value];
        match instruction.operation {
            _ if self.is_nested[value.index()] => true,
            Operation::Input(_) | Operation::Constant(_) | Operation::Variable(_) => true,
            Operation::Cast => self.code.values[instruction.operands[0]].repr == instruction.repr,
            _ => false,
        }
    }

    /// A value, cast to `repr`.
    pub fn operand(&self, mut value: ValueId, repr: Repr) -> TokenStream {
        while self.code.values[value].operation == Operation::Cast
            && self.is_inline(value)
            && !self.is_nested[value.index()]
        {
            value = self.code.values[value].operands[0];
        }
        let name = match &self.code.values[value].operation {
            Operation::Constant(constant) => return self.constant(constant, repr),
            Operation::Reach(_) => {
                let roller = self.plain(self.code.values[value].operands[0]);
                return quote!(&mut *#roller);
            }
            Operation::Input(input) => {
                numbered("p", self.kernel.inputs.binary_search(input).unwrap_or_default())
            }
            _ if self.is_nested[value.index()] => {
                let (instruction, own) = (&self.code.values[value], self.code.values[value].repr);
                let expression = self.expression(instruction);
                let is_bare =
                    matches!(instruction.operation, Operation::Compare(_) | Operation::Not);
                return self.cast(
                    if is_bare { quote!((#expression)) } else { expression },
                    own,
                    repr,
                );
            }
            _ => numbered("v", value.index()),
        };
        self.cast(name.into_token_stream(), self.code.values[value].repr, repr)
    }

    pub fn plain(&self, value: ValueId) -> TokenStream {
        self.operand(value, self.code.values[value].repr)
    }

    fn truth(&self, value: ValueId) -> Option<bool> {
        match self.code.values[value].operation {
            Operation::Constant(Constant::Bool(flag)) => Some(flag),
            _ => None,
        }
    }

    fn small_int(&self, value: ValueId) -> Option<i128> {
        match &self.code.values[value].operation {
            Operation::Constant(Constant::Int(int)) => int.to_i128(),
            _ => None,
        }
    }

    /// Any instruction that has no blocks.
    pub fn expression(&self, instruction: &Instruction) -> TokenStream {
        let Instruction { operation, operands, working, repr } = instruction;
        let at = |position| self.operand(operands[position], *working);
        let support = || self.emitter.support();
        let (value, natural) = match operation {
            Operation::Compare(relation) => {
                let (a, sign, b) = (at(0), comparison(*relation), at(1));
                return match (working, relation) {
                    (Repr::Wide, _) => quote!(#a.compare(#b) #sign 0),
                    (
                        Repr::Float(Precision::Single | Precision::Double),
                        Relation::Equal | Relation::Unequal,
                    ) => {
                        let support = support();
                        let equal = word(&format!("equal_{}", type_name(*working)));
                        let not = (*relation == Relation::Unequal).then(|| quote!(!));
                        quote!(#not #support::#equal(#a, #b))
                    }
                    _ => quote!(#a #sign #b),
                };
            }
            Operation::Select => return self.select(instruction),
            Operation::Blend => {
                let test = self.plain(operands[0]);
                let int = self.type_of(*working);
                let a = at(1);
                let b = at(2);
                (quote!((#b ^ ((#a ^ #b) & (#test as #int).wrapping_neg()))), *working)
            }
            Operation::Call(_) | Operation::Foreign(_) => return self.call(instruction),
            Operation::Helper(helper) => self.helper(*helper, instruction),
            Operation::ToMillionths => {
                let decimal = self.plain(operands[0]);
                (quote!(#decimal.millionths()), Repr::Int(IntType::I64))
            }
            Operation::ToIndex => {
                let key = self.plain(operands[0]);
                (quote!(#key.__statblock_index()), INDEX)
            }
            Operation::FromIndex(key) => {
                return match &self.code.values[operands[0]].operation {
                    Operation::Constant(Constant::Int(position)) => {
                        self.emitter.variant_at(*key, position.to_usize().unwrap_or(0))
                    }
                    _ => self.emitter.keyed_at(*key, &at(0)),
                };
            }
            Operation::Member(member) => {
                return self.emitter.stored_member(&self.plain(operands[0]), *member);
            }
            Operation::FromMillionths => {
                let (decimal, count) = (self.emitter.scalar(Scalar::Decimal), at(0));
                (quote!(#decimal::from_millionths(#count)), Repr::Other)
            }
            Operation::Table(table) => {
                let support = support();
                let table = self.table(table);
                let row = self.operand(operands[0], INDEX);
                (quote!(#support::item(#table, #row)), *working)
            }
            Operation::Element => {
                let support = support();
                let array = self.plain(operands[0]);
                let row = self.operand(operands[1], INDEX);
                (quote!(#support::item(#array, #row)), *repr)
            }
            Operation::Search(keys) => {
                let support = support();
                let search = word(&format!("rank_{}", type_name(*working)));
                let keys = self.table(keys);
                let x = at(0);
                (quote!(#support::#search(#keys, #x)), INDEX)
            }
            Operation::DivInLanes(precision) => {
                let (support, top, bottom) = (support(), at(0), at(1));
                let function =
                    word(&format!("divide_{}_in_{}", type_name(*working), precision.name()));
                let in_lanes =
                    if self.site == Site::Kernel { quote!(__in_lanes) } else { quote!(false) };
                (quote!(#support::#function(#top, #bottom, #in_lanes)), *working)
            }
            Operation::FromBits => {
                let (float, bits) = (self.type_of(*repr), at(0));
                (quote!(<#float>::from_bits(#bits)), *repr)
            }
            Operation::Sequence => return self.plain(operands[0]),
            Operation::Final | Operation::Guard => (at(1), *working),
            _ => (self.arithmetic(instruction), *working),
        };
        self.cast(value, natural, *repr)
    }

    fn table(&self, table: &Table) -> TokenStream {
        let item = self.type_of(table.repr);
        let length = index(table.items.len());
        let items = table.items.iter().map(|constant| match (constant, table.repr) {
            (Constant::Int(value), Repr::Int(_)) => {
                Literal::i128_unsuffixed(value.to_i128().unwrap_or_default()).into_token_stream()
            }
            _ => self.constant(constant, table.repr),
        });
        quote!({ const __TABLE: &[#item; #length] = &[#(#items),*]; __TABLE })
    }

    fn select(&self, instruction: &Instruction) -> TokenStream {
        let [condition, a, b] = [0, 1, 2].map(|position| instruction.operands[position]);
        let test = self.plain(condition);
        if let (Repr::Int(int), Some(yes), Some(no)) =
            (instruction.repr, self.small_int(a), self.small_int(b))
        {
            // A debug build would branch for an `if`, and mispredict. The optimiser makes the same of both.
            let (ty, literal) =
                (self.type_of(instruction.repr), |bits| int_literal(&Int::Small(bits), int));
            let times = (yes ^ no != 1).then(|| literal(yes ^ no)).into_iter();
            let flips = quote!((#test as #ty) #(.wrapping_mul(#times))*);
            let start = literal(no);
            return if no == 0 { flips } else { quote!((#start ^ #flips)) };
        }
        let yes = self.operand(a, instruction.repr);
        let no = self.operand(b, instruction.repr);
        match (self.truth(a), self.truth(b)) {
            (_, Some(false)) => quote!(#test & #yes),
            (Some(true), _) => quote!(#test | #no),
            _ => quote!(if #test { #yes } else { #no }),
        }
    }

    fn arithmetic(&self, instruction: &Instruction) -> TokenStream {
        let Instruction { operation, operands, working, .. } = instruction;
        let a = self.operand(operands[0], *working);
        let b = operands.get(1).map(|&b| {
            self.operand(b, if *operation == Operation::IntPow { INDEX } else { *working })
        });
        if let (CUSTOM, Some(name)) = (*working, custom_function(operation)) {
            let support = self.emitter.support();
            let function = word(&format!("{name}_number"));
            return quote!(#support::#function(#a, #b));
        }
        let or_zero = |checked| {
            let zero = self.constant(&Constant::Int(0.into()), *working);
            quote! {
                (match #checked { ::core::option::Option::Some(__some) => __some, ::core::option::Option::None => #zero })
            }
        };
        let is_float = matches!(working, Repr::Float(_));
        let has_plain_divisor = *working != Repr::Wide
            && operands.get(1).is_some_and(|&b| matches!(&self.code.values[b].operation, Operation::Constant(Constant::Int(int)) if int.is_positive()));
        match operation {
            Operation::Add if is_float => quote!((#a + #b)),
            Operation::Sub if is_float => quote!((#a - #b)),
            Operation::Mul if is_float => quote!((#a * #b)),
            Operation::Div if is_float || has_plain_divisor => quote!((#a / #b)),
            Operation::FloatRem => quote!((#a % #b)),
            Operation::FloatNeg => quote!((-#a)),
            Operation::FloatAbs => quote!(#a.abs()),
            Operation::Add => quote!(#a.wrapping_add(#b)),
            Operation::Sub => quote!(#a.wrapping_sub(#b)),
            Operation::Mul => quote!(#a.wrapping_mul(#b)),
            Operation::IntPow => quote!(#a.wrapping_pow(#b)),
            Operation::Div => or_zero(quote!(#a.checked_div(#b))),
            Operation::DivFloor => or_zero(quote!(#a.checked_div_euclid(#b))),
            Operation::Isqrt => or_zero(quote!(#a.checked_isqrt())),
            Operation::ShiftRight(shift) => {
                let shift = index(*shift as usize);
                quote!((#a >> #shift))
            }
            Operation::Not => quote!(!#a),
            _ => a,
        }
    }

    fn helper(&self, helper: Helper, instruction: &Instruction) -> (TokenStream, Repr) {
        let support = self.emitter.support();
        let float = type_name(instruction.working);
        let mut arguments = instruction
            .operands
            .iter()
            .map(|&operand| self.operand(operand, instruction.working))
            .collect::<Vec<_>>();
        let mut natural = instruction.working;
        let name = match helper {
            Helper::Math(function) => format!("{}_{float}", function.name()),
            Helper::WholePower => format!("whole_power_{float}"),
            Helper::Round(rounding) => format!("{rounding:?}_{float}").to_lowercase(),
            Helper::Pow | Helper::Min | Helper::Max | Helper::Iroot | Helper::Ilog => {
                format!("{helper:?}_{float}").to_lowercase()
            }
            Helper::Quotient(precision) => {
                natural = Repr::Float(precision);
                format!(
                    "{}ratio_to_{}",
                    if instruction.working == Repr::Wide { "wide_" } else { "" },
                    precision.name()
                )
            }
            Helper::Millionths(rounding) => {
                let rounding = word(&format!("{rounding:?}"));
                natural = Repr::Int(IntType::I64);
                arguments.push(quote!(#support::Rounding::#rounding));
                "float_to_millionths".into()
            }
        };
        let name = word(&name);
        (quote!(#support::#name(#(#arguments),*)), natural)
    }

    fn call(&self, instruction: &Instruction) -> TokenStream {
        let arguments = instruction.operands[1..]
            .iter()
            .map(|&operand| self.plain(operand))
            .collect::<Vec<_>>();
        let (call, result) = match instruction.operation {
            Operation::Foreign(id) => {
                (self.emitter.foreign(id, &arguments), &self.emitter.program.foreigns[id].result)
            }
            Operation::Call(def) => (
                self.emitter.kernel_call(def, self.site, arguments),
                &self.emitter.program.defs[def].result,
            ),
            _ => return TokenStream::new(),
        };
        if self.truth(instruction.operands[0]) == Some(true) {
            return call;
        }
        let is_reached = self.plain(instruction.operands[0]);
        let zero = self.emitter.zero(result);
        quote!(if #is_reached { #call } else { #zero })
    }
}
