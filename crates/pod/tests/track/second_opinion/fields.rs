//! Every field that can be set.

use chicane_pod::Variant;
use chicane_scene::Kind;

use super::*;
use crate::{
    circuit,
    common::{edited, refusal},
    race::id,
};

/// An id, and then for each field: its name, a value, ubipod's name, and what ubipod reads there if
/// that is not the value. A value that starts with `^` is the bits that flip.
const FIELDS: &str = r#"
sector:0
  sees [0,1,0] /visible_sectors
face:1/0
  drawn false /property ^1
  road false /property ^8
  wall true /property ^32
  detail 2 /property ^128
  see_through true /property ^256
  two_sided true /property ^1024
  shiny true /property ^8192
  surface 131 /property ^8388608
  reflection 5 /mirror
  uv [1,2,3,4,5,6,7,8] /effect_data/texture_uvs [[1,2],[3,4],[5,6],[7,8]]
vertex:1/2
  light 99
prop:2
  position [1,-2,3.5] /position
light:1
  position [1,-2,3.5] /position
  radius 7.5 /radius
  strength 0.25 /intensity
  shape 1 /type
  falloff "square" /diffusion 2
  cone_angle 1.5 /angle
global-light
  ambient 77 /object_ambient
  direction [0.5,0,-1] /direction
  bright_level 77 /track_light
  dark_level -77 /track_dark
  tunnel_light 77 /object_tunnel
  shadow_light 77 /object_shadow
  red_limits [9,8,7,255] /limit_r
  green_limits [9,8,7,255] /limit_g
  blue_limits [9,8,7,255] /limit_b
sound:0
  position [1,-2,3.5] /position
  number 12 /sound_id
  in_use false /exist
animation:1
  position [1,-2,3.5] /position
  clip 1 /descriptor_index
  trigger 2 /trigger
  paused 1 /paused
  fixed 1 /fixed
  speed 25 /speed
repair-zone:0
  centre [1,-2,3.5] /center
  height 7.5 /height
  size 7.5 /size
  seconds 7.5 //repair_zone_file/repair_seconds
  pit_seconds 9 //pit_file_oem/repair_seconds
start:WAY/3
  position [1,-2,3.5] /position
  ahead [0,-1,0] /axis_x
  left [-1,0,0] /axis_y
plane:WAY/0
  step_along -1 /positive_event_index
  step_against 1 /negative_event_index
checkpoint:WAY/0
  along false /positive
  distance 321 /distance_to_next
times:WAY
  has_lap false /has_lap_times
  least_lap 55.5 /lap_min
  average_lap 65.5 /lap_avg
  has_splits true /has_part_times
  least_splits [1,2,3,4,5.5] /parts_min
  average_splits [1,2,3,4,5.5] /parts_avg
point:WAY/LEVEL/1
  position [1,-2,3.5]
line:WAY/medium/0
  first 1 /position_start
  points 2 /position_count
  skill 3 /level
  rule "stop-attacking" /constraint ^1
  graph_use "ignored" /constraint ^32
  short_cut true /constraint ^64
  off true /constraint ^128
  duration 5 /constraint ^1280
  parameter 129 /constraint ^8388608
node:WAY/LEVEL/0
  position [1,-2,3.5] /position
node:WAY/hard/0
  distance 7.5 /distance
  branch 0 /neighbor
  leaving [] /out_arcs
  arriving [1,1] /in_arcs
arc:WAY/easy/0
  from 1 /parent_node 2
  to 0 /child_node 1
  lines [0,0,0] /trails
  measured_line 1 /distance_trail
rival:LEVEL/2
  name "Zoé" /name
rival:hard/6
  skill 4 /level
  temper "aggressive" /behavior 3
  car 12 /car_index "12"
  attacks [1,2,3,16,15,100] /attacks [{"type":1,"context":2,"percentage":3},{"type":16,"context":15,"percentage":100}]
model:0
  name "bollard" /filename
  box_half_size [1,2,3.5] /file/prism/extent
  box_radius 7.5 /file/prism/length
  box_centre [1,-2,3.5] /file/prism/center
  mass 77 /file/total_mass
  inertia [1,2,3.5] /file/inertia_mat_diag
  resistance 77 /file/resistance
  friction 77 /file/friction
clip:0
  frames 9 /file/frame_count
  loop_first 7 /loop_start_frame
  loop_last 8 /loop_end_frame
fog
  distance 7.5 /fog_distance
  strength 77 /fog_intensity
  mist_height 7.5 /fog_mist_z
  mist_strength 77 /fog_mist_intensity
  horizon false /bg_on
  background 6 /bg_color
  horizon_start -7.5 /bg_texture_start
  horizon_end 7.5 /bg_texture_end
sky
  style 0 /sky_type
  height 7.5 /sky_z
  scale 77 /sky_zoom
  shading -77 /sky_gouraud_intensity
  shading_start 77 /sky_gouraud_start
  speed 77 /sky_speed
  sun_colour 77 /sky_sun_color
