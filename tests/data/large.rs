//! Past the sizes at which the generated code changes its shape.

use statblock::{Key, prelude::*};

macro_rules! chained {
    ($first:ident $($stat:ident $earlier:ident)*) => {
        stat! {
            pub enum Parity { Even, Odd }
            pub struct Chain { pub start: Option<i32> }
            impl Chain {
                pub fn $first(&self) -> Option<i32> = start;
                pub fn parity(&self) -> Parity = if $first.unwrap_or(0) % 2 == 0 { Even } else { Odd };
                $(pub fn $stat(&self) -> Option<i32> = match $earlier { Some(v) => Some(v + 1 + int(parity == Odd)), None => None };)*
            }
        }
    };
}

chained!(
    a0 a1 a0 a2 a1 a3 a2 a4 a3 a5 a4 a6 a5 a7 a6 a8 a7 a9 a8
    b0 a9 b1 b0 b2 b1 b3 b2 b4 b3 b5 b4 b6 b5 b7 b6 b8 b7 b9 b8
    c0 b9 c1 c0 c2 c1 c3 c2 c4 c3 c5 c4 c6 c5 c7 c6 c8 c7 c9 c8
    d0 c9 d1 d0 d2 d1 d3 d2 d4 d3 d5 d4 d6 d5 d7 d6 d8 d7 d9 d8
);

stat! {
    pub table Floor { pub depth: i32, pub next: Option<Floor>, pub exits: &'static [Floor] } =
        csv("tests/data/files/floors.csv", key: "id");

    pub fn below(floor: Floor) -> Floor = floor.next.unwrap_or(Floor0);
    pub fn deepest_exit(floor: Floor) -> i32 = max(exit in floor.exits, exit.depth, empty: -1);
}

#[test]
fn a_sheet_of_many_stats_passes_options_and_keys_along() {
    for (start, last) in [(Some(0), Some(39)), (Some(1), Some(79)), (None, None)] {
        let chain = Chain { start };
        assert_eq!(
            (chain.d9(), chain.derived().d9, chain.explain(ChainStat::D9).value()),
            (last, last, last.into())
        );
    }
}

#[test]
fn a_table_of_many_rows_refers_to_itself() {
    assert_eq!(Floor::ALL.len(), 300);
    for (row, &floor) in Floor::ALL.iter().enumerate() {
        assert_eq!((floor.depth(), below(floor).index()), (row as i32 * 1000, (row + 1) % 300));
        assert_eq!(deepest_exit(floor), if row < 3 { -1 } else { (row as i32 / 2) * 1000 });
        assert_eq!(format!("floor-{row}").parse(), Ok(floor));
    }
}
