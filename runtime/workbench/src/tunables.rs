//! The program's tunables. They are not part of a build: a change reaches the running game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use statblock::__private::{is_as_last_seen, stored_tunables};
use statblock::tuning::{self, TuningError, Watcher};

use crate::input::Input;

pub struct Tunables {
    file: Option<WatchedFile>,
    /// The files of the tables that have tunable columns.
    tables: Vec<WatchedFile>,
}

struct WatchedFile {
    path: PathBuf,
    /// The reason why it was last refused, if it was.
    problem: Arc<Mutex<Option<String>>>,
    _watcher: Watcher,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The name of a tunable to set, and its new value.
    set: Option<(String, String)>,
    #[serde(default)]
    save: bool,
    /// Each name with the value that the page shows for it. A save of any other is refused.
    #[serde(default)]
    shown: Vec<(String, String)>,
}

fn inputs() -> Vec<Input> {
    let mut inputs = Vec::from_iter(tuning::all().map(|(info, value)| {
        Input::scalar(
            info.name().into(),
            info.name().into(),
            info,
            info.type_name().rsplit("::").next().unwrap_or_default(),
            Some(value),
        )
    }));
    inputs.dedup_by_key(|input| input.name);
    inputs
}

impl WatchedFile {
    fn new(path: PathBuf) -> Self {
        let problem = Arc::new(Mutex::new(None));
        let reported = problem.clone();
        let watched = path.clone();
        let report = move |loaded: Result<(), TuningError>| {
            if let Ok(mut problem) = reported.lock() {
                // A file that is not there yet is made by the first save.
                *problem = loaded.err().filter(|_| watched.exists()).map(|error| error.to_string());
            }
        };
        Self { _watcher: tuning::watch(&path, report), path, problem }
    }

    fn problem(&self) -> Option<String> {
        self.problem.lock().ok().and_then(|problem| problem.clone())
    }
}

impl Tunables {
    pub fn new(path: Option<PathBuf>) -> Self {
        let tables = tuning::table_files().map(WatchedFile::new).collect();
        Self { file: path.map(WatchedFile::new), tables }
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    fn problem(&self) -> Option<String> {
        self.file.as_ref().and_then(WatchedFile::problem)
    }

    fn save(&self, shown: &[(String, String)]) -> Result<(), String> {
        let path = self.path().ok_or("give the workbench a file with `.tuning_file(…)`")?;
        // Saving would lose the values in the file that were never loaded.
        if let Some(problem) = self.problem() {
            return Err(format!("mend the file first: {problem}"));
        }
        if !is_as_last_seen(path) {
            return Err("the file has just been edited; check the values, and save again".into());
        }
        let inputs = inputs();
        for (name, value) in shown {
            let now = inputs.iter().find(|input| input.key == *name).map(|input| &input.start);
            if now != Some(value) {
                return Err(format!("`{name}` is no longer {value}; check it, and save again"));
            }
        }
        tuning::save(path).map_err(|error| error.to_string())
    }

    pub fn answer(&self, change: &Change) -> Result<Json, String> {
        if let Some((name, value)) = &change.set {
            tuning::set(name, value).map_err(|error| error.to_string())?;
        }
        if change.save {
            self.save(&change.shown)?;
        }
        let stored = self.path().into_iter().flat_map(stored_tunables);
        let stored = Json::from_iter(stored.map(|(name, value)| (name, value.to_string())));
        let file = self.path().map(Path::to_string_lossy);
        // The page detects a restart by a change in the process id.
        let (problem, process) = (self.problem(), std::process::id());
        Ok(json!({
            "inputs": inputs(), "stored": stored, "file": file, "problem": problem, "process": process,
            "generation": tuning::generation(),
            "table_problems": Vec::from_iter(self.tables.iter().filter_map(WatchedFile::problem)),
        }))
    }
}
