//! Attributes and visibility. Most pass through to rustc, and the few that the compiler heeds are read here.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::limits::NESTING;
use statblock_compiler::syntax::{
    Block, Dialect, Field, Name, Parse, Parser, Preamble, PreambleId, PromisedTrend, Shown, Source,
};
use statblock_compiler::{Diagnostic, Lint, Span};
use syn::parse::{ParseStream, Parser as _};
use syn::{Expr, ExprLit, Lit, Meta, MetaNameValue, Visibility};

use super::host::{Packing, RustHost, RustPreamble};

/// The words that make the macro look inside a `cfg_attr`. Any other passes through, since each
/// question to rustc uses up some of its recursion limit.
const HEEDED: [&str; 14] = [
    "cfg",
    "statblock",
    "expect",
    "Default",
    "inline",
    "deprecated",
    "packed",
    "alias",
    "shown",
    "derived",
    "strict",
    "exact_division",
    "never_falls",
    "never_rises",
];

struct Reader<'a> {
    host: &'a RustHost,
    /// Whether the item is a stat or a group. Anywhere else, `alias` may be some derive's attribute.
    is_member: bool,
    is_enabled: bool,
    ours: Preamble,
    rust: RustPreamble,
    /// The positions among the attributes of those that are ours only on some items.
    dialect_attributes: Vec<usize>,
    trend_attributes: Vec<usize>,
}

/// One `#[…]` in the source.
#[derive(Clone, Copy)]
struct Site<'a> {
    source: &'a Source,
    span: Span,
}

impl Site<'_> {
    fn find(self, word: &str) -> Option<Span> {
        let mut tokens = self.source.tokens(self.span);
        tokens
            .find(|(_, token)| **token.string.as_ref().unwrap_or(&token.text) == *word)
            .map(|(span, _)| span)
    }

    fn has_word(self, word: &str) -> bool {
        self.source.tokens(self.span).any(|(_, token)| token.is_word() && *token.text == *word)
    }
}

