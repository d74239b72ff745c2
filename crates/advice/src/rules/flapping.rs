use hpalab_explain::symptoms::{QUICK_REVERSAL, REVERSALS_OF_FLAPPING};
use hpalab_model::Time;
use hpalab_model::hpa::Direction;
use hpalab_sim::trace;

use crate::finding::Detection;
use crate::remedies::set_window;
use crate::subject::Subject;
use crate::{Basis, Figure, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "flapping",
    level: Level::Advice,
    basis: Basis::Run,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "The HPA reverses its own change within 3 minutes. This happens at least 3 times, and at least once an hour on average." | "HPA 在 3 分钟内撤销自己的调整，达 3 次以上，且平均每小时至少一次。";
        flapping(reversals, window) = "The HPA undoes its own change within 3 minutes, {reversals} times. A scale-down window of {window} is shorter than the dips in this load."
            | "HPA 有 {reversals} 次在 3 分钟内撤销了自己的调整。{window} 的缩容窗口比负载低谷的持续时间短。";
    }
}

/// From the default to the longest that the API takes.
const WINDOWS_IN_MINUTES: [i64; 5] = [5, 10, 15, 30, 60];

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let (hpa, changes) = (subject.hpa?, &subject.run?.trace.changes);
    let reverses = |three: &&[trace::Change]| {
        let [before, one, other] = three else { return false };
        let turns = (one.replicas > before.replicas) != (other.replicas > one.replicas);
        turns && one.by_autoscaler && other.by_autoscaler && other.at - one.at <= QUICK_REVERSAL
    };
    let mut reversals = changes.windows(3).filter(reverses);
    let first = reversals.next()?[2].at;
    let count = 1 + reversals.count();
    // A few reversals in a long day are chance.
    let hours = subject.setup.scenario.duration.0 / Time::hours(1).0;
    let window = subject.window(hpa, Direction::Down);
    (count >= REVERSALS_OF_FLAPPING.max(hours as usize)).then(|| {
        let longer = WINDOWS_IN_MINUTES.map(Time::minutes).into_iter().filter(|longer| *longer > window);
        let fixes = longer.filter_map(|longer| set_window(subject, Direction::Down, longer));
        let location = hpa.field("spec.behavior.scaleDown.stabilizationWindowSeconds");
        location.report(words::flapping(count, window)).at(first).promising(Figure::ScaleEvents).fixes(fixes)
    })
}

#[cfg(test)]
examples! {
    example("stabilization", &[in_hpa!("behavior: {scaleDown: {stabilizationWindowSeconds: 0}}"), ("points: [{at: 0s, value: 1000}]", "wave: {base: 1800, amplitude: 800, period: 4m}")],
        ("period: 4m", "period: 20m")),
}
