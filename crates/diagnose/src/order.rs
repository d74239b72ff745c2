//! Which cause leads.

use crate::proof::Test;
use hpalab_model::sorting::Sorting;

/// By gain, except that a cause yields to a more particular one that overlaps it and gains nearly as much.
/// Two causes overlap if their gains add up to more than the `whole` problem.
pub fn leading_first(proven: Vec<Test>, whole: f64) -> Vec<Test> {
    let mut waiting = without_repeats(proven);
    waiting.shared_sort_by(|one, other| other.gain.total_cmp(&one.gain));
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let mut next = 0;
        while let Some(narrower) = waiting.iter().position(|other| yields_to(&waiting[next], other, whole)) {
            next = narrower;
        }
        ordered.push(waiting.remove(next));
    }
    ordered
}

fn yields_to(cause: &Test, other: &Test, whole: f64) -> bool {
    other.breadth() < cause.breadth()
        && other.gain >= cause.gain * cause.breadth().yields_at()
        && other.gain + cause.gain > whole
}

/// Events of one type are tried alone and all together. One is named if it alone accounts for them all.
fn without_repeats(mut proven: Vec<Test>) -> Vec<Test> {
    let is_among = |one: &Test, all: &Test| match (&one.suspects[..], &all.suspects[..]) {
        ([one], [all]) => {
            one.code == all.code
                && one != all
                && one.changes.iter().all(|change| all.changes.contains(change))
        }
        _ => false,
    };
    let is_accounted_for = |all: &Test| {
        proven
            .iter()
            .filter(|one| is_among(one, all) && one.gain >= all.gain * all.breadth().yields_at())
            .count()
            == 1
    };
    let is_repeat = |test: &Test| {
        is_accounted_for(test) || proven.iter().any(|all| is_among(test, all) && !is_accounted_for(all))
    };
    let mut repeats = proven.iter().map(is_repeat).collect::<Vec<_>>().into_iter();
    proven.retain(|_| repeats.next() == Some(false));
    proven
}
