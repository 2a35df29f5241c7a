//! One job cut into parts that run apart and are joined afterwards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MOST_SHARDS: usize = 1_000_000;

/// Part `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// This shard's part of a list. The parts follow each other, so joining them is concatenation.
    pub fn of(self, items: usize) -> Range<usize> {
        items * (self.number - 1) / self.count..items * self.number / self.count
    }

    /// Whether an item is this shard's, for items dealt in turn because their number is unknown.
    pub fn is_dealt(self, item: usize) -> bool {
        item % self.count == self.number - 1
    }

    fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        let shard = Self { number: number.parse().ok()?, count: count.parse().ok()? };
        let is_possible = (1..=shard.count).contains(&shard.number) && shard.count <= MOST_SHARDS;
        is_possible.then_some(shard)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The summary of a shard's artifact. `job` is equal among the shards that belong together.
#[derive(Serialize, Deserialize)]
pub struct ShardOf<T> {
    pub stage: String,
    pub shard: Shard,
    pub job: T,
}
