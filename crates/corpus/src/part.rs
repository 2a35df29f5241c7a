//! Where a benchmark puts a document.

use std::fmt;

/// A document's place in splits that came with the corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GivenPart {
    Train,
    Dev,
    Test,
    Fold(u32),
}

impl GivenPart {
    /// Takes the names that benchmarks use, in any case.
    pub(crate) fn parse(cell: &str) -> Option<Self> {
        let cell = cell.trim().to_lowercase();
        match cell.as_str() {
            "train" | "training" | "treino" => Some(Self::Train),
            "dev" | "development" | "val" | "valid" | "validation" | "validatie" | "validação" => {
                Some(Self::Dev)
            }
            "test" | "testing" | "teste" => Some(Self::Test),
            // pandas writes 3.0 in a column that has an empty cell.
            number => number.trim_suffix(".0").parse().ok().map(Self::Fold),
        }
    }
}

impl fmt::Display for GivenPart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Train => f.write_str("train"),
            Self::Dev => f.write_str("dev"),
            Self::Test => f.write_str("test"),
            Self::Fold(number) => write!(f, "{number}"),
        }
    }
}
