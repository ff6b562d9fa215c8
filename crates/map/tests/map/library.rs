//! The materials and props that come with Chicane.

use chicane_map::{Map, compile, library};
use chicane_scene::{Content, Paint};

#[test]
fn it_has_the_materials_that_new_pieces_ask_for() {
    let names = "asphalt kerb barrier concrete grass sand rock metal grid ice water lava";
    for name in names.split(' ') {
        let named = library().materials.values().filter(|it| it.name == name);
        assert_eq!(named.count(), 1, "{name}");
    }
}

#[test]
fn every_picture_decodes_and_fits_a_page() {
    let scene = Map::new(library()).unwrap().read_scene();
    for (number, shown) in &scene.materials {
        let record = &library().materials[number];
        for (name, picture) in [
            (&record.picture, &shown.picture),
            (&record.normal_picture, &shown.normal_picture),
            (&record.emissive_picture, &shown.emissive_picture),
        ] {
            assert_eq!(name.is_some(), picture.is_some(), "{name:?}");
            if let Some(texture) = picture.as_ref().map(|it| it.texture().unwrap()) {
                assert!(texture.width.max(texture.height) <= 256);
            }
        }
    }
}

#[test]
fn every_prop_is_small_painted_and_stands_on_its_origin() {
    assert!(library().models.len() >= 12);
    for (&number, model) in &library().models {
        let (mesh, name) = (compile::model(library(), number), &model.name);
        assert!((1..100).contains(&mesh.faces.len()), "{name}");
        let mut paints = mesh.faces.iter().map(|face| face.paint);
        assert!(paints.all(|it| matches!(it, Paint::Material(_))), "{name}");
        let (low, high) = (mesh.bounds.min, mesh.bounds.max);
        assert!(low.z.abs() < 0.1, "{name} starts at {}", low.z);
        assert!(low.x <= 0.0 && low.y <= 0.0 && high.x >= 0.0 && high.y >= 0.0);
    }
}
