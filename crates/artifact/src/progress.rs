//! Showing how far long work has come.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A progress bar, drawn only on a terminal and only when messages are on.
pub fn progress(unit: &'static str, total: Option<usize>) -> ProgressBar {
    if !log::log_enabled!(log::Level::Info) {
        return ProgressBar::hidden();
    }
    let bar = total.map_or_else(ProgressBar::new_spinner, |total| ProgressBar::new(total as u64));
    let template = match total {
        Some(_) => "{bar:30} {human_pos}/{human_len} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
