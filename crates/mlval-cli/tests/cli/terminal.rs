//! Colour, the progress bar and completion, in a pseudo-terminal from util-linux's `script`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::command::{Folder, csv};

const AUDIT: &str = "score demo:hospital --truth truth --positive cancer --score score --by subgroup --train demo:hospital-training --claim 'accuracy>=0.9' --claim 'recall>=0.99'";
const FITS: &str = "validate leak.csv --target y --model tree --importance --predictions p.csv";

fn folder() -> Folder {
    let rows = csv("x,copy,y", 60, |row| {
        format!("{},{1},{1}", row % 7, row % 2)
    });
    Folder::new().with("leak.csv", rows)
}

impl Folder {
    fn terminal(&self, line: &str) -> Command {
        let mut script = self.program("script");
        script.args(["--quiet", "--command", line, "/dev/null"]);
        script.env("TERM", "xterm").env("SHELL", "/bin/sh");
        script
    }

    /// What reaches the terminal.
    fn screen(&self, line: &str) -> String {
        let output = self.terminal(line).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout)
            .unwrap()
            .replace("\r\n", "\n")
    }
}

/// Whether any escape code sets a style. The others move the cursor.
fn has_colour(text: &str) -> bool {
    let mut codes = text.split("\x1b[").skip(1);
    codes.any(|code| code.chars().find(char::is_ascii_alphabetic) == Some('m'))
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set_and_a_pipe_gets_none() {
    let folder = folder();
    for (arguments, coloured) in [
        (FITS, "\x1b[1m  model "),
        (FITS, "\x1b[33mtarget-leak\x1b[0m: "),
        (FITS, "\x1b[36mnote:\x1b[0m wrote"),
        (AUDIT, "All rows: \x1b[32msupported\x1b[0m."),
        (AUDIT, ": \x1b[31mrefuted\x1b[0m."),
        ("list steps", "\x1b[1msteps\x1b[0m"),
        ("validate absent.csv", "\x1b[31merror:\x1b[0m "),
        ("validate --absent", "\x1b[31merror:\x1b[0m "),
        ("--help", "Usage:\x1b[0m"),
    ] {
        let screen = folder.screen(&format!("mlval {arguments}"));
        assert!(screen.contains(coloured), "{screen:?}");
        let screen = folder.screen(&format!("NO_COLOR=1 mlval {arguments}"));
        assert!(screen.len() > 20 && !has_colour(&screen), "{screen:?}");
        let screen = folder.screen(&format!("mlval {arguments} 2>&1 | cat"));
        assert!(screen.len() > 20 && !screen.contains('\x1b'), "{screen:?}");
    }
}

#[test]
fn colour_changes_no_text_and_stays_out_of_json_and_files() {
    let folder = folder();
    for arguments in [FITS, AUDIT, "list"] {
        let screen = folder.screen(&format!("mlval {arguments} 2>/dev/null"));
        let plain = String::from_utf8(folder.run(arguments).stdout).unwrap();
        assert_eq!(anstream::adapter::strip_str(&screen).to_string(), plain);
        let json = folder.screen(&format!("mlval {arguments} --json 2>/dev/null"));
        assert!(json.starts_with('{') && !json.contains('\x1b'), "{json:?}");
    }
    let screen = folder.screen(&format!("mlval {FITS} --report page.html >out.txt"));
    assert!(
        has_colour(&screen) && screen.contains("fitting ["),
        "{screen:?}"
    );
    for file in ["out.txt", "page.html"] {
        let text = std::fs::read_to_string(folder.0.path().join(file)).unwrap();
        assert!(text.contains("target-leak") && !text.contains('\x1b') && !text.contains("u{1b}"));
    }
}

#[test]
fn the_users_text_brings_no_escape_code() {
    // Blinking, in the short and the long form. mlval itself never asks for it.
    let odd = "\x1b[5m\u{9b}5m";
    let rows = csv(&format!("x{odd},g{odd},y{odd}"), 60, |row| {
        format!("{odd}{0},{odd}{1},{odd}{0}", row % 2, row % 3)
    });
    let folder = Folder::new().with(&format!("{odd}.csv"), rows);
    for arguments in [
        "validate *.csv --target 3 --model tree --by 2 --importance --predictions p.txt",
        "validate *.csv --target 3 --model tree --json",
        "tune *.csv --target 3 --model tree",
        "score *.csv --truth 3 --pred 1 --by 2 --claim 'accuracy>0.5'",
        "split *.csv --out folds.txt",
        "validate *.csv --target absent",
        "validate demo:iris --seed *.csv",
        "validate demo:iris --journal j --shard *.csv",
        "*.csv",
    ] {
        let screen = folder.screen(&format!("mlval {arguments}"));
        assert!(screen.contains("[5m"), "{arguments}: {screen:?}");
        assert!(
            !screen.contains("\x1b[5m") && !screen.contains('\u{9b}'),
            "{arguments}: {screen:?}"
        );
    }
}

#[test]
fn the_tab_key_completes_commands_flags_names_and_files_in_bash() {
    // The function hides the binary, and shows the words that the shell completed.
    let start = "source <(mlval completions bash)\nmlval() { echo \"<$*>\"; }\nPS1='ready '";
    let folder = folder().with("start.sh", start);
    let mut script = folder.terminal("bash --rcfile start.sh -i");
    script
        .env("HISTFILE", "history")
        .env("INPUTRC", "/dev/null");
    let mut bash = script.stdin(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut out) = (bash.stdin.take().unwrap(), bash.stdout.take().unwrap());
    let mut screen = Vec::new();
    while !screen.ends_with(b"ready ") {
        let mut byte = [0];
        out.read_exact(&mut byte).unwrap();
        screen.extend(byte);
    }
    let typed = "mlval val\tlea\t--mod\tfor\t--step smo\t--split hol\t--inner kf\t--search tp\t--metric roc\t--task reg\t\nmlval list sea\t\nexit\n";
    keys.write_all(typed.as_bytes()).unwrap();
    out.read_to_end(&mut screen).unwrap();
    bash.wait().unwrap();
    let screen = String::from_utf8_lossy(&screen);
    for completed in [
        "<validate leak.csv --model forest --step smote --split holdout --inner kfold --search tpe --metric roc-auc --task regression>",
        "<list searches>",
    ] {
        assert!(screen.contains(completed), "{screen:?}");
    }
}
