/// Keeps traits such as [`Sheet`](crate::Sheet) to generated types, so that they can gain methods.
pub trait Generated {}
