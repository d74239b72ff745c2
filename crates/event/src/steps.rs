//! The plan in words, and for programs.

use hpalab_experiment::limits;
use hpalab_explain::format::{brief, decimal};
use hpalab_messages::{Language, Message};
use hpalab_model::pod::Size;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::{Export, Plan, words};

impl Plan {
    pub(crate) fn usual_bounds(&self) -> (i32, i32) {
        let max = self.setup.hpa.as_ref().map_or(0, |hpa| hpa.spec.max_replicas);
        (limits::written_min(&self.setup).unwrap_or(0), max)
    }

    pub fn headline(&self) -> Message {
        let ([from, to], forecast) = (self.loads.map(brief), &self.forecast);
        words::headline(
            from,
            to,
            forecast.show(forecast.at),
            &self.setup.scalers.calendar.zone,
            forecast.duration,
        )
    }

    /// In order of time.
    pub fn steps(&self) -> Vec<Message> {
        let ((min, max), at) = (self.usual_bounds(), |time| self.forecast.show(time));
        let requests = self.setup.deployment.pod.requests() * f64::from(self.min_replicas);
        let room = match self.nodes {
            Some((count, by)) => words::have_nodes(at(by), count),
            None => words::have_room(
                at(self.raise_at),
                decimal(requests.cpu, 1),
                decimal(requests.memory / Size::GIB, 1),
            ),
        };
        let mut middle = [Some(room), Some(words::raise_min(at(self.raise_at), min, self.min_replicas))];
        // The Cluster Autoscaler adds nodes only once there are pods for them.
        middle.rotate_left(usize::from(self.nodes.is_some_and(|(_, by)| by > self.raise_at)));
        let first = (self.max_replicas > max).then(|| words::raise_max(max, self.max_replicas));
        let steps = [first].into_iter().chain(middle).chain([Some(words::lower_min(at(self.lower_at), min))]);
        steps.flatten().collect()
    }

    /// Keys are only ever added.
    pub fn to_json(&self, language: Language) -> Value {
        let at = |time| self.forecast.show(time);
        let say =
            |messages: &[Message]| messages.iter().map(|message| message.render(language)).collect::<Value>();
        let margins = self.margins.iter().map(|margin| {
            json!({
                "name": margin.name,
                "droppedPercent": margin.figures.known_dropped_percent().map(number),
                "overRequestPercent": number(margin.figures.over_request_percent),
                "peakReplicas": margin.figures.peak_replicas,
                "cost": number(margin.figures.cost),
                "met": margin.holds,
            })
        });
        let exports =
            Export::ALL.map(|export| (export.name().to_owned(), self.export(export, language).ok().into()));
        json!({
            "from": number(self.loads[0]),
            "to": number(self.loads[1]),
            "timeZone": self.setup.scalers.calendar.zone,
            "raiseAt": at(self.raise_at),
            "lowerAt": at(self.lower_at),
            "minReplicas": self.min_replicas,
            "maxReplicas": self.max_replicas,
            "nodes": self.nodes.map(|(count, by)| json!({"count": count, "by": at(by)})),
            "steps": say(&self.steps()),
            "margins": margins.collect::<Value>(),
            "exports": Value::Object(exports.into_iter().collect()),
            "remarks": say(&self.remarks),
            "scenario": *self.situation.document.text(),
        })
    }
}
