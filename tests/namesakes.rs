//! Tunables that share a name. They need a program of their own, since they affect every save.

use statblock::tuning::{save, set};

mod a {
    statblock::stat! { pub tunable RATE: i32 in 0..=100 = 5; }
}

mod b {
    statblock::stat! { pub tunable RATE: i32 in 0..=80 = 70; }
}

#[test]
fn they_change_together_and_are_only_saved_alike() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("balance.toml");
    assert!(
        save(&path).unwrap_err().to_string().contains("two tunables are named `RATE`")
            && !path.exists()
    );
    assert!(set("RATE", 90).is_err());
    assert_eq!((a::RATE.get(), b::RATE.get()), (5, 70));
    set("RATE", 9).unwrap();
    save(&path).unwrap();
    assert_eq!((a::RATE.get(), b::RATE.get()), (9, 9));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "version = 1\n\nRATE = 9\n");
}
