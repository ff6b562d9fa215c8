//! A track of tiles as a map's grid, with a set of its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chicane_map::{
    Source,
    source::{self, Geometry, Model, Polygon, Shape, Tiles},
};
use chicane_scene::{
    Collision, Face, Mesh, Paint, Picture, Scene, Surface,
    tiles::{Grid, TileRole, TileSet, TileTrack},
    to_srgb,
};
use chicane_tiles::set::SetSource;

use super::environment;

/// Stands for a picture that the track lacks.
const MISSING_COLOUR: [u8; 3] = [230, 40, 200];
/// Of a picture's name, in letters.
const LONGEST_STEM: usize = 24;

/// In a map, the material also says what a face does to a car and whether it is drawn.
type Look = (Paint, Surface, [bool; 3]);

struct Shelver<'a> {
    scene: &'a Scene,
    source: &'a mut Source,
    materials: BTreeMap<Look, u32>,
    /// The map's file for each picture, by the picture's name.
    files: BTreeMap<String, String>,
}

/// Adds a scene's grids and its sky. Returns what is lost, in sentences.
pub(super) fn add(source: &mut Source, scene: &Scene) -> Vec<String> {
    let mut shelver = Shelver {
        scene,
        source,
        materials: BTreeMap::new(),
        files: BTreeMap::new(),
    };
    let mut left_out = 0;
    for track in scene.grids.values() {
        let set = needed(&track.set, &track.grid);
        left_out += track.set.tiles.len() - set.tiles.len();
        shelver.add_grid(track, &set);
    }
    if let Some(atmosphere) = &scene.atmosphere {
        let mut environment = environment::nearest(atmosphere);
        environment.fog_distance = scene.sky.fog_distance.unwrap_or(0.0);
        environment.sky_picture = shelver.picture(&atmosphere.sky_picture);
        environment.horizon_picture = shelver.picture(&atmosphere.horizon_picture);
        shelver.source.environment = environment;
    }
    let mut lost = vec![
        "The stored routes are left out: a map works out its race from the tiles.".into(),
        "The sun and sky become the nearest that an hour of the day gives.".into(),
    ];
    lost.extend((left_out > 0).then(|| {
        format!("The tile set leaves out the scenery that the track does not use: {left_out} of its kinds.")
    }));
    lost
}

/// The kinds in use, and all that road mode, repairs and landscaping may add.
fn needed(set: &TileSet, grid: &Grid) -> TileSet {
    let used = BTreeSet::from_iter(grid.bricks().map(|it| usize::from(it.tile)));
    let mut needed = set.clone();
    let tiles = std::mem::take(&mut needed.tiles).into_iter().enumerate();
    let tiles = tiles.filter(|(index, tile)| {
        used.contains(index) || !matches!(tile.role, TileRole::Scenery | TileRole::Missing)
    });
    needed.tiles = tiles.map(|it| it.1).collect();
    needed
}

