//! Results as Markdown tables, printed row by row as they arrive.

/// The last column says whether the row's target holds.
pub struct Table {
    header: Vec<String>,
    met: Vec<bool>,
}

impl Table {
    pub fn new(header: &[&str]) -> Self {
        Self {
            header: header.iter().map(|&title| title.to_owned()).collect(),
            met: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: &[String], met: bool) {
        if self.is_empty() {
            println!("\n| {} | Target met |", self.header.join(" | "));
            println!("|---|{}---|", "--:|".repeat(self.header.len() - 1));
        }
        println!(
            "| {} | {} |",
            cells.join(" | "),
            if met { "yes" } else { "NO" }
        );
        self.met.push(met);
    }

    pub fn is_empty(&self) -> bool {
        self.met.is_empty()
    }

    pub fn missed(&self) -> usize {
        self.met.iter().filter(|&&met| !met).count()
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
