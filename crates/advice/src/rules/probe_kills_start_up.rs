use hpalab_explain::context::probe_gives_up;
use hpalab_messages::advice as common;
use hpalab_model::pod::ProbeKill;

use crate::finding::Detection;
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "probe-kills-start-up",
    level: Level::Warning,
    basis: Basis::Scenario,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "A liveness or startup probe reaches its failure threshold before the app has booted." | "应用还没启动完，存活探针或启动探针就已判定失败。";
        probe_kills_start_up(cause) = "{cause} The kubelet restarts it each time, so no new pod ever serves. A `startupProbe` must allow enough time for the whole boot."
            | "{cause}kubelet 每次都会重启它，因此新 Pod 始终无法提供服务。`startupProbe` 必须给足整个启动所需的时间。";
        add_startup_probe(time) = "Add a `startupProbe` that waits up to {time}" | "添加一个最多等待 {time} 的 `startupProbe`";
    }
}

/// A boot takes longer on a busy node.
const BOOTS_ALLOWED: i64 = 2;

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let setup = subject.setup;
    let ProbeKill { container, field, .. } = setup.probe_kill().filter(|_| subject.knows_start_up())?;
    let container = subject.containers().nth(container)?;
    let location = container.location.keys(field);
    let probe = container.spec.startup_probe.or(container.spec.liveness_probe)?;
    let allowed = (setup.boot_time() * BOOTS_ALLOWED).round_up_to(probe.period);
    let failures = allowed.0 / probe.period.0.max(1);
    let fix = if field == "startupProbe" {
        Fix::new(
            common::set_to(common::field("failureThreshold"), failures),
            [location.keys("failureThreshold").set(failures)],
        )
    } else {
        let mut startup = location.node()?.to_value();
        let fields = startup.as_object_mut()?;
        fields.shift_remove("initialDelaySeconds");
        fields.insert("failureThreshold".to_owned(), failures.into());
        Fix::new(words::add_startup_probe(allowed), [container.location.keys("startupProbe").set(startup)])
    };
    Some(location.report(words::probe_kills_start_up(probe_gives_up(setup)?)).fix(fix))
}

#[cfg(test)]
examples! {
    example("livenessProbe", &[("          readinessProbe", "          livenessProbe: {httpGet: {path: /live, port: 8080}}\n          readinessProbe"), ("bootTime: 20s", "bootTime: 60s")], ("bootTime: 60s", "bootTime: 15s")),
    example("startupProbe", &[("          readinessProbe", "          startupProbe: {httpGet: {path: /live, port: 8080}}\n          readinessProbe"), ("bootTime: 20s", "bootTime: 60s")], ("8080}}", "8080}, failureThreshold: 30}")),
}
