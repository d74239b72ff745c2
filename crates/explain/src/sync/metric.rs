//! The stages of one metric, from its samples to its proposal.

use hpalab_controllers::hpa::wording::Names;
use hpalab_controllers::hpa::{Failure, Ignored, PodClass, PodRow, Proposal, Reading, Rule, Unready};
use hpalab_messages::{Message, why};
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::snapshot::SnapshotPod;
use hpalab_model::{Setting, Time};

use super::{Stage, StageKind, Sync};
use crate::format::{self, before_ceiling, decimal};

impl Sync {
    pub(super) fn metric_stages(&self, index: usize) -> Vec<Stage> {
        let (metric, decision) = (&self.spec.metrics[index], &self.decision().metrics()[index]);
        let (mut stages, unready) = (Vec::new(), self.counted_though_unready(metric, &decision.pods));
        if !decision.pods.is_empty() {
            let mut classes = classes(&decision.pods);
            classes.lines.extend(unready.clone());
            stages.extend([self.samples(&decision.pods), classes]);
        }
        match &decision.result {
            Ok(proposal) => {
                stages.push(average(metric, &proposal.first));
                if metric.source.is_per_pod() {
                    stages.push(fill_in(metric, proposal, &decision.pods, unready));
                }
                stages.push(self.ratio(metric, proposal));
                stages.push(self.proposal_stage(metric, proposal).led_by(Setting::Target(index)));
            }
            Err(failure) => {
                let line = why::proposal_failed(self.failure(metric, *failure));
                let setting = match (*failure, metric.source.resource()) {
                    (Failure::MissingRequest { container, .. }, Some(Resource::Cpu)) => {
                        Setting::CpuRequest(container)
                    }
                    (Failure::MissingRequest { container, .. }, _) => Setting::MemoryRequest(container),
                    _ => Setting::Target(index),
                };
                stages.push(Stage::new(StageKind::Proposal, "✕", line).led_by(setting));
            }
        }
        stages.into_iter().map(|stage| Stage { metric: Some(index), ..stage }).collect()
    }

    /// A pod's class is not its Ready condition. `rows` has one for each pod of the snapshot.
    fn counted_though_unready(&self, metric: &Metric, rows: &[PodRow]) -> Option<Message> {
        let is_unready = |pod: &SnapshotPod| pod.ready.is_some_and(|ready| ready.status == Some(false));
        let pods = rows.iter().zip(&self.snapshot.pods);
        let count = pods.filter(|(row, pod)| row.class == PodClass::Ready && is_unready(pod)).count();
        (count > 0).then(|| match metric.source.resource() {
            Some(Resource::Cpu) => why::unready_counts_for_cpu(count),
            _ => why::unready_counts(count),
        })
    }

    fn samples(&self, rows: &[PodRow]) -> Stage {
        let samples = rows.iter().filter_map(|row| row.sample);
        let count = samples.clone().count() as i32;
        let ages = samples.clone().map(|sample| self.at() - sample.timestamp);
        let line = match (span(ages.clone()), span(samples.map(|sample| sample.window))) {
            (Some(age), Some(window)) => why::samples(count, rows.len(), age, window),
            _ => why::no_samples(rows.len()),
        };
        let stage = Stage::new(StageKind::Samples, format!("{count}/{}", rows.len()), line);
        let oldest = ages.max().unwrap_or_default();
        stage
            .figure("samples", count)
            .figure("oldestSeconds", oldest.as_seconds())
            .led_by(Setting::MetricsResolution)
    }

    fn ratio(&self, metric: &Metric, proposal: &Proposal) -> Stage {
        let (reading, tolerance) = (proposal.last(), self.decision().tolerance);
        let (value, target) = (format::reading(metric, reading.value), format::target(metric));
        let (low, high) = (decimal(1.0 - tolerance.down, 3), decimal(1.0 + tolerance.up, 3));
        let ratio = decimal(reading.ratio, 3);
        let is_within = tolerance.contains(reading.ratio);
        let line = match is_within {
            _ if !reading.ratio.is_finite() => why::ratio_of_none(),
            true => why::ratio_within(value, target, &ratio, &low, &high),
            false => why::ratio_outside(value, target, &ratio, &low, &high),
        };
        let mut stage = Stage::new(StageKind::Ratio, &ratio, line);
        if !is_within && (ratio == low || ratio == high) {
            stage.lines.push(why::ratio_on_edge(reading.ratio));
        }
        (stage.figure("ratio", reading.ratio).figure("target", metric.target.amount() as f64))
            .figure("toleranceDown", tolerance.down)
            .figure("toleranceUp", tolerance.up)
            .led_by(self.tolerance_setting(reading.ratio))
    }

