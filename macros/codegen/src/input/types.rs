//! Rust types. The compiler is told only what it can use: a name, an array of one, or a reference.

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::limits::NESTING;
use statblock_compiler::syntax::{Container, ContainerForm, Parse, Parser, Type};
use statblock_compiler::{Diagnostic, Span};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser as _};

use super::flatten::brackets;
use super::host::RustHost;

pub fn ty(host: &RustHost, parser: &mut Parser<'_>) -> Parse<Type> {
    let start = parser.position;
    skip_type(host, parser)?;
    let (end, span) = (parser.position, parser.since(start));
    let nests = |text| matches!(text, "<" | "(" | "[" | "&" | "&&" | "*" | "->");
    if parser.source.tokens(span).filter(|(_, token)| nests(&*token.text)).count() > NESTING {
        // syn's recursion has no limit, and no formula could read such a type.
        return Ok(Type { span, ..Type::default() });
    }

    parser.position = start;
    let (positions, trees): (Vec<_>, TokenStream) =
        parser.until(end, |parser| outline(host, parser)).into_iter().unzip();
    let with_rest = |input: ParseStream<'_>| Ok((input.parse()?, input.parse::<TokenStream>()?));
    let (written, rest) = with_rest.parse2(trees).map_err(|_| {
        Diagnostic::error(span, format!("`{}` is not a type", parser.source.excerpt(span)))
    })?;
    let end = positions.get(positions.len() - rest.into_iter().count()).copied().unwrap_or(end);

    parser.position = start;
    let ty = described(&written, end, parser);
    parser.position = end;
    Ok(ty)
}

/// Describes the type whose tokens run from the parser's position up to `end`.
fn described(written: &syn::Type, end: u32, parser: &mut Parser<'_>) -> Type {
    let mut ty = Type { span: Span::of(parser.position..end), ..Type::default() };
    let referent = match written {
        syn::Type::Reference(syn::TypeReference { lifetime, mutability: None, elem, .. }) => {
            ty.is_reference = lifetime.is_none();
            ty.is_static = lifetime.as_ref().is_some_and(|lifetime| lifetime.ident == "static");
            if !ty.is_reference && !ty.is_static {
                return ty;
            }
            parser.position += if ty.is_static { 3 } else { 1 };
            &**elem
        }
        syn::Type::Reference(syn::TypeReference { lifetime: None, elem, .. }) => {
            return Type { is_roller: is_any_roller(elem), ..ty };
        }
        other => other,
    };
    ty.store_of = store_of(referent).filter(|_| !ty.is_static);
    ty.name = plain_name(referent).filter(|_| !ty.is_static);
    let contents = match referent {
        syn::Type::Array(syn::TypeArray { elem, .. })
        | syn::Type::Slice(syn::TypeSlice { elem, .. }) => {
            parser.position += 1;
            let first = parser.position;
            parser.until(end - 1, |parser| parser.skip_until(|parser| parser.is(";")));
            let item_end = std::mem::replace(&mut parser.position, first);
            if item_end < end - 1 {
                (ty.name, ty.length) = (
                    plain_name(elem).filter(|_| !ty.is_static),
                    Some(Span::of(item_end + 1..end - 1)),
                );
            }
            Some((
                if ty.length.is_some() { ContainerForm::Array } else { ContainerForm::Slice },
                &**elem,
                item_end,
            ))
        }
        _ => generic_container(referent).map(|(form, item)| {
            let marks: &[&str] =
                if matches!(form, ContainerForm::Per(_)) { &["<", ","] } else { &["<"] };
            for mark in marks {
                parser.skip_until(|parser| parser.is(mark));
                parser.skip();
            }
            (form, item, end - 1)
        }),
    };
    ty.container = contents
        .map(|(form, item, end)| Box::new(Container { form, item: described(item, end, parser) }));
    // Text is the one `'static` reference that is not to a list.
    ty.is_static &=
        ty.container.is_some() || plain_name(referent).is_some_and(|name| &*name == "str");
    ty
}

