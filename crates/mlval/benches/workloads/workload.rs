//! What a workload is, and how it is handed to `cargo xtask bench`.

use std::any::type_name;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

pub struct Workload {
    pub name: &'static str,
    /// How many times faster than the usual peer it should be.
    usual: f64,
    /// The same for the best peer.
    best: f64,
    /// Makes the input. Not timed.
    pub prepare: fn() -> Result<Box<dyn Job>>,
}

pub const fn workload(
    name: &'static str,
    usual: f64,
    best: f64,
    prepare: fn() -> Result<Box<dyn Job>>,
) -> Workload {
    Workload {
        name,
        usual,
        best,
        prepare,
    }
}

pub trait Job: Sync {
    /// All that is timed. The peers must return the same scores, in the same order.
    fn run(&self) -> Result<Vec<f64>>;

    /// How far a peer's score at `place` may lie from ours.
    fn tolerance(&self, _place: usize) -> f64 {
        1e-9
    }

    /// Writes the input with [`write_array`], and returns the settings that the peers need.
    fn export(&self, folder: &Path) -> Result<Value>;

    /// The arguments with which `mlval` does the same job on `data.csv`, if it can.
    fn command(&self) -> Option<Vec<&str>> {
        None
    }
}

impl Workload {
    /// Writes the input, the targets and our scores into a folder of its own under `root`.
    pub fn export(&self, job: &dyn Job, scores: &[f64], root: &Path) -> Result<()> {
        let folder = root.join(self.name);
        fs::create_dir_all(&folder)?;
        let tolerances: Vec<f64> = (0..scores.len()).map(|at| job.tolerance(at)).collect();
        let description = json!({
            "usual": self.usual,
            "best": self.best,
            "scores": scores,
            "tolerances": tolerances,
            "command": job.command(),
            "settings": job.export(&folder)?,
        });
        let text = description.to_string();
        Ok(fs::write(folder.join("workload.json"), text)?)
    }
}

/// Writes the bytes as they lie in memory, to a file such as `x.f64`.
pub fn write_array<T: bytemuck::NoUninit>(folder: &Path, name: &str, values: &[T]) -> Result<()> {
    let path = folder.join(name).with_extension(type_name::<T>());
    Ok(fs::write(path, bytemuck::cast_slice::<T, u8>(values))?)
}