    fn proposal_stage(&self, metric: &Metric, proposal: &Proposal) -> Stage {
        let (reading, replicas, current) = (proposal.last(), proposal.replicas, self.decision().scale.spec);
        let (value, target) = (format::reading(metric, reading.value), format::target(metric));
        let stage = |line| Stage::new(StageKind::Proposal, replicas, line).figure("replicas", replicas);
        match proposal.rule {
            Rule::WithinTolerance => stage(why::proposal_keeps(replicas)),
            Rule::WithinToleranceOfStatus if replicas == current => stage(why::proposal_keeps(replicas)),
            Rule::WithinToleranceOfStatus => stage(why::proposal_takes_status(replicas, current)),
            Rule::Reversed => stage(why::proposal_reversed(replicas)),
            Rule::Guarded { replicas: against } => stage(why::proposal_guarded(against, replicas)),
            Rule::ValueOverTarget => {
                let exact = before_ceiling(reading.sum as f64 / metric.target.amount() as f64);
                stage(why::proposal_by_total(format::reading(metric, reading.sum), target, exact, replicas))
            }
            Rule::Ratio { pods } => {
                let exact = before_ceiling(reading.ratio * f64::from(pods));
                let mut stage = stage(why::proposal_by_ratio(pods, value, target, exact, replicas));
                let (others, unready) = (self.other_pods(), self.ready_of_all(metric, proposal));
                stage.lines.extend(unready.map(|(ready, all)| why::only_ready_count(ready, all)));
                stage.lines.extend((others > 0 && unready.is_none()).then(|| why::others_count(others)));
                if pods - others > current {
                    stage.lines.push(why::surge_counts(pods, current));
                }
                stage.figure("pods", pods)
            }
        }
    }

    pub(super) fn failure(&self, metric: &Metric, failure: Failure) -> Message {
        match (failure, &metric.source) {
            (Failure::Unavailable, _) => why::failure_unavailable(),
            (Failure::NoSamples, _) => why::failure_no_samples(),
            (Failure::NoPods, _) => why::failure_no_pods(),
            (Failure::NoReadySamples, Source::Resource { container: Some(container), .. })
                if self
                    .snapshot
                    .pods
                    .iter()
                    .all(|pod| pod.spec.containers.iter().all(|other| other.name != *container)) =>
            {
                why::failure_no_container(container, self.snapshot.pods.first().map_or("", |pod| &pod.name))
            }
            (Failure::NoReadySamples, _) => why::failure_no_ready_samples(),
            (
                Failure::ContainerNotInSamples { pod } | Failure::ContainerNotInPod { pod },
                Source::Resource { container: Some(container), .. },
            ) => why::failure_no_container(container, self.snapshot.pod(pod)),
            (Failure::ContainerNotInSamples { .. } | Failure::ContainerNotInPod { .. }, _) => {
                why::failure_no_samples()
            }
            (Failure::MissingRequest { pod, container }, source) => {
                why::failure_no_request(self.snapshot.container(pod, container), source.name())
            }
            (Failure::ZeroRequests, _) => why::failure_zero_requests(),
            (Failure::MismatchedTarget, _) => why::failure_mismatched(),
        }
    }
}

/// `8s`, or `8s–23s`.
fn span(times: impl Iterator<Item = Time> + Clone) -> Option<String> {
    let (least, most) = (times.clone().min()?, times.max()?);
    Some(if least == most { least.to_string() } else { format!("{least}–{most}") })
}

/// The distinct values among the rows, each with its number of pods.
fn count_pods_by<T: PartialEq>(rows: &[PodRow], value: impl Fn(&PodRow) -> Option<T>) -> Vec<(T, i32)> {
    let mut counts: Vec<(T, i32)> = Vec::new();
    for (value, row) in rows.iter().filter_map(|row| Some((value(row)?, row))) {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += row.count,
            None => counts.push((value, row.count)),
        }
    }
    counts
}

fn classes(rows: &[PodRow]) -> Stage {
    let counts = count_pods_by(rows, |row| Some(row.class));
    let count = |is: fn(&PodClass) -> bool| {
        counts.iter().filter(|(class, _)| is(class)).map(|(_, count)| count).sum::<i32>()
    };
    let ready = count(|class| *class == PodClass::Ready);
    let mut stage =
        Stage::new(StageKind::Classes, format!("{ready}/{}", rows.len()), why::class_ready_reason())
            .figure("ready", ready)
            .figure("missing", count(|class| *class == PodClass::Missing))
            .figure("unready", count(|class| matches!(class, PodClass::Unready(_))))
            .figure("ignored", count(|class| matches!(class, PodClass::Ignored(_))));
    stage.lines = counts
        .iter()
        .map(|(class, count)| why::class_count(count, class_name(*class), class_reason(*class)))
        .collect();
    if rows.iter().any(|row| matches!(row.class, PodClass::Ignored(_)) && row.counted.is_some()) {
        stage.lines.push(why::ignored_samples_count());
    }
    stage.setting = counts.iter().find_map(|(class, _)| match class {
        PodClass::Unready(Unready::Initializing | Unready::SampleTooEarly) => {
            Some(Setting::CpuInitializationPeriod)
        }
        PodClass::Unready(Unready::NeverReady) => Some(Setting::InitialReadinessDelay),
        PodClass::Ignored(Ignored::WhatIfYoung) => Some(Setting::WhatIfIgnoreFirst),
        PodClass::Ignored(Ignored::WhatIfNoSample) => Some(Setting::WhatIfMissingPods),
        _ => None,
    });
    stage
}

