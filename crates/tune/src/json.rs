//! What `tune`, `sweep` and `surge` print with `--json`. Keys are only ever added.

use hpalab_experiment::json::figures;
use hpalab_messages::{Language, Message};
use hpalab_yaml::emit::number;
use serde_json::{Map, Value, json};

use crate::surge::Surge;
use crate::{Candidate, Judged, Plan, Score, SettingChange, SituationGoal};

/// Its `summary` is what `simulate --json` prints for its `scenario`.
pub fn candidate(plan: &Plan, judged: &Judged, candidate: &Candidate, language: Language) -> Value {
    let changes = candidate.changes.iter().map(change);
    let analysis = candidate.analyze();
    let mut entry = cell(plan, &judged.values, Some(&judged.score));
    entry["summary"] = hpalab_experiment::json::simulation(&analysis, language)["summary"].take();
    entry["changes"] = changes.collect();
    entry["cautions"] = sentences(&candidate.cautions(analysis.run.as_deref()), language);
    entry["scenario"] = candidate.edited.document.text().as_ref().into();
    entry
}

pub(crate) fn change(change: &SettingChange) -> Value {
    json!({"setting": change.setting.to_string(), "from": number(change.from), "to": number(change.to), "unit": change.unit})
}

/// Values that would be refused have their `settings` alone.
pub fn cell(plan: &Plan, values: &[f64], score: Option<&Score>) -> Value {
    let settings =
        plan.axes().iter().zip(values).map(|(axis, value)| (axis.setting.to_string(), number(*value)));
    let settings: Map<String, Value> = settings.collect();
    let Some(score) = score else { return json!({"settings": settings}) };
    let goals = plan.goals.iter().zip(&score.goals).map(|(SituationGoal { situation, goal }, worst)| {
        let (name, value) = (goal.measure.name(), worst.value().map(number));
        json!({"name": name, "limit": number(goal.limit), "value": value, "met": worst.is_met, "situation": plan.situations[*situation]})
    });
    json!({
        "settings": settings,
        "cost": number(score.cost),
        "summary": figures(&score.figures),
        "worstCase": figures(&score.worst),
        "goals": goals.collect::<Value>(),
        "met": score.meets_goals(),
    })
}

pub fn axes(plan: &Plan) -> Value {
    let axes = plan.axes().iter().map(|axis| {
        json!({
            "setting": axis.setting.to_string(),
            "unit": plan.label(axis).1,
            "present": number(axis.present),
            "values": axis.values.iter().copied().map(number).collect::<Value>(),
        })
    });
    axes.collect()
}

pub fn surge(surge: &Surge, language: Language) -> Value {
    json!({
        "from": number(surge.from),
        "to": surge.to.map(number),
        "failsAt": surge.fails_at.map(number),
        "replicas": surge.replicas,
        "summary": figures(&surge.score.figures),
        "worstCase": figures(&surge.score.worst),
        "scenario": *surge.document.text(),
        "remarks": sentences(&surge.sentences, language),
    })
}

pub fn sentences(messages: &[Message], language: Language) -> Value {
    messages.iter().map(|message| message.render(language)).collect()
}
