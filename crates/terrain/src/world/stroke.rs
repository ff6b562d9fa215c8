//! The user's brush strokes, each a function of the height before it.

mod text;

use std::{array::from_fn, sync::Arc};

use chicane_scene::{Area, DVec2, DVec3, Edit};
use serde::{Deserialize, Serialize};

use super::{MOST_HEIGHT_METRES, MOST_METRES, MOST_SMOOTHED, MOST_STROKES, WorldError, rect::Rect};
use crate::Land;

/// How many of a smoothing's neighbour distances fit in its radius.
const STEPS: usize = 4;
/// The samples across it: a cubic needs one more before, and two more after.
const SAMPLES: usize = 2 * STEPS + 4;

/// One dab of a brush on the land, in metres. Each means what the [`Edit`] of its name does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stroke {
    /// Lifts the land by `height` times its weight.
    Raise { area: Area, height: f64 },
    /// Draws the land towards what lies a quarter of the radius around, by `strength` (0 to 1)
    /// times its weight. An even slope stays.
    Smooth { area: Area, strength: f64 },
    /// Draws the land towards `height`, by `strength` (0 to 1) times its weight.
    Flatten {
        area: Area,
        height: f64,
        strength: f64,
    },
}

impl Stroke {
    /// The stroke that an edit makes, if it is one of the three brushes.
    pub fn of(edit: &Edit) -> Option<Self> {
        match *edit {
            Edit::Raise { area, height } => Some(Self::Raise { area, height }),
            Edit::Smooth { area, strength } => Some(Self::Smooth { area, strength }),
            Edit::Flatten {
                area,
                height,
                strength,
            } => Some(Self::Flatten {
                area,
                height,
                strength,
            }),
            _ => None,
        }
    }

    /// What it covers.
    pub fn area(&self) -> Area {
        let (Self::Raise { area, .. } | Self::Smooth { area, .. } | Self::Flatten { area, .. }) =
            *self;
        area
    }

    /// The same in other coordinates, whose origin is at `origin` and whose unit is `unit` long.
    pub fn measured_from(mut self, origin: DVec3, unit: f64) -> Self {
        let length = |it: f64| (it / unit * 1e9).round() / 1e9 + 0.0;
        let (Self::Raise { area, .. } | Self::Smooth { area, .. } | Self::Flatten { area, .. }) =
            &mut self;
        *area = Area {
            x: length(area.x - origin.x),
            y: length(area.y - origin.y),
            z: area.z.map(|z| length(z - origin.z)),
            radius: length(area.radius),
            reach: area.z.map_or(Area::DEFAULT_REACH, |_| length(area.reach)),
        };
        match &mut self {
            Self::Raise { height, .. } => *height = length(*height),
            Self::Flatten { height, .. } => *height = length(*height - origin.z),
            Self::Smooth { .. } => {}
        }
        self
    }

    /// Refuses strokes that are out of range, or would take too long to apply.
    pub fn check_all(strokes: &[Self]) -> Result<(), WorldError> {
        if strokes.len() > MOST_STROKES {
            return Err(WorldError::TooManyStrokes(strokes.len()));
        }
        let (reaches, mut smoothed) = (Vec::from_iter(strokes.iter().map(Self::reach)), 0);
        for (index, stroke) in strokes.iter().enumerate() {
            (stroke.check()).map_err(|cause| WorldError::Stroke { index, cause })?;
            if let Self::Smooth { area, .. } = stroke {
                let read = reaches[index].grown(area.radius);
                smoothed += reaches[..index]
                    .iter()
                    .filter(|it| it.touches(read))
                    .count();
            }
            if smoothed > MOST_SMOOTHED {
                return Err(WorldError::TooMuchSmoothing);
            }
        }
        Ok(())
    }

    fn reach(&self) -> Rect {
        let Area { x, y, radius, .. } = self.area();
        Rect::at(DVec2::new(x, y)).grown(radius)
    }

