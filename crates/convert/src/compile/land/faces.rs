//! The faces of a net: painted, paired into quads, and fenced at the rim.

use std::collections::HashMap;

use chicane_scene::{Collision, DVec2, DVec3, Face, Surface};
use spade::Triangulation;

use super::{net::Net, spine::Spine, survey::Survey, works::Works};
use crate::compile::{
    polygon::{Corner, Look, Polygon},
    skin::Skins,
};

/// Two triangles make a quad if their normals agree this well.
const FLAT: f64 = 0.96;
/// The metres that a picture of the land covers, and how often it may repeat on a face before it is
/// stretched there. So no face has to be cut.
const REPEAT: f64 = 32.0;
const MOST_REPEATS: f64 = 3.0;
const FENCE_HEIGHT: f64 = 60.0;

struct Triangle {
    vertices: [usize; 3],
    area: DVec3,
    look: Look,
}

/// What covers the triangles of one net, by their vertices and whether they are wet; nothing covers
/// a road's bed. Most triangles outlive a round of its growth.
pub(super) type Covers = HashMap<([usize; 3], bool), Option<Face>>;

pub(super) fn of(
    net: &Net,
    known: &mut Covers,
    works: &Works,
    survey: &Survey,
    spine: &Spine,
    skins: &mut Skins,
) -> Vec<Polygon> {
    let positions = Vec::from_iter(net.knots.vertices().map(|it| it.data().spot.position));
    let (in_bed, count) = (works.in_bed(), net.knots.num_all_faces());
    let mut triangles = Vec::from_iter((0..count).map(|_| None));
    let (mut is_inside, mut normals) = (vec![false; count], vec![DVec3::ZERO; positions.len()]);
    for face in net.knots.inner_faces() {
        let (knots, vertices) = (
            face.vertices().map(|it| *it.data()),
            face.vertices().map(|it| it.fix().index()),
        );
        let [a, b, c] = vertices.map(|it| positions[it]);
        let (middle, index) = (((a + b + c) / 3.0).truncate(), face.fix().index());
        is_inside[index] = knots.iter().any(|it| !it.is_on_rim) || spine.holds(middle, 0.0);
        let area = (b - a).cross(c - a);
        let is_wet = knots.iter().all(|it| it.spot.is_wet);
        let find = || (!in_bed(middle)).then(|| cover([a, b, c], is_wet, survey));
        if is_inside[index]
            && area.z > 1e-4
            && let Some(mut cover) = *known.entry((vertices, is_wet)).or_insert_with(find)
        {
            let flags = (cover.flags & Surface::ICY).on_slope(area.normalize().z);
            (cover.collision, cover.surface, cover.drawn) =
                (flags.collision(), flags.number(), true);
            vertices.into_iter().for_each(|it| normals[it] += area);
            triangles[index] = Some(Triangle {
                vertices,
                area,
                look: skins.look(&cover),
            });
        }
    }
    let polygon = |vertices: &[usize], look: Look| {
        let corners = vertices.iter().map(|&it| Corner {
            position: positions[it],
            normal: normals[it].normalize_or(DVec3::Z),
            uv: DVec2::ZERO,
        });
        draped(Polygon {
            corners: corners.collect(),
            look,
        })
    };
    let (mut pairs, mut fence) = (Vec::new(), Vec::new());
    for edge in net.knots.directed_edges() {
        let [own, other] = [edge, edge.rev()].map(|it| it.face().fix().index());
        let [from, to] = edge.vertices().map(|it| it.fix().index());
        match (&triangles[own], &triangles[other]) {
            (Some(_), None) if !is_inside[other] => {
                fence.push(fence_along([from, to].map(|it| positions[it])));
            }
            (Some(one), Some(second)) if own < other => {
                let quad = quad([one, second], [from, to], &positions);
                pairs.extend(quad.map(|it| (own, other, it)));
            }
            _ => {}
        }
    }
    // A triangle with few partners chooses first, which leaves fewer alone.
    let mut partners = vec![0; count];
    for (own, other, _) in &pairs {
        partners[*own] += 1;
        partners[*other] += 1;
    }
    pairs.sort_by_key(|it| partners[it.0] + partners[it.1]);
    let mut faces = Vec::new();
    for (own, other, vertices) in pairs {
        if triangles[other].is_some()
            && let Some(one) = triangles[own].take()
        {
            triangles[other] = None;
            faces.push(polygon(&vertices, one.look));
        }
    }
    let singles = triangles.into_iter().flatten();
    faces.extend(singles.map(|it| polygon(&it.vertices, it.look)));
    faces.extend(fence);
    faces
}

