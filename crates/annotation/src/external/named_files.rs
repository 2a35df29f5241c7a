//! The programs and files that a shell command names, found without running it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// What lies here is not the same from one run to the next.
const CHANGING_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

pub(super) fn named_files(command: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folder = PathBuf::new();
    let mut follows_cd = false;
    for word in words(command) {
        if follows_cd {
            folder.push(expand(&word));
        }
        follows_cd = word == "cd";
        // A file may also be the value in `--model=FILE`.
        let value = word.split_once('=').map(|(_, value)| value);
        for name in [word.as_str()].into_iter().chain(value).map(expand) {
            files.push(folder.join(&name));
            files.extend(program(&name));
        }
        // A quoted word may be a command in turn, as in `sh -c '…'`.
        if word.contains(' ') && word.len() < command.len() {
            files.extend(named_files(&word));
        }
    }
    files.retain(|file| is_lasting_file(file));
    files
}

fn is_lasting_file(path: &Path) -> bool {
    path.is_file() && !CHANGING_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// A command's words without their quotes, except those that output is redirected to.
fn words(command: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut open_quote = None;
    let mut is_redirect_target = false;
    let mut characters = command.chars().chain([' ']);
    while let Some(character) = characters.next() {
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (None | Some('"'), '\\') => word.extend(characters.next()),
            (None, '\'' | '"') => open_quote = Some(character),
            (None, ' ' | '\t' | '\n' | '|' | '&' | ';' | '(' | ')' | '`' | '<' | '>') => {
                if !word.is_empty() {
                    if !is_redirect_target {
                        words.push(word.clone());
                    }
                    word.clear();
                    is_redirect_target = false;
                }
                is_redirect_target |= character == '>';
            }
            _ => word.push(character),
        }
    }
    words
}

/// Fills in `~`, `$NAME` and `${NAME}` from the environment.
fn expand(word: &str) -> String {
    let word = match word.strip_prefix("~/") {
        Some(rest) => format!("$HOME/{rest}"),
        None => word.to_owned(),
    };
    let mut parts = word.split('$');
    let mut expanded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let braced = part.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let name_end = part.find(|c| !is_in_name(c)).unwrap_or(part.len());
        let (name, rest) = braced.unwrap_or(part.split_at(name_end));
        expanded.push_str(&std::env::var(name).unwrap_or_default());
        expanded.push_str(rest);
    }
    expanded
}

/// The program of this name that the shell would run.
fn program(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return None;
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| is_program(path))
}

fn is_program(path: &Path) -> bool {
    const EXECUTABLE: u32 = 0o111;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & EXECUTABLE != 0)
}
