//! The runs of lines between `BEGIN` and `END`. Only its place says what a section is.

use super::{MAX_CELLS, Oddities, TrackError};
use crate::text::Line;

pub(crate) struct Section {
    pub begin: Line,
    /// Without blank lines and comments.
    pub body: Vec<Line>,
    pub end: Line,
}

/// The textures, environment, tile list and routes, and the layers that lie before the routes.
pub(super) fn read(
    file: &[u8],
    lines: impl Iterator<Item = Line>,
    layers: usize,
    odd: &mut Oddities,
) -> Result<([Section; 4], Vec<Section>), TrackError> {
    let wanted = layers + 4;
    let (mut sections, mut open) = (Vec::new(), None::<(Line, Vec<Line>)>);
    let mut misspelt = None;
    let failure = |misspelt: Option<Line>, error: TrackError| {
        misspelt.map_or(error, |it| it.blame("BEGIN and END must be in capitals"))
    };
    for line in lines {
        let text = &file[line.trimmed(file)];
        if matches!(text, b"BEGIN" | b"END") && text.len() != line.span.len() {
            odd.note(&line, "blanks beside BEGIN or END");
        }
        match (text, open.take()) {
            (b"BEGIN", None) if sections.len() == wanted => {
                return Err(line.blame(format!(
                    "this section is one too many: the header's number of layers, {layers}, makes {wanted}"
                )));
            }
            (b"BEGIN", None) => open = Some((line, Vec::new())),
            (b"BEGIN", Some((begin, _))) => {
                return Err(failure(misspelt, begin.blame("this BEGIN has no END")));
            }
            (b"END", Some((begin, body))) => sections.push(Section {
                begin,
                body,
                end: line,
            }),
            (_, still_open) => {
                open = still_open;
                if text.eq_ignore_ascii_case(b"BEGIN") || text.eq_ignore_ascii_case(b"END") {
                    misspelt = misspelt.or((text != b"END").then(|| line.clone()));
                }
                let Some((_, body)) = &mut open else { continue };
                if body.len() == MAX_CELLS {
                    return Err(line.blame(format!("a section is at most {MAX_CELLS} lines")));
                } else if !matches!(text, [] | [b'#', ..]) {
                    body.push(line);
                } else if ![1, wanted - 1].contains(&sections.len()) {
                    odd.note(&line, "a blank line or comment in this section");
                }
            }
        }
    }
    if let Some((begin, _)) = open {
        return Err(failure(misspelt, begin.blame("this BEGIN has no END")));
    }
    let too_few = TrackError(format!(
        "it has {} sections, but the header's number of layers, {layers}, makes {wanted}",
        sections.len()
    ));
    let layers = (sections.len() == wanted).then(|| sections.drain(3..wanted - 1).collect());
    let both = sections.try_into().ok().zip(layers);
    both.ok_or_else(|| failure(misspelt, too_few))
}
