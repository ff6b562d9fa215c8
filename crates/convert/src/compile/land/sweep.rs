//! The faces of the corridor's roads, and what those ask of the land.

use chicane_map::{
    Source,
    compile::road::WALL_METRES,
    source::{Road, Structure},
};
use chicane_scene::{DVec2, DVec3, Face, Paint, Surface};

use super::{
    ribbon::{Ribbon, Ring},
    survey::Survey,
    works::{Guard, Works},
};
use crate::compile::{
    polygon::{Corner, LEAST_AREA, Look, Polygon, area_vector, plain_uv},
    skin::Skins,
};

/// A face covers at most this many repeats of its picture along the road, so none has to be cut.
const CARRIAGEWAY_REPEATS: f64 = 3.0;
const OTHER_REPEATS: f64 = 7.0;
/// Half of a tunnel's lining from the foot up: a share of its half width, and a height in metres.
const ARCH: &[(f64, f64)] = &[(1.0, 0.0), (1.0, 4.0), (0.5, 7.0)];
const PLAIN_LINING: &[(f64, f64)] = &[(1.0, 0.0), (0.85, 6.5)];
/// How far the top of a portal reaches out from the lining, up, and back into the hill.
const HEADWALL: DVec3 = DVec3::new(2.5, 1.8, 1.0);
/// In metres: the least distance between piers, their least height, and half of their thickness.
const PIER_SPACING: f64 = 45.0;
const LOWEST_PIER: f64 = 3.0;
const PIER_HALF_THICKNESS: f64 = 1.0;

/// How finely roads are made.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// How many metres a road's edge may move: sideways, and in height.
    pub tolerance: DVec2,
    /// Whether kerbs are faces of their own, and tunnels are arched.
    pub has_trim: bool,
}

/// A material, and how many metres its picture covers.
#[derive(Clone, Copy)]
struct Coat {
    face: Face,
    size: DVec2,
}

struct Coats {
    carriageway: Coat,
    kerb: Coat,
    wall: Coat,
    structure: Coat,
}

impl Coats {
    fn of(source: &Source, road: &Road) -> Self {
        let coat = |material: Option<u32>, grey: u8| {
            let (mut face, mut size) = (Face::default(), DVec2::splat(16.0));
            (face.paint, face.drawn) = (Paint::Colour([grey; 3]), true);
            if let Some((&number, it)) = material.and_then(|it| source.materials.get_key_value(&it))
            {
                (face.paint, size) = (Paint::Material(number), it.size.into());
            }
            let size = size.max(DVec2::splat(1e-3));
            Coat { face, size }
        };
        Self {
            carriageway: coat(road.material, 86),
            kerb: coat(road.kerb_material, 120),
            wall: coat(road.wall_material, 208),
            structure: coat(road.structure_material, 160),
        }
    }
}

/// What every road is made with.
pub(super) struct Sweeper<'a, 'b> {
    pub source: &'a Source,
    pub ribbons: &'a [Ribbon<'a>],
    pub survey: &'a Survey<'a>,
    pub skins: &'a mut Skins<'b>,
    pub detail: Detail,
    pub works: Works,
}

/// The road from one ring to the next that is kept.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    rings: [&'a Ring; 2],
    /// How many metres of the ribbon lie before each.
    along: [f64; 2],
}

impl Stretch<'_> {
    /// The texture coordinate at each end.
    fn repeats(&self, metres: f64, most: f64) -> [f64; 2] {
        let start = (self.along[0] / metres).fract();
        let count = (self.along[1] - self.along[0]) / metres;
        [start, start + count.min(most)]
    }
}

