//! Stands things on the ground.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::{Bounds, Edit, EditError, Id, Kind, Marker, Picker, Ray, Scene, picker::SUNK};

/// How far over the road a car's origin rides, and so the start slots and the racing lines.
const RIDE_HEIGHT: f64 = 0.45;
/// How far a plane reaches under the road, so that no car passes beneath it on a camber.
const PLANE_DEPTH: f64 = 2.0;

impl Picker {
    /// The moves that stand each thing on the ground. Start slots, points and nodes ride over it
    /// as a car does, and planes reach a little under it.
    pub fn drop_to_ground(&self, scene: &Scene, ids: &[Id]) -> Result<Edit, EditError> {
        let mut ids: BTreeSet<Id> = ids.iter().copied().collect();
        // A plane takes its checkpoints along, and they must not move twice.
        if ids.iter().any(|id| id.kind() == Kind::Plane) {
            ids.retain(|id| id.kind() != Kind::Checkpoint);
        }
        let moves = ids.into_iter().map(|id| self.drop_one(scene, id));
        moves.collect::<Result<_, _>>().map(Edit::All)
    }

    /// A piece is ground too, but not for itself. Under everything lies the grid, at height 0.
    fn ground_in_map(&self, scene: &Scene, id: Id, foot: DVec3) -> f64 {
        let own = id.piece().map_or(id, Id::Piece);
        let is_other = |owner| owner != own && scene.owners.group_of(owner) != Some(own);
        let ray = Ray::down(foot + DVec3::Z * SUNK * scene.units_per_metre());
        let ground = self.cast(scene, ray, |hit| {
            let owner = scene.owners.owner_of(hit.id);
            hit.id.sector().is_some() && hit.front && hit.face.drawn && owner.is_some_and(is_other)
        });
        ground.map_or(0.0, |hit| hit.point.z)
    }

    fn drop_one(&self, scene: &Scene, id: Id) -> Result<Edit, EditError> {
        let refuse = EditError::Refused;
        let position = scene.points_of(id).next().filter(|_| id.sector().is_none());
        let position = position.ok_or_else(|| match scene.contains(id) {
            true => refuse(format!(
                "{id} cannot be dropped; only what stands on the ground can"
            )),
            false => refuse(format!("there is no {id}")),
        })?;
        let foot = position.with_z(foot_height(scene, id).unwrap_or(position.z));
        let ground = match scene.is_map() {
            true => Some(self.ground_in_map(scene, id, foot)),
            false => self.ground_height(scene, foot),
        };
        let ground = ground.ok_or_else(|| refuse(format!("there is no ground under {id}")))?;
        Ok(Edit::Move {
            ids: vec![id],
            by: DVec3::Z * (ground - foot.z),
        })
    }
}

/// The height of the part of a thing that belongs on the ground, unless that is its position.
fn foot_height(scene: &Scene, id: Id) -> Option<f64> {
    let marker = scene.markers.get(&id);
    match id {
        Id::Prop(_) => Some(scene.bounds_of(id).min.z),
        Id::Animation(_) => lowest_of_clip(scene, marker?),
        Id::Start(..) | Id::Point(..) | Id::Node(..) => Some(marker?.position.z - RIDE_HEIGHT),
        Id::Plane(..) => {
            let corners = &marker?.outline;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let middles = edges.map(|(from, to)| from.z.midpoint(to.z));
            Some(middles.reduce(f64::min)? + PLANE_DEPTH)
        }
        _ => None,
    }
}

/// The lowest point of an animation's first frame.
fn lowest_of_clip(scene: &Scene, marker: &Marker) -> Option<f64> {
    let (clip, rotation) = (scene.clips.get(marker.clip? as usize)?, marker.rotation?);
    let points = clip.poses_at(0.0).iter().flat_map(|pose| {
        let points = clip.meshes[pose.mesh as usize].positions.iter();
        points.map(move |&point| rotation * (pose.rotation * point + pose.position))
    });
    let bounds = Bounds::of(points);
    (!bounds.is_empty()).then_some(marker.position.z + bounds.min.z)
}
