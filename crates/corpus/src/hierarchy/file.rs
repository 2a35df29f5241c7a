//! The file that `ingest.hierarchy` names.

use std::cmp::Ordering;
use std::path::Path;

use foldhash::HashMap;

use super::cycle::link_in_cycle;
use super::link::Link;
use super::{lines, xml};
use crate::catalogue::Catalogue;
use crate::error::{HIERARCHY_ADVICE, HierarchyFault, Result};
use crate::labels::label_key;
use crate::read::text_file::read_text;

pub(crate) struct HierarchyFile<'a> {
    path: &'a str,
    /// At least one, and no cycle.
    pub links: Vec<Link>,
}

impl<'a> HierarchyFile<'a> {
    pub fn load(path: &'a str) -> Result<Self> {
        let text = read_text(Path::new(path))?;
        let is_xml = text.trim_start().starts_with('<');
        let links = if is_xml { xml::parse(path, &text)? } else { lines::parse(path, text)? };
        if links.is_empty() {
            return Err(HierarchyFault::NoLinks { file: path.into() }.into());
        }
        let keys = |link: &Link| (label_key(&link.parent), label_key(&link.child));
        if let Some(at) = link_in_cycle(&Vec::from_iter(links.iter().map(keys))) {
            let link = &links[at];
            let fault = HierarchyFault::Cycle {
                file: path.into(),
                line: link.line,
                parent: link.parent.clone(),
                child: link.child.clone(),
            };
            return Err(fault.into());
        }
        Ok(Self { path, links })
    }

    /// Only the corpus's labels can show a header in unknown words, or columns the wrong way round.
    pub fn warn_of_misfit(&self, catalogue: &Catalogue) {
        let keys = catalogue.labels.iter().map(|label| label_key(label));
        let sizes: HashMap<String, usize> = keys.zip(catalogue.label_counts()).collect();
        let size = |name: &str| sizes.get(&label_key(name)).copied();

        let compare = |link: &Link| Some(size(&link.child)?.cmp(&size(&link.parent)?));
        let child_to_parent: Vec<Ordering> = self.links.iter().filter_map(compare).collect();
        let is_reversed = child_to_parent.contains(&Ordering::Greater)
            && !child_to_parent.contains(&Ordering::Less);

        let Link { child, parent, line } = &self.links[0];
        let is_stray = |name: &str| size(name).is_none() && !self.names_after_first_link(name);
        let path = self.path;
        if child_to_parent.is_empty() {
            log::warn!("no line of {path} joins two labels of this corpus, so it has no effect");
        } else if is_stray(child) && is_stray(parent) {
            log::warn!(
                "{path}:{line}: '{parent}' and '{child}' are no labels; if that is a header, {HIERARCHY_ADVICE}"
            );
        } else if is_reversed {
            log::warn!(
                "children in {path} have more documents than their parents; {HIERARCHY_ADVICE}"
            );
        }
    }

    fn names_after_first_link(&self, name: &str) -> bool {
        self.links[1..].iter().any(|link| link.child == name || link.parent == name)
    }
}
