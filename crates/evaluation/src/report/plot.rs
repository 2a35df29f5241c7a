//! Plots as SVG.

use anyhow::Result;
use plotters::prelude::*;

use super::table::printable;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(90, 90, 90),
];
const WIDTH: u32 = 760;
const FONT: (&str, u32) = ("sans-serif", 15);
const GRID: RGBColor = RGBColor(228, 228, 228);

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Dots,
    Line,
}

pub struct Series {
    pub name: String,
    pub style: Style,
    pub points: Vec<(f64, f64)>,
}

pub enum Plot {
    /// Named values as horizontal bars, from the top down.
    Bars {
        axis: String,
        bars: Vec<(String, f64)>,
    },
    Chart {
        x: String,
        y: String,
        is_logarithmic: bool,
        series: Vec<Series>,
    },
}

impl Plot {
    pub fn to_svg(&self) -> Result<String> {
        let mut svg = String::new();
        let height = match self {
            Self::Bars { bars, .. } => 70 + 19 * bars.len() as u32,
            Self::Chart { .. } => 400,
        };
        let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        area.fill(&WHITE)?;
        match self {
            Self::Bars { axis, bars } => draw_bars(&area, axis, bars)?,
            Self::Chart { x, y, is_logarithmic, series } => {
                draw_chart(&area, [x, y], *is_logarithmic, series)?
            }
        }
        area.present()?;
        drop(area);
        Ok(svg)
    }
}

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

/// The range of some values with a little room around it.
fn range(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let room = if high > low { (high - low) * 0.04 } else { 0.01 };
    if low > high { 0.0..1.0 } else { low - room..high + room }
}

fn tick(value: &f64) -> String {
    let text = format!("{:.4}", value + 1e-9);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn draw_bars(area: &Area, axis: &str, bars: &[(String, f64)]) -> Result<()> {
    let shorten = |name: &str| {
        if name.chars().count() > 36 {
            name.chars().take(35).chain(['…']).collect()
        } else {
            name.to_owned()
        }
    };
    let names: Vec<String> = bars.iter().map(|(name, _)| shorten(&printable(name))).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as u32;
    let (values, rows) =
        (range(bars.iter().map(|bar| bar.1).chain([0.0])), bars.len().max(1) as f64);
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .margin_left(20 + 8 * longest)
        .x_label_area_size(44)
        .build_cartesian_2d(values.clone(), 0.0..rows)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(8)
        .x_label_formatter(&tick)
        .x_desc(axis)
        .label_style(FONT)
        .draw()?;
    let anchor = plotters::style::text_anchor::Pos::new(
        plotters::style::text_anchor::HPos::Right,
        plotters::style::text_anchor::VPos::Center,
    );
    for (row, (name, &(_, value))) in names.iter().zip(bars).enumerate() {
        let middle = rows - row as f64 - 0.5;
        chart.draw_series([Rectangle::new(
            [(0.0, middle + 0.36), (value, middle - 0.36)],
            COLOURS[usize::from(value < 0.0)].filled(),
        )])?;
        area.draw_text(
            name,
            &TextStyle::from(FONT).pos(anchor),
            chart.backend_coord(&(values.start, middle)),
        )?;
    }
    Ok(())
}

fn draw_chart(
    area: &Area,
    [x, y]: [&String; 2],
    is_logarithmic: bool,
    series: &[Series],
) -> Result<()> {
    let place =
        |&(x, y): &(f64, f64)| (if is_logarithmic { libm::log10(x.max(1.0)) } else { x }, y);
    let points = || series.iter().flat_map(|series| series.points.iter().map(place));
    let mut builder = ChartBuilder::on(area);
    let legend_width = if series.len() > 1 { 170 } else { 0 };
    builder.margin(12).margin_right(24 + legend_width).x_label_area_size(44).y_label_area_size(64);
    let mut chart = builder.build_cartesian_2d(
        range(points().map(|point| point.0)),
        range(points().map(|point| point.1)),
    )?;
    let x_tick = |value: &f64| {
        if is_logarithmic { format!("{:.0}", libm::exp10(*value)) } else { tick(value) }
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(7)
        .y_labels(8)
        .x_label_formatter(&x_tick)
        .y_label_formatter(&tick);
    mesh.x_desc(x).y_desc(y).label_style(FONT).draw()?;
    for ((row, one), colour) in (0..).zip(series).zip(COLOURS.iter().cycle()) {
        match one.style {
            Style::Dots => chart.draw_series(
                one.points
                    .iter()
                    .map(|point| Circle::new(place(point), 3, colour.mix(0.7).filled())),
            )?,
            Style::Line => chart.draw_series(LineSeries::new(
                one.points.iter().map(place),
                colour.stroke_width(2),
            ))?,
        };
        if series.len() > 1 {
            let (left, top) = ((WIDTH - legend_width) as i32, 16 + 20 * row);
            area.draw(&Rectangle::new([(left - 8, top), (left + 2, top + 10)], colour.filled()))?;
            area.draw_text(&printable(&one.name), &FONT.into(), (left + 8, top))?;
        }
    }
    Ok(())
}
