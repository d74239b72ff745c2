//! Tuning a System: each workload in turn, on the result of the last, and judged by the whole.

use std::rc::Rc;

use hpalab_experiment::{Run, analyze};
use hpalab_explain::format::percent;
use hpalab_input::{Document, Options};
use hpalab_messages::{Language, Message, system, tune as words};
use hpalab_model::sorting::Sorting;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::plan::Opened;
use crate::{Bar, Candidate, Plan, Question, Score, Search, SettingChange};

/// A callee's failures hide its callers', and a caller's hide the load of its callees. A second round mends that.
const MOST_ROUNDS: usize = 2;
/// For each workload.
const LEAST_CANDIDATES: usize = 60;

pub struct Tuned {
    pub before: Document,
    pub after: Document,
    /// Each with its workload's name.
    pub changes: Vec<(String, SettingChange)>,
    /// As the workload that is tuned last has them. Their cost and dropped requests are those of the whole.
    pub present: Score,
    pub score: Score,
    /// Whether every tuned workload's goals are met at the end.
    pub is_met: bool,
    /// What to know before applying it. Each is from its workload's turn.
    pub cautions: Vec<Message>,
    pub remarks: Vec<Message>,
    pub run: Rc<Run>,
}

/// The workloads share the `budget` of candidates. `search` carries one plan's search to its end, within its share.
pub fn tune(
    document: &Document,
    question: &Question,
    budget: usize,
    search: impl Fn(Plan, usize) -> Search,
) -> Result<Tuned, Message> {
    let Opened { manifests, run, .. } = Opened::new(document)?;
    let (system, ids): (_, Vec<_>) =
        (run.setup.system.as_ref().ok_or_else(words::no_autoscaler)?, manifests.member_workloads().collect());
    let plan_of = |text: &Document, place: usize| {
        Plan::tuning(
            &text.with_options(Options {
                workload: Some(ids[place].id.clone()),
                ..document.options().clone()
            }),
            question,
        )
    };
    let (order, mut refusal) = (system.callers_first(), words::no_autoscaler());
    let order: Vec<usize> = order
        .into_iter()
        .rev()
        .filter(|place| plan_of(document, *place).map_err(|fault| refusal = fault).is_ok())
        .collect();
    let scores = |text: &Document| -> Result<Vec<Score>, Message> {
        let score = |plan: Plan| {
            plan.judge(&[plan.present()], &Bar::confirming()).pop().flatten().ok_or_else(words::too_heavy)
        };
        order.iter().map(|place| score(plan_of(text, *place)?)).collect()
    };
    let present = scores(document)?.pop().ok_or(refusal)?;
    let (mut after, mut changes, mut last) =
        (document.clone(), Vec::<(String, SettingChange)>::new(), Vec::new());
    let mut cautions = Vec::new();
    for _ in 0..MOST_ROUNDS {
        for &place in &order {
            let search = search(plan_of(&after, place)?, (budget / order.len()).max(LEAST_CANDIDATES));
            let Some(best) = search
                .answers()
                .first()
                .copied()
                .or(search.closest())
                .filter(|best| best.values != search.plan().present())
            else {
                continue;
            };
            let (candidate, name) =
                (Candidate::new(search.plan(), &best.values)?, &system.members[place].name);
            for caution in candidate.cautions(candidate.analyze().run.as_deref()) {
                let caution = system::of_workload(name, caution);
                cautions.extend(Some(caution).filter(|caution| !cautions.contains(caution)));
            }
            for change in candidate.changes {
                match changes.iter_mut().find(|(of, earlier)| of == name && earlier.setting == change.setting)
                {
                    Some((_, earlier)) => earlier.to = change.to,
                    None => changes.push((name.clone(), change)),
                }
            }
            after = candidate.edited.document.with_options(document.options().clone());
        }
        last = scores(&after)?;
        if last.iter().all(Score::meets_goals) && present.meets_goals() {
            break;
        }
    }
    changes.retain(|(_, change)| change.from != change.to);
    changes.shared_sort_by_key(|(name, _)| system.members.iter().position(|member| member.name == *name));
    let (plan, names) = (
        plan_of(document, order[order.len() - 1])?,
        order.iter().map(|place| system.members[*place].name.as_str()),
    );
    let remarks = plan
        .describe_goals(&run)
        .into_iter()
        .chain([system::tuned_in_turn(names.collect::<Vec<_>>().join("`, `"))]);
    Ok(Tuned {
        before: document.clone(),
        is_met: last.iter().all(Score::meets_goals),
        score: last.pop().ok_or_else(words::too_heavy)?,
        remarks: remarks.chain(plan.remarks(&run, question)).collect(),
        cautions,
        after,
        changes,
        present,
        run,
    })
}

impl Tuned {
    pub fn headline(&self) -> Message {
        crate::findings::headline(&self.score, Some(&self.present), self.is_met, self.changes.is_empty())
    }

    pub fn effect(&self) -> Message {
        let [before, after] = [&self.present, &self.score]
            .map(|score| (crate::cost::show(&self.run, score.cost), percent(score.worst.dropped_percent)));
        system::tuned_effect(before.0, after.0, before.1, after.1)
    }

    pub fn describe_changes(&self) -> impl Iterator<Item = Message> {
        let of_each = self.changes.chunk_by(|(one, _), (other, _)| one == other);
        of_each.map(|own| {
            system::of_workload(
                &own[0].0,
                SettingChange::describe_all(
                    &own.iter().map(|(_, change)| change.clone()).collect::<Vec<_>>(),
                ),
            )
        })
    }

    /// With the keys of a single workload's search that make sense for the whole.
    pub fn to_json(&self, language: Language) -> Value {
        let cell = |document: &Document, score: &Score, is_met: bool| {
            let summary = hpalab_experiment::json::simulation(&analyze(document), language)["summary"].take();
            json!({"cost": number(score.cost), "summary": summary, "worstCase": {"droppedPercent": number(score.worst.dropped_percent)}, "met": is_met})
        };
        let mut best = cell(&self.after, &self.score, self.is_met);
        let changes = self.changes.iter().map(|(workload, change)| {
            let mut entry = crate::json::change(change);
            entry["workload"] = workload.as_str().into();
            entry
        });
        (best["changes"], best["scenario"]) = (changes.collect(), self.after.text().as_ref().into());
        best["cautions"] = crate::json::sentences(&self.cautions, language);
        let (candidates, closest) = if self.is_met { (vec![best], None) } else { (Vec::new(), Some(best)) };
        json!({
            "candidates": candidates,
            "present": cell(&self.before, &self.present, self.present.meets_goals()),
            "closest": closest,
            "remarks": crate::json::sentences(&self.remarks, language),
        })
    }
}
