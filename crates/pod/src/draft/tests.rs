use sha2::{Digest, Sha256};

use super::*;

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
