//! Turns any scenario into a lesson.

use hpalab_edit::controls::{Control, Group, Item, layout};
use hpalab_edit::edits::{self, Edit, Edited};
use hpalab_explain::format::metric_name;
use hpalab_input::{Document, Manifests, Severity};
use hpalab_messages::{Message, control, lesson as words, problem};
use hpalab_model::hpa::Direction;
use hpalab_model::sorting::Sorting;
use hpalab_model::training::{Goal, LessonKind, Lever, Measure};
use hpalab_yaml::Change;
use serde_json::{Value, json};

use crate::lesson::{Lesson, Question};
use crate::{goals, levers};

/// What a trainer fills in. Empty texts are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub kind: LessonKind,
    pub title: String,
    pub story: String,
    /// They replace the scenario's own.
    pub goals: Vec<Goal>,
    pub controls: Vec<Lever>,
    pub hints: Vec<String>,
    pub prediction: Option<Question>,
    pub par: Option<Goal>,
    /// It counts only without a par.
    pub scored_by: Option<Measure>,
    pub debrief: String,
}

/// Every lever that a challenge on these manifests could allow, with its group and its label.
pub fn choices(manifests: &Manifests) -> Vec<(Group, Lever, Message)> {
    let mut choices: Vec<(Group, Lever, Message)> = Vec::new();
    for section in layout(manifests) {
        for item in &section.items {
            let (Some(lever), Item::Control(Control { label, .. }) | Item::Action { label, .. }) =
                (levers::lever_of(item), item)
            else {
                continue;
            };
            let label = match lever {
                Lever::Policies(Direction::Up) => words::all_policies(control::up()),
                Lever::Policies(Direction::Down) => words::all_policies(control::down()),
                _ => label.clone(),
            };
            if choices.iter().all(|(_, known, _)| *known != lever) {
                choices.push((section.group, lever, label));
            }
        }
    }
    let metrics = levers::metrics(&manifests.setup);
    let removals = metrics.iter().enumerate().filter(|_| metrics.len() > 1).map(|(index, metric)| {
        (Group::Main, Lever::RemoveMetric(index), words::remove_metric(metric_name(&metric.source)))
    });
    choices.extend(removals);
    if manifests.setup.scenario.events.iter().any(levers::is_apply) {
        choices.push((Group::Rollout, Lever::RemoveReplicas, words::remove_replicas()));
    }
    choices.shared_sort_by_key(|(group, ..)| *group as usize);
    choices
}

/// The document with the draft as its goals and lesson. A challenge whose start already passes is refused.
pub fn write(document: &Document, draft: &Draft) -> Result<Edited, Message> {
    let missing = [
        draft.title.trim().is_empty().then(words::challenge_needs_title),
        draft.goals.is_empty().then(words::challenge_needs_goal),
        draft.controls.is_empty().then(words::challenge_needs_control),
    ];
    if let Some(message) = missing.into_iter().flatten().next() {
        return Err(message);
    }
    let adopted = edits::apply(document, &Edit::AdoptSupplied)?;
    let manifests = adopted.document.manifests().ok_or_else(problem::edit_failed)?;
    let is_system = manifests.setup.system.is_some();
    let autoscalers = manifests.inventory.workloads().iter().map(|workload| workload.autoscalers.len());
    if !is_system && autoscalers.sum::<usize>() > 1 {
        return Err(words::challenge_needs_one_hpa());
    }
    let spec = manifests.scenario.place.key("spec");
    let changes = [
        Change::Remove(spec.key("lesson")),
        Change::Set(spec.key("goals"), limits(&draft.goals)),
        Change::Set(spec.key("lesson"), lesson(draft)),
    ];
    let is_edited = |path: &str| path.starts_with("spec.goals") || path.starts_with("spec.lesson");
    let edited = edits::apply_changes(&adopted.document, &changes)?;
    if let Some(fault) = edited.document.reading().diagnostics.iter().find(|fault| is_edited(&fault.path)) {
        return Err(fault.message.clone());
    }
    // A lesson's link holds no choice of workload, so it must open on this one by itself.
    let lesson = Lesson::from_text(&edited.document.text())
        .filter(|lesson| lesson.start.workload().id == manifests.workload().id);
    let first_error =
        || edited.document.reading().diagnostics.iter().find(|fault| fault.severity == Severity::Error);
    let otherwise =
        if is_system { words::challenge_needs_first_scenario } else { words::challenge_needs_one_hpa };
    let refusal = || first_error().map_or_else(otherwise, |fault| fault.message.clone());
    let flaw = lesson.ok_or_else(refusal)?.flaws().into_iter().next();
    flaw.map_or(Ok(Edited { notice: adopted.notice, ..edited }), Err)
}

fn limits(goals: &[Goal]) -> Value {
    goals.iter().map(|goal| (goal.measure.name(), goals::written(*goal))).collect()
}

fn lesson(draft: &Draft) -> Value {
    let prediction = draft.prediction.as_ref().map(|asked| {
        let answer = asked.answer.map(|index| index.saturating_add(1));
        filled(json!({"question": asked.question, "options": asked.options, "answer": answer, "explanation": asked.explanation}))
    });
    filled(json!({
        "kind": (draft.kind == LessonKind::Incident).then_some("Incident"),
        "title": draft.title,
        "story": draft.story,
        "prediction": prediction,
        "controls": draft.controls.iter().map(Lever::to_string).collect::<Value>(),
        "hints": draft.hints.iter().map(|hint| hint.trim()).filter(|hint| !hint.is_empty()).collect::<Value>(),
        "par": draft.par.map(|par| limits(&[par])),
        "scoredBy": draft.scored_by.filter(|_| draft.par.is_none()).map(Measure::name),
        "debrief": draft.debrief,
    }))
}

/// Without the fields that were left empty.
fn filled(mut map: Value) -> Value {
    if let Value::Object(map) = &mut map {
        map.retain(|_, value| match value {
            Value::String(text) => !text.trim().is_empty(),
            Value::Array(items) => !items.is_empty(),
            other => !other.is_null(),
        });
    }
    map
}
