//! The plan in the forms that a cluster takes. Each begins with comments on how to use it.

use hpalab_calendar::write_date;
use hpalab_experiment::{Change, Patch};
use hpalab_input::kube::defaulted;
use hpalab_input::scalers::{CRON_HPA_API, CRON_HPA_KIND, KEDA_API, KEDA_KIND};
use hpalab_input::{Document, HPA_KIND, Object};
use hpalab_messages::{Language, Message, export as common, problem};
use hpalab_model::Time;
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::scenario::Setup;
use hpalab_share::export::{comment, patch};
use hpalab_yaml::{Path, emit};
use serde_json::{Value, json};

use crate::situation::with_trigger;
use crate::{Forecast, Plan, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Kubectl,
    Keda,
    CronHpa,
}

impl Export {
    pub const ALL: [Self; 3] = [Self::Kubectl, Self::Keda, Self::CronHpa];

    pub fn name(self) -> &'static str {
        ["kubectl", "keda", "cronhpa"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["kubectl", "KEDA", "CronHPA"][self as usize]
    }
}

/// A comment, or what it is about.
enum Part {
    Remark(Message),
    Code(String),
}

impl Plan {
    pub fn export(&self, export: Export, language: Language) -> Result<String, Message> {
        let parts = match export {
            Export::Kubectl => self.commands()?,
            Export::Keda if self.setup.scalers.keda.is_some() => self.added_trigger()?,
            Export::Keda => self.scaled_object()?,
            Export::CronHpa => self.cron_hpa()?,
        };
        let lines = parts.into_iter().map(|part| match part {
            Part::Remark(remark) => comment(&remark.render(language)),
            Part::Code(code) => format!("{}\n", code.trim_end()),
        });
        Ok(lines.collect())
    }

    fn commands(&self) -> Result<Vec<Part>, Message> {
        let with_min = |min| {
            Patch::of([Change::MinReplicas(min), Change::MaxReplicas(self.max_replicas)]).apply(&self.present)
        };
        let (raised, lowered) =
            (with_min(self.min_replicas)?.document, with_min(self.usual_bounds().0)?.document);
        let at =
            |time| Part::Remark(words::run_at(self.forecast.show(time), &self.setup.scalers.calendar.zone));
        let mut parts = vec![Part::Remark(words::mind_gitops()), at(self.raise_at)];
        parts.extend(script(&self.present, &raised)?);
        parts.push(at(self.lower_at));
        parts.extend(script(&raised, &lowered)?);
        Ok(parts)
    }

    fn trigger(&self) -> Value {
        cron_trigger(&self.setup, &self.forecast, [self.raise_at, self.lower_at], self.min_replicas)
    }

    fn repeats(&self) -> Part {
        Part::Remark(if self.forecast.has_date { words::repeats_yearly() } else { words::repeats_daily() })
    }

    fn added_trigger(&self) -> Result<Vec<Part>, Message> {
        let edited = with_trigger(&self.present, self.trigger(), self.max_replicas)?;
        Ok([self.repeats()].into_iter().chain(script(&self.present, &edited)?).collect())
    }

    /// The HPA, where a cluster knows it by that name.
    fn named_hpa(&self) -> Result<&Object, Message> {
        let (hpa, _) =
            self.present.manifests().and_then(|own| own.hpa.as_ref()).ok_or_else(problem::edit_failed)?;
        let is_guessed = ["metadata.name", "spec.scaleTargetRef"]
            .iter()
            .any(|keys| hpa.holds_made_up(&Path::default().keys(keys)));
        if is_guessed { Err(words::needs_manifest()) } else { Ok(hpa) }
    }

    fn scaled_object(&self) -> Result<Vec<Part>, Message> {
        let hpa = self.named_hpa()?;
        let read = self
            .present
            .manifests()
            .and_then(|own| own.hpa.as_ref())
            .map(|(_, read)| read)
            .ok_or_else(problem::edit_failed)?;
        let triggers = read.hpa.spec.metrics.iter().map(resource_trigger).collect::<Option<Vec<_>>>();
        let triggers = [triggers.ok_or_else(words::keda_needs_resources)?, vec![self.trigger()]].concat();
        let (spec, mut config) = (defaulted::hpa_spec(read), json!({"name": hpa.name()}));
        if let Some(behavior) = spec.get("behavior") {
            config["behavior"] = behavior.clone();
        }
        let mut metadata = metadata(hpa, hpa.name());
        metadata["annotations"] = json!({"scaledobject.keda.sh/transfer-hpa-ownership": "true"});
        let spec = json!({
            "scaleTargetRef": spec["scaleTargetRef"],
            "minReplicaCount": self.usual_bounds().0,
            "maxReplicaCount": self.max_replicas,
            "advanced": {"horizontalPodAutoscalerConfig": config},
            "triggers": triggers,
        });
        let object = json!({"apiVersion": KEDA_API, "kind": KEDA_KIND, "metadata": metadata, "spec": spec});
        Ok(vec![Part::Remark(words::keda_takes_over()), self.repeats(), Part::Code(emit::document(&object))])
    }

