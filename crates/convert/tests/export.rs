//! Exported files, read back by plain readers and by the Khronos validator.

use std::{collections::BTreeMap, env, fs, path::Path, process::Command, sync::LazyLock};

use chicane_convert::{EXTENSIONS, ExportError, Exported, MAX_FACES, export, export_scene};
use chicane_demo::Template;
use chicane_pod::{Track, Variant};
use chicane_scene::{Clip, Content, Face, Id, Marker, Model, Paint, Pose, Prop, Scene, Texture};
use glam::{DAffine3, DMat3, DQuat, DVec3};
use serde_json::Value;

const CANYON: &[u8] = include_bytes!("../../../tests/fixtures/canyon.bl4");
static DEMO: LazyLock<Track> = LazyLock::new(|| Track::read(CANYON, None).unwrap());

/// Each object's triangles in the world, with z up, by its name.
type Triangles = BTreeMap<String, Vec<[DVec3; 3]>>;

fn exported(scene: &Scene, name: &str) -> Exported {
    export_scene(scene, name.as_ref()).unwrap()
}

fn file<'a>(exported: &'a Exported, name: &str) -> &'a [u8] {
    let found = exported.files.iter().find(|it| it.0 == Path::new(name));
    &found.unwrap_or_else(|| panic!("no {name}")).1
}

fn z_up(point: DVec3) -> DVec3 {
    DVec3::new(point.x, -point.z, point.y)
}

/// One textured quad as a model, placed by matrices of every sort, and a sector with bad faces.
fn awkward() -> Scene {
    let mut scene = Scene::default();
    let mut texture = Texture::default();
    (texture.width, texture.height, texture.rgba) = (2, 1, vec![0, 0, 0, 0, 9, 8, 7, 255]);
    (scene.textures, scene.pages) = (vec![texture], 1);
    let mut face = Face::default();
    (face.corners, face.corner_count, face.drawn) = ([0, 1, 2, 3], 4, true);
    (face.paint, face.see_through, face.two_sided) = (Paint::Texture(0), true, true);
    face.uv = [[0.25, 0.125], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let mut model = Model::default();
    model.name = "a sign\nv 1 #é".into();
    model.mesh.positions = vec![DVec3::ZERO, DVec3::X, DVec3::new(1.0, 2.0, 3.0), DVec3::Y];
    (model.mesh.faces, model.mesh.light) = (vec![face], vec![0.5, 0.5, 1.5, 0.5]);

    let mut sector = model.mesh.clone();
    sector.faces = vec![face; 5];
    sector.faces[1].corner_count = 0;
    sector.faces[2].corners = [0, 0, 1, 1];
    (sector.faces[3].corners, sector.faces[3].paint) = ([0, 1, 1, 2], Paint::Missing);
    sector.faces[4].drawn = false;
    scene.sectors = vec![sector, Default::default()];
    for rotation in [
        DMat3::from_rotation_z(1.0),
        DMat3::from_rotation_x(2.0) * DMat3::from_diagonal(DVec3::new(2.0, 3.0, 4.0)),
        DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)),
        DMat3::from_cols(DVec3::X, DVec3::ONE, DVec3::Z),
        DMat3::ZERO,
    ] {
        let mut prop = Prop::default();
        (prop.model, prop.rotation, prop.position) = (Some(0), rotation, DVec3::new(5., 6., 7.));
        scene.props.push(prop);
    }
    scene.props.push(Prop::default());

    let (mut clip, mut pose, mut marker) = (Clip::default(), Pose::default(), Marker::default());
    pose.position = DVec3::X;
    (clip.meshes, clip.frames) = (vec![model.mesh.clone()], vec![vec![pose]]);
    (marker.clip, marker.rotation) = (Some(0), Some(DMat3::from_rotation_z(90_f64.to_radians())));
    (scene.clips, scene.models) = (vec![clip], vec![model]);
    scene.markers.insert(Id::Animation(0), marker);
    scene
}

