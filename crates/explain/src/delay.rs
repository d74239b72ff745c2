//! Where the time went between a step in the load and enough ready pods.

use hpalab_messages::{Message, why};
use hpalab_model::curve::{Curve, Noise, Point};
use hpalab_model::scenario::Setup;
use hpalab_model::{Setting, Time, hpa::Direction};
use hpalab_sim::Trace;

use crate::scalers::{Interval, intervened};
use hpalab_sim::polyline::Polyline;

/// A rise counts as a step if it is at least this large and at most this slow.
const LEAST_FACTOR: f64 = 1.2;
const LONGEST_RISE: Time = Time::minutes(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadStep {
    pub at: Time,
    pub from: f64,
    pub to: f64,
    /// When the load next falls, or the run ends.
    pub lasts_until: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delay {
    pub step: LoadStep,
    /// The ready pods that were enough.
    pub pods: i32,
    /// Whether "enough" is to serve the load. If not, it is the count that the HPA went on to ask for.
    pub serves_load: bool,
    /// In the order of [`Part::ALL`]. With `for_a_node` they add up to the whole delay.
    pub parts: [Time; 7],
    /// `None` where the scenario has no nodes.
    pub for_a_node: Option<Time>,
}

/// One stretch of a delay.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    /// Its stable name for programs.
    pub name: &'static str,
    pub label: Message,
    /// The value that has most say in it.
    pub setting: Setting,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    MetricLag,
    SyncWait,
    Window,
    Policy,
    Pull,
    Boot,
    Probe,
}

impl Part {
    pub const ALL: [Self; 7] =
        [Self::MetricLag, Self::SyncWait, Self::Window, Self::Policy, Self::Pull, Self::Boot, Self::Probe];

    /// Its stable name for programs, its name for people, and the value that has most say in it.
    pub fn describe(self) -> (&'static str, Message, Setting) {
        match self {
            Self::MetricLag => ("metricLag", why::part_metric_lag(), Setting::MetricsResolution),
            Self::SyncWait => ("syncWait", why::part_sync_wait(), Setting::SyncPeriod),
            Self::Window => ("window", why::part_window(), Setting::Window(Direction::Up)),
            Self::Policy => ("policy", why::part_policy(), Setting::PolicyValue(Direction::Up, 0)),
            Self::Pull => ("pull", why::part_pull(), Setting::PullTime),
            Self::Boot => ("boot", why::part_boot(), Setting::BootTime),
            Self::Probe => ("probe", why::part_probe(), Setting::ProbeDelay(0)),
        }
    }
}

/// The sharp rises of the load, without its noise.
pub fn load_steps(setup: &Setup) -> Vec<LoadStep> {
    let end = setup.scenario.duration;
    let smooth = Curve { noise: Noise::default(), ..setup.scenario.load.clone() };
    let line = Polyline::new(&smooth, end, "load");
    let mut steps: Vec<LoadStep> = Vec::new();
    for rise in line.knots().chunk_by(|a, b| b.value > a.value) {
        let (first, last): (Point, Point) = (rise[0], rise[rise.len() - 1]);
        if let Some(step) = steps.last_mut().filter(|step| step.lasts_until == end && first.value < step.to) {
            step.lasts_until = first.at.min(end);
        }
        let is_sharp = last.value > first.value * LEAST_FACTOR && last.at - first.at <= LONGEST_RISE;
        if is_sharp && first.at < end && setup.scenario.table.is_none() {
            if let Some(previous) = steps.last_mut() {
                previous.lasts_until = previous.lasts_until.min(first.at);
            }
            steps.push(LoadStep { at: first.at, from: first.value, to: last.value, lasts_until: end });
        }
    }
    steps
}

impl Delay {
    /// `None` where the HPA added nothing, or what it added was not ready while the step lasted.
    pub fn of(step: LoadStep, setup: &Setup, trace: &Trace) -> Option<Self> {
        let (ready_at, serves_load) = enough_at(step, trace)?;
        let pods = trace.counts_at(ready_at).ready;
        let for_a_node = setup.scenario.nodes.as_ref().map(|_| Time::ZERO);
        let mut delay = Self { step, pods, serves_load, parts: [Time::ZERO; 7], for_a_node };
        let start_up = setup.scenario.app.pull_time + setup.ready_after().unwrap_or(Time::NEVER);
        let first = trace.syncs.partition_point(|sync| sync.at <= step.at);
        let asked = first + trace.syncs[first..].iter().position(|sync| sync.desired >= pods)?;
        if trace.counts_at(step.at).desired >= pods || trace.syncs[asked].at > ready_at {
            return None;
        }
        // The parts are those of an HPA that was free to act.
        if intervened(setup, trace, Interval { from: step.at, until: ready_at }) {
            return None;
        }

        // Each wait between syncs is put down to what held the earlier one short of enough pods.
        let (mut from, mut last_rise) = (step.at, None);
        for index in first..=asked {
            let (until, earlier) = (trace.syncs[index].at, trace.syncs[first..index].last());
            match earlier.and_then(|sync| sync.recommended) {
                Some((_, stabilized)) if stabilized >= pods => delay.add(Part::Policy, until - from),
                Some((recommended, _)) if recommended >= pods => delay.add(Part::Window, until - from),
                _ => {
                    let is_waiting_for_pods = earlier.is_some_and(|sync| sync.desired == sync.current);
                    if let Some(created) = last_rise.filter(|_| is_waiting_for_pods) {
                        let placed = placed_by(created, trace).min(until);
                        let ready = (placed + start_up).clamp(from, until);
                        delay.add_start_up(setup, placed, from, ready);
                        from = ready;
                    }
                    let sees_need =
                        trace.syncs[index].recommended.is_some_and(|(recommended, _)| recommended >= pods);
                    let scraped = if sees_need { last_scrape_before(until, setup).max(from) } else { until };
                    delay.add(Part::MetricLag, scraped - from);
                    delay.add(Part::SyncWait, until - scraped);
                }
            }
            if trace.syncs[index].desired > trace.syncs[index].current {
                last_rise = Some(until);
            }
            from = until;
        }
        delay.add_start_up(setup, placed_by(from, trace).min(ready_at - start_up).max(from), from, ready_at);
        Some(delay)
    }

    pub fn total(&self) -> Time {
        self.parts.iter().fold(self.for_a_node.unwrap_or_default(), |sum, part| sum + *part)
    }

    /// In the order in which they come.
    pub fn waits(&self) -> Vec<Wait> {
        let of_part = |part: Part| {
            let (name, label, setting) = part.describe();
            Wait { name, label, setting, time: self.parts[part as usize] }
        };
        let mut waits = Vec::from(Part::ALL.map(of_part));
        if let Some(time) = self.for_a_node {
            let setting = Setting::PoolMin(0);
            waits.insert(Part::Pull as usize, Wait { name: "node", label: why::part_node(), setting, time });
        }
        waits
    }

    pub fn longest_wait(&self) -> Wait {
        let mut waits = self.waits();
        let longest = (0..waits.len()).max_by_key(|place| waits[*place].time);
        waits.swap_remove(longest.unwrap_or(0))
    }

    /// Leaves the wait for a node out.
    pub fn longest_part(&self) -> Part {
        Part::ALL.into_iter().max_by_key(|part| self.parts[*part as usize]).unwrap_or(Part::MetricLag)
    }

    pub fn sentence(&self) -> Message {
        let [from, to] = [self.step.from, self.step.to].map(crate::format::brief);
        let enough =
            if self.serves_load { why::enough_to_serve(self.pods) } else { why::enough_as_asked(self.pods) };
        why::delay(self.step.at.clock(), from, to, enough, self.total())
    }

    fn add(&mut self, part: Part, time: Time) {
        self.parts[part as usize] += time;
    }

    /// Splits the time from `from` to `until` by what a pod that got its node at `placed` was doing.
    fn add_start_up(&mut self, setup: &Setup, placed: Time, from: Time, until: Time) {
        let app = &setup.scenario.app;
        let [placed, pulled, booted] = [Time::ZERO, app.pull_time, app.pull_time + setup.boot_time()]
            .map(|age| (placed + age).clamp(from, until));
        self.for_a_node = self.for_a_node.map(|time| time + (placed - from));
        self.add(Part::Pull, pulled - placed);
        self.add(Part::Boot, booted - pulled);
        self.add(Part::Probe, until - booted);
    }
}

/// When capacity covered the new load, or, if it never fell short, when the HPA's pods were all ready.
fn enough_at(step: LoadStep, trace: &Trace) -> Option<(Time, bool)> {
    let levels = &trace.levels;
    let start = levels.at.partition_point(|at| *at <= step.at).saturating_sub(1);
    let covers = |index: &usize| levels.capacity[*index] >= step.to as f32;
    if !covers(&start) {
        let index = (start..levels.at.len())
            .take_while(|index| levels.at[*index] <= step.lasts_until)
            .find(covers)?;
        return Some((levels.at[index], true));
    }
    let during = trace.counts.iter().filter(|counts| (step.at..step.lasts_until).contains(&counts.at));
    let most = during.clone().map(|counts| counts.desired).max()?;
    Some((during.clone().find(|counts| counts.desired == most && counts.ready >= most)?.at, false))
}

/// When the pods made at `created` all had a node.
fn placed_by(created: Time, trace: &Trace) -> Time {
    let counts = &trace.node_counts
        [trace.node_counts.partition_point(|counts| counts.at <= created).saturating_sub(1)..];
    match counts.iter().find(|counts| counts.pending_pods == 0) {
        None if !counts.is_empty() => Time::NEVER,
        found => found.map_or(created, |counts| counts.at.max(created)),
    }
}

fn last_scrape_before(time: Time, setup: &Setup) -> Time {
    let server = setup.scenario.cluster.metrics;
    (time - server.offset).round_up_to(server.resolution) + server.offset - server.resolution
}
