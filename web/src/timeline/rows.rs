//! Which lanes there are: pods by revision, with like pods folded where there are many.

use std::collections::BTreeMap;

use hpalab_lab::Run;
use hpalab_lab::model::Time;
use hpalab_lab::model::pod::PodName;
use hpalab_lab::model::sorting::Sorting;
use hpalab_lab::sim::lanes::Span;

/// With more lanes than this, neighbours with the same life share one.
const FOLD_ABOVE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Revision {
        revision: u32,
        pods: usize,
    },
    /// `count` pods, of which `id` is the first.
    Pods {
        id: u32,
        count: usize,
    },
}

/// The pods that exist at some time in `during`. A fold is opened by naming its first pod in `unfolded`.
pub fn rows(run: &Run, lanes: &[Vec<Span>], [from, until]: [Time; 2], unfolded: &[PodName]) -> Vec<Row> {
    let (names, scenario) = (&run.trace.pods, &run.setup.scenario);
    let mut revisions: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for (id, lane) in (0..).zip(lanes) {
        if lane
            .first()
            .zip(lane.last())
            .is_some_and(|(first, last)| first.from <= until && last.until >= from)
        {
            revisions.entry(names[id as usize].revision).or_default().push(id);
        }
    }
    let folds = revisions.values().map(Vec::len).sum::<usize>() > FOLD_ABOVE && scenario.table.is_none();
    let mut named: Vec<PodName> = scenario
        .events
        .iter()
        .filter_map(|event| event.action.pod())
        .chain(scenario.pods.keys().copied())
        .collect();
    named.shared_sort();
    let is_plain = |id: &u32| named.binary_search(&names[*id as usize]).is_err();
    let are_alike =
        |a: &u32, b: &u32| folds && lanes[*a as usize] == lanes[*b as usize] && is_plain(a) && is_plain(b);

    let mut rows = Vec::new();
    for (revision, ids) in &revisions {
        if names.iter().any(|name| name.revision != 1) {
            rows.push(Row::Revision { revision: *revision, pods: ids.len() });
        }
        for alike in ids.chunk_by(are_alike) {
            match unfolded.contains(&names[alike[0] as usize]) {
                true => rows.extend(alike.iter().map(|&id| Row::Pods { id, count: 1 })),
                false => rows.push(Row::Pods { id: alike[0], count: alike.len() }),
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_of_like_pods_take_a_few_rows() {
        let text = "apiVersion: hpalab/v1\nkind: Scenario\nspec:\n  initialReplicas: 5000\n  events: [{at: 1m, type: Crash, pod: web-1-7}]";
        let run = hpalab_lab::analyze_text(text, &Default::default()).run.unwrap();
        let (whole, lanes) =
            ([Time::ZERO, run.setup.scenario.duration], run.trace.lanes(run.setup.scenario.duration));
        let pods = |id, count| Row::Pods { id, count };
        assert_eq!(rows(&run, &lanes, whole, &[]), [pods(0, 6), pods(6, 1), pods(7, 4993)]);
        assert_eq!(rows(&run, &lanes, whole, &[PodName { revision: 1, ordinal: 1 }]).len(), 8);
    }
}
