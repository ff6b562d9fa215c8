//! Entity text, shader scripts, Radiant files and archives.

use std::{collections::BTreeMap, fs};

use chicane_collision::Contents;
use chicane_quake3::{
    entities::{self, Entity},
    pk3::{self, Files},
    radiant::{self, Mapping},
    shader::{self, Flags, Lighting},
};
use chicane_scene::{Blend, Surface};
use glam::{DVec2, DVec3};
use proptest::{prelude::*, test_runner::RngSeed};

const YARD: &str = include_str!("../../../tests/fixtures/yard.map");

#[test]
fn entities_keep_their_order_and_bytes_and_numbers_are_lenient() {
    let text = b"{\n\"Classname\" \"a\"\n\"say\" \"caf\xe9 ^1{x}\"\n\"origin\" \"1.5x -2 \"\n}\n";
    let read = entities::read(&[b"// first\r/* second */", &text[..], b"\0junk"].concat()).unwrap();
    assert_eq!(entities::write(&read), text);
    assert_eq!(read[0].class(), "a");
    assert_eq!(entities::plain(read[0].get("SAY").unwrap()), "café {x}");
    assert_eq!(read[0].vector("origin"), Some(DVec3::new(1.5, -2.0, 0.0)));
    let error = entities::read(b"{\n\"a\" \"b\"\n\"c\"\n}").unwrap_err();
    assert_eq!(error.to_string(), "line 4: expected a value, not \"}\"");
}

#[test]
fn a_shader_is_cut_down_to_its_main_picture() {
    let script = "textures/Lamp // a comment\n{\nsurfaceParm SLICK\ncull disable\n\
        {\nmap textures/shine.tga\ntcGen environment\n}\n{\nmap textures\\Metal.jpg\nblendFunc blend\n}\n\
        { map $lightmap\nblendFunc filter }\n{\nmap textures/glow.tga\nblendFunc add\n}\n}\n\
        textures/pool\n{\nsurfaceparm water\n{\nmap textures/wave\nblendFunc blend\nrgbGen vertex\n}\n}\n\
        textures/unfinished\n{\n{";
    let [lamp, pool, _] = &shader::read(script.as_bytes())[..] else {
        panic!("there are three shaders");
    };
    assert_eq!((&*lamp.name, lamp.two_sided), ("textures/lamp", true));
    assert_eq!(lamp.picture.as_deref(), Some("textures/metal"));
    assert_eq!(lamp.glow.as_deref(), Some("textures/glow"));
    assert_eq!(
        (lamp.blend, &lamp.lighting),
        (Blend::Opaque, &Lighting::Lightmap)
    );
    assert_eq!(
        (pool.blend, &pool.lighting),
        (Blend::Alpha, &Lighting::Vertices)
    );
    assert_eq!(lamp.flags, Flags::of(Surface::SLICK, Contents::Solid));
    assert_eq!(pool.flags.named_contents(), Some(Contents::Water));
}

#[test]
fn flags_are_those_of_compiled_maps_and_have_names() {
    for (name, surface, contents) in [
        ("caulk", 0xca0, 0x1),
        ("slick", 0xca2, 0x2000_0001),
        ("cushion", 0xca1, 0x2000_0001),
        ("watercaulk", 0x4080, 0x2000_0020),
        ("trigger", 0x80, 0x1),
    ] {
        let (flags, mut again) = (Flags { surface, contents }, Flags::default());
        assert_eq!(
            Flags::common(&format!("textures/common/{name}")),
            Some(flags)
        );
        flags.words().into_iter().for_each(|word| again.add(word));
        assert_eq!(again, flags);
    }
    let named = |name| Flags::default().named_surface(name);
    assert_eq!(
        named("textures/a/Ramp_SL_icy"),
        Surface::SLICK | Surface::ICY
    );
    assert_eq!(named("textures/a/no_wj"), Surface::NO_WALL_JUMP);
    assert_eq!(named("textures/a_sl/wall_slate_spicy"), Surface::empty());
}

#[test]
fn a_radiant_file_reads_back_in_both_forms_and_with_any_line_ends() {
    let read = radiant::read(YARD.as_bytes()).unwrap();
    assert_eq!(read[0].brushes[0].faces[5].normal(), DVec3::Z);
    assert_eq!(read[0].patches[0].points[1], DVec3::new(32.0, 0.0, 64.0));
    assert!(read[1].brushes[0].detail && !read[0].brushes[0].detail);
    let text = YARD.replace('\r', "");
    for saved in [text.replace('\n', "\r"), format!("\u{feff}{text}\n\n")] {
        assert_eq!(radiant::read(saved.as_bytes()).unwrap(), read);
    }
    let mut matrices = read.clone();
    let brushes = matrices.iter_mut().flat_map(|it| &mut it.brushes);
    for face in brushes.flat_map(|it| &mut it.faces) {
        face.mapping = Mapping::Matrix([[0.1, 0.0, 3.0], [0.0, 1.0 / 3.0, -1.0]]);
    }
    for objects in [read, matrices] {
        assert_eq!(radiant::read(&radiant::write(&objects)).unwrap(), objects);
    }
}

