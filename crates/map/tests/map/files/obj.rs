use chicane_scene::Surface;

use super::*;

const FLOOR: &str = "v 0 0 0\nv 4 0 0\nv 4 0 -2\nv 0 0 -2\n";

fn obj(text: &str) -> Result<Imported, MapError> {
    mesh("thing.obj", text.as_bytes(), &[])
}

#[test]
fn a_quad_stays_one_and_gains_normals_with_z_up() {
    let imported = obj(&format!("{FLOOR}f 1 2 3 4")).unwrap();
    let read = geometry(&imported);
    assert_eq!(
        (read.polygons.len(), read.positions[2]),
        (1, [4.0, 2.0, 0.0])
    );
    assert_eq!(read.normals, [[0.0, 0.0, 1.0]; 4]);
    assert_eq!(read.uvs[2], [0.5, -0.25]);
    assert_eq!(imported.source.models[&0].name, "thing");
    assert!(imported.warnings.is_empty());
}

#[test]
fn concave_faces_are_cut_inside_their_outline() {
    let dart = [[0, 0], [2, 1], [4, 0], [2, 3]].as_slice();
    let comb = [
        [0, 0],
        [1, 0],
        [3, 0],
        [3, 3],
        [2, 3],
        [2, 1],
        [1, 1],
        [1, 3],
        [0, 3],
    ];
    for (outline, area) in [(dart, 4.0), (&comb, 7.0)] {
        for first in 0..outline.len() {
            let vertices = outline.iter().map(|[x, y]| format!("v {x} 0 {}\n", -y));
            let corners =
                (0..outline.len()).map(|at| format!(" {}", (at + first) % outline.len() + 1));
            let text = format!(
                "{}f{}",
                String::from_iter(vertices),
                String::from_iter(corners)
            );
            let areas = areas(&geometry(&obj(&text).unwrap()));
            assert!(areas.iter().all(|it| it.z > 0.0), "{text}");
            assert_eq!(areas.iter().sum::<DVec3>().z, area);
        }
    }
}

#[test]
fn a_smoothing_group_shares_its_normals() {
    let roof = |group| {
        let vertices = "v 0 1 0\nv 0 1 -1\nv 1 0 0\nv -1 0 0";
        geometry(&obj(&format!("{vertices}\ns {group}\nf 1 3 2\nf 1 2 4")).unwrap()).normals
    };
    assert_eq!(roof("1")[0], [0.0, 0.0, 1.0]);
    assert!(roof("off").iter().all(|normal| normal[0].abs() > 0.7));
}

#[test]
fn files_read_as_people_save_them() {
    let text = format!(
        "mtllib My Track.mtl\n{FLOOR}vt 0 0\nvt 1 0.25\nusemtl Wet Road\nf 1/1 2/2 3/2 4/1\n"
    );
    let library =
        "newmtl Wet Road\nKd 0.5\nNs 250\nmap_Kd -s 1 1 1 -clamp on Old Maps\\tar 2.PNG\n";
    let read = |text: &[u8], library: &str| {
        let beside = [
            ("my track.MTL", library.as_bytes()),
            ("old maps/tar 2.png", DOT),
        ];
        mesh("thing.OBJ", text, &beside).unwrap()
    };
    let clean = read(text.as_bytes(), library);
    let wet = material(&clean, 0);
    assert_eq!(
        (&*wet.name, wet.colour, wet.roughness),
        ("Wet Road", [128; 3], 0.5)
    );
    assert_eq!(&*clean.source.files[wet.picture.as_ref().unwrap()], DOT);
    assert_eq!(geometry(&clean).uvs[1], [1.0, 0.75]);

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    assert_eq!(read(windows(&text).as_bytes(), &windows(library)), clean);
    let wide = Vec::from_iter(windows(&text).encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read(&wide, library), clean);
    let other = text.replace(
        "f 1/1 2/2 3/2 4/1",
        "F\t-4/-2 -3/-1 \\\n 3/2 4/1 # the floor",
    );
    assert_eq!(read(other.as_bytes(), library), clean);
}

