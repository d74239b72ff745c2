//! What advice would say against settings that the tuner or sizing is about to propose.

use hpalab_experiment::{Run, limits};
use hpalab_input::Manifests;
use hpalab_messages::{Message, lesson};
use hpalab_model::pod::{Container, Resource};
use hpalab_model::scenario::Setup;
use hpalab_model::{Quantity, Setting};

use crate::amount::shown;
use crate::subject::Subject;
use crate::{Code, Level};

/// New bounds can leave another field with no use. These rules ask to remove that field, and have nothing
/// against the bounds.
const ABOUT_LEFTOVERS: [Code; 2] = [Code::ReplicasBesideHpa, Code::KedaFieldDoesNothing];

mod words {
    hpalab_messages::catalog! {
        slows_start_up(container, least) = "With a CPU limit below {least}, `{container}` would start more slowly. To try that, give its start-up as `cpu.startup.work`."
            | "CPU 限制低于 {least} 时，`{container}` 会启动得更慢。如需尝试，请用 `cpu.startup.work` 描述它的启动。";
        crowds_heap(container, least, setting) = "`{container}` needs a memory limit of {least} for the heap that `{setting}` allows."
            | "为容纳 `{setting}` 允许的堆，`{container}` 的内存限制需要达到 {least}。";
    }
}

pub struct Review<'a> {
    /// For each situation, and each rule.
    situations: Vec<(&'a Manifests, Vec<Tolerated>)>,
}

/// Counts of one rule's findings.
struct Tolerated {
    today: usize,
    /// Those that are not the proposal's doing.
    unopposed: usize,
}

impl<'a> Review<'a> {
    /// `runs` have the present settings, one for each situation. A proposal answers for each new finding, and
    /// for the old ones that are about the settings in `chosen`.
    pub fn new(situations: &'a [Manifests], runs: &[&Run], chosen: &[Setting]) -> Self {
        let situations = situations.iter().zip(runs).map(|(manifests, run)| {
            let subject = Subject::of_run(manifests, run);
            let tolerated = Code::ALL.iter().map(|&code| {
                let today = subject.findings_of(code).len();
                let unopposed = match chosen.iter().any(|setting| is_about(code, *setting)) {
                    _ if ABOUT_LEFTOVERS.contains(&code) => usize::MAX,
                    true => 0,
                    false => today,
                };
                Tolerated { today, unopposed }
            });
            (manifests, tolerated.collect())
        });
        Self { situations: situations.collect() }
    }

    /// The first warning that `lint` would give, in any situation, and does not give today. `texts` are those that
    /// the runs came from, or else today's.
    pub fn new_warning(&self, texts: &[Manifests], runs: &[&Run]) -> Option<Message> {
        self.situations.iter().zip(texts).zip(runs).find_map(|(((_, tolerated), manifests), run)| {
            let subject = Subject::of_run(manifests, run);
            let mut warnings =
                Code::ALL.iter().zip(tolerated).filter(|(code, _)| code.rule().level == Level::Warning);
            warnings.find_map(|(code, Tolerated { today, .. })| {
                Some(subject.findings_of(*code).into_iter().nth(*today)?.reason)
            })
        })
    }

    /// The first reason against the settings of `runs`. The text is not edited for this.
    pub fn objection(&self, runs: &[&Run]) -> Option<Message> {
        self.situations.iter().zip(runs).enumerate().find_map(|(rank, ((manifests, tolerated), run))| {
            let subject = Subject::of_run(manifests, run);
            let mut rules = Code::ALL.iter().zip(tolerated);
            let finding = rules.find_map(|(code, tolerated)| {
                subject.findings_of(*code).into_iter().nth(tolerated.unopposed)
            });
            let reason =
                finding.map(|finding| finding.reason).or_else(|| too_tight(&manifests.setup, &run.setup))?;
            Some(if rank == 0 { reason } else { lesson::in_situation(&run.setup.scenario.name, reason) })
        })
    }
}

/// A limit that was lowered past what no run would show.
fn too_tight(before: &Setup, after: &Setup) -> Option<Message> {
    let pairs = before.deployment.pod.containers.iter().zip(&after.deployment.pod.containers);
    pairs.enumerate().find_map(|(index, (old, new))| {
        let limit =
            |container: &Container, resource| container.resources.limits.get(resource).map(Quantity::as_f64);
        let is_lowered_past = |resource, least: f64| {
            let old = limit(old, resource).unwrap_or(f64::INFINITY);
            limit(new, resource).is_some_and(|new| new < old && new < least * (1.0 - 1e-9))
        };
        let (cpu, memory) = (&Resource::Cpu, &Resource::Memory);
        let start_up = limits::least_cpu_limit(before, index).filter(|least| is_lowered_past(cpu, *least));
        start_up.map(|least| words::slows_start_up(&new.name, shown(cpu, least))).or_else(|| {
            let least =
                old.heap?.least_limit(limit(old, memory)).filter(|least| is_lowered_past(memory, *least))?;
            Some(words::crowds_heap(&new.name, shown(memory, least), old.heap?.setting()))
        })
    })
}

/// Whether another value of this setting alone can clear the rule's finding.
fn is_about(code: Code, setting: Setting) -> bool {
    match code {
        Code::SingleReplica | Code::BudgetAllowsNoEviction => setting == Setting::MinReplicas,
        Code::AtMaxReplicas | Code::MaxBeyondNodes | Code::MorePodsThanPartitions | Code::CronAboveMax => {
            setting == Setting::MaxReplicas
        }
        Code::TargetUnreachable => matches!(setting, Setting::Target(_)),
        Code::Flapping => matches!(setting, Setting::Window(_)),
        _ => false,
    }
}
