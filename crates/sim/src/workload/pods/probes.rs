//! Containers that a liveness or startup probe restarts before they have booted.

use hpalab_model::Time;

use super::Pods;
use crate::lanes::Trouble;
use crate::record::Recorder;
use crate::trace::Entry;

impl Pods<'_> {
    #[inline(never)]
    pub(super) fn restart_failed_containers(&mut self, now: Time, recorder: &mut Recorder) {
        for group in &mut self.groups {
            if group.lifecycle.probe_kill_at(&self.template) <= now {
                let back_off = group.kill(
                    now,
                    Trouble::ProbeFailed,
                    self.setup.probe_kill().map_or(0, |kill| kill.container),
                );
                let (pods, restarts) = (group.count(), group.lifecycle.restarts);
                recorder.log(now, Entry::ProbeKilled { pods, restarts, back_off });
            }
        }
    }
}
