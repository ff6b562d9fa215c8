//! The 3D world, on a test ground that has every kind of road.

mod changes;
mod meshes;
mod roads;
mod strokes;

use chicane_scene::{Area, DVec2, DVec3, Hit, Mesh, Paint, Picker, Ray, Scene, sin_cos_degrees};
use chicane_terrain::{
    CentreLine, CentrePoint, Chunk, City, Land, Pins, Profile, Stroke, Structure, World,
};

/// Not a whole number of chunks.
const SIZE: u32 = 1001;
/// The height of the plain that the roads cross.
const PLAIN: f64 = 70.0;

fn untouched() -> World {
    World::new(Land::new(&Profile::sized(SIZE), 3, &Pins::default()).unwrap())
}

fn raise(x: f64, y: f64, radius: f64, height: f64) -> Stroke {
    let area = Area::column(x, y, radius);
    Stroke::Raise { area, height }
}

fn flatten(x: f64, y: f64, radius: f64, height: f64) -> Stroke {
    Stroke::Flatten {
        area: Area::column(x, y, radius),
        height,
        strength: 1.0,
    }
}

fn smooth(x: f64, y: f64, radius: f64) -> Stroke {
    let (area, strength) = (Area::column(x, y, radius), 1.0);
    Stroke::Smooth { area, strength }
}

/// A plain with a hill, a hollow and a ridge on the ring road's way.
fn strokes() -> Vec<Stroke> {
    let mut strokes = vec![flatten(500.0, 500.0, 500.0, PLAIN); 4];
    strokes.push(raise(650.0, 530.0, 110.0, 60.0));
    strokes.push(raise(350.0, 500.0, 60.0, -25.0));
    strokes.push(raise(500.0, 350.0, 50.0, 22.0));
    strokes
}

/// A ring that climbs, falls and banks, with a tunnel across its start and a bridge opposite.
fn ring() -> CentreLine {
    let points = (0..180).map(|step| {
        let (sin, cos) = sin_cos_degrees(2.0 * f64::from(step));
        let position = DVec3::new(500.0 + 150.0 * cos, 500.0 + 150.0 * sin, PLAIN + 9.0 * sin);
        let structure = match step {
            ..25 | 172.. => Structure::Tunnel,
            82..98 => Structure::Bridge,
            _ => Structure::Ground,
        };
        let mut point = CentrePoint::new(position, 16.0 + 2.0 * cos, structure);
        point.bank = 6.0 + 6.0 * sin;
        point
    });
    CentreLine {
        points: points.collect(),
        closed: true,
    }
}

fn open_road(width: f64, positions: &[[f64; 3]]) -> CentreLine {
    let point = |&it| CentrePoint::new(DVec3::from(it), width, Structure::Ground);
    CentreLine {
        points: positions.iter().map(point).collect(),
        closed: false,
    }
}

/// The ring, a branch of it, and a trail whose hairpins pass close above each other.
fn roads() -> Vec<CentreLine> {
    let branch = [
        [500.0, 650.0, 79.0],
        [450.0, 700.0, 85.0],
        [440.0, 800.0, 74.0],
    ];
    let trail = [
        [500.0, 350.0, 61.0],
        [510.0, 420.0, 68.0],
        [580.0, 440.0, 76.0],
        [585.0, 452.0, 77.0],
        [490.0, 436.0, 88.0],
    ];
    vec![ring(), open_road(10.0, &branch), open_road(4.0, &trail)]
}

fn city() -> City {
    City {
        position: DVec3::new(450.0, 640.0, PLAIN),
        radius: 170.0,
        hub: true,
        ..City::default()
    }
}

fn world() -> World {
    let world = untouched().with_strokes(&strokes()).unwrap();
    world.with_roads(roads()).unwrap()
}

fn mesh(world: &World, chunk: Chunk) -> Mesh {
    world.mesh(chunk, |cover| Paint::Colour(cover.colour()))
}

/// Meshes that rays can be cast at.
struct Meshed {
    scene: Scene,
    picker: Picker,
}

impl Meshed {
    fn new(world: &World, chunks: &[Chunk]) -> Self {
        let mut scene = Scene::default();
        scene.sectors = chunks.iter().map(|&it| mesh(world, it)).collect();
        let picker = Picker::new(&scene);
        Self { scene, picker }
    }

    fn finest(world: &World) -> Self {
        let middle = |it: i32| DVec2::new((4 + it % 9).into(), (4 + it / 9).into()) * 64.0 + 32.0;
        let chunks = Vec::from_iter((0..81).map(middle).map(Chunk::finest));
        Self::new(world, &chunks)
    }

    fn cast(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        (self.picker).cast(&self.scene, Ray { origin, direction }, |_| true)
    }

    fn top(&self, point: DVec3) -> f64 {
        let hit = self.cast(point.with_z(1000.0), DVec3::NEG_Z);
        1000.0 - hit.unwrap().distance
    }
}

/// A cross-section of a road piece.
struct Section {
    middle: DVec3,
    left: DVec3,
    up: DVec3,
    /// To the outside of the wall.
    half_width: f64,
    structure: Structure,
}

/// A section for every two metres of a road.
fn sections(road: &CentreLine) -> Vec<Section> {
    let pairs = road.points.iter().zip(road.points.iter().cycle().skip(1));
    let pairs = pairs.take(road.points.len() - usize::from(!road.closed));
    let sections = pairs.flat_map(|(from, to)| {
        let chord = to.position - from.position;
        let count = (chord.length() / 2.0).ceil();
        (0..count as u32).map(move |step| {
            let share = (f64::from(step) + 0.5) / count;
            let (sin, cos) = sin_cos_degrees(from.bank + (to.bank - from.bank) * share);
            let level = DVec3::Z.cross(chord).normalize();
            let upright = chord.normalize().cross(level);
            Section {
                middle: from.position + chord * share,
                left: level * cos - upright * sin,
                up: upright * cos + level * sin,
                half_width: (from.width + (to.width - from.width) * share) / 2.0 + 1.7,
                structure: from.structure,
            }
        })
    });
    sections.collect()
}

impl Section {
    /// Points from wall to wall.
    fn across(&self) -> impl Iterator<Item = DVec3> {
        (-3..=3).map(|it| self.middle + self.left * (self.half_width * f64::from(it) / 3.0))
    }
}
