//! Every job that a worker can be given.

use crate::workers::{Entry, entry};
use crate::{api, cause, cluster, guesses, runs, sharing, situations, why, workloads};

pub fn all() -> Vec<Entry> {
    [
        entry::<runs::Simulate>(),
        entry::<runs::Inspect>(),
        entry::<runs::InspectNodes>(),
        entry::<cause::FindCauses>(),
        entry::<cluster::ListWorkloads>(),
        entry::<api::FindRest>(),
        entry::<guesses::FindGuess>(),
        entry::<sharing::WriteReview>(),
        entry::<situations::CheckSituations>(),
        entry::<why::Compare>(),
        entry::<workloads::FindErrors>(),
    ]
    .into_iter()
    .chain(crate::tuner::jobs::all())
    .chain(crate::fix::jobs::all())
    .collect()
}
