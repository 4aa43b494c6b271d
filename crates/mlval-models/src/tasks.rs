//! Shares a family's answers out among parallel tasks.

/// Cuts each of `answers` into parts of `length`, and gives task `t` part `t` of them all.
pub(crate) fn share_out<'a>(
    answers: impl IntoIterator<Item = &'a mut Vec<f64>>,
    length: usize,
) -> Vec<Vec<&'a mut [f64]>> {
    let mut tasks = Vec::new();
    for answer in answers {
        tasks.resize_with(answer.len().div_ceil(length), Vec::new);
        for (task, part) in tasks.iter_mut().zip(answer.chunks_mut(length)) {
            task.push(part);
        }
    }
    tasks
}
