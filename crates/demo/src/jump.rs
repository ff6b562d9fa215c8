//! A course to run on foot, over a lagoon. Its unit is Quake's, and a plain player can finish it:
//! no gap is wider than 128, and no step up is higher than 32.

mod site;

use chicane_map::{
    Map, MapError,
    source::{Block, Contents, Curve, Form, Purpose, Route, Shape},
};
use chicane_scene::{DVec3, Surface, sin_cos_degrees};
use site::{SEA, Site};

/// The middles of the two lanes, which both run along +x.
const RAMPS: f64 = -128.0;
const PIPE: f64 = 832.0;

fn at(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn map() -> Result<Map, MapError> {
    let mut site = Site::default();
    let source = &mut site.source;
    source.identity.name = "Lagoon".into();
    source.identity.description = "A jump course: ramps, a slick quarter pipe and a bowl.".into();
    source.identity.metres_per_unit = 1.0 / 32.0;
    // 800 units a second squared.
    (source.rules.gravity, source.rules.laps) = (25.0, 1);
    source.environment.time_of_day = 14.75;
    source.environment.fog_distance = 0.0;

    site.deck("start", [-384.0, 320.0], [-256.0, 256.0], 0.0, "wood");
    let spawn = site.entity("spawn", at(-288.0, 0.0, 0.0), 0.0, Purpose::Spawn);
    let start = site.gate("start", at(-64.0, 0.0, 0.0), 512.0, "white paint");
    for mut route in [ramps(&mut site), pipe_and_bowl(&mut site)] {
        (route.spawn, route.start) = (Some(spawn), Some(start));
        route
            .line
            .splice(..0, [at(-288.0, 0.0, 0.0), at(-32.0, 0.0, 0.0)]);
        site.source.add_route(route);
    }
    let (size, to) = (at(5120.0, 4096.0, 48.0), Some(spawn));
    let fall = Purpose::Teleporter { size, to };
    site.entity(
        "back to the start",
        at(1024.0, 384.0, SEA - 32.0),
        0.0,
        fall,
    );
    lagoon(&mut site);
    Map::new(&site.source)
}

fn ramps(site: &mut Site) -> Route {
    let lane = [RAMPS - 96.0, RAMPS + 96.0];
    let mut line = vec![at(192.0, RAMPS, 0.0)];
    for (name, first, foot, floor) in [("first", 320.0, 320.0, 0.0), ("second", 688.0, 944.0, 64.0)]
    {
        site.deck(
            &format!("{name} run-up"),
            [first, foot + 256.0],
            lane,
            floor,
            "wood",
        );
        let ramp = site.block(
            [foot, foot + 256.0],
            lane,
            [floor, floor + 64.0],
            "orange tiles",
        );
        site.piece(&format!("{name} ramp"), Shape::Ramp(ramp));
        line.extend([
            at(foot, RAMPS, floor),
            at(foot + 248.0, RAMPS, floor + 62.0),
        ]);
        line.extend((foot == first).then(|| at(752.0, RAMPS, 64.0)));
    }
    for top in [
        at(1408.0, RAMPS, 144.0),
        at(1696.0, 0.0, 176.0),
        at(1984.0, RAMPS, 208.0),
    ] {
        site.pillar(
            "stepping stone",
            top.with_z(SEA),
            160.0,
            top.z - 24.0,
            "concrete",
        );
        site.pillar(
            "stepping stone",
            top - DVec3::Z * 24.0,
            224.0,
            top.z,
            "orange tiles",
        );
        line.push(top);
    }
    site.deck(
        "end of the ramps",
        [2208.0, 2656.0],
        [-320.0, 64.0],
        208.0,
        "wood",
    );
    line.extend([2272.0, 2560.0].map(|x| at(x, RAMPS, 208.0)));
    Route {
        name: "Ramps".into(),
        colour: [255, 194, 46],
        stop: Some(site.gate(
            "end of the ramps",
            at(2464.0, RAMPS, 208.0),
            384.0,
            "orange paint",
        )),
        line,
        ..Route::default()
    }
}

fn pipe_and_bowl(site: &mut Site) -> Route {
    let (lane, door, top) = (
        [PIPE - 160.0, PIPE + 160.0],
        at(256.0, 144.0, 0.0),
        at(-448.0, PIPE, 384.0),
    );
    let (class, targets) = ("misc_teleporter_dest".into(), Vec::new());
    let to = Some(site.entity(
        "top of the pipe",
        top,
        0.0,
        Purpose::Other { class, targets },
    ));
    let size = at(32.0, 112.0, 128.0);
    site.entity("to the pipe", door, 0.0, Purpose::Teleporter { size, to });
    site.arch("portal", door, [144.0, 128.0], "teal paint", "teal paint");
    let mut curtain = site.block([268.0, 272.0], [88.0, 200.0], [0.0, 128.0], "neon");
    curtain.solid = false;
    site.piece("portal", Shape::Box(curtain));
    site.glow(door + at(-40.0, 0.0, 64.0));

    site.deck("tower", [-576.0, -256.0], lane, 384.0, "wood");
    site.deck("under the pipe", [-256.0, 512.0], lane, -16.0, "concrete");
    let slick = Surface::SLICK | Surface::NO_FALL_DAMAGE;
    let mut pipe = site.block([-256.0, 384.0], lane, [0.0, 384.0], "ice");
    (pipe.angles.z, pipe.surface) = (180.0, slick);
    site.piece("quarter pipe", curve(Form::QuarterPipe, 10, pipe));
    let mut runway = site.block([-256.0, 512.0], lane, [-16.0, 0.0], "ice");
    runway.surface = slick;
    site.piece("runway", Shape::Box(runway));

    let (across, along, floor) = ([PIPE - 384.0, PIPE + 384.0], [768.0, 1536.0], -192.0);
    site.deck("landing", [624.0, 768.0], lane, 0.0, "wood");
    site.deck("under the bowl", along, across, floor, "concrete");
    let mut bowl = site.block(along, across, [floor, 0.0], "red tiles");
    bowl.surface = Surface::NO_FALL_DAMAGE;
    site.piece("bowl", curve(Form::Bowl, 6, bowl));
    let pad = at(1152.0, PIPE, floor);
    let plate = site.block(
        [1104.0, 1200.0],
        [PIPE - 48.0, PIPE + 48.0],
        [floor, floor + 6.0],
        "hazard",
    );
    site.piece("pad", Shape::Box(plate));
    let (size, velocity) = (at(96.0, 96.0, 32.0), at(340.0, 0.0, 912.0));
    site.entity("pad", pad, 0.0, Purpose::Pad { size, velocity });
    site.glow(pad + DVec3::Z * 48.0);

    site.deck(
        "end of the bowl",
        [1568.0, 2144.0],
        [PIPE - 192.0, PIPE + 192.0],
        208.0,
        "wood",
    );
    // Down the pipe, over the gap, and down the bowl to the pad.
    let xs = [
        -256, -186, -68, 93, 384, 504, 760, 832, 960, 1152, 1728, 2064,
    ];
    let zs = [384, 210, 112, 42, 0, 0, 0, -84, -164, -186, 208, 208];
    let steps = xs.into_iter().zip(zs);
    let line = [at(128.0, 144.0, 0.0), door, top].into_iter();
    Route {
        name: "Pipe and bowl".into(),
        colour: [51, 230, 255],
        stop: Some(site.gate(
            "end of the bowl",
            at(1968.0, PIPE, 208.0),
            384.0,
            "teal paint",
        )),
        tier: 2,
        line: line
            .chain(steps.map(|(x, z)| at(x.into(), PIPE, z.into())))
            .collect(),
        ..Route::default()
    }
}

/// With clip brushes, so that nobody bounces on its seams.
fn curve(form: Form, slices: u32, block: Block) -> Shape {
    let curve = Curve {
        form,
        slices,
        clip: true,
        ..Curve::default()
    };
    Shape::Curve { curve, block }
}

fn lagoon(site: &mut Site) {
    let middle = at(1024.0, 384.0, SEA);
    let [along, across] = [middle.x, middle.y].map(|it| [it - 5120.0, it + 5120.0]);
    let mut water = site.block(along, across, [SEA - 16.0, SEA], "water");
    (water.solid, water.contents) = (false, Contents::Water);
    site.piece("lagoon", Shape::Box(water));
    let around = |centre: DVec3, degrees: f64, radius: f64| {
        let (y, x) = sin_cos_degrees(degrees);
        (centre + at(x, y, 0.0) * radius).round()
    };
    for step in (0..36).map(f64::from) {
        let (radius, scale) = (4500.0 + step * 370.0 % 500.0, 7.0 + step * 7.0 % 6.0);
        site.prop(
            "boulder",
            around(middle, step * 10.0, radius),
            step * 77.0,
            scale,
        );
    }
    let islets = [
        (-320.0, -1088.0),
        (1472.0, -1280.0),
        (3264.0, 448.0),
        (1216.0, 2112.0),
        (-1344.0, 448.0),
    ];
    for (turn, (x, y)) in (0..).step_by(50).map(f64::from).zip(islets) {
        let top = at(x, y, SEA + 40.0);
        site.pillar("islet", top.with_z(SEA), 768.0, top.z - 20.0, "sand");
        site.pillar("islet", top - DVec3::Z * 20.0, 576.0, top.z, "grass");
        let plants = [
            ("palm", 1.5, 60.0),
            ("palm", 1.1, 200.0),
            ("bush", 1.2, 170.0),
            ("palm", 1.3, 180.0),
            ("boulder", 1.2, 210.0),
        ];
        for (step, (model, scale, radius)) in (0..).map(f64::from).zip(plants) {
            let degrees = turn + step * 85.0;
            site.prop(model, around(top, degrees, radius), degrees * 3.0, scale);
        }
    }
}
