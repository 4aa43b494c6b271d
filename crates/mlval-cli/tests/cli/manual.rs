//! The commands in the README and the manual, run as they stand. The facade's doctests run their Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::{Folder, csv};

/// What an example may need that a test machine lacks, or that takes minutes on purpose.
const NOT_RUN: [&str; 4] = ["cargo ", "pip install", "--slurm", "repeats=66"];

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = root.join("docs").read_dir().unwrap();
    (manual.map(|entry| entry.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([root.join("README.md")])
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks(language: &str) -> Vec<String> {
    let fence = format!("```{language}\n");
    let in_page = |(_, page): &(PathBuf, String)| -> Vec<String> {
        let starts = page.split(&fence).skip(1);
        starts
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect()
    };
    let mut blocks: Vec<String> = pages().iter().flat_map(in_page).collect();
    blocks.retain(|block| !NOT_RUN.iter().any(|need| block.contains(need)));
    assert!(blocks.len() >= 5, "{blocks:?}");
    blocks
}

/// The files that the examples name.
fn readers_folder() -> Folder {
    let house = |row: usize| {
        format!(
            "{},{},{}.5",
            1 + row % 5,
            40 + row * 7 % 90,
            row * 7 % 90 + row % 9
        )
    };
    let visit = |row: usize| {
        let outcome = ["no", "yes"][usize::from(row * 13 % 40 + row % 7 > 22)];
        format!("p{},{},{},{outcome}", row % 30, row / 2, row * 13 % 40)
    };
    let visits = "patient,day,dose,outcome";
    Folder::new()
        .with("houses.csv", csv("rooms,area,price", 60, house))
        .with("visits.csv", csv(visits, 120, visit))
        .with("final.csv", csv(visits, 40, |row| visit(row + 120)))
}

#[test]
fn a_command_prints_what_is_shown_below_it() {
    for block in blocks("console") {
        let (command, shown) = block
            .strip_prefix("$ mlval ")
            .unwrap()
            .split_once('\n')
            .unwrap();
        let printed = String::from_utf8(Folder::new().run(command).stdout).unwrap();
        for excerpt in shown.split("...\n") {
            assert!(printed.contains(excerpt), "{command}:\n{printed}");
        }
    }
}

#[test]
fn the_readme_shows_the_output_of_the_main_job() {
    let printed = Folder::new().text("validate demo:breast-cancer");
    assert!(
        pages()
            .pop()
            .unwrap()
            .1
            .contains(&format!("```text\n{printed}```")),
        "{printed}"
    );
}

#[cfg(unix)]
#[test]
fn each_shell_example_gives_a_result() {
    // Status 1 is a result too: a claim that is not supported.
    let mlval = r#"mlval() { "$MLVAL" "$@" || [ $? = 1 ]; }"#;
    for block in blocks("sh") {
        let folder = readers_folder();
        let output = Command::new("sh")
            .args(["-ec", &format!("{mlval}\n{block}")])
            .env("MLVAL", env!("CARGO_BIN_EXE_mlval"))
            .env("HOME", folder.0.path())
            .current_dir(folder.0.path())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && !errors.contains("error:"),
            "{block}{errors}"
        );
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == '-')
            .collect()
    };
    for (path, page) in pages() {
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(target.exists(), "{}: {link}", path.display());
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| anchor(line) == heading),
                    "{}: {link}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn each_page_with_rust_is_among_the_doctests() {
    let facade = Path::new(env!("CARGO_MANIFEST_DIR")).join("../mlval/src/manual.rs");
    let listed = std::fs::read_to_string(facade).unwrap();
    for (path, _) in pages().iter().filter(|(_, page)| page.contains("```rust")) {
        let name = path.file_name().unwrap().display();
        assert!(listed.contains(&format!("/{name}\"")), "{name}");
    }
}
