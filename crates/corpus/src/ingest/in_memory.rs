//! Making a corpus of documents that a program holds.

use std::path::PathBuf;
use std::sync::Arc;

use lexcat_artifact::Storage;

use super::intake::Intake;
use crate::batch::{Batch, Outcome};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::error::Result;
use crate::read::census::MissingFields;
use crate::read::fields::gathered::Gathered;
use crate::read::fields::names::{Field, Role};
use crate::read::fields::to_record::to_record;
use crate::settings::IngestSettings;

/// What messages call the input. A document's position from 1 stands for its line.
const INPUT_NAME: &str = "memory";

impl Corpus {
    /// Gives the corpus that the same documents give as JSON Lines. So one without text is set
    /// aside, and two with one id and different texts are an error. The settings that name fields
    /// play no part.
    ///
    /// ```
    /// use lexcat_artifact::Storage;
    /// use lexcat_corpus::{Corpus, Document};
    ///
    /// let documents = [
    ///     Document::labelled("1", "De huur is opgezegd.", ["Huurrecht"]).dated("2021-03-04"),
    ///     Document::unlabelled("2", "De diefstal is bewezen."),
    /// ];
    /// let corpus = Corpus::from_documents(documents, &Default::default(), &Storage::Memory)?;
    /// assert_eq!(corpus.summary.unlabelled, 1);
    /// # Ok::<(), lexcat_corpus::Error>(())
    /// ```
    pub fn from_documents(
        documents: impl IntoIterator<Item = Document>,
        settings: &IngestSettings,
        storage: &Storage,
    ) -> Result<Self> {
        let mut intake = Intake::new(&[PathBuf::from(INPUT_NAME)], &[], settings, storage, None)?;
        let file = Arc::from(INPUT_NAME);
        for (number, document) in (1..).zip(documents) {
            let record = to_record(fields_of(document), number, settings);
            intake.add(Batch { input: 0, outcomes: vec![Outcome::new(&file, number, record)] })?;
        }
        intake.finish(&MissingFields::default())
    }
}

fn fields_of(document: Document) -> Gathered {
    let mut fields = Gathered::default();
    fields.offer(Field::named(Role::Id), document.id.into());
    fields.offer(Field::named(Role::Text), document.text.into());
    fields.offer(Field::named(Role::Labels), document.labels.into());
    fields.offer(Field::named(Role::Date), document.date.into());
    fields.offer(Field::named(Role::Group), document.group.into());
    fields
}
