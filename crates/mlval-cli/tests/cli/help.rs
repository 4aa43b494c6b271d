//! `--help`, its examples, and the reference that must keep up with it.

use std::path::Path;

use crate::command::{Folder, csv};

/// `mlval` itself, as the empty text, and each command that its help lists.
fn commands() -> Vec<String> {
    let help = Folder::new().text("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    let names = Vec::from_iter(
        names
            .filter(|&name| name != "help")
            .chain([""])
            .map(str::to_owned),
    );
    assert!(names.len() > 6, "{help}");
    names
}

/// The files that examples name.
#[cfg(unix)]
fn files() -> Folder {
    let table = csv("price,outcome,patient,day,sex", 200, |row| {
        let sex = ["female", "male"][row % 2];
        format!(
            "{}.5,{},p{},{row},{sex}",
            row * 7 % 90,
            row % 3 / 2,
            row / 4
        )
    });
    let answers = csv("label,old_model,new_model,sales,predicted", 200, |row| {
        format!(
            "{},{},{},{}.5,{}",
            row % 2,
            row % 3 % 2,
            row % 9 % 2,
            100 + row,
            99 + row + row % 4
        )
    });
    let folder = Folder::new()
        .with("results.csv", &answers)
        .with("forecast.csv", &answers);
    (["houses", "visits", "sales", "survey"].iter()).fold(folder, |folder, name| {
        folder.with(&format!("{name}.csv"), &table)
    })
}

#[cfg(unix)]
#[test]
fn every_help_ends_with_examples_that_run() {
    let folder = files();
    for command in commands() {
        let help = folder.text(&format!("{command} --help"));
        assert_eq!(help, folder.text(&format!("{command} -h")));
        let (_, examples) = help.split_once("\nExamples:\n").expect(&help);
        assert!(examples.lines().count() > 1, "{help}");
        for example in examples.lines() {
            assert!(example.contains(&format!("mlval {command}")), "{example}");
            let output = folder
                .program("bash")
                .args(["-c", example])
                .output()
                .unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{example}: {message}");
        }
    }
}

#[test]
fn the_reference_names_every_command_and_flag_and_no_other() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/command-line.md");
    let page = std::fs::read_to_string(page).unwrap();
    let flag = |text: &str| {
        let name = text.strip_prefix("--")?;
        Some(String::from_iter(
            name.chars()
                .take_while(|&c| c.is_ascii_lowercase() || c == '-'),
        ))
    };
    let first_cells = page
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split('|').next());
    let mut documented = Vec::from_iter(
        first_cells
            .flat_map(|cell| cell.split('`'))
            .filter_map(flag),
    );
    let mut real = Vec::new();
    for command in commands() {
        assert!(page.contains(&format!("\nmlval {command}")), "{command}");
        let help = Folder::new().text(&format!("{command} --help"));
        // A flag's own line starts in the seventh column, after room for a short form.
        real.extend(help.lines().filter_map(|line| flag(line.get(6..)?)));
    }
    for flags in [&mut documented, &mut real] {
        flags.sort();
        flags.dedup();
    }
    assert!(real.len() > 40, "{real:?}");
    assert_eq!(documented, real);
}
