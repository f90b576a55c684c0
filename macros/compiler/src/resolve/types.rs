//! Finds what a written type stands for.

use crate::diagnostic::Span;
use crate::model::{Program, RustType, Scalar, SheetId, Spelling, Symbol, Type};
use crate::syntax::{self, Source};

/// Path types that are plainly not enums.
const NOT_ENUMS: [&str; 7] = ["String", "char", "str", "usize", "isize", "i128", "u128"];

/// `own_sheet` is what `Self` means. Any name that is not a number's is taken for an enum, which rustc then checks.
pub fn resolve_type(
    program: &Program,
    source: &Source,
    ty: &syntax::Type,
    own_sheet: Option<SheetId>,
) -> Type {
    let other = || Type::Other(source.excerpt(ty.span).into());
    let Some(name) = ty.name.as_ref().filter(|name| !NOT_ENUMS.contains(&&***name)) else {
        return other();
    };
    let span = Span { first: ty.span.first + u32::from(ty.is_reference), ..ty.span };
    let rust = RustType { name: name.clone(), spelling: Spelling::Written(span) };
    let is_custom = program.number_type.as_ref().is_some_and(|(_, custom)| custom.text == *name);
    let scalar = Scalar::named(name).or(is_custom.then_some(Scalar::CUSTOM));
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
