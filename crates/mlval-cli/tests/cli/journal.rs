use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

use crate::command::{Folder, csv};

pub const NESTED: &str = "validate demo:wine --model 'forest trees=30 features=2,4' --model 'knn k=1..5' --inner 'kfold k=3' --split 'kfold k=6'";
const SMALL: &str = "validate demo:iris --model 'knn k=3' --split 'kfold k=3'";

impl Folder {
    /// JSON prints floats so that they read back to the same bits.
    pub fn result(&self, arguments: &str) -> Value {
        timeless(self.json(arguments))
    }

    /// The names and contents of the files in a subfolder.
    pub fn files(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = fs::read_dir(self.0.path().join(name)).into_iter().flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths
            .filter_map(|path| Some((path.clone(), fs::read(path).ok()?)))
            .collect()
    }

    fn records(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = self.files(name);
        files.retain(|path, _| path.extension().is_some_and(|kind| kind == "units"));
        files
    }

    fn recorded_bytes(&self, name: &str) -> usize {
        self.records(name).values().map(Vec::len).sum()
    }

    /// Does all that shards could still do, and returns how many units that was.
    pub fn units_left(&self, arguments: &str) -> usize {
        units_added(
            self.command(&format!("{arguments} --shard 1/1"))
                .spawn()
                .unwrap(),
        )
    }
}

pub fn timeless(mut result: Value) -> Value {
    result["seconds"].take();
    result
}

