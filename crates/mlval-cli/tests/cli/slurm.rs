use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Output};
use std::{env, fs, io};

use serde_json::Value;

use crate::command::{Folder, csv};
use crate::journal::{NESTED, timeless, while_running};

const AWKWARD: &str = "it's \"$HOME\" `id` 100%a \\ *\r\n#SBATCH --hold";
const SMALL: &str = "validate demo:iris --model knn --split 'kfold k=3' --journal j";

impl Folder {
    fn on_mock(&self, arguments: &str) -> Command {
        let mocks = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/slurm");
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths([mocks].into_iter().chain(env::split_paths(&path)));
        let mut command = self.command(arguments);
        command.env("PATH", path.unwrap());
        command
    }

    fn lines(&self, name: &str) -> Vec<String> {
        let text = fs::read_to_string(self.0.path().join(name)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }
}

fn result(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    timeless(serde_json::from_slice(&output.stdout).unwrap())
}

fn message(output: Output, status: i32) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(status), 0),
        "{message}"
    );
    message
}

fn interrupt(child: Child) -> String {
    let kill = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    message(child.wait_with_output().unwrap(), 130)
}

/// Names that a shell or Slurm would act on must reach the tasks as they are.
fn awkward_names_stay_text(start: impl Fn(&Folder, &str) -> Command) {
    let rows = csv("x,y", 30, |row| format!("{row},{}", row % 3 / 2));
    let folder = Folder::new().with(&format!("{AWKWARD}.csv"), rows);
    let text = shlex::try_quote(AWKWARD).unwrap();
    let local = format!("validate {text}.csv --target y --model 'knn k=3' --na {text}");
    let spread = result(&mut start(
        &folder,
        &format!("{local} --journal {text} --slurm 3"),
    ));
    assert_eq!(spread, folder.result(&local));
    let logs = folder.files(&format!("{AWKWARD}/logs")).into_values();
    let mut logs = Vec::from_iter(logs.filter(|log| !log.is_empty()));
    logs.sort();
    let log =
        |(task, units)| format!("note: shard {task}/3 is done; units of work added: {units}\n");
    let logs = Vec::from_iter(logs.iter().map(|log| String::from_utf8_lossy(log)));
    assert_eq!(logs, [(1, 7), (2, 7), (3, 6)].map(log));
}

#[test]
fn awkward_names_stay_text_in_the_job() {
    awkward_names_stay_text(Folder::on_mock);
}

#[test]
fn a_failed_task_shows_its_log_and_the_same_command_finishes_the_rest() {
    let folder = Folder::new();
    let run = format!("{SMALL} --slurm 3 --sbatch --time=5 --sbatch '--comment=a $b'");
    let failed = message(folder.on_mock(&run).env("FAIL", "2").output().unwrap(), 2);
    for part in ["1 of 3 tasks", "42_2.log", "slurmstepd: out of memory"] {
        assert!(failed.contains(part), "{failed}");
    }
    assert_eq!(
        folder.lines("sbatch-arguments")[1..4],
        ["--time=5", "--comment=a $b", "--array=1-3"]
    );

    let local = folder.result(SMALL.trim_end_matches(" --journal j"));
    assert_eq!(result(&mut folder.on_mock(&run)), local);
    assert_eq!(folder.lines("sbatch-arguments")[3], "--array=2-2");
    // With nothing left to do, nothing is submitted.
    assert_eq!(result(folder.on_mock(&run).env("REFUSE", "yes")), local);
}

#[test]
fn ctrl_c_cancels_the_array() {
    let folder = Folder::new();
    let mut command = folder.on_mock(&format!("{SMALL} --slurm 3"));
    let mut child = command.env("HANG", "yes").spawn().unwrap();
    assert!(while_running(&mut child, || !folder
        .lines("job")
        .is_empty()));
    assert!(interrupt(child).contains("cancelled Slurm job 42"));
    assert_eq!(folder.lines("scancel-arguments"), ["--clusters=mars", "42"]);
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    for (arguments, expected) in [
        (
            format!("{SMALL} --slurm 3"),
            "Invalid job array specification",
        ),
        (format!("{SMALL} --slurm 0"), "at least 1"),
        (
            format!("{SMALL} --slurm 3 --sbatch gpu"),
            "one whole option",
        ),
        (format!("{SMALL} --shard 4/3"), "I from 1 to N"),
        (format!("{SMALL} --slurm 3 --test -"), "standard input"),
        (
            "validate - --journal j --slurm 3".to_owned(),
            "standard input",
        ),
        (
            "validate /dev/stdin --journal j --slurm 3".to_owned(),
            "could not read again",
        ),
        ("validate demo:iris --slurm 3".to_owned(), "--journal"),
    ] {
        let said = message(
            folder
                .on_mock(&arguments)
                .env("REFUSE", "yes")
                .output()
                .unwrap(),
            2,
        );
        assert!(said.contains(expected), "{arguments}: {said}");
    }
    let mut without = folder.command(&format!("{SMALL} --slurm 3"));
    let said = message(without.env("PATH", folder.0.path()).output().unwrap(), 2);
    assert!(said.contains("cannot start sbatch"), "{said}");
}

/// Slurm's tools ask DNS for a cluster if they have no configuration, so they are not run without one.
fn has_cluster() -> bool {
    let files = ["/etc/slurm/slurm.conf", "/run/slurm/conf/slurm.conf"];
    let is_configured =
        env::var_os("SLURM_CONF").is_some() || files.iter().any(|file| Path::new(file).exists());
    let mut ask = Command::new("sbatch");
    ask.args(["--test-only", "--wrap=true"]);
    is_configured && ask.output().is_ok_and(|answer| answer.status.success())
}

/// The nodes must share `TMPDIR` and the built program with this machine.
#[test]
fn a_real_cluster_gives_the_local_result() {
    if !has_cluster() {
        // Unlike `eprintln!`, this gets past the harness.
        let note = b"skipped the test on a real cluster: no `sbatch` with a cluster that answers\n";
        return io::stderr().write_all(note).unwrap();
    }
    awkward_names_stay_text(Folder::command);

    let folder = Folder::new();
    let name = format!("mlval-{}", std::process::id());
    let queued = || {
        let queue = Command::new("squeue")
            .args(["--noheader", "--name", &name])
            .output()
            .unwrap();
        assert!(queue.status.success());
        !queue.stdout.is_empty()
    };
    let run = format!("{NESTED} --journal 100%a --slurm 3 --sbatch --job-name={name}");
    let mut held = folder
        .command(&format!("{run} --sbatch --hold"))
        .spawn()
        .unwrap();
    assert!(while_running(&mut held, queued));
    assert!(interrupt(held).contains("cancelled Slurm job"));
    assert!(!queued());

    assert_eq!(result(&mut folder.command(&run)), folder.result(NESTED));
    let marks = folder
        .files("100%a/logs")
        .into_values()
        .filter(Vec::is_empty);
    assert_eq!(marks.count(), 3);
}
