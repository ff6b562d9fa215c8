#[path = "../../../../tests/oracle/ubipod.rs"]
mod ubipod;

use chicane_scene::{Content, Scene};
use sha2::{Digest, Sha256};

use super::*;
use crate::Track;

fn square() -> Mesh {
    let corners = [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)];
    Mesh {
        positions: corners.map(|(x, y)| DVec3::new(x, y, 0.0)).into(),
        faces: vec![Face {
            corners: vec![0, 1, 2, 3],
            collision: Collision::Road,
            ..Face::default()
        }],
    }
}

fn smallest() -> Draft {
    Draft {
        name: "T".into(),
        sectors: vec![Sector {
            mesh: square(),
            light: vec![65; 4],
            visible: Some(Vec::new()),
            ..Sector::default()
        }],
        ..Draft::default()
    }
}

#[test]
fn the_smallest_track_has_the_bytes_that_ubipod_gives_it() {
    let bl3 = "b093e2e4a0a42a176eeddb1afdf81bbc5299fbd40c1b0af7df5f551e43b8d814";
    let bl4 = "6b902391105296d15d8f5aad198ffbe3152f4ffb808a8f0977deeb8a2bae94ce";
    for (variant, radius_at, hash) in [(Variant::Bl3, 1085, bl3), (Variant::Bl4, 385, bl4)] {
        let mut writer = smallest().lay_out(variant).unwrap();
        // That file was given a radius of 7, where we derive √50.
        let radius = &mut writer.stream[radius_at..radius_at + 4];
        assert_eq!(radius, 463_410_i32.to_le_bytes());
        radius.copy_from_slice(&(7_i32 << 16).to_le_bytes());
        assert_eq!(
            format!("{:x}", Sha256::digest(writer.finish().unwrap())),
            hash
        );
    }
}

/// A hole at the top left, a nearly black column beside it, and far more than 256 colours.
fn page() -> Page {
    let texel = |index: usize| match (index % 256, index / 256) {
        (0..2, 0..2) => [0; 3],
        (2..4, _) => [0, 0, 1],
        (x, y) => [x as u8, y as u8, 90],
    };
    Page {
        texels: (0..1 << 16).map(texel).collect(),
        regions: vec![Region {
            name: "café".into(),
            first: [8, 16],
            last: [127, 255],
        }],
    }
}

/// A draft with something in every list.
fn full() -> Draft {
    let mut mesh = square();
    let triangle = Face {
        corners: vec![3, 1, 2],
        uv: [[0, 255], [255, 255], [255, 0], [0, 0]],
        paint: Paint::Page(0),
        smooth: true,
        two_sided: true,
        see_through: true,
        collision: Collision::Wall,
        surface: 200,
        ..Face::default()
    };
    // It has no area, and so no reflection word.
    let sliver = Face {
        corners: vec![0, 1, 1],
        paint: Paint::Colour([1, 2, 3]),
        hidden: true,
        ..Face::default()
    };
    mesh.faces.extend([triangle, sliver]);
    let prop = Prop {
        model: 0,
        position: DVec3::new(-32768.0, 0.25, 601.5),
        rotation: DMat3::from_cols(DVec3::Y, DVec3::NEG_X, DVec3::Z),
    };
    let light = Light {
        position: DVec3::Z,
        radius: 25.0,
        strength: 1.0,
    };
    let race = Race {
        slots: vec![Slot {
            position: DVec3::ONE,
            heading: DVec3::Y * 3.0,
        }],
        planes: vec![Plane {
            corners: [DVec3::ZERO, DVec3::X, DVec3::ONE, DVec3::Y],
            along: vec![Action::Lap, Action::EnterTunnel],
            against: vec![Action::LapBackwards],
        }],
        checkpoints: vec![Checkpoint {
            plane: 0,
            distance: 40,
        }],
        lines: vec![vec![DVec3::X, DVec3::Y], vec![DVec3::Z]],
        ..Race::default()
    };
    let sector = Sector {
        mesh: mesh.clone(),
        light: vec![0, 32, 64, 127],
        visible: Some(vec![1]),
        props: vec![prop.clone()],
        lights: vec![light.clone()],
        ..Sector::default()
    };
    Draft {
        name: "FULL".into(),
        pages: vec![page()],
        sectors: vec![sector, Sector::default()],
        models: vec![Model {
            name: "cone".into(),
            pages: vec![page()],
            mesh,
            mass: 5,
        }],
        props: vec![prop],
        lights: vec![light],
        horizon: Some(page()),
        sky: Some(page()),
        forward: race.clone(),
        reverse: race,
        ..Draft::default()
    }
}

fn read_back(draft: &Draft, variant: Variant) -> Scene {
    let track = Track::read(&draft.write(variant).unwrap(), Some(variant)).unwrap();
    assert_eq!((track.variant(), track.warnings()), (variant, Vec::new()));
    assert!(track.is_fully_read());
    track.read_scene()
}

#[test]
fn a_draft_of_nothing_reads_back() {
    for &variant in Variant::ALL {
        assert_eq!(read_back(&Draft::default(), variant).sectors, []);
    }
}

