//! The three ways in, each as a README shows it.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::Source;

/// The installed command prints what the README says that it prints.
pub fn command(shell: &Shell, source: &Source, readme: &str, is_release: bool) -> Result<()> {
    let (from, root) = (&source.install, &source.folder);
    let profile = (!is_release).then_some("--debug");
    cmd!(
        shell,
        "cargo install --quiet {profile...} --root {root} {from...}"
    )
    .run()?;
    let binary = root.join("bin/mlval");
    let printed = cmd!(shell, "{binary} validate demo:breast-cancer").read()?;
    ensure!(
        printed.trim() == first_block(readme, "text")?.trim(),
        "the README shows other output than this:\n{printed}"
    );
    Ok(())
}

pub fn facade(shell: &Shell, source: &Source, readme: &str) -> Result<()> {
    let printed = program(shell, source, "mlval", readme)?;
    ensure!(
        printed.contains("accuracy"),
        "the README's program printed no score:\n{printed}"
    );
    Ok(())
}

pub fn metrics(shell: &Shell, source: &Source, readme: &str) -> Result<()> {
    program(shell, source, "mlval-metrics", readme)?;
    let lock = shell.read_file("uses-mlval-metrics/Cargo.lock")?;
    let packages = lock.matches("[[package]]").count();
    ensure!(packages == 2, "mlval-metrics brings dependencies:\n{lock}");
    Ok(())
}

/// Runs the first program of a README, with nothing but `library` to depend on.
fn program(shell: &Shell, source: &Source, library: &str, readme: &str) -> Result<String> {
    let name = format!("uses-{library}");
    let _inside = shell.push_dir(shell.create_dir(&name)?);
    let dependency = &source.dependency;
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{library} = {dependency}\n"
    );
    shell.write_file("Cargo.toml", manifest)?;
    shell.write_file("src/main.rs", first_block(readme, "rust")?)?;
    Ok(cmd!(shell, "cargo run --quiet").read()?)
}

fn first_block<'a>(page: &'a str, language: &str) -> Result<&'a str> {
    let start = page.split(&format!("```{language}\n")).nth(1);
    let block = start.and_then(|rest| rest.split("```").next());
    block.with_context(|| format!("a README lacks its block of {language}"))
}