fn read_gltf(exported: &Exported) -> (Value, Triangles) {
    let gltf: Value = serde_json::from_slice(&exported.files[0].1).unwrap();
    let buffer = file(exported, gltf["buffers"][0]["uri"].as_str().unwrap());
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let words = |accessor: &Value| {
        let view = &gltf["bufferViews"][number(&gltf["accessors"][number(accessor)]["bufferView"])];
        let bytes = &buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        bytes.as_chunks::<4>().0
    };
    let mut triangles = Triangles::new();
    let nodes = gltf["nodes"].as_array().unwrap().iter();
    for node in nodes.filter(|node| node["mesh"].is_u64()) {
        let part = |key: &str| node[key].clone();
        let transform = DAffine3::from_scale_rotation_translation(
            serde_json::from_value(part("scale")).unwrap_or(DVec3::ONE),
            serde_json::from_value(part("rotation")).unwrap_or(DQuat::IDENTITY),
            serde_json::from_value(part("translation")).unwrap(),
        );
        for primitive in gltf["meshes"][number(&node["mesh"])]["primitives"]
            .as_array()
            .unwrap()
        {
            let positions = words(&primitive["attributes"]["POSITION"])
                .as_chunks::<3>()
                .0;
            let point = |index| {
                let stored = positions[u32::from_le_bytes(index) as usize].map(f32::from_le_bytes);
                z_up(transform.transform_point3(stored.map(f64::from).into()))
            };
            let list = triangles.entry(node["name"].as_str().unwrap().into());
            let indices = words(&primitive["indices"]).as_chunks::<3>().0;
            (list.or_default()).extend(indices.iter().map(|triangle| triangle.map(point)));
        }
    }
    (gltf, triangles)
}

fn read_obj(exported: &Exported) -> Triangles {
    let (mut triangles, mut points, mut name) = (Triangles::new(), vec![DVec3::NAN], "");
    for line in str::from_utf8(&exported.files[0].1).unwrap().lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["o", object] => name = object,
            ["v", x, y, z, _, _, _] => {
                points.push(z_up([x, y, z].map(|it| it.parse().unwrap()).into()))
            }
            ["f", first, ref rest @ ..] => {
                let point =
                    |word: &str| points[word.split_once('/').unwrap().0.parse::<usize>().unwrap()];
                let fan = rest
                    .windows(2)
                    .map(|pair| [first, pair[0], pair[1]].map(point));
                triangles.entry(name.into()).or_default().extend(fan);
            }
            ["#", ..] | ["mtllib" | "usemtl", _] | ["vt", _, _] => {}
            _ => panic!("{line}"),
        }
    }
    triangles
}

/// Every corner summed, and the area as a vector, which also tells which way the faces look.
fn measure(triangles: &[[DVec3; 3]]) -> [DVec3; 2] {
    let area = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a));
    let middle = triangles.as_flattened().iter().sum::<DVec3>() / triangles.len() as f64;
    [middle, area.sum::<DVec3>() / triangles.len() as f64]
}

#[test]
fn the_demo_is_where_it_was_in_both_formats() {
    let scene = DEMO.read_scene();
    let (gltf, from_gltf) = read_gltf(&exported(&scene, "demo.gltf"));
    let sectors = scene.sectors.iter().enumerate();
    let sectors = sectors.map(|(it, mesh)| (format!("sector_{it}"), mesh, DAffine3::IDENTITY));
    let props = scene.props.iter().enumerate().map(|(number, prop)| {
        let model = &scene.models[prop.model.unwrap() as usize];
        let transform = DAffine3::from_mat3_translation(prop.rotation, prop.position);
        (
            format!("prop_{number}_{}", model.name),
            &model.mesh,
            transform,
        )
    });
    let from_obj = read_obj(&exported(&scene, "demo.obj"));
    for (name, mesh, transform) in sectors.chain(props) {
        let mut wanted = Vec::new();
        for face in mesh.faces.iter().filter(|face| face.drawn) {
            let corners =
                Vec::from_iter(mesh.outline(face).map(|it| transform.transform_point3(it)));
            wanted.extend(
                face.triangles()
                    .iter()
                    .map(|it| it.map(|corner| corners[corner])),
            );
        }
        for found in [&from_gltf[&name], &from_obj[&name.replace(' ', "_")]] {
            assert_eq!(found.len(), wanted.len(), "{name}");
            for (found, wanted) in measure(found).into_iter().zip(measure(&wanted)) {
                assert!(
                    found.abs_diff_eq(wanted, 0.02),
                    "{name}: {found}, not {wanted}"
                );
            }
        }
    }
    let names = gltf["meshes"].as_array().unwrap().iter();
    let models = names.filter(|mesh| mesh["name"].as_str().unwrap().starts_with("model_"));
    assert_eq!(models.count(), scene.models.len());
}

