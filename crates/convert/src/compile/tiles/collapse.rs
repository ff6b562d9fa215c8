//! Thins a surface by moving vertices onto their neighbours, the least visible move first. The cost
//! is Garland and Heckbert's quadric error. No new point is made, so what stays is exact.

use std::{cmp::Reverse, collections::BinaryHeap};

use chicane_scene::{DVec2, DVec3};
use glam::{DMat4, DVec4};

use super::surface::{Surface, Triangle, whole_repeats};

/// A border between looks counts as a strip of this many metres.
const BORDER: f64 = 1.5;
/// What the fourth power of an edge's length costs. Long faces hold no light, and span sectors.
const LENGTH: f64 = 1e-6;
/// A face may turn from where it looked until this is their cosine.
const LEAST_AGREEMENT: f64 = 0.6;
/// A face's area is at least this share of its longest side's square, or no less than it was.
const THINNEST: f64 = 1e-3;

/// The weighted square of the distance from a plane.
fn quadric(normal: DVec3, point: DVec3, weight: f64) -> DMat4 {
    let plane = normal.extend(-normal.dot(point));
    let [x, y, z, w] = plane.to_array().map(|it| plane * (it * weight));
    DMat4::from_cols(x, y, z, w)
}

fn slenderness(triangle: &Triangle) -> f64 {
    let [a, b, c] = triangle.positions();
    let longest = [b - a, c - b, a - c].map(DVec3::length_squared);
    triangle.area().length() / longest.into_iter().fold(1e-12, f64::max)
}

/// From a point to the nearest point of a triangle.
fn offset(triangle: &Triangle, point: DVec3) -> DVec3 {
    let ([a, b, c], shares) = (triangle.positions(), triangle.shares(point));
    if shares.iter().all(|&it| it >= 0.0) {
        return a * shares[0] + b * shares[1] + c * shares[2] - point;
    }
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        from.lerp(to, share.clamp(0.0, 1.0)) - point
    });
    let nearer = |a: DVec3, b: DVec3| if b.length() < a.length() { b } else { a };
    nearer(nearer(sides[0], sides[1]), sides[2])
}

/// What moving one vertex onto another leaves.
struct Move {
    cost: f64,
    to: usize,
    triangles: Vec<(usize, Triangle)>,
    strayed: f64,
}

impl Surface {
    /// Goes on until `count` triangles are left, or no move is allowed.
    pub fn collapse(&mut self, count: usize) {
        if self.count <= count {
            return;
        }
        let mut quadrics = std::mem::take(&mut self.quadrics);
        if quadrics.is_empty() {
            quadrics = self.planes();
        }
        // Costs are not negative, so their bits are in order. Each vertex has one entry that counts.
        let entry = |surface: &Self, quadrics: &[DMat4], vertex: usize| {
            let costs = surface.costs(vertex, &quadrics[vertex]);
            costs.first().map(|it| it.0.to_bits())
        };
        let vertices = 0..self.vertices.len();
        let mut waiting = Vec::from_iter(vertices.map(|it| entry(self, &quadrics, it)));
        let entries = waiting.iter().zip(0..);
        let mut queue =
            BinaryHeap::from_iter(entries.filter_map(|(it, at)| Some(Reverse(((*it)?, at)))));
        while self.count > count
            && let Some(Reverse((bits, from))) = queue.pop()
        {
            if waiting[from].take_if(|it| *it == bits).is_none() {
                continue;
            }
            let mut costs = self.costs(from, &quadrics[from]).into_iter();
            let Some(best) = costs.find_map(|(cost, to)| self.try_move(from, to, cost)) else {
                continue;
            };
            if best.cost.to_bits() > bits {
                waiting[from] = Some(best.cost.to_bits());
                queue.push(Reverse((best.cost.to_bits(), from)));
                continue;
            }
            let (changed, moved) = (self.neighbours(from), quadrics[from]);
            quadrics[best.to] += moved;
            self.make(from, best);
            for vertex in changed {
                waiting[vertex] = entry(self, &quadrics, vertex);
                queue.extend(waiting[vertex].map(|bits| Reverse((bits, vertex))));
            }
        }
        self.quadrics = quadrics;
    }

