//! Sorts a text's objects into workloads: what runs the pods, and what scales it.

mod overlaps;

use std::collections::{BTreeMap, BTreeSet};

use hpalab_messages::scalers;
use hpalab_model::Release;
use hpalab_model::sorting::Sorting;

use super::{Index, Workload, kinds};
use crate::object::WORKLOAD_KINDS;
use crate::scalers::{CRON_HPA_KIND, KEDA_KIND, hpa_name};
use crate::{HPA_KIND, Object, SCENARIO_KIND, Sink, VPA_KIND};

/// The name of a workload that nothing names.
const DEFAULT_NAME: &str = "web";

/// Also returns the CronHPAs that are aimed at nothing, where there is one workload that they may be meant for.
pub(super) fn group(index: &Index, sink: &Sink) -> (Vec<Workload>, Vec<usize>) {
    let mut grouping =
        Grouping { index, workloads: Vec::new(), of_object: BTreeMap::new(), of_target: BTreeMap::new() };
    grouping.add_templates();
    grouping.add_autoscalers();
    grouping.add_lone_vpas();
    let strays = grouping.add_cron_hpas();
    grouping.add_switched_off();
    let workloads = grouping.finish(&strays);
    if workloads.len() == 1 {
        return (workloads, strays);
    }
    for stray in strays.into_iter().map(|place| &index.objects()[place]) {
        let target = stray.field(Release::default(), sink).get("spec").get("scaleTargetRef").get("name");
        target.warn(scalers::problem::cron_hpa_aimed_elsewhere(stray.name(), target_of(stray).1));
    }
    (workloads, Vec::new())
}

/// The kind and the name in an autoscaler's `scaleTargetRef`.
fn target_of(autoscaler: &Object) -> (&str, &str) {
    let kind = autoscaler.text_at("spec.scaleTargetRef.kind").filter(|kind| !kind.is_empty());
    (
        kind.unwrap_or("Deployment"),
        autoscaler.text_at("spec.scaleTargetRef.name").unwrap_or(autoscaler.name()),
    )
}

/// One is a slip for the other, or has a prefix or a suffix more, as a release or an overlay adds.
fn is_alike(one: &str, other: &str) -> bool {
    let has_part = |whole: &str, part: &str| format!("-{whole}-").contains(&format!("-{part}-"));
    has_part(one, other)
        || has_part(other, one)
        || other.len() < 254 && strsim::osa_distance(one, other) <= 1 + other.len() / 5
}

struct Grouping<'a> {
    index: &'a Index,
    workloads: Vec<Workload>,
    /// The workload of each object that has one.
    of_object: BTreeMap<usize, usize>,
    /// By kind, namespace and name, the workload of each target that is not in the text as it is named.
    of_target: BTreeMap<(String, &'a str, &'a str), usize>,
}

