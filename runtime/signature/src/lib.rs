//! What an item of a `statblock` block says about itself. Depend on that crate, not on this one.
//!
//! The compiler writes these types, with `S` as `String`. A block that imports the item reads them, and
//! so do the runtime's reflection and explanations, with `S` as `&str`. They travel as one string, which
//! costs a build far less than nested constants would. It is never stored, so it may change in any version.

#![no_std]

pub mod dice;
mod encoding;

use core::fmt::{self, Write};

use encoding::encodable;
pub use encoding::{Decode, Encode, List, Text};

// The items. An importer is not sent their docs, formulas or scripts.
encodable! {
    /// What a block hands to those that import one of its items.
    pub struct Export<S> {
        /// Tells the block from any other.
        block: u64,
        item: Item<S>,
    }

    pub enum Item<S> {
        Rule(rule: Rule<S>),
        Tunable(getter: Rule<S>),
        Constant(ty: Type<S>, value: Number<S>, is_percentage: bool),
        Sheet(sheet: Sheet<S>),
        Enum(known: Enum<S>),
        Set(body: Rule<S>, links: List<S, Rule<S>>, templates: List<S, Template<S>>),
    }

    /// A rule, a progression, a stat or the body of a set.
    #[derive(Default)]
    pub struct Rule<S> {
        name: Text<S>,
        docs: Text<S>,
        /// The type of the result, as written.
        type_name: Text<S>,
        formula: Text<S>,
        /// The parameters after any `&self`.
        parameters: List<S, Input<S>>,
        result: Type<S>,
        /// The range of the result, unless the rule has an error.
        range: Option<Range<S>>,
        /// The range while tunables keep their values, if the rule reads any.
        fixed_range: Option<Range<S>>,
        is_const: bool,
        calls_extern: bool,
        dependencies: List<S, Text<S>>,
        breakpoints: List<S, Breakpoint<S>>,
        script: List<S, Line<S>>,
        shown: Option<Shown<S>>,
    }

    /// A parameter, a field, a group or a tunable.
    #[derive(Default)]
    pub struct Input<S> {
        name: Text<S>,
        docs: Text<S>,
        type_name: Text<S>,
        /// The range as written.
        range: Text<S>,
        /// The least value of the lower bound and the greatest of the upper, or empty where unknown.
        min: Text<S>,
        max: Text<S>,
        /// The names that the range reads.
        dependencies: List<S, Text<S>>,
        ty: Type<S>,
        lower: Limit<S>,
        upper: Limit<S>,
        shown: Option<Shown<S>>,
    }

    /// How a player sees a value, where that is not plainly.
    pub struct Shown<S> {
        name: Text<S>,
        is_percent: bool,
        places: Option<usize>,
    }

    pub struct Sheet<S> {
        ty: RustType<S>,
        docs: Text<S>,
        fields: List<S, Input<S>>,
        groups: List<S, Group<S>>,
        stats: List<S, Rule<S>>,
        readable: List<S, Readable<S>>,
    }

    /// A value that modifiers may read.
    pub enum Readable<S> {
        Listed(reading: Rule<S>),
        Asked(name: Text<S>, ty: Type<S>),
    }

    pub struct Enum<S> {
        ty: RustType<S>,
        docs: Text<S>,
        is_broken: bool,
        rows: List<S, Row<S>>,
        columns: List<S, Column<S>>,
        rules: List<S, Rule<S>>,
    }

    pub struct Row<S> {
        name: Text<S>,
        key: Text<S>,
        aliases: List<S, Text<S>>,
        id: Option<u64>,
    }

    pub struct Column<S> {
        /// It comes first, so that a column can be decoded as an input.
        input: Input<S>,
        /// The range that rules may rely on, unless its data has a mistake.
        values: Option<Range<S>>,
        /// For a tunable column, the range of the cells that were compiled.
        fixed_values: Option<Range<S>>,
        /// For a list of numbers, the range of the items.
        items: Option<Range<S>>,
        /// For a list, the most items that a cell has.
        longest: usize,
    }

    pub struct Group<S> {
        /// It comes first, so that a group can be decoded as an input.
        input: Input<S>,
        /// How many keys it has a total for, or 0, and their enum.
        keys: usize,
        key: Type<S>,
        /// The keyword of its fold.
        fold: Text<S>,
        start: Number<S>,
        /// False for the steps of a `modifiable` stat.
        is_declared: bool,
        /// The positions of the readable values that its modifiers may read.
        reads: List<S, usize>,
    }

    /// The text of a statement.
    pub struct Breakpoint<S> {
        label: Option<Text<S>>,
        caption: Option<Text<S>>,
        condition: Text<S>,
        effects: Text<S>,
    }
}

// What a running game needs to read a table's file again.
encodable! {
    pub struct TableFile<S> {
        table: Text<S>,
        /// The function that reads it.
        format: Text<S>,
        comment: Option<Text<S>>,
        skip_rows: Option<List<S, Text<S>>>,
        is_transposed: bool,
        header: Option<List<S, Text<S>>>,
        part: Option<Text<S>>,
        mark: Option<Text<S>>,
        key: Text<S>,
        variant: Option<Text<S>>,
        id: Option<Text<S>>,
        aliases: Option<Text<S>>,
        headings: List<S, Heading<S>>,
    }

    pub struct Heading<S> {
        name: Text<S>,
        is_text: bool,
        is_optional: bool,
        holds_numbers: bool,
        split: Option<Text<S>>,
        tunable: Option<TunableCells<S>>,
    }

    pub struct TunableCells<S> {
        scalar: Text<S>,
        lo: Number<S>,
        hi: Number<S>,
        range: Option<Text<S>>,
        empty: Option<Number<S>>,
    }
}

