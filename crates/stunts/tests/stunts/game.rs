//! The game's own loader, as strict as the game and sharing nothing with our reader.

/// A checkpoint: x, height and z.
pub type Place = (i32, i32, i32);

/// What the game knows of a track that it has loaded.
pub struct Loaded {
    pub routes: Vec<Vec<Place>>,
    pub can_race: bool,
}

/// `flags` gives the letters in a tile's description.
pub fn load(file: &[u8], flags: impl Fn(&str) -> String) -> Result<Loaded, String> {
    let text = str::from_utf8(file).unwrap();
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some("TRACKFILE"));
    let [length, width, layers] = [(); 3].map(|()| lines.next().unwrap().parse::<usize>().unwrap());
    let mut sections = Vec::new();
    while lines.any(|line| line == "BEGIN") {
        sections.push(Vec::from_iter(lines.by_ref().take_while(|&it| it != "END")));
    }
    assert_eq!(sections.len(), layers + 4);
    let list = &sections[2];
    let names = Vec::from_iter(list.iter().map(|it| it.split([' ', ':']).next().unwrap()));
    if (1..names.len()).any(|id| names[..id].contains(&names[id])) {
        return Err("a tile is listed twice".into());
    }
    let flags = Vec::from_iter(names.iter().map(|name| flags(name)));

    let mut cells = Vec::new();
    for layer in &sections[3..3 + layers] {
        assert_eq!(layer.len(), width);
        for row in layer {
            let row = Vec::from_iter(row.strip_prefix('\t').unwrap().split('\t'));
            assert_eq!(row.len(), length);
            for cell in row {
                let numbers = Vec::from_iter(cell.split('/').map(|it| it.parse::<i32>().unwrap()));
                cells.push((numbers[0] as usize, numbers[2]));
            }
        }
    }
    let area = length * width;
    if (area..cells.len()).any(|at| cells[at].0 != 0 && cells[at - area].0 == 0) {
        return Err("a column has a gap".into());
    }

    let (mut routes, mut route) = (Vec::<Vec<Place>>::new(), Vec::new());
    for (place, tail) in sections[3 + layers]
        .iter()
        .filter_map(|it| it.split_once(':'))
    {
        if place.is_empty() || place.contains('#') {
            continue;
        }
        let at = Vec::from_iter(
            place
                .split(',')
                .map(|it| it.trim().parse::<usize>().unwrap()),
        );
        assert!(at[0] < length && at[1] < width);
        let (id, height) = cells[at[2] * area + at[1] * length + at[0]];
        let here = (at[0] as i32, height, at[1] as i32);
        let is_known = routes.iter().flatten().chain(&route).any(|&it| it == here);
        let may_begin = if routes.is_empty() {
            flags[id].contains('s')
        } else {
            is_known
        };
        if id == 0 || (route.is_empty() && !may_begin) {
            return Err(format!("no route can begin or pass at {place}"));
        }
        route.push(here);
        if tail.to_lowercase().contains("end") {
            if !flags[id].contains('f') && (routes.is_empty() || !is_known) {
                return Err(format!("no route can end at {place}"));
            }
            routes.push(std::mem::take(&mut route));
        }
    }
    routes.extend((!route.is_empty()).then_some(route));
    let count = |flag| {
        cells
            .iter()
            .filter(|it| it.0 != 0 && flags[it.0].contains(flag))
            .count()
    };
    let can_race = count('s') == 1 && count('f') == 1 && !routes.is_empty();
    Ok(Loaded { routes, can_race })
}