pub fn class_name(class: PodClass) -> Message {
    match class {
        PodClass::Ready => why::class_ready(),
        PodClass::Missing => why::class_missing(),
        PodClass::Unready(_) => why::class_unready(),
        PodClass::Ignored(_) => why::class_ignored(),
    }
}

pub fn class_reason(class: PodClass) -> Message {
    match class {
        PodClass::Ready => why::class_ready_reason(),
        PodClass::Missing => why::class_missing_reason(),
        PodClass::Unready(Unready::Pending) => why::class_pending(),
        PodClass::Unready(Unready::NoStatus) => why::class_no_status(),
        PodClass::Unready(Unready::Initializing) => why::class_initializing(),
        PodClass::Unready(Unready::SampleTooEarly) => why::class_sample_too_early(),
        PodClass::Unready(Unready::NeverReady) => why::class_never_ready(),
        PodClass::Ignored(Ignored::Deleting) => why::class_deleting(),
        PodClass::Ignored(Ignored::Failed) => why::class_failed(),
        PodClass::Ignored(Ignored::WhatIfYoung) => why::class_what_if_young(),
        PodClass::Ignored(Ignored::WhatIfNoSample) => why::class_what_if_no_sample(),
    }
}

fn averaging(kind: StageKind, metric: &Metric, reading: &Reading) -> Stage {
    let amount = |milli: i64| format::amount(&metric.source, milli as f64 / 1000.0);
    let (sum, value) = (amount(reading.sum), format::reading(metric, reading.value));
    let line = match metric.target {
        Target::Utilization(_) => {
            why::average_utilization(reading.pods, sum, amount(reading.requests), &value)
        }
        Target::AverageValue(_) if metric.source.is_per_pod() => {
            why::average_value(sum, reading.pods, &value)
        }
        Target::AverageValue(_) if reading.pods == 0 => why::average_of_none(sum),
        Target::AverageValue(_) => why::average_of_total(sum, reading.pods, &value),
        Target::Value(_) | Target::Mismatched => why::total(&value),
    };
    (Stage::new(kind, value, line)
        .figure("sum", reading.sum as f64)
        .figure("requests", reading.requests as f64))
    .figure("pods", reading.pods)
    .figure("value", reading.value as f64)
}

fn average(metric: &Metric, reading: &Reading) -> Stage {
    let stage = averaging(StageKind::Average, metric, reading);
    match (metric.target, &metric.source) {
        (Target::Utilization(_), Source::Resource { resource, container: None }) => {
            stage.led_by(if *resource == Resource::Cpu {
                Setting::CpuRequest(0)
            } else {
                Setting::MemoryRequest(0)
            })
        }
        _ => stage,
    }
}

fn fill_in(metric: &Metric, proposal: &Proposal, rows: &[PodRow], counted_unready: Option<Message>) -> Stage {
    let Some(second) = &proposal.second else {
        let any_unready = rows.iter().any(|row| matches!(row.class, PodClass::Unready(_)));
        let line = match counted_unready {
            _ if any_unready => why::fill_leaves_unready(),
            Some(_) => why::fill_none_set_aside(),
            None => why::fill_not_needed(),
        };
        let mut stage = Stage::new(StageKind::FillIn, "–", line);
        stage.lines.extend(counted_unready);
        return stage;
    };
    let stand_in = |row: &PodRow| match (row.filled?, metric.target) {
        (filled, Target::Utilization(_)) if row.request > 0 => {
            Some(decimal(filled as f64 * 100.0 / row.request as f64, 0) + "%")
        }
        (filled, _) => Some(format::reading(metric, filled)),
    };
    let mut stage = averaging(StageKind::FillIn, metric, second);
    let reasons =
        count_pods_by(rows, stand_in).into_iter().map(|(value, pods)| match proposal.first.ratio > 1.0 {
            true => why::fill_above_target(pods, value),
            false => why::fill_below_target(pods, value),
        });
    stage.lines.splice(0..0, reasons);
    if rows.iter().all(|row| row.filled.is_none()) {
        stage.lines = vec![why::fill_on_target()];
    }
    stage
}
