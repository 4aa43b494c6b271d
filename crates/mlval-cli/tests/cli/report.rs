use std::fs;

use crate::command::{Folder, csv};

fn page(folder: &Folder, arguments: &str) -> String {
    folder.text(&format!("{arguments} --report r.html"));
    fs::read_to_string(folder.0.path().join("r.html")).unwrap()
}

#[test]
fn a_bad_path_is_refused_before_the_data_is_read_and_a_failed_run_writes_nothing() {
    let folder = Folder::new()
        .with("d.csv", "not a table")
        .with("old.html", "old");
    for command in [
        "validate d.csv",
        "tune d.csv",
        "score d.csv --truth y --pred p",
    ] {
        folder.refuses(&format!("{command} --report ./d.csv"), "it is the input");
        folder.refuses(&format!("{command} --report no/r.html"), "cannot write it");
        assert!(
            !folder
                .run(&format!("{command} --report old.html"))
                .status
                .success()
        );
    }
    folder.refuses(
        "score demo:hospital --truth truth --train d.csv --report d.csv",
        "it is the input",
    );
    folder.refuses(
        "tune demo:iris --test d.csv --report d.csv",
        "it is the input",
    );
    folder.refuses(
        "tune demo:iris --predictions out --report ./out",
        "give each its own file",
    );
    assert_eq!(fs::read(folder.0.path().join("old.html")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn a_seed_fixes_the_page_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let run = "validate demo:penguins --target sex --model 'knn k=1..9' --by island";
        let flag = format!("--threads {threads}");
        page(&Folder::new(), &format!("{run} {flag}")).replace(&flag, "")
    });
    assert!(one == three && one.contains("Validation curve: k"));
}

#[cfg(unix)]
#[test]
fn a_shell_reads_the_command_back_as_it_was_given() {
    let name = "it's $HOME `id` \u{1b}[2J\u{202e}\\n.csv";
    let folder = Folder::new().with(name, csv("y,a b", 20, |row| format!("{0},{0}", row % 2)));
    let quoted = shlex::try_quote(name).unwrap();
    let html = page(&folder, &format!("score {quoted} --truth y --pred 'a b'"));
    let (_, rest) = html.split_once("<pre class=\"command\">").unwrap();
    let command = rest.split('<').next().unwrap().replace("&#39;", "'");
    let script = format!("printf '%s|' {command}");
    let output = std::process::Command::new("bash")
        .args(["-c", &script])
        .output()
        .unwrap();
    let expected = format!("mlval|score|{name}|--truth|y|--pred|a b|--report|r.html|");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}

#[test]
fn many_rows_classes_subgroups_and_candidates_leave_the_page_small() {
    let line = |row: usize| {
        let (number, score) = (
            row * 7919 % 30_011,
            (row * 104_729 % 65_537) as f64 / 65_537.0,
        );
        format!(
            "{},{score},c{},c{},{number}.5,g{}",
            row % 2,
            row % 300,
            number % 300,
            number % 400
        )
    };
    let folder = Folder::new().with(
        "d.csv",
        csv("y,score,class,called,number,part", 30_000, line),
    );
    for run in [
        "score d.csv --truth y --score score --metric accuracy --by part",
        "score d.csv --truth class --pred called --metric accuracy --by part",
        "score d.csv --truth number --pred score --metric mae",
        "tune demo:iris --model 'tree depth=1..30 min-leaf=1..20'",
    ] {
        let size = page(&folder, run).len();
        assert!(size < 400_000, "{run}: {size}");
    }
}

#[test]
fn odd_numbers_and_splits_are_drawn() {
    let folder = Folder::new();
    for [a, b] in [
        ["0", "0"],
        ["1e140", "-1e140"],
        ["1e-300", "2e-300"],
        ["1e15", "1.000000000000001e15"],
    ] {
        let data = format!("y,p\n{a},{b}\n{b},{a}\n{a},{a}\n");
        fs::write(folder.0.path().join("d.csv"), data).unwrap();
        let html = page(
            &folder,
            "score d.csv --truth y --pred p --task regression --metric mae",
        );
        assert!(html.contains("Residuals") && !html.contains("NaN"), "{a}");
    }
    for split in [
        "loo",
        "'holdout valid=0.2'",
        "'kfold k=5 repeats=4'",
        "'bootstrap repeats=20'",
        "subsample",
        "'time k=3'",
    ] {
        let html = page(
            &folder,
            &format!("tune demo:iris --model 'knn k=1,3' --split {split}"),
        );
        for title in [
            "Will more data help?",
            "Which columns",
            "Validation curve: k",
            "The folds",
        ] {
            assert!(html.contains(&format!("<h3>{title}")), "{split}: {title}");
        }
    }
}

#[test]
fn the_final_test_score_stands_beside_the_answer() {
    let data = csv("x,y", 40, |row| format!("{row},{}", row / 20));
    let flipped = csv("x,y", 40, |row| format!("{row}.1,{}", 1 - row / 20));
    let folder = Folder::new().with("d.csv", data).with("t.csv", flipped);
    for command in ["validate", "tune"] {
        let html = page(
            &folder,
            &format!("{command} d.csv --target y --model tree --test t.csv"),
        );
        assert!(
            html.contains("On the final test set, it has accuracy 0.000 (95%"),
            "{command}"
        );
    }
}

#[test]
fn findings_come_before_the_models_and_stay_text() {
    use mlval::report::{Finding, Illustrated, ValidateReport};
    let mut report = ValidateReport::default();
    report.overview.findings.push(Finding {
        kind: "id-column".to_owned(),
        message: "`<b>\u{1b}` is a name".to_owned(),
        columns: Vec::new(),
    });
    let html = report.to_html(&["mlval"]);
    let at = html.find("<b>id-column</b> `&#60;b&#62;\\u{1b}` is a name");
    assert!(at.is_some() && at < html.find("<h2>Models"));
}
