use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use mlval::run::Run;

/// Shows a bar on standard error, if that is a terminal, while `work` runs.
pub fn during<T>(mut run: Run, work: impl FnOnce(&Run) -> T) -> T {
    let style = ProgressStyle::with_template("fitting [{bar:30}] {pos}/{len}, {elapsed}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::no_length().with_style(style);
    if !bar.is_hidden() {
        let shared = bar.clone();
        run.progress = Some(Arc::new(move |done, total| {
            shared.set_length(total as u64);
            shared.set_position(done as u64);
            if done == 0 {
                shared.enable_steady_tick(Duration::from_millis(250));
            }
        }));
    }
    let result = work(&run);
    bar.finish_and_clear();
    result
}
