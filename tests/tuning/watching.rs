use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use statblock::tuning::{save, set, watch};

use crate::{critical, fresh};

#[test]
fn the_games_own_save_is_not_loaded_over_later_changes() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("balance.toml");
    fs::write(&path, "CRIT = 2\n").unwrap();
    let (sender, reports) = mpsc::channel();
    let _watcher = watch(&path, move |report| sender.send(report).unwrap());
    let next_report = |seconds| reports.recv_timeout(Duration::from_secs(seconds)).ok();
    assert_eq!(next_report(0), Some(Ok(())));

    set("CRIT", 3).unwrap();
    save(folder.path().join("./balance.toml")).unwrap();
    set("CRIT", 4).unwrap();
    assert_eq!((next_report(1), critical(10)), (None, 40));

    // A person's edit still counts, even one that goes back to the saved text.
    let saved = fs::read_to_string(&path).unwrap();
    for (text, hit) in [(saved.replace("CRIT = 3", "CRIT = 5"), 50), (saved, 30)] {
        fs::write(folder.path().join("new"), text).unwrap();
        fs::rename(folder.path().join("new"), &path).unwrap();
        assert_eq!((next_report(60), critical(10)), (Some(Ok(())), hit));
    }
}

#[test]
fn a_save_that_mends_the_file_is_reported() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("balance.toml");
    fs::write(&path, "CRIT = 9999\n").unwrap();
    let (sender, reports) = mpsc::channel();
    let _watcher = watch(&path, move |report| sender.send(report).unwrap());
    assert!(reports.recv().unwrap().is_err());
    save(&path).unwrap();
    assert_eq!(reports.recv_timeout(Duration::from_secs(60)), Ok(Ok(())));
}
