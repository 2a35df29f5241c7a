//! Checking a table's columns, and telling the user which are used.

use super::header::Header;
use crate::error::{Error, Result};
use crate::read::fields::names::{Role, names_file};
use crate::read::rules::Rules;

/// The roles that the user hears about, with what their columns hold.
const TOLD: [(Role, &str); 7] = [
    (Role::Id, "ids"),
    (Role::Text, "texts"),
    (Role::Summary, "summaries"),
    (Role::Labels, "labels"),
    (Role::Date, "dates"),
    (Role::Group, "sources"),
    (Role::Part, "splits"),
];

/// Fails if a column that is needed is missing, or if it is unclear which of two is meant.
pub(super) fn check_columns(file: &str, header: &Header, rules: &Rules) -> Result<()> {
    let names: Vec<String> =
        header.names.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
    rules.census.note(names.iter());

    let is_correcting = header.is_corrections && !rules.settings.for_prediction;
    let missing = if is_correcting {
        (!header.has(Role::Labels)).then_some("labels")
    } else {
        let missing =
            rules.fields.required.iter().find(|named| !header.columns.contains(&Some(named.field)));
        missing.map(|field| field.name.as_str())
    };
    if let Some(name) = missing {
        return Err(Error::MissingColumn { file: file.into(), name: name.into(), columns: names });
    }
    let is_queue = is_correcting && header.is_queue();
    // A queue of release 0.1.0 has neither column.
    if is_queue && header.has(Role::Predicted) && !header.has(Role::Checked) {
        return Err(Error::NoCheckedColumn { file: file.into(), columns: names });
    }
    if is_queue && !rules.is_quiet {
        warn_of_removed_columns(file, header);
    }
    let may_list_files = header.has(Role::Summary) && !header.has(Role::Text);
    if may_list_files && names.iter().any(|name| names_file(name)) && !rules.is_quiet {
        log::warn!(
            "{file}: its summaries are read as documents; to label the files that it names, remove or rename that column"
        );
    }
    tell_used_columns(file, header, rules)
}

fn warn_of_removed_columns(file: &str, queue: &Header) {
    if !queue.has(Role::Checked) {
        log::warn!("{file} has no column 'checked', so all its rows count as checked");
    } else if !queue.has(Role::Predicted) {
        log::warn!(
            "{file} has no column 'predicted', so a changed row is learned only if it is checked"
        );
    }
}

fn tell_used_columns(file: &str, header: &Header, rules: &Rules) -> Result<()> {
    let mut uses = Vec::new();
    for (role, contents) in TOLD {
        if role == Role::Labels && rules.settings.for_prediction {
            continue;
        }
        let names = best_names(header, role);
        let has_parts =
            header.columns.iter().flatten().any(|it| it.role == role && it.part.is_some());
        if names.len() > 1 && role != Role::Labels && !has_parts {
            return Err(Error::RepeatedColumn { file: file.into(), name: names[0].clone() });
        }
        if !names.is_empty() {
            uses.push(format!("{contents} in '{}'", names.join("', '")));
        } else if matches!(role, Role::Id | Role::Labels) {
            let one = contents.trim_end_matches('s');
            uses.push(format!(
                "no {contents} (name their column with --{one}-field or ingest.{one}_field)"
            ));
        }
    }
    if !rules.is_quiet {
        log::info!("{file}: {}", uses.join(", "));
    }
    Ok(())
}

/// The names of the columns that have the best rank in a role.
fn best_names(header: &Header, role: Role) -> Vec<String> {
    let in_role = header.columns.iter().flatten().filter(|field| field.role == role);
    let Some(&best) = in_role.min_by_key(|field| field.rank) else { return Vec::new() };
    let mut names = Vec::new();
    for (&field, name) in header.columns.iter().zip(&header.names) {
        if field.is_some_and(|field| field.role == role && field.rank == best.rank) {
            names.push(String::from_utf8_lossy(name.trim_ascii()).into_owned());
        }
    }
    names
}
