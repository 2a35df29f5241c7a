//! What a plot shows. `forms/svg.rs` draws it.

pub enum Plot {
    Bars(BarChart),
    Chart(Chart),
}

/// Horizontal bars, from the top down.
pub struct BarChart {
    pub axis: String,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub name: String,
    pub value: f64,
}

/// Points on two axes.
pub struct Chart {
    pub x_axis: String,
    pub y_axis: String,
    /// Of the x axis.
    pub is_logarithmic: bool,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    pub style: SeriesStyle,
    /// Each is x and y.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SeriesStyle {
    Dots,
    Line,
}
