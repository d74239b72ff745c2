//! Which workloads of two versions are the same one, and what traffic both are run on.

use std::collections::{BTreeMap, BTreeSet};

use hpalab_input::{Diagnostic, Document, Manifests, Object, Reading, SCENARIO_KIND, Severity, Workload};
use hpalab_messages::problem;
use hpalab_model::Release;
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;

use crate::{Change, words};

/// A workload whose scaling could differ.
#[derive(Clone, Debug)]
pub struct Pair {
    pub change: Change,
    /// Before and after, each in the same situations. A side is empty where it lacks the workload, or cannot run it.
    pub sides: [Vec<Manifests>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    After,
    Scenarios,
}

/// Why there is no comparison, and in which files.
#[derive(Clone, Debug)]
pub struct Fault {
    pub side: Side,
    pub diagnostics: Vec<Diagnostic>,
}

/// Kind, name and namespace.
type Key = (String, String, Option<String>);

fn key(workload: &Workload) -> Key {
    (workload.kind.clone(), workload.name.clone(), workload.namespace.clone())
}

/// `scenarios` stand in for those in the two versions. An error in `before` is none of the change's doing.
pub fn pairs(before: &Document, after: &Document, scenarios: Option<&Document>) -> Result<Vec<Pair>, Fault> {
    let [(mut earlier, _), (later, diagnostics)] = [before, after].map(workloads);
    if !diagnostics.is_empty() {
        return Err(Fault { side: Side::After, diagnostics });
    }
    let known: Vec<Workload> =
        later.values().chain(earlier.values()).map(|own| own.workload().clone()).collect();
    let given = scenarios.map(|document| given(document, &known)).transpose()?.unwrap_or_default();
    let is_only_workload = later.len() <= 1;

    let mut matched: Vec<[Option<Manifests>; 2]> = Vec::new();
    let keys: BTreeSet<&Key> = later.keys().collect();
    for (own, manifests) in &later {
        // A namespace may have been written in, or taken out.
        let is_same = |old: &&Key| {
            (&old.0, &old.1) == (&own.0, &own.1)
                && (old.2.is_none() || own.2.is_none())
                && !keys.contains(old)
        };
        let old = earlier.remove(own).or_else(|| earlier.remove(&earlier.keys().find(is_same)?.clone()));
        matched.push([old, Some(manifests.clone())]);
    }
    matched.extend(earlier.into_values().map(|old| [Some(old), None]));
    let pairs = matched.iter().map(|versions| pair(versions, &given, is_only_workload));
    pairs.filter_map(Result::transpose).collect()
}

/// The same for the workload that `after` has chosen. `None` where its scaling has not changed.
pub fn of_chosen(before: &Document, after: &Document) -> Option<Pair> {
    let later = after.manifests().filter(|_| !after.reading().has_errors())?;
    let earlier = workloads(before).0.into_values().find(|old| old.workload().id == later.workload().id);
    pair(&[earlier, Some(later.clone())], &[], true).ok()?
}

/// With what a cluster would refuse.
fn workloads(document: &Document) -> (BTreeMap<Key, Manifests>, Vec<Diagnostic>) {
    let (mut found, mut faults) = (BTreeMap::new(), Vec::new());
    for Reading { diagnostics, manifests, .. } in document.all_readings() {
        let others =
            manifests.iter().flat_map(Manifests::other_situations).flat_map(|other| other.diagnostics);
        for fault in diagnostics.into_iter().chain(others) {
            let is_fault =
                fault.severity != Severity::Warning && !fault.message.is(problem::Code::NothingToSimulate);
            faults.extend(
                Some(Diagnostic { severity: Severity::Error, ..fault })
                    .filter(|fault| is_fault && !faults.contains(fault)),
            );
        }
        if let Some(manifests) = manifests {
            found.entry(key(manifests.workload())).or_insert(manifests);
        }
    }
    (found, faults)
}

/// A Scenario of the person's, and the workloads that it names. One that names none has `None`.
type Given = (Object, Option<Vec<Key>>);

fn given(document: &Document, workloads: &[Workload]) -> Result<Vec<Given>, Fault> {
    let refusal = |diagnostics| Fault { side: Side::Scenarios, diagnostics };
    let each = document.inventory().of_kind(SCENARIO_KIND).map(|scenario| {
        let Some(wanted) = scenario.text_at("spec.workload") else { return Ok((scenario.clone(), None)) };
        let named = workloads
            .iter()
            .filter(|workload| Workload::find(std::slice::from_ref(workload), wanted).is_ok());
        let keys: Vec<Key> = named.map(key).collect();
        match Workload::find(workloads, wanted) {
            Err(message) if keys.is_empty() => {
                let sink = hpalab_input::Sink::default();
                scenario.field(Release::default(), &sink).get("spec").get("workload").error(message);
                Err(refusal(sink.finish().0))
            }
            _ => Ok((scenario.clone(), Some(keys))),
        }
    });
    match each.collect::<Result<Vec<_>, _>>()? {
        none if none.is_empty() && document.inventory().objects().is_empty() => {
            Err(refusal(document.reading().diagnostics.clone()))
        }
        none if none.is_empty() => Err(refusal(vec![Diagnostic::general(words::no_scenario())])),
        all => Ok(all),
    }
}

fn pair(
    versions: &[Option<Manifests>; 2],
    given: &[Given],
    is_only_workload: bool,
) -> Result<Option<Pair>, Fault> {
    let Some(latest) = versions.iter().flatten().next_back() else { return Ok(None) };
    let own = key(latest.workload());
    let named: Vec<&Object> = given
        .iter()
        .filter(|(_, keys)| keys.as_ref().is_some_and(|keys| keys.contains(&own)))
        .map(|(object, _)| object)
        .collect();
    // Among several workloads, a Scenario that names none is for those whose containers it describes.
    let unnamed = given.iter().filter(|(_, keys)| keys.is_none()).map(|(object, _)| object);
    let unnamed =
        unnamed.filter(|scenario| is_only_workload || !latest.under(scenario).has_errors()).collect();
    let written = versions.iter().rev().flatten().map(|version| {
        // The chosen situation comes first.
        let mut all: Vec<&Object> = version.situation_objects().collect();
        all.shared_sort_by_key(|situation| situation.place != version.scenario.place);
        all
    });
    let made_up = versions.iter().flatten().map(|version| vec![&version.scenario]);
    let theirs = [named, unnamed].into_iter().find(|scenarios: &Vec<&Object>| !scenarios.is_empty());
    let suits = |scenarios: &Vec<&Object>| {
        !scenarios.is_empty() && scenarios.iter().all(|own| !latest.under(own).has_errors())
    };
    let Some(scenarios) = theirs.or_else(|| written.chain(made_up).find(suits)) else { return Ok(None) };

    let [before, after] = versions.each_ref().map(|version| {
        let readings =
            version.iter().flat_map(|version| scenarios.iter().map(|scenario| under(version, scenario)));
        readings
            .map(|reading| match reading.has_errors() {
                true => Err(reading.diagnostics),
                false => reading.manifests.ok_or_else(Vec::new),
            })
            .collect::<Result<Vec<Manifests>, _>>()
    });
    let sides = [
        before.unwrap_or_default(),
        after.map_err(|diagnostics| Fault { side: Side::Scenarios, diagnostics })?,
    ];
    let change = match versions {
        [None, _] => Change::Added,
        [_, None] => Change::Removed,
        _ => Change::Changed,
    };
    let [before, after] = sides.each_ref().map(|side| side.first().map(|own| scaling_of(&own.setup)));
    Ok((before != after).then_some(Pair { change, sides }))
}

/// With no autoscaler, the count is the manifest's own, whatever the Scenario starts with.
fn under(version: &Manifests, scenario: &Object) -> Reading {
    let is_fixed =
        version.hpa.is_none() && version.jobs.is_empty() && version.setup.deployment.replicas.is_some();
    if !is_fixed || scenario.at("spec.initialReplicas").is_none() {
        return version.under(scenario);
    }
    let mut value = scenario.to_value();
    value["spec"].as_object_mut().and_then(|spec| spec.shift_remove("initialReplicas"));
    let mut without = Object::of_value(&value, scenario.file, scenario.place.clone());
    without.supplied = scenario.supplied;
    version.under(&without)
}

/// Without what is only a name, or the state at one moment.
fn scaling_of(setup: &Setup) -> Setup {
    let mut setup = Setup { pasted: Default::default(), ..setup.clone() };
    if let Some(hpa) = &mut setup.hpa {
        (hpa.name, hpa.namespace) = (String::new(), None);
    }
    setup
}
