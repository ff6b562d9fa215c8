//! The Radiant sources of OpenArena's community pack, each beside what q3map2 made of it.

use std::path::PathBuf;

use chicane_collision::trace::{Hull, Query, Tracer, contents};
use chicane_map::Map;
use chicane_quake3::{bsp::Bsp, entities, pk3::Files};
use glam::Vec3;

use crate::dice::Dice;

/// Visits each source as a map, with its name and q3map2's level.
pub fn each_source(mut visit: impl FnMut(&str, Map, Bsp)) {
    let root = std::env::var_os("CHICANE_QUAKE3").expect("CHICANE_QUAKE3 is not set");
    let game = PathBuf::from(root).join("usr/share/games/openarena/baseoa");
    let mut archives = Vec::from_iter(game.read_dir().unwrap().map(|it| it.unwrap().path()));
    archives.sort();
    let mut files = Files::default();
    for path in archives
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "pk3"))
    {
        files.add_archive(path).unwrap();
    }
    let names = files
        .names()
        .filter_map(|it| it.strip_prefix("sources/maps/")?.strip_suffix(".map"));
    for name in names {
        let read = |path: String| files.read(&path).unwrap().unwrap();
        let source = chicane_convert::from_quake3::from_radiant(
            name,
            &read(format!("sources/maps/{name}.map")),
            &files,
        );
        visit(
            name,
            source.unwrap().map,
            Bsp::read(&read(format!("maps/{name}.bsp"))).unwrap(),
        );
    }
}

/// Moves of points and players that start where a player can be: they wander from the spawns.
pub fn walk(bsp: &Bsp, hull: &Hull, count: usize) -> Vec<Query> {
    let (tracer, mut dice) = (Tracer::new(hull).unwrap(), Dice(8));
    let all = entities::read(&bsp.entities).unwrap();
    let spawns = all
        .iter()
        .filter(|it| it.class().starts_with("info_player_"));
    let mut places = Vec::from_iter(
        spawns.filter_map(|it| Some(it.vector("origin")?.as_vec3() + Vec3::Z * 9.0)),
    );
    let next = |_| {
        let (start, is_player) = (dice.pick(&places), dice.below(3) > 0);
        let size = f32::from(is_player);
        let query = Query {
            start: start.into(),
            end: (start + dice.vector() * dice.pick(&[16.0, 100.0, 400.0, 2000.0])).into(),
            mins: (Vec3::new(-15.0, -15.0, -24.0) * size).into(),
            maxs: (Vec3::new(15.0, 15.0, 32.0) * size).into(),
            mask: contents::STOPS_PLAYERS,
            model: 0,
        };
        let trace = tracer.trace(&query);
        places.extend((is_player && !trace.start_solid).then(|| start.lerp(trace.end.into(), 0.9)));
        query
    };
    (0..count).map(next).collect()
}
