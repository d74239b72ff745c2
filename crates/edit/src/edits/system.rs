//! Making a System, and adding and removing its calls.

use hpalab_input::SYSTEM_KIND;
use hpalab_input::scenario::API_VERSION;
use hpalab_messages::{problem, system as words};
use hpalab_model::system::Callee;
use serde_json::json;

use super::Refusal;
use super::draft::Draft;
use crate::controls::Owner;

/// The chosen workload keeps its traffic, made up or not.
pub(super) fn add(draft: &mut Draft) -> Result<(), Refusal> {
    draft.adopt(&[Owner::Scenario])?;
    draft.bind_scenario()?;
    draft.append(&[json!({"apiVersion": API_VERSION, "kind": SYSTEM_KIND, "spec": {"calls": []}})])?;
    draft.notice = Some(words::system_added());
    Ok(())
}

pub(super) fn add_call(draft: &mut Draft, from: usize, to: Option<Callee>) -> Result<(), Refusal> {
    let system = draft.manifests.setup.system.clone().ok_or_else(problem::edit_failed)?;
    let (to, dependency) = match to {
        Some(to) => (system.name_of(to).to_owned(), None),
        None => {
            let taken = || {
                system
                    .members
                    .iter()
                    .map(|member| &member.name)
                    .chain(system.dependencies.iter().map(|own| &own.name))
            };
            let mut names =
                ["database".to_owned()].into_iter().chain((2..).map(|number| format!("database-{number}")));
            let name = names
                .find(|name| taken().all(|other| other.rsplit('/').next() != Some(name)))
                .unwrap_or_default();
            (
                name.clone(),
                Some((
                    Owner::System.spec("dependencies").key(name),
                    Some(json!({"maxConnections": 100, "connectionsPerPod": 10})),
                )),
            )
        }
    };
    let call = json!({"from": system.members[from].name, "to": to});
    draft.write([(draft.end_of(&Owner::System.spec("calls")), Some(call))].into_iter().chain(dependency))
}

/// A dependency that nothing else calls goes with it.
pub(super) fn remove_call(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let system = draft.manifests.setup.system.as_ref().ok_or_else(problem::edit_failed)?;
    let to = system.calls.get(index).ok_or_else(problem::edit_failed)?.to;
    let is_last =
        matches!(to, Callee::Dependency(_)) && system.calls.iter().filter(|call| call.to == to).count() == 1;
    let dependency =
        is_last.then(|| (draft.emptied(Owner::System.spec("dependencies").key(system.name_of(to))), None));
    draft.write([(Owner::System.spec("calls").index(index), None)].into_iter().chain(dependency))
}
