//! Reading what earlier releases stored. All knowledge of older layouts is here.
//!
//! Each crate's `stored` module knows only today's layout. To change one, raise [`FORMAT_VERSION`] and
//! add a [`Migration`] that rewrites that section's blocks, with its own copies of the old and the
//! new layout. Every block that is read passes through [`upgrade`], so no reader needs to know.
//! A new section needs no migration: in an older file it has no blocks.

use crate::kind::Kind;

/// The version that this release writes.
pub const FORMAT_VERSION: u32 = 1;
pub(crate) const OLDEST_VERSION: u32 = 1;

/// Rewrites one section's blocks from one format version to the next.
struct Migration {
    from_version: u32,
    /// A shard has the sections of the artifact that it is part of.
    kinds: &'static [Kind],
    section: &'static str,
    /// `None` if the bytes are not in the old layout.
    rewrite: fn(&[u8]) -> Option<Vec<u8>>,
}

/// In the order of their versions.
const MIGRATIONS: &[Migration] = &[];

/// A block of a file with an older `version`, as this release would have written it.
pub(crate) fn upgrade(version: u32, kind: Kind, section: &str, block: Vec<u8>) -> Option<Vec<u8>> {
    apply(MIGRATIONS, version, kind, section, block)
}

fn apply(
    migrations: &[Migration],
    version: u32,
    kind: Kind,
    section: &str,
    mut block: Vec<u8>,
) -> Option<Vec<u8>> {
    for migration in migrations {
        let is_due = migration.from_version >= version;
        if is_due && migration.kinds.contains(&kind) && migration.section == section {
            block = (migration.rewrite)(&block)?;
        }
    }
    Some(block)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_passes_through_every_later_migration_of_its_section() {
        let of_rule = |from_version, rewrite| Migration {
            from_version,
            kinds: &[Kind::Model],
            section: "rule",
            rewrite,
        };
        let migrations = [
            of_rule(1, |block| Some([block, b" two"].concat())),
            of_rule(2, |block| Some([block, b" three"].concat())),
        ];
        let read =
            |version, kind, section| apply(&migrations, version, kind, section, b"old".into());
        assert_eq!(read(1, Kind::Model, "rule").unwrap(), b"old two three");
        assert_eq!(read(2, Kind::Model, "rule").unwrap(), b"old three");
        assert_eq!(read(3, Kind::Model, "rule").unwrap(), b"old");
        assert_eq!(read(1, Kind::Model, "terms").unwrap(), b"old");
        assert_eq!(read(1, Kind::Counts, "rule").unwrap(), b"old");
    }
}
