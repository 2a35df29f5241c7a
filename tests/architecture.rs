//! The rules of ARCHITECTURE.md that can be read off the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// A module's path from its crate's root.
type ModulePath = Vec<String>;

/// What one file defines and names.
#[derive(Default)]
struct SourceFile {
    /// Every path in it, as written.
    paths: Vec<Vec<String>>,
    /// The names that its `pub use` items pass on, and where each comes from.
    reexports: BTreeMap<String, Vec<String>>,
    /// Its `pub` types.
    public_types: Vec<String>,
    derives_encoding: bool,
}

/// Each path that a `use` item brings in, with the name that it gets.
fn flatten(tree: &syn::UseTree, prefix: &[String]) -> Vec<(String, Vec<String>)> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => flatten(&path.tree, &with(&path.ident)),
        syn::UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        syn::UseTree::Rename(name) => vec![(name.rename.to_string(), with(&name.ident))],
        syn::UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
        syn::UseTree::Group(group) => {
            group.items.iter().flat_map(|one| flatten(one, prefix)).collect()
        }
    }
}

impl SourceFile {
    fn note_type(&mut self, visibility: &syn::Visibility, name: &syn::Ident) {
        if matches!(visibility, syn::Visibility::Public(_)) {
            self.public_types.push(name.to_string());
        }
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let brought = flatten(&item.tree, &[]);
        match item.vis {
            syn::Visibility::Inherited => {
                self.paths.extend(brought.into_iter().map(|(_, path)| path))
            }
            _ => self.reexports.extend(brought),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// The only inline modules are tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.note_type(&item.vis, &item.ident);
        visit::visit_item_struct(self, item);
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        self.note_type(&item.vis, &item.ident);
        visit::visit_item_enum(self, item);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        let derived = list.tokens.to_string();
        let encodes = derived.contains("Encode") || derived.contains("Decode");
        self.derives_encoding |= list.path.is_ident("derive") && encodes;
    }
}

struct Crate {
    name: String,
    files: BTreeMap<ModulePath, SourceFile>,
}

fn crates() -> Vec<Crate> {
    let folders = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap();
    let mut folders: Vec<PathBuf> = folders.map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    folders.iter().map(|folder| Crate::read(folder)).collect()
}

impl Crate {
    fn read(folder: &Path) -> Self {
        let root = folder.join("src");
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root).into_iter().flatten() {
            let path = entry.path();
            if path.extension().is_none_or(|ending| ending != "rs") {
                continue;
            }
            let mut file = SourceFile::default();
            file.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
            let relative = path.strip_prefix(&root).unwrap().with_extension("");
            let parts = relative.iter().map(|part| part.to_string_lossy().into_owned());
            files.insert(parts.filter(|part| part != "mod" && part != "lib").collect(), file);
        }
        Self { name: folder.file_name().unwrap().to_string_lossy().into_owned(), files }
    }

    /// The file that defines what a path in the module `from` names, if it is in this crate.
    fn resolve(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut module = from.clone();
        for (at, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.files.contains_key(&child) => module = child,
                _ if at == 0 => return None,
                _ => match self.files[&module].reexports.get(name) {
                    Some(origin) => return self.resolve(&module, origin),
                    None => break,
                },
            }
        }
        Some(module)
    }

    /// The files that are left when those which lie on no circle are taken away.
    fn circles(&self) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
        let mut uses = BTreeMap::new();
        for (module, file) in &self.files {
            let used = file.paths.iter().filter_map(|path| self.resolve(module, path));
            uses.insert(
                module.clone(),
                used.filter(|used| used != module).collect::<BTreeSet<_>>(),
            );
        }
        loop {
            let before = uses.clone();
            let is_used = |module: &ModulePath| before.values().any(|used| used.contains(module));
            uses.retain(|module, used| !used.is_empty() && is_used(module));
            for used in uses.values_mut() {
                used.retain(|module| before.contains_key(module));
            }
            if uses == before {
                return uses;
            }
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut complaints = Vec::new();
    for one in crates() {
        for (module, used) in one.circles() {
            let used: Vec<String> = used.iter().map(|module| module.join("/")).collect();
            complaints.push(format!("{}: {} uses {}", one.name, module.join("/"), used.join(", ")));
        }
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn only_stored_types_can_be_stored() {
    let mut complaints = Vec::new();
    for one in crates() {
        for (module, file) in &one.files {
            let may_store = module.iter().any(|name| name == "stored" || name == "migrations");
            if file.derives_encoding && !may_store {
                complaints.push(format!("{}: {}", one.name, module.join("/")));
            }
        }
    }
    assert!(complaints.is_empty(), "a working type derives Encode or Decode in {complaints:#?}");
}

#[test]
fn a_types_name_means_one_thing() {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for one in crates() {
        for (module, file) in &one.files {
            for name in file.public_types.iter().filter(|name| *name != "Error") {
                let home = format!("{}: {}", one.name, module.join("/"));
                homes.entry(name.clone()).or_default().push(home);
            }
        }
    }
    homes.retain(|_, homes| homes.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
