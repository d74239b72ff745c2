use hpalab_model::Time;
use hpalab_model::sorting::Sorting;

use crate::finding::Detection;
use crate::schedules::{DAY, Job, WEEK, time_of_week};
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "cron-window-left-open",
    level: Level::Advice,
    basis: Basis::Manifests,
    when: words::when,
    check,
};

mod words {
    hpalab_messages::catalog! {
        when = "On one day of the week, a schedule keeps its pods at least a day longer than on the other days." | "一周中的某一天，计划保持 Pod 的时间比其他日子长一天以上。";
        cron_window_left_open(start, end, pods, long, usual) = "The window that starts on {start} does not end until {end}. So {pods} {pods|pod runs|pods run} for {long}, and on other days for {usual}. Check the days of the week in both schedules."
            | "{start} 开始后，直到{end} 才结束。因此 {pods} 个 Pod 会运行 {long}，而其他日子只运行 {usual}。请核对两个计划里的星期。";
        end_on_same_days(days) = "End on the days that it starts: `{days}`" | "在开始的那几天结束：`{days}`";
    }
}

fn check(subject: &Subject<'_>) -> Vec<Detection> {
    let of_triggers = subject.cron_triggers().into_iter().filter_map(|trigger| {
        let (window, usual) = left_open(&trigger.windows)?;
        let end = trigger.metadata.keys("end");
        let fields = |key| Some(trigger.metadata.keys(key).text()?.split_whitespace().collect::<Vec<_>>());
        // A window that passes midnight ends on other days than it starts.
        let is_within_day = window.0.0 % DAY.0 + usual.0 < DAY.0;
        let fix = fields("start").zip(fields("end")).filter(|_| is_within_day).map(|(from, to)| {
            Fix::new(words::end_on_same_days(from[4]), [end.set([&to[..4], &from[4..]].concat().join(" "))])
        });
        Some(end.report(reason(window, trigger.replicas, usual)).fix(fix))
    });
    of_triggers.chain(of_jobs(&subject.jobs())).collect()
}

/// From a job of the largest size to the next job of a smaller one.
fn of_jobs(jobs: &[Job<'_>]) -> Option<Detection> {
    let repeating = || jobs.iter().filter(|job| !job.runs_once);
    let largest = repeating().max_by_key(|job| job.spec.target_size)?;
    let size = largest.spec.target_size;
    let mut runs: Vec<_> = repeating()
        .flat_map(|job| job.times().iter().map(|at| (*at, job.spec.target_size == size)))
        .collect();
    runs.shared_sort();
    runs.dedup_by_key(|(_, is_largest)| *is_largest);
    let windows: Vec<_> =
        runs.windows(2).filter(|pair| pair[0].1).map(|pair| (pair[0].0, pair[1].0)).collect();
    let (window, usual) = left_open(&windows)?;
    Some(largest.location.keys("schedule").report(reason(window, size, usual)))
}

/// The longest window of the week, and the length of the shortest.
fn left_open(windows: &[(Time, Time)]) -> Option<((Time, Time), Time)> {
    // One that is open at time 0 began in the week before.
    let whole =
        windows.iter().filter(|(start, end)| Time::ZERO < *start && *start <= WEEK && *end != Time::NEVER);
    let usual = whole.clone().map(|(start, end)| *end - *start).min()?;
    let longest = *whole.max_by_key(|(start, end)| *end - *start)?;
    (longest.1 - longest.0 >= usual + DAY).then_some((longest, usual))
}

fn reason((start, end): (Time, Time), pods: i32, usual: Time) -> hpalab_messages::Message {
    words::cron_window_left_open(time_of_week(start), time_of_week(end), pods, end - start, usual)
}

#[cfg(test)]
examples! {
    example("end:", keda!("minReplicaCount: 4", "[{type: cron, metadata: {timezone: UTC, start: 0 8 * * 1-5, end: 0 18 * * 0-4, desiredReplicas: '20'}}]"), ("0-4", "1-5")),
    example("end:", keda!("minReplicaCount: 4", "[{type: cron, metadata: {timezone: UTC, start: 0 22 * * 1-5, end: 0 2 * * 1-5, desiredReplicas: '20'}}]"), ("2 * * 1-5, des", "2 * * 2-6, des")).unfixable(),
    example("name: up", &[cron_hpa!("{name: up, schedule: 0 0 8 * * *, targetSize: 10}, {name: down, schedule: 0 0 20 * * 1-5, targetSize: 4}")], ("8 * * *", "8 * * 1-5")).unfixable(),
}
