//! A change gives one run, whether it is made on the setup or written into the text.

use hpalab_experiment::Figure;
use hpalab_experiment::effect::Effect;
use hpalab_experiment::{Change, Comparison, Figures, Patch, Run, Variation, analyze, rollout_fixes};
use hpalab_input::{Document, Options};
use hpalab_messages::Language::English;
use hpalab_model::Time;
use hpalab_model::hpa::Direction;
use hpalab_model::pod::Resource;

fn example(id: &str) -> Document {
    Document::from_text(
        hpalab_examples::all().find(|example| example.id == id).unwrap().text,
        &Options::default(),
    )
}

#[test]
fn a_written_change_reads_as_the_changed_setup() {
    let changes = [
        Change::MinReplicas(1),
        Change::MaxReplicas(77),
        Change::Request(0, Resource::Cpu, "90m".parse().unwrap()),
        Change::Limit(0, Resource::Memory, "64Gi".parse().unwrap()),
        Change::Window(Direction::Up, Time::seconds(45)),
        Change::Window(Direction::Down, Time::seconds(45)),
        Change::NoSurge,
        Change::ReadinessDelay(Time::seconds(7)),
        Change::InstantStartUp,
        Change::InitialReplicas(3),
    ];
    for change in changes {
        let mut compared = 0;
        for example in hpalab_examples::all() {
            let document = Document::from_text(example.text, &Options::default());
            let manifests = document.manifests().unwrap();
            // What the lab supplies follows the text, and not the setup.
            let written =
                Patch::of([change.clone()]).apply(&document).ok().filter(|_| manifests.supplied.is_empty());
            if let Some(written) = written {
                let changed = Change::apply_all(std::slice::from_ref(&change), &manifests.setup);
                assert_eq!(
                    changed.as_ref(),
                    Some(&written.document.manifests().unwrap().setup),
                    "{change:?} in {}",
                    example.id
                );
                compared += 1;
            }
        }
        assert!(compared > 20, "{change:?} was compared {compared} times");
    }
}

#[test]
fn a_comparison_names_what_a_change_moves() {
    let before = analyze(&example("slow-readiness")).run.unwrap();
    let after = Run::of(Change::apply_all(&[Change::InstantStartUp], &before.setup).unwrap()).unwrap();
    let comparison = Comparison::of(&before, &after);
    assert!(comparison.percent_change(|figures| figures.dropped_percent).unwrap() < -50.0);
    let describe = |after: &Run| Effect::of(&before.setup, &after.setup).unwrap().describe().render(English);
    assert!(describe(&after).starts_with("It gains: dropped requests"));
    assert_eq!(describe(&before), "It costs nothing in this run.");
}

#[test]
fn each_rollout_fix_has_the_figures_of_its_own_document() {
    let document = example("vendor-skip");
    let fixes = rollout_fixes::try_each(&document, &analyze(&document).run.unwrap());
    for fix in &fixes {
        assert_eq!(Figures::of(&analyze(&fix.edited.document).run.unwrap()), fix.comparison.after);
    }
    assert_eq!(fixes[0].edited.document, document);
    assert_eq!(
        fixes.iter().map(|fix| fix.comparison.after.final_replicas).collect::<Vec<_>>(),
        [1, 2, 1, 1, 1, 1]
    );
}

#[test]
fn no_surge_at_one_replica_costs_an_outage_even_with_no_load() {
    let document = example("rollout-memory-38");
    let fixes = rollout_fixes::try_each(&document, &analyze(&document).run.unwrap());
    let no_surge = fixes.iter().find(|fix| fix.name.key() == "fix_no_surge").unwrap();
    assert!(no_surge.helps() && !fixes[0].helps());
    assert_eq!(
        no_surge.effect.costs().map(|cost| cost.figure).collect::<Vec<_>>(),
        [Figure::TimeWithoutReadyPod]
    );
    assert_eq!(no_surge.comparison.both(|figures| figures.seconds_without_ready_pod), [0.0, 50.0]);
    // The way back is still on offer.
    assert!(rollout_fixes::applies(&analyze(&no_surge.edited.document).run.unwrap()));
}

#[test]
fn every_phase_has_each_second_of_both_periods_once() {
    let setup = &analyze(&example("four-pods")).run.unwrap().setup;
    let phases = Variation::every_phase().map(|phase| {
        (phase.delay(setup).0, phase.run(setup).unwrap().setup.scenario.cluster.metrics.offset.0)
    });
    let phases: std::collections::BTreeSet<_> = phases.collect();
    assert_eq!(phases.len(), 15 * 15);
}
