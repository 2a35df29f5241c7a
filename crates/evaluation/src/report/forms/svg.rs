//! Plots as SVG. Sizes are in pixels.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::error::Result;
use crate::report::plot::{BarChart, Chart, Plot, SeriesStyle};
use crate::report::table::printable;
use crate::statistics::{maximum, minimum};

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
const GRID: RGBColor = RGBColor(228, 228, 228);
const FONT: (&str, u32) = ("sans-serif", 15);
/// No font is at hand to measure a text with.
const CHARACTER_WIDTH: u32 = 8;

const WIDTH: u32 = 760;
const MARGIN: u32 = 12;
const X_AXIS_HEIGHT: u32 = 44;
const Y_AXIS_WIDTH: u32 = 64;
/// An axis runs past its values by this share of their span, or by a fixed step if they have none.
const ROOM_SHARE: f64 = 0.04;
const ROOM_WITHOUT_SPAN: f64 = 0.01;

const HEIGHT_WITHOUT_BARS: u32 = 70;
const ROW_HEIGHT: u32 = 19;
/// As a share of its row.
const HALF_BAR: f64 = 0.36;
const NAME_MARGIN: u32 = 20;
/// In characters.
const LONGEST_NAME: usize = 36;

const CHART_HEIGHT: u32 = 400;
const DOT_RADIUS: i32 = 3;
/// Dots that overlap show through each other.
const DOT_OPACITY: f64 = 0.7;
const LINE_WIDTH: u32 = 2;
const LEGEND_WIDTH: u32 = 170;
const LEGEND_TOP: i32 = 16;
const LEGEND_ROW_HEIGHT: i32 = 20;
const SWATCH_SIZE: i32 = 10;
/// From the legend's left edge, back to the swatch and on to the name.
const SWATCH_OFFSET: i32 = 8;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Plot {
    pub(super) fn to_svg(&self) -> Result<String> {
        let height = match self {
            Self::Bars(chart) => HEIGHT_WITHOUT_BARS + ROW_HEIGHT * chart.bars.len() as u32,
            Self::Chart(_) => CHART_HEIGHT,
        };
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        area.fill(&WHITE)?;
        match self {
            Self::Bars(chart) => draw_bars(&area, chart)?,
            Self::Chart(chart) => draw_chart(&area, chart)?,
        }
        area.present()?;
        drop(area);
        Ok(svg)
    }
}

/// The range of some values with a little room around it.
fn axis_range(values: &[f64]) -> Range<f64> {
    let low = minimum(values);
    let high = maximum(values);
    if low > high {
        return 0.0..1.0;
    }
    let room = if high > low { (high - low) * ROOM_SHARE } else { ROOM_WITHOUT_SPAN };
    low - room..high + room
}

fn tick(value: &f64) -> String {
    // A zero with a rounding error must not show as "-0".
    let text = format!("{:.4}", value + 1e-9);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn logarithmic_tick(exponent: &f64) -> String {
    format!("{:.0}", libm::exp10(*exponent))
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.to_owned();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}

fn draw_bars(area: &Area, BarChart { axis, bars }: &BarChart) -> Result<()> {
    let names: Vec<String> = bars.iter().map(|bar| shortened(&printable(&bar.name))).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as u32;
    let ends: Vec<f64> = bars.iter().map(|bar| bar.value).chain([0.0]).collect();
    let x_range = axis_range(&ends);
    let rows = bars.len().max(1) as f64;
    let mut canvas = ChartBuilder::on(area)
        .margin(MARGIN)
        .margin_left(NAME_MARGIN + CHARACTER_WIDTH * longest)
        .x_label_area_size(X_AXIS_HEIGHT)
        .build_cartesian_2d(x_range.clone(), 0.0..rows)?;
    canvas
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(8)
        .x_label_formatter(&tick)
        .x_desc(axis)
        .label_style(FONT)
        .draw()?;

    let name_style = TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center));
    for (row, (name, bar)) in names.iter().zip(bars).enumerate() {
        let middle = rows - row as f64 - 0.5;
        let corners = [(0.0, middle + HALF_BAR), (bar.value, middle - HALF_BAR)];
        let colour = if bar.value < 0.0 { COLOURS[1] } else { COLOURS[0] };
        canvas.draw_series([Rectangle::new(corners, colour.filled())])?;
        area.draw_text(name, &name_style, canvas.backend_coord(&(x_range.start, middle)))?;
    }
    Ok(())
}

fn draw_chart(area: &Area, chart: &Chart) -> Result<()> {
    let place = |&(x, y): &(f64, f64)| {
        if chart.is_logarithmic { (libm::log10(x.max(1.0)), y) } else { (x, y) }
    };
    let all_points = chart.series.iter().flat_map(|series| &series.points);
    let (xs, ys): (Vec<f64>, Vec<f64>) = all_points.map(place).unzip();
    let has_legend = chart.series.len() > 1;
    let mut canvas = ChartBuilder::on(area)
        .margin(MARGIN)
        .margin_right(2 * MARGIN + if has_legend { LEGEND_WIDTH } else { 0 })
        .x_label_area_size(X_AXIS_HEIGHT)
        .y_label_area_size(Y_AXIS_WIDTH)
        .build_cartesian_2d(axis_range(&xs), axis_range(&ys))?;
    let x_tick = if chart.is_logarithmic { logarithmic_tick } else { tick };
    canvas
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .x_labels(7)
        .y_labels(8)
        .x_label_formatter(&x_tick)
        .y_label_formatter(&tick)
        .x_desc(&chart.x_axis)
        .y_desc(&chart.y_axis)
        .label_style(FONT)
        .draw()?;

    for (row, series) in chart.series.iter().enumerate() {
        let colour = COLOURS[row % COLOURS.len()];
        let points = series.points.iter().map(place);
        match series.style {
            SeriesStyle::Dots => {
                let style = colour.mix(DOT_OPACITY).filled();
                canvas.draw_series(points.map(|point| Circle::new(point, DOT_RADIUS, style)))?;
            }
            SeriesStyle::Line => {
                canvas.draw_series(LineSeries::new(points, colour.stroke_width(LINE_WIDTH)))?;
            }
        }
        if has_legend {
            draw_legend_row(area, row, &series.name, colour)?;
        }
    }
    Ok(())
}

fn draw_legend_row(area: &Area, row: usize, name: &str, colour: RGBColor) -> Result<()> {
    let left = (WIDTH - LEGEND_WIDTH) as i32;
    let top = LEGEND_TOP + LEGEND_ROW_HEIGHT * row as i32;
    let swatch_left = left - SWATCH_OFFSET;
    let corners = [(swatch_left, top), (swatch_left + SWATCH_SIZE, top + SWATCH_SIZE)];
    area.draw(&Rectangle::new(corners, colour.filled()))?;
    area.draw_text(&printable(name), &FONT.into(), (left + SWATCH_OFFSET, top))?;
    Ok(())
}
