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

/// The value of `tuning` under `[owner.metadata.statblock]`.
fn tuning_setting(text: &str, owner: &str) -> Result<Option<String>, FileError> {
    let manifest = parsed(text)?;
    let Some(ours) = nested(&manifest, &[owner, "metadata", "statblock"]) else { return Ok(None) };
    let unknown = |byte| {
        let message = "statblock's one setting is `tuning = \"path/to/file.toml\"`";
        FileError::at(position(text, byte), message)
    };
    let mut path = None;
    for (key, value) in ours.get_ref().as_table().ok_or_else(|| unknown(ours.span().start))? {
        let named = value.get_ref().as_str().filter(|_| key.get_ref() == "tuning");
        path = Some(named.ok_or_else(|| unknown(key.span().start))?.into());
    }
    Ok(path)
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
        let own = parsed(own_manifest).ok()?;
        if let Some(folder) = nested(&own, &["package", "workspace"]) {
            return folder.get_ref().as_str().map(PathBuf::from);
        }
        // A vendored crate is a dependency, and must compile as it does from a registry.
        if self.root.join(".cargo-checksum.json").exists() {
            return None;
        }
        let (levels, folder) = self.root.ancestors().enumerate().find(|(_, folder)| {
            let member = self.root.strip_prefix(folder).unwrap_or(&self.root);
            let manifest = std::fs::read_to_string(folder.join(MANIFEST));
            manifest.is_ok_and(|text| is_workspace_of(&text, member))
        })?;
        // `..` leads somewhere else from a folder that is a link.
        let up = PathBuf::from("../".repeat(levels));
        let is_same = self.root.join(&up).canonicalize().ok() == folder.canonicalize().ok();
        Some(if is_same { up } else { folder.into() })
    }

    /// The tuning file's path from the crate's folder. An error comes with its manifest's path.
    pub(super) fn tuning_path(&mut self) -> Result<Option<String>, (String, FileError)> {
        // Another build system may have no manifest.
        let Ok(own) = self.text(MANIFEST) else { return Ok(None) };
        if let Some(path) = tuning_setting(&own, "package").map_err(|e| (MANIFEST.into(), e))? {
            return Ok(Some(path));
        }
        let Some(folder) = self.workspace_folder(&own) else { return Ok(None) };
        let beside = |file| folder.join(file).to_string_lossy().into_owned();
        let manifest = beside(MANIFEST);
        let path = self.text(&manifest).and_then(|text| tuning_setting(&text, "workspace"));
        Ok(path.map_err(|error| (manifest, error))?.as_deref().map(beside))
    }
}
