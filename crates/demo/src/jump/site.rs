//! The parts that the jump course is built of.

use chicane_map::{
    Source, library,
    source::{Block, Curve, Entity, Form, Material, Model, Piece, Purpose, Shape},
};
use chicane_scene::{DVec3, Surface};

/// The height of the water.
pub const SEA: f64 = -320.0;
const SLAB: f64 = 32.0;
const POST: f64 = 16.0;

/// Our name for a material, the library's, the metres that its picture covers, and its tint.
const MATERIALS: [(&str, &str, f64, [u8; 3]); 10] = [
    ("wood", "wood", 3.0, [255; 3]),
    ("concrete", "concrete", 4.0, [255; 3]),
    ("orange tiles", "grid", 4.0, [255, 156, 64]),
    ("red tiles", "grid", 6.0, [255, 116, 108]),
    ("ice", "ice", 8.0, [255; 3]),
    ("chequer", "chequer", 4.0, [255; 3]),
    ("hazard", "hazard", 4.0, [255; 3]),
    ("neon", "neon", 1.0, [255; 3]),
    ("sand", "sand", 12.0, [255; 3]),
    ("grass", "grass", 8.0, [255; 3]),
];

/// A range on one axis.
type Span = [f64; 2];

#[derive(Default)]
pub struct Site {
    pub source: Source,
}

impl Site {
    fn material(&mut self, name: &str) -> u32 {
        if let Some((&number, _)) = self.source.materials.iter().find(|it| it.1.name == name) {
            return number;
        }
        let own = MATERIALS.iter().find(|it| it.0 == name);
        let mut all = library().materials.values();
        let found = all.find(|it| it.name == own.map_or(name, |own| own.1));
        let mut material = Material::clone(found.expect("the library has it"));
        if let Some(&(name, _, size, colour)) = own {
            (material.name, material.size, material.colour) = (name.into(), [size; 2], colour);
            material.surface = Surface::empty();
        }
        let pictures = [
            &material.picture,
            &material.normal_picture,
            &material.emissive_picture,
        ];
        pictures.into_iter().flatten().for_each(|it| self.file(it));
        self.source.add_material(material)
    }

    fn file(&mut self, name: &str) {
        (self.source.files).insert(name.into(), library().files[name].clone());
    }

    fn model(&mut self, name: &str) -> u32 {
        if let Some((&number, _)) = self.source.models.iter().find(|it| it.1.name == name) {
            return number;
        }
        let found = library().models.values().find(|it| it.name == name);
        let mut model = Model::clone(found.expect("the library has it"));
        self.file(&model.geometry);
        for slot in &mut model.materials {
            *slot = self.material(&library().materials[slot].name);
        }
        self.source.add_model(model)
    }

    pub fn block(&mut self, x: Span, y: Span, z: Span, material: &str) -> Block {
        let [low, high] = [0, 1].map(|end| DVec3::new(x[end], y[end], z[end]));
        Block {
            position: low.midpoint(high).with_z(low.z),
            size: high - low,
            material: Some(self.material(material)),
            ..Block::default()
        }
    }

    pub fn piece(&mut self, name: &str, shape: Shape) {
        let name = name.into();
        self.source.add_piece(Piece {
            name,
            ..shape.into()
        });
    }

    fn slab(&mut self, name: &str, x: Span, y: Span, z: Span, material: &str) {
        let block = self.block(x, y, z, material);
        self.piece(name, Shape::Box(block));
    }

    /// A floor on a pier.
    pub fn deck(&mut self, name: &str, x: Span, y: Span, top: f64, material: &str) {
        self.slab(name, x, y, [top - SLAB, top], material);
        let [x, y] = [x, y].map(|[low, high]| [low + SLAB, high - SLAB]);
        self.slab("pier", x, y, [SEA, top - SLAB], "concrete");
    }

    pub fn pillar(&mut self, name: &str, foot: DVec3, width: f64, top: f64, material: &str) {
        let [x, y] = [foot.x, foot.y].map(|it| [it - width / 2.0, it + width / 2.0]);
        let block = self.block(x, y, [foot.z, top], material);
        let curve = Curve {
            form: Form::Cylinder,
            hole: 0.0,
            ..Curve::default()
        };
        self.piece(name, Shape::Curve { curve, block });
    }

    /// Two posts and a beam, to run through along x. `size` is its width and the height of its posts.
    pub fn arch(&mut self, name: &str, foot: DVec3, size: [f64; 2], posts: &str, beam: &str) {
        let (x, top) = ([foot.x - POST, foot.x + POST], foot.z + size[1]);
        let [left, right] = [-0.5, 0.5].map(|side| foot.y + size[0] * side);
        for y in [[left, left + POST], [right - POST, right]] {
            self.slab(name, x, y, [foot.z, top], posts);
        }
        self.slab(name, x, [left, right], [top, top + size[1] / 4.0], beam);
    }

    pub fn entity(&mut self, name: &str, position: DVec3, turn: f64, purpose: Purpose) -> u32 {
        self.source.add_entity(Entity {
            name: name.into(),
            position,
            angles: DVec3::Z * (turn % 360.0),
            purpose,
            ..Entity::default()
        })
    }

    /// A gate under an arch.
    pub fn gate(&mut self, name: &str, foot: DVec3, width: f64, posts: &str) -> u32 {
        let height = 192.0;
        self.arch(name, foot, [width, height], posts, "chequer");
        self.entity(name, foot, 0.0, Purpose::Gate { width, height })
    }

    pub fn glow(&mut self, position: DVec3) {
        let light = Purpose::Light {
            colour: [120, 235, 255],
            radius: 192.0,
            strength: 0.8,
        };
        self.entity("", position, 0.0, light);
    }

    pub fn prop(&mut self, model: &str, position: DVec3, turn: f64, scale: f64) {
        let model = self.model(model);
        self.entity("", position, turn, Purpose::Prop { model, scale });
    }
}
