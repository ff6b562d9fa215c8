//! Our compiler against q3map2.

use glam::Vec3;

use super::{
    theirs::{each_source, walk},
    *,
};

#[test]
#[ignore = "needs OpenArena's maps"]
fn radiant_sources_are_sealed_and_trace_as_q3map2_compiled_them() {
    let mut shares = Vec::new();
    each_source(|name, map, bsp| {
        let (theirs, ours) = (bsp.hull(), chicane_convert::hull(&map).unwrap());
        let queries = walk(&bsp, &theirs, 5000);
        let tracers = [&theirs, &ours].map(|it| Tracer::new(it).unwrap());
        let agrees = |query: &&Query| {
            let [theirs, ours] = tracers.each_ref().map(|it| it.trace(query));
            theirs.start_solid == ours.start_solid
                && Vec3::from(theirs.end).distance(ours.end.into()) < 0.125
        };
        let share = queries.iter().filter(agrees).count() as f64 / queries.len() as f64;
        let leak = chicane_convert::leak(&map);
        println!(
            "{name}: {:.2}% agree; brushes {} to {}, patches {} to {}, models {} to {}; {leak:?}",
            share * 100.0,
            ours.brushes.len(),
            theirs.brushes.len(),
            ours.patches.len(),
            theirs.patches.len(),
            ours.models.len(),
            theirs.models.len()
        );
        shares.push((share, leak.is_none()));
    });
    assert!(shares.len() == 13 && shares.iter().all(|it| it.0 > 0.999 && it.1));
}