pub fn preamble(host: &RustHost, parser: &mut Parser<'_>, is_member: bool) -> (Preamble, bool) {
    let ours = Preamble::new(PreambleId::new(host.preambles.borrow().len()));
    let mut reader = Reader {
        host,
        is_member,
        is_enabled: true,
        ours,
        rust: RustPreamble::default(),
        dialect_attributes: Vec::new(),
        trend_attributes: Vec::new(),
    };
    while parser.is("#") && (parser.is_ahead(1, "[") || parser.is_ahead(1, "!")) {
        let start = parser.position;
        parser.skip();
        if parser.eat("!") {
            refuse_inner_attribute(parser, start);
        } else if let ([hash], [TokenTree::Group(body)]) =
            (reader.trees(start), reader.trees(start + 1))
        {
            parser.skip();
            let site = Site { source: &parser.source, span: parser.since(start) };
            let read = reader.attribute(body.stream(), quote!(#hash #body), site, 0);
            parser.recover(read);
        }
    }
    if parser.is("pub") {
        reader.visibility(parser);
    }
    // On a field or a struct, these words may be some derive's.
    if parser.is_any(&["fn", "const", "impl", "table"]) && parser.is_word_ahead(1) {
        let mut ours = reader.dialect_attributes;
        if parser.is("fn") || parser.is_ahead(1, "fn") {
            ours.extend(reader.trend_attributes);
        }
        ours.sort_unstable();
        ours.iter().rev().for_each(|&at| _ = reader.rust.attributes.remove(at));
    }
    host.preambles.borrow_mut().push(reader.rust);
    (reader.ours, reader.is_enabled)
}

/// Several lines of `//!` are one mistake.
fn refuse_inner_attribute(parser: &mut Parser<'_>, start: u32) {
    let is_comment = parser.is_ahead(1, "doc");
    let is_dialect =
        parser.peek(1).is_some_and(|word| Dialect::default().switch(&word.text).is_some());
    parser.eat("[");
    while parser.is("#") && parser.is_ahead(1, "!") && parser.is_ahead(2, "[") {
        parser.position += 2;
        parser.skip();
    }
    let (what, help) = match is_comment {
        true => ("an inner doc comment", "write `//` for a comment, or `///` for the next item"),
        false if is_dialect => {
            ("this attribute after its first item", "move it to the top of the block")
        }
        false => ("an inner attribute", "write `#[…]` on each item that needs it"),
    };
    let error = Diagnostic::error(parser.since(start), format!("a block cannot have {what}"));
    parser.errors.push(error.help(help));
}

pub fn comma_separated(list: &TokenStream) -> Vec<TokenStream> {
    let trees = Vec::from_iter(list.clone());
    let is_comma =
        |tree: &TokenTree| matches!(tree, TokenTree::Punct(mark) if mark.as_char() == ',');
    trees.split(is_comma).filter(|item| !item.is_empty()).map(|item| quote!(#(#item)*)).collect()
}

impl<'a> Reader<'a> {
    fn trees(&self, position: u32) -> &'a [TokenTree] {
        &self.host.originals[position as usize].trees
    }

    fn visibility(&mut self, parser: &mut Parser<'_>) {
        let (start, mut written) = (parser.position, TokenStream::new());
        written.extend(self.trees(start).to_vec());
        parser.skip();
        let scope = if parser.is("(") { self.trees(start + 1) } else { &[] };
        let with_rest =
            |input: ParseStream<'_>| Ok((input.parse()?, input.parse::<TokenStream>()?));
        self.ours.is_private = match with_rest.parse2(quote!(#written #(#scope)*)) {
            Ok((Visibility::Restricted(restricted), _)) => {
                written.extend(scope.to_vec());
                parser.skip();
                restricted.in_token.is_none() && restricted.path.is_ident("self")
            }
            _ => {
                self.rust.is_public = true;
                false
            }
        };
        (self.ours.visibility, self.rust.visibility) = (Some(parser.since(start)), written);
    }

    /// Reads the inside of an attribute. rustc gets `written` if it passes through.
    fn attribute(
        &mut self,
        inside: TokenStream,
        written: TokenStream,
        site: Site<'_>,
        depth: usize,
    ) -> Parse<()> {
        // Another macro may accept what syn does not, and otherwise rustc reports it.
        let Some(meta) = syn::parse2::<Meta>(inside).ok().filter(|_| depth < NESTING) else {
            self.rust.attributes.push(written);
            return Ok(());
        };
        let name = meta.path().get_ident().map(ToString::to_string).unwrap_or_default();
        let items =
            meta.require_list().map(|list| comma_separated(&list.tokens)).unwrap_or_default();
        let text = match &meta {
            Meta::NameValue(MetaNameValue {
                value: Expr::Lit(ExprLit { lit: Lit::Str(text), .. }),
                ..
            }) => Some(text.value()),
            _ => None,
        };
        match (name.as_str(), items.as_slice(), text) {
            ("cfg", [predicate], _) => {
                self.is_enabled &= self.host.holds(predicate);
                return Ok(());
            }
            ("cfg_attr", [predicate, attributes @ ..], _)
                if HEEDED.iter().any(|word| site.has_word(word)) =>
            {
                let holds = self.host.holds(predicate);
                let mut attributes = attributes.iter().filter(|_| holds);
                return attributes.try_for_each(|inner| {
                    self.attribute(inner.clone(), quote!(#[#inner]), site, depth + 1)
                });
            }
            // Lints stay off generated items, so an expectation might never be met.
            ("allow" | "expect", [_, ..], _) if name == "expect" || site.has_word("statblock") => {
                return items.iter().try_for_each(|lint| self.allow(lint, site));
            }
            ("alias", _, Some(alias)) => {
                let span = site.find(&alias).unwrap_or(site.span);
                self.ours
                    .aliases
                    .push((site.span, Name { text: alias.into(), span, in_string: true }));
                if self.is_member {
                    return Ok(());
                }
            }
            ("column" | "split", _, Some(text)) => {
                let value = Some(Name {
                    span: site.find(&text).unwrap_or(site.span),
                    text: text.into(),
                    in_string: true,
                });
                *if name == "column" { &mut self.ours.column } else { &mut self.ours.split } =
                    value;
            }
            // On a field or a struct, a `shown` that is not ours may be some derive's.
            ("shown", [_, ..], _) => match shown(&items) {
                Some(shown) => {
                    self.ours.shown = shown;
                    return Ok(());
                }
                None if self.is_member => {
                    let error = Diagnostic::error(
                        site.span,
                        "`shown` takes `percent`, `places = 1` with 0 to 6, and `name = \"…\"`",
                    );
                    return Err(error.help("write it as in `#[shown(percent, places = 1, name = \"Critical chance\")]`"));
                }
                None => {}
            },
            ("derived", asked, _) => {
                self.rust.for_derived.extend(asked.iter().filter_map(for_derived))
            }
            ("default", [], None) => self.ours.marks_default = Some(site.span),
            ("without", traits, _) => self.ours.without.extend(traits.iter().map(|name| {
                let text = name.to_string();
                Name {
                    span: site.find(&text).unwrap_or(site.span),
                    text: text.into(),
                    in_string: false,
                }
            })),
            ("doc", _, Some(docs)) => self.ours.add_docs(&docs),
            ("derive", ..) if site.has_word("Default") => {
                self.ours.derives_default = site.find("Default")
            }
            ("repr", ..) if let Some(alignment) = items.iter().find_map(packed_alignment) => {
                let attribute = self.rust.attributes.len();
                self.rust.packing = Some(Packing { span: site.span, attribute, alignment });
            }
            (word, ..)
                if matches!(meta, Meta::Path(_))
                    && let Some(switch) = self.ours.dialect.switch(word) =>
            {
                *switch = true;
                self.dialect_attributes.push(self.rust.attributes.len());
            }
            ("never_falls" | "never_rises", ..) if matches!(meta, Meta::Path(_)) => {
                let is_rising = name == "never_falls";
                self.ours.promised_trend = Some(PromisedTrend { span: site.span, is_rising });
                self.trend_attributes.push(self.rust.attributes.len());
            }
            ("inline", ..) => self.rust.sets_inlining = true,
            ("deprecated", ..) => self.rust.is_deprecated = true,
            _ => {}
        }
        self.rust.attributes.push(written);
        Ok(())
    }

    fn allow(&mut self, lint: &TokenStream, site: Site<'_>) -> Parse<()> {
        // What is not a path is the `reason = "…"`.
        let Ok(path) = syn::parse2::<syn::Path>(lint.clone()) else { return Ok(()) };
        match Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()))
            .as_slice()
        {
            [tool, name] if tool == "statblock" => {
                self.ours.allowed.push(Lint::named(name, site.find(name).unwrap_or(site.span))?);
            }
            _ => self.rust.attributes.push(quote!(#[allow(#lint)])),
        }
        Ok(())
    }
}

fn shown(items: &[TokenStream]) -> Option<Shown> {
    let mut shown = Shown::default();
    for item in items {
        let meta = syn::parse2::<Meta>(item.clone()).ok()?;
        let value = match &meta {
            Meta::NameValue(MetaNameValue { value: Expr::Lit(ExprLit { lit, .. }), .. }) => {
                Some(lit)
            }
            Meta::Path(_) => None,
            _ => return None,
        };
        match (meta.path().get_ident()?.to_string().as_str(), value) {
            ("percent", None) => shown.is_percent = true,
            ("places", Some(Lit::Int(places))) => {
                shown.places = Some(places.base10_parse().ok().filter(|places| *places <= 6)?)
            }
            ("name", Some(Lit::Str(name))) => shown.name = name.value().into(),
            _ => return None,
        }
    }
    Some(shown)
}

/// An item of `#[derived(…)]` as an attribute: a derive, unless the struct has that trait anyway, or
/// a derive's own attribute such as `serde(…)`.
fn for_derived(item: &TokenStream) -> Option<TokenStream> {
    let Ok(path) = syn::parse2::<syn::Path>(item.clone()) else { return Some(quote!(#[#item])) };
    let name = &path.segments.last()?.ident;
    (!["Clone", "Copy", "Debug", "Default", "PartialEq"].iter().any(|own| name == own))
        .then(|| quote!(#[derive(#item)]))
}

/// The 2 of `packed(2)`, or 1 for a plain `packed`.
fn packed_alignment(hint: &TokenStream) -> Option<u32> {
    let hint =
        syn::parse2::<Meta>(hint.clone()).ok().filter(|hint| hint.path().is_ident("packed"))?;
    let given =
        hint.require_list().and_then(|list| list.parse_args::<syn::LitInt>()?.base10_parse());
    Some(given.unwrap_or(1))
}

/// The alignment of the types that rules read, and that can need more than one byte.
fn alignment(field: &Field) -> Option<u32> {
    let ty = &field.input.ty;
    match ty.name.as_deref() {
        Some("i16" | "u16") => Some(2),
        Some("i32" | "u32" | "f32") => Some(4),
        Some("i64" | "u64" | "f64" | "Decimal") => Some(8),
        _ => ty.store_of.as_ref().map(|_| 8),
    }
}

/// Refuses each `repr(packed)` that would leave a field unaligned, and drops it so that this error is the only one.
pub fn refuse_packing(block: &Block, host: &RustHost) -> Vec<Diagnostic> {
    let mut preambles = host.preambles.borrow_mut();
    let refusals = block.structs.iter().filter_map(|sheet| {
        let preamble = &mut preambles[sheet.preamble.id.index()];
        let packing = preamble.packing?;
        let field = sheet.fields.iter().find(|field| alignment(field) > Some(packing.alignment))?;
        preamble.attributes.remove(packing.attribute);
        let name = &field.input.name.text;
        Some(
            Diagnostic::error(packing.span, "a sheet cannot be packed")
                .note(format!("`{name}` would be unaligned, and rules take references to it"))
                .help(
                    "remove `packed`, and copy to a packed struct of your own where you need one",
                ),
        )
    });
    refusals.collect()
}
