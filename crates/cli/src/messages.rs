//! Messages on standard error, one line each.

use std::io::Write;

use log::{Level, LevelFilter};

/// Shows what lexcat's libraries log.
pub fn start(quiet: bool) {
    let _ = log::set_logger(&Messages);
    log::set_max_level(if quiet { LevelFilter::Warn } else { LevelFilter::Info });
}

/// A message may quote a user's text, which must not steer the terminal.
pub fn say(prefix: &str, message: &str) {
    let line = message.replace(char::is_control, " ");
    let _ = writeln!(std::io::stderr(), "{prefix}{line}");
}

struct Messages;

impl log::Log for Messages {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("lexcat")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let prefix = if record.level() <= Level::Warn { "warning: " } else { "" };
            say(prefix, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
