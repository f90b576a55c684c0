//! The grammar of formulas, bare or in a string.

use std::rc::Rc;

use super::ast::{Argument, Expr, ExprKind, Name, Notation, Operator, Row};
use super::parser::{Parse, Parser};
use super::source::{CellPlace, Class, Token};
use super::{lexer, literal};
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::{FORMULA_BYTES, ROWS};
use crate::number::{Ratio, Relation};

/// The levels of precedence, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Compare,
    Sum,
    Product,
    Of,
    Unary,
}

impl Level {
    fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Compare,
            Self::Compare => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Of,
            Self::Of | Self::Unary => Self::Unary,
        }
    }
}

enum Infix {
    Chain(Operator, Level),
    Compare(Relation),
}

fn infix(token: &Token) -> Option<Infix> {
    let is = |word| token.is_read_loosely() && token.text.eq_ignore_ascii_case(word);
    Some(match (token.class, &*token.text) {
        (Class::Symbol, "||") => Infix::Chain(Operator::Or, Level::Or),
        (Class::Symbol, "&&") => Infix::Chain(Operator::And, Level::And),
        (Class::Symbol, "+") => Infix::Chain(Operator::Add, Level::Sum),
        (Class::Symbol, "-") => Infix::Chain(Operator::Subtract, Level::Sum),
        (Class::Symbol, "*") => Infix::Chain(Operator::Multiply, Level::Product),
        (Class::Symbol, "/") => Infix::Chain(Operator::Divide, Level::Product),
        (Class::Symbol, "%") => Infix::Chain(Operator::Remainder, Level::Product),
        (Class::Symbol, "<") => Infix::Compare(Relation::Less),
        (Class::Symbol, "<=") => Infix::Compare(Relation::AtMost),
        (Class::Symbol, "==") => Infix::Compare(Relation::Equal),
        (Class::Symbol, "!=") => Infix::Compare(Relation::Unequal),
        (Class::Symbol, ">=") => Infix::Compare(Relation::AtLeast),
        (Class::Symbol, ">") => Infix::Compare(Relation::Greater),
        (Class::Word, word) if word == "of" || is("of") => Infix::Chain(Operator::Of, Level::Of),
        (Class::Word, _) if is("or") => Infix::Chain(Operator::Or, Level::Or),
        (Class::Word, _) if is("and") => Infix::Chain(Operator::And, Level::And),
        _ => return None,
    })
}

