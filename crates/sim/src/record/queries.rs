//! Questions about a finished trace.

use hpalab_model::Time;

use super::trace::Levels;
use super::trace::{Counts, Entry, NodeEvent, Trace};

impl Levels {
    /// One of its columns at a time, or 0 where there are none.
    pub fn value_at(&self, column: &[f32], time: Time) -> f32 {
        let next = self.at.partition_point(|at| *at <= time);
        let Some(&last) = column.get(next.saturating_sub(1)) else { return 0.0 };
        let (Some(&ahead), true) = (column.get(next), next > 0) else { return last };
        last + (ahead - last)
            * ((time - self.at[next - 1]).0 as f32 / (self.at[next] - self.at[next - 1]).0 as f32)
    }
}

impl Trace {
    /// Pods that wait for a node.
    pub fn pending_at(&self, time: Time) -> i32 {
        let before = &self.node_counts[..self.node_counts.partition_point(|counts| counts.at <= time)];
        before.last().map_or(0, |counts| counts.pending_pods)
    }

    /// The counts in force just after `time`.
    pub fn counts_at(&self, time: Time) -> Counts {
        let after = self.counts.partition_point(|counts| counts.at <= time);
        self.counts.get(after.saturating_sub(1)).copied().unwrap_or_default()
    }

    /// The share of CFS periods that were throttled over the whole run, where that was estimated.
    pub fn throttled_share(&self) -> Option<f64> {
        let (at, shares) = (&self.levels.at, &self.experience.throttled);
        let stretches = at.windows(2).zip(shares.windows(2));
        let sum: f64 =
            stretches.map(|(at, pair)| (at[1] - at[0]).0 as f64 * f64::from(pair[0] + pair[1]) / 2.0).sum();
        at.last().filter(|_| !shares.is_empty()).map(|end| sum / end.0 as f64)
    }

    pub fn oom_kills(&self) -> i32 {
        let kills = |entry: &Entry| if let Entry::OomKilled { pods, .. } = entry { *pods } else { 0 };
        self.log.iter().map(|(_, entry)| kills(entry)).sum()
    }

    /// How many times a liveness or startup probe restarted a pod's container.
    pub fn probe_kills(&self) -> i32 {
        let kills = |entry: &Entry| if let Entry::ProbeKilled { pods, .. } = entry { *pods } else { 0 };
        self.log.iter().map(|(_, entry)| kills(entry)).sum()
    }

    /// When the API server first refused a pod, and how many existed then.
    pub fn first_refusal(&self) -> Option<(Time, i32)> {
        self.log.iter().find_map(|(at, entry)| match entry {
            Entry::FailedCreate { existing, .. } => Some((*at, *existing)),
            _ => None,
        })
    }

    /// When a node evicted a pod for memory, once for each pod.
    pub fn evictions(&self) -> impl Iterator<Item = Time> {
        self.log.iter().filter_map(|(at, entry)| {
            matches!(entry, Entry::Node { event: NodeEvent::Evicted { .. }, .. }).then_some(*at)
        })
    }

    /// The index of the last sync at or before `time`.
    pub fn sync_at(&self, time: Time) -> Option<usize> {
        self.syncs.partition_point(|sync| sync.at <= time).checked_sub(1)
    }
}
