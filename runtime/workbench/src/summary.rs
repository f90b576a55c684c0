//! What stands for a stat's value in a tile or a cell.

use serde::Serialize;

use crate::measure::{Measure, figure_text};
use crate::odds::{OUT_OF_TIME, Oddsmaker};
use crate::scene::{Scene, shown};
use crate::subject::Output;

/// A stat with no mean is summed up by this many of its likeliest results.
const NAMED_RESULTS: usize = 3;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Summary {
    /// The value, or if the stat rolls, its mean or its chance.
    Value(String),
    /// Results with their chances, and how many are possible.
    Results { likeliest: Vec<(String, String)>, count: usize },
}

impl Summary {
    pub fn of(
        scene: &Scene<'_>,
        output: &Output,
        oddsmaker: &mut Oddsmaker<'_>,
    ) -> Result<Self, String> {
        let Some(measure) = &output.measure else {
            return Ok(Self::Value(shown(scene.value(output)?)));
        };
        let figures = oddsmaker.figures(scene, output, measure).ok_or(OUT_OF_TIME)??;
        let Measure::Chances { results, .. } = measure else {
            return Ok(Self::Value(figure_text(figures[0])));
        };
        let mut possible =
            Vec::from_iter(results.iter().zip(&*figures).filter(|each| *each.1 > 0.0));
        possible.sort_by(|a, b| b.1.total_cmp(a.1));
        let likeliest = possible.iter().take(NAMED_RESULTS);
        let likeliest =
            likeliest.map(|&(result, &chance)| (result.to_string(), figure_text(chance)));
        Ok(Self::Results { likeliest: likeliest.collect(), count: possible.len() })
    }

    pub fn text(&self) -> String {
        match self {
            Self::Value(text) => text.clone(),
            Self::Results { likeliest, .. } => {
                let each = likeliest.iter().map(|(result, chance)| format!("{result} {chance}"));
                Vec::from_iter(each).join("; ")
            }
        }
    }
}
