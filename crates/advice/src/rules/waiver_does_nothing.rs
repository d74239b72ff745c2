use crate::finding::Detection;
use crate::location::Location;
use crate::subject::Subject;
use crate::{Basis, Level, Rule, waivers};

pub(super) const RULE: Rule = Rule {
    name: "waiver-does-nothing",
    level: Level::Warning,
    basis: Basis::Manifests,
    when: words::when,
    check,
};

mod words {
    hpalab_messages::catalog! {
        when = "A `waive.hpalab/` annotation names no rule, or gives no reason." | "`waive.hpalab/` 注解没有写对规则名，或没有给出理由。";
        waiver_does_nothing = "This waiver does nothing. Write a rule's name after `waive.hpalab/`, and your reason as the value."
            | "这条豁免不起作用。请在 `waive.hpalab/` 后写上规则名，并把理由写作它的值。";
    }
}

fn check(subject: &Subject<'_>) -> Vec<Detection> {
    let manifests = subject.manifests;
    let autoscaler = manifests.hpa.as_ref().map(|(object, _)| object);
    let objects =
        [autoscaler, Some(&manifests.deployment), manifests.budget.as_ref(), Some(&manifests.scenario)];
    let found = objects.into_iter().flatten().flat_map(|object| {
        waivers::of(object).filter(|waiver| waiver.name.is_none()).map(move |waiver| {
            Location::of(object, "metadata.annotations")
                .key(waiver.annotation)
                .report(words::waiver_does_nothing())
        })
    });
    found.collect()
}

#[cfg(test)]
examples! {
    example("waive.hpalab", &[("{name: web}", "{name: web, annotations: {waive.hpalab/flaping: By design}}")], ("flaping", "flapping")).unfixable(),
}
