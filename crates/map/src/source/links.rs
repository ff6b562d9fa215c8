//! Questions about records that do not depend on their sort.

use chicane_scene::{Bounds, DVec3, Id, rotation_of};

use super::*;

impl Piece {
    /// Its word, such as `road` or `quarter-pipe`.
    pub fn sort(&self) -> &'static str {
        match &self.shape {
            Shape::Road(_) => "road",
            Shape::Box(_) => "box",
            Shape::Ramp(_) => "ramp",
            Shape::Mesh(_) => "mesh",
            Shape::Tiles(_) => "tiles",
            Shape::Terrain(_) => "terrain",
            Shape::Brush(_) => "brush",
            Shape::Patch(_) => "patch",
            Shape::Level(_) => "level",
            Shape::Curve { curve, .. } => match curve.form {
                Form::QuarterPipe => "quarter-pipe",
                Form::Bowl => "bowl",
                Form::Cylinder => "cylinder",
                Form::Funnel => "funnel",
                Form::Corkscrew => "corkscrew",
                Form::SineWave => "sine-wave",
                _ => "curve",
            },
        }
    }

    /// The road that it is.
    pub fn road(&self) -> Option<&Road> {
        match &self.shape {
            Shape::Road(road) => Some(road),
            _ => None,
        }
    }

    /// The grid that it is.
    pub fn tiles(&self) -> Option<&Tiles> {
        match &self.shape {
            Shape::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// The box that it fills, if it is made of brushes.
    pub fn block(&self) -> Option<&Block> {
        match &self.shape {
            Shape::Box(block) | Shape::Ramp(block) | Shape::Curve { block, .. } => Some(block),
            _ => None,
        }
    }

    /// The middle of its underside, a mesh's origin, a road's first handle, a grid's first tile
    /// or land's south-west corner.
    pub fn position(&self) -> DVec3 {
        match &self.shape {
            Shape::Road(road) => road.handles.first().map_or(DVec3::ZERO, |it| it.position),
            Shape::Mesh(placed) => placed.position,
            Shape::Tiles(tiles) => tiles.position,
            Shape::Terrain(terrain) => terrain.position,
            Shape::Brush(_) | Shape::Patch(_) | Shape::Level(_) => match Bounds::of(self.corners())
            {
                bounds if bounds.is_empty() => DVec3::ZERO,
                bounds => bounds.centre().with_z(bounds.min.z),
            },
            Shape::Box(it) | Shape::Ramp(it) | Shape::Curve { block: it, .. } => it.position,
        }
    }

    /// The model that it places.
    pub fn model(&self) -> Option<u32> {
        match &self.shape {
            Shape::Mesh(placed) => Some(placed.model),
            _ => None,
        }
    }

    /// The model that it places, or those of its tile set.
    pub(crate) fn models(&self) -> impl Iterator<Item = u32> {
        let of_set = self.tiles().into_iter().flat_map(|it| it.models.values());
        self.model().into_iter().chain(of_set.copied())
    }

    /// The materials that it names. A mesh's are its model's.
    pub(crate) fn materials(&self) -> impl Iterator<Item = u32> {
        let of_road = self.road().map(|it| {
            let (kerb, wall) = (it.kerb_material, it.wall_material);
            [
                it.material,
                kerb,
                wall,
                it.structure_material,
                it.bank_material,
            ]
        });
        let of_block = self.block().map(|block| block.material);
        let of_set = self
            .tiles()
            .into_iter()
            .flat_map(|it| it.materials.values());
        let own = of_road.into_iter().flatten().chain(of_block).flatten();
        let of_land = self
            .terrain()
            .into_iter()
            .flat_map(|it| it.materials.values());
        let of_level = self.level().into_iter().flat_map(|it| &it.materials);
        let sides = self.brush().into_iter().flat_map(|it| &it.sides);
        let of_sides = sides
            .map(|it| it.material)
            .chain(self.sheet().map(|it| it.material));
        (own.chain(of_sides.flatten())).chain(of_set.chain(of_land).chain(of_level).copied())
    }

    /// The ids of its handles and edges, or of its sides, when it is `piece:number`.
    pub(crate) fn parts(&self, number: u32) -> impl Iterator<Item = Id> + use<> {
        let [handles, edges, sides] = self.part_counts().map(|it| it as u32);
        ((0..handles).map(move |index| Id::Handle(number, index)))
            .chain((0..edges).map(move |index| Id::Edge(number, index)))
            .chain((0..sides).map(move |index| Id::Side(number, index)))
    }

    /// How many handles, edges and sides it has. A patch's handles are its control points.
    pub(crate) fn part_counts(&self) -> [usize; 3] {
        match &self.shape {
            Shape::Road(road) => [road.handles.len(), 2 * road.handles.len(), 0],
            Shape::Patch(sheet) => [sheet.points.len(), 0, 0],
            Shape::Brush(brush) => [0, 0, brush.sides.len()],
            _ => [0, 0, self.block().map_or(0, |_| 6)],
        }
    }

    /// The roads that it forks from and joins.
    pub(crate) fn trunks(&self) -> impl Iterator<Item = u32> {
        let ends = self.road().map(|road| [road.forks_from, road.joins]);
        ends.into_iter().flatten().flatten()
    }
}

impl Purpose {
    /// Its word, such as `gate` or `repair-zone`.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Gate { .. } => "gate",
            Self::Trigger { .. } => "trigger",
            Self::Teleporter { .. } => "teleporter",
            Self::Pad { .. } => "pad",
            Self::RepairZone { .. } => "repair-zone",
            Self::Prop { .. } => "prop",
            Self::Light { .. } => "light",
            Self::Bonus { .. } => "bonus",
            Self::Secret { .. } => "secret",
            Self::SoundZone { .. } => "sound-zone",
            Self::Other { .. } => "other",
        }
    }

    /// The box that it fills.
    pub fn size(&self) -> Option<DVec3> {
        match self {
            Self::Trigger { size, .. }
            | Self::Teleporter { size, .. }
            | Self::Pad { size, .. }
            | Self::RepairZone { size }
            | Self::Secret { size }
            | Self::SoundZone { size, .. } => Some(*size),
            _ => None,
        }
    }

    /// A prop's model.
    pub(crate) fn model(&self) -> Option<u32> {
        match self {
            Self::Prop { model, .. } => Some(*model),
            _ => None,
        }
    }

    /// The entities that it links to.
    pub fn links(&self) -> &[u32] {
        match self {
            Self::Trigger { targets, .. } | Self::Other { targets, .. } => targets,
            Self::Teleporter { to, .. } => to.as_slice(),
            _ => &[],
        }
    }
}

