//! A choice of values as an edit that can be applied.

use hpalab_edit::edits::Edited;
use hpalab_experiment::{Analysis, Run, analyze};
use hpalab_explain::format::decimal;
use hpalab_messages::{Message, control, tune as words};
use hpalab_model::Setting;

use crate::Plan;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub edited: Edited,
    pub changes: Vec<SettingChange>,
    /// What advice has against it, and where it does worse under stress.
    objections: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SettingChange {
    pub setting: Setting,
    pub label: Message,
    pub from: f64,
    pub to: f64,
    pub unit: &'static str,
}

impl Candidate {
    pub fn new(plan: &Plan, values: &[f64]) -> Result<Self, Message> {
        let starts = plan.space.starts();
        let document = plan.space.edited(&starts, values)?;
        let (present, edited) = (plan.space.situations(&starts[0])?, plan.space.situations(&document)?);
        let setups: Vec<_> = edited.into_iter().map(|manifests| manifests.setup).collect();
        let objections = plan.objections(&present).map(|all| {
            let runs: Vec<Run> = setups.iter().map_while(|setup| Run::of(setup.clone()).ok()).collect();
            [all.first(&runs, 0), all.stress(&setups).and_then(|stress| stress.describe())]
        });
        let notice = plan.space.adds_behavior(values).then(control::behavior_added);
        Ok(Self {
            edited: Edited { document, notice, is_stopped_short: false },
            changes: plan.differences()(values),
            objections: objections.into_iter().flatten().flatten().collect(),
        })
    }

    pub fn analyze(&self) -> Analysis {
        analyze(&self.edited.document)
    }

    /// What a person should know before applying it. `run` is its own.
    pub fn cautions(&self, run: Option<&Run>) -> Vec<Message> {
        let at_max = run.and_then(|run| {
            let max = run.setup.hpa.as_ref()?.spec.max_replicas;
            (run.trace.summary.peak_replicas >= max).then(|| words::reaches_its_max(max))
        });
        self.edited.notice.clone().into_iter().chain(self.objections.clone()).chain(at_max).collect()
    }

    /// All the changes on one line.
    pub fn describe(&self) -> Message {
        SettingChange::describe_all(&self.changes)
    }
}

impl Plan {
    /// Looks the labels up once, to list what any number of candidates change.
    pub fn differences(&self) -> impl Fn(&[f64]) -> Vec<SettingChange> {
        let labels: Vec<_> = self.axes().iter().map(|axis| self.label(axis)).collect();
        move |values| {
            let changes =
                self.axes().iter().zip(labels.clone()).zip(values).map(|((axis, (label, unit)), to)| {
                    SettingChange { setting: axis.setting, label, from: axis.present, to: *to, unit }
                });
            changes.filter(|change| change.from != change.to).collect()
        }
    }
}

impl SettingChange {
    pub fn describe_all(changes: &[Self]) -> Message {
        changes.iter().map(Self::describe).reduce(words::listed).unwrap_or_else(words::no_change)
    }

    fn describe(&self) -> Message {
        let [from, to] = [self.from, self.to].map(|value| decimal(value, 6) + self.unit);
        words::change(self.label.clone(), from, to)
    }
}
