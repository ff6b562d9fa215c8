//! Traces through small hulls. The engine's own results are compared in `crates/quake3`.

mod build;
mod dice;
mod plain;
mod refusals;
mod results;
mod short_cuts;

use build::{add_brush, plane, rooted};
use chicane_collision::trace::{Hull, Patch, Query, Tracer, contents};

/// It spans x and y from 0 to 128, and faces up. Its crest is at half of `rise`.
fn arch(rise: f32) -> Patch {
    let row = |y| [[0.0, y, 0.0], [64.0, y, rise], [128.0, y, 0.0]];
    Patch {
        width: 3,
        points: [0.0, 64.0, 128.0].map(row).concat(),
        surface: 0x40,
        contents: contents::SOLID,
    }
}

/// A floor whose top is at −64, a pool on it, and an arch above.
fn yard() -> Hull {
    let mut hull = Hull::default();
    add_brush(
        &mut hull,
        [[-256.0, -256.0, -80.0], [256.0, 256.0, -64.0]],
        &[],
        contents::SOLID,
    );
    add_brush(
        &mut hull,
        [[-256.0, -256.0, -72.0], [-128.0, -128.0, 0.0]],
        &[],
        contents::WATER,
    );
    hull.patches.push(arch(128.0));
    rooted(hull)
}

fn tracer(hull: &Hull) -> Tracer {
    Tracer::new(hull).unwrap()
}

fn point(start: [f32; 3], end: [f32; 3]) -> Query {
    Query {
        start,
        end,
        mask: contents::SOLID,
        ..Query::default()
    }
}

fn player(start: [f32; 3], end: [f32; 3]) -> Query {
    Query {
        mins: [-15.0, -15.0, -24.0],
        maxs: [15.0, 15.0, 32.0],
        ..point(start, end)
    }
}
