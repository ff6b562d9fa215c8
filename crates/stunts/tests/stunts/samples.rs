//! The game's own files, against what an independent reader found in them.

use std::{collections::BTreeMap, fs};

use chicane_scene::{Paint, tiles::TileRole};
use chicane_stunts::{Disk, Library, model::Model};

use crate::sample_folder;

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
