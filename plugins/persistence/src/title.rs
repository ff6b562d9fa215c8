//! The window's title: the file's name, with a star while it has unsaved changes.

use bevy::{prelude::*, window::PrimaryWindow};

use crate::OpenDocument;

pub(crate) fn follow(
    document: Res<OpenDocument>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let star = if document.is_modified() { "*" } else { "" };
    let title = format!(
        "{star}{} - Chicane",
        document.name().replace(char::is_control, " ")
    );
    if window.title != title {
        window.title = title;
    }
}