/// A face with the paint that most of the true land in a triangle has.
fn cover([a, b, c]: [DVec3; 3], is_wet: bool, survey: &Survey) -> Face {
    const STEPS: u8 = 4;
    let coat = |point: DVec3| {
        survey.sample(point.truncate()).map(|it| match is_wet {
            true => (it.water, it.is_frozen),
            false => (it.ground, false),
        })
    };
    let mut votes = Vec::<(_, u32)>::new();
    for (u, v) in (0..STEPS).flat_map(|u| (0..STEPS - u).map(move |v| (u, v))) {
        let [u, v] = [u, v].map(|it| (f64::from(it) + 1.0 / 3.0) / f64::from(STEPS));
        let Some(coat) = coat(a + (b - a) * u + (c - a) * v) else {
            continue;
        };
        match votes.iter_mut().find(|it| it.0 == coat) {
            Some(vote) => vote.1 += 1,
            None => votes.push((coat, 1)),
        }
    }
    let most = votes.into_iter().max_by_key(|it| it.1).map(|it| it.0);
    let (paint, is_icy) = most.or_else(|| coat(a)).unwrap_or_default();
    let mut face = Face::default();
    face.paint = paint;
    face.flags.set(Surface::ICY, is_icy);
    face
}

/// The convex quad that two triangles make. The edge between them stays its diagonal.
fn quad(triangles: [&Triangle; 2], [from, to]: [usize; 2], at: &[DVec3]) -> Option<[usize; 4]> {
    let [left, right] = triangles.map(|it| it.vertices.iter().sum::<usize>() - from - to);
    let [one, other] = triangles;
    let turns_left = |[a, b, c]: [usize; 3]| (at[b] - at[a]).cross(at[c] - at[a]).z > 1.0;
    let fits = one.look == other.look
        && one.area.normalize().dot(other.area.normalize()) > FLAT
        && turns_left([left, from, right])
        && turns_left([right, to, left]);
    fits.then_some([from, right, to, left])
}

/// Projects a face's picture along the axis that it faces most.
fn draped(mut face: Polygon) -> Polygon {
    let normal = face.normal().abs();
    for corner in &mut face.corners {
        let DVec3 { x, y, z } = corner.position / REPEAT;
        corner.uv = match normal {
            facing if facing.z >= 0.5 => DVec2::new(x, -y),
            facing if facing.x > facing.y => DVec2::new(y, -z),
            _ => DVec2::new(x, -z),
        };
    }
    let [low, high] = face.uv_range();
    let stretch = ((high - low).max_element() / MOST_REPEATS).max(1.0);
    (face.corners.iter_mut()).for_each(|it| it.uv /= stretch);
    face
}

/// An invisible wall on an edge that has the land to its left.
fn fence_along([from, to]: [DVec3; 2]) -> Polygon {
    let top = from.z.max(to.z) + FENCE_HEIGHT;
    let corner = |position| Corner {
        position,
        normal: DVec3::Z.cross(to - from).normalize_or_zero(),
        uv: DVec2::ZERO,
    };
    Polygon {
        corners: [to, from, from.with_z(top), to.with_z(top)]
            .map(corner)
            .into(),
        look: Look {
            skin: None,
            two_sided: false,
            see_through: false,
            collision: Collision::Wall,
            surface: 0,
        },
    }
}
