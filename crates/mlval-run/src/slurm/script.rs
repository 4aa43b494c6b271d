//! The text that `sbatch` is given.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::SHARD_VARIABLE;

/// Runs `program` as one of `count` shards, and leaves a mark in `logs` if it succeeds.
pub(super) fn job(program: &[OsString], from: &Path, logs: &Path, count: usize) -> Vec<u8> {
    let words: Vec<Vec<u8>> = program.iter().map(|word| quote(word)).collect();
    let shard = format!("export {SHARD_VARIABLE}=\"$SLURM_ARRAY_TASK_ID/{count}\"\n");
    let name = b"/\"${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}\"";
    let own = [&quote(logs.as_os_str())[..], name].concat();
    [
        &b"#!/bin/sh\nset -e\nexec >>"[..],
        &own,
        b".log 2>&1\ncd ",
        &quote(from.as_os_str()),
        b"\n",
        shard.as_bytes(),
        &words.join(&b' '),
        b"\n: >",
        &own,
        b".done\n",
    ]
    .concat()
}

/// Where Slurm's own messages go, such as that a task ran out of time: to the task's log, unless
/// its path has a backslash, which turns off the patterns that tell tasks apart.
pub(super) fn log_pattern(logs: &Path) -> String {
    match logs.to_str() {
        Some(logs) if logs.contains('\\') => format!("{}/slurm.log", logs.replace('\\', r"\\")),
        Some(logs) => format!("{}/%A_%a.log", logs.replace('%', "%%")),
        None => "/dev/null".to_owned(),
    }
}

/// One word of a shell, whatever its bytes.
fn quote(word: &OsStr) -> Vec<u8> {
    let mut quoted = vec![b'\''];
    for &byte in word.as_encoded_bytes() {
        match byte {
            b'\'' => quoted.extend(br"'\''"),
            // `sbatch` refuses a script in which a line feed follows a carriage return.
            b'\r' => quoted.extend(b"\r''"),
            _ => quoted.push(byte),
        }
    }
    quoted.push(b'\'');
    quoted
}

/// Tasks as `--array` takes them, such as `1-3,7-7`.
pub(super) fn ranges(tasks: &BTreeSet<usize>) -> String {
    let tasks = Vec::from_iter(tasks.iter().copied());
    let runs = tasks.chunk_by(|a, b| a + 1 == *b);
    Vec::from_iter(runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1]))).join(",")
}