    fn cron_hpa(&self) -> Result<Vec<Part>, Message> {
        let hpa = Some(self.named_hpa()?)
            .filter(|hpa| hpa.kind() == HPA_KIND)
            .ok_or_else(words::cron_hpa_needs_hpa)?;
        let job = |name: &str, at: Time, size: i32| {
            let schedule = match self.forecast.has_date {
                true => format!("@date {}:00", write_date(at)),
                false => format!("0 {}", schedule(at, false)),
            };
            json!({"name": name, "schedule": schedule, "targetSize": size})
        };
        let (min, max) = self.usual_bounds();
        let api = hpalab_input::kube::HpaApi::newest_of(self.setup.scenario.cluster.release).name();
        let spec = json!({
            "scaleTargetRef": {"apiVersion": api, "kind": HPA_KIND, "name": hpa.name()},
            "jobs": [job("before-event", self.raise_at, self.min_replicas), job("after-event", self.lower_at, min)],
        });
        let metadata = metadata(hpa, &format!("{}-event", hpa.name()));
        let object =
            json!({"apiVersion": CRON_HPA_API, "kind": CRON_HPA_KIND, "metadata": metadata, "spec": spec});
        let remarks = [
            Some(words::cron_hpa_zone(&self.setup.scalers.calendar.zone)),
            (!self.forecast.has_date).then(words::repeats_daily),
            (self.max_replicas > max).then(|| words::raise_max(max, self.max_replicas)),
        ];
        Ok(remarks
            .into_iter()
            .flatten()
            .map(Part::Remark)
            .chain([Part::Code(emit::document(&object))])
            .collect())
    }
}

fn script(before: &Document, after: &Document) -> Result<Vec<Part>, Message> {
    let patch = patch(before, after)?;
    if patch.steps.is_empty() {
        return Err(patch
            .not_carried
            .first()
            .map_or_else(common::nothing_changed, |omission| omission.message()));
    }
    let code = Part::Code(patch.script());
    Ok(patch.cautions.into_iter().map(Part::Remark).chain([code]).collect())
}

fn metadata(beside: &Object, name: &str) -> Value {
    defaulted::present([("name", Some(name.into())), ("namespace", beside.namespace().map(Value::from))])
}

/// In cron's five fields.
fn schedule(wall_clock: Time, has_date: bool) -> String {
    let date = write_date(wall_clock);
    let [month, day, hour, minute] =
        [5, 8, 11, 14].map(|place| date[place..place + 2].parse::<u8>().unwrap_or(0));
    if has_date { format!("{minute} {hour} {day} {month} *") } else { format!("{minute} {hour} * * *") }
}

pub(crate) fn cron_trigger(setup: &Setup, forecast: &Forecast, times: [Time; 2], replicas: i32) -> Value {
    let [start, end] = times.map(|time| schedule(time, forecast.has_date));
    let zone = &setup.scalers.calendar.zone;
    json!({"type": "cron", "metadata": {"timezone": zone, "start": start, "end": end, "desiredReplicas": replicas.to_string()}})
}

/// `None` for a metric whose source only the person knows.
fn resource_trigger(Metric { source, target }: &Metric) -> Option<Value> {
    let Source::Resource { resource, container } = source else { return None };
    let (kind, value) = match target {
        Target::Utilization(percent) => ("Utilization", percent.to_string()),
        Target::AverageValue(amount) => ("AverageValue", amount.to_string()),
        _ => return None,
    };
    let metadata = defaulted::present([
        ("value", Some(value.into())),
        ("containerName", container.as_deref().map(Value::from)),
    ]);
    Some(json!({"type": resource.name(), "metricType": kind, "metadata": metadata}))
}