#[test]
fn every_variant_reads_back_as_drafted() {
    let draft = full();
    for &variant in Variant::ALL {
        let scene = read_back(&draft, variant);
        let mesh = &scene.sectors[0];
        assert_eq!(mesh.positions, square().positions);
        assert_eq!(mesh.light[..3], [0.0, 0.5, 1.0]);
        assert_eq!(mesh.faces[1].vertices(), [3, 1, 2]);
        assert_eq!(mesh.faces[2].paint, chicane_scene::Paint::Colour([1, 2, 3]));
        // BL7 has flags in its models only.
        let owner = if variant == Variant::Bl7 {
            &scene.models[0].mesh
        } else {
            mesh
        };
        let face = owner.faces[1];
        assert!(face.drawn && face.smooth && face.two_sided && face.see_through);
        assert_eq!((face.collision, face.surface), (Collision::Wall, 200));
        assert!(!owner.faces[2].drawn);

        assert_eq!((scene.props.len(), scene.lights.len()), (2, 2));
        assert_eq!(scene.props[1].position, draft.props[0].position);
        assert_eq!(scene.props[1].rotation, draft.props[0].rotation);
        assert_eq!(scene.lights[1].radius, 25.0);
        assert!(scene.sky.clouds.is_some() && scene.sky.horizon.is_some());
        assert_eq!(scene.routes.len(), 2);
        for route in scene.routes {
            assert_eq!(route.start, Some((DVec3::ONE, DVec3::Y)));
            assert_eq!(route.checkpoints, [[DVec3::ZERO, DVec3::X]]);
            assert_eq!(route.line, DVec3::AXES);
        }
    }
}

#[test]
fn reduced_pages_keep_their_colours_and_their_holes() {
    let source = page();
    for &variant in Variant::ALL {
        let scene = read_back(&full(), variant);
        assert_eq!(scene.textures[0].regions[0].name, "café");
        // The track's page, and the model's, which may be halved.
        for texture in &scene.textures[..2] {
            let (side, shrink) = (texture.width as usize, 256 / texture.width);
            assert_eq!(texture.regions[0].last, [127 / shrink, 255 / shrink]);
            for (index, read) in texture.rgba.chunks(4).enumerate() {
                let wanted = source.texels[(index / side * 256 + index % side) * shrink as usize];
                assert_eq!(read[3] == 0, wanted == [0; 3], "{variant}, texel {index}");
                let near = wanted.iter().zip(read).all(|(a, b)| a.abs_diff(*b) <= 20);
                assert!(near, "{variant}: {wanted:?} became {read:?}");
            }
        }
    }
}

#[test]
fn what_does_not_fit_is_refused_by_name() {
    let refused = |message: &str, spoil: fn(&mut Draft)| {
        let mut draft = full();
        spoil(&mut draft);
        let error = draft.write(Variant::Bl4).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    };
    refused("sector 0: 32768 is outside", |it| {
        it.sectors[0].mesh.positions[2].x = 32768.0
    });
    refused("prop 1: NaN is outside", |it| {
        it.sectors[0].props[0].position.z = f64::NAN
    });
    refused("track: the name", |it| it.name = "x".repeat(256));
    refused("model 0: the name \"円錐\"", |it| {
        it.models[0].name = "円錐".into()
    });
    refused("track: the name", |it| {
        it.pages[0].regions[0].name = "x".repeat(32)
    });
    refused("track: there are 0 texels", |it| it.pages[0].texels.clear());
    refused("sector 0, face 1: page 0 does not", |it| it.pages.clear());
    refused("sector 0, face 0: vertex 4 does not", |it| {
        it.sectors[0].mesh.faces[0].corners[3] = 4
    });
    refused("model 0, face 0: there are 5 corners", |it| {
        it.models[0].mesh.faces[0].corners.push(0)
    });
    refused("sector 1: there are 1 vertex lights", |it| {
        it.sectors[1].light.push(0)
    });
    refused("sector 0: vertex light 128", |it| {
        it.sectors[0].light[0] = 128
    });
    refused("sector 0: visible sector 1 does not", |it| {
        it.sectors.truncate(1)
    });
    refused("prop 0: model 0 does not", |it| it.models.clear());
    refused("reverse race: plane 0 does not", |it| {
        it.reverse.planes.clear()
    });
    refused("forward race: there are 1 nodes", |it| {
        it.forward.nodes.push(DVec3::X)
    });
    refused("forward race: there are 6 split", |it| {
        it.forward.splits = vec![Time::default(); 6]
    });
    refused("sector 1: clip 0 does not", |it| {
        it.sectors[1].animations.push(Animation::default())
    });
    refused("sector 0: flipbook 0 does not", |it| {
        it.sectors[0].mesh.faces[0].flipbook = Some(0)
    });
}

#[test]
#[ignore = "needs ubipod, in the Python that CHICANE_PYTHON names"]
fn ubipod_reads_every_variant() {
    let folder = tempfile::tempdir().unwrap();
    for &variant in Variant::ALL {
        let path = folder
            .path()
            .join("FULL")
            .with_extension(variant.extension());
        std::fs::write(&path, full().write(variant).unwrap()).unwrap();
        let track = ubipod::ask("read_track.py", [path]).remove(0);
        let positions = &track["route_file"]["sectors"][0]["object"]["positions"];
        assert_eq!(positions[2], serde_json::json!([10.0, 10.0, 0.0]));
        let prop = &track["environment_file"]["global_list"]["decorations"][0];
        assert_eq!(prop["position"], serde_json::json!([-32768.0, 0.25, 601.5]));
        // A step names its action by its place in the sorted table.
        let step = &track["direction_reverse"]["beacon_file"]["event_list"]["events"][0];
        let action = step["type"].as_u64().unwrap() as usize;
        assert_eq!(
            track["event_type_file"]["types"][action]["name"],
            "P-Chrono Tour"
        );
    }
}