/// Waits until `happened`, and says so, or until `child` ends.
pub fn while_running(child: &mut Child, happened: impl Fn() -> bool) -> bool {
    while child.try_wait().unwrap().is_none() {
        if happened() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    false
}

fn units_added(shard: Child) -> usize {
    let output = shard.wait_with_output().unwrap();
    let note = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && output.stdout.is_empty(),
        "{note}"
    );
    note.split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
fn a_run_that_is_killed_again_and_again_gives_the_unbroken_result() {
    let (folder, run) = (Folder::new(), format!("{NESTED} --journal j"));
    for _ in 0..5 {
        let before = folder.recorded_bytes("j");
        let mut child = folder
            .command(&format!("{run} --threads 1"))
            .spawn()
            .unwrap();
        while_running(&mut child, || folder.recorded_bytes("j") > before + 2_000);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(folder.recorded_bytes("j") > 2_000);
    assert_eq!(folder.result(&run), folder.result(NESTED));
    assert_eq!(folder.units_left(&run), 0);
}

#[test]
fn torn_and_damaged_records_are_redone() {
    let (folder, run) = (Folder::new(), format!("{SMALL} --journal j --threads 1"));
    let unbroken = folder.result(SMALL);
    assert_eq!(folder.units_left(&run), 6);
    let (path, whole) = folder.records("j").pop_first().unwrap();
    let cut = |end: usize| whole[..end].to_vec();
    let flipped = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x10;
        bytes
    };
    let last = whole.len() - 1;
    for (damaged, lost) in [
        (cut(0), 6),
        (cut(20), 6),
        (cut(100), 6),
        (cut(last), 1),
        (flipped(23), 6),
        (flipped(100), 1),
        (flipped(last - 20), 1),
        ([&whole[..], &[0; 500]].concat(), 0),
    ] {
        let damage = || {
            folder
                .records("j")
                .keys()
                .for_each(|file| fs::remove_file(file).unwrap());
            fs::write(&path, &damaged).unwrap();
        };
        damage();
        assert_eq!(
            [folder.units_left(&run), folder.units_left(&run)],
            [lost, 0]
        );
        damage();
        assert_eq!(folder.result(&run), unbroken);
    }
}

#[test]
fn three_shards_at_once_give_the_local_result() {
    for (local, units) in [
        (NESTED, 18),
        (
            "tune demo:iris --model 'knn k=1..9' --inner 'kfold k=2' --split 'kfold k=3'",
            6,
        ),
        (
            "validate demo:breast-cancer --model 'tree depth=1,2' --calibrate --tune-threshold --split 'kfold k=3' --inner 'kfold k=2'",
            6,
        ),
        (
            "validate demo:diabetes --model linear --split 'bootstrap repeats=3'",
            6,
        ),
    ] {
        let (folder, run) = (Folder::new(), format!("{local} --journal j"));

        assert_eq!(
            units_of_three_shards(&folder, &run),
            [units / 3; 3],
            "{local}"
        );
        assert_eq!(folder.units_left(&run), 0, "{local}");
        assert_eq!(folder.result(&run), folder.result(local), "{local}");
    }
}

#[test]
fn shards_of_a_sequential_search_end_in_the_local_result() {
    let local = "tune demo:diabetes --model 'linear alpha=log:0.01..100' --search 'tpe trials=14' --split 'kfold k=3'";
    let (folder, run) = (Folder::new(), format!("{local} --journal j"));

    // Each has one fold of the first trials, and one of the nested search.
    assert!(
        units_of_three_shards(&folder, &run)
            .iter()
            .all(|&units| units >= 2)
    );
    let unbroken = folder.result(local);
    assert_eq!(folder.result(&run), unbroken);
    let complete = folder.files("j");
    assert_eq!(folder.result(&run), unbroken);
    assert_eq!(folder.files("j"), complete);
}

fn rows(shift: usize) -> String {
    csv("x,y", 30, |row| format!("{},{}", row + shift, row % 3 / 2))
}

#[test]
fn a_changed_test_set_and_further_views_are_computed_afresh() {
    let local = "validate rows.csv --target y --model 'knn k=1,3' --test test.csv";
    let mut folder = Folder::new().with("rows.csv", rows(0));
    for (shift, views) in [
        (0, ""),
        (
            1,
            "--learning-curve --validation-curve --permutations 9 --metric accuracy --metric mcc",
        ),
    ] {
        folder = folder.with("test.csv", rows(shift));
        let run = format!("{local} {views}");
        assert_eq!(
            folder.result(&format!("{run} --journal j")),
            folder.result(&run)
        );
    }
}

#[test]
fn another_run_is_refused_with_the_difference() {
    let folder = Folder::new().with("a.csv", rows(0)).with("b.csv", rows(1));
    let flags = "--target y --model tree --journal j";
    folder.text(&format!("validate a.csv {flags}"));
    let before = folder.files("j");
    for (run, difference) in [
        ("validate b.csv", "the hash of the data was"),
        ("tune a.csv", r#"the command was "validate" and is "tune""#),
        ("validate a.csv --seed 1", "--seed was 0 and is 1"),
        (
            "validate a.csv --model knn",
            r#"--model was ["tree"] and is ["knn","tree"]"#,
        ),
        (
            "validate a.csv --split loo",
            r#"--split was not set and is "loo""#,
        ),
        ("validate a.csv --inner loo", "--inner was"),
        ("validate a.csv --step oversample", "--step was"),
        ("validate a.csv --metric f1", "the first --metric was"),
        ("validate a.csv --positive 0", "--positive was"),
        ("validate a.csv --choose one-se", "--choose was"),
        ("validate a.csv --search 'random trials=2'", "--search was"),
        ("validate a.csv --calibrate isotonic", "--calibrate was"),
        ("validate a.csv --tune-threshold", "--tune-threshold was"),
    ] {
        folder.refuses(&format!("{run} {flags}"), difference);
    }
    assert_eq!(folder.files("j"), before);
}

#[test]
fn a_file_that_is_read_another_way_is_refused() {
    let numbers = csv("7,9", 30, |row| format!("{},{}", row % 10, row % 3 / 2));
    let mut labels = b"x,y\n".to_vec();
    (0..30).for_each(|row| labels.extend([b'a', 0xe0 + row % 3, b',', b'0' + row % 2, b'\n']));
    let folder = Folder::new()
        .with("numbers.csv", numbers)
        .with("labels.csv", labels);
    for (file, first, second, difference) in [
        (
            "numbers",
            "--header",
            "--no-header",
            "the number of rows was 30 and is 31",
        ),
        (
            "numbers",
            "--header",
            "--header --na 3",
            "the hash of the data was",
        ),
        (
            "numbers",
            "--header",
            "--header --categorical 7",
            "the hash of the data was",
        ),
        // The labels keep their order, so the codes and their hash stay the same.
        (
            "labels",
            "--encoding windows-1252",
            "--encoding windows-1251",
            "run: --encoding was",
        ),
    ] {
        let run = format!("validate {file}.csv --target last --model tree --journal {file}");
        folder.text(&format!("{run} {first}"));
        folder.refuses(&format!("{run} {second}"), difference);
    }
}

#[test]
fn a_folder_that_is_no_journal_of_ours_is_left_alone() {
    for (name, content, reason) in [
        ("thesis.txt", "", "is not empty"),
        ("manifest.json", r#"{"name": "an app"}"#, "is not empty"),
        ("manifest.json", r#"{"mlval-journal": 2}"#, "format 2"),
    ] {
        let folder = Folder::new().with(name, content);
        let before = folder.files(".");
        folder.refuses(&format!("{SMALL} --journal ."), reason);
        assert_eq!(folder.files("."), before);
    }
}

#[test]
fn the_sample_of_format_1_is_reused() {
    let (folder, run) = (Folder::new(), format!("{SMALL} --journal ."));
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/journal-1");
    for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    assert_eq!(folder.units_left(&run), 0);
    assert_eq!(folder.result(&run), folder.result(SMALL));
}

/// A limit on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_is_an_error_and_the_run_can_be_resumed() {
    let (folder, run) = (Folder::new(), format!("{SMALL} --journal j"));
    let limited = r#"trap '' XFSZ; ulimit -f 20; exec "$@""#;
    let output = Command::new("sh")
        .args(["-c", limited, "sh", env!("CARGO_BIN_EXE_mlval")])
        .args(shlex::split(&run).unwrap())
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(
        message.contains("cannot write to the journal j"),
        "{message}"
    );
    assert!((1..6).contains(&folder.units_left(&run)));
    assert_eq!(folder.result(&run), folder.result(SMALL));
}

/// Runs three shards side by side, and gives the units that each added.
fn units_of_three_shards(folder: &Folder, run: &str) -> [usize; 3] {
    let start = |shard| {
        folder
            .command(&format!("{run} --shard {shard}/3"))
            .spawn()
            .unwrap()
    };
    [1, 2, 3].map(start).map(units_added)
}
