//! Runs Cargo on Chicane's workspace.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use serde_json::{Deserializer, Value};

/// The top of the checkout.
pub fn root() -> PathBuf {
    let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).join("..")
}

/// Builds, and returns the file that was made last.
pub fn build(arguments: &[&str]) -> anyhow::Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--locked",
            "--message-format=json-render-diagnostics",
        ])
        .args(arguments)
        .current_dir(root())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run Cargo")?;
    ensure!(output.status.success(), "the build failed");
    let messages = Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let files = messages.filter_map(|it| Some(it.ok()?["filenames"][0].as_str()?.into()));
    files.last().context("Cargo made no file")
}
