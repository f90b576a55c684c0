//! statblock's settings in a crate's `Cargo.toml`, or in that of its workspace.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{FileError, Files, position};

const MANIFEST: &str = "Cargo.toml";

fn nested<'t, 'i>(table: &'t DeTable<'i>, keys: &[&str]) -> Option<&'t Spanned<DeValue<'i>>> {
    let (first, rest) = keys.split_first()?;
    rest.iter().try_fold(table.get(*first)?, |value, key| value.get_ref().get(*key))
}

fn parsed(text: &str) -> Result<DeTable<'_>, FileError> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        FileError::at(error.span().map(|bytes| position(text, bytes.start)), error.message())
    })
}

/// What stands under `[owner.metadata.statblock]`.
#[derive(Default)]
struct Settings {
    tuning: Option<String>,
    strict: Option<bool>,
}

fn settings(text: &str, owner: &str) -> Result<Settings, FileError> {
    let (manifest, mut settings) = (parsed(text)?, Settings::default());
    let Some(ours) = nested(&manifest, &[owner, "metadata", "statblock"]) else {
        return Ok(settings);
    };
    let unknown = |byte| {
        let message =
            "statblock's settings are `tuning = \"path/to/file.toml\"` and `strict = true`";
        FileError::at(position(text, byte), message)
    };
    for (key, value) in ours.get_ref().as_table().ok_or_else(|| unknown(ours.span().start))? {
        match (&**key.get_ref(), value.get_ref()) {
            ("tuning", DeValue::String(path)) => settings.tuning = Some(path.to_string()),
            ("strict", DeValue::Boolean(strict)) => settings.strict = Some(*strict),
            _ => return Err(unknown(key.span().start)),
        }
    }
    Ok(settings)
}

/// Whether this manifest is the root of a workspace that takes in the crate at `member` below it.
fn is_workspace_of(text: &str, member: &Path) -> bool {
    let Ok(manifest) = parsed(text) else { return false };
    let lists = |key| {
        let folders = nested(&manifest, &["workspace", key]).and_then(|v| v.get_ref().as_array());
        let mut folders = folders.into_iter().flatten().filter_map(|v| v.get_ref().as_str());
        folders.any(|folder| member.starts_with(folder.trim_start_matches("./")))
    };
    manifest.contains_key("workspace") && (lists("members") || !lists("exclude"))
}

impl Files {
    /// The way from the crate's folder to its workspace's, found as Cargo finds it.
    fn workspace_folder(&self, own_manifest: &str) -> Option<PathBuf> {
        let (own, root) = (parsed(own_manifest).ok()?, self.root.as_ref()?);
        if let Some(folder) = nested(&own, &["package", "workspace"]) {
            return folder.get_ref().as_str().map(PathBuf::from);
        }
        // A vendored crate is a dependency, and must compile as it does from a registry.
        if root.join(".cargo-checksum.json").exists() {
            return None;
        }
        let (levels, folder) = root.ancestors().enumerate().find(|(_, folder)| {
            let member = root.strip_prefix(folder).unwrap_or(root);
            let manifest = std::fs::read_to_string(folder.join(MANIFEST));
            manifest.is_ok_and(|text| is_workspace_of(&text, member))
        })?;
        // `..` leads somewhere else from a folder that is a link.
        let up = PathBuf::from("../".repeat(levels));
        let is_same = root.join(&up).canonicalize().ok() == folder.canonicalize().ok();
        Some(if is_same { up } else { folder.into() })
    }

    /// A setting of the crate, or else of its workspace, with the way to that manifest's folder.
    /// An error comes with its manifest's path.
    fn setting<T>(
        &mut self,
        read: fn(&str, &str) -> Result<Option<T>, FileError>,
    ) -> Result<Option<(T, PathBuf)>, (String, FileError)> {
        // Another build system may have no manifest.
        let Ok(own) = self.text(MANIFEST) else { return Ok(None) };
        if let Some(value) = read(&own, "package").map_err(|e| (MANIFEST.into(), e))? {
            return Ok(Some((value, PathBuf::new())));
        }
        let Some(folder) = self.workspace_folder(&own) else { return Ok(None) };
        let manifest = folder.join(MANIFEST).to_string_lossy().into_owned();
        let value = self.text(&manifest).and_then(|text| read(&text, "workspace"));
        Ok(value.map_err(|error| (manifest, error))?.map(|value| (value, folder)))
    }

    /// The tuning file's path from the crate's folder.
    pub(super) fn tuning_path(&mut self) -> Result<Option<String>, (String, FileError)> {
        let setting = self.setting(|text, owner| Ok(settings(text, owner)?.tuning))?;
        Ok(setting.map(|(path, folder)| folder.join(path).to_string_lossy().into_owned()))
    }

    pub fn is_strict(&mut self) -> bool {
        if self.is_strict.is_none() {
            // A mistake in a manifest that does not ask for this must not stop the build.
            let read = |text: &str, owner: &str| {
                if text.contains("strict") {
                    settings(text, owner).map(|all| all.strict)
                } else {
                    Ok(None)
                }
            };
            let setting = self.setting(read).map_err(|error| self.settings_error = Some(error));
            self.is_strict = Some(matches!(setting, Ok(Some((true, _)))));
        }
        self.is_strict == Some(true)
    }
}
