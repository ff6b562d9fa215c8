//! A section drawn along a line.

use chicane_scene::{DVec2, DVec3};

use super::{
    Plan, Section, Solid, Station, Workshop,
    line::eased,
    parts::{Lay, Strip, Sweep},
    patch::{Corner, Patch},
    solids::flat,
    workshop::{Coat, Draft, check_lights, light_at},
};
use crate::set::limits;

/// A sweep's line, measured.
struct Run<'a> {
    stations: &'a [Station],
    /// How far along each station is, from 0 to 1.
    shares: Vec<f64>,
    length: f64,
    light: &'a [f32],
}

impl<'a> Run<'a> {
    fn new(stations: &'a [Station], light: &'a [f32]) -> Self {
        let (mut distances, mut length) = (vec![0.0], 0.0);
        for pair in stations.windows(2) {
            length += pair[0].position.distance(pair[1].position);
            distances.push(length);
        }
        let shares = distances.into_iter().map(|it| it / length).collect();
        Self {
            stations,
            shares,
            length,
            light,
        }
    }

    fn light(&self, station: usize) -> f32 {
        let place = self.shares[station] as f32 * self.light.len().saturating_sub(1) as f32;
        let [from, to] = [0, 1].map(|next| light_at(self.light, place as usize + next));
        from + (to - from) * place.fract()
    }

    /// A strip's points at each station. `side` is -1 to swap left and right.
    fn rows(&self, strip: &Strip, into: &Strip, side: f64) -> Vec<Vec<DVec3>> {
        let row = |(station, &share): (&Station, &f64)| {
            let point = |index: usize| {
                let (from, to) = (
                    DVec2::from(strip.points[index]),
                    DVec2::from(into.points[index]),
                );
                let offset = from + (to - from) * eased(share);
                let point = station.position + (station.right * offset.x * side).extend(offset.y);
                match strip.to_floor && index + 1 == strip.points.len() {
                    true => point.with_z(offset.y),
                    false => point,
                }
            };
            (0..strip.points.len()).map(point).collect()
        };
        self.stations.iter().zip(&self.shares).map(row).collect()
    }
}

