//! Adding, copying, removing, refiling, moving and turning things.

use chicane_scene::{Axis, DVec3, New};

use super::*;
use crate::common::{position, shift};

const BY: DVec3 = DVec3::new(1.5, -2.25, 3.0);

/// Changes a vector, or each of a list of them.
fn map_points(json: &mut Json, change: &impl Fn(DVec3) -> DVec3) {
    match serde_json::from_value::<[f64; 3]>(json.clone()) {
        Ok(point) => *json = json!(change(point.into()).to_array()),
        Err(_) => list(json, "")
            .iter_mut()
            .for_each(|it| map_points(it, change)),
    }
}

/// Changes the named vectors of a record. A point or a pit is itself one.
fn map_fields(record: &mut Json, names: &str, change: impl Fn(DVec3) -> DVec3) {
    for name in names.split(' ') {
        if let Some(field) = record.get_mut(name) {
            map_points(field, &change);
        }
    }
}

fn place(record: &mut Json, change: impl Fn(DVec3) -> DVec3) {
    if record.is_array() {
        return map_points(record, &change);
    }
    map_fields(
        record,
        "position positions center points map_line_from map_line_to",
        change,
    );
}

fn quarter_turn(vector: DVec3) -> DVec3 {
    DVec3::new(-vector.y, vector.x, vector.z)
}

/// Turns a record anticlockwise by 90 degrees. Its matrix is taken to be stored row by row.
fn turn(record: &mut Json, pivot: DVec3) {
    place(record, |it| quarter_turn(it - pivot) + pivot);
    map_fields(record, "axis_x axis_y normal", quarter_turn);
    if let Some(matrix) = record.get_mut("rotation") {
        let old: [f64; 9] = serde_json::from_value(matrix.clone()).unwrap();
        *matrix = json!([
            -old[3], -old[4], -old[5], old[0], old[1], old[2], old[6], old[7], old[8]
        ]);
    }
}

impl Trial {
    /// One of each thing that can be copied and removed. Each is the last of the list that holds it.
    fn stock(&self) -> Vec<Id> {
        let mut ids = vec![Id::Sound(0), Id::RepairZone(0)];
        ids.extend((0..3).flat_map(|it| [Id::Prop(it), Id::Light(it), Id::Animation(it)]));
        ids.extend(self.ways().iter().map(|&way| Id::Start(way, 7)));
        ids.extend(Level::ALL.map(|level| Id::Rival(level, 6)));
        ids
    }

    /// A sector, and a vertex of it that is outside the other's box, seen from above.
    fn somewhere(&self) -> (u32, DVec3) {
        let sectors = self.track.read_scene().sectors;
        let apart = |sector: usize| {
            let other = sectors[1 - sector].bounds;
            let is_outside =
                |it: &&DVec3| it.clamp(other.min, other.max).truncate() != it.truncate();
            Some((
                sector as u32,
                *sectors[sector].positions.iter().find(is_outside)?,
            ))
        };
        apart(1).or_else(|| apart(0)).unwrap()
    }
}

