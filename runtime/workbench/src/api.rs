//! The requests that the page makes, and their answers.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use statblock::__private::lent::Lent;

use crate::axis::Axis;
use crate::breakdown::breakdown;
use crate::distribution::Distribution;
use crate::export;
use crate::odds::{Memory, Oddsmaker};
use crate::rows::{Order, Rows};
use crate::sample::Sample;
use crate::scene::{Build, Scene, shown};
use crate::subject::{Output, Subject};
use crate::summary::Summary;
use crate::sweep::Sweep;
use crate::thresholds::thresholds;
use crate::trial::Trial;
use crate::tunables::Tunables;

const PLOTTED: i64 = 1000;
const EXPORTED: i64 = 65_536;
/// The time that a request may spend on odds. An export may take longer, since no slider waits for it.
const TIME_FOR_ODDS: Duration = Duration::from_secs(1);
const TIME_FOR_EXPORT: Duration = Duration::from_secs(10);

pub struct Api {
    pub subjects: Vec<Subject>,
    /// What a typed formula may call.
    pub rules: Vec<&'static Lent>,
    pub tunables: Tunables,
    pub odds: RefCell<Memory>,
}

pub struct Answer {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    subject: String,
    /// A request has one build, or two to compare.
    builds: Vec<Build>,
    stat: Option<String>,
    input: Option<String>,
    /// The result whose chance is wanted, of a stat that has a chance for each.
    result: Option<String>,
    /// A formula to plot beside the stat.
    #[serde(default)]
    formula: String,
    /// This decides the faces of the explained roll.
    #[serde(default)]
    seed: u64,
    /// How a table's rows are sorted.
    order: Option<Order>,
}

impl From<Json> for Answer {
    fn from(json: Json) -> Self {
        Self { media_type: "application/json", body: json.to_string().into() }
    }
}

impl Answer {
    fn csv(body: Result<Vec<u8>, csv::Error>) -> Result<Self, String> {
        let body = body.map_err(|error| error.to_string())?;
        Ok(Self { media_type: "text/csv; charset=utf-8", body })
    }
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the request cannot be read: {error}"))
}

impl Api {
    /// Answers a request, or returns `None` if there is no such route.
    pub fn answer(&self, route: &str, body: &[u8]) -> Option<Result<Answer, String>> {
        match route {
            "subjects" => Some(Ok(self.subjects.iter().map(described).collect::<Json>().into())),
            "tunables" => Some(
                parsed(body).and_then(|change| self.tunables.answer(&change)).map(Answer::from),
            ),
            "values" | "faults" | "odds" | "thresholds" | "sweep" | "rows" | "csv" => {
                Some(self.about_builds(route, body))
            }
            _ => None,
        }
    }

    fn about_builds(&self, route: &str, body: &[u8]) -> Result<Answer, String> {
        let question = parsed::<Question>(body)?;
        let subject = self.subjects.iter().find(|subject| subject.name == question.subject);
        let subject = subject
            .ok_or_else(|| format!("the workbench has nothing named {:?}", question.subject))?;
        if !(1..=2).contains(&question.builds.len()) {
            return Err("a request has one build, or two".into());
        }
        if route == "faults" {
            let errors = question.builds.iter().map(|build| Scene::errors(subject, build));
            return Ok(json!(errors.collect::<Result<Vec<_>, _>>()?).into());
        }
        let scenes = question.builds.iter().map(|build| Scene::new(subject, build));
        let mut scenes = scenes.collect::<Result<Vec<_>, _>>()?;
        let output = question.stat.map(|name| subject.output(&name)).transpose()?;
        let mut memory = self.odds.borrow_mut();
        let time = if route == "csv" { TIME_FOR_EXPORT } else { TIME_FOR_ODDS };
        let oddsmaker = &mut Oddsmaker::new(&mut memory, time);
        if route == "values" {
            let sample = Sample::Seeded(question.seed);
            let answers = scenes.iter().map(|scene| values(scene, output, sample, oddsmaker));
            return Ok(answers.collect::<Json>().into());
        }
        if route == "rows" || route == "csv" && subject.table.is_some() {
            let rows = Rows::new(&mut scenes[0], question.order, oddsmaker)?;
            return if route == "rows" {
                Ok(rows.json().into())
            } else {
                Answer::csv(export::rows(&rows))
            };
        }
        let output = output.ok_or("the request names no stat")?;
        if route == "odds" {
            let builds =
                Vec::from_iter(scenes.iter().map(|scene| oddsmaker.outcomes(scene, output)));
            return Ok(json!(Distribution::new(&builds, output)).into());
        }
        let figure = question.result.map_or(Ok(0), |result| output.figure(&result))?;
        if route == "thresholds" {
            return Ok(json!(thresholds(&mut scenes[0], output, figure, oddsmaker)?).into());
        }
        let key = question.input.ok_or("the request names no input")?;
        let mut axis = Axis::new(&scenes, subject.input(&key)?)?;
        axis.figure = figure;
        let most = if route == "sweep" { PLOTTED } else { EXPORTED };
        let mut sweep = Sweep::new(&mut scenes, output, &axis, most, oddsmaker)?;
        let typed = Some(&*question.formula).filter(|text| !text.trim().is_empty());
        let trial = typed.map(|text| Trial::new(subject, output, &self.rules, text)).transpose();
        if let Ok(Some(trial)) = &trial {
            sweep.add_trial(trial, &mut scenes, output, &axis)?;
        }
        if route == "sweep" {
            // The stat is still drawn while the formula is half typed.
            let mut json = sweep.json(&axis);
            json["formula_error"] = json!(trial.as_ref().err().map(ToString::to_string));
            json["formula_warnings"] =
                json!(trial.iter().flatten().flat_map(Trial::warnings).collect::<Vec<_>>());
            return Ok(json.into());
        }
        trial.map_err(|error| {
            format!("the formula has a mistake: {}", error.messages()[0].text())
        })?;
        Answer::csv(export::sweep(&key, output, &sweep))
    }
}

fn values(
    scene: &Scene<'_>,
    explained: Option<&Output>,
    sample: Sample,
    oddsmaker: &mut Oddsmaker<'_>,
) -> Json {
    // The chosen stat is worked out however long it takes, and the others share what time is left.
    if let Some(output) = explained {
        _ = oddsmaker.outcomes(scene, output);
    }
    let headlines =
        scene.subject.outputs.iter().map(|output| Summary::of(scene, output, oddsmaker));
    let (values, problems): (Vec<_>, Vec<_>) =
        headlines.map(|headline| (headline.clone().ok(), headline.err())).unzip();
    let ends = (0..scene.texts.len()).map(|input| scene.ends(input)).collect::<Vec<_>>();
    // The chosen stat comes first, in case two stats give one parameter different ranges.
    let used = scene.used(&Vec::from_iter(explained.into_iter().chain(&scene.subject.outputs)));
    let explain =
        |output| scene.explain(output, sample, |each| (breakdown(each), shown(each.value())));
    let (lines, total) = explained.and_then(|output| explain(output).ok()).unzip();
    json!({
        "values": values, "problems": problems, "ends": ends, "used": used, "lines": lines, "total": total,
    })
}

fn described(subject: &Subject) -> Json {
    let mut json = json!(subject);
    for (position, output) in subject.outputs.iter().enumerate() {
        json["outputs"][position]["axis"] = json!(subject.first_axis(output));
        json["outputs"][position]["unseen"] = json!(subject.unseen(output));
    }
    json
}
