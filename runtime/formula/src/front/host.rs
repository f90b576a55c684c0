//! The types and attributes of loaded text, which in a macro are Rust's to parse.

use std::cell::RefCell;

use statblock_compiler::syntax::{
    Class, Container, ContainerForm, Dialect, Host, Name, Parse, Parser, Preamble, PreambleId, Type,
};
use statblock_compiler::{Budget, Diagnostic, Lint};

/// These mean something only to generated code, and an item that is copied from a block may have them.
const IGNORED: [&str; 7] =
    ["derive", "inline", "must_use", "never_falls", "never_rises", "repr", "without"];
const HEEDED: [&str; 7] = ["allow", "alias", "default", "doc", "exact_division", "shown", "strict"];

pub struct TextHost {
    pub dialect: Dialect,
    pub nesting: usize,
    pub budget: Budget,
    /// The name of each type that the text mentions.
    pub type_names: RefCell<Vec<Name>>,
}

fn shown(parser: &mut Parser<'_>, preamble: &mut Preamble) -> Parse<()> {
    let word = parser.name("`percent`, `places` or `name`")?;
    let places = parser.peek(1).and_then(|token| token.text.parse().ok());
    match (&*word.text, parser.eat("="), places) {
        ("percent", false, _) => preamble.shown.is_percent = true,
        ("name", true, _) => preamble.shown.name = parser.quoted()?.text,
        ("places", true, Some(places @ ..=6)) => {
            preamble.shown.places = Some(places);
            parser.skip();
        }
        _ => {
            let message = "`shown` takes `percent`, `places = 1` with 0 to 6, and `name = \"…\"`";
            return Err(Diagnostic::error(word.span, message));
        }
    }
    Ok(())
}

/// Only our own warnings matter here.
fn allowed(parser: &mut Parser<'_>, preamble: &mut Preamble) -> Parse<()> {
    let path = parser.path("the name of a warning")?;
    if parser.eat("=") {
        parser.quoted()?;
    } else if matches!(path.parents.as_slice(), [tool] if &*tool.text == "statblock") {
        preamble.allowed.push(Lint::named(&path.last.text, path.last.span)?);
    }
    Ok(())
}

fn attribute(parser: &mut Parser<'_>, preamble: &mut Preamble) -> Parse<()> {
    let name = parser.name("an attribute")?;
    let mut each = |parser: &mut Parser<'_>,
                    read: fn(&mut Parser<'_>, &mut Preamble) -> Parse<()>| {
        parser.inside("(", |parser| parser.list(|parser| read(parser, preamble))).map(drop)
    };
    match &*name.text {
        "shown" => each(parser, shown)?,
        "allow" | "expect" => each(parser, allowed)?,
        "doc" | "alias" => {
            parser.expect("=")?;
            let text = parser.quoted()?;
            match &*name.text {
                "doc" => preamble.add_docs(&text.text),
                _ => preamble.aliases.push((name.span.to(text.span), text)),
            }
        }
        "default" => preamble.marks_default = Some(name.span),
        word if let Some(switch) = preamble.dialect.switch(word) => *switch = true,
        word if IGNORED.contains(&word) => parser.skip_until(|_| false),
        word => {
            let error =
                Diagnostic::error(name.span, format!("loaded text has no attribute `{word}`"));
            return Err(error.suggest(word, HEEDED));
        }
    }
    Ok(())
}

impl TextHost {
    /// A type without any `&` before it.
    fn referent(&self, parser: &mut Parser<'_>) -> Parse<Type> {
        let item = |parser: &mut Parser<'_>| parser.nested(|parser| self.ty(parser));
        if parser.is("[") {
            return parser.inside("[", |parser| {
                let (item, mut length) = (item(parser)?, None);
                if parser.eat(";") {
                    let start = parser.position;
                    parser.terms()?;
                    length = Some(parser.since(start));
                    _ = parser.eat("as") && parser.eat("usize");
                }
                let is_plain = length.is_some() && item.container.is_none() && !item.is_reference;
                let form =
                    if length.is_some() { ContainerForm::Array } else { ContainerForm::Slice };
                let name = item.name.clone().filter(|_| is_plain);
                Ok(Type {
                    name,
                    length,
                    container: Some(Box::new(Container { form, item })),
                    ..Type::default()
                })
            });
        }
        let name = parser.path("a type")?.last;
        let form = match (&*name.text, parser.eat("<")) {
            (_, false) => {
                self.type_names.borrow_mut().push(name.clone());
                return Ok(Type { name: Some(name.text), ..Type::default() });
            }
            ("Option", _) => ContainerForm::Option,
            ("Vec", _) => ContainerForm::Vec,
            ("Per", _) => {
                let key = parser.path("an enum")?.last;
                parser.expect(",")?;
                self.type_names.borrow_mut().push(key.clone());
                ContainerForm::Per(key.text)
            }
            (other, _) => {
                let error =
                    Diagnostic::error(name.span, format!("loaded text has no type `{other}<…>`"));
                return Err(error.suggest(other, ["Option", "Vec", "Per"]));
            }
        };
        let item = item(parser)?;
        parser.close_angle()?;
        Ok(Type { container: Some(Box::new(Container { form, item })), ..Type::default() })
    }
}

impl Host for TextHost {
    fn dialect(&self, parser: &mut Parser<'_>) -> Dialect {
        self.dialect.with(parser.inner_attributes())
    }

    fn preamble(&self, parser: &mut Parser<'_>, _: bool) -> (Preamble, bool) {
        let mut preamble = Preamble::new(PreambleId::new(0));
        while parser.is("#") && parser.is_ahead(1, "[") {
            parser.skip();
            let read = parser.inside("[", |parser| attribute(parser, &mut preamble));
            parser.recover(read);
        }
        if parser.eat("pub") {
            parser.eat("(");
            preamble.is_private = false;
        }
        (preamble, true)
    }

    fn ty(&self, parser: &mut Parser<'_>) -> Parse<Type> {
        let (start, is_borrowed) = (parser.position, parser.eat("&"));
        let is_static = is_borrowed && parser.eat("'") && parser.eat("static");
        let ty = if is_borrowed && parser.eat("mut") {
            parser.expect("impl")?;
            if &*parser.path("`Roller`")?.last.text != "Roller" {
                return Err(Diagnostic::error(parser.since(start), "expected `&mut impl Roller`"));
            }
            Type { is_roller: true, ..Type::default() }
        } else if parser.peek(0).is_some_and(|token| token.class == Class::Word) && is_static {
            Type { name: None, is_static, ..self.referent(parser)? }
        } else {
            Type { is_reference: is_borrowed && !is_static, is_static, ..self.referent(parser)? }
        };
        Ok(Type { span: parser.since(start), ..ty })
    }

    fn limits(&self) -> (usize, Budget) {
        (self.nesting, self.budget.clone())
    }
}