impl Sweeper<'_, '_> {
    pub fn sweep(mut self) -> Works {
        let kept = self.ribbons.iter();
        let kept = Vec::from_iter(kept.map(|it| it.thinned(self.detail.tolerance)));
        for (ribbon, indices) in self.ribbons.iter().zip(&kept) {
            let coats = Coats::of(self.source, ribbon.road);
            let (mut along, mut last_pier) = (0.0, 0.0);
            for pair in indices.windows(2) {
                let rings = [pair[0], pair[1]].map(|it| &ribbon.rings[it]);
                let end = along + rings[0].centre().distance(rings[1].centre());
                let stretch = Stretch {
                    rings,
                    along: [std::mem::replace(&mut along, end), end],
                };
                self.deck(stretch, &coats);
                if rings[0].is_tunnel() {
                    let goes_on = ribbon.is_closed || pair[1] + 1 < ribbon.rings.len();
                    let portals = [
                        !ribbon.before(pair[0]).is_some_and(Ring::is_tunnel),
                        !(goes_on && rings[1].is_tunnel()),
                    ];
                    self.tunnel(stretch, portals, &coats.structure);
                    continue;
                }
                for side in (0..2).filter(|&it| rings[0].profile.walls[it]) {
                    self.wall(rings.map(|it| it.rims[side]), &coats.wall);
                }
                if rings[0].profile.structure != Structure::Bridge {
                    last_pier = along - PIER_SPACING / 2.0;
                } else if along - last_pier >= PIER_SPACING {
                    self.pier(rings, &coats.structure);
                    last_pier = along;
                }
            }
            for (end, mouth) in ribbon.mouths.iter().enumerate() {
                let Some(mouth) = mouth else { continue };
                let is_kept = |it: &&usize| kept[mouth.ribbon].binary_search(it).is_ok();
                let rims = mouth.rings.iter().filter(is_kept);
                let parent = &self.ribbons[mouth.ribbon].rings;
                let rims = Vec::from_iter(rims.map(|&it| parent[it].rims[mouth.side]));
                self.apron(&ribbon.rings[end * (ribbon.rings.len() - 1)], &rims, &coats);
            }
        }
        self.works
    }

    fn look(&mut self, coat: &Coat, flags: Surface, two_sided: bool) -> Look {
        let mut face = coat.face;
        (face.collision, face.surface) = (flags.collision(), flags.number());
        face.two_sided = two_sided;
        self.skins.look(&face)
    }

    /// Adds a face whose front is towards `facing`, whichever way round its corners are given.
    fn face(&mut self, corners: &[(DVec3, [f64; 2])], look: Look, facing: DVec3) {
        let mut corners = Vec::from_iter(corners.iter().map(|&(position, uv)| Corner {
            position,
            normal: facing.normalize_or_zero(),
            uv: uv.into(),
        }));
        corners.dedup_by(|a, b| a.position.distance(b.position) < 1e-3);
        let area = area_vector(&corners);
        if area.dot(facing) < 0.0 {
            corners.reverse();
        }
        if look
            .skin
            .is_none_or(|it| !self.skins.list[it].has_picture())
        {
            (corners.iter_mut()).for_each(|it| it.uv = plain_uv(it.position, area) / 4.0);
        }
        if area.length() > LEAST_AREA * 1e3 {
            self.works.faces.push(Polygon { corners, look });
        }
    }

    /// The carriageway and kerbs. Seen from below, they are a bridge's underside too.
    fn deck(&mut self, stretch: Stretch, coats: &Coats) {
        let ([from, to], profile) = (stretch.rings, stretch.rings[0].profile);
        let is_in_air = matches!(profile.structure, Structure::Bridge | Structure::Floating);
        let has_trim = self.detail.has_trim;
        let edges = |it: &Ring| if has_trim { it.edges } else { it.rims };
        let mut strip = |coat: &Coat, most: f64, line: &dyn Fn(&Ring) -> [DVec3; 2]| {
            let look = self.look(coat, profile.surface | Surface::ROAD, is_in_air);
            let [start, end] = stretch.repeats(coat.size.y, most).map(|it| -it);
            let ([a, b], [d, c]) = (line(from), line(to));
            let corners = [
                (a, [0.0, start]),
                (b, [1.0, start]),
                (c, [1.0, end]),
                (d, [0.0, end]),
            ];
            self.face(&corners, look, from.up + to.up);
        };
        strip(&coats.carriageway, CARRIAGEWAY_REPEATS, &edges);
        for side in 0..2 {
            strip(&coats.kerb, OTHER_REPEATS, &|it| {
                [edges(it)[side], it.rims[side]]
            });
        }
        let outline = [from.rims[0], from.rims[1], to.rims[1], to.rims[0]];
        match profile.structure {
            Structure::Tunnel => {}
            _ => self.lay(&outline, is_in_air),
        }
    }

