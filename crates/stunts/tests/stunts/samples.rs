//! The game's own files, against what an independent reader found in them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use chicane_scene::{
    Content, Paint,
    tiles::{Brick, Cell, TileRole},
};
use chicane_stunts::{Disk, Library, Track, import_trk, model::Model};

use crate::{editing::edit_at_random, sample_folder};

/// The rows of a table, each by its columns' names.
fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(sample_folder().join(name)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let names = rows.next().unwrap();
    rows.map(|row| names.clone().zip(row).collect()).collect()
}

fn row<const N: usize>(columns: [(&str, String); N]) -> BTreeMap<String, String> {
    columns.map(|(name, value)| (name.into(), value)).into()
}

#[test]
#[ignore = "needs the samples"]
fn every_model_has_the_expected_counts() {
    let expected = table("expected-models.tsv");
    assert!(expected.len() > 100);
    for expected in expected {
        let name = &expected["model"];
        let file = fs::read(sample_folder().join(name)).unwrap();
        let model = Model::read(name, &file).unwrap();
        let sum = |counts: &mut dyn Iterator<Item = usize>| counts.sum::<usize>().to_string();
        let all = || model.objects.iter();
        let found = row([
            ("model", name.clone()),
            ("bytes", file.len().to_string()),
            ("objects", all().len().to_string()),
            ("vertices", sum(&mut all().map(|it| it.vertices.len()))),
            (
                "triangles_all",
                sum(&mut all().map(|it| it.stored_triangles)),
            ),
            (
                "triangles_lod1",
                sum(&mut model.detailed().map(|it| it.stored_triangles)),
            ),
            (
                "triangles_lod1_non_degenerate",
                sum(&mut model.detailed().map(|it| it.triangles.len())),
            ),
        ]);
        assert_eq!(found, expected);
    }
}

#[test]
#[ignore = "needs the samples"]
fn every_tile_has_its_model_and_pictures() {
    let catalogue = Library::new(Disk::new(sample_folder())).catalogue();
    assert_eq!(catalogue.set.tiles.len(), 134);
    for (tile, description) in catalogue.set.tiles.iter().zip(&catalogue.descriptions) {
        assert_eq!(description.problems, [""; 0]);
        assert_eq!(tile.name, description.name);
        assert_ne!(tile.role, TileRole::Missing);
        assert!(tile.mesh.faces.iter().all(|it| it.paint != Paint::Missing));
    }
    for picture in catalogue.materials.values().flat_map(|it| &it.picture) {
        assert!(picture.texture().is_ok(), "{picture:?}");
    }
}

#[test]
#[ignore = "needs the samples"]
fn the_old_text_models_fill_a_cell() {
    for name in ["corner", "roadhoriz", "startfinish"] {
        let file = fs::read(sample_folder().join(format!("legacy-gl/{name}.gl"))).unwrap();
        let model = Model::read("old.gl", &file).unwrap();
        let vertices = model.objects.iter().flat_map(|it| &it.vertices);
        let reach = vertices.map(|it| it.position.truncate().abs().max_element());
        assert_eq!(reach.fold(0.0, f64::max), 30.0, "{name}");
    }
}

fn sample(name: &str, library: &Library) -> (Track, Vec<u8>) {
    let file = fs::read(sample_folder().join("tracks").join(name)).unwrap();
    (Track::read(&file, library).unwrap(), file)
}

fn lengths(routes: impl Iterator<Item = usize>) -> String {
    Vec::from_iter(routes.map(|length| length.to_string())).join(",")
}

