use hpalab_model::Time;
use serde_json::{Map, Value};

use crate::finding::Detection;
use crate::subject::{PodContainer, Subject};
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "long-readiness-delay",
    level: Level::Advice,
    basis: Basis::Manifests,
    when: words::when,
    check,
};

mod words {
    hpalab_messages::catalog! {
        when = "A readiness probe waits 60 s or more, and there is no `startupProbe`. No boot time or start-up spike in the Scenario explains the wait." | "就绪探针要等 60 秒以上，没有 `startupProbe`，且 Scenario 中的启动时间或启动尖峰都解释不了这段等待。";
        long_readiness_delay(container, delay) = "Every new pod waits {delay} before the first readiness check of `{container}`, even if it boots sooner. A `startupProbe` allows a slow start, and still lets a fast pod serve at once."
            | "无论启动多快，每个新 Pod 都要等 {delay} 才对 `{container}` 做第一次就绪检查。`startupProbe` 既容许慢启动，又能让启动快的 Pod 立即提供服务。";
        use_startup_probe(allowance) = "Replace the delay with a `startupProbe` that allows {allowance}" | "把延迟换成最多容许 {allowance} 的 `startupProbe`";
    }
}

const LONG_DELAY: Time = Time::minutes(1);
/// A delay that is this near to the real start-up time costs little.
const SLACK: Time = Time::seconds(30);
const STARTUP_PERIOD_SECONDS: i64 = 5;
const HANDLER_FIELDS: [&str; 5] = ["httpGet", "tcpSocket", "grpc", "exec", "timeoutSeconds"];

fn check(subject: &Subject<'_>) -> Vec<Detection> {
    let spikes = subject
        .setup
        .profiles()
        .filter(|profile| profile.startup_cpu > 0.0)
        .map(|profile| profile.startup_duration);
    let needed = (subject.supports(Basis::Scenario) && subject.knows_start_up())
        .then(|| spikes.fold(subject.setup.boot_time(), Time::max));
    let found = subject
        .containers()
        .filter(|container| {
            container.spec.startup_probe.is_none() && container.location.keys("startupProbe").is_known()
        })
        .filter_map(|container| {
            let delay = container.spec.readiness_probe?.initial_delay;
            (delay >= LONG_DELAY && needed.is_none_or(|needed| delay > needed + SLACK)).then(|| {
                let location = container.location.keys("readinessProbe.initialDelaySeconds");
                // A copy of a made-up check would pass for the person's own.
                let fix = container
                    .location
                    .keys("readinessProbe")
                    .is_known()
                    .then(|| startup_probe(&container, delay * 2).and([location.remove()]));
                location.report(words::long_readiness_delay(container.name(), delay)).fix(fix)
            })
        });
    found.collect()
}

/// It checks what the readiness probe checks.
fn startup_probe(container: &PodContainer<'_>, allowance: Time) -> Fix {
    let handler =
        container.location.keys("readinessProbe").entries().filter(|(key, _)| HANDLER_FIELDS.contains(key));
    let mut probe: Map<String, Value> =
        handler.map(|(key, node)| (key.to_owned(), node.to_value())).collect();
    let period = Time::seconds(STARTUP_PERIOD_SECONDS);
    let allowance = allowance.round_up_to(period);
    probe.insert("periodSeconds".into(), STARTUP_PERIOD_SECONDS.into());
    probe.insert("failureThreshold".into(), (allowance.0 / period.0).into());
    Fix::new(words::use_startup_probe(allowance), [container.location.keys("startupProbe").set(probe)])
}

#[cfg(test)]
examples! {
    example("initialDelay", &[("periodSeconds: 5", "initialDelaySeconds: 120")], ("bootTime: 20s", "bootTime: 100s")),
}
