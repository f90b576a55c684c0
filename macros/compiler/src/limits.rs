//! Every limit that a rule can run into. The manual lists them.

pub const NESTING: usize = 128;
pub const FORMULA_BYTES: usize = 64 * 1024;
/// Rows in a table, terms in a `sum`, and inputs of a progression computed at compile time.
pub const ROWS: usize = 65_536;
/// Terms of sums that are nested in each other, multiplied together.
pub const NESTED_TERMS: usize = 1 << 24;
pub const STATEMENTS: usize = 256;
/// The magnitude of an exact value at run time.
pub const RUN_TIME_BITS: u64 = 512;
/// The numerator or denominator of an exact value at compile time.
pub const COMPILE_TIME_BITS: u64 = 65_536;
/// Compile-time arithmetic for one rule, in steps of about one small operation.
pub const COMPILE_TIME_STEPS: u64 = 8_000_000;
/// Operations in one rule, once its breakpoint sets are written out.
pub const OPERATIONS: usize = 500_000;
/// Stores that one read of a group joins.
pub const JOINED_STORES: usize = 8;
/// The bytes of a tag, which must match the runtime's.
pub const TAG_BYTES: usize = 36;
/// Tags that one read of a group takes.
pub const READ_TAGS: usize = 8;
/// The values that a sheet's modifiers may read.
pub const READABLE_VALUES: usize = 256;
/// The reads of one rule that its explanation shows.
pub const SHOWN_READS: usize = 256;
/// A CSV file or a tuning file.
pub const FILE_BYTES: u64 = 16 * 1024 * 1024;
/// The cells of a workbook's sheet, with the empty ones to the left of others.
pub const WORKBOOK_CELLS: usize = 1 << 22;
/// The formulas in the cells of one table.
pub const FORMULA_CELLS: usize = 10_000;
/// The keys of a group that has a total for each.
pub const GROUP_KEYS: usize = 256;
/// A column this short is copied into each rule that reads it, in the narrowest unit that its data allows.
pub const COPIED_ROWS: usize = 256;
/// The places where one rule rolls, or calls another that does.
pub const ROLLS: usize = 256;
/// The dice of a roll that keeps only some, which must match the runtime's.
pub const CHOSEN_DICE: usize = 1000;
/// The extra rolls of one die that explodes.
pub const EXPLOSIONS: usize = 100;
/// The mistakes that are reported of one file.
pub const FILE_ERRORS: usize = 20;
