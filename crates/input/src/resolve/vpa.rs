//! Which VerticalPodAutoscaler sizes a workload's pods.

use hpalab_messages::vpa as words;
use hpalab_model::pod::Resources;
use hpalab_model::sorting::Sorting;
use hpalab_model::vpa::UpdateMode;

use super::Manifests;
use crate::kube::vpa::read_vpa;
use crate::{Inventory, NoteKind, Object, Severity, Sink, VPA_KIND, Workload};

impl Inventory {
    /// The places of those that are aimed at the workload. One that only recommends comes last.
    pub(super) fn vpas_of(&self, workload: &Workload) -> Vec<usize> {
        let is_aimed = |vpa: &Object| {
            vpa.text_at("spec.targetRef.name") == Some(&workload.name)
                && vpa
                    .text_at("spec.targetRef.kind")
                    .is_some_and(|kind| kind.eq_ignore_ascii_case(&workload.kind))
                && vpa.may_be_in(workload.namespace.as_deref())
        };
        let mut places: Vec<usize> = self
            .index
            .of_kind(VPA_KIND)
            .iter()
            .copied()
            .filter(|place| is_aimed(&self.objects()[*place]))
            .collect();
        places.shared_sort_by_key(|place| {
            self.objects()[*place].text_at("spec.updatePolicy.updateMode") == Some("Off")
        });
        places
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
    let Some((vpa, _)) = vpas.next() else { return };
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
