//! The CronHorizontalPodAutoscaler.

use hpalab_calendar::{Dialect, Schedule, write_date};
use hpalab_messages::Message;
use hpalab_messages::problem;
use hpalab_messages::scalers::problem as words;
use hpalab_model::scalers::{CronJob, Firing};
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;

use super::calendar::{Clock, MAX_TIMES, read_schedule};
use super::{CRON_HPA_API, check_api, text_at};
use crate::kube::{read_envelope, read_reference};
use crate::{Field, HPA_KIND, Inventory, NoteKind, Severity, Sink, Workload};

const MAX_JOBS: usize = 200;
const MAX_EXCLUDED: usize = 100;

/// Where a job is written: its CronHPA's place among all objects, and its own among that one's `jobs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobPlace {
    pub object: usize,
    pub index: usize,
}

/// The jobs that bear on the setup. A workload that the lab made up stands for any.
pub(super) fn read_all(
    inventory: &Inventory,
    workload: &Workload,
    setup: &Setup,
    is_made_up: bool,
    clock: &Clock,
    sink: &Sink,
) -> (Vec<CronJob>, Vec<JobPlace>) {
    let mut reader = Reader { clock, budget: MAX_TIMES, jobs: Vec::new(), places: Vec::new() };
    let mut places = [&workload.cron_hpas[..], &inventory.stray_cron_hpas].concat();
    places.shared_sort();
    for (place, object) in places.into_iter().map(|place| (place, &inventory.objects()[place])) {
        let root = object.field(setup.scenario.cluster.release, sink);
        let kind = text_at(&object.node, "spec.scaleTargetRef.kind");
        let through_hpa = kind == Some(HPA_KIND);
        let is_of_kind =
            through_hpa || is_made_up || kind.is_none_or(|kind| kind.eq_ignore_ascii_case(&workload.kind));
        let name = text_at(&object.node, "spec.scaleTargetRef.name");
        let is_ours = match &setup.hpa {
            _ if !is_of_kind || !object.may_be_in(workload.namespace.as_deref()) => false,
            Some(hpa) => {
                name.is_none_or(|name| name == if through_hpa { &hpa.name } else { &hpa.target.name })
            }
            None => !through_hpa && (is_made_up || name.is_none_or(|name| name == workload.name)),
        };
        let target = root.get("spec").get("scaleTargetRef");
        if !is_ours {
            let place = object.namespace().map_or(String::new(), |namespace| format!("{namespace}/"));
            let named = format!("{} {place}{}", kind.unwrap_or("Deployment"), name.unwrap_or_default());
            target.get("name").warn(words::cron_hpa_aimed_elsewhere(object.name(), named));
        } else if through_hpa && setup.scalers.keda.is_some() {
            target.warn(words::keda_owns_its_hpa());
        } else if setup.scenario.table.is_some() {
            sink.note(NoteKind::NotSimulated, words::table_needs_plain_hpa());
        } else {
            sink.note(NoteKind::Assumed, words::cron_hpa_modelled());
            reader.read(&root, place, through_hpa);
        }
    }
    (reader.jobs, reader.places)
}

/// Reports one CronHPA's faults, and keeps no job.
pub(super) fn check(root: &Field<'_>, clock: &Clock) {
    let through_hpa = root.node.and_then(|node| text_at(node, "spec.scaleTargetRef.kind")) == Some(HPA_KIND);
    Reader { clock, budget: MAX_TIMES, jobs: Vec::new(), places: Vec::new() }.read(root, 0, through_hpa);
}

struct Reader<'a> {
    clock: &'a Clock,
    /// How many more times of a schedule may be worked out.
    budget: usize,
    jobs: Vec<CronJob>,
    places: Vec<JobPlace>,
}

impl Reader<'_> {
    fn read(&mut self, root: &Field<'_>, object: usize, through_hpa: bool) {
        read_envelope(root);
        check_api(root, CRON_HPA_API);
        let spec = root.get("spec");
        let target = spec.object("scaleTargetRef jobs excludeDates").get("scaleTargetRef");
        if !read_reference(&target, "Deployment").api_version.contains('/') {
            let example = if through_hpa { "autoscaling/v2" } else { "apps/v1" };
            target.get("apiVersion").report(Severity::Forgivable, problem::required("apiVersion", example));
        }
        let (items, dates) = (
            spec.get("jobs").required("[{name: up, schedule: \"0 0 9 * * *\", targetSize: 10}]").items(),
            spec.get("excludeDates").items(),
        );
        if self.jobs.len() + items.len() > MAX_JOBS {
            return spec.get("jobs").error(problem::too_many_items("jobs", MAX_JOBS));
        } else if dates.len() > MAX_EXCLUDED {
            return spec.get("excludeDates").error(problem::too_many_items("excludeDates", MAX_EXCLUDED));
        }
        let excluded: Vec<Schedule> =
            dates.iter().filter_map(|date| self.schedule(date, words::date_passed_over)).collect();
        for (index, item) in items.iter().enumerate() {
            let name = item.object("name schedule targetSize runOnce").get("name");
            let job = CronJob {
                name: name.required("scale-up").text().unwrap_or_default().to_owned(),
                target_size: item.get("targetSize").required("10").int_from(0).unwrap_or(0),
                through_hpa,
                firings: self.firings(item, &excluded).unwrap_or_default(),
            };
            if self.jobs[self.jobs.len() - index..].iter().any(|earlier| earlier.name == job.name) {
                name.error(words::repeated_name(&job.name));
            }
            self.jobs.push(job);
            self.places.push(JobPlace { object, index });
        }
    }

    /// One that does not parse spoils nothing else, and `outcome` says what it does spoil.
    fn schedule(&self, field: &Field<'_>, outcome: fn(Message) -> Message) -> Option<Schedule> {
        let schedule = read_schedule(field, Dialect::CronHpa, &self.clock.calendar, |fault| {
            field.report(Severity::Forgivable, outcome(fault))
        })?;
        if let Some(text) = field.text().filter(|text| text.split_whitespace().count() == 5) {
            field.warn(words::seconds_come_first(text));
        }
        Some(schedule)
    }

    fn firings(&mut self, job: &Field<'_>, excluded: &[Schedule]) -> Option<Vec<Firing>> {
        let (field, Clock { calendar, duration }) = (job.get("schedule"), self.clock);
        let schedule = self.schedule(&field, words::job_never_runs)?;
        let is_once = job.get("runOnce").flag() == Some(true) || field.text()?.contains("@date ");
        let times = schedule.times(calendar).take_while(|at| at < duration);
        let (mut firings, mut is_warned) = (Vec::new(), false);
        for at in times.take(if is_once { 1 } else { usize::MAX }) {
            let Some(left) = self.budget.checked_sub(1 + excluded.len()) else {
                field.error(words::schedule_too_busy(MAX_TIMES));
                return None;
            };
            self.budget = left;
            let is_meant = excluded.iter().any(|date| date.is_due_today(at, calendar));
            let is_excluded = excluded.iter().any(|date| date.excludes(at, calendar));
            if !is_warned && is_excluded != is_meant {
                let date = write_date(calendar.wall_clock(at));
                field.warn(if is_excluded {
                    words::excluded_by_mistake(date)
                } else {
                    words::not_excluded_by_mistake(date)
                });
                is_warned = true;
            }
            firings.push(Firing { at, is_excluded });
        }
        Some(firings)
    }
}
