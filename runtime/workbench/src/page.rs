//! The page's files, which are built into the program.

use crate::api::Answer;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "index.html" "style.css" "icon.svg" "app.js" "axes.js" "controls.js" "distribution.js" "dom.js"
    "figures.js" "graph.js" "history.js" "inputs.js" "modifier-form.js" "modifiers.js" "odds.js"
    "plot.js" "requests.js" "results.js" "rows.js" "state.js" "tables.js" "tunables.js"
};

pub fn file(name: &str) -> Option<Answer> {
    let name = if name.is_empty() { "index.html" } else { name };
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Answer { media_type, body: text.as_bytes().into() })
}