impl<'a> Grouping<'a> {
    fn object(&self, place: usize) -> &'a Object {
        &self.index.objects()[place]
    }

    fn add(&mut self, kind: &str, namespace: Option<&str>, name: &str) -> usize {
        let (kind, name, namespace) = (kind.to_owned(), name.to_owned(), namespace.map(str::to_owned));
        self.workloads.push(Workload { kind, namespace, name, ..Workload::default() });
        self.workloads.len() - 1
    }

    fn add_templates(&mut self) {
        let index = self.index;
        let sets = kinds::bare_sets(index.objects());
        for &place in WORKLOAD_KINDS.iter().flat_map(|kind| index.of_kind(kind)).chain(&sets) {
            let object = self.object(place);
            let borrowed = object.text_at("spec.workloadRef.name").filter(|_| object.kind() == "Rollout");
            let (template, rollout) = match borrowed {
                _ if index.find(object.kind(), object.namespace(), object.name()) != Some(place) => continue,
                _ if object.has_pod_template() || sets.contains(&place) => (Some(place), None),
                Some(name) => (self.find_near("Deployment", object.namespace(), name), Some(place)),
                None => continue,
            };
            let workload = self.add(object.kind(), object.namespace(), object.name());
            (self.workloads[workload].template, self.workloads[workload].rollout) = (template, rollout);
            self.of_object.insert(place, workload);
        }
    }

    /// In exactly this namespace, where naming none is naming `default`.
    fn find_in(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<usize> {
        let other_spelling = match namespace {
            None => Some(Some("default")),
            Some("default") => Some(None),
            Some(_) => None,
        };
        self.index.find(kind, namespace, name).or_else(|| self.index.find(kind, other_spelling?, name))
    }

    /// The same; or else, where only one of the two names a namespace, the one object that can be meant.
    fn find_near(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<usize> {
        self.find_in(kind, namespace, name).or_else(|| match namespace {
            Some(_) => self.index.find(kind, None, name),
            None => {
                let named = self.index.named(name).iter().copied();
                let mut alike = named.filter(|place| self.object(*place).kind().eq_ignore_ascii_case(kind));
                alike.next().filter(|_| alike.next().is_none())
            }
        })
    }

    fn workload_near(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<usize> {
        self.of_object.get(&self.find_near(kind, namespace, name)?).copied()
    }

    /// Those that name a workload exactly come first, so that no other takes it by a looser match.
    fn add_autoscalers(&mut self) {
        let all = [self.index.of_kind(HPA_KIND), self.index.of_kind(KEDA_KIND)].concat();
        let exact = |place: &usize| {
            let (object, (kind, name)) = (self.object(*place), target_of(self.object(*place)));
            self.of_object.get(&self.find_in(kind, object.namespace(), name)?).copied()
        };
        let matches: Vec<Option<usize>> = all.iter().map(exact).collect();
        let mut taken: BTreeSet<usize> = matches.iter().flatten().copied().collect();

        for (&place, exact) in all.iter().zip(matches) {
            let (object, (kind, name)) = (self.object(place), target_of(self.object(place)));
            let key = (kind.to_ascii_lowercase(), object.namespace().unwrap_or("default"), name);
            let workload = exact.or(self.of_target.get(&key).copied()).unwrap_or_else(|| {
                let found = self.loose_match(object, all.len()).filter(|found| taken.insert(*found));
                let workload = found.unwrap_or_else(|| self.add(kind, object.namespace(), name));
                *self.of_target.entry(key).or_insert(workload)
            });
            self.workloads[workload].autoscalers.push(place);
            self.of_object.insert(place, workload);
        }
    }

    /// What an autoscaler that names no workload exactly is likely meant for. The reading says so.
    fn loose_match(&self, autoscaler: &Object, autoscalers: usize) -> Option<usize> {
        let (namespace, (kind, name)) = (autoscaler.namespace(), target_of(autoscaler));
        let mut kinds = [kind].into_iter().chain(WORKLOAD_KINDS);
        kinds.find_map(|kind| self.workload_near(kind, namespace, name)).or_else(|| {
            let &[only] = self.index.of_kind("Deployment") else { return None };
            let is_likely = autoscalers == 1
                && kind.eq_ignore_ascii_case("Deployment")
                && self.object(only).may_be_in(namespace)
                && is_alike(name, self.object(only).name());
            self.of_object.get(&only).copied().filter(|_| is_likely)
        })
    }

    /// The workload that an object is aimed at, itself or through its HPA.
    fn aimed_at(&self, object: &'a Object) -> Option<usize> {
        let (namespace, (kind, name)) = (object.namespace(), target_of(object));
        if kind != HPA_KIND {
            let written = [kind]
                .into_iter()
                .chain(WORKLOAD_KINDS)
                .find_map(|kind| self.workload_near(kind, namespace, name));
            return written.or_else(|| {
                self.of_target
                    .get(&(kind.to_ascii_lowercase(), namespace.unwrap_or("default"), name))
                    .copied()
            });
        }
        self.workload_near(kind, namespace, name).or_else(|| {
            let is_owner = |owner: &Object| owner.may_be_in(namespace) && hpa_name(&owner.node) == name;
            let owner = self.index.of_kind(KEDA_KIND).iter().find(|place| is_owner(self.object(**place)))?;
            self.of_object.get(owner).copied()
        })
    }

    /// Beside other workloads, a VPA's missing target may be a DaemonSet or a slip, and is not made up.
    fn add_lone_vpas(&mut self) {
        let is_alone = self.workloads.is_empty();
        for &place in self.index.of_kind(VPA_KIND).iter().filter(|_| is_alone) {
            let vpa = self.object(place);
            let [Some(kind), Some(name)] =
                ["spec.targetRef.kind", "spec.targetRef.name"].map(|keys| vpa.text_at(keys))
            else {
                continue;
            };
            let key = (kind.to_ascii_lowercase(), vpa.namespace().unwrap_or("default"), name);
            if WORKLOAD_KINDS.contains(&kind) && !self.of_target.contains_key(&key) {
                let workload = self.add(kind, vpa.namespace(), name);
                self.of_target.insert(key, workload);
            }
        }
    }

    fn add_cron_hpas(&mut self) -> Vec<usize> {
        let mut strays = Vec::new();
        for &place in self.index.of_kind(CRON_HPA_KIND) {
            match self.aimed_at(self.object(place)) {
                Some(workload) => self.workloads[workload].cron_hpas.push(place),
                None => strays.push(place),
            }
        }
        strays
    }

    /// CronHPAs come last, since one may be aimed at an HPA that is switched off too.
    fn add_switched_off(&mut self) {
        let objects = self.index.objects().iter().enumerate();
        let mut switched_off: Vec<_> = objects.filter(|(_, object)| object.is_switched_off()).collect();
        switched_off.shared_sort_by_key(|(_, object)| object.kind() == CRON_HPA_KIND);
        let mut of_hpa = BTreeMap::new();
        for (place, object) in switched_off {
            let (kind, name) = target_of(object);
            let through_hpa =
                || of_hpa.get(&(object.namespace(), name)).copied().filter(|_| kind == HPA_KIND);
            if let Some(workload) = self.aimed_at(object).or_else(through_hpa) {
                self.workloads[workload].switched_off.push(place);
                of_hpa.insert((object.namespace(), object.name()), workload);
            }
        }
    }

    fn finish(mut self, stray_cron_hpas: &[usize]) -> Vec<Workload> {
        let first_scenario = self.index.of_kind(SCENARIO_KIND).first().map(|place| self.object(*place));
        if self.workloads.is_empty() && (first_scenario.is_some() || !stray_cron_hpas.is_empty()) {
            let of_jobs = stray_cron_hpas.first().map(|place| target_of(self.object(*place)).1);
            let id = first_scenario.and_then(|scenario| scenario.text_at("spec.workload"));
            let id = id.or(of_jobs).unwrap_or(DEFAULT_NAME);
            let (namespace, name) = id.split_once('/').map_or((None, id), |(own, name)| (Some(own), name));
            self.add("Deployment", namespace, name);
        }
        let objects = self.index.objects();
        let mut workloads = self.workloads;
        // A Deployment that only lends its template is a part of the Rollout's workload.
        let borrowers: BTreeMap<usize, usize> =
            workloads.iter().filter_map(|workload| workload.template.zip(workload.rollout)).collect();
        workloads.retain_mut(|workload| {
            let template = workload.template.filter(|_| workload.rollout.is_none());
            workload.borrower = template.and_then(|place| borrowers.get(&place).copied());
            workload.borrower.is_none() || !workload.autoscalers.is_empty() || !workload.cron_hpas.is_empty()
        });
        workloads.shared_sort_by_key(|workload| {
            match (workload.autoscalers.first(), workload.cron_hpas.first()) {
                (Some(&first), _) => (usize::from(objects[first].kind() == KEDA_KIND), first),
                (None, Some(&first)) => (2, first),
                (None, None) => {
                    (3 + usize::from(workload.kind != "Deployment"), workload.template.unwrap_or(0))
                }
            }
        });
        give_ids(&mut workloads);
        overlaps::find(self.index, &mut workloads);
        workloads
    }
}

/// Of two kinds with one name, the Deployment keeps it plain.
fn give_ids(workloads: &mut [Workload]) {
    let mut order: Vec<&mut Workload> = workloads.iter_mut().collect();
    order.shared_sort_by_key(|workload| (workload.kind != "Deployment", workload.kind.clone()));
    let mut given = BTreeSet::new();
    for workload in order {
        if workload.name.is_empty() {
            workload.name = DEFAULT_NAME.to_owned();
        }
        let prefix = workload.namespace.as_ref().map_or(String::new(), |namespace| format!("{namespace}/"));
        workload.id = format!("{prefix}{}", workload.name);
        while !given.insert(workload.id.clone()) {
            workload.id += &format!(".{}", workload.kind.to_ascii_lowercase());
        }
    }
}
