//! What a document holds, in a few numbers.

use std::fmt;

use chicane_scene::{Face, Id, Kind, Mesh, Scene};
use serde::Serialize;

/// The counts and routes of a scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Summary {
    pub counts: Counts,
    pub routes: Vec<RouteSummary>,
}

/// Faces and vertices are those of the sectors, and triangles those of the sectors and tiles. The
/// models of props are not counted, nor the unseen faces that stand for an imported level's collision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Counts {
    pub sectors: usize,
    pub faces: usize,
    pub vertices: usize,
    pub props: usize,
    pub lights: usize,
    pub triangles: usize,
    pub pages: usize,
    /// Only a map has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
    /// Only a map has them. Its props and lights are among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<usize>,
    /// Only a document with a grid has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<usize>,
}

/// A route's name, and how many checkpoints it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct RouteSummary {
    pub name: String,
    pub checkpoints: usize,
}

/// Only an imported level has a lightmap.
fn own_faces(mesh: &Mesh) -> impl Iterator<Item = &Face> {
    (mesh.faces.iter()).filter(|it| it.drawn || mesh.lightmap.is_none())
}

/// A level's own vertices come before those of its collision.
fn own_vertices(mesh: &Mesh) -> usize {
    if mesh.lightmap.is_none() {
        return mesh.positions.len();
    }
    let last = own_faces(mesh).flat_map(|it| it.corners).max();
    last.map_or(0, |it| it as usize + 1)
}

impl Summary {
    /// Counts what is in `scene`.
    pub fn of(scene: &Scene) -> Self {
        let total = |count: fn(&Mesh) -> usize| scene.sectors.iter().map(count).sum();
        let routes = scene.routes.iter().map(|route| RouteSummary {
            name: route.name.clone(),
            checkpoints: route.checkpoints.len(),
        });
        let is_map = scene.is_map();
        // A map has an empty sector for each piece that was removed.
        let sectors = scene
            .sectors
            .iter()
            .filter(|it| !is_map || !it.faces.is_empty());
        let things = || scene.owners.all().chain(scene.markers.keys().copied());
        let count = |kind| is_map.then(|| things().filter(|id: &Id| id.kind() == kind).count());
        let tiles =
            || (scene.grids.values()).flat_map(|it| it.grid.bricks().map(|brick| it.tile(brick)));
        Self {
            counts: Counts {
                sectors: sectors.count(),
                faces: total(|mesh| own_faces(mesh).count()),
                vertices: total(own_vertices),
                props: scene.props.len(),
                lights: scene.lights.len(),
                triangles: total(|mesh| own_faces(mesh).map(|face| face.triangles().len()).sum())
                    + tiles().map(|tile| tile.triangles).sum::<usize>(),
                pages: scene.pages,
                pieces: count(Kind::Piece),
                entities: count(Kind::Entity),
                tiles: (!scene.grids.is_empty()).then(|| tiles().count()),
            },
            routes: routes.collect(),
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(tiles), None) = (self.tiles, self.pieces) {
            return write!(
                out,
                "{}, {} triangles",
                Kind::Tile.counted(tiles),
                self.triangles
            );
        }
        for (kind, count) in [
            (Kind::Piece, self.pieces),
            (Kind::Entity, self.entities),
            (Kind::Tile, self.tiles),
        ] {
            if let Some(count) = count {
                write!(out, "{}, ", kind.counted(count))?;
            }
        }
        let counted = [
            Kind::Sector.counted(self.sectors),
            Kind::Face.counted(self.faces),
            Kind::Vertex.counted(self.vertices),
            Kind::Prop.counted(self.props),
            Kind::Light.counted(self.lights),
        ];
        out.write_str(&counted.join(", "))
    }
}
