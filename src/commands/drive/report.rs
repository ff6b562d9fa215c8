//! How a drive went, as JSON and as text.

use chicane_drive::Finish;
use chicane_scene::{Id, Kind};
use serde_json::{Value, json};

use super::Driven;

impl Driven {
    pub(super) fn report(&self) -> Value {
        let Self { name, run, .. } = self;
        let rounded = |value: &f64| (value * 1000.0).round() / 1000.0;
        let trouble = run.trouble.map(|trouble| {
            let mut report = json!({
                "cause": trouble.cause.name(),
                "position": trouble.position.to_array().each_ref().map(rounded),
                "seconds": trouble.seconds,
            });
            if let Some(gate) = trouble.gate {
                report["gate"] = json!(Id::Entity(gate));
            }
            report
        });
        let mut report = json!({
            "file": name,
            "route": self.route.0,
            "finished": run.trouble.is_none(),
            "lap_seconds": Vec::from_iter(run.lap_seconds.iter().map(rounded)),
            "trouble": trouble,
        });
        if self.is_on_tiles {
            let each = |part: fn(&Finish) -> Value| Value::from_iter(run.finishes.iter().map(part));
            report["valid"] = each(|lap| json!(lap.is_valid()));
            report["penalty_seconds"] = each(|lap| json!(lap.penalty_seconds));
            report["skipped_tiles"] = each(|lap| json!(lap.skipped));
        }
        if let Some(hash) = &run.recording.hash {
            let best = run.best.as_ref();
            report["route_id"] = json!(self.route.1);
            report["medal"] = json!(best.and_then(|best| best.medal));
            report["stage_seconds"] = json!(best.map_or(&[][..], |best| &best.stage_seconds));
            report["hash"] = json!(hash);
        }
        report
    }

    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let mut lines = Vec::from_iter(self.route.1.map(|id| format!("{id} {:?}", self.route.0)));
        let laps = (1..).zip(&self.run.lap_seconds);
        lines.extend(laps.map(|(number, seconds)| format!("lap {number}: {seconds:.2} s")));
        let cuts = (1..).zip(&self.run.finishes).filter(|it| !it.1.is_valid());
        lines.extend(cuts.map(|(number, lap)| {
            let (tiles, seconds) = (Kind::Tile.counted(lap.skipped.len()), lap.penalty_seconds);
            format!("lap {number} skipped {tiles}, which added {seconds:.2} s")
        }));
        if let Some(best) = self.run.best.as_ref().filter(|_| !self.is_on_tiles) {
            let stages = (1..)
                .zip(&best.stage_seconds)
                .filter(|_| best.stage_seconds.len() > 1);
            lines.extend(stages.map(|(number, seconds)| format!("stage {number}: {seconds:.2} s")));
            lines.push(format!(
                "medal: {}",
                best.medal.map_or("none", |it| it.name())
            ));
        }
        lines.push(
            self.run
                .trouble
                .map_or("finished".into(), |it| it.to_string()),
        );
        let name = self.name.replace(char::is_control, " ");
        lines
            .into_iter()
            .map(|line| vec![name.clone(), line])
            .collect()
    }
}
