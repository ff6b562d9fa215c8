//! POD's texture coordinates do not wrap. This chooses how often each picture is repeated on its
//! page, which costs sharpness, so that few faces have to be cut.

use chicane_scene::DVec2;

use super::polygon::Polygon;

/// How far a face may overrun its tile, in repeats. It is far less than a texel.
pub(super) const SLACK: f64 = 1e-3;
/// The copies on the page, and how much each is stretched. Stretching is the last resort.
#[rustfmt::skip]
const LADDER: [(f64, f64); 16] = [
    (1.0, 1.0), (2.0, 1.0), (3.0, 1.0), (4.0, 1.0), (5.0, 1.0), (6.0, 1.0), (8.0, 1.0), (6.0, 2.0),
    (8.0, 2.0), (8.0, 4.0), (8.0, 8.0), (8.0, 32.0), (8.0, 256.0), (8.0, 4096.0), (8.0, 1e6), (8.0, 1e39),
];
/// How many faces one more repeat must save, at first.
const PRICE: f64 = 30.0;

/// How a skin repeats, across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Repeat {
    /// How many copies of the picture a face may cover.
    pub copies: DVec2,
    /// What texture coordinates are divided by.
    pub stretch: DVec2,
}

/// The lines, as multiples of `copies`, at which a face from `low` to `high` is cut.
pub(super) fn cuts(low: f64, high: f64, copies: f64) -> std::ops::Range<i64> {
    match high - (low + SLACK).floor() <= copies + SLACK {
        true => 0..0,
        false => {
            (((low + SLACK) / copies).floor() + 1.0) as i64..((high - SLACK) / copies).ceil() as i64
        }
    }
}

/// A repeat for each skin, such that cutting adds no more than about `spare` faces.
pub(super) fn choose(polygons: &[Polygon], skins: usize, spare: usize) -> Vec<Repeat> {
    let mut pieces = vec![Vec::new(); skins];
    for polygon in polygons {
        let [low, high] = polygon.uv_range();
        let along = |axis: usize| {
            LADDER.map(|(copies, stretch)| {
                let lines = cuts(low[axis] / stretch, high[axis] / stretch, copies);
                (lines.end as f64 - lines.start as f64).max(0.0) + 1.0
            })
        };
        if let Some(skin) = polygon.look.skin
            && (0..2).any(|axis| !cuts(low[axis], high[axis], 1.0).is_empty())
        {
            pieces[skin].push([along(0), along(1)]);
        }
    }
    let mut price = PRICE;
    loop {
        let chosen = Vec::from_iter(pieces.iter().map(|faces| cheapest(faces, price)));
        if chosen.iter().map(|it| it.1).sum::<f64>() <= spare as f64 || price < 1e-60 {
            let repeat = |([across, down], _): ([usize; 2], f64)| Repeat {
                copies: DVec2::new(LADDER[across].0, LADDER[down].0),
                stretch: DVec2::new(LADDER[across].1, LADDER[down].1),
            };
            return chosen.into_iter().map(repeat).collect();
        }
        price /= if price > 0.1 { 2.0 } else { 100.0 };
    }
}

/// The best rungs for faces that fall into so many pieces at each, and the faces that they add.
fn cheapest(faces: &[[[f64; LADDER.len()]; 2]], price: f64) -> ([usize; 2], f64) {
    let added = |[across, down]: [usize; 2]| {
        // A cut also puts a corner on the faces beside it.
        let more = |(u, v): (f64, f64)| u * v - 1.0 + (u + v - 2.0);
        faces
            .iter()
            .map(|it| more((it[0][across], it[1][down])))
            .sum::<f64>()
    };
    let best = |rungs: &dyn Fn(usize) -> [usize; 2]| {
        let span = |rung: usize| LADDER[rung].0 * LADDER[rung].1;
        let cost = |it: [usize; 2]| (added(it) + price * (span(it[0]) + span(it[1])), it);
        let costs = (0..LADDER.len()).map(rungs).map(cost);
        costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or([0; 2], |it| it.1)
    };
    let [_, down] = best(&|rung| [rung; 2]);
    let [across, _] = best(&|rung| [rung, down]);
    let rungs = best(&|rung| [across, rung]);
    (rungs, added(rungs))
}
