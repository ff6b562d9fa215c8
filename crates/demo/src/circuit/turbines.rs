//! The wind turbines, which are animations. A rotor faces its own -x.

use chicane_pod::draft::{Animation, Clip, Paint, Part};
use chicane_scene::{DMat3, DVec3};

use super::buildings::level_ground;
use super::course::Course;
use super::light::{Cover, SUN};
use crate::noise::{around, ramp};
use crate::shapes::{Look, Polygon, Shapes, normal, weld};
use crate::tiles::{RED, WHITE};

const HUB: DVec3 = DVec3::new(-2.6, 0.0, 34.0);
/// The frames in a third of a turn, after which the rotor looks the same again.
const FRAMES: u32 = 20;

pub fn clip() -> Clip {
    let (white, red) = (Look::colour(WHITE), Look::colour(RED));
    let (mut mast, mut rotor) = (Shapes::default(), Shapes::default());
    mast.lathe(DVec3::ZERO, &[(1.5, -1.5), (0.7, HUB.z)], 8, &white);
    mast.beam(HUB.with_x(-2.0), HUB.with_x(3.0), 2.2, &red);
    for blade in 0..3 {
        let way = spin(f64::from(blade) / 3.0) * DVec3::Z;
        rotor.beam(DVec3::ZERO, way * 11.0, 1.0, &white);
        rotor.beam(way * 11.0, way * 15.0, 0.7, &red);
    }
    let spun = |frame| (spin(f64::from(frame) / f64::from(3 * FRAMES)), HUB);
    let still = vec![(DMat3::IDENTITY, DVec3::ZERO); FRAMES as usize];
    Clip {
        name: "turbine".into(),
        parts: vec![
            part(mast, still),
            part(rotor, (0..FRAMES).map(spun).collect()),
        ],
    }
}

fn spin(turns: f64) -> DMat3 {
    let [cos, sin] = around(turns).to_array();
    DMat3::from_cols(
        DVec3::X,
        DVec3::new(0.0, cos, sin),
        DVec3::new(0.0, -sin, cos),
    )
}

/// Clips have no vertex light, so the sun is painted on.
fn part(mut shapes: Shapes, poses: Vec<(DMat3, DVec3)>) -> Part {
    for Polygon { corners, look } in &mut shapes.0 {
        let light = 0.55 + 0.45 * ramp(-0.6, 0.8, normal(corners).dot(SUN));
        if let Paint::Colour(colour) = &mut look.face.paint {
            *colour = colour.map(|channel| (f64::from(channel) * light) as u8);
        }
    }
    let (mesh, _) = weld(&shapes.0, |_, _| 0);
    Part { mesh, poses }
}

/// On the first level ground beyond the start line.
pub fn place(course: &Course, ground: &Cover) -> Vec<Animation> {
    let site = |ring: usize| {
        let beside = |left| level_ground(ground, course.at(ring as f64, left, 0.0).truncate());
        [56.0, -56.0, 44.0, -44.0].into_iter().find_map(beside)
    };
    let turbine = |position| Animation {
        position,
        ..Animation::default()
    };
    let sites = (4..40).step_by(4).filter_map(site);
    sites.take(3).map(turbine).collect()
}
