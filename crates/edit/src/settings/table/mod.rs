//! The rows. Each list is one run of controls on the page, in its order.

pub(crate) mod app;
pub(crate) mod autoscaler;
pub(crate) mod cluster;
pub(crate) mod containers;
pub(crate) mod demand;
pub(crate) mod keda;
pub(crate) mod load;
pub(crate) mod nodes;
pub(crate) mod rollout;
pub(crate) mod schedules;
pub(crate) mod system;

use super::Row;

const LISTS: &[&[Row]] = &[
    autoscaler::TARGETS_AND_BOUNDS,
    autoscaler::SCALE_UP,
    autoscaler::SCALE_DOWN,
    autoscaler::FLAGS,
    keda::TARGETS_AND_BOUNDS,
    keda::SCALED_OBJECT,
    schedules::TIMES,
    schedules::JOB_SIZES,
    containers::RESOURCES,
    containers::START_UP,
    rollout::STRATEGY,
    rollout::REVISIONS,
    rollout::CANARY_STEPS,
    load::SHAPE,
    load::SCALE,
    load::RUN,
    app::BOOT,
    app::USAGE,
    app::SINGLE_PODS,
    demand::QUEUE_AND_CLIENTS,
    nodes::NODES,
    nodes::PRICES,
    nodes::KARPENTER,
    containers::VPA,
    system::CALLS,
    system::DEPENDENCIES,
    system::PRIORITY,
    cluster::CONTROLLER,
    cluster::METRICS,
    cluster::WHAT_IFS,
];

pub(crate) fn rows() -> impl Iterator<Item = &'static Row> {
    LISTS.iter().copied().flatten()
}

/// What every file of rows uses.
mod prelude {
    pub use hpalab_messages::{control as words, field as about};
    pub use hpalab_model::Setting;
    pub use hpalab_model::scenario::Setup;

    pub(super) use super::super::access::{Access, Numeric, access, model, variant_field};
    pub(super) use super::super::row::{OFF_OR_ON, setting, setting_labelled_by};
    pub(super) use super::super::{Knob, Parent, Row, TrialValues};
    pub(super) use crate::controls::{Input, Slider, Unit, range_around};
    pub(super) use crate::fields::{AMOUNT, COUNT, QUANTITY, SWITCH, ValueType};
}
