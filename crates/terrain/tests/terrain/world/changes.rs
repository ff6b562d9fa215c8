use super::*;

/// Checks that the chunks that differ are dirty, and returns how many of the finest are.
fn dirtied(old: &World, new: &World) -> usize {
    let dirty = new.changes_since(old);
    let chunks = new.chunks(DVec3::new(420.0, 560.0, 80.0), 260.0);
    let far = new.chunks(DVec3::new(0.0, 0.0, 900.0), f64::INFINITY);
    let differs = |&chunk: &Chunk| mesh(old, chunk) != mesh(new, chunk);
    assert!(chunks.iter().any(|it| dirty.touches(*it) && differs(it)));
    for chunks in [chunks, far] {
        let (touched, clean): (Vec<_>, Vec<_>) = chunks.iter().partition(|&&it| dirty.touches(it));
        // A change that reached too far would show next to the dirty ones.
        let middle = |it: &Chunk| it.corner() + it.size() / 2.0;
        let is_beside = |a: &Chunk, b: &Chunk| {
            (middle(a) - middle(b)).abs().max_element() <= (a.size() + b.size()) / 2.0
        };
        for chunk in clean
            .iter()
            .filter(|a| touched.iter().any(|b| is_beside(a, b)))
        {
            assert!(!differs(chunk), "{chunk:?}");
        }
    }
    let middle = |it: i32| DVec2::new((it % 16).into(), (it / 16).into()) * 64.0;
    let finest = (0..256).map(middle).map(Chunk::finest);
    finest.filter(|&it| dirty.touches(it)).count()
}

#[test]
fn moving_or_adding_a_road_point_dirties_few_chunks_and_enough() {
    let old = world().with_cities(&[city()]);
    let mut roads = roads();
    roads[0].points[55].position += DVec3::new(1.0, 2.0, -3.0);
    assert!(dirtied(&old, &old.with_roads(roads).unwrap()) <= 16);

    let mut roads = super::roads();
    let mut added = roads[0].points[24];
    added.position = added.position.midpoint(roads[0].points[25].position);
    added.structure = Structure::Ground;
    roads[0].points.insert(25, added);
    assert!(dirtied(&old, &old.with_roads(roads).unwrap()) <= 16);
}

#[test]
fn a_stroke_dirties_few_chunks_and_enough() {
    let mut strokes = strokes();
    strokes.push(smooth(410.0, 540.0, 60.0));
    let old = world().with_strokes(&strokes).unwrap();
    // It ends a metre short of the next chunk, whose normals see it.
    strokes.push(raise(417.0, 600.0, 30.0, 5.0));
    assert!(dirtied(&old, &old.with_strokes(&strokes).unwrap()) <= 4);
    // The smoothing over it changes too, beyond the hollow's own reach.
    strokes.pop();
    strokes.remove(5);
    dirtied(&old, &old.with_strokes(&strokes).unwrap());
}

#[test]
fn a_city_dirties_its_chunks_and_other_land_dirties_all() {
    let old = world();
    assert!(dirtied(&old, &old.with_cities(&[city()])) <= 49);
    let same = old.with_roads(roads()).unwrap().with_strokes(&strokes());
    assert!(same.unwrap().changes_since(&old).is_empty());
    let other = World::new(Land::new(&Profile::sized(SIZE), 4, &Pins::default()).unwrap());
    assert!((other.changes_since(&old)).touches(Chunk::finest(DVec2::ZERO)));
}
