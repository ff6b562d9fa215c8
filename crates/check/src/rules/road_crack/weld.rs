//! Closes a crack, by moving a stray sector back, or the vertices of one side onto the other's.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Bounds, DVec3, Edit, Id, Mesh};

use super::Gap;
use crate::{
    Fix,
    seams::{Key, key},
    survey::Survey,
    triangle::newell,
};

/// Where the vertices at each position go.
type Moves = BTreeMap<Key, DVec3>;

/// Nothing, unless the vertices of the two sides pair off.
pub fn fix(survey: &Survey, sectors: [u32; 2], gaps: &[Gap]) -> Option<Fix> {
    let meshes = sectors.map(|sector| &survey.scene.sectors[sector as usize]);
    let mut pairs = Vec::new();
    for gap in gaps {
        let [one, other] = [gap.edge, gap.other].map(|edge| edge.span().length());
        if !gap.has_twins() && one.max(other) > 1.5 * one.min(other) {
            return None;
        }
        let in_order = |[a, b]: [DVec3; 2]| {
            if gap.edge.sector == sectors[0] {
                [a, b]
            } else {
                [b, a]
            }
        };
        pairs.extend(gap.ends().map(in_order));
    }
    let step = pairs.first().map(|[a, b]| *b - *a)?;
    if pairs.iter().all(|[a, b]| *b - *a == step) {
        match sectors.map(|sector| survey.seams.neighbours_of(sector).next().is_none()) {
            [true, false] => return Some(move_back(sectors[0], step)),
            [false, true] => return Some(move_back(sectors[1], -step)),
            _ => {}
        }
        // The whole seam has parted, so the walls and roofs along it must go too.
        let targets = BTreeSet::from_iter(meshes[1].positions.iter().copied().map(key));
        let all = meshes[0].positions.iter().map(|&it| [it, it + step]);
        pairs.extend(all.filter(|[_, to]| targets.contains(&key(*to))));
    }
    let edit = join(survey, sectors, &pairs)?.followed();
    let label = "Join the edges".into();
    Some(Fix { label, edit })
}

fn move_back(sector: u32, by: DVec3) -> Fix {
    let ids = vec![Id::Sector(sector)];
    Fix {
        label: format!("Move sector {sector} back"),
        edit: Edit::Move { ids, by }.followed(),
    }
}

fn join(survey: &Survey, sectors: [u32; 2], pairs: &[[DVec3; 2]]) -> Option<Edit> {
    let meshes = sectors.map(|sector| &survey.scene.sectors[sector as usize]);
    let sides = [moves(pairs, 0)?, moves(pairs, 1)?];
    let side = usize::from(steepening(meshes[1], &sides[1]) < steepening(meshes[0], &sides[0]));

    // Third sectors that share a vertex go along, or they would crack in turn.
    let mut vertices: BTreeMap<Key, Vec<Id>> = BTreeMap::new();
    let reach = Bounds::of(pairs.iter().map(|pair| pair[side]));
    let nearby = survey.ground.sectors_in(reach).into_iter();
    for sector in nearby.filter(|&sector| sector != sectors[1 - side]) {
        for (vertex, &position) in (0..).zip(&survey.scene.sectors[sector as usize].positions) {
            if let Some(&to) = sides[side]
                .get(&key(position))
                .filter(|&&to| to != position)
            {
                vertices
                    .entry(key(to))
                    .or_default()
                    .push(Id::Vertex(sector, vertex));
            }
        }
    }
    let put = |(to, ids): (Key, _)| Edit::set(ids, "position", DVec3::from(to.map(f64::from_bits)));
    (!vertices.is_empty()).then(|| Edit::All(vertices.into_iter().map(put).collect()))
}

fn moves(pairs: &[[DVec3; 2]], side: usize) -> Option<Moves> {
    let moves = Moves::from_iter(pairs.iter().map(|pair| (key(pair[side]), pair[1 - side])));
    let agrees = |pair: &[DVec3; 2]| moves.get(&key(pair[side])) == Some(&pair[1 - side]);
    pairs.iter().all(agrees).then_some(moves)
}

/// How much the moves would tilt faces that are level or upright. The side that was moved by
/// mistake gets straighter.
fn steepening(mesh: &Mesh, moves: &Moves) -> f64 {
    let tilt = |corners: &[DVec3]| {
        let normal = newell(corners).normalize_or_zero();
        normal.z.abs().min(normal.truncate().length()).powi(2)
    };
    let moved = |corner: DVec3| moves.get(&key(corner)).copied();
    let outlines = mesh.faces.iter().map(|face| mesh.outline(face));
    let changed = outlines.filter(|outline| outline.clone().any(|it| moved(it).is_some()));
    let changes = changed.map(|old| {
        let new = Vec::from_iter(old.clone().map(|it| moved(it).unwrap_or(it)));
        tilt(&new) - tilt(&Vec::from_iter(old))
    });
    changes.sum()
}
