//! Setting up a working folder that needs no checkout.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use lexcat_artifact::write_atomically;

use crate::PIPELINES;

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(clap::Args)]
pub struct Init {
    /// The folder, which is made if need be
    folder: PathBuf,
    /// Add the invented sample documents, so that make runs at once
    #[arg(long)]
    sample: bool,
}

fn files_under(dir: &'static Dir) -> Vec<&'static include_dir::File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files_under)).collect()
}

impl Init {
    pub fn run(&self) -> Result<()> {
        let place = |path: &Path| match path.to_str()? {
            "lexcat.mk" => Some("Makefile".into()),
            "default.toml" => Some("recipe.toml".into()),
            name => Some(Path::new("studies").join(name.strip_prefix("study-")?)),
        };
        let mut files: Vec<(PathBuf, &[u8])> = PIPELINES
            .files()
            .filter_map(|file| Some((place(file.path())?, file.contents())))
            .collect();
        files.extend(
            files_under(&SAMPLE)
                .into_iter()
                .filter(|_| self.sample)
                .map(|file| (Path::new("data").join(file.path()), file.contents())),
        );
        for (name, contents) in &files {
            let path = self.folder.join(name);
            let is_free =
                !path.exists() || std::fs::read(&path).is_ok_and(|held| held == *contents);
            ensure!(
                is_free,
                "{} exists and would be overwritten; move it away, or choose another folder",
                path.display()
            );
        }
        files
            .iter()
            .try_for_each(|(name, contents)| write_atomically(&self.folder.join(name), contents))?;
        log::info!(
            "wrote {} files in {}; there, run make{}, or make help",
            files.len(),
            self.folder.display(),
            if self.sample { "" } else { " CORPUS=PATH" }
        );
        Ok(())
    }
}