#[test]
fn any_matrix_places_a_prop_and_bad_faces_are_listed() {
    let scene = awkward();
    let (gltf, obj) = (exported(&scene, "a.gltf"), exported(&scene, "a.obj"));
    for triangles in [read_gltf(&gltf).1, read_obj(&obj)] {
        let named = |start: &str| {
            triangles
                .iter()
                .find(|it| it.0.starts_with(start))
                .unwrap()
                .1
        };
        let has = |start: &str, point: DVec3| {
            (named(start).as_flattened().iter()).any(|it| it.abs_diff_eq(point, 1e-4))
        };
        for (number, prop) in scene.props[..5].iter().enumerate() {
            for &local in &scene.models[0].mesh.positions {
                assert!(has(
                    &format!("prop_{number}_a"),
                    prop.rotation * local + prop.position
                ));
            }
        }
        assert!(has("animation_0", DVec3::new(-2.0, 2.0, 3.0)));
        assert_eq!(
            (named("sector_0").len(), named("invisible_sector_0").len()),
            (3, 2)
        );
    }
    let lost = obj.lost.join("\n");
    for part in [
        "corners: 2 faces",
        "model: 1 prop",
        "1 animation",
        "1 vertex",
        "two-sided",
    ] {
        assert!(lost.contains(part), "{lost}");
    }
    assert_eq!(gltf.lost, obj.lost[..obj.lost.len() - 1]);
}

#[test]
fn materials_carry_textures_holes_and_sides_under_any_file_name() {
    let scene = awkward();
    let files = exported(&scene, "-my #1 é.GLTF");
    let (gltf, _) = read_gltf(&files);
    let materials = gltf["materials"].as_array().unwrap();
    let named = |name: &str| materials.iter().find(|it| it["name"] == name).unwrap();
    let sign = named("page_0_see_through_two_sided");
    assert!(sign["alphaMode"] == "MASK" && sign["doubleSided"] == true);
    assert_eq!(
        named("invisible_two_sided")["pbrMetallicRoughness"]["baseColorFactor"][3],
        0.0
    );
    let png = file(&files, gltf["images"][0]["uri"].as_str().unwrap());
    assert_eq!(Texture::from_png(png).as_ref(), Ok(&scene.textures[0]));

    let files = exported(&scene, "-my #1 é.Obj");
    let stem = format!("_my__1_é_{:.4}", chicane_scene::hash("-my #1 é".as_bytes()));
    let [obj, library] = [0, 1].map(|it| str::from_utf8(&files.files[it].1).unwrap());
    assert!(obj.contains(&format!("mtllib {stem}.mtl\n")) && obj.contains("\nvt 0.25 0.875\n"));
    assert!(
        obj.contains(" 0.75 0.75 0.75\n"),
        "a flat face has even light"
    );
    assert!(library.contains(&format!(
        "map_Kd {stem}_page_0.png\nmap_d {stem}_page_0_mask.png\n"
    )));
    let mask = Texture::from_png(file(&files, &format!("{stem}_page_0_mask.png"))).unwrap();
    assert_eq!(mask.rgba, [[0; 4], [255; 4]].concat());
}

