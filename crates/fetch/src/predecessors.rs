//! The service finds a court's rulings only from the day on which it got its present name.

use jiff::civil::Date as Day;

use crate::feed::ListedValue;

/// The courts of 2013, each with those whose areas it took over in whole or in part.
const PREDECESSORS: [(&str, &[&str]); 13] = [
    ("GHARL", &["GHARN", "GHLEE"]),
    ("GHDHA", &["GHSGR"]),
    ("RBDHA", &["RBSGR"]),
    ("RBGEL", &["RBARN", "RBZUT", "RBONE"]),
    ("RBLIM", &["RBMAA", "RBROE"]),
    ("RBMNE", &["RBUTR", "RBZLY"]),
    ("RBNHO", &["RBALK", "RBHAA"]),
    ("RBNNE", &["RBASS", "RBGRO", "RBLEE"]),
    ("RBOBR", &["RBSHE"]),
    ("RBONE", &["RBALM", "RBARN", "RBZLY", "RBZUT"]),
    ("RBOVE", &["RBALM", "RBZLY", "RBZWO", "RBONE"]),
    ("RBROT", &["RBDOR"]),
    ("RBZWB", &["RBBRE", "RBMID"]),
];
/// On this day the last of them began.
const END_OF_REFORM: Day = Day::constant(2013, 4, 1);

/// They are not added unasked, since some were split over two of today's courts.
pub(crate) fn warn_of_predecessors(courts: &[ListedValue], from: Option<Day>) {
    let is_called = |court: &ListedValue, code: &str| court.names.iter().any(|name| name == code);
    for court in courts {
        let name = court.names.first().unwrap_or(&court.uri);
        if let Some((_, all)) = PREDECESSORS.iter().find(|(code, _)| is_called(court, code)) {
            let left_out = all.iter().filter(|code| !courts.iter().any(|it| is_called(it, code)));
            let options: String = left_out.map(|code| format!(" --court {code}")).collect();
            if !options.is_empty() && from.is_none_or(|from| from < END_OF_REFORM) {
                log::warn!(
                    "the rulings of the predecessors of {name}, until 2013, are not found under its name; for those, add{options}"
                );
            }
        } else if let Some((_, since)) = from.zip(court.since).filter(|(from, since)| from < since)
        {
            log::warn!(
                "{name} began on {since}, and the rulings of its predecessors are not found under its name; for those, add their names with --court"
            );
        }
    }
}
