//! `cargo xtask sizes`: each feature through each interface, on small, middling and large input.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tabwriter::TabWriter;
use xshell::{Shell, cmd};

use crate::python;
use crate::workspace::Workspace;

const COLUMNS: [&str; 5] = ["crate", "facade", "command", "memory", "peer"];

/// Time each feature through each interface on 150, 10,000 and 1,000,000 rows
#[derive(clap::Args)]
pub struct Options {
    /// Run only the cases whose names contain this, such as read or roc_auc
    filter: Option<String>,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let target = Workspace::of(shell)?.target_directory;
    let (folder, filter) = (shell.create_dir(target.join("sizes"))?, &options.filter);
    let python = python::with_peers(shell, &target)?;
    let peers = cmd!(shell, "{python} xtask/peers/sizes.py {folder} {filter...}").read()?;
    let mut figures = Figures::default();

    // The facade turns rayon on; alone, the crate does without.
    for (column, features) in [("crate", None), ("facade", Some("--features=rayon"))] {
        let bench = cmd!(
            shell,
            "cargo bench -p mlval-metrics --bench sizes {features...} -- {filter...}"
        );
        for line in bench.read()?.lines() {
            figures.add(&format!("{line}\t{column}"))?;
        }
    }
    let bench = cmd!(
        shell,
        "cargo bench -p mlval-cli --bench sizes -- {filter...}"
    );
    for line in bench
        .env("MLVAL_SIZES", &folder)
        .read()?
        .lines()
        .chain(peers.lines())
    {
        figures.add(line)?;
    }
    ensure!(
        !figures.names.is_empty(),
        "no case matches; the names are in the `sizes` benches of mlval-metrics and mlval-cli"
    );
    println!("\n{}", figures.render()?);
    Ok(())
}

#[derive(Default)]
struct Figures {
    /// In the order in which they ran.
    names: Vec<String>,
    /// By the name's place and the rows.
    cells: BTreeMap<(usize, usize), [Option<String>; COLUMNS.len()]>,
}

impl Figures {
    fn add(&mut self, line: &str) -> Result<()> {
        let [name, rows, figure, what] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a bench printed '{line}'");
        };
        let Some(column) = COLUMNS.iter().position(|&column| column == what) else {
            bail!("a bench measured '{what}'");
        };
        let place = self
            .names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| {
                self.names.push(name.to_owned());
                self.names.len() - 1
            });
        let figure: f64 = figure.parse()?;
        self.cells.entry((place, rows.parse()?)).or_default()[column] = Some(match what {
            "memory" => format!("{:.0} MB", figure / 1e6),
            _ => format!("{:.2?}", Duration::from_secs_f64(figure)),
        });
        Ok(())
    }

    fn render(self) -> Result<String> {
        let mut table = TabWriter::new(Vec::new());
        writeln!(table, "case\trows\t{}", COLUMNS.join("\t"))?;
        for ((place, rows), cells) in self.cells {
            let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".into()));
            writeln!(table, "{}\t{rows}\t{}", self.names[place], cells.join("\t"))?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }
}
