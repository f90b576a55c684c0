//! The items of a block. A mistake in one does not hide the next.

use super::ast::{
    Block, Body, Constant, Expr, ExprKind, Impl, Import, Name, Preamble, PreambleId, Rule, Struct,
    Tunable, Type,
};
use super::misplaced::ORDINARY_IMPL;
use super::parser::{Host, Parse, Parser};
use super::source::{CellPlace, Class, Source, Token};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Span};

const ITEM_STARTS: [&str; 7] = ["#", "pub", "fn", "struct", "impl", "use", "extern"];

/// A parsed block. An item with a mistake is left out, or is there with an invalid body.
pub struct Parsed {
    pub source: Source,
    pub block: Block,
    pub errors: Vec<Diagnostic>,
    pub(crate) nesting: usize,
    pub(crate) budget: Budget,
}

/// Parses a block of items. The first and last tokens are the braces around it.
pub fn parse(mut tokens: Vec<Token>, host: &dyn Host) -> Parsed {
    // A span must always name a token.
    tokens.resize(tokens.len().max(1), Token::new(Class::Close, "}"));
    let end = tokens.len() as u32 - 1;
    let mut parser = Parser::new(Source { tokens }, 1, end, host);
    let mut block = Block { dialect: host.dialect(&mut parser), ..Block::default() };
    parser.each_item(&mut block, None);
    parser.errors.extend(drop_own_imports(&mut block));
    let Parser { source, errors, nesting, budget, .. } = parser;
    Parsed { source, block, errors, nesting, budget }
}

impl Source {
    /// Parses a cell of a file as a formula. Its spans are reported at the token `file`.
    pub(crate) fn cell_formula(&mut self, text: &str, file: Span, place: CellPlace) -> Parse<Expr> {
        struct NoHost;
        impl Host for NoHost {
            fn preamble(&self, _: &mut Parser<'_>, _: bool) -> (Preamble, bool) {
                (Preamble::new(PreambleId::new(0)), true)
            }

            fn ty(&self, parser: &mut Parser<'_>) -> Parse<Type> {
                Err(parser.expected("a formula"))
            }
        }
        let source = Self { tokens: std::mem::take(&mut self.tokens) };
        let mut parser = Parser::new(source, 0, 0, &NoHost);
        let formula = parser.text_formula(text.into(), file, Some(place.into()));
        *self = parser.source;
        parser.errors.pop().map_or(formula, Err)
    }
}

/// An import of one of the block's own items would wait for ever for the block's own expansion.
fn drop_own_imports(block: &mut Block) -> Vec<Diagnostic> {
    let imports = std::mem::take(&mut block.imports);
    let is_own = |import: &Import| {
        import.path.parents.iter().all(|parent| &*parent.text == "self")
            && block.item_names().any(|name| name == &*import.path.last.text)
    };
    let (own, others): (Vec<_>, Vec<_>) = imports.into_iter().partition(is_own);
    block.imports = others.into();
    let error = |Import { path, .. }: &Import| {
        Diagnostic::error(path.last.span, format!("`{}` is declared in this block", path.last.text))
            .help("remove this import: the items of one block see each other")
    };
    own.iter().map(error).collect()
}

