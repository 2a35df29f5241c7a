//! Refusing what was typed in `SET` and would do nothing.

use lexcat_recipe::{Recipe, assigned_name, assigned_table, ensure_all_read};

use crate::error::{RequestError, Result};
use crate::make::plan::request::Request;
use crate::make::targets::Target;

/// `of_studies` are the recipes of the conditions of all studies among the targets.
pub fn ensure_none_is_idle(request: &Request, of_studies: &[Recipe]) -> Result<()> {
    let mut recipes: Vec<&Recipe> = of_studies.iter().collect();
    if !request.targets.iter().all(Target::is_study) {
        recipes.push(&request.recipe);
    }
    let typed = request.typed_assignments();
    ensure_all_read(typed, &recipes)?;

    let sets_precision = typed.iter().any(|one| assigned_name(one) == "evaluate.precision");
    let only_predicts = request.targets.iter().any(Target::only_applies_model)
        && !request.targets.iter().any(Target::reports);
    if sets_precision && only_predicts {
        return Err(RequestError::PrecisionOfReport.into());
    }
    Ok(())
}

/// A test corpus takes the place of validation, unless another target asks for that.
pub fn ensure_no_validation_setting(request: &Request) -> Result<()> {
    if request.targets.iter().any(Target::always_validates) {
        return Ok(());
    }
    match request.typed_assignments().iter().find(|one| assigned_table(one) == "validate") {
        Some(idle) => Err(RequestError::UnusedAssignment { assignment: idle.clone() }.into()),
        None => Ok(()),
    }
}
