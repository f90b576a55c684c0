//! Follows a file by reading it again, which also notices an editor that saves by renaming.

use core::time::Duration;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use super::error::TuningError;
use super::storage::{load_bytes, load_edit, read_bytes};

const INTERVAL: Duration = Duration::from_millis(100);

/// A guard that watches a file until it is dropped.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("balance.toml");
/// let (sender, reports) = std::sync::mpsc::channel();
/// let watcher = statblock::tuning::watch(&path, move |outcome| _ = sender.send(outcome));
/// drop(watcher);
/// // The reports end with the first, which says that the file is missing.
/// assert_eq!(reports.iter().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the file is watched only until this is dropped"]
pub struct Watcher {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

/// [Loads](super::load) a file now, and again on another thread whenever it changes.
///
/// `report` is told how each load went, the first one before this returns. A change is loaded once
/// the file has stayed the same for a tenth of a second. The program's own [saves](super::save) are
/// not loaded, and are reported only if the last report was an error.
///
/// On WebAssembly, which has no threads to watch with, the file is only loaded once.
///
/// ```
/// statblock::stat! { tunable WAVES: i32 in 1..=99 = 10; }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("balance.toml");
/// std::fs::write(&path, "WAVES = 12\n")?;
/// let _watcher = statblock::tuning::watch(&path, |outcome| println!("{outcome:?}"));
/// assert_eq!(WAVES.get(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn watch(
    path: impl Into<PathBuf>,
    mut report: impl FnMut(Result<(), TuningError>) + Send + 'static,
) -> Watcher {
    let path = path.into();
    let (stop, stopped) = mpsc::channel();
    let mut loaded = read_bytes(&path);
    let first = loaded.clone().and_then(|bytes| load_bytes(&path, bytes));
    let mut has_failed = first.is_err();
    report(first);
    let thread = thread::Builder::new().spawn(move || {
        let mut seen = loaded.clone();
        while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let now = read_bytes(&path);
            if now == seen && now != loaded {
                loaded.clone_from(&now);
                let outcome = now
                    .clone()
                    .map_or_else(|error| Some(Err(error)), |bytes| load_edit(&path, &bytes));
                // A save that mends the file is news, though it is not loaded.
                if let Some(outcome) = outcome.or(has_failed.then_some(Ok(()))) {
                    has_failed = outcome.is_err();
                    report(outcome);
                }
            }
            seen = now;
        }
    });
    Watcher { stop, thread: thread.ok() }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // Sending and joining fail only if `report` has panicked.
        _ = self.stop.send(());
        // `report` may drop the watcher, and a thread cannot join itself.
        let other = self.thread.take().filter(|own| own.thread().id() != thread::current().id());
        _ = other.map(JoinHandle::join);
    }
}
