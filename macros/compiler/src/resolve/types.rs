//! Finds what a written type stands for.

use std::rc::Rc;

use crate::diagnostic::Span;
use crate::model::{List, ListForm, Program, RustType, Scalar, SheetId, Spelling, Symbol, Type};
use crate::syntax::{self, Container, ContainerForm, Source};

/// Path types that are plainly not enums.
const NOT_ENUMS: [&str; 7] = ["String", "char", "str", "usize", "isize", "i128", "u128"];

/// `own_sheet` is what `Self` means. Any name that is not a number's is taken for an enum, which rustc then checks.
pub fn resolve_type(
    program: &Program,
    source: &Source,
    ty: &syntax::Type,
    own_sheet: Option<SheetId>,
) -> Type {
    if ty.is_roller {
        return Type::Roller;
    }
    let other = || Type::Other(source.type_text(ty.span).into());
    let scalar_named = |name: &str| match program.symbols.get(name) {
        _ if program.number_type.as_ref().is_some_and(|(_, custom)| *custom.text == *name) => {
            Some(Scalar::CUSTOM)
        }
        Some(&Symbol::Enum(id)) => Some(Scalar::Key(program.key_type(id))),
        _ => {
            program.own_table.filter(|_| name == "Self").map(|id| Scalar::Key(program.key_type(id)))
        }
    };
    let scalar =
        ty.name.as_deref().and_then(|name| Scalar::named(name).or_else(|| scalar_named(name)));
    if let Some(container) = &ty.container
        && (scalar.is_none() || ty.is_reference)
    {
        return contained(program, source, ty, container).unwrap_or_else(other);
    }
    let Some(name) = ty.name.as_ref().filter(|name| !NOT_ENUMS.contains(&&***name)) else {
        return other();
    };
    let span = Span { first: ty.span.first + u32::from(ty.is_reference), ..ty.span };
    let rust = RustType { name: name.clone(), spelling: Spelling::Written(span) };

    match (scalar, ty.length, ty.is_reference) {
        (Some(scalar), None, false) => Type::Scalar(scalar),
        (Some(scalar), Some(_), false) => Type::Array(scalar, rust),
        (None, None, false) => Type::Enum(rust),
        (None, None, true) => {
            match (own_sheet.filter(|_| &**name == "Self"), program.symbols.get(name)) {
                (Some(sheet), _) => program.sheet_type(sheet),
                (None, Some(&Symbol::Sheet(sheet))) => Type::Sheet(Some(sheet), rust),
                _ => Type::Sheet(None, rust),
            }
        }
        _ => other(),
    }
}

/// The type of a field or of a list's item, where a sheet may stand by value.
pub fn resolve_stored(program: &Program, source: &Source, ty: &syntax::Type) -> Type {
    match resolve_type(program, source, ty, None) {
        Type::Enum(rust) if let Some(&Symbol::Sheet(sheet)) = program.symbols.get(&rust.name) => {
            Type::Nested(Some(sheet), rust)
        }
        other => other,
    }
}

fn contained(
    program: &Program,
    source: &Source,
    ty: &syntax::Type,
    container: &Container,
) -> Option<Type> {
    let is_reference = ty.is_reference || ty.is_static;
    let item = match resolve_stored(program, source, &container.item) {
        Type::Other(_) | Type::Sheet(None, _) | Type::Roller => return None,
        Type::Enum(rust) if &*rust.name == "Self" => return None,
        Type::Scalar(scalar) if container.form == ContainerForm::Option => {
            return (scalar != Scalar::CUSTOM && !is_reference).then_some(Type::Optional(scalar));
        }
        item => item,
    };
    let (form, length) = match &container.form {
        ContainerForm::Option => (ListForm::Option, None),
        ContainerForm::Array => {
            (ListForm::Array, ty.length.and_then(|length| known_length(program, source, length)))
        }
        ContainerForm::Vec => (ListForm::Vec, None),
        ContainerForm::Slice => (is_reference.then_some(ListForm::Slice)?, None),
        ContainerForm::Per(key) => {
            let &Symbol::Enum(id) = program.symbols.get(key)? else { return None };
            (ListForm::Per(program.key_type(id)), Some(program.key_type(id).count))
        }
    };
    let (name, written) = (source.type_text(ty.span).into(), Some(ty.span));
    Some(Type::List(Rc::new(List { form, item, length, is_reference, name, written })))
}

/// The length of any array or `Per`, if the compiler can see it.
pub fn length_of(program: &Program, source: &Source, ty: &Type) -> Option<usize> {
    match ty {
        Type::Array(_, rust) => array_length(program, source, rust),
        _ => ty.list()?.length,
    }
}

/// The length of an array of scalars, if the compiler can see it.
pub fn array_length(program: &Program, source: &Source, array: &RustType) -> Option<usize> {
    match array.spelling {
        Spelling::Written(span) => known_length(program, source, source.array_length(span)?),
        Spelling::Mentioned { length, .. } => length,
        Spelling::Imported(_) | Spelling::Dice => None,
    }
}

/// An array's length, if it is a number or one of the block's constants.
fn known_length(program: &Program, source: &Source, length: Span) -> Option<usize> {
    let text = source.excerpt(length);
    match program.symbols.get(text.trim_end_matches(" as usize")) {
        Some(Symbol::Literal(literal)) => literal.value.exact()?.numerator().to_usize(),
        _ => text.parse().ok(),
    }
}
