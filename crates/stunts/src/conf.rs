//! The sections and keys of a `.conf` file.

use std::collections::BTreeMap;

use crate::text;

/// Values by section and key, both in lower case.
pub(crate) struct Conf(BTreeMap<String, BTreeMap<String, String>>);

impl Conf {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        text::check_encoding(file)?;
        let mut sections = BTreeMap::<_, BTreeMap<_, _>>::new();
        let mut section = sections.entry(String::new()).or_default();
        for line in text::lines(file) {
            let (number, line) = (line.number, line.text(file));
            if let Some(name) = line.strip_prefix('[') {
                let name = name.split(']').next().unwrap_or_default();
                section = sections.entry(name.trim().to_lowercase()).or_default();
            } else if !line.starts_with(['#', '\''])
                && let Some((key, value)) = line.split_once('=')
            {
                let (key, value) = (key.trim().to_lowercase(), value.trim());
                // The game takes quotes for part of a value, and so reads a quoted number as 0.
                if key != "text" && value.starts_with(['"', '\'']) {
                    return Err(format!("line {number}: a value must not be in quotes"));
                }
                // The first wins: some of the game's tiles have a stray second model.
                section.entry(key).or_insert_with(|| value.into());
            }
        }
        Ok(Self(sections))
    }

    /// A value, which is empty if the key is missing.
    pub fn get(&self, section: &str, key: &str) -> &str {
        let value = self.0.get(section).and_then(|keys| keys.get(key));
        value.map_or("", String::as_str)
    }
}
