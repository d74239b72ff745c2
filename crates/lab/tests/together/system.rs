//! Reading and editing a System.

use hpalab_lab::edits::{Edit, apply};
use hpalab_lab::model::Setting;
use hpalab_lab::model::system::Callee;
use hpalab_lab::{Options, analyze_text};

use crate::{document, example, faults, run};

const LAST_CALL: &str = "    - {from: catalog, to: database}\n";

fn with_call(call: &str) -> String {
    example("callee-at-max", &[(LAST_CALL, &format!("{LAST_CALL}    - {call}\n"))])
}

#[test]
fn a_wrong_call_gets_an_error_at_its_line() {
    for (call, start) in [
        ("{from: catalog, to: checkout}", "9: These calls form a cycle: `catalog` → `checkout` → `catalog`."),
        ("{from: catalog, to: catalog}", "9: These calls form a cycle: `catalog` → `catalog`."),
        (
            "{from: catalog, to: paymnts}",
            "9: `paymnts` is neither a workload of this text nor under `dependencies`. Did you mean `payments`?",
        ),
        ("{from: database, to: payments}", "9: `database` is a dependency"),
        ("{from: checkout, to: catalog}", "9: `checkout` already calls `catalog`, on line 6."),
    ] {
        let found = faults(&with_call(call));
        assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
        assert!(document(&with_call(call)).reading().has_errors(), "{call}");
    }
}

#[test]
fn a_system_gives_one_result_whichever_workload_is_chosen() {
    let text = example("callee-at-max", &[]);
    let [first, second] = ["checkout", "payments"].map(|name| {
        let options = Options { workload: Some(name.to_owned()), ..Options::default() };
        analyze_text(&text, &options).run.unwrap()
    });
    assert!(first.trace.system.is_some() && first.trace.system == second.trace.system);
    assert_eq!([&first, &second].map(|run| run.trace.summary.peak_replicas), [7, 4]);
}

#[test]
fn the_map_offers_no_call_that_the_reader_refuses() {
    let start = document(&example("callee-at-max", &[]));
    let system = start.manifests().unwrap().setup.system.clone().unwrap();
    let names =
        |from| system.possible_callees(from).into_iter().map(|to| system.name_of(to)).collect::<Vec<_>>();
    assert_eq!([0, 1, 2].map(names), [vec!["database"], vec!["payments"], vec!["catalog", "database"]]);
    for (from, to) in
        (0..3).flat_map(|from| system.possible_callees(from).into_iter().map(move |to| (from, Some(to))))
    {
        let added = apply(&start, &Edit::AddCall { from, to }).unwrap().document;
        assert_eq!(faults(&added.text()), [""; 0]);
        assert_eq!(apply(&added, &Edit::RemoveCall(3)).unwrap().document.text(), start.text());
    }
}

#[test]
fn a_system_is_made_and_given_calls_by_edits() {
    let whole = example("retries-keep-callee-down", &[]);
    let (_, workloads) = whole.split_once("---\n").unwrap();
    let options = Options { workload: Some("frontend".to_owned()), ..Options::default() };
    let edits = [
        Edit::AddSystem,
        Edit::AddCall { from: 0, to: Some(Callee::Workload(1)) },
        Edit::Set(Setting::CallRetries(0), 3.0),
        Edit::Set(Setting::CallTimeout(0), 500.0),
        Edit::Set(Setting::Duration, 20.0),
    ];
    let start = document(workloads).with_options(options);
    let made = edits.iter().fold(start, |document, edit| apply(&document, edit).unwrap().document);
    assert!(made.text().starts_with(workloads));
    assert!(run(&made.text()).trace == run(&whole).trace);
}

#[test]
fn a_new_dependency_comes_and_goes_with_its_call() {
    let start = document(&example("callee-at-max", &[]));
    let added = apply(&start, &Edit::AddCall { from: 2, to: None }).unwrap().document;
    assert!(added.text().contains("{from: payments, to: database-2}"), "{}", added.text());
    assert_eq!(apply(&added, &Edit::RemoveCall(3)).unwrap().document.text(), start.text());
}
