//! What a scenario's events do to pods.

use hpalab_model::Time;
use hpalab_model::event::PodAction;
use hpalab_model::pod::PodName;

use super::replica_sets::record_gone;
use super::{PodGroup, Pods};
use crate::record::Recorder;

impl Pods<'_> {
    /// The oldest pods vanish. Returns whether there were any.
    pub fn lose(&mut self, now: Time, count: i32, recorder: &mut Recorder) -> bool {
        let is_active = |group: &PodGroup| group.lifecycle.gone_at.is_none();
        let mut ids: Vec<u32> = self
            .groups
            .iter()
            .filter(|group| is_active(group))
            .flat_map(|group| &group.pods)
            .map(|pod| pod.id)
            .collect();
        ids.sort_unstable();
        self.steps += ids.len() as u64;
        let Some(&newest) = ids.iter().take(count as usize).next_back() else { return false };
        for group in self.groups.iter_mut().filter(|group| is_active(group)) {
            record_gone(now, group.pods.extract_if(.., |pod| pod.id <= newest), recorder);
        }
        self.groups.retain(|group| !group.pods.is_empty());
        true
    }

    /// Does something to one pod. Returns whether it was there to be acted on.
    pub fn apply(&mut self, now: Time, pod: PodName, action: PodAction, recorder: &mut Recorder) -> bool {
        let has_name = |group: &PodGroup| {
            group.is_named && PodName { revision: group.revision, ordinal: group.pods[0].ordinal } == pod
        };
        let Some(index) =
            self.groups.iter().position(|group| group.lifecycle.gone_at.is_none() && has_name(group))
        else {
            return false;
        };
        let group = &mut self.groups[index];
        match action {
            PodAction::Delete => {
                self.terminate(now, index, 1, recorder);
                self.groups.retain(|group| !group.pods.is_empty());
                return true;
            }
            PodAction::Crash { .. } if !group.lifecycle.running => return false,
            PodAction::Crash { .. } => group.meter.restart(None),
            _ => {}
        }
        group.lifecycle.apply(now, action);
        true
    }
}
