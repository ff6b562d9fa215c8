use chicane_document::{OpenCause, Overwrite, Summary};
use chicane_quake3::{bsp::SurfaceKind, pk3};
use chicane_scene::{Blend, Collision, Surface};

use super::*;

#[test]
fn shaders_become_materials_and_what_is_missing_a_placeholder() {
    let yard = yard();
    assert_eq!(
        (yard.name(), yard.path(), yard.is_modified()),
        ("yard".into(), None, false)
    );
    assert_eq!(yard.imported_from().unwrap().1, Some("yard"));
    assert_eq!(get(&yard, Id::Map, "name"), "The yard é");
    let ice = Surface::SLICK | Surface::ICY | Surface::NO_FALL_DAMAGE;
    assert_eq!(material(&yard, "ramp_sl_icy").surface, ice);
    let fence = material(&yard, "fence");
    assert!(fence.see_through && fence.two_sided && fence.blend == Blend::Opaque);
    assert_eq!(material(&yard, "flame").blend, Blend::Add);
    assert!(material(&yard, "sky").sky && !material(&yard, "trigger").drawn);
    assert!(get(&yard, Id::Environment, "sky_picture").starts_with("clouds"));
    let floor = map(&yard).picture(material(&yard, "Floor").picture.as_ref().unwrap());
    assert_eq!(
        floor.unwrap().texture().unwrap().rgba[4..8],
        [180, 120, 60, 255]
    );
    assert_eq!(
        material(&yard, "absent").picture.as_deref(),
        Some("missing.png")
    );
    assert!(matches!(yard.losses(), [only] if only.contains("textures: textures/yard/absent.")));
}

#[test]
fn archives_beside_a_map_supply_its_textures_and_a_bad_one_is_passed_over() {
    let (bsp, bare) = (yard_bsp(), changed_yard(|_| {}).unwrap());
    let supplied = open(&[("a.BSP", &bsp), ("b.pk3", YARD), ("c.pk3", b"junk")]).unwrap();
    assert!(
        bare.losses()[0].contains("and 2 more"),
        "{:?}",
        bare.losses()
    );
    assert_eq!(material(&supplied, "Floor"), material(&yard(), "Floor"));
    assert!(supplied.losses()[1].contains("c.pk3"));
    assert_eq!(map(&supplied).hash(), map(&bare).hash());
}

#[test]
fn a_level_is_drawn_with_its_light_and_is_solid_by_its_hull() {
    let yard = yard();
    let mesh = &yard.content().read_scene().sectors[0];
    let light = mesh.lightmap.as_ref().unwrap();
    let texels = &light.picture.as_ref().unwrap().texture().unwrap().rgba;
    assert_eq!(texels[..4], [160, 120, 80, 255]);
    assert_eq!(texels[texels.len() - 4..], [255, 63, 0, 255]);
    let face = |z: f64, drawn: bool| {
        let mut faces = mesh.faces.iter().filter(|it| it.drawn == drawn);
        faces.find(|face| mesh.outline(face).all(|it| it.z == z))
    };
    let lit = |z| {
        let vertex = face(z, true).unwrap().corners[0] as usize;
        (light.uvs[vertex][0] >= 0.0, light.colours[vertex])
    };
    assert_eq!(
        (lit(0.0), lit(16.0)),
        ((true, [255; 3]), (false, [25, 51, 255]))
    );
    assert!(face(512.0, true).is_none(), "the sky is open");
    for face in mesh.faces.iter().filter(|it| it.drawn) {
        let [a, b, c] = [0, 1, 2].map(|it| mesh.positions[face.corners[it] as usize]);
        assert!((b - a).cross(c - a).z > 0.0);
    }
    assert!(
        face(16.0, false)
            .unwrap()
            .flags
            .contains(Surface::ICY | Surface::ROAD)
    );
    let model = face(32.0, false).unwrap();
    assert!(model.collision == Collision::Road && mesh.outline(model).all(|it| it.y > 47.0));
    assert!(face(128.0, false).is_none(), "a trigger stops nothing");
    assert_eq!(
        *map(&yard).hull().unwrap(),
        Bsp::read(&yard_bsp()).unwrap().hull()
    );
}

#[test]
fn a_visual_layer_keeps_the_hash_and_an_overlay_the_original() {
    let mut yard = yard();
    let (hash, files) = (map(&yard).hash(), map(&yard).source().files.clone());
    set(&mut yard, Id::Material(0), "colour", "#ff0000");
    set(&mut yard, Id::Map, "name", "Renamed");
    create(&mut yard, "light", DVec3::ZERO);
    create(&mut yard, "prop", DVec3::ZERO);
    let decoration = Edit::create("box", DVec3::ZERO, [("solid", false.into())]);
    yard.edit(&decoration).unwrap();
    assert_eq!(map(&yard).hash(), hash);

    let gate = create(&mut yard, "gate", DVec3::ZERO).to_string();
    set(&mut yard, Id::Route(0), "checkpoints", &*gate);
    assert_ne!(map(&yard).hash(), hash);
    let saved = open(&[("yard.chicane", &yard.content().encode())]).unwrap();
    assert!(game(&saved).is_original);
    let kept = &map(&saved).source().files;
    assert!(files.iter().all(|(name, bytes)| kept[name] == *bytes));
    assert_eq!(*kept["level.bsp"], *yard_bsp());
    set(&mut yard, Id::Route(0), "stop", &*gate);
    assert!(!game(&yard).is_original);
}

