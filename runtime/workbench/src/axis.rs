//! The values that one input runs through, as whole *ticks*.

use std::rc::Rc;

use serde::Serialize;
use statblock::{Decimal, Value};

use crate::input::{Control, SLIDER_LIMIT};
use crate::measure::figure_text;
use crate::odds::{OUT_OF_TIME, Oddsmaker};
use crate::scene::{Scene, shown};
use crate::subject::Output;

pub struct Axis<'a> {
    pub input: usize,
    pub lo: i64,
    pub hi: i64,
    /// Which figure the points show, of a stat that has a chance for each result.
    pub figure: usize,
    scale: Scale<'a>,
}

enum Scale<'a> {
    Whole,
    Millionths,
    Flag,
    Options(&'a [String]),
}

/// A stat at one tick. The texts are exact, and the floats are for drawing.
#[derive(Serialize)]
pub struct Point {
    pub input: String,
    pub value: String,
    x: f64,
    y: f64,
    /// The reason why a stat that rolls has no value here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// All the figures of a stat that rolls.
    #[serde(skip)]
    pub figures: Option<Rc<[f64]>>,
}

impl Point {
    pub fn is_late(&self) -> bool {
        self.problem.as_deref() == Some(OUT_OF_TIME)
    }
}

impl<'a> Axis<'a> {
    /// Creates an axis that spans the input's slider, and its value in each scene.
    pub fn new(scenes: &[Scene<'a>], input: usize) -> Result<Self, String> {
        let declared = &scenes[0].subject.inputs[input];
        let (scale, last) = match &declared.control {
            Control::Number { is_whole, .. } => {
                (if *is_whole { Scale::Whole } else { Scale::Millionths }, 0)
            }
            Control::Flag => (Scale::Flag, 1),
            Control::Choice { options } if !options.is_empty() => {
                (Scale::Options(options), options.len() - 1)
            }
            _ => return Err(format!("`{}` has no values to run through", declared.label)),
        };
        let mut axis = Self { input, lo: 0, hi: last as i64, figure: 0, scale };
        let reach = |scene: &Scene<'_>| {
            let [lo, hi] = scene.ends(input)?;
            Some([
                lo,
                hi,
                declared
                    .read(&scene.texts[input])
                    .ok()
                    .filter(|value| !value.is_none())
                    .map_or(lo, Value::to_f64),
            ])
        };
        let ticks =
            scenes.iter().filter_map(reach).flatten().map(|end| axis.tick(end)).collect::<Vec<_>>();
        if let Some((&lo, &hi)) = ticks.iter().min().zip(ticks.iter().max()) {
            (axis.lo, axis.hi) = (lo, hi);
        }
        Ok(axis)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.scale, Scale::Whole | Scale::Millionths)
    }

    fn unit(&self) -> f64 {
        if matches!(self.scale, Scale::Millionths) { 1e6 } else { 1.0 }
    }

    pub fn tick(&self, number: f64) -> i64 {
        (number.clamp(-SLIDER_LIMIT, SLIDER_LIMIT) * self.unit()).round() as i64
    }

    fn text(&self, tick: i64) -> String {
        match self.scale {
            Scale::Whole => tick.to_string(),
            Scale::Millionths => Decimal::from_millionths(tick).to_string(),
            Scale::Flag => (tick != 0).to_string(),
            Scale::Options(options) => options[tick as usize].clone(),
        }
    }

    /// Returns both ends, and at most about `most` ticks between: all of them, or round numbers.
    pub fn samples(&self, most: i64) -> Vec<i64> {
        let most = if matches!(self.scale, Scale::Millionths) { most.min(400) } else { most };
        let mut strides =
            (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let stride =
            strides.find(|stride| (self.hi - self.lo) / stride <= most).unwrap_or(i64::MAX);
        let between = (self.lo.div_euclid(stride) + 1..=self.hi.div_euclid(stride))
            .map(|count| count * stride);
        let mut ticks = [self.lo].into_iter().chain(between).chain([self.hi]).collect::<Vec<_>>();
        ticks.dedup();
        ticks
    }

    /// Runs `read` with the input at a tick, and then puts it back.
    pub fn at<T>(
        &self,
        scene: &mut Scene<'_>,
        tick: i64,
        read: impl FnOnce(&Scene<'_>) -> Result<T, String>,
    ) -> Result<T, String> {
        let before = scene.texts[self.input].clone();
        scene.set(self.input, &self.text(tick))?;
        let result = read(scene);
        // A sheet may start with a value that cannot be typed, such as NaN.
        _ = scene.set(self.input, &before);
        result
    }

    pub fn point(
        &self,
        scene: &mut Scene<'_>,
        output: &Output,
        tick: i64,
        oddsmaker: &mut Oddsmaker<'_>,
    ) -> Result<Point, String> {
        let (input, x) = (self.text(tick), tick as f64 / self.unit());
        if let Some(measure) = output.measure.as_ref().filter(|_| output.problem.is_none()) {
            let figures =
                self.at(scene, tick, |scene| Ok(oddsmaker.figures(scene, output, measure)))?;
            let figures = figures.unwrap_or_else(|| Err(OUT_OF_TIME.into()));
            let (problem, figures) = (figures.clone().err(), figures.ok());
            let y = figures.as_ref().map(|figures| figures[self.figure]);
            let value = y.map(figure_text).unwrap_or_default();
            return Ok(Point { input, value, x, y: y.unwrap_or(f64::NAN), problem, figures });
        }
        let value = self.at(scene, tick, |scene| scene.value(output))?;
        Ok(self.point_of(value, output, tick))
    }

    pub fn point_of(&self, value: Value, output: &Output, tick: i64) -> Point {
        let (input, x) = (self.text(tick), tick as f64 / self.unit());
        // A variant is drawn at its position among the others.
        let position = output
            .callable
            .result
            .keys
            .zip(value.as_text())
            .and_then(|(keys, key)| keys.find(key).ok());
        let y = position.map_or(value.to_f64(), |position| position as f64);
        Point { input, value: shown(value), x, y, problem: None, figures: None }
    }
}
