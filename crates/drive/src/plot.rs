//! Draws height over distance as SVG.

use std::{io, ops::Range};

use plotters::{coord::Shift, prelude::*};

use crate::{Run, Sample};

/// Told apart with any kind of colour blindness.
const COLOURS: [RGBColor; 2] = [RGBColor(213, 94, 0), RGBColor(0, 114, 178)];
const FONT: &str = "sans-serif";

struct Curve {
    name: String,
    points: Vec<(f64, f64)>,
    colour: RGBColor,
}

/// An SVG picture of a named run. With a second run it shows both, and their difference below.
pub fn plot(run: (&str, &Run), against: Option<(&str, &Run)>) -> io::Result<String> {
    let curve = |((name, run), colour): ((&str, &Run), _)| {
        let trouble = run.trouble.map(|trouble| format!(": {trouble}"));
        let point = |sample: &Sample| (sample.distance, sample.position.z);
        Curve {
            name: name.to_owned() + &trouble.unwrap_or_default(),
            points: run.recording.samples.iter().map(point).collect(),
            colour,
        }
    };
    let curves = Vec::from_iter([run].into_iter().chain(against).zip(COLOURS).map(curve));
    let furthest = curves.iter().filter_map(|curve| curve.points.last());
    let distances = 0.0..furthest.fold(1.0, |most, point| point.0.max(most));

    let mut svg = String::new();
    let height = if against.is_some() { 760 } else { 480 };
    let picture = SVGBackend::with_string(&mut svg, (1200, height)).into_drawing_area();
    picture.fill(&WHITE).map_err(io::Error::other)?;
    let (upper, lower) = picture.split_vertically(480);
    chart(&upper, "Height", &curves, distances.clone())?;
    if let ([first, second], Some((other, _))) = (&curves[..], against) {
        let difference = |&(x, z): &(f64, f64)| Some((x, z - height_at(&second.points, x)?));
        let curve = Curve {
            name: format!("{} minus {other}", run.0),
            points: first.points.iter().filter_map(difference).collect(),
            colour: BLACK,
        };
        chart(&lower, "Difference", &[curve], distances)?;
    }
    picture.present().map_err(io::Error::other)?;
    drop((picture, upper, lower));
    // ImageMagick takes this to mean that a curve is filled.
    Ok(svg.replace(r#" opacity="1""#, ""))
}

fn height_at(points: &[(f64, f64)], distance: f64) -> Option<f64> {
    let after = points.partition_point(|point| point.0 < distance);
    let (from, to) = (points.get(after.checked_sub(1)?)?, points.get(after)?);
    Some(from.1 + (to.1 - from.1) * (distance - from.0) / (to.0 - from.0))
}

fn chart(
    area: &DrawingArea<SVGBackend, Shift>,
    quantity: &str,
    curves: &[Curve],
    distances: Range<f64>,
) -> io::Result<()> {
    // The legend has rows of its own, where it covers no curve.
    let (legend, area) = area.split_vertically(12 + 22 * curves.len() as u32);
    for (curve, y) in curves.iter().zip((22..).step_by(22)) {
        let swatch = Rectangle::new([(80, y - 2), (104, y + 2)], curve.colour.filled());
        legend.draw(&swatch).map_err(io::Error::other)?;
        // XML cannot hold most control characters, even escaped.
        let name = curve.name.replace(char::is_control, " ");
        let name = Text::new(name, (112, y - 6), (FONT, 18));
        legend.draw(&name).map_err(io::Error::other)?;
    }

    let heights = || curves.iter().flat_map(|it| &it.points).map(|point| point.1);
    let [low, high] = [f64::min, f64::max].map(|pick| heights().reduce(pick).unwrap_or(0.0));
    let margin = 1.0 + (high - low) / 20.0;
    let mut chart = ChartBuilder::on(&area)
        .margin(10)
        .margin_right(30)
        .x_label_area_size(50)
        .y_label_area_size(70)
        .build_cartesian_2d(distances, low - margin..high + margin)
        .map_err(io::Error::other)?;
    let number = |value: &f64| format!("{}", (value * 100.0).round() / 100.0 + 0.0);
    chart
        .configure_mesh()
        .x_desc("Distance driven (units)")
        .y_desc(format!("{quantity} (units)"))
        .x_labels(14)
        .x_label_formatter(&number)
        .y_label_formatter(&number)
        .label_style((FONT, 17))
        .max_light_lines(0)
        .bold_line_style(RGBColor(225, 225, 225))
        .draw()
        .map_err(io::Error::other)?;
    for curve in curves {
        let line = LineSeries::new(curve.points.iter().copied(), curve.colour.stroke_width(2));
        chart.draw_series(line).map_err(io::Error::other)?;
    }
    Ok(())
}