impl Shelver<'_> {
    fn add_grid(&mut self, track: &TileTrack, set: &TileSet) {
        let mut tiles = Tiles::default();
        tiles.set = format!("tiles_{}.ron", self.source.next.piece);
        let text = SetSource::describing(set).write();
        (self.source.files).insert(tiles.set.clone(), text.into_bytes().into());
        for tile in set.tiles.iter().filter(|it| !it.mesh.faces.is_empty()) {
            let model = self.add_model(&tile.name, &tile.mesh);
            tiles.models.insert(tile.name.clone(), model);
        }
        tiles.lay(track);
        self.source.add_piece(Shape::Tiles(tiles).into());
    }

    fn add_model(&mut self, name: &str, mesh: &Mesh) -> u32 {
        let (mut geometry, mut materials) = (Geometry::default(), Vec::new());
        let mut known = HashMap::new();
        for face in mesh.faces.iter().filter(|it| it.corner_count >= 3) {
            let corners = face.vertices().iter().zip(face.uv).map(|(&vertex, uv)| {
                let entry = known.entry((vertex, uv.map(f32::to_bits)));
                *entry.or_insert_with(|| {
                    let normal = mesh.normals.get(vertex as usize);
                    (geometry.positions).push(mesh.positions[vertex as usize].as_vec3().into());
                    geometry.normals.push(*normal.unwrap_or(&[0.0, 0.0, 1.0]));
                    geometry.uvs.push(uv);
                    geometry.uvs.len() as u32 - 1
                })
            });
            let corners = Vec::from_iter(corners);
            geometry.polygons.push(Polygon {
                corners: [corners[0], corners[1], corners[2]],
                fourth: corners.get(3).copied(),
                slot: crate::number(&mut materials, self.material(face)) as u32,
            });
        }
        let file = format!("model_{}.mesh", self.source.next.model);
        (self.source.files).insert(file.clone(), geometry.write().into());
        self.source.add_model(Model {
            name: name.into(),
            geometry: file,
            materials,
            ..Model::default()
        })
    }

    fn material(&mut self, face: &Face) -> u32 {
        let surface = match face.collision {
            Collision::Road => face.flags | Surface::ROAD,
            Collision::Wall => face.flags | Surface::WALL,
            _ => Surface::empty(),
        };
        let look = (
            face.paint,
            surface,
            [face.drawn, face.see_through, face.two_sided],
        );
        if let Some(&known) = self.materials.get(&look) {
            return known;
        }
        let mut material = source::Material {
            drawn: face.drawn,
            see_through: face.see_through,
            two_sided: face.two_sided,
            solid: !surface.is_empty(),
            surface,
            ..self.painted(face.paint)
        };
        let words = surface.words().chain((!face.drawn).then_some("unseen"));
        words.for_each(|word| material.name.extend([" ", word]));
        let number = self.source.add_material(material);
        self.materials.insert(look, number);
        number
    }

    fn painted(&mut self, paint: Paint) -> source::Material {
        let plain = |name: &str, colour| source::Material {
            name: name.into(),
            colour,
            ..source::Material::default()
        };
        let shown = match paint {
            Paint::Material(key) => self.scene.materials.get(&key),
            Paint::Colour(colour) => return plain("plain", colour),
            _ => None,
        };
        let Some(shown) = shown else {
            return plain("missing", MISSING_COLOUR);
        };
        // To three places, or the map's text would show the noise of a short float.
        let tidy = |number: f32| (f64::from(number) * 1e3).round() / 1e3;
        let glow = shown.emissive.into_iter().fold(1.0, f32::max);
        source::Material {
            picture: self.picture(&shown.picture),
            roughness: tidy(shown.roughness),
            metal: tidy(shown.metal),
            roughness_metal_picture: self.picture(&shown.roughness_metal_picture),
            normal_picture: self.picture(&shown.normal_picture),
            emissive: shown.emissive.map(|it| to_srgb(it / glow)),
            emissive_strength: tidy(glow),
            emissive_picture: self.picture(&shown.emissive_picture),
            gloss: tidy(shown.gloss),
            frost: tidy(shown.frost),
            ..plain(&shown.name, shown.colour)
        }
    }

    /// The name of the file that holds a picture.
    fn picture(&mut self, picture: &Option<Picture>) -> Option<String> {
        let (picture, number) = (picture.as_ref()?, self.files.len());
        let file = self.files.entry(picture.name().into()).or_insert_with(|| {
            let last = picture.name().rsplit('/').next().unwrap_or_default();
            let stem = last.chars().take_while(|&it| it != '.').take(LONGEST_STEM);
            let stem = crate::plain(&String::from_iter(stem));
            let is_png = picture.file().starts_with(b"\x89PNG");
            format!("{stem}_{number}.{}", if is_png { "png" } else { "jpg" })
        });
        (self.source.files).insert(file.clone(), picture.file().clone());
        Some(file.clone())
    }
}
