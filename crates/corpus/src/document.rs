//! A document that a program holds in memory.

/// It is read like a line of JSON Lines with these fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// If it is empty, one is made from the document's position and text.
    pub id: String,
    pub text: String,
    /// `None` is unlabelled; an empty list is a negative example. `Parent; Child` gives both.
    pub labels: Option<Vec<String>>,
    /// In any form that a file may have it, such as `2021-03-04`.
    pub date: Option<String>,
    /// Its source, such as a court.
    pub group: Option<String>,
}

impl Document {
    pub fn labelled(
        id: impl Into<String>,
        text: impl Into<String>,
        labels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let labels = labels.into_iter().map(Into::into).collect();
        Self { labels: Some(labels), ..Self::unlabelled(id, text) }
    }

    pub fn unlabelled(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    pub fn dated(self, date: impl Into<String>) -> Self {
        Self { date: Some(date.into()), ..self }
    }

    pub fn in_group(self, group: impl Into<String>) -> Self {
        Self { group: Some(group.into()), ..self }
    }
}
