//! Dates as people write them.

use std::fmt;

use bincode::{Decode, Encode};

use crate::{DateOrder, fold_accents};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let (month, day) = (month.try_into().ok()?, day.try_into().ok()?);
        jiff::civil::Date::new(year.try_into().ok()?, month, day).ok()?;
        Some(Self { year: year as u16, month: month as u8, day: day as u8 })
    }

    fn after_1970(days: i64) -> Option<Self> {
        let date = jiff::civil::date(1970, 1, 1)
            .checked_add(jiff::Span::new().try_days(days).ok()?)
            .ok()?;
        Self::new(date.year().try_into().ok()?, date.month() as u32, date.day() as u32)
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
    Numeric { day_first: Option<Date>, month_first: Option<Date>, text: String },
    Unreadable(String),
}

/// How each month's name begins in English, Dutch, Portuguese and German.
const MONTHS: [&str; 12] = [
    "jan",
    "feb fev",
    "mar maa mrt",
    "apr abr",
    "may mei mai",
    "jun",
    "jul",
    "aug ago",
    "sep set",
    "oct okt out",
    "nov",
    "dec dez",
];

impl WrittenDate {
    pub fn parse(text: &str, order: DateOrder) -> Option<Self> {
        let text = text.trim();
        (!text.is_empty())
            .then(|| Self::read(text, order).unwrap_or_else(|| Self::Unreadable(text.to_owned())))
    }

    fn read(text: &str, order: DateOrder) -> Option<Self> {
        match text
            .split(['.', ','])
            .next()
            .filter(|_| text.matches(['.', ',']).count() < 2)
            .map(|whole| (whole.len(), whole.parse::<i64>()))
        {
            // A spreadsheet's days since 30 December 1899, and pandas' milliseconds since 1970.
            Some((5, Ok(days))) => return Date::after_1970(days - 25_569).map(Self::Clear),
            Some((11..=13, Ok(milliseconds))) => {
                return Date::after_1970(milliseconds.div_euclid(86_400_000)).map(Self::Clear);
            }
            _ => {}
        }
        let mut digits = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        let mut next =
            || digits.next().and_then(|part| Some((part.parse::<u32>().ok()?, part.len())));
        // Legal dates lie in the past, so only the first few two-digit years are of this century.
        let year = |(year, digits): (u32, usize)| match digits {
            4 => Some(year),
            2 => Some(year + if year < 40 { 2000 } else { 1900 }),
            _ => None,
        };
        let first = next()?;
        if first.1 == 8 {
            return Date::new(first.0 / 10_000, first.0 / 100 % 100, first.0 % 100)
                .map(Self::Clear);
        }
        let second = next()?;
        if let Some(month) = named_month(text) {
            let (day, written_year) = if first.1 == 4 { (second, first) } else { (first, second) };
            return Date::new(year(written_year)?, month, day.0).map(Self::Clear);
        }
        let third = next()?;
        if first.1 == 4 {
            return Date::new(first.0, second.0, third.0).map(Self::Clear);
        }
        let day_first = Date::new(year(third)?, second.0, first.0);
        let month_first = Date::new(year(third)?, first.0, second.0);
        match order {
            DateOrder::DayFirst => day_first.map(Self::Clear),
            DateOrder::MonthFirst => month_first.map(Self::Clear),
            DateOrder::Auto if day_first == month_first => day_first.map(Self::Clear),
            DateOrder::Auto => {
                Some(Self::Numeric { day_first, month_first, text: text.to_owned() })
            }
        }
    }
}

fn named_month(text: &str) -> Option<u32> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3);
    // The last, as a weekday such as "maandag" may come first.
    words.rev().find_map(|word| {
        let word = fold_accents(&word.to_lowercase());
        let month =
            MONTHS.iter().position(|names| names.split(' ').any(|name| word.starts_with(name)))?;
        Some(month as u32 + 1)
    })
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
            "44259",
            "44259,5",
            "1614816000000",
        ] {
            assert_eq!(WrittenDate::parse(text, DateOrder::DayFirst), day, "{text}");
        }
        assert!(matches!(
            WrittenDate::parse("2021-02-30", DateOrder::Auto),
            Some(WrittenDate::Unreadable(_))
        ));
    }
}
