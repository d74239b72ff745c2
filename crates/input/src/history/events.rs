//! `SuccessfulRescale` events, as `kubectl get events`, `kubectl events` and `kubectl describe` print them.

use hpalab_model::Time;
use hpalab_model::curve::Point;
use hpalab_model::sorting::Sorting;

use super::age::{self, Age};
use super::stamp::{self, Printed};
use super::{History, MAX_HPAS};

const OBJECT_PREFIXES: [&str; 3] = ["horizontalpodautoscaler/", "HorizontalPodAutoscaler/", "hpa/"];
const SIZE_PREFIX: &str = "New size: ";

struct Rescale<'a> {
    namespace: Option<&'a str>,
    name: &'a str,
    size: u32,
    printed: Option<Printed>,
    /// When it last happened, and then when it first did, if that is another time.
    ages: Vec<Age>,
    /// As in `(x3 over 20m)`.
    count: u32,
}

pub(super) fn read(text: &str) -> Vec<History> {
    let (mut hpas, mut described): (Vec<Vec<Rescale<'_>>>, _) = (Vec::new(), (None, ""));
    for line in text.lines() {
        if let Some(name) = line.trim_start().strip_prefix("Name:") {
            described = (None, name.trim());
        } else if let Some(namespace) = line.trim_start().strip_prefix("Namespace:") {
            described.0 = Some(namespace.trim());
        }
        let Some(event) = Rescale::of(line, described) else { continue };
        let is_same = |first: &Rescale<'_>| (first.namespace, first.name) == (event.namespace, event.name);
        match hpas.iter().position(|events| is_same(&events[0])) {
            Some(place) => hpas[place].push(event),
            None if hpas.len() < MAX_HPAS => hpas.push(vec![event]),
            None => break,
        }
    }
    hpas.iter().filter_map(|events| of_events(events)).collect()
}

impl<'a> Rescale<'a> {
    /// `described` is the namespace and the name above it, for a line that has none.
    fn of(line: &'a str, described: (Option<&'a str>, &'a str)) -> Option<Self> {
        // A failed rescale has the same words, with an error after them.
        let (before, after) = line.split_once(SIZE_PREFIX).filter(|_| !line.contains("FailedRescale"))?;
        let (prefix, before) = stamp::split(before);
        let cells: Vec<&str> = before.split_whitespace().take(20).collect();
        let age = |cell: &&str| Age::of(cell.trim_end_matches(')'));
        let object = |cell: &&'a str| OBJECT_PREFIXES.iter().find_map(|kind| cell.strip_prefix(kind));
        let has_namespace = cells.first().and_then(age).is_none() && cells.get(1).and_then(age).is_some();
        let namespace =
            cells.first().copied().filter(|cell| has_namespace && !cell.contains(char::is_uppercase));
        let (namespace, name) = cells.iter().find_map(object).map_or(described, |name| (namespace, name));
        Some(Self {
            namespace,
            name,
            size: after.split([';', ' ']).next()?.parse().ok()?,
            printed: stamp::whole(prefix).or_else(|| cells.iter().copied().find_map(stamp::whole)),
            ages: cells.iter().filter_map(age).collect(),
            count: cells.iter().find_map(|cell| cell.strip_prefix("(x")?.parse().ok()).unwrap_or(1),
        })
    }
}

fn of_events(events: &[Rescale<'_>]) -> Option<History> {
    let printed: Option<Vec<Printed>> = events.iter().map(|event| event.printed).collect();
    let (mut points, is_coarse) = match &printed {
        Some(printed) => {
            // Under `--watch`, a line is stamped when it is printed, and the event may be older.
            let point = |(at, event): (Time, &Rescale<'_>)| Point {
                at: at - event.ages.first().map_or(Time::ZERO, |age| age.0),
                value: event.size.into(),
            };
            (stamp::times(printed).into_iter().zip(events).map(point).collect(), false)
        }
        None => by_age(events),
    };
    points.shared_sort_by_key(|point| point.at);
    let origin = points.first()?.at;
    let latest = points.chunk_by(|a, b| a.at == b.at).filter_map(<[_]>::last);
    let history = History {
        namespace: events[0].namespace.map(str::to_owned),
        name: events[0].name.to_owned(),
        start: printed.as_ref().and_then(|printed| printed[0].dated(origin)),
        replicas: latest.map(|point| Point { at: point.at - origin, ..*point }).collect(),
        metrics: Vec::new(),
        since_last: (events
            .iter()
            .filter(|_| printed.is_none())
            .filter_map(|event| Some(event.ages.first()?.0)))
        .min()
        .unwrap_or_default(),
        is_coarse,
        has_merged_events: events.iter().any(|event| event.count > 2),
    };
    (history.replicas.len() > 1).then_some(history)
}

/// Counted back from the moment of printing, until which the last size holds.
fn by_age(events: &[Rescale<'_>]) -> (Vec<Point>, bool) {
    let mut sizes: Vec<(Age, u32)> =
        events.iter().flat_map(|event| event.ages.iter().map(|age| (*age, event.size))).collect();
    // Newest first, so that the ages rise as those of a log do.
    sizes.reverse();
    sizes.shared_sort_by_key(|(age, _)| age.0);
    let (ago, is_coarse) = age::times(&sizes.iter().map(|(age, _)| *age).collect::<Vec<_>>());
    let now = sizes.first().map(|(_, size)| (Time::ZERO, *size));
    let past = ago.into_iter().zip(sizes.iter().map(|(_, size)| *size)).rev();
    let points = past.chain(now).map(|(ago, size)| Point { at: Time::ZERO - ago, value: size.into() });
    (points.collect(), is_coarse)
}
