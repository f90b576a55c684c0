//! A front end for plain text, with no rustc and no proc-macro2. Its tokens are parted by spaces,
//! except that brackets and `,;:` part themselves.

use std::ops::Range;

use statblock_compiler::model::BackEnd;
use statblock_compiler::syntax::{
    BlockKind, Class, Host, Parse, Parser, Preamble, PreambleId, Token, Type,
};
use statblock_compiler::{Compiled, Parsed, Settings, Span, parse};

struct PlainTypes;

impl Host for PlainTypes {
    fn preamble(&self, _: &mut Parser<'_>, _: bool) -> (Preamble, bool) {
        (Preamble::new(PreambleId::new(0)), true)
    }

    fn ty(&self, parser: &mut Parser<'_>) -> Parse<Type> {
        let name = parser.name("a type")?;
        let (span, name) = (name.span, Some(name.text));
        Ok(Type { span, name, ..Type::default() })
    }
}

pub struct Text {
    text: String,
    /// The bytes of each token.
    places: Vec<Range<usize>>,
    pub parsed: Parsed,
    pub compiled: Compiled,
}

fn words(text: &str) -> Vec<Range<usize>> {
    let is_mark = |character| "(){}[],;:".contains(character);
    let (mut words, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match first {
            '"' => rest[1..].find('"').unwrap() + 2,
            _ if first == ' ' || is_mark(first) => 1,
            _ => rest.find(|next| next == ' ' || is_mark(next)).unwrap(),
        };
        words.extend((first != ' ').then_some(start..start + length));
        start += length;
    }
    words
}

impl Text {
    pub fn new(items: &str) -> Self {
        Self::with(BlockKind::Stat, &[], items)
    }

    pub fn with(kind: BlockKind, imports: &[String], items: &str) -> Self {
        let text = format!("{{{items}}}");
        let places = words(&text);
        let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
        for (position, word) in places.iter().map(|bytes| &text[bytes.clone()]).enumerate() {
            let token = match word.as_bytes()[0] {
                b'"' => Token::quoted(word, Some(word.trim_matches('"'))),
                b'0'..=b'9' => Token::new(Class::Number, word),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => Token::new(Class::Word, word),
                b'(' | b'[' | b'{' => {
                    open.push(position);
                    Token::new(Class::Open(0), word)
                }
                b')' | b']' | b'}' => {
                    tokens[open.pop().unwrap()].class = Class::Open(position as u32);
                    Token::new(Class::Close, word)
                }
                _ => Token::new(Class::Symbol, word),
            };
            tokens.push(token);
        }
        let mut parsed = parse(tokens, &PlainTypes);
        let settings = Settings {
            kind,
            imports,
            root: None,
            tunables_change: false,
            back_end: BackEnd::Rust,
            explains: true,
        };
        Self { compiled: parsed.compile(&settings), text, places, parsed }
    }

    /// Maps a span back to the text, into a formula string if it is in one.
    pub fn at(&self, span: Span) -> &str {
        if let Some((formula, bytes)) = self.parsed.source.in_string(span) {
            return &formula[bytes];
        }
        let [first, last] = self.parsed.source.given_tokens(span);
        &self.text[self.places[first].start..self.places[last].end]
    }
}