#[test]
fn the_extension_chooses_the_format_and_too_much_is_refused() {
    let track = Track::read(&Template::Empty.build(Variant::Bl3).unwrap(), None).unwrap();
    for extension in EXTENSIONS {
        let path = Path::new("out/a.b.c").with_extension(extension.to_uppercase());
        let files = export(&track, &path).unwrap().files;
        assert!(files[0].0 == path && files.iter().all(|it| it.0.starts_with("out")));
        let variant = Variant::from_extension(extension);
        assert_eq!(
            Track::read(&files[0].1, variant)
                .ok()
                .map(|it| it.variant()),
            variant
        );
    }
    assert!(matches!(
        export(&track, "a.fbx".as_ref()),
        Err(ExportError::UnknownExtension)
    ));

    let mut scene = awkward();
    scene.models[0].mesh.faces = vec![scene.models[0].mesh.faces[0]; MAX_FACES / 1000];
    scene.props = vec![scene.props[0]; 1001];
    assert!(matches!(
        export_scene(&scene, "a.obj".as_ref()),
        Err(ExportError::TooLarge)
    ));
}

/// A map with a ramp of each material of the library.
fn every_material() -> Scene {
    use chicane_map::source::{Block, Shape};
    let mut source = chicane_map::library().clone();
    for &number in chicane_map::library().materials.keys() {
        let material = Some(number);
        source.add_piece(
            Shape::Ramp(Block {
                material,
                ..Block::default()
            })
            .into(),
        );
    }
    chicane_map::Map::new(&source).unwrap().read_scene()
}

/// Prints how many files it checked, and before that each error and warning.
const VALIDATE: &str = "
    const fs = require('fs'), [validator, ...files] = process.argv.slice(1);
    const read = file => new Uint8Array(fs.readFileSync(file));
    const externalResourceFunction = async uri => read(decodeURIComponent(uri));
    Promise.all(files.map(async file => {
        const options = { externalResourceFunction, maxIssues: 0 };
        const report = await require(validator).validateBytes(read(file), options);
        for (const issue of report.issues.messages) if (issue.severity < 2) console.log(file, issue);
    })).then(done => console.log(done.length));";

/// One of each kind in the standard set, in every rotation by turns.
fn every_tile() -> Scene {
    let mut scene = chicane_demo::Template::Tiles.map().read_scene();
    let track = scene.grids.get_mut(&0).unwrap();
    for ((column, row), tile) in track.grid.places().zip(0..track.set.tiles.len() as u16) {
        let slot = &mut track.grid.stack_mut(column, row).unwrap()[0];
        (slot.tile, slot.rotation) = (tile, (tile % 4) as u8);
    }
    scene
}

#[test]
#[ignore = "needs node, CHICANE_GLTF_VALIDATOR and CHICANE_SAMPLES"]
fn the_khronos_validator_finds_no_error() {
    let variable = |name| env::var_os(name).unwrap_or_else(|| panic!("{name} is not set"));
    let mut scenes = vec![DEMO.read_scene(), awkward(), Scene::default()];
    for entry in fs::read_dir(Path::new(&variable("CHICANE_SAMPLES")).join("pod")).unwrap() {
        let track = Track::read(&fs::read(entry.unwrap().path()).unwrap(), None);
        scenes.extend(track.map(|track| track.read_scene()));
    }
    assert!(scenes.len() >= 3 + 12);
    scenes.extend([every_material(), every_tile()]);
    let folder = tempfile::tempdir().unwrap();
    let mut node = Command::new("node");
    node.current_dir(&folder).args(["-e", VALIDATE]);
    node.arg(variable("CHICANE_GLTF_VALIDATOR"));
    for (number, scene) in scenes.iter().enumerate() {
        for name in ["glb", "gltf"].map(|extension| format!("{number} é%.{extension}")) {
            for (path, bytes) in exported(scene, &name).files {
                fs::write(folder.path().join(path), bytes).unwrap();
            }
            node.arg(name);
        }
    }
    let output = node.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(printed, format!("{}\n", 2 * scenes.len()));
}
