//! What Prometheus is asked of one workload, and what it answers. The names are those of cAdvisor and
//! kube-state-metrics.

use std::collections::BTreeMap;

use hpalab_calendar::write_date;
use hpalab_messages::Message;
use hpalab_model::Time;
use hpalab_traffic::Selectors;

use crate::{Subject, words};

pub(crate) const HOUR: Time = Time::hours(1);
const MINUTE: Time = Time::minutes(1);
/// A week of minutes. Prometheus answers at most 11,000 points a series.
const MOST_POINTS: i64 = 10_080;
/// Every pod of a range is looked at in each step, so a short range is much less work for the server.
const LONGEST_RANGE: Time = Time::hours(24);
/// A pod that was Ready later than this had restarted, or waited for something else.
const LONGEST_START_UP: Time = Time::minutes(30);

/// From the Unix epoch, in whole steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub from: Time,
    pub until: Time,
    pub step: Time,
}

impl Period {
    pub fn new(until: Time, length: Time) -> Result<Self, Message> {
        if !(HOUR..=hpalab_input::scenario::MAX_DURATION).contains(&length) {
            return Err(words::bad_length());
        }
        let (step, until) = (Time(length.0 / MOST_POINTS).round_up_to(MINUTE), Time(until.0 / 1000 * 1000));
        Ok(Self { from: until - step * (length.0 / step.0), until, step })
    }

    pub fn length(self) -> Time {
        self.until - self.from
    }

    /// A rate needs two samples, and one scrape in a minute may be late or lost.
    pub(crate) fn rate_window(self) -> Time {
        self.step.max(MINUTE * 3)
    }

    /// In RFC 3339.
    pub fn ends(self) -> [String; 2] {
        [self.from, self.until].map(|time| {
            let date = write_date(time).replace(' ', "T");
            format!("{date}{}Z", if date.matches(':').count() == 1 { ":00" } else { "" })
        })
    }
}

/// Both ends are evaluated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub start: Time,
    pub end: Time,
    pub step: Time,
}

type Labels = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub series: Vec<(Labels, Vec<(Time, f64)>)>,
    /// The server's own words, where a part of the data may be missing.
    pub warnings: Vec<String>,
}

/// Prometheus' `query_range`.
pub trait Source {
    fn query_range(&self, query: &str, range: Range) -> Result<Reply, Message>;
}

/// One value at the end of each step, and NaN for a gap.
pub(crate) type Values = Vec<f64>;
/// By container. A series of no container is under the empty name.
pub(crate) type ByContainer = BTreeMap<String, Values>;

#[derive(Clone, Debug)]
pub struct History {
    pub(crate) period: Period,
    pub(crate) replicas: Values,
    /// Cores over all pods.
    pub(crate) cpu: ByContainer,
    /// The share of CFS periods.
    pub(crate) throttled: ByContainer,
    /// By the name of the series that each becomes.
    pub(crate) outside: BTreeMap<String, Values>,
    /// The rest is by the hour. Memory is of one pod, and its growth is in bytes a second.
    pub(crate) peak_memory: ByContainer,
    pub(crate) mean_memory: ByContainer,
    pub(crate) memory_growth: ByContainer,
    pub(crate) oom_kills: ByContainer,
    pub(crate) cpu_requests: ByContainer,
    pub(crate) memory_requests: ByContainer,
    /// The share of the time in which the HPA could not read its metrics.
    pub(crate) failing: Values,
    /// Seconds from a pod's creation until it was Ready.
    pub(crate) start_up: Values,
    pub(crate) warnings: Vec<String>,
}

struct Fetcher<'a> {
    source: &'a dyn Source,
    period: Period,
    warnings: Vec<String>,
}