    fn planes(&self) -> Vec<DMat4> {
        let mut quadrics = vec![DMat4::ZERO; self.vertices.len()];
        for (index, triangle) in self.all() {
            let (area, weight) = (triangle.area(), triangle.care.weight);
            let normal = area.normalize();
            for side in 0..3 {
                let ends = [side, (side + 1) % 3].map(|it| triangle.vertices[it]);
                let [from, to] = ends.map(|it| self.vertices[it].position);
                quadrics[ends[0]] += quadric(normal, from, weight * area.length() / 3.0);
                let goes_on = |(other, it): (usize, &Triangle)| {
                    other != index && it.look == triangle.look && it.area().dot(normal) > 0.0
                };
                if !self.along(ends).any(goes_on) {
                    let across = normal.cross(to - from).normalize_or_zero();
                    let border = quadric(across, from, weight * from.distance(to) * BORDER);
                    ends.into_iter().for_each(|it| quadrics[it] += border);
                }
            }
        }
        quadrics
    }

    fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let all = self.around(vertex).flat_map(|it| it.1.vertices);
        let mut others = Vec::from_iter(all.filter(|&it| it != vertex));
        others.sort_unstable();
        others.dedup();
        others
    }

    /// What moving a vertex onto each of its neighbours costs, from the least.
    fn costs(&self, vertex: usize, quadric: &DMat4) -> Vec<(f64, usize)> {
        let (others, place) = (self.neighbours(vertex), |it: usize| {
            self.vertices[it].position
        });
        let weights = self.around(vertex).map(|it| it.1.care.weight.min(1.0));
        let weight = weights.fold(0.0, f64::max);
        let cost = |&to: &usize| {
            let point: DVec4 = place(to).extend(1.0);
            let squares = others
                .iter()
                .map(|&it| place(it).distance_squared(place(to)));
            let longest = squares.fold(0.0, f64::max);
            let error = point.dot(*quadric * point).abs();
            (error + weight * LENGTH * longest * longest, to)
        };
        let mut costs = Vec::from_iter(others.iter().map(cost));
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        costs
    }

    fn try_move(&self, from: usize, to: usize, cost: f64) -> Option<Move> {
        let mut triangles = Vec::new();
        for (index, old) in self.around(from).filter(|it| !it.1.vertices.contains(&to)) {
            let new = self.moved(old, from, to)?;
            let is_sound = new.area().normalize_or_zero().dot(old.normal) > LEAST_AGREEMENT
                && slenderness(&new) >= THINNEST.min(slenderness(old) / 2.0);
            triangles.push(is_sound.then_some((index, new))?);
        }
        // Road must remain where road was, and wall where wall was.
        let (vertex, mut strayed) = (&self.vertices[from], 0.0_f64);
        for (_, old) in self.around(from) {
            let Some(tolerance) = old.care.tolerance else {
                continue;
            };
            let untouched = self.around(to).filter(|it| !it.1.vertices.contains(&from));
            let left = triangles
                .iter()
                .map(|it| &it.1)
                .chain(untouched.map(|it| it.1));
            let alike = left.filter(|it| it.look.collision == old.look.collision);
            let gaps = alike.map(|it| (offset(it, vertex.position) / tolerance).length());
            strayed = strayed.max(vertex.strayed + gaps.fold(f64::INFINITY, f64::min));
        }
        (strayed <= 1.0).then_some(Move {
            cost,
            to,
            triangles,
            strayed,
        })
    }

    /// A triangle with one corner moved. Its picture stays where it was.
    fn moved(&self, old: &Triangle, from: usize, to: usize) -> Option<Triangle> {
        let (at, position) = (old.corner_of(from)?, self.vertices[to].position);
        let (mut new, was) = (*old, old.corners[at]);
        let shares = old.corners.iter().zip(old.shares(position));
        let beyond: DVec2 = shares.map(|(corner, share)| corner.uv * share).sum();
        new.vertices[at] = to;
        (new.corners[at].position, new.corners[at].uv) = (position, beyond);
        // A face that goes knows better, where the picture bends with the road.
        for (_, gone) in self.along([from, to]).filter(|it| it.1.look == old.look) {
            let (start, end) = (
                gone.corners[gone.corner_of(from)?],
                gone.corners[gone.corner_of(to)?],
            );
            if start.normal.dot(was.normal) > 0.95 {
                new.corners[at].normal = end.normal;
            }
            let uv = whole_repeats(start.uv, was.uv).map(|shift| end.uv + shift);
            if let Some(uv) = uv.filter(|it| it.distance(beyond) < beyond.distance(was.uv)) {
                new.corners[at].uv = uv;
            }
        }
        Some(new)
    }

    fn make(&mut self, from: usize, chosen: Move) {
        for index in Vec::from_iter(self.along([from, chosen.to]).map(|it| it.0)) {
            self.remove(index);
        }
        self.vertices[from].triangles.clear();
        let to = &mut self.vertices[chosen.to];
        to.strayed = to.strayed.max(chosen.strayed);
        for (index, triangle) in chosen.triangles {
            to.triangles.push(index);
            self.triangles[index] = Some(triangle);
        }
    }
}