impl Parser<'_> {
    /// Reads the items of a block, or the members of the `impl` that is given.
    fn each_item(&mut self, block: &mut Block, mut owner: Option<&mut Impl>) {
        while !self.at_end() {
            if self.eat(";") {
                continue;
            }
            let error_count = self.errors.len();
            let (preamble, is_enabled) = self.host.preamble(self, owner.is_some());
            if self.at_end() && self.errors.len() > error_count {
                break;
            }
            // An item under a false `cfg` is still parsed, to find its end.
            let start = self.position;
            let mut discarded = Block::default();
            let target = if is_enabled { &mut *block } else { &mut discarded };
            let result = match owner.as_deref_mut() {
                Some(owner) if is_enabled => self.member(preamble, target, owner),
                Some(owner) => {
                    self.member(preamble, target, &mut Impl::new(&owner.preamble, &owner.name))
                }
                None => self.item(preamble, target),
            };
            if self.recover(result).is_none() {
                self.position = start;
                self.skip_item(target);
            }
            // The parts of these have attributes of their own, and are listed one by one.
            if !["struct", "impl", "use", "enum", "table"]
                .contains(&&*self.source.token(start).text)
            {
                let sheet = owner.as_ref().map(|owner| owner.name.clone());
                target.hashed.push((sheet, self.since(start)));
            }
            if !is_enabled {
                self.errors.truncate(error_count);
            }
        }
    }

    fn skip_item(&mut self, block: &mut Block) {
        let (start, is_table) = (self.position, self.starts_enum() && self.is("table"));
        while self.is_any(&["extern", "const", "static", "fn", "struct", "enum", "type"])
            || self.starts_enum()
            || self.starts_group()
            || self.starts_tunable()
        {
            self.skip();
        }
        if self.position > start {
            block.broken.extend(self.name("a name"));
        } else {
            self.skip();
        }
        self.skip_until(|parser| parser.starts_item() || parser.is_any(&[";", "{"]));
        self.eat("{");
        // Its rows follow its columns.
        if is_table && self.is("=") {
            self.skip_until(|parser| parser.starts_item() || parser.is(";"));
        }
    }

    pub fn starts_item(&self) -> bool {
        self.is_any(&ITEM_STARTS)
            || self.starts_rule()
            || self.starts_constant()
            || self.starts_enum()
            || (self.starts_group() || self.starts_tunable()) && self.is_ahead(2, ":")
    }

    pub(super) fn starts_tunable(&self) -> bool {
        self.is("tunable") && self.is_word_ahead(1)
    }

    fn starts_constant(&self) -> bool {
        self.is("const") && self.is_word_ahead(1) && self.is_ahead(2, ":")
    }

    pub(super) fn starts_rule(&self) -> bool {
        self.is("fn") || self.is("const") && self.is_ahead(1, "fn")
    }

    fn item(&mut self, preamble: Preamble, block: &mut Block) -> Parse<()> {
        if let (true, Some(span)) = (self.is_any(&["use", "extern"]), preamble.visibility) {
            self.errors.push(
                Diagnostic::error(
                    span,
                    "this name is only for the block, so it takes no visibility",
                )
                .help("to re-export a rule, write `pub use` outside the block"),
            );
        }
        self.is_in_enum = self.starts_enum();
        if self.is_in_enum {
            self.enumeration(preamble, block)?;
        } else if self.starts_rule() {
            block.free_rules.push(block.rules.push(self.rule(preamble)?));
        } else if self.starts_constant() {
            block.constants.push(self.constant(preamble)?);
        } else if self.starts_tunable() {
            block.tunables.push(self.tunable(preamble)?);
        } else if self.eat("use") {
            let imports = self.imports()?;
            // An import that rustc cannot find loses the whole block, and one with no `;` may be half typed.
            if self.is(";") {
                block.imports.extend(imports);
            } else {
                block.broken.extend(imports.into_iter().map(|import| import.name));
            }
            self.end_of_item();
        } else if self.eat("extern") {
            if self.eat("type") {
                let (start, path) = (self.position, self.path("the name of a type")?);
                block.number_types.push((self.since(start), path.last));
            } else {
                block.externs.push(self.external()?);
            }
            self.end_of_item();
        } else if self.eat("struct") {
            let name = self.plain_name("a sheet")?;
            if !self.is("{") {
                return Err(self.expected("`{`").note("a sheet is a struct with named fields"));
            }
            let fields = self.inside("{", |parser| Ok(parser.fields(&mut block.broken)))?;
            let spans = fields.iter().map(|field| field.span);
            block.hashed.extend(spans.map(|span| (Some(name.clone()), span)));
            block.structs.push(Struct { preamble, name, fields });
        } else if self.eat("impl") {
            if self.is("<") && !block.broken.is_empty() {
                // Its generic struct has been refused already.
                self.skip_until(|parser| parser.is("{"));
                self.skip();
                return Ok(());
            }
            let name = self.plain_name("a sheet")?;
            if self.is_any(&["for", "::"]) {
                return Err(Diagnostic::error(name.span, "only a sheet's stats go in this `impl`")
                    .help("move trait impls and ordinary methods outside the block"));
            }
            let mut item = Impl::new(&preamble, &name);
            self.is_in_enum = !self.declares_struct(&name.text);
            self.inside("{", |parser| {
                parser.each_item(block, Some(&mut item));
                Ok(())
            })?;
            block.impls.push(item);
        } else {
            return Err(self.unknown_item());
        }
        Ok(())
    }

    fn unknown_item(&self) -> Diagnostic {
        if self.is("const") {
            return Diagnostic::error(self.here(), "this is neither a constant nor a `const fn`")
                .help("a constant is written with its type, as in `const CAP: i32 = 99;`");
        }
        let error = self.expected(
            "`fn`, `struct`, `enum`, `table`, `impl`, `const`, `tunable`, `use` or `extern`",
        );
        if self.starts_group() {
            error.help("a group belongs in the `impl` of the sheet that holds its modifiers")
        } else if self.starts_list() {
            error.help("this list belongs in the `impl` of the sheet that holds the modifiers")
        } else if self.is_any(&["type", "static", "mod", "trait"]) {
            error.help("declare this outside the block, as ordinary Rust")
        } else {
            error
        }
    }

    fn member(&mut self, preamble: Preamble, block: &mut Block, owner: &mut Impl) -> Parse<()> {
        if self.starts_group() {
            owner.groups.push(block.groups.push(self.group(preamble)?));
            return Ok(());
        }
        if self.starts_list() {
            return self.name_list(&preamble, owner);
        }
        if self.starts_tunable() {
            return Err(Diagnostic::error(self.here(), "a tunable belongs to no sheet")
                .help("move it out of the `impl`"));
        }
        if !self.starts_rule() {
            let error =
                self.expected("a `group`, or a stat such as `fn damage(&self) -> i32 = …;`");
            let is_rust = self.is_any(&["const", "async", "unsafe"]);
            return Err(if is_rust { error.help(ORDINARY_IMPL) } else { error });
        }
        let (start, error_count) = (self.position, self.errors.len());
        let rule = self.rule(preamble.clone());
        let is_sound = |rule: &Rule| rule.receiver.is_some() && self.errors.len() == error_count;
        if !rule.as_ref().is_ok_and(is_sound)
            && let Some(error) = self.ordinary_method(start)
        {
            self.errors.truncate(error_count);
            self.errors.push(error);
            owner.methods.push((preamble, self.since(start)));
            return Ok(());
        }
        owner.stats.push(block.rules.push(rule?));
        Ok(())
    }

    fn tunable(&mut self, preamble: Preamble) -> Parse<Tunable> {
        self.skip();
        let input = self.input("the name of a tunable")?;
        let value = self.item_value(&input.name);
        Ok(Tunable { preamble, input, value })
    }

    fn constant(&mut self, preamble: Preamble) -> Parse<Constant> {
        self.skip();
        let name = self.name("the name of a constant")?;
        self.skip();
        let ty = self.ty()?;
        Ok(Constant { preamble, ty, value: self.item_value(&name), name })
    }

    /// `= formula;`, or an invalid formula after a mistake in that.
    fn item_value(&mut self, name: &Name) -> Expr {
        let value =
            if self.eat("=") { self.formula() } else { Err(self.expected("`=` and its value")) };
        let Some(value) = self.recover(value) else {
            self.skip_until(|parser| parser.is(";") || parser.starts_item());
            return Expr { span: name.span, kind: ExprKind::Invalid };
        };
        self.end_of_item();
        value
    }

    pub(super) fn plain_name(&mut self, what: &str) -> Parse<Name> {
        let name = self.name(&format!("the name of {what}"));
        if self.is("<") {
            let error = Diagnostic::error(self.here(), format!("{what} cannot be generic"));
            return Err(match (self.is_ahead(1, "'"), what) {
                (true, "a rule") => error.help("leave the lifetime out, as in `hero: &Hero`"),
                (false, "a rule") if self.is_ahead(3, "Roller") => {
                    error.help("take the roller as `rng: &mut impl Roller`")
                }
                (true, _) => {
                    Diagnostic::error(self.here(), format!("{what} cannot have a lifetime"))
                        .help("let it own its data, or borrow it for `'static`")
                }
                _ => error
                    .note("its arithmetic is chosen from the types and ranges that it declares"),
            });
        }
        name
    }

    pub(super) fn end_of_item(&mut self) {
        if !self.eat(";") {
            self.errors.push(self.expected_after_formula("`;`"));
            self.skip_until(Self::starts_item);
        }
    }

    /// A rule up to its body, which is left invalid.
    pub(super) fn signature(&mut self, preamble: Preamble) -> Parse<Rule> {
        let is_const = self.eat("const");
        self.skip();
        let name = self.plain_name("a rule")?;
        let (receiver, parameters) = self.inside("(", Self::parameters)?;
        let result = self.eat("->").then(|| self.ty()).transpose()?;
        let body = Body::Formula(Expr { span: name.span, kind: ExprKind::Invalid });
        Ok(Rule { preamble, is_const, name, receiver, parameters, result, body })
    }

    fn rule(&mut self, preamble: Preamble) -> Parse<Rule> {
        let mut rule = self.signature(preamble)?;
        let body = self.body();
        match self.recover(body) {
            Some(body) => rule.body = body,
            None => self.skip_until(Self::starts_item),
        }
        Ok(rule)
    }

    fn body(&mut self) -> Parse<Body> {
        if self.is("{") {
            return self.braced_body();
        }
        if self.is("in") {
            return Err(Diagnostic::error(self.here(), "a rule's result takes no range")
                .help("hold it with `clamp(x, lo, hi)`, or `clamp lo..=hi;` in a pipeline"));
        }
        if !self.eat("=") {
            return Err(self.expected("`= formula;` or a pipeline in braces"));
        }
        let formula = self.formula()?;
        if !self.eat(";") {
            return Err(self.expected_after_formula("`;`"));
        }
        Ok(Body::Formula(formula))
    }
}