    /// Makes room in the land for a convex piece of road.
    fn lay(&mut self, outline: &[DVec3], is_in_air: bool) {
        let is_on_land = |it: &DVec3| self.survey.sea_level(it.truncate()).is_some();
        match !is_in_air && outline.iter().all(is_on_land) {
            true => self.works.bed(outline),
            false => self.works.span(outline),
        }
    }

    fn wall(&mut self, [from, to]: [DVec3; 2], coat: &Coat) {
        let look = self.look(coat, Surface::WALL, true);
        let count = (from.distance(to) / coat.size.x).round();
        let (count, up) = (count.clamp(1.0, OTHER_REPEATS), DVec3::Z * WALL_METRES);
        let corners = [
            (from, [0.0, 1.0]),
            (to, [count, 1.0]),
            (to + up, [count, 0.0]),
            (from + up, [0.0, 0.0]),
        ];
        self.face(&corners, look, (to - from).cross(up));
    }

    /// The points of a lining, from left to right.
    fn lining(&self, ring: &Ring) -> Vec<DVec3> {
        let half = if self.detail.has_trim {
            ARCH
        } else {
            PLAIN_LINING
        };
        let point = |side: usize, &(share, height): &(f64, f64)| {
            let inwards = (ring.centre() - ring.rims[side]) * (1.0 - share);
            ring.rims[side] + inwards + ring.up * height
        };
        let left = half.iter().map(|it| point(0, it));
        left.chain(half.iter().rev().map(|it| point(1, it)))
            .collect()
    }

    fn tunnel(&mut self, stretch: Stretch, portals: [bool; 2], coat: &Coat) {
        let look = self.look(coat, Surface::WALL, false);
        let [from, to] = stretch.rings.map(|it| self.lining(it));
        let [start, end] = stretch.repeats(coat.size.x, OTHER_REPEATS);
        for it in 0..from.len() - 1 {
            let corners = [
                (from[it], [start, 0.0]),
                (from[it + 1], [start, 1.0]),
                (to[it + 1], [end, 1.0]),
                (to[it], [end, 0.0]),
            ];
            let inwards = (from[it + 1] - from[it]).cross(to[it] - from[it]);
            self.face(&corners, look, -inwards);
        }
        for it in 1..from.len() - 1 {
            let ends = [(0, from[it], to[it]), (1, to[it], from[it])].map(|(end, here, other)| {
                here.move_towards(other, f64::from(portals[end]) * HEADWALL.z * 1.5)
            });
            self.works.guards.push(Guard {
                ends,
                is_roof: true,
            });
        }
        let outline = [from[0], from[from.len() - 1], to[to.len() - 1], to[0]];
        self.works.bore(&outline, ARCH[2].1);
        for end in (0..2).filter(|&it| portals[it]) {
            let inwards = stretch.rings[end].ahead() * [1.0, -1.0][end];
            self.portal(stretch.rings[end], inwards, coat);
        }
    }

    /// A headwall around the lining. It leans back, so that the land can meet its top and sides.
    fn portal(&mut self, ring: &Ring, inwards: DVec3, coat: &Coat) {
        let (look, lining) = (self.look(coat, Surface::WALL, false), self.lining(ring));
        let (middle, last) = (lining.len() / 2, lining.len() - 1);
        let height = (lining[middle] - ring.centre()).dot(ring.up) + HEADWALL.y;
        let tops = ring.rims.map(|rim| {
            let out = (rim - ring.centre()).normalize_or_zero() * HEADWALL.x;
            rim + out + DVec3::Z * height + inwards.with_z(0.0) * HEADWALL.z
        });
        let mut parts = vec![vec![tops[0], lining[middle - 1], lining[middle], tops[1]]];
        for it in 0..middle - 1 {
            parts.push(vec![tops[0], lining[it], lining[it + 1]]);
            parts.push(vec![tops[1], lining[last - it], lining[last - it - 1]]);
        }
        let (across, size) = (
            ring.half().normalize_or_zero(),
            coat.size.max_element().max(8.0),
        );
        let corner = |it: DVec3| {
            let offset = (it - tops[1]) / size;
            (it, [offset.dot(across), offset.z.abs()])
        };
        for part in parts {
            self.face(
                &Vec::from_iter(part.into_iter().map(corner)),
                look,
                -inwards,
            );
        }
        self.works.bed(&[lining[0], lining[last], tops[1], tops[0]]);
    }

