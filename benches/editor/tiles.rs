//! Tracks of tiles in the window.

use std::{fs, path::Path};

use chicane_document::{Document, Progress, Template};
use chicane_persistence::FileRequest;
use chicane_scene_plugin::Pictures;

use super::{Action, Edit, Table, between, median, open, timed, variable};

/// From asking for the file to its meshes and decoded pictures.
pub fn largest_sample(table: &mut Table) {
    let tracks = variable("CHICANE_SAMPLES").join("ultimate-stunts/tracks");
    let (file, editor) = (
        tracks.join("andr3.track"),
        &mut open(&tracks.join("small.track")),
    );
    let read = || Document::open(&file, &Progress::default()).unwrap();
    let reading = median(5, |_| timed(read));
    let ready = median(5, |_| {
        editor.act(Action::NewTrack);
        timed(|| {
            let opening = editor.send(FileRequest::Open(file.clone()));
            opening.until("the tiles", |it| {
                it.scene().only_tiles && !it.get::<Pictures>().are_loading()
            });
        })
    });
    let work = "Open the largest track of Ultimate Stunts, until it is ready to draw";
    table.row(work, ready, (reading, "opening the document"), 500.0);
}

/// From the `Edit` to updated entities, faults and offers.
pub fn road_mode(folder: &Path, table: &mut Table) {
    for (side, most) in [(30, 16.0), (300, 50.0)] {
        let mut document = Document::from_template(Template::Tiles, "chicane").unwrap();
        let more = (side - 30) / 2;
        let grow = Edit::ResizeGrid {
            grid: 0,
            west: more,
            east: more,
            north: more,
            south: more,
        };
        document.edit(&grow).unwrap();
        let file = folder.join(format!("tiles-{side}.chicane"));
        fs::write(&file, document.content().encode()).unwrap();
        let editor = &mut open(&file);
        let frame = median(21, |_| timed(|| _ = editor.frames(1)));
        let step = median(11, |_| {
            let laying = between(editor.send(Action::ExtendRoad).frames(1), 0, 1);
            editor.settle();
            laying
        });
        assert_eq!(editor.steps().len(), 11);
        let work = format!("Lay a tile in road mode on {side} × {side}");
        table.row(&work, step, (frame, "a whole frame"), most);
    }
}
