use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A Cargo workspace under the target folder.
pub struct Workspace(PathBuf);

impl Workspace {
    /// `settings` goes at the end of its manifest.
    pub fn new(name: &str, settings: &str) -> Self {
        let workspace = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates").join(name));
        _ = fs::remove_dir_all(&workspace.0);
        let manifest = format!(
            "[profile.dev]\ndebug = false\nincremental = false\n\
             [workspace]\nresolver = '3'\nmembers = ['crates/*']\n{settings}"
        );
        workspace.write("Cargo.toml", &manifest);
        fs::copy(Path::new(ROOT).join("Cargo.lock"), workspace.0.join("Cargo.lock")).unwrap();
        workspace
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.join(relative)
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// `manifest` goes on after the dependency on statblock.
    pub fn add_crate(&self, name: &str, manifest: &str, file: &str, source: &str) {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n\
             [dependencies]\nstatblock.path = '{ROOT}/runtime'\n{manifest}"
        );
        self.write(&format!("crates/{name}/Cargo.toml"), &manifest);
        self.write(&format!("crates/{name}/src/{file}"), source);
    }

    /// All workspaces share a target folder, so their crates need different names.
    pub fn cargo(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(&self.0).env("CARGO_TARGET_DIR", self.0.with_file_name("target"));
        command.args(arguments).args(["--offline", "--quiet"]).output().unwrap()
    }

    /// What the binary printed.
    #[track_caller]
    pub fn run(&self, name: &str) -> String {
        let output = self.cargo(&["run", "--package", name]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
