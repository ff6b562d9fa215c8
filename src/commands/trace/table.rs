//! The tables that `chicane trace` reads and prints.

use std::io::{self, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use chicane_collision::trace::{Query, Trace};
use csv::ByteRecord;

#[rustfmt::skip]
const INPUT: [&str; 14] = [
    "start_x", "start_y", "start_z", "end_x", "end_y", "end_z",
    "mins_x", "mins_y", "mins_z", "maxs_x", "maxs_y", "maxs_z", "mask", "model",
];
const MASK: usize = 12;
const MODEL: usize = 13;

#[rustfmt::skip]
pub const OUTPUT: [&str; 14] = [
    "fraction", "endpos_x", "endpos_y", "endpos_z", "normal_x", "normal_y", "normal_z", "dist",
    "surface_flags", "contents", "allsolid", "startsolid", "contents_at_start", "contents_at_end",
];

/// All the rows, so that nothing is printed if one is bad.
pub fn read(input: impl Read, bits: bool, models: usize) -> Result<Vec<Query>> {
    let mut format = csv::ReaderBuilder::new();
    let mut table = format.delimiter(b'\t').flexible(true).from_reader(input);
    let header = table.byte_headers()?.clone();
    let places: Vec<_> = INPUT
        .iter()
        .map(|name| place(&header, name))
        .collect::<Result<_>>()?;
    let is_blank = |row: &ByteRecord| row.as_slice().trim_ascii().is_empty();
    let rows = table
        .byte_records()
        .filter(|row| !row.as_ref().is_ok_and(is_blank));
    let queries = rows.zip(1_u64..).map(|(row, number)| {
        query(&row?, &places, bits, models).with_context(|| format!("row {number}"))
    });
    queries.collect()
}

fn place(header: &ByteRecord, name: &str) -> Result<usize> {
    let is_named = |&place: &usize| {
        header[place]
            .trim_ascii()
            .eq_ignore_ascii_case(name.as_bytes())
    };
    match Vec::from_iter((0..header.len()).filter(is_named))[..] {
        [place] => Ok(place),
        [] => bail!(
            "there is no column {name}; the first line must name the columns, in UTF-8 and with tabs between them"
        ),
        _ => bail!("several columns are named {name}"),
    }
}

fn query(row: &ByteRecord, places: &[usize], bits: bool, models: usize) -> Result<Query> {
    let cell = |column: usize| {
        let cell = row
            .get(places[column])
            .with_context(|| format!("it ends before {}", INPUT[column]));
        cell.map(|cell| String::from_utf8_lossy(cell.trim_ascii()))
    };
    let fault = |column: usize, text: &str, wanted: &str| {
        format!("{} is \"{text:.40}\", not {wanted}", INPUT[column])
    };
    let wanted = match bits {
        true => "the 8 hexadecimal digits of a finite number",
        false => "a finite decimal number (bit patterns need --bits)",
    };
    let mut vectors = [[0.0; 3]; 4];
    for (column, number) in vectors.as_flattened_mut().iter_mut().enumerate() {
        let text = cell(column)?;
        *number = float(&text, bits).with_context(|| fault(column, &text, wanted))?;
    }
    let (mask, model) = (cell(MASK)?, cell(MODEL)?);
    let mask = word(&mask).with_context(|| fault(MASK, &mask, "a hexadecimal word"))?;
    let model: u32 = model
        .parse()
        .ok()
        .with_context(|| fault(MODEL, &model, "a model's number"))?;
    ensure!(
        (model as usize) < models,
        "there is no model {model}; the last is {}",
        models - 1
    );
    let [start, end, mins, maxs] = vectors;
    Ok(Query {
        start,
        end,
        mins,
        maxs,
        mask,
        model,
    })
}

fn word(text: &str) -> Option<u32> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    u32::from_str_radix(digits.unwrap_or(text), 16).ok()
}

fn float(text: &str, bits: bool) -> Option<f32> {
    let pattern = word(text).filter(|_| text.len() == 8 && !text.contains(['x', 'X', '+']));
    let number = match bits {
        true => f32::from_bits(pattern?),
        // The pattern 42e00000 is 112, and would be read as 42.
        false if pattern.is_some() && text.contains(['e', 'E']) => return None,
        false => text.parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// A decimal has just enough digits to give the same bits again.
pub fn write_row(
    out: &mut dyn Write,
    bits: bool,
    trace: &Trace,
    [at_start, at_end]: [u32; 2],
) -> io::Result<()> {
    let numbers = [trace.fraction].into_iter().chain(trace.end);
    for number in numbers
        .chain(trace.plane.normal)
        .chain([trace.plane.distance])
    {
        match bits {
            true => write!(out, "{:08x}\t", number.to_bits())?,
            false => write!(out, "{number}\t")?,
        }
    }
    let [all_solid, start_solid] = [trace.all_solid, trace.start_solid].map(u8::from);
    write!(out, "{:08x}\t{:08x}\t", trace.surface, trace.contents)?;
    writeln!(
        out,
        "{all_solid}\t{start_solid}\t{at_start:08x}\t{at_end:08x}"
    )
}
