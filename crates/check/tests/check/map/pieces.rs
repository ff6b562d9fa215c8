use super::*;

const PIECE: Id = Id::Piece(1);
const PIPE: [f64; 3] = [16.0, 12.0, 8.0];

fn curve(form: Form, slices: u32, clip: bool, block: Block) -> Shape {
    let curve = Curve {
        form,
        slices,
        clip,
        ..Curve::default()
    };
    Shape::Curve { curve, block }
}

fn pipe(block: Block) -> Shape {
    curve(Form::QuarterPipe, 6, false, block)
}

fn decoration(block: Block) -> Block {
    Block {
        solid: false,
        ..block
    }
}

fn clip(block: Block) -> Block {
    let contents = Contents::PlayerClip;
    Block { contents, ..block }
}

#[test]
fn every_curve_on_a_floor_is_sound_however_it_is_turned() {
    use Form::*;
    for form in [QuarterPipe, Bowl, Cylinder, Funnel, Corkscrew, SineWave] {
        for (turn, clip) in [(0.0, false), (33.0, true)] {
            let mut block = block([1.3, 0.0, 0.0], [40.0, 30.0, 9.0]);
            block.angles.z = turn;
            yard().with(curve(form, 4, clip, block)).is_sound();
        }
    }
}

#[test]
fn low_curves_and_narrow_hollows_raise_no_false_alarm() {
    use Form::*;
    for form in [QuarterPipe, Bowl, Funnel, Corkscrew, SineWave] {
        for size in [[6.0, 6.0, 0.2], [0.3, 7.0, 4.0], [0.6, 23.0, 2.8]] {
            let shape = curve(form, 5, true, block([0.0; 3], size));
            yard().with(shape).is_sound();
        }
    }
}

#[test]
fn a_curve_that_just_misses_the_floor() {
    let at = |z| yard().with(pipe(block([4.0, -2.0, z], PIPE)));
    let words = "The curve at 4, -2, 0.13 has an open edge";
    assert_eq!(
        at(0.125)
            .has("open-edge", Warning, PIECE, words)
            .at
            .unwrap()
            .x,
        -4.0
    );
    at(0.125).mends("open-edge", Warning, PIECE, words);
    at(-0.125).is_sound();
    at(2.0).is_sound();
}

#[test]
fn curves_side_by_side_must_have_one_profile() {
    let beside = |slices| {
        let second = curve(
            Form::QuarterPipe,
            slices,
            false,
            block([0.0, 12.0, 0.0], PIPE),
        );
        yard().with(pipe(block([0.0; 3], PIPE))).with(second)
    };
    beside(6).is_sound();
    let problems = beside(4).problems();
    let is_the_seam = |it: &Problem| it.rule == "open-edge" && it.at.unwrap().y == 6.0;
    assert!(
        !problems.is_empty() && problems.iter().all(is_the_seam),
        "{problems:#?}"
    );
    let mut facing = block([-16.0, 0.0, 0.0], PIPE);
    facing.angles.z = 180.0;
    beside(6).with(pipe(facing)).is_sound();
}

#[test]
fn a_clip_that_does_not_follow_its_curve() {
    const RULE: &str = "wrong-clip-strip";
    let seen = || yard().with(pipe(decoration(block([0.0; 3], PIPE))));
    let over = |position, size| seen().with(pipe(clip(block(position, size))));
    over([0.0; 3], PIPE).is_sound();
    over([-0.125, 0.0, 0.0], PIPE).mends(RULE, Warning, PIECE, "proud");
    over([0.0, 0.0, -0.0625], PIPE).mends(RULE, Warning, PIECE, "0.06 under");
    let narrow = over([0.0; 3], [16.0, 6.0, 8.0]).problems();
    assert!(
        narrow
            .iter()
            .any(|it| it.rule == RULE && it.message.contains("a gap"))
    );
    let fence = Shape::Box(clip(block([3.0, 0.0, 0.0], [0.5, 30.0, 20.0])));
    yard()
        .with(pipe(block([0.0; 3], PIPE)))
        .with(fence)
        .is_sound();
}

#[test]
fn ground_that_one_falls_through() {
    const RULE: &str = "ground-differs";
    let ledge = block([60.0, 0.0, -1.0], [20.0, 20.0, 1.0]);
    (yard().with(Shape::Box(decoration(ledge)))).mends(RULE, Warning, PIECE, "400 m²");
    let ramp = Shape::Ramp(decoration(block([0.0; 3], PIPE)));
    yard()
        .with(ramp)
        .mends(RULE, Warning, PIECE, "falls through");
    let contents = Contents::Water;
    yard()
        .with(Shape::Box(Block { contents, ..ledge }))
        .is_sound();
    for size in [[3.0, 3.0, 1.0], [40.0, 40.0, 0.1], [20.0, 20.0, 15.0]] {
        (yard().with(Shape::Box(decoration(block([0.0; 3], size))))).is_sound();
    }
}

#[test]
fn ground_that_is_not_seen() {
    let platform = block([0.0, 0.0, 3.0], [10.0, 10.0, 1.0]);
    let unseen = yard().with(Shape::Box(clip(platform)));
    let problem = unseen.has("ground-differs", Warning, PIECE, "100 m²");
    assert_eq!(problem.at.unwrap().z, 4.0);
    unseen.with(Shape::Box(decoration(platform))).is_sound();
    (yard().with(Shape::Box(clip(block([0.0; 3], [80.0, 1.0, 6.0]))))).is_sound();
}

fn of_the_road(subject: Subject) -> Vec<(&'static str, Severity, Id)> {
    let problems = subject.problems().into_iter().filter(|it| it.id != ROAD);
    Vec::from_iter(problems.map(|it| (it.rule, it.severity, it.id)))
}

#[test]
fn a_road_too_steep() {
    let hill = |z| {
        [
            [0.0; 3],
            [100.0, 0.0, 0.0],
            [200.0, 0.0, z],
            [300.0, 0.0, z],
        ]
    };
    let found = |z| of_the_road(road(&hill(z), false, 1.0));
    assert_eq!(found(20.0), []);
    assert_eq!(
        found(-60.0),
        [("road-too-steep", Warning, Id::Handle(0, 1))]
    );
    assert_eq!(found(150.0), [("road-too-steep", Error, Id::Handle(0, 1))]);
}

#[test]
fn a_road_too_tight() {
    let ring = |radius: f64, metre| {
        let point = |step| chicane_scene::sin_cos_degrees(f64::from(step) * 45.0);
        let points = (0..8)
            .map(point)
            .map(|(y, x)| [x * radius, y * radius, 0.0]);
        of_the_road(road(&Vec::from_iter(points), true, metre))
    };
    for metre in [1.0, 32.0] {
        assert_eq!(ring(16.0, metre), []);
        assert_eq!(
            ring(10.5, metre)[3],
            ("road-too-tight", Warning, Id::Handle(0, 3))
        );
        assert_eq!(
            ring(7.0, metre)[3],
            ("road-too-tight", Error, Id::Handle(0, 3))
        );
    }
}
