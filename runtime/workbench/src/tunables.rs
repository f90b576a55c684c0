//! The program's tunables. They are not part of a build: a change reaches the running game.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use statblock::tuning::{self, TuningError, Watcher};
use statblock::{InputInfo, Value};

use crate::input::Input;

pub struct Tunables {
    file: Option<(PathBuf, Watcher)>,
    /// Why the file was last refused, if it was.
    problem: Arc<Mutex<Option<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// A name and a value.
    set: Option<(String, String)>,
    #[serde(default)]
    save: bool,
}

impl Tunables {
    pub fn new(path: Option<PathBuf>) -> Self {
        let problem: Arc<Mutex<Option<String>>> = Arc::default();
        let (reported, watched): (Arc<Mutex<Option<String>>>, PathBuf) =
            (problem.clone(), path.clone().unwrap_or_default());
        let report = move |loaded: Result<(), TuningError>| {
            if let Ok(mut problem) = reported.lock() {
                // A file that is not there yet is made by the first save.
                *problem = loaded.err().filter(|_| watched.exists()).map(|error| error.to_string());
            }
        };
        Self { file: path.map(|path| (path.clone(), tuning::watch(path, report))), problem }
    }

    pub fn answer(&self, change: &Change) -> Result<Json, String> {
        if let Some((name, value)) = &change.set {
            tuning::set(name, value).map_err(|error| error.to_string())?;
        }
        let problem: Option<String> = self.problem.lock().ok().and_then(|problem| problem.clone());
        match (&self.file, &problem) {
            _ if !change.save => {}
            (None, _) => return Err("give the workbench a file with `.tuning_file(…)`".into()),
            // Saving would lose the values in it that were never loaded.
            (_, Some(problem)) => return Err(format!("mend the file first: {problem}")),
            (Some((path, _)), None) => tuning::save(path).map_err(|error| error.to_string())?,
        }
        let input = |(info, value): (InputInfo, Value)| -> Input {
            Input::plain(info.name().into(), info.name().into(), info, Some(value))
        };
        let mut inputs: Vec<Input> = tuning::all().map(input).collect();
        inputs.dedup_by_key(|input| input.name);
        Ok(
            json!({ "inputs": inputs, "file": self.file.as_ref().map(|(path, _)| path.to_string_lossy()), "problem": problem }),
        )
    }
}
