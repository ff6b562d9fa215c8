use chicane_collision::trace::{Facets, Tracer};
use chicane_quake3::bsp::{Bsp, SurfaceKind};

use crate::{
    dice::Dice,
    plain::{Plain, bits},
    reference::{SAMPLES, each_map, rows, sample, table},
};

fn fnv(words: impl Iterator<Item = u32>) -> u32 {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    words.flat_map(u32::to_le_bytes).fold(0x811c_9dc5, step)
}

#[test]
#[ignore = "needs the samples and OpenArena's maps"]
fn every_reference_trace_matches_bit_for_bit() {
    for map in SAMPLES {
        let (hull, rows) = (Bsp::read(&sample(map)).unwrap().hull(), rows(map.0));
        let (tracer, mut plain) = (Tracer::new(&hull).unwrap(), Plain::new(&hull));
        assert_eq!(rows.len(), 3000);
        for (id, row) in rows.iter().enumerate() {
            let (query, name) = (&row.query, format!("{} row {id}", map.0));
            assert_eq!(bits(&tracer.trace(query)), row.trace, "{name}");
            assert_eq!(
                bits(&plain.trace(query)),
                row.trace,
                "{name}, the plain way"
            );
            let contents = [query.start, query.end].map(|at| tracer.contents(at, query.model));
            assert_eq!(contents, row.contents, "{name}");
        }
    }
}

#[test]
#[ignore = "needs the samples and OpenArena's maps"]
fn every_patch_has_the_engines_planes_and_facets() {
    for map in SAMPLES {
        let bsp = Bsp::read(&sample(map)).unwrap();
        let surfaces =
            (0..bsp.surfaces.len()).filter(|&it| bsp.surfaces[it].kind == SurfaceKind::PATCH);
        let (patches, expected) = (bsp.hull().patches, table(map.0, "patches"));
        assert_eq!(patches.len(), expected.len());
        for ((surface, patch), expected) in surfaces.zip(&patches).zip(expected) {
            let Facets {
                planes,
                facets,
                bounds,
                ..
            } = Facets::new(patch, surface).unwrap();
            let borders = facets.iter().map(|it| it.borders.len()).sum();
            let numbers = planes
                .iter()
                .flat_map(|it| it.normal.into_iter().chain([it.distance]));
            let indices = facets.iter().flat_map(|facet| {
                let borders = facet
                    .borders
                    .iter()
                    .flat_map(|it| [it.plane, it.inward.into()]);
                [facet.plane, facet.borders.len()]
                    .into_iter()
                    .chain(borders)
            });
            let hashes = [
                fnv(numbers.map(f32::to_bits)),
                fnv(indices.map(|it| it as u32)),
            ];
            let words = bounds
                .as_flattened()
                .iter()
                .map(|it| it.to_bits())
                .chain(hashes);
            let counts = [surface, planes.len(), facets.len(), borders].map(|it| it.to_string());
            let found = Vec::from_iter(
                counts
                    .into_iter()
                    .chain(words.map(|it| format!("{it:08x}"))),
            );
            assert_eq!(found, expected, "{}", map.0);
        }
    }
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn every_openarena_map_is_read_written_and_traced_as_the_plain_way_does() {
    let (mut count, dice) = (0, &mut Dice(8));
    each_map(|name, bytes| {
        let bsp = Bsp::read(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        let written = bsp.write();
        let lump = |file: &'_ [u8], index: usize| {
            let word = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
            file[word(8 + index * 8)..][..word(12 + index * 8)].to_vec()
        };
        assert!(
            (1..17).all(|it| lump(bytes, it) == lump(&written, it)),
            "{name}"
        );
        assert!(lump(bytes, 0).starts_with(&bsp.entities), "{name}");

        let hull = bsp.hull();
        let tracer = Tracer::new(&hull).unwrap_or_else(|error| panic!("{name}: {error}"));
        let (mut plain, mut last) = (Plain::new(&hull), Default::default());
        for _ in 0..2000 {
            let query = dice.query(&hull, &last);
            last = (query, plain.trace(&query));
            assert_eq!(
                bits(&tracer.trace(&query)),
                bits(&last.1),
                "{name}: {last:?}"
            );
        }
        count += 1;
    });
    assert_eq!(count, 113);
}
