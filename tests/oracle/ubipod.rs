//! Runs this folder's scripts for the tests of a crate.

use std::{env, ffi::OsStr, path::Path, process::Command};

use serde_json::Value;

/// Each JSON value that a script prints. It must succeed.
pub fn ask(script: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<Value> {
    let python = env::var_os("CHICANE_PYTHON").expect("CHICANE_PYTHON is not set");
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/oracle");
    let mut command = Command::new(python);
    command.arg(scripts.join(script)).args(arguments);
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {complaint}");
    let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    values.map(Result::unwrap).collect()
}
