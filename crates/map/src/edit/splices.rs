//! The splices for a grid's buffer, which hold just what differs in each row.

use chicane_scene::Splice;

use super::{Done, refuse};
use crate::source::{Piece, limits, text};

const ROWS: &str = "\n        rows: [";

/// The splices that make a buffer hold a checked piece of tiles.
pub(super) fn of_grid(name: &str, old: &[u8], piece: &Piece) -> Done<Vec<Splice>> {
    let new = written(piece);
    if new.len() > limits::RECORD_BYTES {
        let most = limits::RECORD_BYTES >> 20;
        return refuse(format!("the grid would be past the limit of {most} MiB"));
    }
    let mut splices = Vec::new();
    let mut at = 0;
    let old = str::from_utf8(old).or_else(|_| refuse(format!("{name} is not UTF-8 text")))?;
    for (old, new) in halves(old).into_iter().zip(halves(&new)) {
        let [old_lines, new_lines] = [old, new].map(|it| Vec::from_iter(it.split_inclusive('\n')));
        let pairs = match old_lines.len() == new_lines.len() {
            true => old_lines.into_iter().zip(new_lines).collect(),
            false => vec![(old, new)],
        };
        for (old, new) in pairs {
            splices.extend((old != new).then(|| trimmed(name, at, old.as_bytes(), new.as_bytes())));
            at += new.len();
        }
    }
    Ok(splices)
}

/// The canonical text. Checked rows need no escapes, and copying them is far quicker than RON is.
fn written(piece: &Piece) -> String {
    let mut bare = piece.clone();
    let rows = bare.tiles_mut().map(|it| std::mem::take(&mut it.rows));
    let bare = text::write(&bare, 3);
    let [head, tail] = halves(&bare);
    let mut text = head.to_owned();
    for row in rows.iter().flatten() {
        text.extend(["\n            \"", row.text(), "\","]);
    }
    text + "\n        " + tail
}

/// What comes before the first row, and the rest.
fn halves(text: &str) -> [&str; 2] {
    let middle = text.find(ROWS).map_or(0, |at| at + ROWS.len());
    text.split_at(middle).into()
}

/// The splice that holds just what differs.
pub(super) fn trimmed(name: &str, at: usize, old: &[u8], new: &[u8]) -> Splice {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[start..], &new[start..]);
    let backwards = old.iter().rev().zip(new.iter().rev());
    let end = backwards.take_while(|(a, b)| a == b).count();
    Splice {
        buffer: name.to_owned().into(),
        at: at + start,
        old: old[..old.len() - end].into(),
        new: new[..new.len() - end].into(),
    }
}