#[test]
fn what_is_missing_is_a_warning_and_names_still_choose_surfaces() {
    let names = [
        "IceRoad.001",
        "road_wall",
        "wall run",
        "player clip",
        "Decoration",
        "broadside slick",
    ];
    let faces = String::from_iter(names.map(|name| format!("usemtl {name}\nf 1 2 3\n")));
    let imported = obj(&format!("mtllib gone.mtl\n{FLOOR}{faces}")).unwrap();
    assert!(matches!(&imported.warnings[..], [only] if only.contains("gone.mtl")));
    let materials = imported.source.materials.values();
    let presets = Vec::from_iter(materials.map(|it| (it.surface, it.drawn, it.solid)));
    let expected = [
        (Surface::ROAD | Surface::ICY, true, true),
        (Surface::WALL, true, true),
        (Surface::WALL_RUN, true, true),
        (Surface::empty(), false, true),
        (Surface::empty(), true, false),
        (Surface::SLICK, true, true),
    ];
    assert_eq!(presets, expected);

    let text = format!("mtllib a.mtl\n{FLOOR}usemtl a\nf 1 2 3");
    let library = b"newmtl a\nKd x\nmap_Kd gone.png\nmap_Ke a.mtl";
    let imported = mesh("a.obj", text.as_bytes(), &[("a.mtl", library)]).unwrap();
    assert_eq!(
        (imported.warnings.len(), imported.source.files.len()),
        (3, 1)
    );
}

#[test]
fn whole_paths_and_addresses_name_only_a_file_beside_it() {
    let maps = [
        "C:\\Art\\a.png",
        "/art/b.png",
        "https://example.invalid/c.png",
        "../art/./d.png",
    ];
    let library = String::from_iter(maps.map(|map| format!("newmtl m\nmap_Kd {map}\n")));
    let named = import::named_files(&Asset::new("in/a.mtl", library.as_bytes()));
    let paths = Vec::from_iter(named.iter().map(|it| &*it.path));
    assert_eq!(paths, ["a.png", "b.png", "c.png", "../art/d.png"]);
    assert_eq!(
        (&*named[0].name, &*named[3].name),
        ("in/a.png", "in/art/d.png")
    );
}

#[test]
fn mistakes_and_excess_are_refused_by_line() {
    let many = format!("f{}", " 1".repeat(import::MAX_CORNERS + 1));
    for (line, cause) in [
        ("f 1 2 5", "no vertex 5"),
        ("f 0 1 2", "no vertex 0"),
        ("f -9 1 2", "no vertex -9"),
        ("f 1/1 2 3", "no texture coordinate"),
        ("f 1 2", "corners"),
        (&many, "1024 corners"),
        ("v 1,5 2 3", "1,5 is not a number"),
        ("v nan 2 3", "not a number"),
        ("v 1 2", "three numbers"),
    ] {
        assert_refused(
            obj(&format!("{FLOOR}{line}")),
            &["thing.obj", "line 5", cause],
        );
    }
    assert_refused(obj(FLOOR), &["no faces"]);
    assert_refused(obj(&format!("{FLOOR}v 1e300 1 1\nf 1 2 5")), &["limit"]);
    let materials = (0..=import::MAX_MATERIALS).map(|it| format!("usemtl m{it}\nf 1 2 3\n"));
    let text = format!("{FLOOR}{}", String::from_iter(materials));
    assert_refused(obj(&text), &["1024 materials"]);
    assert_refused(mesh("a.fbx", b"", &[]), &["a.fbx", "obj"]);
}

#[test]
fn too_many_faces_are_refused_before_any_is_read() {
    // The vertices that they name are missing, which reading the first would report.
    let face = format!("f{}\n", " 9".repeat(1024));
    let refusal = obj(&face.repeat(4000)).unwrap_err().to_string();
    assert!(refusal.contains("2000000 faces"), "{refusal}");
}

#[test]
fn a_name_in_a_code_page_is_blamed_on_its_encoding() {
    let text = [b"mtllib caf\xe9.mtl\n", FLOOR.as_bytes(), b"f 1 2 3"].concat();
    let imported = mesh("thing.obj", &text, &[("café.mtl", b"newmtl a")]).unwrap();
    assert!(imported.warnings[0].ends_with("save it as UTF-8."));
}
