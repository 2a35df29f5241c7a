//! Dates as people write them.

use std::borrow::Cow;

use jiff::tz::Offset;
use jiff::{Span, Timestamp, civil};

use crate::date::Date;
use crate::months::month_named;
use crate::settings::DateOrder;

/// Legal dates lie in the past, so only the two-digit years below this are of this century.
const FIRST_YEAR_OF_1900S: u32 = 40;
/// The day from which spreadsheets count.
const SPREADSHEET_EPOCH: civil::Date = civil::date(1899, 12, 30);

/// A date as far as it can be read alone; the other dates in its file settle the rest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WrittenDate {
    Clear(Date),
    Numeric(NumericDate),
    /// As dgsi.pt wrote it: month first, unless the browser's language was another.
    Dgsi(NumericDate),
    Unreadable(String),
}

/// A date such as 01/02/2024, in each order in which it is a day that exists.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NumericDate {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
    pub text: String,
}

impl NumericDate {
    pub fn is_ambiguous(&self) -> bool {
        self.day_first.is_some() && self.month_first.is_some()
    }
}

impl WrittenDate {
    /// The date, if it can be read in only one way.
    pub fn if_clear(&self) -> Option<Date> {
        match self {
            Self::Clear(date) => Some(*date),
            Self::Numeric(date) | Self::Dgsi(date) if date.day_first == date.month_first => {
                date.day_first
            }
            Self::Numeric(date) | Self::Dgsi(date) => date.day_first.xor(date.month_first),
            Self::Unreadable(_) => None,
        }
    }

    /// `None` for an empty text.
    pub fn parse(text: &str, order: DateOrder) -> Option<Self> {
        let text = text.trim();
        if text.is_empty() {
            return None;
        }
        Some(Self::read(text, order).unwrap_or_else(|| Self::Unreadable(text.to_owned())))
    }

    fn read(text: &str, order: DateOrder) -> Option<Self> {
        if let Some(date) = iso_8601(text).or_else(|| counted(text)) {
            return Date::of(date).map(Self::Clear);
        }
        let date = without_time(text);
        let numbers: Vec<&str> =
            date.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
        // Any further number or month would make it a range, or something else than a date.
        let clear = match (&numbers[..], &months_in(&date)[..]) {
            (&[year, day], &[month]) if year.len() == 4 => day_of(year, month, day),
            (&[day, year], &[month]) => day_of(year, month, day),
            _ if has_word_between_numbers(&date) => None,
            (&[year, month, day], []) if year.len() == 4 => day_of(year, month.parse().ok()?, day),
            (&[first, second, year], []) => {
                let day_first = day_of(year, second.parse().ok()?, first);
                let month_first = day_of(year, first.parse().ok()?, second);
                match order {
                    DateOrder::DayFirst => day_first,
                    DateOrder::MonthFirst => month_first,
                    DateOrder::Auto if day_first == month_first => day_first,
                    DateOrder::Auto => {
                        let text = text.to_owned();
                        return Some(Self::Numeric(NumericDate { day_first, month_first, text }));
                    }
                }
            }
            _ => None,
        };
        clear.map(Self::Clear)
    }
}

fn iso_8601(text: &str) -> Option<civil::Date> {
    let has_dash_after_year = text.get(4..5) == Some("-");
    if has_dash_after_year { text.parse().ok() } else { None }
}

fn months_in(date: &str) -> Vec<u32> {
    date.split(|c: char| !c.is_alphabetic()).filter_map(month_named).collect()
}

fn has_word_between_numbers(date: &str) -> bool {
    date.trim_matches(|c: char| !c.is_ascii_digit()).contains(char::is_alphabetic)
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

/// A date as one number: a spreadsheet's days, `20210304`, or pandas' milliseconds since 1970.
fn counted(text: &str) -> Option<civil::Date> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: i64 = whole.parse().ok()?;
    match whole.len() {
        5 if number > 0 => {
            let days = Span::new().try_days(number).ok()?;
            SPREADSHEET_EPOCH.checked_add(days).ok()
        }
        8 => civil::Date::strptime("%Y%m%d", whole).ok(),
        // 202103041030 may be milliseconds, but is more likely a date and a time.
        12 if whole.starts_with(['1', '2']) && number % 100_000 != 0 => None,
        11..=13 => {
            let moment = Timestamp::from_millisecond(number).ok()?;
            Some(Offset::UTC.to_datetime(moment).date())
        }
        _ => None,
    }
}

/// Leaves out a time of day such as `10:30:00.5 +0100`, whose numbers are no part of the date.
fn without_time(text: &str) -> Cow<'_, str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_time = |&colon: &usize| {
        text[..colon].ends_with(is_digit) && text[colon + 1..].starts_with(is_digit)
    };
    let mut colons = text.match_indices(':').map(|(at, _)| at);
    let Some(colon) = colons.find(is_in_time) else { return text.into() };

    let before = text[..colon].trim_end_matches(is_digit);
    let after = text[colon..].trim_start_matches(|c: char| is_digit(c) || ":.+-".contains(c));
    let is_zone = |word: &str| word.contains('+') || word.starts_with('-');
    let words: Vec<&str> = after.split_whitespace().filter(|word| !is_zone(word)).collect();
    format!("{before} {}", words.join(" ")).into()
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
