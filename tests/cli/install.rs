//! Both ways of installing. `LEXCAT_INSTALL` names a folder for cargo to build in.

use crate::support::{Lab, has, need};

/// Runs the main job and both studies with nothing but what was installed in `root`.
fn works_alone(lab: &Lab) {
    assert_eq!(
        lab.ok("ls root/bin | xargs"),
        "lexcat lexcat-annotate lexcat-evaluate lexcat-ingest lexcat-predict lexcat-train lexcat-vectorize\n"
    );
    has(&lab.ok("export PATH=$PWD/root/bin:/usr/bin:/bin; lexcat init work --sample; make -C work all study-intro study-linguistic"), &["Per label", "Wilcoxon", "Table 10"]);
}

#[test]
fn from_git_and_from_packages() {
    let Some(target) = need("LEXCAT_INSTALL", "the installs") else { return };
    // What matters here is that no file is missing, and optimising would take most of the time.
    let quickly = "--debug --config profile.dev.debug=false --config profile.dev.incremental=false";
    let install =
        format!("cargo install --quiet {quickly} --root root --target-dir {}", target.display());
    let lab = Lab::empty();
    lab.ok(&format!("{install} --locked --git file://$CHECKOUT"));
    works_alone(&lab);

    // The packages are not published, so cargo is told where each lies.
    let lab = Lab::empty();
    lab.ok(&format!(
        r#"cargo package --quiet --workspace --no-verify --allow-dirty --manifest-path $CHECKOUT/Cargo.toml --target-dir made
        for package in made/package/*.crate; do tar xzf $package; done
        echo '[patch.crates-io]' > patch.toml
        for folder in lexcat-[a-z]*; do echo "${{folder%-*}} = {{ path = '$PWD/$folder' }}" >> patch.toml; done
        {install} --config patch.toml --path lexcat-{}"#,
        env!("CARGO_PKG_VERSION")
    ));
    works_alone(&lab);
}
