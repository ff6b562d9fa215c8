//! Importing a mesh, and reading it again.

use chicane_scene::Kind;

use super::*;

/// An OBJ with a triangle of each material.
fn import(materials: &[&str], size: u32, replace: Option<Id>) -> Edit {
    let mut obj = format!("mtllib yard.mtl\nv 0 0 0\nv {size} 0 0\nv 0 0 -{size}\n");
    let (mut mtl, mut beside) = (String::new(), Vec::new());
    for name in materials {
        obj += &format!("usemtl {name}\nf 1 2 3\n");
        mtl += &format!("newmtl {name}\nKd 1 1 1\nmap_Kd {name}.png\n");
        beside.push(picture(
            &format!("{name}.png"),
            name.as_bytes()[0] + size as u8,
        ));
    }
    beside.push(Asset::new("yard.mtl", mtl.into_bytes()));
    Edit::ImportMesh {
        file: Asset::new("yard.obj", obj.into_bytes()),
        beside,
        source: "art/yard.obj".into(),
        at: DVec3::X,
        replace,
    }
}

#[test]
fn a_mesh_that_is_imported_twice_is_stored_once() {
    let mut editor = Editor::new();
    editor.edit(import(&["one"], 4, None));
    assert_eq!(
        editor.edit(import(&["one"], 4, None)).inserted(),
        [Id::Piece(1)]
    );
    assert_eq!(editor.map.ids(Kind::Model).len(), 1);
    assert_eq!(editor.scene.bounds_of(Id::Piece(1)).max, at(5.0, 4.0, 0.0));
    editor.refuses(import(&[], 4, None), "yard.obj: it has no faces");
    editor.refuses(import(&["one"], 4, Some(Id::Map)), "replaces a model");
}

#[test]
fn reloading_keeps_the_users_choices_and_drops_the_rest() {
    let (mut editor, model) = (Editor::new(), Some(Id::Model(0)));
    editor.edit(import(&["one", "two"], 4, None));
    editor.set(Id::Material(1), "surface", "icy");
    editor.set(Id::Material(1), "drawn", false);
    assert!(editor.edit(import(&["one", "two"], 4, model)).is_empty());

    editor.edit(import(&["new", "two"], 9, model));
    assert_eq!(
        editor.get(Id::Model(0), "materials"),
        "material:2, material:1"
    );
    assert_eq!(editor.get(Id::Material(1), "surface"), "icy");
    assert_eq!(editor.get(Id::Material(1), "drawn"), "false");
    assert_eq!(editor.map.ids(Kind::Material).len(), 2);
    assert_eq!(editor.files(), ["new.png", "two.png", "yard.mesh"]);
    assert_eq!(editor.scene.bounds_of(Id::Piece(0)).max.y, 9.0);
}

#[test]
fn reloading_leaves_a_material_to_its_other_users() {
    let (mut editor, model) = (Editor::new(), Some(Id::Model(0)));
    editor.edit(import(&["one"], 4, None));
    editor.create("box", DVec3::ZERO, &[("material", "one"), ("solid", "no")]);
    editor.set(Id::Material(0), "surface", "grip");
    let shared = editor.scene.materials[&0].clone();
    for size in [5, 6] {
        editor.edit(import(&["one"], size, model));
        assert_eq!(editor.get(Id::Model(0), "materials"), "material:1");
        assert_eq!(editor.get(Id::Material(1), "surface"), "grip");
        assert_eq!(editor.scene.materials[&0], shared);
    }
}

#[test]
fn reloading_keeps_a_material_that_was_changed_only_here() {
    let (mut editor, model) = (Editor::new(), Some(Id::Model(0)));
    editor.edit(import(&["one", "two"], 4, None));
    editor.set(Id::Material(0), "frost", 0.5);
    editor.edit(Edit::Attach {
        id: Id::Material(0),
        field: "picture".into(),
        file: picture("mine.png", 1),
    });
    editor.edit(import(&["two", "one"], 4, model));
    assert_eq!(
        editor.get(Id::Model(0), "materials"),
        "material:1, material:0"
    );
    assert_eq!(editor.get(Id::Material(0), "frost"), "0.5");
    assert_eq!(editor.files(), ["mine.png", "two.png", "yard.mesh"]);

    editor.edit(import(&["two", "one"], 5, model));
    assert_eq!(editor.files(), ["one.png", "two.png", "yard.mesh"]);
}

#[test]
fn reloading_keeps_a_material_that_was_renamed_or_put_in_a_slot() {
    let (mut editor, model) = (Editor::new(), Some(Id::Model(0)));
    editor.edit(import(&["one", "two"], 4, None));
    editor.set(Id::Material(1), "name", "verge");
    editor.set(Id::Model(0), "materials", "asphalt, verge");
    editor.set(Id::Material(2), "surface", "grip");
    editor.edit(import(&["one", "two"], 9, model));
    assert_eq!(
        editor.get(Id::Model(0), "materials"),
        "material:2, material:1"
    );
    assert_eq!(editor.get(Id::Material(2), "surface"), "grip");
    assert_eq!(editor.scene.bounds_of(Id::Piece(0)).max.y, 9.0);
}