    fn check(&self) -> Result<(), String> {
        let edit = match *self {
            Self::Raise { area, height } => Edit::Raise { area, height },
            Self::Smooth { area, strength } => Edit::Smooth { area, strength },
            Self::Flatten {
                area,
                height,
                strength,
            } => Edit::Flatten {
                area,
                height,
                strength,
            },
        };
        edit.check().map_err(|error| error.to_string())?;
        let Area { x, y, radius, .. } = self.area();
        match edit {
            _ if x.abs().max(y.abs()).max(radius) > MOST_METRES => {
                Err(format!("its place or radius is beyond {MOST_METRES} m"))
            }
            Edit::Raise { height, .. } | Edit::Flatten { height, .. }
                if height.abs() > MOST_HEIGHT_METRES =>
            {
                Err(format!("its height is beyond {MOST_HEIGHT_METRES} m"))
            }
            _ => Ok(()),
        }
    }
}

/// A stroke that is ready to be applied at any point.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dab {
    pub stroke: Stroke,
    pub reach: Rect,
    /// How far it and those before it have lifted the land at its middle.
    pub rise: f64,
    /// For a smoothing, the land before it. Asking for that at each point would multiply the work
    /// with every smoothing that lies under this one.
    before: Option<Arc<[[f64; SAMPLES]; SAMPLES]>>,
}

impl Dab {
    pub fn new(stroke: Stroke, land: &Land, earlier: &[Self]) -> Self {
        let Area { x, y, radius, .. } = stroke.area();
        let reach = stroke.reach();
        let before = matches!(stroke, Stroke::Smooth { .. }).then(|| {
            let near = |dab: &&Self| dab.reach.touches(reach.grown(radius));
            let earlier = Vec::from_iter(earlier.iter().filter(near));
            let sample = |column: usize, row: usize| {
                let steps = DVec2::new(column as f64, row as f64) - 1.0;
                let point = reach.min + steps * (radius / STEPS as f64);
                let height = land.height(point.x, point.y);
                (earlier.iter()).fold(height, |height, dab| dab.apply(point, height))
            };
            Arc::new(from_fn(|row| from_fn(|column| sample(column, row))))
        });
        let dab = Self {
            stroke,
            reach,
            rise: 0.0,
            before,
        };
        let (all, own) = (earlier.iter().chain([&dab]), land.height(x, y));
        let rise = all.fold(own, |height, dab| dab.apply(DVec2::new(x, y), height)) - own;
        Self { rise, ..dab }
    }

    pub fn apply(&self, point: DVec2, height: f64) -> f64 {
        let weight = match self.reach.touches(Rect::at(point)) {
            true => self.stroke.area().weight(point.extend(height)),
            false => 0.0,
        };
        if weight == 0.0 {
            return height;
        }
        let rise = match self.stroke {
            Stroke::Raise { height, .. } => height,
            Stroke::Smooth { strength, .. } => {
                (self.smoothed(point).unwrap_or(height) - height) * strength
            }
            Stroke::Flatten {
                height: level,
                strength,
                ..
            } => (level - height) * strength,
        };
        (height + rise * weight).clamp(-MOST_HEIGHT_METRES, MOST_HEIGHT_METRES)
    }

    /// A cubic B-spline over the samples, which blurs them and keeps a plane as it is.
    fn smoothed(&self, point: DVec2) -> Option<f64> {
        let before = self.before.as_ref()?;
        let place = (point - self.reach.min) / self.stroke.area().radius * STEPS as f64;
        let [(column, across), (row, along)] = place.to_array().map(|place| {
            let first = (place as usize).min(2 * STEPS);
            let t = (place - first as f64).clamp(0.0, 1.0);
            let (s, inner) = (1.0 - t, |t: f64| 4.0 + t * t * (3.0 * t - 6.0));
            (first, [s * s * s, inner(t), inner(s), t * t * t])
        });
        let line = |row: usize| (0..4).map(move |it| before[row][column + it] * across[it]);
        let lines = (0..4).map(|it| line(row + it).sum::<f64>() * along[it]);
        Some(lines.sum::<f64>() / 36.0)
    }
}