impl Fetcher<'_> {
    fn by_container(&mut self, query: &str, step: Time) -> Result<ByContainer, Message> {
        // The last step ends with the period.
        let count = self.period.length().0 / step.0;
        let first = self.period.until - step * (count - 1);
        let (mut found, per_range) =
            (ByContainer::new(), if step < HOUR { LONGEST_RANGE.0 / step.0 } else { count });
        for index in (0..count).step_by(per_range as usize) {
            let (start, end) = (first + step * index, first + step * ((index + per_range).min(count) - 1));
            let reply = self.source.query_range(query, Range { start, end, step })?;
            for warning in reply.warnings {
                self.warnings.extend(Some(warning).filter(|warning| !self.warnings.contains(warning)));
            }
            for (mut labels, samples) in reply.series {
                let values = found.entry(labels.remove("container").unwrap_or_default());
                let values = values.or_insert_with(|| vec![f64::NAN; count as usize]);
                // A caching front end moves the range to a multiple of its step.
                for (at, value) in samples.into_iter().filter(|(_, value)| value.is_finite()) {
                    let place = usize::try_from(((at - first).0 + step.0 / 2).div_euclid(step.0)).ok();
                    place.and_then(|place| values.get_mut(place)).into_iter().for_each(|slot| *slot = value);
                }
            }
        }
        Ok(found)
    }

    fn single(&mut self, query: &str, step: Time) -> Result<Values, Message> {
        Ok(self.by_container(query, step)?.into_values().next().unwrap_or_default())
    }
}

impl History {
    pub fn fetch(subject: &Subject, period: Period, source: &dyn Source) -> Result<Self, Message> {
        let mut fetcher = Fetcher { source, period, warnings: Vec::new() };
        let (selectors, step) = (&subject.selectors, period.step);
        let (Selectors { pods, containers, .. }, window) =
            (selectors, format!("{}s", period.rate_window().0 / 1000));
        let cpu = fetcher.by_container(&format!("sum by (container) {}", selectors.cpu(&window)), step)?;
        let replicas = fetcher.single(&selectors.replicas, step)?;
        let periods = |name| {
            format!("sum by (container) (rate(container_cpu_cfs_{name}_total{{{containers}}}[{window}]))")
        };
        let throttled = match subject.has_cpu_limit {
            true => fetcher
                .by_container(&format!("{} / {}", periods("throttled_periods"), periods("periods")), step)?,
            false => ByContainer::new(),
        };
        let outside =
            subject.outside.iter().map(|(name, query)| Ok((name.clone(), fetcher.single(query, step)?)));
        let outside = outside.collect::<Result<_, Message>>()?;

        let mut hourly = |query: String| fetcher.by_container(&query, HOUR);
        let memory = format!("container_memory_working_set_bytes{{{containers}}}[1h]");
        let request = |resource| {
            format!(
                r#"max by (container) (kube_pod_container_resource_requests{{{pods}, resource="{resource}"}})"#
            )
        };
        let oom_kills = hourly(format!(
            r#"sum by (container) (max by (pod, container) (increase(kube_pod_container_status_restarts_total{{{pods}}}[1h])) and on (pod, container) max_over_time(kube_pod_container_status_last_terminated_reason{{{pods}, reason="OOMKilled"}}[1h]) > 0)"#
        ))?;
        let first_of = |metric| format!("min by (pod) (min_over_time({metric}{{{pods}}}[1h]))");
        let (ready, created) = (first_of("kube_pod_status_ready_time"), first_of("kube_pod_created"));
        let start_up =
            hourly(format!("quantile(0.5, ({ready} - {created}) >= 0 < {})", LONGEST_START_UP.as_seconds()))?;
        let failing = selectors.hpa.as_ref().map(|hpa| {
            let condition = format!(r#"kube_horizontalpodautoscaler_status_condition{{{hpa}, condition="ScalingActive", status="false"}}"#);
            hourly(format!("max(avg_over_time({condition}[1h]))"))
        });
        let only = |series: ByContainer| series.into_values().next().unwrap_or_default();
        Ok(Self {
            failing: only(failing.transpose()?.unwrap_or_default()),
            start_up: only(start_up),
            peak_memory: hourly(format!("max by (container) (max_over_time({memory}))"))?,
            mean_memory: hourly(format!("avg by (container) (avg_over_time({memory}))"))?,
            memory_growth: match oom_kills.is_empty() {
                true => ByContainer::new(),
                false => hourly(format!("quantile by (container) (0.5, deriv({memory}))"))?,
            },
            cpu_requests: hourly(request("cpu"))?,
            memory_requests: hourly(request("memory"))?,
            oom_kills,
            period,
            replicas,
            cpu,
            throttled,
            outside,
            warnings: fetcher.warnings,
        })
    }
}
