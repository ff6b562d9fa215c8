//! Shapes a road by its edges and handles, and a block or brush by its sides.

use chicane_scene::{DVec3, Id, rotation_of, sin_cos_degrees};

use super::{Done, Draft, refuse, tidy};
use crate::{
    compile::road::Spline,
    source::{Brush, Handle, Piece, Shape, limits},
};

/// A drag stops at these, in metres.
const LEAST_WIDTH: f64 = 1.0;
const LEAST_SIZE: f64 = 0.125;
/// The least that a road grows by when a handle is added to its end, in metres.
const LEAST_STEP: f64 = 10.0;

impl Draft<'_> {
    /// A road's spline from before the edit.
    pub fn old_spline(&self, piece: u32) -> Done<Spline> {
        let spline = Spline::of(self.map.source(), piece);
        spline.map_or_else(|| refuse(format!("piece:{piece} is not a road")), Ok)
    }

    /// The middle of the road stays, so the other edge moves the opposite way.
    pub fn move_edge(&mut self, piece: u32, edge: u32, by: DVec3) -> Done {
        let (spline, metre) = (self.old_spline(piece)?, self.metre());
        let station = spline.at(spline.distance_of((edge / 2).into()));
        let leftward = [1.0, -1.0][edge as usize % 2];
        let outward = DVec3::Z.cross(station.ahead).normalize_or_zero() * leftward;
        let handle = self.handle(piece, edge / 2)?;
        let (sin, cos) = sin_cos_degrees(handle.bank);
        let wider = tidy::measured(2.0 * by.dot(outward) / cos);
        if wider != 0.0 {
            let least = handle.width.min(LEAST_WIDTH * metre);
            handle.width = tidy::exact(handle.width + wider).max(least);
        }
        if by.z != 0.0 {
            let sin = (sin - leftward * by.z / (handle.width / 2.0)).clamp(-1.0, 1.0);
            let bank = tidy::measured(libm::asin(sin).to_degrees());
            handle.bank = bank.clamp(*limits::BANK.start(), *limits::BANK.end());
        }
        Ok(())
    }

    /// Each side moves along its normal, and the opposite side stays.
    pub fn move_sides(&mut self, sides: &[(u32, usize)], by: DVec3) -> Done {
        let least = LEAST_SIZE * self.metre();
        // Those that grow go first, so that two opposite sides never squeeze the block on the way.
        for grows in [true, false] {
            for &(piece, side) in sides {
                let piece = self.edit::<Piece>(piece)?;
                if let Shape::Brush(brush) = &mut piece.shape {
                    push_side(brush, side, by, grows, least);
                }
                let Some(block) = piece.block_mut() else {
                    continue;
                };
                let axis = side / 2;
                let normal = rotation_of(block.angles).col(axis) * [-1.0, 1.0][side % 2];
                let (size, push) = (block.size[axis], tidy::exact(by.dot(normal)));
                if push == 0.0 || (push > 0.0) != grows {
                    continue;
                }
                block.size[axis] = tidy::exact(size + push).max(size.min(least));
                let share = [0.5, 0.5, 0.5, 0.5, 1.0, 0.0][side];
                let shift = normal * ((block.size[axis] - size) * share);
                block.position = tidy::moved(block.position, shift);
            }
        }
        Ok(())
    }

    /// Adds a handle after another, or after a road's last.
    pub fn insert(&mut self, after: Id, at: Option<DVec3>) -> Done {
        let (piece, index) = match after {
            Id::Handle(piece, index) => (piece, Some(index as usize)),
            Id::Piece(piece) => (piece, None),
            _ => {
                return refuse(format!(
                    "only a road's handle can be inserted, not after {after}"
                ));
            }
        };
        let (spline, metre) = (self.old_spline(piece)?, self.metre());
        let Some(road) = self.edit::<Piece>(piece)?.road_mut() else {
            return Ok(());
        };
        let count = road.handles.len();
        let index = index.unwrap_or(count - 1);
        let mut new: Handle = road.handles[index];
        let position = if index + 1 < count || road.closed {
            let next = road.handles[(index + 1) % count];
            new.width = tidy::exact(new.width.midpoint(next.width));
            new.bank = tidy::exact(new.bank.midpoint(next.bank));
            spline.at(spline.distance_of(index as f64 + 0.5)).position
        } else {
            let step = new.position.distance(road.handles[index - 1].position);
            new.position + spline.at(spline.length()).ahead * step.max(LEAST_STEP * metre)
        };
        new.position = at.unwrap_or(position.map(tidy::measured));
        road.handles.insert(index + 1, new);
        Ok(())
    }
}

/// Moves a side along its normal if that `grows` or shrinks the brush, as is asked.
fn push_side(brush: &mut Brush, side: usize, by: DVec3, grows: bool, least: f64) {
    let (normal, on) = (brush.sides[side].normal(), brush.sides[side].points[0]);
    let push = tidy::exact(by.dot(normal));
    if push != 0.0 && (push > 0.0) == grows {
        let corners = brush.shape().polygons().concat().into_iter();
        let depth = corners.fold(least, |most, it| most.max((on - it).dot(normal)));
        let by = (normal * push.max(least - depth)).map(tidy::exact);
        brush.sides[side].points = brush.sides[side].points.map(|it| tidy::moved(it, by));
    }
}