impl Parser<'_> {
    /// A whole formula: bare tokens, or one string literal.
    pub fn formula(&mut self) -> Parse<Expr> {
        let is_string = self.peek(0).is_some_and(|token| token.class == Class::Quoted);
        if is_string && !self.in_string() && self.peek(1).and_then(infix).is_none() {
            self.string_formula()
        } else {
            self.operations(Level::Or)
        }
    }

    fn string_formula(&mut self) -> Parse<Expr> {
        let literal = self.quoted()?;
        self.text_formula(literal.text, literal.span, None)
    }

    /// `span` is the string that holds the text, or that names the file whose `cell` does.
    pub(super) fn text_formula(
        &mut self,
        text: Rc<str>,
        span: Span,
        cell: Option<Rc<CellPlace>>,
    ) -> Parse<Expr> {
        if text.len() > FORMULA_BYTES {
            let length = text.len();
            let message =
                format!("this formula has {length} bytes, past the limit of 64 KiB for a string");
            return Err(Diagnostic::error(
                span,
                cell.iter().fold(message, |message, cell| format!("{cell}: {message}")),
            )
            .help("split it into several rules"));
        }
        let tokens = lexer::append(&mut self.source, text, span.first, cell)?;
        let resume = std::mem::replace(&mut self.position, tokens.start);
        let formula = self.until(tokens.end, |parser| {
            parser.refuse_leading_equals()?;
            let formula =
                if parser.starts_let() { parser.block() } else { parser.operations(Level::Or) }?;
            if parser.at_end() {
                Ok(formula)
            } else {
                Err(parser.expected_after_formula("an operator"))
            }
        });
        self.position = resume;
        formula
    }

    pub fn quoted(&mut self) -> Parse<Name> {
        let text = self.source.token(self.position).string.clone();
        let text = text.ok_or_else(|| self.expected("a plain string"))?;
        let name = Name { text, span: self.here(), in_string: true };
        self.skip();
        Ok(name)
    }

    pub fn inner_formula(&mut self) -> Parse<Expr> {
        self.nested(|parser| parser.operations(Level::Or))
    }

    /// A sum or a difference, or anything tighter.
    pub fn terms(&mut self) -> Parse<Expr> {
        self.operations(Level::Sum)
    }

    fn expr(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { span: self.since(start), kind }
    }

    /// Operators from `loosest` up.
    fn operations(&mut self, loosest: Level) -> Parse<Expr> {
        let start = self.position;
        let mut left = self.unary()?;
        self.refuse_percent_sign(&left)?;
        loop {
            if loosest <= Level::Sum
                && let Some(error) = self.bit_operation(&left)
            {
                return Err(error);
            }

            let kind = match self.peek(0).and_then(infix) {
                Some(Infix::Chain(_, level)) if level >= loosest => {
                    let mut rest = Vec::new();
                    while let Some(Infix::Chain(operator, next)) = self.peek(0).and_then(infix)
                        && next == level
                    {
                        let so_far = self.since(start);
                        if let Some(error) = self.floor_division(so_far) {
                            return Err(error);
                        }
                        self.skip();
                        rest.push((operator, self.right_operand(level.tighter())?));
                    }
                    ExprKind::Chain(Box::new(left), rest)
                }
                Some(Infix::Compare(relation)) if Level::Compare >= loosest => {
                    self.skip();
                    let right = self.right_operand(Level::Sum)?;
                    if let Some(Infix::Compare(next)) = self.peek(0).and_then(infix) {
                        return Err(self.chained_comparison(start, &right, next));
                    }
                    ExprKind::Compare(Box::new(left), relation, Box::new(right))
                }
                _ => return Ok(left),
            };
            left = self.expr(start, kind);
        }
    }

    /// A game's stack is smaller than rustc's, so in loaded text these count as a third of a level.
    fn right_operand(&mut self, loosest: Level) -> Parse<Expr> {
        if self.budget.is_limited() && 3 * self.depth + self.open_operators > 4 * self.nesting {
            return Err(self.too_deep());
        }
        self.open_operators += 1;
        let operand = self.operations(loosest);
        self.open_operators -= 1;
        operand
    }

    fn chained_comparison(&mut self, start: u32, middle: &Expr, next: Relation) -> Diagnostic {
        let first = self.source.excerpt(self.since(start));
        let operator = self.here();
        self.skip();
        let last = self
            .right_operand(Level::Sum)
            .map_or("…".into(), |last| self.source.excerpt(last.span));
        let middle = self.source.excerpt(middle.span);
        Diagnostic::error(operator, "comparisons do not chain")
            .help(format!("write `{first} && {middle} {} {last}`", next.symbol()))
    }

    /// The operand of a prefix or of `^`. Brackets count their own level.
    fn operand(&mut self) -> Parse<Expr> {
        if self.is("(") { self.unary() } else { self.nested(Self::unary) }
    }

    pub fn unary(&mut self) -> Parse<Expr> {
        let start = self.position;
        if self.is_word_not() {
            // `NOT level > 5` can only mean the comparison, so the word binds looser than `!`.
            self.skip();
            let operand = self.nested(|parser| parser.operations(Level::Compare))?;
            return Ok(self.expr(start, ExprKind::Not(Box::new(operand))));
        }
        if self.fragment_end().is_some() || !self.is_any(&["-", "!"]) {
            let base = self.postfix()?;
            if !self.eat("^") {
                return Ok(base);
            }
            let exponent = self.operand()?;
            return Ok(self.expr(start, ExprKind::Power(Box::new(base), Box::new(exponent))));
        }
        let is_minus = self.is("-");
        self.skip();
        let operand = Box::new(self.operand()?);
        if is_minus && let ExprKind::Power(base, exponent) = &operand.kind {
            let base = self.source.excerpt(base.span);
            let exponent = self.source.excerpt(exponent.span);
            return Err(Diagnostic::error(self.since(start), "this could mean two things")
                .help(format!("write `-({base} ^ {exponent})` or `(-{base}) ^ {exponent}`")));
        }
        Ok(self
            .expr(start, if is_minus { ExprKind::Negate(operand) } else { ExprKind::Not(operand) }))
    }

    fn is_word_not(&self) -> bool {
        let is_not = |token: &Token| {
            token.class == Class::Word
                && token.is_read_loosely()
                && token.text.eq_ignore_ascii_case("not")
        };
        self.peek(0).is_some_and(is_not) && self.operand_follows() && !self.is_ahead(1, "-")
    }

    /// Tells a keyword from a name that is spelled like one.
    fn operand_follows(&self) -> bool {
        self.peek(1).is_some_and(|next| match next.class {
            Class::Symbol => matches!(&*next.text, "-" | "!" | "::"),
            _ => infix(next).is_none(),
        })
    }

    fn postfix(&mut self) -> Parse<Expr> {
        let start = self.position;
        let mut value = self.primary()?;
        for _ in self.depth..=self.nesting {
            let kind = if self.is("[") {
                let index = self.inside("[", Self::inner_formula)?;
                ExprKind::Index(Box::new(self.with_late_arguments(value)?), Box::new(index))
            } else if self.eat(".") {
                let name = self.name("the name of a field or stat")?;
                let arguments = self.is("(").then(|| self.arguments()).transpose()?;
                let iterates = matches!(&*name.text, "iter" | "into_iter") && self.is(".");
                let name = if iterates { self.iterator_chain(name) } else { name };
                ExprKind::Member(Box::new(value), name, arguments)
            } else {
                return Ok(value);
            };
            value = self.expr(start, kind);
        }
        Err(self.too_deep())
    }

    /// A group's sheets and tags follow its key, as in `ward[element](army)`.
    fn with_late_arguments(&mut self, value: Expr) -> Parse<Expr> {
        let kind = match value.kind {
            ExprKind::Name(name) if self.is("(") => ExprKind::Call(name, self.arguments()?),
            ExprKind::Member(owner, name, None) if self.is("(") => {
                ExprKind::Member(owner, name, Some(self.arguments()?))
            }
            kind => kind,
        };
        Ok(Expr { kind, ..value })
    }

    fn fragment_end(&self) -> Option<u32> {
        self.peek(0)?.fragment_ends.last().copied().filter(|&end| end <= self.end)
    }

    /// An `$e:expr` keeps its grouping. It may also be a range, which the caller reads on with.
    fn fragment(&mut self, end: u32) -> Parse<Expr> {
        let start = self.position;
        self.source.tokens[start as usize].fragment_ends.pop();
        let inner = self.until(end, Self::inner_formula);
        self.source.tokens[start as usize].fragment_ends.push(end);
        let kind = match inner? {
            Expr { kind: ExprKind::Negate(inner), .. } => match inner.kind {
                ExprKind::Number(value, Notation::Whole | Notation::Fraction) if self.eat("%") => {
                    ExprKind::Number(&value / &Ratio::whole(-100), Notation::Percent)
                }
                _ => ExprKind::Negate(inner),
            },
            inner => ExprKind::Parenthesised(Box::new(inner)),
        };
        Ok(self.expr(start, kind))
    }

    fn primary(&mut self) -> Parse<Expr> {
        if let Some(end) = self.fragment_end() {
            return self.fragment(end);
        }
        let start = self.position;
        let kind = match self.peek(0).map(|token| token.class) {
            Some(Class::Number) => self.number()?,
            Some(Class::Quoted) => ExprKind::Quoted(self.quoted()?),
            _ if self.is("(") => {
                ExprKind::Parenthesised(Box::new(self.inside("(", Self::inner_formula)?))
            }
            _ if self.is("[") => self.inside("[", Self::table)?,
            _ if self.is("{") => ExprKind::Parenthesised(Box::new(self.inside("{", Self::block)?)),
            _ if self.is("|") => return Err(self.bars()),
            _ if self.is("if") && self.operand_follows() => self.conditional()?,
            _ if self.is("match") && self.operand_follows() => self.cases()?,
            _ if self.eat("true") => ExprKind::Bool(true),
            _ if self.eat("false") => ExprKind::Bool(false),
            _ if self.is("::") || self.is_ahead(1, "::") => {
                let path = self.path("a name")?;
                if self.is("(") {
                    return Err(self.called_path(start, &path)?);
                }
                ExprKind::Path(path)
            }
            _ => {
                let name = self.name("a number, a name or `(`")?;
                if self.is("(") {
                    ExprKind::Call(name, self.arguments()?)
                } else if self.is("!") && ["(", "[", "{"].iter().any(|open| self.is_ahead(1, open))
                {
                    return Err(self.called_macro(&name));
                } else {
                    ExprKind::Name(name)
                }
            }
        };
        Ok(self.expr(start, kind))
    }

    /// What stands between `every` and `of`.
    pub fn interval(&mut self) -> Parse<Expr> {
        let is_string = self.peek(0).is_some_and(|token| token.class == Class::Quoted);
        if is_string { self.string_formula() } else { self.unary() }
    }

    fn number(&mut self) -> Parse<ExprKind> {
        let token = self.source.token(self.position);
        let is_percentile = token.text.ends_with(['d', 'D']) && self.is_ahead(1, "%");
        let text: Rc<str> =
            if is_percentile { format!("{}%", token.text).into() } else { token.text.clone() };
        let name = Name { text, span: self.here(), in_string: token.in_string() };
        if let Some(dice) = literal::dice(&name.text, name.span) {
            self.position += 1 + u32::from(is_percentile);
            return Ok(ExprKind::Dice(dice?, name));
        }
        if self.budget.is_spent() {
            return Err(self.expected("a shorter text"));
        }
        let (value, notation) =
            literal::number(&self.source.token(self.position).text, self.here())?;
        self.budget.compute(value.bits());
        self.skip();
        Ok(if self.eat("%") {
            ExprKind::Number(&value / &Ratio::whole(100), Notation::Percent)
        } else {
            ExprKind::Number(value, notation)
        })
    }

    pub fn arguments(&mut self) -> Parse<Vec<Argument>> {
        self.inside("(", |parser| parser.list(Self::argument))
    }

    fn argument(&mut self) -> Parse<Argument> {
        let start = self.position;
        if self.is_word_ahead(0) && self.is_ahead(1, "in") && !self.is_any(&["if", "match"]) {
            let variable = self.name("a name")?;
            self.skip();
            let kind = match self.starts_range() {
                true => ExprKind::Over(variable, self.nested(Self::range)?),
                false => ExprKind::Each(variable, Box::new(self.inner_formula()?)),
            };
            return Ok(Argument { name: None, value: self.expr(start, kind) });
        }
        let name = self.label()?;
        Ok(Argument { name, value: self.inner_formula()? })
    }

    /// `name:`, if that comes next.
    pub fn label(&mut self) -> Parse<Option<Name>> {
        if !(self.is_word_ahead(0) && self.is_ahead(1, ":")) {
            return Ok(None);
        }
        let name = self.name("a name")?;
        self.skip();
        Ok(Some(name))
    }

    fn table(&mut self) -> Parse<ExprKind> {
        let mut rows = Vec::new();
        while !self.at_end() {
            if rows.len() == ROWS {
                let message = format!("this table is past the limit of {ROWS} rows");
                return Err(Diagnostic::error(self.here(), message));
            }
            let first = self.inner_formula()?;
            if rows.is_empty() && self.eat(";") {
                self.skip_until(|_| false);
                return Ok(ExprKind::Repeat(Box::new(first)));
            }
            rows.push(if self.eat("=>") {
                Row { key: Some(first), value: self.inner_formula()? }
            } else {
                Row { key: None, value: first }
            });
            if !self.eat(",") && !self.at_end() {
                return Err(self.expected_after_formula("`,` or `=>`"));
            }
        }
        Ok(ExprKind::Table(rows))
    }
}
