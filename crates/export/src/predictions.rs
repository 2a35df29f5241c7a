//! How predictions are written: as JSON Lines or as CSV.

use anyhow::Result;
use lexcat_corpus::Record;
use lexcat_corpus::spreadsheet::{CELL_LIMIT, digest_cell, guard, label_cell};
use lexcat_model::{Predictor, Queue, Reason, Scored};
use serde::{Serialize, Serializer};

const REASONS: usize = 8;

pub struct Layout<'a> {
    pub labels: &'a [String],
    pub top: Option<usize>,
    pub explain: bool,
    /// The probability from which a label is accepted without review.
    pub cutoff: Option<f32>,
    pub csv_separator: Option<u8>,
}

#[derive(Default, Serialize)]
struct Line<'a> {
    id: &'a str,
    labels: Vec<&'a str>,
    #[serde(serialize_with = "as_map")]
    scores: Vec<(&'a str, f32)>,
    #[serde(flatten)]
    review: Option<Review<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Reasons<'a>>,
}

#[derive(Default, Serialize)]
struct Review<'a> {
    accepted: Vec<&'a str>,
    to_review: Vec<&'a str>,
    needs_review: bool,
}

#[derive(Serialize)]
struct Reasons<'a>(#[serde(serialize_with = "as_map")] Vec<(&'a str, Vec<Reason<'a>>)>);

fn as_map<S: Serializer, T: Serialize>(
    pairs: &[(&str, T)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl Layout<'_> {
    pub fn header(&self) -> Result<Vec<u8>> {
        let Some(separator) = self.csv_separator else { return Ok(Vec::new()) };
        // The byte order mark tells Excel that this is UTF-8.
        let mut out = "\u{feff}".as_bytes().to_vec();
        write_row(
            &mut out,
            separator,
            self.cells(&Line::default(), "").into_iter().map(|(name, _)| name),
        )?;
        Ok(out)
    }

    pub fn write(
        &self,
        predictor: &mut Predictor,
        record: &Record,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let wanted =
            self.top.unwrap_or(0).max(if self.cutoff.is_some() { lexcat_model::TOP } else { 0 });
        let scores = predictor.decide(&record.id, &record.text, &record.sections, wanted, &[])?;
        let queue = self.cutoff.map(|cutoff| Queue::new(&scores, cutoff));
        let is_queued = |scored: &Scored| {
            queue.as_ref().is_some_and(|queue| {
                queue.accepted.contains(scored) || queue.doubtful.contains(scored)
            })
        };
        let of_note: Vec<Scored> =
            scores.iter().copied().filter(|scored| scored.predicted || is_queued(scored)).collect();
        let shown = self.top.map_or(&of_note[..], |top| &scores[..top.min(scores.len())]);
        let name = |scored: &Scored| self.labels[scored.label as usize].as_str();
        let reasons = self.explain.then(|| {
            let explained: Vec<&Scored> = scores
                .iter()
                .filter(|scored| of_note.contains(scored) || shown.contains(scored))
                .collect();
            let reasons = predictor.explain(
                &record.text,
                &explained.iter().map(|scored| scored.label).collect::<Vec<_>>(),
                REASONS,
            );
            Reasons(explained.into_iter().map(name).zip(reasons).collect())
        });
        let line = Line {
            id: &record.id,
            labels: scores.iter().filter(|scored| scored.predicted).map(name).collect(),
            scores: shown.iter().map(|scored| (name(scored), scored.score)).collect(),
            review: queue.map(|queue| Review {
                needs_review: queue.needs_review(),
                accepted: queue.accepted.iter().map(name).collect(),
                to_review: queue.doubtful.iter().map(name).collect(),
            }),
            reasons,
        };
        match self.csv_separator {
            Some(separator) => write_row(
                out,
                separator,
                self.cells(&line, &record.text).into_iter().map(|(_, cell)| cell),
            ),
            None => {
                serde_json::to_writer(&mut *out, &line)?;
                out.push(b'\n');
                Ok(())
            }
        }
    }

    /// A row's cells with the names of their columns.
    fn cells(&self, line: &Line, text: &str) -> Vec<(String, String)> {
        let mut cells = Vec::new();
        let mut add = |name: &str, cell: String| cells.push((name.to_owned(), cell));
        let (no_review, decimal) =
            (Review::default(), if self.csv_separator == Some(b';') { "," } else { "." });
        let (review, number) = (line.review.as_ref().unwrap_or(&no_review), |score: f32| {
            format!("{score:.2}").replace('.', decimal)
        });
        add("id", line.id.into());
        add("labels", label_cell(&line.labels));
        // Ingest learns a row only if this is filled, or if its labels differ from the predicted.
        add("checked", String::new());
        add("predicted", label_cell(&line.labels));
        if self.cutoff.is_some() {
            add("status", if review.needs_review { "review" } else { "accepted" }.into());
            add("accepted", label_cell(&review.accepted));
            add("to_review", label_cell(&review.to_review));
        }
        for rank in 0..self.top.unwrap_or(0) {
            let (label, score) = line.scores.get(rank).copied().unwrap_or_default();
            add(&format!("suggestion_{}", rank + 1), label.into());
            add(&format!("score_{}", rank + 1), number(score));
        }
        if self.top.is_none() {
            add(
                "scores",
                line.scores
                    .iter()
                    .map(|&(label, score)| format!("{label}: {}", number(score)))
                    .collect::<Vec<_>>()
                    .join("; "),
            );
        }
        if self.explain {
            let words = |reasons: &Vec<Reason>| {
                reasons.iter().map(|reason| reason.text).collect::<Vec<_>>().join(", ")
            };
            add(
                "reasons",
                line.reasons
                    .iter()
                    .flat_map(|all| &all.0)
                    .map(|(label, reasons)| format!("{label}: {}", words(reasons)))
                    .collect::<Vec<_>>()
                    .join("; "),
            );
        }
        add("text_digest", digest_cell(text));
        // Excel would cut a longer text, and a cut text must never be learned from.
        add(
            "text",
            if text.len() < CELL_LIMIT || text.encode_utf16().count() < CELL_LIMIT {
                text.into()
            } else {
                String::new()
            },
        );
        cells
    }
}

fn write_row(out: &mut Vec<u8>, separator: u8, cells: impl Iterator<Item = String>) -> Result<()> {
    // Every cell is quoted, so that a spreadsheet that expects another separator cannot split one
    // into a formula.
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(separator)
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(1024)
        .from_writer(out);
    writer.write_record(cells.map(|cell| guard(&cell).into_owned()))?;
    Ok(writer.flush()?)
}
