//! Taking the recipe, the vocabulary and the tagger's settings from the last run.

use super::last_run::LastRun;
use crate::make::settings::MakeSettings;
use crate::make::targets::Target;

pub const RECIPE_SETTINGS: [&str; 6] =
    ["RECIPE", "VOCABULARY", "TAGGER", "TAGGED", "LEARN_FROM", "CACHE"];
const SOURCES_OF_TAGS: [&str; 3] = ["TAGGER", "TAGGED", "LEARN_FROM"];

/// What is typed now goes first, then what was typed before, and then what the Makefile says.
pub fn continue_recipe(last: &LastRun, targets: &[Target], settings: &mut MakeSettings) {
    for name in RECIPE_SETTINGS {
        let Some(value) = last.remembered.get(name) else { continue };
        let yields_to_makefile = settings.is_set(name) && !last.remembered.typed.contains(name);
        if !yields_to_makefile && !is_replaced(name, targets, settings) {
            last.tell_use_of(name, value);
            settings.assume(name, value);
        }
    }
}

/// Whether something was typed in the place of a remembered setting.
pub fn is_replaced(name: &str, targets: &[Target], settings: &MakeSettings) -> bool {
    if settings.is_typed(name) {
        return true;
    }
    // A model on imported tags needs a tagger besides, for other documents.
    let tags_other_documents = targets.iter().any(Target::uses_last_run) || settings.is_set("TEST");
    if name == "TAGGED" && tags_other_documents {
        return settings.is_typed("LEARN_FROM");
    }
    SOURCES_OF_TAGS.contains(&name) && SOURCES_OF_TAGS.iter().any(|name| settings.is_typed(name))
}
