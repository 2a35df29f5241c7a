//! Where a path leads, however it is spelt.

use std::path::{Component, Path, PathBuf};

/// One spelling for all that lead to a file. Within the working folder it is relative, so that
/// the working folder may move.
pub fn place_of(path: &Path) -> PathBuf {
    let resolved = resolved(path);
    match resolved.strip_prefix(self::resolved(Path::new("."))) {
        Ok(relative) if !relative.as_os_str().is_empty() => relative.to_owned(),
        Ok(_) => PathBuf::from("."),
        Err(_) => resolved,
    }
}

pub fn is_same_place(first: &Path, second: &Path) -> bool {
    resolved(first) == resolved(second)
}

/// Whether reading `folder` comes to `path`, which may be the folder itself or a link in it.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    let folder = resolved(folder);
    if resolved(path).starts_with(&folder) {
        return true;
    }
    let mut holders = path.ancestors().take_while(|holder| holder.file_name().is_some());
    holders.any(|holder| resolved(holder) == folder)
}

/// `./data` and `data/` are `data`.
pub fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// What does not exist is known by its absolute path.
fn resolved(path: &Path) -> PathBuf {
    let absolute = path.canonicalize().or_else(|_| std::path::absolute(path));
    absolute.unwrap_or_else(|_| path.to_owned())
}
