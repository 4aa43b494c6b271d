//! The reports in headless Chromium, which `CHROMIUM` names if it is not `chromium` on the path.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use serde_json::Value;

use crate::command::{Folder, csv};

const MARKUP: &str = "</text></svg><script>console.log(1)</script><img src=x>&amp;";
const ESCAPE: &str = "\u{1b}[31m";

/// Lays each page out as a phone would, and prints what it finds there.
const INSPECTOR: &str = r#"
const all = (within, selector) => [...within.querySelectorAll(selector)];
const inspect = ({ contentDocument: page }) => ({
  width: page.documentElement.scrollWidth,
  answer: page.querySelector('h1').textContent,
  text: page.body.textContent,
  plots: all(page, 'figure:has(svg text)').map(figure => figure.className),
  labels: all(page, 'svg text').map(text => text.textContent.trim()),
  foreign: all(page, 'script, img, link, iframe, [src], [href]').length,
  clipped: all(page, 'svg text').filter(text => {
    const [own, plot] = [text, text.ownerSVGElement].map(e => e.getBoundingClientRect());
    return own.left < plot.left - 2 || own.right > plot.right + 2 || own.bottom > plot.bottom + 2;
  }).map(text => text.textContent),
});
onload = () => document.body.textContent = JSON.stringify(all(document, 'iframe').map(inspect))
  .replace(/[<>&\u00a0]/g, c => '\\u' + c.charCodeAt().toString(16).padStart(4, '0'));
"#;

fn chromium() -> Command {
    Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
}

/// The document after loading, and the console's messages.
fn open(file: &Path) -> (String, Vec<String>) {
    let profile = tempfile::tempdir().unwrap();
    let mut browser = chromium();
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--enable-logging=stderr",
        "--dump-dom",
    ]);
    // Chromium does not start as root with its sandbox. Our new folder's owner is who we are.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", profile.path().display()));
    let output = browser
        .arg(format!("file://{}", file.display()))
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    let console = log.lines().filter(|line| line.contains(":CONSOLE"));
    (
        String::from_utf8(output.stdout).unwrap(),
        console.map(str::to_owned).collect(),
    )
}

#[test]
fn reports_open_cleanly_fit_a_phone_and_show_markup_as_text() {
    if let Err(error) = chromium().arg("--version").output() {
        assert!(
            env::var("CI").as_deref() != Ok("true"),
            "CI needs Chromium: {error}"
        );
        // The test harness would swallow `eprintln!`.
        return writeln!(
            io::stderr(),
            "skipped the browser test: no Chromium ({error})"
        )
        .unwrap();
    }
    let name = format!("<img src=x>{ESCAPE}.csv");
    let line = |row: usize| {
        let label = ["<img src=x>", MARKUP, ESCAPE][row % 3];
        format!("{label},{},{label}", row % 3 * 10 + row % 13)
    };
    let folder = Folder::new().with(
        &name,
        csv(&format!("{MARKUP}{ESCAPE},<b>x</b>,<i>y"), 60, line),
    );
    let classes = "confusion roc precision-recall calibration";
    let data = "learning-curve importance folds";
    let runs = [
        (
            "validate demo:breast-cancer --model linear",
            format!("scores {classes} {data}"),
        ),
        (
            "tune demo:diabetes --model 'tree depth=1..4 min-leaf=1,20'",
            format!(
                "scores heat-map validation-curve validation-curve predicted-actual residuals {data}"
            ),
        ),
        (
            "score demo:hospital --truth truth --positive cancer --score score --by subgroup --metric accuracy",
            format!("{classes} subgroups"),
        ),
        (
            &format!("validate '{name}' --target last --model tree --by 1"),
            format!("scores {classes} subgroups {data}"),
        ),
    ];

    let path = folder.0.path().join("r.html");
    let (mut frames, mut results, mut html) = (String::new(), Vec::new(), String::new());
    for (run, _) in &runs {
        results.push(folder.json(&format!("{run} --report r.html")));
        html = fs::read_to_string(&path).unwrap();
        let (document, console) = open(&path);
        assert!(
            console.is_empty() && document.contains("<h1>"),
            "{run}: {console:?}"
        );
        assert!(!html.contains('\u{1b}'));
        let source = html.replace('&', "&amp;").replace('"', "&quot;");
        frames += &format!("<iframe width=375 height=30000 srcdoc=\"{source}\"></iframe>");
    }

    // The policy blocks a script, and the console is heard when it does.
    fs::write(
        &path,
        html.replace("<main>", "<main><script>document.body.remove()</script>"),
    )
    .unwrap();
    let (document, console) = open(&path);
    assert!(document.contains("<h1>") && console.concat().contains("Content Security Policy"));

    fs::write(
        &path,
        format!("<meta charset=utf-8><script>{INSPECTOR}</script>{frames}"),
    )
    .unwrap();
    let (document, _) = open(&path);
    let (_, body) = document.split_once("<body>").unwrap();
    let pages: Vec<Value> = serde_json::from_str(body.split('<').next().unwrap()).unwrap();
    let list = |value: &Value| serde_json::from_value::<Vec<String>>(value.clone()).unwrap();
    let has = |value: &Value, part: &str| value.as_str().unwrap().contains(part);
    assert_eq!(pages.len(), runs.len());
    for ((page, (run, plots)), result) in pages.iter().zip(&runs).zip(&results) {
        assert_eq!(list(&page["plots"]).join(" "), *plots, "{run}");
        assert_eq!(
            (&page["width"], &page["foreign"]),
            (&375.into(), &0.into()),
            "{run}"
        );
        assert_eq!(list(&page["clipped"]), [""; 0], "{run}");
        for finding in result["findings"].as_array().unwrap() {
            assert!(has(&page["text"], finding["kind"].as_str().unwrap()));
        }
    }
    let estimate = results[0]["models"][0]["scores"]["accuracy"]["estimate"].as_f64();
    assert!(has(
        &pages[0]["answer"],
        &format!("accuracy {:.3}", estimate.unwrap())
    ));
    assert!(has(
        &pages[1]["text"],
        "--model 'tree depth=1..4 min-leaf=1,20'"
    ));
    for text in [MARKUP, "<img src=x>\\u{1b}[31m.csv", "<i>y"] {
        assert!(has(&pages[3]["text"], text), "{text}");
    }
    for label in ["<img src=x>", "\\u{1b}[31m", "<b>x</b>"] {
        assert!(
            list(&pages[3]["labels"]).contains(&label.to_owned()),
            "{label}"
        );
    }
}
