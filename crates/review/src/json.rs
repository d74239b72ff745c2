//! What `diff --json` prints. Keys are only ever added.

use hpalab_experiment::json::figures;
use hpalab_messages::Language;
use hpalab_share::url;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::{Outcome, Review, Situation};

/// `base` is the address of the page that links open.
pub fn json(reviews: &[Review], base: &str, language: Language) -> Value {
    json!({"workloads": reviews.iter().map(|review| workload(review, base, language)).collect::<Value>()})
}

fn workload(review: &Review, base: &str, language: Language) -> Value {
    let summaries =
        |situation: &Situation| situation.outcomes.each_ref().map(|outcome| outcome.as_ref().map(summary));
    let [before, after] = review.situations.first().map(summaries).unwrap_or_default();
    let situations = review.situations.iter().map(|situation| {
        let [before, after] = summaries(situation);
        json!({"name": situation.name, "before": before, "after": after})
    });
    let regressions = (review.regressions.iter())
        .map(|regression| json!({"code": regression.code, "message": regression.message.render(language)}));
    let fields = (review.fields.iter())
        .map(|field| json!({"kind": field.kind, "path": field.path, "before": field.values[0], "after": field.values[1]}));
    let change = ["added", "removed", "changed"][review.change as usize];
    json!({
        "namespace": review.workload.namespace,
        "name": review.workload.name,
        "kind": review.workload.kind,
        "change": change,
        "before": before,
        "after": after,
        "regressions": regressions.collect::<Value>(),
        "fields": fields.collect::<Value>(),
        "situations": situations.collect::<Value>(),
        "stress": review.stress.to_json(),
        "madeUp": review.is_made_up,
        "url": review.link.as_ref().and_then(|link| url::of(base, link).ok()),
    })
}

fn summary(Outcome { as_written, goals, .. }: &Outcome) -> Value {
    let mut summary = figures(as_written);
    summary["cost"] = number(as_written.cost);
    summary["overRequestPercent"] = number(as_written.over_request_percent);
    summary["goals"] = goals.iter().map(|goal| goal.to_json()).collect();
    summary
}