impl Entity {
    /// A gate's lower left, lower right, upper right and upper left, to someone who comes towards it.
    pub fn gate_corners(&self) -> Option<[DVec3; 4]> {
        let Purpose::Gate { width, height } = self.purpose else {
            return None;
        };
        let (rotation, half) = (rotation_of(self.angles), width / 2.0);
        let corners = [(half, 0.0), (-half, 0.0), (-half, height), (half, height)];
        Some(corners.map(|(y, z)| self.position + rotation * DVec3::new(0.0, y, z)))
    }
}

impl Route {
    /// Its spawn and its gates.
    pub(crate) fn links(&self) -> impl Iterator<Item = u32> {
        let ends = [self.spawn, self.start, self.stop].into_iter().flatten();
        (ends.chain(self.checkpoints.iter().map(|it| it.gate))).chain(self.cancels.iter().copied())
    }
}

impl Source {
    /// The pieces and entities in a group.
    pub(crate) fn members(&self, group: u32) -> impl Iterator<Item = Id> {
        let pieces = self
            .pieces
            .iter()
            .filter(move |it| it.1.group == Some(group));
        let entities = self
            .entities
            .iter()
            .filter(move |it| it.1.group == Some(group));
        (pieces.map(|it| Id::Piece(*it.0))).chain(entities.map(|it| Id::Entity(*it.0)))
    }

    /// The spawn that a route begins at: its own, or else the nearest to its start.
    pub fn spawn_of(&self, route: &Route) -> Option<&Entity> {
        let entity = |number: Option<u32>| self.entities.get(&number?).map(|entity| &**entity);
        let is_spawn = |entity: &&Entity| entity.purpose == Purpose::Spawn;
        entity(route.spawn).filter(is_spawn).or_else(|| {
            let start = entity(route.start).map(|gate| gate.position);
            let away = |it: &Entity| start.map_or(0.0, |start| start.distance(it.position));
            let spawns = self.entities.values().map(|it| &**it).filter(is_spawn);
            spawns.min_by(|a, b| away(a).total_cmp(&away(b)))
        })
    }
}
