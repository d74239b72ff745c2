//! Which VerticalPodAutoscaler sizes a workload's pods.

use hpalab_messages::{paste, problem, vpa as words};
use hpalab_model::Release;
use hpalab_model::pod::{PodSpec, Resources};
use hpalab_model::sorting::Sorting;
use hpalab_model::vpa::{UpdateMode, Vpa};

use super::Manifests;
use crate::field::nearest;
use crate::kube::vpa::read_vpa;
use crate::{Field, Inventory, NoteKind, Object, Severity, Sink, VPA_KIND, Workload};

/// Each is held against every workload.
const MOST_CHECKED: usize = 50;

impl Inventory {
    /// The places of those that are aimed at the workload. One that only recommends comes last.
    pub(super) fn vpas_of(&self, workload: &Workload) -> Vec<usize> {
        let mut places: Vec<usize> = self
            .index
            .of_kind(VPA_KIND)
            .iter()
            .copied()
            .filter(|place| is_aimed(&self.objects()[*place], workload))
            .collect();
        places.shared_sort_by_key(|place| {
            self.objects()[*place].text_at("spec.updatePolicy.updateMode") == Some("Off")
        });
        places
    }

    /// Without its faults, which [`attach`] reports.
    pub(super) fn vpa_of(&self, workload: &Workload, release: Release) -> Option<Vpa> {
        Some(read_vpa(&self.objects()[*self.vpas_of(workload).first()?].field(release, &Sink::default())))
    }

    /// A slip in `targetRef` must not take a VPA out of the run in silence.
    pub(crate) fn report_idle_vpas(&self, sink: &Sink) {
        for &place in self.index.of_kind(VPA_KIND).iter().take(MOST_CHECKED) {
            let (vpa, workloads) = (&self.objects()[place], self.workloads());
            let Some(target) = vpa.text_at("spec.targetRef.name") else { continue };
            if workloads.iter().any(|workload| is_aimed(vpa, workload)) {
                continue;
            }
            let idle = words::aimed_elsewhere(vpa.name(), target);
            match Workload::nearest(workloads, target)
                .filter(|_| self.index.named(target).iter().all(|other| *other == place))
            {
                Some(likely) if workloads[likely].name != target => {
                    let fault = paste::then(idle, problem::did_you_mean(&workloads[likely].name));
                    vpa.field(Release::default(), sink).get("spec").get("targetRef").get("name").warn(fault)
                }
                _ => sink.note(NoteKind::NotSimulated, idle),
            }
        }
    }
}

fn is_aimed(vpa: &Object, workload: &Workload) -> bool {
    vpa.text_at("spec.targetRef.name") == Some(&workload.name)
        && vpa.text_at("spec.targetRef.kind").is_some_and(|kind| kind.eq_ignore_ascii_case(&workload.kind))
        && vpa.may_be_in(workload.namespace.as_deref())
}

/// A name that is like no container's may be that of an injected sidecar.
fn check_container_names(root: &Field<'_>, pod: &PodSpec) {
    for policy in root.get("spec").get("resourcePolicy").get("containerPolicies").items() {
        let (field, names) =
            (policy.get("containerName"), pod.containers.iter().map(|own| own.name.as_str()));
        let Some(name) = field.text().filter(|name| *name != "*") else { continue };
        if let Some(likely) = nearest(name, names).filter(|likely| *likely != name) {
            field.warn(words::unknown_container(name, likely));
        }
    }
}

impl Manifests {
    /// Its place among the objects.
    pub fn vpa(&self) -> Option<usize> {
        self.inventory.vpas_of(self.workload()).first().copied()
    }
}

pub(super) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let (own, setup) = (Sink::default(), &manifests.setup);
    let places = manifests.inventory.vpas_of(manifests.workload());
    let roots = places
        .iter()
        .map(|place| manifests.inventory.objects()[*place].field(setup.scenario.cluster.release, &own));
    let mut vpas = roots.map(|root| (read_vpa(&root), root));
    let Some((vpa, root)) = vpas.next() else { return };
    check_container_names(&root, &setup.deployment.pod);
    vpas.filter(|(other, _)| other.mode != UpdateMode::Off)
        .for_each(|(_, root)| root.get("spec").get("targetRef").warn(words::second_vpa(&vpa.name)));
    // The rest of the text runs without it, so what is wrong with it stops only `lint` and `check`.
    let (mut diagnostics, notes) = own.finish();
    diagnostics.iter_mut().for_each(|fault| fault.severity = fault.severity.max(Severity::Forgivable));
    sink.extend(&diagnostics, &notes);

    let obstacles = [
        (setup.scenario.table.is_some(), "table"),
        (setup.deployment.pod.resources != Resources::default(), "spec.template.spec.resources"),
    ];
    if let Some((_, field)) = obstacles.into_iter().find(|(is_there, _)| *is_there) {
        return sink.note(NoteKind::NotSimulated, words::left_out(&vpa.name, field));
    }
    sink.note(
        NoteKind::Assumed,
        if vpa.recommendations.is_empty() { words::no_history(&vpa.name) } else { words::resumed(&vpa.name) },
    );
    if vpa.mode != UpdateMode::Off && setup.context.limit_ranges.len() + setup.context.quotas.len() > 0 {
        sink.note(NoteKind::NotSimulated, words::limits_not_applied(&vpa.name));
    }
    manifests.setup.vpa = Some(vpa);
}
