//! The day of a decision.

use std::fmt;
use std::ops::Range;

use jiff::civil;

/// Others, such as 0001 and 9999, are what databases write for no date.
const YEARS: Range<i16> = 1000..3000;

/// A day that exists. It is shown as `2021-03-04`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub(crate) year: u16,
    pub(crate) month: u8,
    pub(crate) day: u8,
}

impl Date {
    pub fn year(self) -> u16 {
        self.year
    }

    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let year = year.try_into().ok()?;
        let month = month.try_into().ok()?;
        let day = day.try_into().ok()?;
        Self::of(civil::Date::new(year, month, day).ok()?)
    }

    pub(crate) fn of(date: civil::Date) -> Option<Self> {
        if !YEARS.contains(&date.year()) {
            return None;
        }
        Some(Self { year: date.year() as u16, month: date.month() as u8, day: date.day() as u8 })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
