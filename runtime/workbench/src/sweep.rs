//! A stat along one input, in each build.

use std::cmp::Reverse;

use serde_json::{Value as Json, json};

use crate::axis::{Axis, Point};
use crate::odds::Oddsmaker;
use crate::scene::Scene;
use crate::subject::Output;
use crate::thresholds::{Crossing, changes};
use crate::trial::Trial;

pub struct Sweep {
    pub ticks: Vec<i64>,
    /// The points of each build, one for each tick.
    pub points: Vec<Vec<Point>>,
    /// The same for a typed formula, if there is one.
    pub trial: Vec<Vec<Point>>,
    pub changes: Vec<Vec<Crossing>>,
    /// The number of ticks that there was no time for.
    pub left_out: usize,
}

impl Sweep {
    pub fn new(
        scenes: &mut [Scene<'_>],
        output: &Output,
        axis: &Axis<'_>,
        most: i64,
        oddsmaker: &mut Oddsmaker<'_>,
    ) -> Result<Self, String> {
        let changes = scenes.iter_mut().map(|scene| changes(scene, output, axis));
        let changes = changes.collect::<Result<Vec<_>, _>>()?;
        let beside = changes.iter().flatten().flat_map(|change| change.tick - 1..=change.tick + 1);
        let beside = beside.filter(|tick| (axis.lo..axis.hi).contains(tick));
        let mut ticks = Vec::from_iter(beside.chain(axis.samples(most)));
        ticks.sort_unstable();
        ticks.dedup();

        // The builds' own values and the ends come first, and the rest go from coarse to fine. So the
        // points are spread along the axis whenever the time runs out.
        let own = scenes.iter().filter_map(|scene| scene.texts[axis.input].parse().ok());
        let first = Vec::from_iter(own.map(|number| axis.tick(number)).chain([axis.hi]));
        let mut turns = Vec::from_iter(ticks.iter().copied().enumerate());
        turns.sort_by_key(|&(row, tick)| {
            Reverse(if first.contains(&tick) { usize::BITS } else { row.trailing_zeros() })
        });
        let mut rows = Vec::new();
        for (_, tick) in turns {
            let row = scenes.iter_mut().map(|scene| axis.point(scene, output, tick, oddsmaker));
            let row = row.collect::<Result<Vec<_>, _>>()?;
            if !row.iter().any(Point::is_late) {
                rows.push((tick, row));
            }
        }
        rows.sort_by_key(|&(tick, _)| tick);

        let points = scenes.iter().map(|_| Vec::new()).collect();
        let left_out = ticks.len() - rows.len();
        let mut sweep = Self { ticks: Vec::new(), points, trial: Vec::new(), changes, left_out };
        for (tick, row) in rows {
            sweep.ticks.push(tick);
            sweep.points.iter_mut().zip(row).for_each(|(points, point)| points.push(point));
        }
        Ok(sweep)
    }

    pub fn add_trial(
        &mut self,
        trial: &Trial,
        scenes: &mut [Scene<'_>],
        output: &Output,
        axis: &Axis<'_>,
    ) -> Result<(), String> {
        for scene in scenes {
            let point = |&tick: &i64| {
                let value = axis.at(scene, tick, |scene| trial.value(scene, output))?;
                Ok(axis.point_of(value, output, tick))
            };
            self.trial.push(self.ticks.iter().map(point).collect::<Result<_, String>>()?);
        }
        Ok(())
    }

    pub fn json(&self, axis: &Axis<'_>) -> Json {
        let mark = |change: &Crossing| json!({ "change": change, "row": self.ticks.binary_search(&change.tick).ok() });
        let marks = self.changes.iter().map(|changes| Json::from_iter(changes.iter().map(mark)));
        json!({
            "points": self.points,
            "trial": self.trial,
            "marks": Vec::from_iter(marks),
            "is_complete": self.ticks.len() as i64 > axis.hi - axis.lo,
            "left_out": self.left_out,
        })
    }
}
