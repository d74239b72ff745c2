//! Every object of a text, indexed by kind, name and namespace, and validated once.

mod copies;
mod grouping;
mod index;
mod kinds;
mod patches;
mod scenarios;
mod unrendered;
mod validated;
mod workload;

use hpalab_messages::{paste, problem};
use hpalab_model::Release;
use hpalab_model::deployment::Deployment;
use hpalab_yaml::SyntaxError;
pub(crate) use index::Index;
pub(crate) use patches::{is_json_patch, is_kustomization, json_patch_matters, patches_scaling};
pub(crate) use scenarios::Scenarios;
use validated::Validated;
pub use workload::Workload;

use crate::file::File;
use crate::kube::placement::BUDGET_KIND;
use crate::kube::{ReadHpa, read_deployment, read_hpa};
use crate::object::WORKLOAD_KINDS;
use crate::resolve::ReadMembers;
use crate::scalers::{CRON_HPA_KIND, KEDA_KIND};
use crate::{
    Diagnostic, HPA_KIND, NODE_POOL_KIND, Note, NoteKind, Object, PRIORITY_CLASS_KIND, SCENARIO_KIND,
    SYSTEM_KIND, Sink, VPA_KIND,
};

/// Whether objects of this kind can change a result.
fn is_read_kind(kind: &str) -> bool {
    const OTHERS: [&str; 6] =
        ["LimitRange", "ResourceQuota", VPA_KIND, SYSTEM_KIND, NODE_POOL_KIND, PRIORITY_CLASS_KIND];
    [HPA_KIND, KEDA_KIND, CRON_HPA_KIND, SCENARIO_KIND, BUDGET_KIND]
        .iter()
        .chain(&WORKLOAD_KINDS)
        .chain(&OTHERS)
        .any(|read| *read == kind)
}

#[derive(Debug)]
pub struct Inventory {
    pub(crate) index: Index,
    workloads: Vec<Workload>,
    pub(crate) scenarios: Scenarios,
    /// Those that are aimed at nothing in the text.
    pub(crate) stray_cron_hpas: Vec<usize>,
    /// The last file and its number of documents: where an added object goes.
    pub(crate) end: (usize, usize),
    /// For each file, whether it is a paste of another form.
    converted: Vec<bool>,
    /// What concerns the whole text.
    diagnostics: Vec<Diagnostic>,
    notes: Vec<Note>,
    hpas: Validated<ReadHpa>,
    templates: Validated<Deployment>,
    pub(crate) members: ReadMembers,
}

impl PartialEq for Inventory {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.objects() == other.objects()
    }
}

impl Inventory {
    pub(crate) fn of(files: &[File]) -> Self {
        let (sink, mut objects) = (Sink::default(), Vec::new());
        let counts: Vec<_> =
            files.iter().zip(0..).map(|(file, at)| file.collect(at, &mut objects, &sink)).collect();
        let mut is_parsed = counts.iter().all(Option::is_some);
        let others = counts.iter().zip(0..).flat_map(|(collected, file)| {
            collected.iter().flat_map(|own| &own.others).map(move |other| (file, other.clone()))
        });
        for (file, SyntaxError { line, message }) in others {
            if objects.is_empty() {
                sink.push(Diagnostic { file, line, ..Diagnostic::general(message) });
                is_parsed = false;
            } else {
                sink.note(NoteKind::Understood, paste::other_yaml_set_aside(line));
            }
        }
        objects.truncate(if is_parsed { objects.len() } else { 0 });
        let superseded = copies::check(&objects, &sink);
        let index = Index::of(objects, superseded);
        kinds::check(&index, &sink);
        unrendered::check(&index, &sink);
        let (mut workloads, stray_cron_hpas) = grouping::group(&index, &sink);
        let scenarios = scenarios::bind(&index, &mut workloads, &sink);
        if is_parsed && workloads.is_empty() && !sink.has_errors() {
            sink.push(
                unrendered::installer(&index)
                    .unwrap_or_else(|| Diagnostic::general(problem::nothing_to_simulate())),
            );
        }
        let (mut diagnostics, notes) = sink.finish();
        // Every file of a chart is refused, and one command renders them all.
        if let Some(first) = diagnostics.iter().find(|fault| fault.message.is(problem::Code::HelmTemplate)) {
            diagnostics = vec![first.clone()];
        }
        Self {
            end: (
                files.len().saturating_sub(1),
                counts.iter().flatten().last().map_or(0, |last| last.documents),
            ),
            converted: files.iter().map(|file| file.paste().is_some()).collect(),
            hpas: Validated::default(),
            templates: Validated::default(),
            members: ReadMembers::default(),
            index,
            workloads,
            scenarios,
            stray_cron_hpas,
            diagnostics,
            notes,
        }
    }

    /// In the order of the text. Empty after a syntax error.
    pub fn objects(&self) -> &[Object] {
        self.index.objects()
    }

    /// Those with an HPA first, then those with a ScaledObject, then the rest.
    pub fn workloads(&self) -> &[Workload] {
        &self.workloads
    }

    /// Without the autoscalers that are switched off, here and below.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &Object> + Clone + use<'_> {
        self.index.of_kind(kind).iter().map(|place| &self.objects()[*place])
    }

    /// With one, all the workloads run together.
    pub fn system(&self) -> Option<&Object> {
        self.index.system().map(|place| &self.objects()[place])
    }

    /// The places of Karpenter's NodePools, in the order in which it tries them.
    pub fn node_pools(&self) -> Vec<usize> {
        self.index.node_pools()
    }

    /// Of any kind and in any namespace.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Object> + Clone + use<'_> {
        self.index.named(name).iter().map(|place| &self.objects()[*place])
    }

    /// The pods, and the objects with a pod template, whose pods have this label.
    pub fn with_pod_label(&self, key: &str, value: &str) -> impl Iterator<Item = &Object> + Clone + use<'_> {
        self.index.with_pod_label(key, value).iter().map(|place| &self.objects()[*place])
    }

    /// Whether this is an autoscaler that another copy in the text stands for.
    pub fn is_superseded(&self, place: usize) -> bool {
        self.index.superseded.contains(&place)
    }

    /// Whether the text holds live objects, and not only manifests.
    pub fn is_snapshot(&self) -> bool {
        ["Pod", "PodMetrics", "Scale"].iter().any(|kind| !self.index.of_kind(kind).is_empty())
    }

    pub(crate) fn is_converted(&self, file: usize) -> bool {
        self.converted[file]
    }

    /// A sink that holds what concerns the whole text.
    pub(crate) fn sink(&self) -> Sink {
        let sink = Sink::default();
        sink.extend(&self.diagnostics, &self.notes);
        sink
    }

    pub(crate) fn hpa(&self, place: usize, release: Release, sink: &Sink) -> ReadHpa {
        self.hpas.get(place, release, sink, |own| read_hpa(&self.objects()[place].field(release, own)))
    }

    /// A Deployment, a StatefulSet or a Rollout.
    pub(crate) fn deployment(&self, place: usize, release: Release, sink: &Sink) -> Deployment {
        self.templates
            .get(place, release, sink, |own| read_deployment(&self.objects()[place].field(release, own)))
    }
}
