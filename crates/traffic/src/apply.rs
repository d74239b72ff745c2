//! An import as one edit of the scenario's text. All that was ever imported is placed again, and whatever
//! follows from it is worked out again, so the order of imports does not matter.

use hpalab_edit::edits::Edited;
use hpalab_input::Document;
use hpalab_input::history::write_stamp;
use hpalab_input::origin::Origin;
use hpalab_input::scenario::MAX_DURATION;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::observed::{LoadSource, Measured, Observed, Stamp};
use hpalab_model::sorting::Sorting;
use serde_json::{Map, Value};

use crate::arrival::Arrival;
use crate::destination::{Slot, by_container};
use crate::recording::{self, Recording, implied_start};
use crate::series::held_at;
use crate::table::excerpt;
use crate::write::{Writing, path};
use crate::{Choice, Series, Table, derived, timing};

/// One use of one file.
pub struct Import<'a> {
    /// Empty for a paste.
    pub file: &'a str,
    pub table: &'a Table,
    pub choice: &'a Choice,
    /// The file has a likelier use, so this one is left out if it has no place.
    pub is_extra: bool,
}

/// The notice says what was written and what was assumed. A refusal has the place of the import at fault.
pub fn apply_all(document: &Document, imports: &[Import<'_>]) -> Result<Edited, (usize, Message)> {
    let mut writing = Writing::open(document).map_err(|refusal| (0, refusal))?;
    let mut arrivals = Vec::new();
    for (place, Import { file, table, choice, is_extra }) in imports.iter().enumerate() {
        for choice in by_container(table, choice, writing.manifests) {
            let column = table.chosen(&choice).first().map_or("", |column| column.name.as_str());
            let name = if file.is_empty() || imports.iter().all(|other| other.file == *file) {
                column
            } else {
                file
            };
            match Arrival::new(name, table.series(&choice), &choice, writing.manifests) {
                Ok(arrival) => arrivals.push((place, arrival)),
                Err(reason) if *is_extra => {
                    writing.notes.push(words::column_left_out(excerpt(column), reason))
                }
                Err(reason) => return Err((place, reason)),
            }
        }
    }
    write(writing, arrivals)
}

/// Of one series, which is of whole pods unless the choice names a container.
pub fn apply(document: &Document, series: &Series, choice: &Choice) -> Result<Edited, Message> {
    let writing = Writing::open(document)?;
    let arrival = Arrival::new("", series.clone(), choice, writing.manifests)?;
    write(writing, vec![(0, arrival)]).map_err(|(_, refusal)| refusal)
}

fn write(mut writing: Writing<'_>, mut arrivals: Vec<(usize, Arrival)>) -> Result<Edited, (usize, Message)> {
    let left_out = std::mem::take(&mut writing.notes);
    let mut joined: Vec<(usize, Arrival)> = Vec::new();
    arrivals.shared_sort_by_key(|(_, arrival)| arrival.start());
    for (place, arrival) in arrivals {
        match joined.iter_mut().find(|(_, earlier)| earlier.slot.replaces(&arrival.slot)) {
            Some((_, earlier)) => earlier.join(arrival).map_err(|refusal| (place, refusal))?,
            None => joined.push((place, arrival)),
        }
    }
    joined.shared_sort_by_key(|(place, _)| *place);
    let mut recordings = recording::written(&writing);
    for (place, arrival) in joined {
        recordings.retain(|old| !old.slot.replaces(&arrival.slot));
        recordings.push(arrival.record(&mut writing).map_err(|refusal| (place, refusal))?);
    }
    settle(&mut writing, recordings).map_err(|refusal| (0, refusal))?;
    writing.notes.extend(left_out);
    writing.finish().map_err(|refusal| (0, refusal))
}

fn settle(writing: &mut Writing<'_>, mut recordings: Vec<Recording>) -> Result<(), Message> {
    // What the run reads comes first, and spans it. Without any, the first of the rest does.
    let source = derived::source_of_load(&recordings, &writing.manifests.setup);
    let rank = |recording: &Recording| match &recording.slot {
        Slot::Load => 0,
        Slot::Metric(_) => 1,
        slot if Some(slot) == source.as_ref() => 2,
        Slot::Replicas => 3,
        Slot::Usage(_) => 4,
    };
    recordings.sort_by_cached_key(|recording| (rank(recording), recording.slot.path().to_string()));
    let leading = recordings.partition_point(|recording| rank(recording) <= 2).max(1).min(recordings.len());
    let start = timing::line_up(&mut recordings, leading, &mut writing.notes);
    write_starts(writing, &recordings, start);

    for recording in recordings.iter().filter(|recording| recording.is_changed()) {
        writing.origin = recording.origin;
        writing.set_series(&recording.slot, &recording.shape, !recording.is_new);
        if let Some(measured) = recording.measured().filter(|measured| !measured.is_per_pod) {
            writing.remove_series(&Slot::Usage(Measured { is_per_pod: true, ..measured.clone() }));
        }
    }
    derived::write(writing, &recordings, source.as_ref())?;

    writing.origin = Origin::Measured;
    let find = |slot: Slot| recordings.iter().find(|recording| recording.slot == slot);
    if let Some(replicas) = find(Slot::Replicas).filter(|replicas| replicas.is_changed()) {
        let count = held_at(&replicas.shape.known_points(), Time::ZERO).round() as i32;
        writing.set(path("initialReplicas"), count);
        writing.notes.push(words::starts_with_replicas(count));
    }
    if recordings[..leading].iter().any(Recording::is_changed) {
        write_duration(writing, &recordings[..leading]);
    }
    if find(Slot::Load).is_some_and(|load| load.is_new) {
        writing.set(path("observed.loadFrom"), LoadSource::NAMES[LoadSource::Requests as usize]);
        let has_usage = recordings.iter().any(|recording| recording.measured().is_some());
        writing.notes.extend((!has_usage && has_made_up_cpu(writing)).then(words::usage_still_made_up));
    }
    Ok(())
}

/// The date of time 0, and that of each series for which it tells the wrong one.
fn write_starts(writing: &mut Writing<'_>, recordings: &[Recording], start: Option<Stamp>) {
    let observed = &writing.manifests.setup.scenario.observed;
    match start {
        _ if start == observed.start => {}
        Some(start) => writing.set(path("observed.start"), write_stamp(start)),
        None => writing.remove(path("observed.start")),
    }
    let own = recordings.iter().filter(|recording| recording.first != implied_start(start, recording));
    let written =
        |first: Option<Stamp>| Value::from(first.map_or(Observed::NO_START.to_owned(), write_stamp));
    let starts: Map<String, Value> =
        own.map(|recording| (recording.slot.path().to_string(), written(recording.first))).collect();
    if !starts.is_empty() {
        writing.set(path("observed.starts"), starts);
    } else if !observed.starts.is_empty() {
        writing.remove(path("observed.starts"));
    }
}

fn write_duration(writing: &mut Writing<'_>, leading: &[Recording]) {
    let first_end = leading[0].span().1;
    let spans = leading.iter().map(Recording::span).filter(|(from, _)| *from < first_end);
    let end = spans.map(|(_, to)| to).max().unwrap_or(first_end);
    let events = &writing.manifests.setup.scenario.events;
    let after_events = events.last().map_or(Time::ZERO, |event| event.at) + Time(1);
    let duration = end.max(after_events).round_up_to(Time::seconds(1)).min(MAX_DURATION);
    writing.set(path("duration"), duration.to_string());
    writing.notes.push(words::duration_set(duration));
}

fn has_made_up_cpu(writing: &Writing<'_>) -> bool {
    let mut containers = writing.manifests.setup.deployment.pod.containers.iter();
    containers.any(|container| {
        writing.origin_of(&path("app.containers").key(container.name.clone()).key("cpu")) == Origin::MadeUp
    })
}
