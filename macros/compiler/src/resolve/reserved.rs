//! Names that a free rule cannot take, because it is also a macro and a type.

use crate::diagnostic::Diagnostic;
use crate::syntax::Name;

const MACROS: &str = "assert assert_eq assert_matches assert_ne cfg cfg_attr cfg_select column compile_error \
    concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str is_x86_feature_detected line matches module_path option_env panic \
    print println stringify thread_local todo try unimplemented unreachable vec write writeln \
    stat progression breakpoint";

const TYPES: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn is_reserved(name: &str) -> bool {
    is_among(MACROS, name) || is_among(TYPES, name)
}

pub fn refuse_reserved(name: &Name) -> Option<Diagnostic> {
    let text = &*name.text;
    let hidden = match text {
        _ if is_among(MACROS, text) => format!("a macro, and would clash with `{text}!`"),
        _ if is_among(TYPES, text) => format!("a type, and would hide Rust's `{text}`"),
        _ => return None,
    };
    Some(
        Diagnostic::error(name.span, format!("a rule cannot be named `{text}`"))
            .note(format!("a rule's name is also {hidden}"))
            .help(format!("rename it, to `{text}_value` for example")),
    )
}
