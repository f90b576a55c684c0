//! Shapes that random rules, or reading the manual closely, found the compiler to get wrong.

use statblock::{Roller, stat};

use crate::with;

stat! {
    fn volley(rng: &mut impl Roller, range: i32) -> i32 {
        let arrows = clamp(6 / range, 0, 3);
        require range != 0;
        let hits = dice(arrows, 6, count_from: 4);
        base dice(arrows, 4) + 10 * hits;
    }

    fn drill(rng: &mut impl Roller, days: i32 in 0..=3, pace: i32 in 0..=9) -> i32 =
        sum(day in 1..=days, {
            let laps = sum(lap in 1..=2, { let _weather = 1d4; lap * pace });
            laps * day
        });
}

#[test]
fn an_explanation_keeps_an_inner_loop_that_rolls_inside_the_outer() {
    for (days, total) in [(0, 0), (1, 15), (2, 45)] {
        let faces = vec![1; 2 * days as usize];
        let (explanation, asked) = with(&faces, |rng| drill::explain(rng, days, 5));
        assert_eq!((explanation.value().to_i64(), asked), (total, vec![4; faces.len()]));
        assert!(explanation.to_string().starts_with(&format!("drill = {total}")));
    }
}

#[test]
fn a_roll_after_a_requirement_may_read_an_earlier_let_that_relies_on_it() {
    assert_eq!(with(&[5, 1, 2, 3], |rng| volley(rng, 3)), (15, vec![6, 6, 4, 4]));
    assert_eq!(with(&[], |rng| volley(rng, 0)), (0, vec![]));
}
