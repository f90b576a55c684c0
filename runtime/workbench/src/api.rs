//! The requests that the page makes, and their answers.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use statblock::{Explanation, Line};

use crate::axis::{Axis, Point};
use crate::export;
use crate::scene::{Build, Scene, shown};
use crate::subject::{Output, Subject};
use crate::thresholds::{Crossing, changes, thresholds};
use crate::tunables::Tunables;

const PLOTTED: i64 = 1000;
const EXPORTED: i64 = 65_536;

pub struct Api {
    pub subjects: Vec<Subject>,
    pub tunables: Tunables,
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
}

impl From<Json> for Answer {
    fn from(json: Json) -> Self {
        Self { media_type: "application/json", body: json.to_string().into() }
    }
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the request cannot be read: {error}"))
}

fn breakdown(explanation: &Explanation<'_>) -> Json {
    let row = |line: Line<'_>| {
        json!({
            "kind": line.kind().name(),
            "status": line.status().name(),
            "text": line.text().to_string(),
            "amount": line.__amount().to_string(),
            "running": line.__running().to_string(),
            "note": line.__note().to_string(),
        })
    };
    explanation.lines().map(row).collect()
}

struct Sweep {
    ticks: Vec<i64>,
    /// The points of each build, one for each tick.
    points: Vec<Vec<Point>>,
    changes: Vec<Vec<Crossing>>,
}

impl Sweep {
    fn new(
        scenes: &mut [Scene<'_>],
        output: &Output,
        axis: &Axis<'_>,
        most: i64,
    ) -> Result<Self, String> {
        let changes = scenes.iter_mut().map(|scene| changes(scene, output, axis));
        let changes = changes.collect::<Result<Vec<_>, _>>()?;
        let beside = changes.iter().flatten().flat_map(|change| change.tick - 1..=change.tick + 1);
        let beside = beside.filter(|tick| (axis.lo..axis.hi).contains(tick));
        let mut ticks = Vec::from_iter(beside.chain(axis.samples(most)));
        ticks.sort_unstable();
        ticks.dedup();
        let points = scenes
            .iter_mut()
            .map(|scene| ticks.iter().map(|&tick| axis.point(scene, output, tick)).collect());
        Ok(Self { points: points.collect::<Result<_, String>>()?, ticks, changes })
    }

    fn json(&self, axis: &Axis<'_>) -> Json {
        let mark = |change: &Crossing| json!({ "change": change, "row": self.ticks.binary_search(&change.tick).ok() });
        let marks = self.changes.iter().map(|changes| Json::from_iter(changes.iter().map(mark)));
        let marks = Vec::from_iter(marks);
        json!({ "points": self.points, "marks": marks, "is_complete": self.ticks.len() as i64 > axis.hi - axis.lo })
    }
}

impl Api {
    /// Answers a request, or returns `None` if there is no such route.
    pub fn answer(&self, route: &str, body: &[u8]) -> Option<Result<Answer, String>> {
        match route {
            "subjects" => Some(Ok(self.subjects.iter().map(described).collect::<Json>().into())),
            "tunables" => Some(
                parsed(body).and_then(|change| self.tunables.answer(&change)).map(Answer::from),
            ),
            "values" | "faults" | "thresholds" | "sweep" | "csv" => {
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
        if route == "values" {
            return Ok(scenes.iter().map(|scene| values(scene, output)).collect::<Json>().into());
        }
        let output = output.ok_or("the request names no stat")?;
        if route == "thresholds" {
            return Ok(json!(thresholds(&mut scenes[0], output)?).into());
        }
        let key = question.input.ok_or("the request names no input")?;
        let axis = Axis::new(&scenes, subject.input(&key)?)?;
        if route == "sweep" {
            return Ok(Sweep::new(&mut scenes, output, &axis, PLOTTED)?.json(&axis).into());
        }
        let Sweep { ticks, points, changes } = Sweep::new(&mut scenes, output, &axis, EXPORTED)?;
        let builds: &[&str] = if points.len() == 1 { &[""] } else { &[" (A)", " (B)"] };
        let titles = [output.name, "breakpoints"]
            .into_iter()
            .flat_map(|title| builds.iter().map(move |build| format!("{title}{build}")));
        let header = Vec::from_iter([key].into_iter().chain(titles));
        let body =
            export::csv(&header, &ticks, &points, &changes).map_err(|error| error.to_string())?;
        Ok(Answer { media_type: "text/csv; charset=utf-8", body })
    }
}

fn values(scene: &Scene<'_>, explained: Option<&Output>) -> Json {
    let outputs = scene.subject.outputs.iter();
    let values = Vec::from_iter(outputs.map(|output| scene.value(output).ok().map(shown)));
    let ends = (0..scene.texts.len()).map(|input| scene.ends(input)).collect::<Vec<_>>();
    // The chosen stat comes first, in case two stats give one parameter different ranges.
    let used = scene.used(&Vec::from_iter(explained.into_iter().chain(&scene.subject.outputs)));
    let lines = explained.and_then(|output| scene.explain(output, breakdown).ok());
    json!({ "values": values, "ends": ends, "used": used, "lines": lines })
}

fn described(subject: &Subject) -> Json {
    let mut json = json!(subject);
    for (position, output) in subject.outputs.iter().enumerate() {
        json["outputs"][position]["axis"] = json!(subject.first_axis(output));
        json["outputs"][position]["unseen"] = json!(subject.unseen(output));
    }
    json
}
