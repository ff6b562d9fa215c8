//! A track that has no file yet.

use super::{Reading, Track, stored_routes, write::position_in};
use crate::{Library, TrackError, layout::Stored};

const BLANK_SIDE: usize = 30;
const BLANK_KINDS: [&str; 3] = [
    "tiles/empty.conf",
    "tiles/horiz.conf",
    "tiles/startfinish.conf:sf",
];
const BLANK_ENVIRONMENT: [&str; 10] = [
    "sky = environment/clouds.rgba",
    "horizon = environment/kyoto-horizon.png",
    "envmap = environment/spheremap.rgb",
    "lightdir = 0.4,-0.8,-0.45",
    "lightcol = 1,0.98,0.92",
    "ambientcol = 0,0,0",
    "skycol = 0.3,0.5,0.9",
    "horizonskycol = 0.85,0.9,1",
    "fogcol = 0.7,0.75,0.8",
    "envcol = 1,1,1",
];

/// The lines of each section, and the cells.
#[derive(Default)]
pub(crate) struct Draft {
    pub comments: Vec<String>,
    pub textures: Vec<String>,
    pub environment: Vec<String>,
    pub kinds: Vec<String>,
    pub columns: usize,
    /// Row by row.
    pub stacks: Vec<Vec<Stored>>,
}

impl Draft {
    pub fn blank() -> Self {
        let only = |id| {
            vec![Stored {
                id,
                ..Stored::default()
            }]
        };
        let mut stacks = vec![only(1); BLANK_SIDE * BLANK_SIDE];
        stacks[BLANK_SIDE / 2 * (BLANK_SIDE + 1)] = only(2);
        Self {
            environment: BLANK_ENVIRONMENT.map(String::from).into(),
            kinds: BLANK_KINDS.map(String::from).into(),
            columns: BLANK_SIDE,
            stacks,
            ..Self::default()
        }
    }

    /// The track, with no gaps in its columns, no unused kinds, and its routes.
    pub fn finish(mut self, library: &Library) -> Result<Track, TrackError> {
        let mut used = vec![0];
        for stack in &mut self.stacks {
            stack.retain(|cell| cell.id != 0);
            (stack.iter_mut()).for_each(|cell| cell.id = position_in(&mut used, cell.id));
        }
        let kinds = used.iter().map(|&id| self.kinds[usize::from(id)].clone());
        let layers = self.stacks.iter().map(Vec::len).fold(1, usize::max);
        let layer = |layer: usize| {
            let cell =
                |it: &Vec<Stored>| format!("\t{}", it.get(layer).copied().unwrap_or_default());
            let rows = self.stacks.chunks(self.columns);
            rows.map(|row| row.iter().map(cell).collect()).collect()
        };
        let sections = [self.textures, self.environment, kinds.collect()];
        let sections = (sections.into_iter().chain((0..layers).map(layer))).chain([Vec::new()]);

        let rows = self.stacks.len() / self.columns;
        let mut text = format!("TRACKFILE\n{}\n{rows}\n{layers}\n", self.columns);
        text.extend(self.comments.iter().map(|line| format!("#{line}\n")));
        for lines in sections {
            let lines: String = lines.into_iter().map(|line| line + "\n").collect();
            text += &format!("\nBEGIN\n{lines}END\n");
        }
        let mut track = Track::read(text.as_bytes(), library)?;
        let read: &Reading = &track.read;
        let routes = stored_routes::update(read, read, [0, 0]).patch(&read.file);
        track.read = (track.after(&routes).map_err(|error| TrackError(error.0))?).into();
        Ok(track)
    }
}
