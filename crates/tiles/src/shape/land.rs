//! Land, the water on it, and the shadows on it.

use chicane_scene::{DVec2, DVec3, sin_cos_degrees};

use super::{
    Plan, Solid, Workshop, outline,
    parts::{Ground, Shadow, Water},
    patch::{Corner, Patch},
    workshop::{Coat, Draft, check_lights},
};
use crate::set::limits;

/// How far a shadow lies above the land.
const SHADOW_LIFT: f64 = 0.04;

/// Lights a patch by height, from the tile's floor to `top`.
fn shade(patch: &mut Patch, [low, high]: [f32; 2], top: f64) {
    for corner in &mut patch.corners {
        corner.light = low + (high - low) * (corner.position.z / top).clamp(0.0, 1.0) as f32;
    }
}

impl Workshop<'_> {
    /// The flat pieces of a tile's land. Each carries on the plane of a neighbouring slope, so that
    /// a hill has the creases of a hipped roof and no others.
    fn facets(&self, plan: &Plan) -> Result<Vec<Vec<DVec3>>, String> {
        let steps = plan.land.map(|land| land.corners);
        let Some([Some(nw), Some(ne), Some(se), Some(sw)]) = steps else {
            return Err("Land and Water need the tile to have land, with four corners".into());
        };
        let corners = [
            (-0.5, -0.5, sw),
            (0.5, -0.5, se),
            (0.5, 0.5, ne),
            (-0.5, 0.5, nw),
        ];
        let [a, b, c, d] = corners.map(|(x, y, step)| DVec3::new(x, y, step.into()) * self.size);
        Ok(match (sw + ne == se + nw, sw == ne, se == nw) {
            (true, ..) => vec![vec![a, b, c, d]],
            (_, false, true) => vec![vec![a, b, c], vec![a, c, d]],
            (_, true, false) => vec![vec![a, b, d], vec![b, c, d]],
            _ => {
                let middle = (a + b + c + d) / 4.0;
                outline::edges(&[a, b, c, d])
                    .map(|(from, to)| vec![from, to, middle])
                    .collect()
            }
        })
    }

    fn on_ground(&self, points: &[DVec3], normal: DVec3, coat: Coat, solid: Solid) -> Patch {
        let corner = |&position: &DVec3| Corner {
            position,
            normal,
            uv: coat.on_ground(position, self.size.x),
            light: 1.0,
        };
        let corners = points.iter().map(corner).collect();
        Patch {
            corners,
            face: coat.face,
            solid,
        }
    }

    pub(super) fn land(
        &mut self,
        ground: &Ground,
        plan: &Plan,
        draft: &mut Draft,
    ) -> Result<(), String> {
        limits::places("a point of a cut", ground.cut.as_flattened())?;
        limits::places("shore_height", &[ground.shore_height])?;
        let light = ground.light.unwrap_or([1.0; 2]);
        check_lights(&light)?;
        let mut cuts = draft.cuts.clone();
        cuts.push(ground.cut.iter().map(|&it| it.into()).collect());
        let points = cuts.iter().map(Vec::len).sum();
        limits::count("points in the cuts of its land", points, limits::CUT_POINTS)?;
        self.spend(points * points / 16)?;
        let (dry, shore) = (self.coat(&ground.material), self.coat(&ground.shore));
        let has_shore = shore.face.drawn && plan.land.is_some_and(|it| it.water);
        for facet in self.facets(plan)? {
            let normal = outline::area(&facet).normalize();
            for piece in outline::subtract(&facet, &cuts) {
                if outline::area(&piece).z < 0.0 {
                    return Err("a cut in its land must reach the edge of the tile".into());
                }
                let coated = |coat| {
                    let mut patch = self.on_ground(&piece, normal, coat, Solid::BySlope);
                    if normal.truncate() != DVec2::ZERO {
                        shade(&mut patch, light, self.size.z);
                    }
                    patch
                };
                match has_shore {
                    true => draft.patches.extend([
                        coated(dry).up_to(DVec3::NEG_Z, -ground.shore_height),
                        coated(shore).up_to(DVec3::Z, ground.shore_height),
                    ]),
                    false => draft.patches.push(coated(dry)),
                }
            }
        }
        Ok(())
    }

    pub(super) fn water(&self, water: &Water, plan: &Plan) -> Result<Vec<Patch>, String> {
        limits::within("the height of water", water.height, 0.001, limits::METRES)?;
        let light = water.light.unwrap_or([1.0; 2]);
        check_lights(&light)?;
        let sheet = |facet: Vec<DVec3>| {
            let bed = self.on_ground(&facet, DVec3::Z, self.coat(&water.material), Solid::No);
            let mut sheet = bed.up_to(DVec3::Z, water.height);
            shade(&mut sheet, light, water.height);
            for corner in &mut sheet.corners {
                corner.position.z = water.height;
            }
            sheet
        };
        Ok(self.facets(plan)?.into_iter().map(sheet).collect())
    }

    /// A disc with the land's own picture, which fades to the land's own brightness at its rim.
    pub(super) fn shadow(&mut self, shadow: &Shadow, plan: &Plan) -> Result<Vec<Patch>, String> {
        limits::places("the place of a shadow", &shadow.at)?;
        limits::within(
            "the radius of a shadow",
            shadow.radius,
            0.01,
            limits::METRES,
        )?;
        check_lights(&[shadow.light])?;
        self.spend(8)?;
        let middle = DVec2::from(shadow.at);
        let facets = self.facets(plan).unwrap_or_default();
        let under = facets.iter().find(|it| outline::contains(it, middle));
        let (base, normal) = under.map_or((DVec3::ZERO, DVec3::Z), |it| {
            (it[0], outline::area(it).normalize())
        });
        let laid = |place: DVec2, lift: f64| {
            let rise = (base.truncate() - place).dot(normal.truncate()) / normal.z;
            place.extend(base.z + rise + lift)
        };
        let rim = |eighth: u32| {
            let (sin, cos) = sin_cos_degrees(f64::from(eighth) * 45.0);
            laid(
                middle + DVec2::new(cos, sin) * shadow.radius,
                SHADOW_LIFT / 2.0,
            )
        };
        // Where two overlap, the darker lies higher and so shows.
        let quarter = |first: u32| {
            let points = [
                laid(middle, SHADOW_LIFT * 2.0),
                rim(first),
                rim(first + 1),
                rim(first + 2),
            ];
            let mut patch = self.on_ground(&points, normal, self.coat(&shadow.material), Solid::No);
            patch.corners[0].light = shadow.light;
            patch
        };
        Ok([0, 2, 4, 6].map(quarter).into())
    }
}
