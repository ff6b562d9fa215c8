//! Says what the game cannot hold of a map, thing by thing, and what may keep it from being played.

use std::collections::{BTreeMap, BTreeSet};

use chicane_collision::trace::{Query, Tracer};
use chicane_map::Source;
use chicane_quake3::{
    bsp::{Bsp, contents},
    radiant::Object,
};
use chicane_scene::{Id, Scene, Surface, Weather};

use super::{seal::brings_hull, world::World};

/// The game has 1024, and players take 64.
const MOST_ENTITIES: usize = 960;
/// The classic tools hold no more than this of brushes, and four times as many planes or sides.
const TOOLS_BRUSHES: usize = 32_768;
/// A larger file may not fit the game's default memory.
const LARGE_SIDES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    Land,
    TooFar,
    NoShape,
    LargePatch,
    TooManyModels,
    TooManyProps,
    PropInSource,
    StrayLight,
    OuterModel,
    Outside,
    Flags,
    Fog,
    Finish,
    BadPicture,
    Relit,
}

impl Loss {
    fn words(self) -> &'static str {
        match self {
            Self::Land => "Generated land is too large for the game, and is left out",
            Self::TooFar => "What lies over 2,032 m (65,024 units) from the origin is left out",
            Self::NoShape => "Left out for lack of a solid shape",
            Self::LargePatch => {
                "Left out as patches with more control points or facets than the game takes"
            }
            Self::TooManyModels => "The game holds 253 triggers and other models. Left out",
            Self::TooManyProps => "Props past a million faces are left out",
            Self::PropInSource => "A .map file has no props; a .bsp or .pk3 has. Left out",
            Self::StrayLight => "A light outside the sky box would leak, and is left out",
            Self::OuterModel => "The files that misc_model entities name are not compiled in",
            Self::Outside => "The game does not draw what lies outside the imported level",
            Self::Flags => {
                "The game has no grip, ice, bounce, wall_run or no_wall_jump, only slick"
            }
            Self::Fog => "Brushes of fog are clear air",
            Self::Finish => "Normal maps, metal and gloss are left out",
            Self::BadPicture => "A picture that cannot be read is left white",
            Self::Relit => "The imported level keeps its baked light, so these lights are left out",
        }
    }
}

#[derive(Default)]
pub(super) struct Losses {
    things: BTreeMap<Loss, BTreeSet<Id>>,
    lost: Vec<String>,
    warnings: Vec<String>,
}

impl Losses {
    pub fn add(&mut self, loss: Loss, id: Id) {
        self.things.entry(loss).or_default().insert(id);
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.lost.push(sentence.into());
    }

    pub fn warn(&mut self, sentence: impl Into<String>) {
        self.warnings.push(sentence.into());
    }

    pub fn of_entities(&mut self, losses: Vec<(Id, String)>) {
        let mut reasons = BTreeMap::<_, Vec<_>>::new();
        for (id, reason) in losses {
            reasons.entry(reason).or_default().push(id.to_string());
        }
        for (reason, ids) in reasons {
            let each = if ids.len() > 1 { "Each of " } else { "" };
            self.say(format!("{each}{} {reason}.", ids.join(", ")));
        }
    }

