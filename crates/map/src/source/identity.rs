//! What a map is called, and how it is played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Keys, text::is_default};

/// Who made a map, and what it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Identity {
    pub name: String,
    pub authors: Vec<String>,
    /// The map's own version, such as `1.2`.
    pub version: String,
    /// A date as `2031-05-17`, or empty. No clock sets it, so equal edits give equal bytes.
    pub created: String,
    /// The same.
    pub updated: String,
    pub licence: String,
    pub credits: String,
    pub description: String,
    pub tags: Vec<String>,
    /// The names of pictures among its files.
    pub previews: Vec<String>,
    /// The name of a video among its files.
    pub video: Option<String>,
    /// How long its unit is.
    pub metres_per_unit: f64,
    /// What else a game knows of its world.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Keys,
}

impl Default for Identity {
    fn default() -> Self {
        Self {
            name: "Untitled".into(),
            authors: Vec::new(),
            version: "1".into(),
            created: String::new(),
            updated: String::new(),
            licence: String::new(),
            credits: String::new(),
            description: String::new(),
            tags: Vec::new(),
            previews: Vec::new(),
            video: None,
            metres_per_unit: 1.0,
            keys: Keys::new(),
        }
    }
}

/// How a map is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// How many laps a race has.
    pub laps: u32,
    /// In metres a second squared.
    pub gravity: f64,
    /// The settings that a game adds.
    pub settings: BTreeMap<String, Setting>,
    /// The moves that the map needs, such as `wall jump`.
    pub moves: Vec<String>,
    /// What players may do, such as `respawn`.
    pub allowed: Vec<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            laps: 3,
            gravity: 9.81,
            settings: BTreeMap::new(),
            moves: Vec::new(),
            allowed: Vec::new(),
        }
    }
}

/// The value of a game's setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Setting {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}