    /// A pier under the middle of a stretch, unless it would be short or stand on a road.
    fn pier(&mut self, rings: [&Ring; 2], coat: &Coat) {
        let top = rings[0].centre().midpoint(rings[1].centre()) - DVec3::Z * 0.05;
        let ground = self.survey.spot(top.truncate()).map(|it| it.position.z);
        let is_under = |it: &Ring| {
            let way = top - it.centre();
            way.z > LOWEST_PIER && way.truncate().length() < 2.0 * it.half().length() + 4.0
        };
        let is_blocked = || self.ribbons.iter().flat_map(|it| &it.rings).any(is_under);
        let Some(ground) = ground.filter(|it| top.z - it > LOWEST_PIER && !is_blocked()) else {
            return;
        };
        let across = (rings[0].half() + rings[1].half()) * 0.2;
        let along = (rings[1].centre() - rings[0].centre()).normalize_or_zero();
        let along = along * PIER_HALF_THICKNESS;
        let offsets = [
            across + along,
            across - along,
            -across - along,
            along - across,
        ];
        let look = self.look(coat, Surface::WALL, false);
        // The simplified land may be lower than the true one.
        let (bottom, count) = (ground - 12.0, 3.0);
        for side in 0..4 {
            let [a, b] = [side, (side + 1) % 4].map(|it| top + offsets[it]);
            let corners = [
                (a, [0.0, 0.0]),
                (b, [1.0, 0.0]),
                (b.with_z(bottom), [1.0, count]),
                (a.with_z(bottom), [0.0, count]),
            ];
            let outwards = DVec3::Z.cross(b - a);
            self.face(&corners, look, outwards * outwards.dot(a - top));
        }
    }

    /// The road between a branch's last ring and the points of its parent's rim.
    fn apron(&mut self, tip: &Ring, mouth: &[DVec3], coats: &Coats) {
        let (mut mouth, mut rims) = (mouth.to_vec(), tip.rims);
        let (first, last) = (mouth[0], mouth[mouth.len() - 1]);
        let turn = |a: DVec3, b: DVec3, c: DVec3| (b - a).cross(c - a).z;
        // The rims go in the order of the mouth, and the one further from it is the first.
        if turn(first, last, tip.centre()) * turn(rims[0], rims[1], first.midpoint(last)) > 0.0 {
            rims.reverse();
        }
        if turn(first, last, rims[1]).abs() > turn(first, last, rims[0]).abs() {
            rims.reverse();
            mouth.reverse();
        }
        let is_in_air = tip.profile.structure != Structure::Ground;
        let flags = tip.profile.surface | Surface::ROAD;
        let look = self.look(&coats.carriageway, flags, is_in_air);
        let count = (mouth.len() - 1) as f64;
        let on_mouth = |index: usize| (mouth[index], [index as f64 / count, 0.0]);
        let [near, far] = [(rims[0], [0.0, 0.5]), (rims[1], [1.0, 0.5])];
        let fan = (1..mouth.len()).map(|it| [on_mouth(it - 1), on_mouth(it), near]);
        for corners in fan.chain([[on_mouth(mouth.len() - 1), far, near]]) {
            self.face(&corners, look, DVec3::Z);
            self.lay(&corners.map(|it| it.0), is_in_air);
        }
        for (rim, end) in rims.into_iter().zip([mouth[0], mouth[mouth.len() - 1]]) {
            if tip.profile.walls[usize::from(rim == tip.rims[1])] {
                self.wall([end, rim], &coats.wall);
            }
        }
    }
}