#[test]
fn any_change_to_the_hull_changes_the_hash() {
    let hash = |change: fn(&mut Bsp)| map(&changed_yard(change).unwrap()).hash();
    let same = hash(|_| {});
    assert_eq!(hash(|bsp| bsp.lightmaps.clear()), same);
    assert_ne!(hash(|bsp| bsp.leaf_brushes.reverse()), same);
    assert_ne!(
        hash(|bsp| bsp.planes[0].distance = bsp.planes[0].distance.next_up()),
        same
    );
}

#[test]
fn saving_makes_none_of_the_games_files() {
    let (mut yard, folder) = (yard(), tempfile::tempdir().unwrap());
    for name in ["a.pk3", "a.BSP", "a.map"] {
        let path = folder.path().join(name);
        fs::write(&path, YARD).unwrap();
        let error = yard.save(&path, Overwrite::Always).unwrap_err();
        assert!(error.to_string().contains("chicane convert"), "{error}");
        assert!(
            yard.prepare_mod(&path)
                .run(Overwrite::Always, &Progress::default())
                .is_err()
        );
        assert_eq!(fs::read(path).unwrap(), YARD);
    }
}

#[test]
fn an_archive_needs_exactly_one_map_and_bad_levels_are_refused() {
    let refusal = |names: &[&str]| {
        let files = names.iter().map(|it| (it.to_string(), b"IBSP".into()));
        open(&[("a.pk3", &pk3::write(&files.collect()).unwrap())]).unwrap_err()
    };
    assert!(matches!(refusal(&["a.bsp"]).cause, OpenCause::NoMap));
    let several = refusal(&["maps/b.bsp", "maps/A.bsp"]).cause;
    assert!(matches!(several, OpenCause::SeveralMaps(maps) if maps == ["a", "b"]));
    assert!(
        refusal(&["maps/b.bsp"])
            .to_string()
            .contains("a.pk3: maps/b.bsp: it ends")
    );
    let error = changed_yard(|bsp| bsp.entities.truncate(20)).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("changed.bsp: its entities, line 2"),
        "{error}"
    );
}

#[test]
fn a_patch_that_the_game_could_not_refine_is_refused() {
    let error = changed_yard(|bsp| {
        let mut surfaces = bsp.surfaces.iter_mut();
        let patch = surfaces.find(|it| it.kind == SurfaceKind::PATCH).unwrap();
        let controls = &mut bsp.vertices[patch.vertices.range()];
        controls[4].position[2] = 1e7;
    });
    let error = error.unwrap_err().to_string();
    assert!(error.contains("patch 0 is oversized"), "{error}");
}

#[test]
fn a_summary_counts_only_what_a_level_draws() {
    let yard = yard();
    let scene = yard.content().read_scene();
    let (counts, mesh) = (Summary::of(&scene).counts, &scene.sectors[0]);
    let drawn = mesh.faces.iter().filter(|it| it.drawn).count();
    assert_eq!((counts.faces, counts.triangles), (drawn, drawn));
    assert!(drawn < mesh.faces.len() && (3..mesh.positions.len()).contains(&counts.vertices));
}

#[test]
fn no_damage_to_a_level_makes_the_import_panic() {
    let (whole, mut opened) = (yard_bsp(), 0);
    let words = [f32::NAN.to_bits(), f32::MAX.to_bits(), u32::MAX, 0, 3];
    let lightmap = 49152;
    for (at, word) in (8..whole.len() - lightmap)
        .step_by(52)
        .zip(words.iter().cycle())
    {
        let mut bytes = whole.clone();
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        if let Ok(read) =
            chicane_convert::from_quake3::from_bsp("a", bytes.into(), &Files::default())
        {
            opened += usize::from(!read.map.read_scene().sectors[0].faces.is_empty());
            assert!(quake_entities::of(&read.map, 1.0).is_original, "at {at}");
        }
    }
    assert!(opened > 50);
}

#[test]
fn a_lightmap_that_a_shader_names_is_used() {
    let script = "textures/yard/floor { { map maps/yard/lm_0000.tga\n tcGen lightmap\n } }";
    let one_texel = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0];
    let files = [
        ("maps/yard.bsp", yard_bsp()),
        (
            "maps/yard/lm_0000.tga",
            [&one_texel[..], &[30, 20, 10]].concat(),
        ),
        ("scripts/lit.shader", script.into()),
    ];
    let archive = pk3::write(&files.map(|it| (it.0.into(), it.1)).into()).unwrap();
    let yard = open(&[("yard.pk3", &archive)]).unwrap();
    let mesh = &yard.content().read_scene().sectors[0];
    let picture = mesh.lightmap.as_ref().unwrap().picture.as_ref().unwrap();
    assert_eq!(picture.texture().unwrap().rgba[..4], [20, 40, 60, 255]);
}
