//! What each container uses. The trace keeps no such detail, so this runs the scenario again.

use hpalab_model::Time;
use hpalab_model::scenario::Setup;

use crate::fleet::Fleet;
use crate::world::World;

/// Past this many, every other scrape is forgotten.
const MAX_SAMPLES: usize = 100_000;

/// One container of some like pods, at one scrape. In cores and bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Its place among the pod's containers.
    pub container: usize,
    pub pods: i32,
    pub cpu: f64,
    /// The CPU that it wanted and its limit withheld.
    pub throttled: f64,
    /// What it wanted, even above its limit.
    pub memory: f64,
    scrape: usize,
}

/// Every running pod at every scrape, or at evenly spaced scrapes of a long run. Empty for hand-written
/// pods, and for a scenario that is too heavy.
pub fn samples(setup: &Setup) -> Vec<Sample> {
    let mut recorder = Recorder { samples: Vec::new(), scrapes: 0, stride: 1 };
    let finished = setup.scenario.table.is_none()
        && World::new(setup).is_ok_and(|mut world| {
            world.usage = Some(&mut recorder);
            world.run(Time::NEVER).is_ok()
        });
    if finished { recorder.samples } else { Vec::new() }
}

pub(crate) struct Recorder {
    samples: Vec<Sample>,
    scrapes: usize,
    stride: usize,
}

impl Recorder {
    pub fn scrape(&mut self, fleet: &Fleet<'_>, load: f64) {
        let scrape = self.scrapes;
        self.scrapes += 1;
        if !scrape.is_multiple_of(self.stride) {
            return;
        }
        for group in fleet.groups.iter().filter(|group| group.life.running && group.life.gone_at.is_none()) {
            let share = load * group.fraction;
            self.samples.extend(group.work.containers.iter().enumerate().map(|(container, work)| Sample {
                container,
                pods: group.count(),
                cpu: work.cpu.at(share),
                throttled: work.cpu.wanted(share) - work.cpu.at(share),
                memory: work.memory.wanted(share),
                scrape,
            }));
        }
        if self.samples.len() > MAX_SAMPLES {
            self.stride *= 2;
            self.samples.retain(|sample| sample.scrape.is_multiple_of(self.stride));
        }
    }
}