/// Whether it is `impl Roller`, by any path.
fn is_any_roller(ty: &syn::Type) -> bool {
    let syn::Type::ImplTrait(syn::TypeImplTrait { bounds, .. }) = ty else { return false };
    let Some(syn::TypeParamBound::Trait(bound)) = bounds.first() else { return false };
    bounds.len() == 1 && bound.path.segments.last().is_some_and(|last| last.ident == "Roller")
}

/// The form and the item of an `Option`, a `Vec` or a `Per`.
fn generic_container(ty: &syn::Type) -> Option<(ContainerForm, &syn::Type)> {
    let last = path_of(ty)?.segments.last()?;
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };

    let types = arguments
        .args
        .iter()
        .map(|argument| if let syn::GenericArgument::Type(ty) = argument { Some(ty) } else { None })
        .collect::<Option<Vec<_>>>()
        .filter(|_| !arguments.args.trailing_punct())?;
    match (last.ident.to_string().as_str(), types.as_slice()) {
        ("Option", [item]) => Some((ContainerForm::Option, item)),
        ("Vec", [item]) => Some((ContainerForm::Vec, item)),
        ("Per", [key, item]) => Some((ContainerForm::Per(plain_name(key)?), item)),
        _ => None,
    }
}

/// Passes as much as could be the type. Giving syn the rest of the block each time would be quadratic.
fn skip_type(host: &RustHost, parser: &mut Parser<'_>) -> Parse<()> {
    let (start, mut angles) = (parser.position, 0_usize);
    let ends_type = |parser: &Parser<'_>| {
        parser.is_any(&[",", "in", "=", "=>", "{", "where"]) || parser.starts_field()
    };
    while !parser.at_end() && !parser.is(";") && (angles > 0 || !ends_type(parser)) {
        if angles == 1 && parser.is(">=") {
            host.splits.borrow_mut().push(parser.position);
            break;
        }
        angles = (angles + usize::from(parser.is("<"))).saturating_sub(parser.is(">").into());
        parser.skip();
    }
    match angles {
        0 if parser.position > start => Ok(()),
        0 => Err(parser.expected("a type")),
        _ => Err(parser.expected("`>`")),
    }
}

/// The remaining trees with their positions, and with `0` in place of each expression. Parsing those
/// needs syn's `full` feature, which would lengthen the clean build of a small game.
fn outline(host: &RustHost, parser: &mut Parser<'_>) -> Vec<(u32, TokenTree)> {
    let mut outlined = Vec::new();
    while !parser.at_end() {
        let position = parser.position;
        let trees = match host.originals[position as usize].trees.as_slice() {
            [TokenTree::Group(group)] if let Some([open, _]) = brackets(group) => {
                let inside = parser.inside(open, |parser| Ok(outline(host, parser)));
                let inside = match group.delimiter() {
                    Delimiter::Brace => quote!(0),
                    _ => inside.into_iter().flatten().map(|(_, tree)| tree).collect(),
                };
                TokenTree::from(Group::new(group.delimiter(), inside)).into()
            }
            _ if parser.is(";") && parser.peek(1).is_some() => {
                parser.skip_until(|_| false);
                quote!(; 0)
            }
            trees => {
                parser.skip();
                quote!(#(#trees)*)
            }
        };
        outlined.extend(trees.into_iter().map(|tree| (position, tree)));
    }
    outlined
}

fn path_of(ty: &syn::Type) -> Option<&syn::Path> {
    match ty {
        syn::Type::Path(syn::TypePath { qself: None, path, .. }) => Some(path),
        _ => None,
    }
}

/// The last word of a path that has no generic arguments.
fn plain_name(ty: &syn::Type) -> Option<Rc<str>> {
    let segments = &path_of(ty)?.segments;
    let is_plain = segments.iter().all(|segment| segment.arguments.is_none());
    segments.last().filter(|_| is_plain).map(|last| last.ident.unraw().to_string().into())
}

/// The `HeroGroup` of `Modifiers<HeroGroup, 16>`.
fn store_of(ty: &syn::Type) -> Option<Rc<str>> {
    let last = path_of(ty)?.segments.last().filter(|last| last.ident == "Modifiers")?;
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let syn::GenericArgument::Type(groups) = arguments.args.first()? else { return None };
    plain_name(groups)
}
