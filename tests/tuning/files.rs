use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use statblock::tuning::{load, save, set, watch};

use crate::*;

#[test]
fn a_watched_file_is_followed() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("balance.toml");
    let (sender, reports) = mpsc::channel();
    let watcher = watch(&path, move |report| sender.send(report).unwrap());
    assert!(reports.try_recv().unwrap().unwrap_err().to_string().contains("cannot be read"));
    let after = |text: &str| {
        fs::write(folder.path().join("new"), text).unwrap();
        fs::rename(folder.path().join("new"), &path).unwrap();
        (
            reports.recv_timeout(Duration::from_secs(60)).unwrap().map_err(|error| error.line()),
            critical(10),
        )
    };
    assert_eq!(after("CRIT = 2\n"), (Ok(()), 20));
    assert_eq!(after("\nCRIT = 20\n"), (Err(Some(2)), 20));
    assert_eq!(after("\u{feff}CRIT = 3\r\n"), (Ok(()), 30));
    drop(watcher);
    assert!(reports.recv().is_err());
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_means_the_same() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let (path, whole) =
        (folder.path().join("balance.toml"), include_bytes!("../fixtures/tuning-1.toml"));
    for length in 0..whole.len() {
        fs::write(&path, whole).unwrap();
        load(&path).unwrap();
        let before = everything();
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(load(&path).is_ok(), length == whole.len() - 1, "{length}");
        assert_eq!(everything(), before);
    }
}

#[test]
fn a_value_is_given_up_by_making_it_a_comment() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("balance.toml");
    let loaded = |text: &str| {
        fs::write(&path, text).unwrap();
        load(&path).map_err(|error| error.to_string().replace(path.to_str().unwrap(), "FILE"))
    };
    loaded("HARD = true\nCRIT = 2\n").unwrap();
    let advice = "FILE, line 1: this file looks half written: it no longer has `CRIT`; if that is meant, keep the line as a comment, `# CRIT = 2`";
    assert_eq!((loaded("HARD = true # Lower CRIT.\n"), critical(10)), (Err(advice.into()), 20));
    assert_eq!((loaded("HARD = true\n# CRIT = 2\n"), critical(10)), (Ok(()), 15));
}

#[test]
fn saving_changes_only_the_values_that_differ() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let (path, old) = (
        folder.path().join("balance.toml"),
        include_str!("../fixtures/tuning-1.toml").replace('\n', "\r\n"),
    );
    fs::write(&path, &old).unwrap();
    load(&path).unwrap();
    set("CRIT", 3.5).unwrap();
    save(&path).unwrap();
    let new = fs::read_to_string(&path).unwrap();
    assert!(new.starts_with(&old.replace("2.25", "3.5")), "{new}");
    assert_eq!(new.matches('\n').count(), new.matches("\r\n").count());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    fs::write(&path, "CRIT = = 1").unwrap();
    assert_eq!(
        (save(&path).unwrap_err().line(), &*fs::read_to_string(&path).unwrap()),
        (Some(1), "CRIT = = 1")
    );
}

#[test]
fn a_new_file_has_every_tunable_and_loads_back() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("balance.toml");
    for (name, value) in [
        ("GRAVITY", "1e-300"),
        ("DROP_RATE", "0.1"),
        ("SEED", "18446744073709551615"),
        ("GRÖSSE", "-0.000001"),
    ] {
        set(name, value).unwrap();
    }
    let before = everything();
    save(&path).unwrap();
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("\n# What a critical hit is worth.\nCRIT = 1.5\n")
    );
    statblock::tuning::load_str("").unwrap();
    load(&path).unwrap();
    assert_eq!(everything(), before);
}
