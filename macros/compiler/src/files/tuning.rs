//! The tuning file that a manifest names, whose values take the place of the declared ones.

use statblock_text::{Mistake, Setting};

use super::{FileError, Files, Position, position};

pub struct Tuned {
    pub path: String,
    pub settings: Vec<Setting>,
    text: String,
}

impl Tuned {
    pub fn position(&self, setting: &Setting) -> Position {
        position(&self.text, setting.bytes.start)
    }
}

impl Files {
    /// An error comes with the path of the file that has it.
    pub fn tuned(&mut self) -> Result<Option<Tuned>, (String, FileError)> {
        let Some(path) = self.tuning_path()? else { return Ok(None) };
        let text = self.text(&path).map_err(|error| (path.clone(), error))?;
        let checked = |all: Vec<Setting>| all.iter().try_for_each(Setting::check).map(|()| all);
        match statblock_text::settings(&text).and_then(checked) {
            Ok(settings) => Ok(Some(Tuned { path, settings, text })),
            Err(Mistake { byte, message }) => {
                Err((path, FileError::at(position(&text, byte), message)))
            }
        }
    }
}