/// A new thing as ubipod reads it, and the id that its list starts with.
fn new_record(what: New, at: DVec3, oem: bool) -> (Id, Json) {
    let corners =
        [(-6., -6.), (6., -6.), (6., 6.), (-6., 6.)].map(|(x, y)| at + DVec3::new(x, y, 0.));
    let (first, mut record) = match what {
        New::Prop(model) => (
            Id::Prop(0),
            json!({ "descriptor_index": model, "events": [] }),
        ),
        New::Light => (
            Id::Light(0),
            json!({ "type": 0, "radius": 25, "intensity": 1, "diffusion": 1, "angle": 0 }),
        ),
        New::Sound(number) => (Id::Sound(0), json!({ "exist": true, "sound_id": number })),
        New::Animation(clip) => (
            Id::Animation(0),
            json!({
                "descriptor_index": clip, "trigger": 1, "paused": 0, "fixed": 0, "speed": 10, "events": []
            }),
        ),
        _ if oem => return (Id::RepairZone(0), json!(at)),
        _ => {
            return (
                Id::RepairZone(0),
                json!({ "positions": corners, "center": at, "height": 5, "size": 6 }),
            );
        }
    };
    (record["position"], record["rotation"]) = (json!(at), json!([1, 0, 0, 0, 1, 0, 0, 0, 1]));
    (first, record)
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_what_was_added_copied_removed_or_refiled() {
    Trial::run(&FULL, |trial| {
        let (sector, place_in_it) = trial.somewhere();
        for what in [
            New::Prop(0),
            New::Light,
            New::Sound(4),
            New::Animation(0),
            New::RepairZone,
        ] {
            let (mut beside, record) = new_record(what, place_in_it, trial.is_oem());
            if !matches!(what, New::Sound(_) | New::RepairZone) {
                beside = beside.with_index(1 + sector);
            }
            let pointer = trial.pointer(beside);
            trial.case(
                Edit::Add {
                    what,
                    at: place_in_it,
                },
                |json| list(json, parent(&pointer)).push(record),
            );
        }

        let pointers = Vec::from_iter(trial.stock().into_iter().map(|id| trial.pointer(id)));
        for (id, pointer) in trial.stock().into_iter().zip(&pointers) {
            trial.case(Edit::Remove { ids: vec![id] }, |json| {
                drop(list(json, parent(pointer)).pop())
            });
            let is_filed = trial
                .track
                .get(id, "sector")
                .is_some_and(|it| it != (-1.0).into());
            // The copy of a thing in a sector is filed where it lands.
            let (by, home) = match is_filed {
                true => (
                    place_in_it - position(&trial.track, id),
                    id.with_index(1 + sector),
                ),
                false => (BY, id),
            };
            let home = trial.pointer(home);
            trial.case(Edit::Duplicate { ids: vec![id], by }, |json| {
                let mut copy = at(json, pointer).clone();
                place(&mut copy, |it| it + by);
                list(json, parent(&home)).push(copy);
            });
            if trial.track.get(id, "sector").is_some() {
                let shelf = (id.index().unwrap() + 1) % 3;
                let home = trial.pointer(id.with_index(shelf));
                trial.case(Edit::set([id], "sector", f64::from(shelf) - 1.0), |json| {
                    let record = list(json, parent(pointer)).remove(0);
                    list(json, parent(&home)).push(record);
                });
            }
        }
        trial.case(Edit::Remove { ids: trial.stock() }, |json| {
            pointers
                .iter()
                .for_each(|it| drop(list(json, parent(it)).pop()));
        });
    });
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_the_section_that_a_first_thing_brings() {
    Trial::run(&["TINY.BL3", "TINY.BL4"], |trial| {
        let at = DVec3::new(5.0, 5.0, 1.0);
        let add = |what| (Edit::Add { what, at }, new_record(what, at, false).1);
        let (edit, sound) = add(New::Sound(4));
        trial.case(edit, |json| {
            json["speaker_filename"] = json!("track.hp");
            json["speaker_file"]["speakers"] = json!([sound]);
        });
        let (edit, zone) = add(New::RepairZone);
        trial.case(edit, |json| {
            json["repair_zone_filename"] = json!("track.lev");
            json["repair_zone_file"] = json!({ "repair_zones": [zone], "repair_seconds": 5 });
        });
        let ((edit, light), most) = (add(New::Light), [255; 4]);
        trial.case(edit, |json| {
            json["light_filename"] = json!("track.lum");
            json["light_file"] = json!({
                "object_ambient": 40, "direction": [0, 0, -1], "track_light": 96, "track_dark": 32,
                "object_tunnel": 24, "object_shadow": 36,
                "limit_r": most, "limit_g": most, "limit_b": most,
                "global_list": { "lights": [] }, "sector_lists": [{ "lights": [light] }],
            });
        });
    });
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_what_was_moved_or_turned() {
    Trial::run(&FULL, |trial| {
        let mut ids = vec![
            Id::Prop(1),
            Id::Light(2),
            Id::Animation(1),
            Id::Sound(0),
            Id::RepairZone(0),
        ];
        for &way in trial.ways() {
            ids.extend([Id::Start(way, 2), Id::Plane(way, 0)]);
            ids.extend((!trial.is_oem()).then_some(Id::Checkpoint(way, 0)));
            ids.extend([
                Id::Point(way, Level::Hard, 2),
                Id::Node(way, Level::Medium, 1),
            ]);
        }
        for id in ids {
            let mut pointers = vec![trial.pointer(id)];
            if let (Id::Plane(way, _), false) = (id, trial.is_oem()) {
                pointers.push(trial.pointer(Id::Checkpoint(way, 0)));
            }
            let mut case = |edit, change: &dyn Fn(&mut Json)| {
                trial.case(edit, |json| {
                    pointers.iter().for_each(|it| change(at(json, it)))
                });
            };
            let (ids, degrees, axis) = (vec![id], 90.0, Axis::Z);
            case(shift([id], BY.into()), &|record| {
                place(record, |it| it + BY)
            });
            case(
                Edit::Turn {
                    ids,
                    degrees,
                    axis,
                    pivot: Some(BY),
                },
                &|record| turn(record, BY),
            );

            let middle = position(&trial.track, id);
            let mut edits = vec![Edit::set([id], "position", middle + BY)];
            // All the samples' things face along x.
            edits.extend(
                trial
                    .track
                    .get(id, "heading")
                    .map(|_| Edit::set([id], "heading", 90)),
            );
            let is_turned = edits.len() > 1;
            trial.case(Edit::All(edits), |json| {
                for pointer in &pointers {
                    place(at(json, pointer), |it| it + BY);
                    if is_turned {
                        turn(at(json, pointer), middle + BY);
                    }
                }
            });
        }
    });
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_new_corners_and_what_is_derived_from_them() {
    let numbers = |points: &[[f64; 3]]| chicane_scene::Value::List(points.concat());
    let first = [[9., 0., 0.], [9., 5., 0.], [9., 5., 5.], [9., 0., 5.]];
    let corners = [[0., 0., 0.], [8., 0., 0.], [8., 0., 4.], [0., 0., 4.]];
    Trial::run(&FULL, |trial| {
        for &way in trial.ways() {
            let (plane, checkpoint) = (Id::Plane(way, 0), Id::Checkpoint(way, 0));
            // The samples' planes have no area, so each first gets a shape.
            let mut edits = vec![Edit::set([plane], "corners", numbers(&first))];
            let ends = (!trial.is_oem()).then(|| trial.pointer(checkpoint));
            if ends.is_some() {
                // A checkpoint whose ends lie on corners keeps them there.
                edits.push(Edit::set([checkpoint], "ends", numbers(&first[..2])));
            }
            edits.push(Edit::set([plane], "corners", numbers(&corners)));
            let pointer = trial.pointer(plane);
            trial.case(Edit::All(edits), |json| {
                at(json, &pointer)["points"] = json!(corners);
                at(json, &pointer)["normal"] = json!([0, -1, 0]);
                if let Some(ends) = ends {
                    at(json, &ends)["map_line_from"] = json!(corners[0]);
                    at(json, &ends)["map_line_to"] = json!(corners[1]);
                }
            });
        }
        if !trial.is_oem() {
            trial.case(
                Edit::set([Id::RepairZone(0)], "corners", numbers(&corners)),
                |json| {
                    let zone = at(json, "/repair_zone_file/repair_zones/0");
                    (zone["positions"], zone["center"]) = (json!(corners), json!([4, 0, 2]));
                },
            );
        }
    });
}