#[test]
fn a_bad_radiant_file_is_refused_by_line() {
    for (old, new, words) in [
        (
            "( 3 3 0 0 0 )",
            "( 99999 3 0 0 0 )",
            "line 18: a patch is 99999 × 3",
        ),
        ("patchDef2", "patchDef3", "not \"patchDef3\""),
        (
            "0 0 0 0.5",
            "[ 1 0 0 0 ]",
            "line 7: faces in Valve's format",
        ),
        ("-512", "inf", "line 7: expected a number"),
    ] {
        let error = radiant::read(YARD.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let whole = radiant::read(YARD.as_bytes()).unwrap();
    for length in (0..YARD.len()).step_by(7) {
        if let Ok(read) = radiant::read(&YARD.as_bytes()[..length]) {
            assert!(whole.starts_with(&read));
        }
    }
}

#[test]
fn both_mappings_place_a_picture_as_the_compiler_does() {
    let place = |mapping: Mapping, normal| {
        let axes = mapping.axes(normal, DVec2::new(64.0, 32.0));
        axes.map(|it| it.dot(glam::DVec4::new(8.0, 16.0, 32.0, 1.0)))
    };
    assert_eq!(place(Mapping::default(), DVec3::Z), [0.25, -1.0]);
    assert_eq!(place(Mapping::default(), DVec3::NEG_X), [0.5, -2.0]);
    let turned = Mapping::Classic {
        shift: DVec2::new(16.0, 0.0),
        rotation: 90.0,
        scale: DVec2::ZERO,
    };
    assert_eq!(place(turned, DVec3::Z), [0.5, 0.25]);
    let plain = Mapping::Matrix([[1.0, 0.0, 0.0], [0.0, 1.0, 0.5]]);
    assert_eq!(place(plain, DVec3::Z), [16.0, 8.5]);
    assert_eq!(place(plain, DVec3::Y), [-8.0, -31.5]);
}

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let files = files.iter().map(|it| (it.0.into(), it.1.into()));
    pk3::write(&BTreeMap::from_iter(files)).unwrap()
}

#[test]
fn archives_and_folders_merge_in_any_letter_case() {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), Files::default());
    let first = archive(&[("Maps/One.BSP", "1"), ("env/a", "old"), ("env/b", "old")]);
    fs::write(folder.path().join("first.pk3"), first).unwrap();
    fs::create_dir(folder.path().join("Env")).unwrap();
    fs::write(folder.path().join("Env/B"), "loose").unwrap();
    files.add_archive(&folder.path().join("first.pk3")).unwrap();
    files
        .add_bytes("second", archive(&[("ENV\\A", "new")]))
        .unwrap();
    files.add_folder(folder.path()).unwrap();
    let read = ["maps/one.bsp", "env/A", "env/b", "env/c"].map(|it| files.read(it).unwrap());
    let expected = [Some("1"), Some("new"), Some("loose"), None];
    assert_eq!(read, expected.map(|it| it.map(Vec::from)));
    assert_eq!(files.maps(), ["one"]);
}

#[test]
fn escaping_paths_and_bombs_are_refused_by_name() {
    let good = archive(&[("aa/b.txt", &"x".repeat(5000))]);
    let changed = |old: &[u8], new: &[u8]| {
        let mut bytes = good.clone();
        while let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
            bytes[at..][..old.len()].copy_from_slice(new);
        }
        let mut files = Files::default();
        let read = (files.add_bytes("bad", bytes)).and_then(|()| files.read("aa/b.txt"));
        read.unwrap_err().to_string()
    };
    for path in ["../b.txt", "/a/b.txt", "C:\\b.txt", "a\\..\\txt"] {
        let error = changed(b"aa/b.txt", path.as_bytes());
        assert!(error.contains(&format!("{path:?} leads out")), "{error}");
    }
    for (size, words) in [
        (1u32 << 30, "past the limit"),
        (1 << 26, "zip bomb"),
        (9, "cannot be read"),
    ] {
        let error = changed(&5000u32.to_le_bytes(), &size.to_le_bytes());
        assert!(
            error.contains("aa/b.txt") && error.contains(words),
            "{error}"
        );
    }
    assert!(pk3::write(&BTreeMap::from([("../a".into(), vec![])])).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn no_text_breaks_an_entity(value in "[\"{}\n\r\0/* a\u{e9}\u{f722}\u{f7e9}]{0,8}", times in 1..200usize) {
        let mut entity = Entity::new(&value.repeat(times));
        entity.set(&format!("{value}key"), &*value);
        let read = entities::read(&entities::write(&[entity.clone(), entity])).unwrap();
        prop_assert_eq!(Vec::from_iter(read.iter().map(|it| it.pairs.len())), [2, 2]);
        for text in read[0].pairs.iter().flat_map(|it| [&it.0, &it.1]) {
            prop_assert!(!text.starts_with(['{', '}']) && !text.contains(['\n', '\r']), "{}", text);
        }
        prop_assert_eq!(entities::is_safe(&value), read[0].pairs[1].1 == value);
    }

    #[test]
    fn a_mapping_is_found_again_from_its_axes(normal in [-1.0..1.0, -1.0..1.0, 0.01..1.0], rotation in -180.0..180.0, down in 0.1..4.0f64) {
        let (normal, pixels) = (DVec3::from(normal).normalize(), DVec2::new(64.0, 128.0));
        let (shift, scale) = (DVec2::new(3.0, -7.0), DVec2::new(-0.5, down));
        let axes = Mapping::Classic { shift, rotation, scale }.axes(normal, pixels);
        let matrix = Mapping::matrix(axes, normal, 40.0);
        let classic = Mapping::classic(matrix.axes(normal, pixels), normal, 40.0, pixels);
        let point = (normal * 40.0 + normal.any_orthonormal_vector() * 100.0).extend(1.0);
        for (found, wanted) in [matrix, classic].iter().flat_map(|it| it.axes(normal, pixels).into_iter().zip(axes)) {
            prop_assert!((found - wanted).dot(point).abs() < 1e-6);
        }
    }
}