#[test]
#[ignore = "needs the samples"]
fn every_track_matches_every_column() {
    let (library, expected) = (
        Library::new(Disk::new(sample_folder())),
        table("expected.tsv"),
    );
    assert_eq!(expected.len(), 15);
    for expected in expected {
        let (track, file) = sample(&expected["track"], &library);
        assert_eq!(track.encode(), file);
        let (scene, routes, stored) = (track.read_scene(), track.routes(), track.stored_routes());
        let tiles = &scene.grids[&0];
        let bricks = Vec::from_iter(tiles.grid.bricks());
        let heights = || bricks.iter().map(|it| it.cell.height);
        let sum = |count: &dyn Fn(Brick) -> usize| {
            bricks
                .iter()
                .map(|&it| count(it))
                .sum::<usize>()
                .to_string()
        };
        let with_area = |brick: Brick| {
            let model = track.catalogue().descriptions[usize::from(brick.tile)]
                .model
                .as_ref();
            model.unwrap().detailed().map(|it| it.triangles.len()).sum()
        };
        let place = |cells: &[Cell]| match cells {
            [it] => format!("{},{},{}", it.column, it.height, it.row),
            _ => format!("{cells:?}"),
        };
        let steps = stored[0]
            .windows(2)
            .map(|it| tiles.floor(it[0]).distance(tiles.floor(it[1])));
        let derived = routes
            .routes
            .iter()
            .map(|it| Vec::from_iter(it.iter().map(|it| it.brick.cell)));
        let found = row([
            ("track", expected["track"].clone()),
            ("length_x", tiles.grid.columns().to_string()),
            ("width_z", tiles.grid.rows().to_string()),
            ("layers", track.layers().to_string()),
            ("tile_kinds_listed", track.listed().count().to_string()),
            (
                "tile_kinds_used",
                BTreeSet::from_iter(bricks.iter().map(|it| it.tile))
                    .len()
                    .to_string(),
            ),
            ("non_empty_slots", bricks.len().to_string()),
            ("min_height", heights().min().unwrap().to_string()),
            ("max_height", heights().max().unwrap().to_string()),
            ("triangles_lod1", sum(&|it| tiles.tile(it).triangles)),
            ("triangles_lod1_non_degenerate", sum(&with_area)),
            ("start_x_height_z", place(&routes.starts)),
            ("finish_x_height_z", place(&routes.finishes)),
            ("stored_route_lengths", lengths(stored.iter().map(Vec::len))),
            (
                "stored_main_route_metres",
                format!("{:.1}", steps.sum::<f64>()),
            ),
            (
                "derived_route_lengths",
                lengths(scene.routes.iter().map(|it| it.checkpoints.len())),
            ),
            (
                "derived_equals_stored",
                if derived.eq(stored.clone()) {
                    "yes"
                } else {
                    "no"
                }
                .into(),
            ),
            ("dead_end_markers", routes.dead_ends.len().to_string()),
        ]);
        assert_eq!(found, expected);
        let mut warnings = track.warnings();
        warnings.retain(|it| !it.contains("dead end"));
        assert_eq!(warnings, [""; 0], "{}", expected["track"]);
    }
}

#[test]
#[ignore = "needs the samples"]
fn every_track_loads_in_the_game_after_random_edits() {
    let library = Library::new(Disk::new(sample_folder()));
    for (seed, expected) in (0..).zip(table("expected.tsv")) {
        edit_at_random(sample(&expected["track"], &library).0, seed, 30);
    }
}

#[test]
#[ignore = "needs the samples"]
fn every_stunts_element_is_imported_or_listed_as_lost() {
    let mut file = crate::data::stunts_track(&[]);
    let places = (0..15).flat_map(|x| (0..13).map(move |z| z * 60 + x * 2));
    places.zip(2..=0xB2).for_each(|(at, code)| file[at] = code);
    let imported = import_trk(&file, &Library::new(Disk::new(sample_folder()))).unwrap();
    let lost = Vec::from_iter(imported.lost.iter().map(|it| &it[12..14]));
    assert_eq!(lost, ["02", "03", "98", "9B", "9C", "9D", "9E"]);
    assert!(
        imported
            .track
            .warnings()
            .iter()
            .all(|it| it.contains("9 start tiles"))
    );
}
