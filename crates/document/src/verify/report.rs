//! What `verify` found, as data and as text. It names no folder above the one that was checked,
//! so it can be pasted into a bug report.

use std::{env::consts, fmt};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{Counts, EXTENSIONS};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The results for some files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Each file, in the order checked.
    pub files: Vec<FileReport>,
    /// The names of folders in which no track was found.
    pub empty_folders: Vec<String>,
}

/// The result for one file. What could not be learnt is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileReport {
    /// Its path from the folder that was checked.
    pub name: String,
    /// The verdict.
    pub result: Outcome,
    /// Its length in bytes.
    pub size: Option<usize>,
    /// Its hash, in hexadecimal.
    pub sha256: Option<String>,
    /// The format that it was read as.
    pub format: Option<String>,
    /// What it holds.
    pub counts: Option<Counts>,
    /// The edits that were made, saved, read back and undone.
    pub edits: Vec<String>,
    /// The edits that this file does not allow, each with the cause.
    pub refused: Vec<String>,
    /// What the reader found odd.
    pub warnings: Vec<String>,
    /// Why it failed.
    pub error: Option<String>,
    /// The first byte at which the saved file differed from the original.
    pub first_difference: Option<usize>,
}

/// The verdict on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It was read to the end, and every comparison held.
    Passed,
    /// Every comparison held, but a part was only kept as bytes.
    PartlyRead,
    /// It could not be read, or a comparison failed.
    Failed,
}

impl FileReport {
    pub(super) fn new(name: String) -> Self {
        Self {
            name,
            result: Outcome::Failed,
            size: None,
            sha256: None,
            format: None,
            counts: None,
            edits: Vec::new(),
            refused: Vec::new(),
            warnings: Vec::new(),
            error: None,
            first_difference: None,
        }
    }
}

impl Report {
    /// Whether there were tracks wherever it looked, and all passed.
    pub fn passed(&self) -> bool {
        let all = self.count(Outcome::Passed) == self.files.len();
        all && !self.files.is_empty() && self.empty_folders.is_empty()
    }

    /// One line: "12 files: 11 passed, 1 partly read, 0 failed".
    pub fn summary(&self) -> String {
        format!(
            "{} file{}: {} passed, {} partly read, {} failed",
            self.files.len(),
            if self.files.len() == 1 { "" } else { "s" },
            self.count(Outcome::Passed),
            self.count(Outcome::PartlyRead),
            self.count(Outcome::Failed),
        )
    }

    fn count(&self, outcome: Outcome) -> usize {
        let files = self.files.iter();
        files.filter(|file| file.result == outcome).count()
    }
}

impl FromIterator<Self> for Report {
    fn from_iter<I: IntoIterator<Item = Self>>(reports: I) -> Self {
        let mut whole = Self::default();
        for report in reports {
            whole.files.extend(report.files);
            whole.empty_folders.extend(report.empty_folders);
        }
        whole
    }
}

fn platform() -> String {
    format!("{} {}", consts::OS, consts::ARCH)
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("Report", 6)?;
        fields.serialize_field("version", VERSION)?;
        fields.serialize_field("platform", &platform())?;
        fields.serialize_field("passed", &self.passed())?;
        fields.serialize_field("summary", &self.summary())?;
        fields.serialize_field("files", &self.files)?;
        fields.serialize_field("empty_folders", &self.empty_folders)?;
        fields.end()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "Chicane {VERSION} on {}\n", platform())?;
        for file in &self.files {
            writeln!(out, "{file}")?;
        }
        for folder in &self.empty_folders {
            let wanted = EXTENSIONS.join(", ");
            writeln!(out, "{folder}: no track found ({wanted})\n")?;
        }
        out.write_str(&self.summary())
    }
}

impl fmt::Display for FileReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.result {
            Outcome::Passed => "passed",
            Outcome::PartlyRead => "PARTLY READ",
            Outcome::Failed => "FAILED",
        };
        writeln!(out, "{}: {verdict}", self.name)?;
        if let (Some(size), Some(hash)) = (self.size, &self.sha256) {
            writeln!(out, "  {size} bytes, SHA-256 {hash}")?;
        }
        if let (Some(format), Some(counts)) = (&self.format, self.counts) {
            writeln!(out, "  {format}: {counts}")?;
        }
        if self.result != Outcome::Failed {
            let edits = self.edits.len();
            writeln!(
                out,
                "  identical when saved, and after {edits} kinds of edit were undone"
            )?;
        }
        let notes = [
            ("refused", self.refused.as_slice()),
            ("warning", self.warnings.as_slice()),
            ("error", self.error.as_slice()),
        ];
        for (kind, lines) in notes {
            for line in lines {
                writeln!(out, "  {kind}: {line}")?;
            }
        }
        Ok(())
    }
}