    pub fn of_map(&mut self, world: &World, scene: &Scene) {
        let source = world.map.source();
        (scene.terrains.keys()).for_each(|&it| self.add(Loss::Land, Id::Piece(it)));
        let unknown = Surface::GRIP | Surface::BOUNCE | Surface::WALL_RUN;
        let needs_slick = Surface::ICY | Surface::NO_WALL_JUMP;
        let is_lost = |it: Surface| {
            it.intersects(unknown) || (it.intersects(needs_slick) && !it.contains(Surface::SLICK))
        };
        for (&number, _) in source.pieces.iter().filter(|it| it.1.level().is_none()) {
            let mut faces = super::sheets::of_piece(scene, number, world.scale);
            if faces.any(|it| is_lost(it.0.flags)) {
                self.add(Loss::Flags, Id::Piece(number));
            }
        }
        let solids = world.bodies.iter().flat_map(|it| &it.solids.brushes);
        let fogs = solids.filter(|it| it.looks[0].flags.contents & contents::FOG != 0);
        fogs.for_each(|it| self.add(Loss::Fog, it.from));
        for (&number, material) in &scene.materials {
            if material.normal_picture.is_some() || material.metal > 0.0 || material.gloss > 0.0 {
                self.add(Loss::Finish, Id::Material(number));
            }
        }
        if world.base.is_some() {
            (world.for_compiler.iter()).for_each(|it| self.add(Loss::Relit, it.0));
        } else if !world.sky.is_empty() {
            self.say(match brings_hull(world.map) {
                true => "A sky box was put round the map, because it leaks.",
                false => "The map is open, so a sky box seals it, whose floor kills whoever falls.",
            });
            let falls = matches!(source.environment.weather, Weather::Rain | Weather::Snow);
            let weather = [
                (scene.sky.fog_distance.is_some(), "the fog"),
                (falls, "what falls from the sky"),
                (source.environment.music.is_some(), "the music"),
            ];
            let weather = Vec::from_iter(weather.iter().filter(|it| it.0).map(|it| it.1));
            self.lost.extend(
                (!weather.is_empty()).then(|| format!("Left out: {}.", weather.join(", "))),
            );
        }
        if !world.entities.iter().any(|it| is_spawn(it.1.class())) {
            self.warn("The map has no spawn, so nobody can join it.");
        }
        if world.entities.len() > MOST_ENTITIES && world.original.is_none() {
            let count = world.entities.len();
            self.warn(format!(
                "It has {count} entities, and the game may stop past {MOST_ENTITIES}."
            ));
        }
    }

    pub fn of_source(&mut self, objects: &[Object]) {
        self.of_brushes(objects.iter().map(|it| it.brushes.len()).sum());
    }

    fn of_brushes(&mut self, count: usize) {
        if count > TOOLS_BRUSHES {
            self.warn(format!(
                "It has {count} brushes; the classic map tools hold {TOOLS_BRUSHES}."
            ));
        }
    }

    pub fn of_level(&mut self, world: &World, bsp: &Bsp) {
        let outer = world.entities.iter().filter(|it| it.1.is("misc_model"));
        if world.map.source().level().is_none() {
            outer.for_each(|it| self.add(Loss::OuterModel, it.0));
        }
        self.of_brushes(bsp.brushes.len());
        if bsp.sides.len() > LARGE_SIDES {
            self.warn("It is so large that the game may need more memory: +set com_hunkMegs 512.");
        }
        let Ok(tracer) = Tracer::new(&bsp.hull()) else {
            return;
        };
        for (id, spawn) in world.entities.iter().filter(|it| is_spawn(it.1.class())) {
            // The game lifts a player by 9 as it spawns.
            let at = spawn.vector("origin").unwrap_or_default().as_vec3() + glam::Vec3::Z * 9.0;
            let query = Query {
                start: at.into(),
                end: at.into(),
                mins: [-15.0, -15.0, -24.0],
                maxs: [15.0, 15.0, 32.0],
                mask: contents::STOPS_PLAYERS,
                model: 0,
            };
            if tracer.trace(&query).start_solid {
                self.warn(format!(
                    "A player at the spawn {id} is stuck in something solid."
                ));
            }
        }
    }

    /// What is lost, and the warnings.
    pub fn sentences(self, source: &Source) -> (Vec<String>, Vec<String>) {
        let named = |id: &Id| match id {
            Id::Piece(number) if !source.pieces[number].name.is_empty() => {
                format!("{id} {:?}", source.pieces[number].name)
            }
            _ => id.to_string(),
        };
        let things = self.things.iter().map(|(loss, ids)| {
            format!(
                "{}: {}.",
                loss.words(),
                Vec::from_iter(ids.iter().map(named)).join(", ")
            )
        });
        (things.chain(self.lost).collect(), self.warnings)
    }
}

fn is_spawn(class: &str) -> bool {
    let classes = [
        "info_player_start",
        "info_player_deathmatch",
        "info_ut_spawn",
    ];
    classes.iter().any(|it| it.eq_ignore_ascii_case(class))
}
