//! The cost of a run, in words.

use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;

/// What the run costs, where the scenario has prices or nodes.
pub fn bill(setup: &Setup, trace: &Trace) -> Option<String> {
    let scenario = &setup.scenario;
    let prices = scenario.prices.clone().or(scenario.nodes.as_ref().map(|_| Default::default()))?;
    Some(crate::format::money(&prices.currency, trace.bill()))
}
