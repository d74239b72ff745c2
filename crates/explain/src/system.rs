//! Where a System's requests fail, as facts of its trace.

use hpalab_messages::{Message, paste, system as words};
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use hpalab_model::system::{Callee, System};
use hpalab_sim::Trace;
use hpalab_sim::system::{CallRecord, SystemTrace};

use crate::format::percent;
use crate::symptoms::LEAST_DROPPED;

/// A place at which requests fail, and not one that only passes a failure on.
#[derive(Clone, Debug)]
pub struct Source {
    pub callee: Callee,
    /// Of the attempts there.
    pub percent: f64,
    pub sentence: Message,
}

/// The worst first.
pub fn sources(system: &System, trace: &SystemTrace) -> Vec<Source> {
    let share = |callee: Callee, part: fn(&CallRecord) -> f64| {
        let own = system.calls.iter().zip(&trace.calls).filter(|(call, _)| call.to == callee);
        let (part, all) = own.fold((0.0, 0.0), |(sum, all), (_, record)| {
            (sum + part(record), all + record.made + record.retried)
        });
        if all > 0.0 { 100.0 * part / all } else { 0.0 }
    };
    let of_workloads =
        system.members.iter().zip(&trace.workloads).enumerate().map(|(place, (member, own))| {
            let callee = Callee::Workload(place);
            match (own.summary.dropped_percent, share(callee, |record| record.timed_out)) {
                (dropped, late) if late > dropped => Source {
                    callee,
                    percent: late,
                    sentence: words::calls_timed_out(&member.name, percent(late)),
                },
                (dropped, _) => Source {
                    callee,
                    percent: dropped,
                    sentence: words::callee_dropped(&member.name, percent(dropped)),
                },
            }
        });
    let of_dependencies = system.dependencies.iter().zip(&trace.connections).enumerate().filter_map(
        |(place, (dependency, wanted))| {
            let (callee, most) =
                (Callee::Dependency(place), wanted.0.iter().map(|(_, wanted)| *wanted).max()?);
            let sentence = words::connections_ran_out(&dependency.name, most, dependency.max_connections?);
            Some(Source { callee, percent: share(callee, |record| record.failed), sentence })
        },
    );
    let mut sources: Vec<Source> =
        of_workloads.chain(of_dependencies).filter(|source| source.percent > 0.0).collect();
    sources.shared_sort_by(|one, other| other.percent.total_cmp(&one.percent));
    sources
}

/// What the users lost, and where. `None` outside a System, and where they lost nothing.
pub fn failures(setup: &Setup, trace: &Trace) -> Option<Message> {
    let (system, whole) = setup.system.as_ref().zip(trace.system.as_deref())?;
    let share = Some(whole.summary.dropped_percent).filter(|share| *share >= LEAST_DROPPED).map(percent)?;
    let mut entries = (0..whole.services.len()).filter(|place| whole.services[*place].users_offered > 0.0);
    let only_entry = entries.next().filter(|_| entries.next().is_none());
    let lost = only_entry.map_or_else(
        || words::users_failed(&share),
        |place| words::users_of_failed(&system.members[place].name, &share),
    );
    let worst = sources(system, whole)
        .into_iter()
        .next()
        .filter(|source| Some(source.callee) != only_entry.map(Callee::Workload));
    Some(worst.map(|source| source.sentence).into_iter().fold(lost, paste::then))
}
