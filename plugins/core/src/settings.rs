//! `settings.ron`: the key bindings. People edit it; the editor only reads it.

use std::{
    collections::BTreeMap,
    fmt::Write,
    io::Write as _,
    path::{Path, PathBuf},
    str::FromStr,
};

use bevy::{prelude::*, window::WindowFocused};
use chicane_disk as disk;
use serde::Deserialize;

use crate::{Action, Notice, Shortcut, UserFolder, stored};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .add_systems(Startup, read)
        // Coming back from a text editor is the moment that the file has changed.
        .add_systems(First, read.run_if(on_message::<WindowFocused>));
}

/// What the user has set by hand.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    bindings: Vec<(Shortcut, Action)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    keys: BTreeMap<Action, Vec<Shortcut>>,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = |&action: &Action| {
            action
                .default_keys()
                .iter()
                .map(move |key| (key.parse().expect("a default key is valid"), action))
        };
        Self {
            bindings: Action::ALL.iter().flat_map(keys).collect(),
        }
    }
}

impl Settings {
    const VERSION: u32 = 1;

    /// Where the file is.
    pub fn path(folder: &UserFolder) -> Option<PathBuf> {
        folder.join("settings.ron")
    }

    /// The keys of a command.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = &Shortcut> {
        self.bindings
            .iter()
            .filter(move |binding| binding.1 == action)
            .map(|binding| &binding.0)
    }

    /// The command that a key runs.
    pub fn action(&self, shortcut: &Shortcut) -> Option<Action> {
        self.bindings
            .iter()
            .find(|binding| binding.0 == *shortcut)
            .map(|binding| binding.1)
    }

    /// Starts a settings file that lists every command as a comment. Never replaces one.
    pub fn write_template(path: &Path) -> std::io::Result<()> {
        let mut text = format!(
            "// Remove the slashes from a line, and change its keys. [] means no key.\n(\n    version: {},\n    keys: {{\n",
            Self::VERSION
        );
        for action in Action::ALL {
            let _ = writeln!(text, "        // {action:?}: {:?},", action.default_keys());
        }
        text.push_str("    },\n)\n");
        path.parent().map_or(Ok(()), disk::create_dir_all)?;
        (&disk::File::create_new(path)?).write_all(text.as_bytes())
    }

    /// A key that the file gives to one command is taken from the command that had it.
    fn from_file(file: SettingsFile) -> Result<Self, String> {
        let mut chosen = Self {
            bindings: Vec::new(),
        };
        for (&action, keys) in &file.keys {
            for key in keys {
                match chosen.action(key) {
                    Some(other) if other != action => {
                        return Err(format!("{key} is given to both {other:?} and {action:?}"));
                    }
                    Some(_) => {}
                    None => chosen.bindings.push((key.clone(), action)),
                }
            }
        }
        let mut kept = Self::default().bindings;
        kept.retain(|(key, action)| {
            !file.keys.contains_key(action) && chosen.action(key).is_none()
        });
        chosen.bindings.extend(kept);
        Ok(chosen)
    }
}

impl FromStr for Settings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_file(stored::parse(text, Self::VERSION).map_err(|error| error.to_string())?)
    }
}

fn read(
    folder: Res<UserFolder>,
    mut settings: ResMut<Settings>,
    mut notices: MessageWriter<Notice>,
    mut reported: Local<Option<String>>,
) {
    let Some(path) = Settings::path(&folder) else {
        return;
    };
    let read = stored::read_text(&path).map_err(|error| error.to_string());
    match read.and_then(|text| text.map_or_else(|| Ok(Settings::default()), |text| text.parse())) {
        Ok(new) => {
            settings.set_if_neq(new);
            *reported = None;
        }
        Err(error) if reported.as_ref() != Some(&error) => {
            notices.write(Notice::error(format!(
                "{}: {error}. The keys stay as they were.",
                path.display()
            )));
            *reported = Some(error);
        }
        Err(_) => {}
    }
}
