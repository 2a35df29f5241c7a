//! Setting up a working folder that needs no checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;
use include_dir::{Dir, include_dir};
use lexcat_output::{Guard, Output, OutputKind};

use crate::PIPELINES;

const RULES: &str = "lexcat.mk";
static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(clap::Args)]
pub struct Init {
    /// The folder, which is made if need be
    folder: PathBuf,
    /// Add the invented sample documents, so that make runs at once
    #[arg(long)]
    sample: bool,
    /// Replace only the Makefile, and keep the old one as Makefile.old
    #[arg(long, conflicts_with = "sample")]
    upgrade: bool,
}

fn files_under(dir: &'static Dir) -> Vec<&'static include_dir::File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files_under)).collect()
}

/// A file that init writes. Users are meant to edit it, so only the same bytes may be replaced.
struct Starter(Vec<u8>);

impl OutputKind for Starter {
    fn name(&self) -> &'static str {
        "this file"
    }

    fn recognises(&self, path: &Path) -> bool {
        std::fs::read(path).is_ok_and(|held| held == self.0)
    }
}

impl Init {
    pub fn run(&self, guard: Guard) -> Result<()> {
        if self.upgrade {
            return self.upgrade(guard);
        }
        let files = self.files();
        let claim = |(name, starter)| Output::claim(&self.folder.join(name), starter, guard);
        let outputs = files.iter().map(|(name, starter)| claim((name, starter as &dyn OutputKind)));
        let outputs: Vec<Output> = outputs.collect::<Result<_, _>>()?;
        for (output, (_, starter)) in outputs.iter().zip(&files) {
            output.write(&starter.0)?;
        }
        log::info!(
            "wrote {} files in {}; there, run make{}, or make help",
            files.len(),
            self.folder.display(),
            if self.sample { "" } else { " CORPUS=PATH" }
        );
        Ok(())
    }

    fn files(&self) -> Vec<(PathBuf, Starter)> {
        let place = |path: &Path| match path.to_str()? {
            RULES => Some("Makefile".into()),
            "default.toml" => Some("recipe.toml".into()),
            name => Some(Path::new("studies").join(name.strip_prefix("study-")?)),
        };
        let mut files = Vec::new();
        for file in PIPELINES.files() {
            files.extend(place(file.path()).map(|name| (name, Starter(file.contents().into()))));
        }
        if self.sample {
            for file in files_under(&SAMPLE) {
                files.push((Path::new("data").join(file.path()), Starter(file.contents().into())));
            }
        }
        files
    }

    fn upgrade(&self, guard: Guard) -> Result<()> {
        let path = self.folder.join("Makefile");
        let rules = PIPELINES.get_file(RULES).map_or(&[][..], include_dir::File::contents);
        if let Some(old) = std::fs::read(&path).ok().filter(|old| old != rules).map(Starter) {
            let copy = path.with_extension("old");
            Output::claim(&copy, &old, guard)?.write(&old.0)?;
            log::info!("kept the old Makefile as {}", copy.display());
        }
        let replacing = Guard { force: true, ..guard };
        Output::claim(&path, &Starter(rules.into()), replacing)?.write(rules)?;
        log::info!("{} is up to date", path.display());
        Ok(())
    }
}
