//! Dates as people write them.

use std::borrow::Cow;
use std::fmt;

use bincode::{Decode, Encode};
use jiff::tz::Offset;
use jiff::{Span, Timestamp, civil};

use crate::{DateOrder, fold_accents};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

/// Others, such as 0001 and 9999, are what databases write for no date.
const YEARS: std::ops::Range<i16> = 1000..3000;

impl Date {
    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let date =
            civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
        Self::of(date.ok()?)
    }

    fn of(date: civil::Date) -> Option<Self> {
        YEARS.contains(&date.year()).then(|| Self {
            year: date.year() as u16,
            month: date.month() as u8,
            day: date.day() as u8,
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// A date as far as it can be read alone; the other dates in its file settle the rest.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub(crate) enum WrittenDate {
    Clear(Date),
    Numeric {
        day_first: Option<Date>,
        month_first: Option<Date>,
        text: String,
    },
    Unreadable(String),
    /// As dgsi.pt wrote it: month first, unless the browser's language was another.
    Dgsi {
        day_first: Option<Date>,
        month_first: Option<Date>,
        text: String,
    },
}

/// In English, Dutch, Portuguese and German, without accents.
const MONTHS: [&str; 12] = [
    "january januari janeiro",
    "february februari fevereiro",
    "march maart mrt marco marz maerz mrz",
    "april abril",
    "may mei maio",
    "june juni junho",
    "july juli julho",
    "august augustus agosto",
    "september setembro",
    "october oktober outubro",
    "november novembro",
    "december dezember dezembro",
];
const SHORTEST_MONTH: usize = 3;
/// Legal dates lie in the past, so only the two-digit years below this are of this century.
const FIRST_YEAR_OF_1900S: u32 = 40;
/// The day from which spreadsheets count.
const SPREADSHEET_EPOCH: civil::Date = civil::date(1899, 12, 30);

impl WrittenDate {
    pub fn parse(text: &str, order: DateOrder) -> Option<Self> {
        let text = text.trim();
        (!text.is_empty())
            .then(|| Self::read(text, order).unwrap_or_else(|| Self::Unreadable(text.to_owned())))
    }

    fn read(text: &str, order: DateOrder) -> Option<Self> {
        let iso = if text.get(4..5) == Some("-") { text.parse().ok() } else { None };
        if let Some(date) = iso.or_else(|| counted(text)) {
            return Date::of(date).map(Self::Clear);
        }
        let date = without_time(text);
        let numbers: Vec<&str> =
            date.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
        let has_words = date.contains(char::is_alphabetic);
        let mut months = Vec::new();
        if has_words {
            months.extend(date.split(|c: char| !c.is_alphabetic()).filter_map(month_named));
        }
        let has_word_inside = has_words
            && date.trim_matches(|c: char| !c.is_ascii_digit()).contains(char::is_alphabetic);
        // Any further number or month would make it a range, or something else than a date.
        let clear = match (&numbers[..], &months[..]) {
            (&[year, day], &[month]) if year.len() == 4 => day_of(year, month, day),
            (&[day, year], &[month]) => day_of(year, month, day),
            _ if has_word_inside => None,
            (&[year, month, day], []) if year.len() == 4 => day_of(year, month.parse().ok()?, day),
            (&[first, second, year], []) => {
                let day_first = day_of(year, second.parse().ok()?, first);
                let month_first = day_of(year, first.parse().ok()?, second);
                match order {
                    DateOrder::DayFirst => day_first,
                    DateOrder::MonthFirst => month_first,
                    DateOrder::Auto if day_first == month_first => day_first,
                    DateOrder::Auto => {
                        return Some(Self::Numeric { day_first, month_first, text: text.into() });
                    }
                }
            }
            _ => None,
        };
        clear.map(Self::Clear)
    }
}

fn day_of(year: &str, month: u32, day: &str) -> Option<Date> {
    let year = match (year.len(), year.parse().ok()?) {
        (4, year) => year,
        (2, year) if year < FIRST_YEAR_OF_1900S => 2000 + year,
        (2, year) => 1900 + year,
        _ => return None,
    };
    Date::new(year, month, day.parse().ok()?)
}

/// A date as one number: a spreadsheet's days, or pandas' milliseconds since 1970.
fn counted(text: &str) -> Option<civil::Date> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: i64 = whole.parse().ok()?;
    match whole.len() {
        5 if number > 0 => SPREADSHEET_EPOCH.checked_add(Span::new().try_days(number).ok()?).ok(),
        8 => civil::Date::strptime("%Y%m%d", whole).ok(),
        // 202103041030 may be milliseconds, but is more likely a date and a time.
        12 if whole.starts_with(['1', '2']) && number % 100_000 != 0 => None,
        11..=13 => Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(number).ok()?).date()),
        _ => None,
    }
}

/// Leaves out a time of day such as `10:30:00.5 +0100`, whose numbers are no part of the date.
fn without_time(text: &str) -> Cow<'_, str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut colons = text.match_indices(':').map(|(at, _)| text.split_at(at));
    let time =
        colons.find(|(hours, rest)| hours.ends_with(is_digit) && rest[1..].starts_with(is_digit));
    let Some((before, after)) = time else { return text.into() };
    let after = after.trim_start_matches(|c: char| is_digit(c) || ":.+-".contains(c));
    let words =
        after.split_whitespace().filter(|word| !word.contains('+') && !word.starts_with('-'));
    format!("{} {}", before.trim_end_matches(is_digit), Vec::from_iter(words).join(" ")).into()
}

/// The month whose name or abbreviation a word is.
pub(crate) fn month_named(word: &str) -> Option<u32> {
    if word.len() < SHORTEST_MONTH {
        return None;
    }
    let word = fold_accents(&word.to_lowercase());
    let is_meant = |names: &&str| names.split(' ').any(|name| name.starts_with(&word));
    MONTHS.iter().position(is_meant).map(|at| at as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day_agree() {
        let day = Some(WrittenDate::Clear(Date::new(2021, 3, 4).unwrap()));
        for text in [
            "2021-03-04",
            "2021/3/4",
            "2021-03-04T10:00:00Z",
            "20210304",
            "maandag 4 maart 2021",
            "4 de Março de 2021",
            "March 4, 2021",
            "04-Mar-21",
            "04.03.2021",
            "maandag 04-03-2021",
            "maandag 2021-03-04",
            "quinta-feira, 4 de março de 2021 10:30",
            "Thu Mar 4 10:30:00 CET 2021",
            "Thu, 04 Mar 2021 23:30:00 -0500",
            "2021-03-04+01:00",
            "4/3/2021 1:05:00 PM",
            "4. März 2021",
            "44259",
            "44259,5",
            "1614816000000",
        ] {
            assert_eq!(WrittenDate::parse(text, DateOrder::DayFirst), day, "{text}");
        }
    }

    #[test]
    fn what_is_not_one_day_is_unreadable() {
        for text in [
            "2021-02-30",
            "2021",
            "maart 2021",
            "March 2021 10:30",
            "1-3 maart 2021",
            "14/06/2021 - 15/06/2021",
            "30 juni of juli 2021",
            "14 marktdag 2021",
            "week 3 dag 4 2021",
            "202103041030",
            "0001-01-01",
            "9999-12-31",
        ] {
            let unreadable = Some(WrittenDate::Unreadable(text.into()));
            assert_eq!(WrittenDate::parse(text, DateOrder::DayFirst), unreadable);
        }
    }
}
