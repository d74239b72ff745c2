//! What the controller can see of the cluster at one sync.

use hpalab_model::Time;
use hpalab_model::hpa::Source;
use hpalab_model::pod::PodSpec;
pub use hpalab_model::snapshot::{Phase, ReadyCondition, Sample, Scale};

use super::Failure;

pub trait Observed {
    fn scale(&self) -> Scale;

    /// Every pod that the scale's selector matches.
    fn pods(&self) -> impl Iterator<Item = Pod<'_>>;

    /// Adds a sample for each of [`Observed::pods`], in order. `metric` is the source's place in the spec.
    /// The samples are complete after [`Failure::ContainerNotInSamples`] too, which newer versions pass over.
    fn pod_samples(
        &self,
        metric: usize,
        source: &Source,
        samples: &mut Vec<Option<Sample>>,
    ) -> Result<(), Failure>;

    /// The value of an Object metric or the sum of an External one, in thousandths.
    fn total(&self, metric: usize, source: &Source) -> Option<i64>;
}

/// One pod, or `count` pods that the controller cannot tell apart.
#[derive(Clone, Copy, Debug)]
pub struct Pod<'a> {
    /// The caller's own handle, given back in rows and failures.
    pub id: u32,
    pub count: i32,
    pub phase: Phase,
    pub deleting: bool,
    pub start_time: Option<Time>,
    pub ready: Option<ReadyCondition>,
    pub spec: &'a PodSpec,
}
