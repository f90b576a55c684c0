//! The indexes into a program's lists, and into a graph's.

use crate::ids::define_id;

define_id!(DefId, SheetId, EnumId, SetId, ForeignId);
define_id!(
    /// A node of a graph. It is always greater than the ids of its operands.
    NodeId
);