// Types and values.
encodable! {
    #[derive(Default)]
    pub enum Type<S> {
        Scalar(name: Text<S>),
        Array(item: List<S, Type<S>>, whole: RustType<S>, length: Option<usize>),
        Enum(ty: RustType<S>),
        /// An enum of a block, which `block` tells from any other of its name.
        Key(ty: RustType<S>, block: u64),
        Nested(ty: RustType<S>, block: Option<u64>),
        /// `parts` are the item, and the key of a `Per`.
        Container(form: Container, name: Text<S>, is_reference: bool, length: Option<usize>, parts: List<S, Type<S>>),
        Sheet(ty: RustType<S>),
        Store,
        Roller,
        Other(name: Text<S>),
        #[default]
        Unknown,
    }

    pub enum Container {
        Option,
        Array,
        Vec,
        Slice,
        Per,
    }

    /// A type that an importer has no path to, and names by its position among the item's.
    pub struct RustType<S> {
        name: Text<S>,
        position: usize,
    }

    /// One end of a declared range.
    #[derive(Default)]
    pub enum Limit<S> {
        #[default]
        Open,
        Constant(value: Number<S>),
        Computed(method: Rule<S>),
        Error,
    }

    pub enum Number<S> {
        Bool(flag: bool),
        Exact(numerator: Text<S>, denominator: Text<S>),
        Float(bits: u64),
    }

    /// The values that a result can have.
    pub enum Range<S> {
        Exact(lo: Option<Number<S>>, hi: Option<Number<S>>, hole: Option<Number<S>>),
        Float(lo: u64, hi: u64, may_be_nan: bool),
        Opaque,
    }
}

// The script of a rule's explanations.
encodable! {
    /// A line that an explanation may show, in terms of the values that the rule records.
    #[derive(Default)]
    pub struct Line<S> {
        kind: LineKind,
        key: Text<S>,
        text: List<S, Piece<S>>,
        caption: Option<Text<S>>,
        /// The keyword of its step, or empty.
        step: Text<S>,
        /// It is left out where this is false.
        when: Option<Operand<S>>,
        value: Option<Operand<S>>,
        before: Option<Operand<S>>,
        times: Option<Operand<S>>,
        /// Whether another statement wins over it, or whether a result saturates.
        beaten: Option<Operand<S>>,
        /// The read of a group whose modifiers follow it.
        read: Option<GroupRead>,
        opens: Option<Opens<S>>,
        shown: Option<Shown<S>>,
        /// The number by which other lines name it among their parts, or 0.
        id: usize,
        /// The inputs and captioned `let`s that its value comes from.
        parts: List<S, usize>,
        /// An input is only read in an arm that is not taken where this is false.
        used: Option<Operand<S>>,
        is_override: bool,
        /// The roll or call whose faces it shows.
        site: Option<usize>,
    }

    /// Which of the recorded sources a line opens from, and the name of its stat if they are just a sheet.
    pub struct Opens<S> {
        first: usize,
        count: usize,
        stat: Text<S>,
    }

    #[derive(Default, PartialEq)]
    pub enum LineKind {
        Input,
        Roll,
        Let,
        Formula,
        Requirement,
        Breakpoint,
        Step,
        Effect,
        Clamp,
        Stage,
        Rounding,
        Saturation,
        /// Only the modifiers of its read are shown.
        #[default]
        Modifiers,
    }

    pub enum Piece<S> {
        Text(text: Text<S>),
        /// The text at the position that the operand gives.
        Choice(position: Option<Operand<S>>, texts: List<S, Text<S>>),
        /// A value, or its name where it was not computed.
        Hole(value: Option<Operand<S>>, when: Option<Operand<S>>, name: Text<S>),
    }

    pub enum Operand<S> {
        Cell(position: usize),
        /// A value as the runtime parses it.
        Constant(text: Text<S>),
    }

    /// Which of the recorded stores and tags a read used, and the offset of its slot from the group's first.
    pub struct GroupRead {
        first: usize,
        count: usize,
        offset: usize,
    }
}

// A set's statements, as operations of the compiler's graph, which an importer copies into its own.
encodable! {
    pub struct Template<S> {
        nodes: List<S, Node<S>>,
        statements: List<S, Statement<S>>,
    }

    pub struct Node<S> {
        kind: usize,
        operands: List<S, usize>,
        op: Op<S>,
    }

    pub enum Op<S> {
        /// An operation that holds no data, by the compiler's number for it.
        Plain(number: usize),
        Const(value: Number<S>),
        Rank(keys: List<S, Number<S>>),
        Lookup(values: List<S, Number<S>>),
        Parameter(position: usize),
        Link(position: usize),
        FloatToInt(ty: Text<S>),
        Counter,
    }

    /// Each number is a node.
    pub struct Statement<S> {
        text: Breakpoint<S>,
        is_open: usize,
        holds: usize,
        times: Option<usize>,
        amounts: List<S, Amount<S>>,
    }

    pub struct Amount<S> {
        step: Text<S>,
        text: Text<S>,
        node: usize,
    }
}