impl<'a> Workshop<'a> {
    fn section(&self, name: &str) -> Result<&'a Section, String> {
        let section = self.sections.get(name);
        let section = section.ok_or_else(|| format!("the set has no section \"{name}\""))?;
        for strip in &section.strips {
            limits::count("points in a strip", strip.points.len(), limits::POINTS)?;
            limits::places("a point of a strip", strip.points.as_flattened())?;
            check_lights(&strip.light)?;
            if strip.points.len() < 2 {
                return Err("a strip needs two points or more".into());
            }
        }
        Ok(section)
    }

    pub(super) fn sweep(
        &mut self,
        sweep: &Sweep,
        plan: &Plan,
        draft: &mut Draft,
    ) -> Result<(), String> {
        let section = self.section(&sweep.section)?;
        let into = self.section(sweep.into.as_ref().unwrap_or(&sweep.section))?;
        let counts =
            |it: &Section| Vec::from_iter(it.strips.iter().map(|strip| strip.points.len()));
        if counts(section) != counts(into) {
            return Err("the section that it turns into needs as many strips and points".into());
        }
        check_lights(&sweep.light)?;
        let stations = match &sweep.line {
            Some(line) => &line.stations()?,
            None => (plan.routes.get(sweep.route))
                .ok_or_else(|| format!("it has no line, and the tile no route {}", sweep.route))?,
        };
        let run = Run::new(stations, &sweep.light);
        let side = if sweep.flip { -1.0 } else { 1.0 };
        let (mut patches, mut solid_rows) = (Vec::new(), Vec::new());
        for (strip, into) in section.strips.iter().zip(&into.strips) {
            for side in [side, -side].into_iter().take(1 + usize::from(strip.both)) {
                self.spend(stations.len() * strip.points.len())?;
                let rows = run.rows(strip, into, side);
                let mut faces = match strip.cap {
                    true => self.caps(strip, &rows),
                    false => self.strip(strip, &rows, &run, side),
                };
                if side < 0.0 {
                    faces.iter_mut().for_each(|it| it.corners.reverse());
                    let corners = faces.iter_mut().flat_map(|it| &mut it.corners);
                    corners
                        .filter(|_| strip.cap)
                        .for_each(|it| it.normal = -it.normal);
                }
                patches.extend(faces);
                solid_rows.extend((strip.solid != Some(Solid::No)).then_some(rows));
            }
        }
        if sweep.trim {
            let points: usize = draft.cuts.iter().map(Vec::len).sum();
            limits::count("points in the cuts of its land", points, limits::CUT_POINTS)?;
            self.spend(patches.len().saturating_mul(points * points) / 256)?;
            patches = patches
                .iter()
                .flat_map(|it| it.without(&draft.cuts))
                .collect();
            draft.is_trimmed = true;
        }
        if plan.clip {
            for outwards in [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y] {
                patches
                    .iter_mut()
                    .for_each(|it| *it = it.up_to(outwards, self.size.x / 2.0));
            }
        }
        draft.patches.extend(patches);
        draft
            .cuts
            .extend(section.cuts.then(|| footprint(stations, &solid_rows)));
        Ok(())
    }

    fn caps(&self, strip: &Strip, rows: &[Vec<DVec3>]) -> Vec<Patch> {
        let first = Vec::from_iter(rows[0].iter().rev().copied());
        let light = [light_at(&strip.light, 0)];
        let cap = |points: &[DVec3]| flat(points, &light, self.coat(&strip.material), strip.solid);
        vec![cap(&first), cap(&rows[rows.len() - 1])]
    }

    fn strip(&self, strip: &Strip, rows: &[Vec<DVec3>], run: &Run, side: f64) -> Vec<Patch> {
        let coat = self.coat(&strip.material);
        let last = strip.points.len() - 1;
        let width = |row: &[DVec3], to: usize| -> f64 {
            row[..=to].windows(2).map(|it| it[0].distance(it[1])).sum()
        };
        let corner = |station: usize, point: usize, piece: usize| {
            let (row, share) = (&rows[station], run.shares[station]);
            let (before, after) = (station.saturating_sub(1), (station + 1).min(rows.len() - 1));
            let ahead = rows[after][point] - rows[before][point];
            let across = width(row, point);
            let filled = across / width(row, last).max(1e-9);
            let along = coat.size.map(|it| share * Coat::repeats(run.length, it));
            Corner {
                position: row[point],
                normal: (row[piece + 1] - row[piece])
                    .cross(ahead)
                    .normalize_or_zero()
                    * side,
                uv: match strip.picture {
                    Some(Lay::Across) => DVec2::new(filled, -along.y),
                    Some(Lay::Along) => DVec2::new(along.x, 1.0 - filled),
                    Some(Lay::Ground) => coat.on_ground(row[point], self.size.x),
                    None => DVec2::new(along.x, across / coat.size.y),
                },
                light: light_at(&strip.light, point) * run.light(station),
            }
        };
        let mut patches = Vec::new();
        for station in 0..rows.len() - 1 {
            patches.extend((0..last).map(|piece| {
                let around = [(0, 0), (0, 1), (1, 1), (1, 0)];
                Patch {
                    corners: around
                        .map(|(on, over)| corner(station + on, piece + over, piece))
                        .into(),
                    face: coat.face,
                    solid: strip.solid.unwrap_or(Solid::BySlope),
                }
            }));
        }
        patches
    }
}

/// The outline through the outermost points of each station or, of several, the lowest.
fn footprint(stations: &[Station], strips: &[Vec<Vec<DVec3>>]) -> Vec<DVec3> {
    let outermost = |index: usize, side: f64| {
        let reach = |it: &DVec3| it.truncate().dot(stations[index].right) * side - it.z * 1e-6;
        let points = strips.iter().flat_map(|rows| &rows[index]).copied();
        points.max_by(|a, b| reach(a).total_cmp(&reach(b)))
    };
    let right = (0..stations.len()).filter_map(|index| outermost(index, 1.0));
    let left = (0..stations.len())
        .rev()
        .filter_map(|index| outermost(index, -1.0));
    right.chain(left).collect()
}