"#;

/// The fields that change more than one value, or that need another edit first. Other cases set them.
const ELSEWHERE: &str =
    "page colour shading scenery position heading model sector corners ends plane lap_length";

/// Each id of the table, with the words of each of its rows.
fn rows() -> Vec<(Id, Vec<&'static str>)> {
    let (mut rows, mut ids) = (Vec::new(), BTreeSet::new());
    for line in FIELDS.trim().lines() {
        if line.starts_with(' ') {
            rows.extend(
                ids.iter()
                    .map(|&id| (id, line.split_whitespace().collect())),
            );
        } else {
            let lines = Direction::ALL.map(|way| line.replace("WAY", way.name()));
            let each = |line: String| Level::ALL.map(|it| id(&line.replace("LEVEL", it.name())));
            ids = lines.into_iter().flat_map(each).collect();
        }
    }
    rows
}

/// Whether the format gives a sample no such field.
fn lacks(trial: &Trial, id: Id, field: &str, theirs: &str) -> bool {
    let variant = &trial.name[trial.name.len() - 3..];
    match (id.kind(), field) {
        (_, "reflection") => !["BL4", "BL7"].contains(&variant),
        (Kind::Face, _) => theirs == "/property" && variant == "BL7",
        (_, "pit_seconds") => !trial.is_oem(),
        (Kind::RepairZone | Kind::Checkpoint, _) | (_, "branch") => trial.is_oem(),
        _ => {
            trial.is_oem()
                && (field.ends_with("_limits") || id.direction() == Some(Direction::Reverse))
        }
    }
}

#[test]
fn every_writable_field_has_a_case() {
    let (track, rows) = (crate::common::track(), rows());
    for &kind in Kind::ALL {
        for field in track.fields(kind).iter().filter(|it| it.writable) {
            let has_row = rows
                .iter()
                .any(|(id, row)| id.kind() == kind && row[0] == field.name);
            let is_elsewhere = ELSEWHERE.split(' ').any(|it| it == field.name);
            assert!(has_row || is_elsewhere, "{kind:?} {}", field.name);
        }
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_each_field_that_was_set() {
    Trial::run(&FULL, |trial| {
        for (id, row) in rows() {
            let (field, theirs) = (row[0], row.get(2).copied().unwrap_or_default());
            // The OEM sample's times are not set, and the others' are.
            let text = if trial.is_oem() && field == "has_lap" {
                "true"
            } else {
                row[1]
            };
            let value: chicane_scene::Value = serde_json::from_str(text).unwrap();
            let edit = Edit::set([id], field, value.clone());
            if lacks(trial, id, field, theirs) {
                assert_eq!(
                    trial.track.get(id, field),
                    None,
                    "{} {id} {field}",
                    trial.name
                );
                refusal(&trial.track, &edit);
                continue;
            }
            let mut track = trial.track.clone();
            track.edit(&edit, &mut Changes::default()).unwrap();
            assert_eq!(track.get(id, field), Some(value), "{id} {field}");

            let pointer = match theirs.starts_with("//") {
                true => theirs[1..].to_owned(),
                false => trial.pointer(id) + theirs,
            };
            let stored = row.get(3).unwrap_or(&text);
            trial.case(edit, |json| {
                let old = at(json, &pointer);
                *old = match stored.strip_prefix('^') {
                    Some(bits) => json!(old.as_u64().unwrap() ^ bits.parse::<u64>().unwrap()),
                    None => serde_json::from_str(stored).unwrap(),
                };
            });
        }
        trial.case(Edit::set([Id::Sector(1)], "scenery", false), |json| {
            json["zone_file"]["sectors"][1]["collidable"] = json!(true);
        });
        trial.case(Edit::set([Id::Sector(0)], "scenery", true), |json| {
            json["zone_file"]["sectors"][0] = json!({ "collidable": false, "visible_sectors": [] });
        });
    });
}

/// The samples have only one model and one plane to choose from.
#[test]
#[ignore = "needs CHICANE_PYTHON"]
fn ubipod_finds_another_model_plane_or_shading() {
    let edit = Edit::All(vec![
        Edit::set([Id::Prop(0)], "model", 1),
        Edit::set([id("checkpoint:reverse/0")], "plane", 1),
        Edit::set([Id::Face(0, 0)], "shading", "texture"),
    ]);
    for &variant in Variant::ALL {
        let old = circuit::open(variant);
        let read = ubipod(&format!("TEST.{variant}"), &[edited(&old, &edit), old]);
        let mut found = BTreeSet::new();
        differences(&read[1], &read[0], "", &mut found);
        let expected = [
            ".direction_reverse.beacon_file.checkpoints.beacon_index",
            ".environment_file.global_list.decorations.descriptor_index",
            ".route_file.sectors.object.faces.effect",
        ];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
