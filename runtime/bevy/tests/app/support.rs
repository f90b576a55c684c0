//! Apps, their folders of assets, and what they log.

use std::fs;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use statblock_bevy::Derived;
use tempfile::TempDir;

use crate::Hero;

/// Each frame takes one tick of the 64 in a second.
pub fn app<Marker>(plugins: impl bevy_app::Plugins<Marker>) -> App {
    // However few cores there are, this leaves several threads for systems.
    let threads = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(6) };
    let mut app = App::new();
    app.add_plugins((threads, TimePlugin, plugins));
    set_frame_rate(&mut app, 64);
    app.update();
    app
}

pub fn set_frame_rate(app: &mut App, frames: u32) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        Time::<Fixed>::default().timestep() * 64 / frames,
    ));
}

pub fn hero(app: &mut App, entity: Entity) -> Mut<'_, Hero> {
    app.world_mut().get_mut(entity).unwrap()
}

pub fn attack(app: &App, entity: Entity) -> i32 {
    app.world().get::<Derived<Hero>>(entity).unwrap().attack
}

pub fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// Runs frames until something has happened.
#[track_caller]
pub fn until(app: &mut App, has_happened: impl Fn(&App) -> bool) {
    let start = Instant::now();
    while !has_happened(app) {
        assert!(start.elapsed() < Duration::from_secs(60), "logged: {:#?}", LINES.lock());
        std::thread::sleep(Duration::from_millis(2));
        app.update();
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        static LOGGING: Once = Once::new();
        LOGGING.call_once(|| {
            log::set_logger(&Recorder).unwrap();
            log::set_max_level(log::LevelFilter::Warn);
        });
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn watched(&self) -> AssetPlugin {
        let file_path = self.0.path().to_str().unwrap().into();
        AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() }
    }
}

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        LINES.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Whether one warning or error has had all of these in it.
pub fn was_logged(parts: &[&str]) -> bool {
    LINES.lock().unwrap().iter().any(|line| parts.iter().all(|part| line.contains(part)))
}
