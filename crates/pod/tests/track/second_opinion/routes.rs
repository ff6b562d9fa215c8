//! Points, nodes and whole levels. In the samples a level has a line of three points, and an arc
//! between two nodes.

use chicane_scene::DVec3;

use super::*;
use crate::common::{numbers, position};

/// A case for each direction and level. `change` gets ubipod's record of that level.
fn in_each_level(
    make: impl Fn(&mut dyn FnMut(Edit, &dyn Fn(&mut Json)), &Track, Direction, Level),
) {
    Trial::run(&FULL, |trial| {
        let track = trial.track.clone();
        for (&way, level) in trial
            .ways()
            .iter()
            .flat_map(|way| Level::ALL.map(|it| (way, it)))
        {
            let pointer = trial.level(way, level);
            let mut case = |edit, change: &dyn Fn(&mut Json)| {
                trial.case(edit, |json| change(at(json, &pointer)))
            };
            make(&mut case, &track, way, level);
        }
    });
}

const COUNT: &str = "/map_file/sections/0/trails/0/position_count";
const DISTANCES: &str = "/path_file/arcs/0/distances";

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_points_that_were_inserted_or_removed() {
    in_each_level(|case, track, way, level| {
        let [after, next] = [0, 1].map(|it| Id::Point(way, level, it));
        let halfway = position(track, after).midpoint(position(track, next));
        let distances = numbers(track, Id::Arc(way, level, 0), "distances");
        case(Edit::Insert { after, at: None }, &|json| {
            list(json, "/map_file/positions").insert(1, json!(halfway));
            list(json, DISTANCES).insert(1, json!(distances[0].midpoint(distances[1])));
            *at(json, COUNT) = json!(4);
        });
        case(Edit::Remove { ids: vec![next] }, &|json| {
            list(json, "/map_file/positions").remove(1);
            list(json, DISTANCES).remove(1);
            *at(json, COUNT) = json!(2);
        });
    });
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_nodes_that_were_inserted_or_removed() {
    in_each_level(|case, track, way, level| {
        let [first, last] = [0, 1].map(|it| Id::Node(way, level, it));
        let halfway = position(track, first).midpoint(position(track, last));
        let split = Edit::Insert {
            after: first,
            at: None,
        };
        case(split.clone(), &|json| {
            let nodes = list(json, "/path_file/nodes");
            let node = json!({
                "position": halfway, "distance": 50, "neighbor": nodes[1]["neighbor"],
                "in_arcs": [1], "out_arcs": [2],
            });
            nodes[1]["in_arcs"] = json!([2]);
            nodes.insert(1, node);
            let arcs = list(json, "/path_file/arcs");
            arcs.push(arcs[0].clone());
            (arcs[1]["parent_node"], arcs[1]["child_node"]) = (json!(2), json!(3));
        });
        // Removing the middle one of three joins the arcs again.
        let join = [
            split,
            Edit::Remove { ids: vec![last] },
            Edit::set([first], "lap_length", 7.5),
        ];
        case(Edit::All(join.into()), &|json| {
            json["path_file"]["track_length"] = json!(7.5)
        });

        case(
            Edit::Insert {
                after: last,
                at: Some(DVec3::ONE),
            },
            &|json| {
                let nodes = list(json, "/path_file/nodes");
                nodes.push(nodes[1].clone());
                (nodes[2]["position"], nodes[2]["in_arcs"]) = (json!([1, 1, 1]), json!([2]));
                nodes[1]["out_arcs"] = json!([2]);
                list(json, "/path_file/arcs").push(json!({
                "parent_node": 2, "child_node": 3, "trails": [], "distance_trail": 0, "distances": [],
            }));
            },
        );
        case(Edit::Remove { ids: vec![last] }, &|json| {
            list(json, "/path_file/nodes").pop();
            list(json, "/path_file/nodes/0/out_arcs").clear();
            list(json, "/path_file/arcs").clear();
        });
    });
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_a_level_copied_to_the_others() {
    Trial::run(&FULL, |trial| {
        for (&direction, level) in trial
            .ways()
            .iter()
            .flat_map(|way| Level::ALL.map(|it| (way, it)))
        {
            let pointers = Level::ALL.map(|it| trial.level(direction, it));
            // With a point fewer, the copy changes the lengths of the others.
            let shorten = Edit::Remove {
                ids: vec![Id::Point(direction, level, 2)],
            };
            trial.case(
                Edit::All(vec![shorten, Edit::CopyToAllLevels { direction, level }]),
                |json| {
                    let mut source = at(json, &pointers[level as usize]).clone();
                    list(&mut source, "/map_file/positions").pop();
                    list(&mut source, DISTANCES).pop();
                    *at(&mut source, COUNT) = json!(2);
                    for (pointer, part) in pointers
                        .iter()
                        .flat_map(|it| [(it, "map_file"), (it, "path_file")])
                    {
                        at(json, pointer)[part] = source[part].clone();
                    }
                },
            );
        }
    });
}
