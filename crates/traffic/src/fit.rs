//! What a pod uses when idle and for each request, by least squares from real traffic and usage.

use hpalab_edit::edits::Edited;
use hpalab_experiment::Run;
use hpalab_explain::format::{brief, decimal};
use hpalab_input::Document;
use hpalab_input::origin::Origin;
use hpalab_messages::{Message, problem, traffic as words};
use hpalab_model::app::ContainerProfile;
use hpalab_model::curve::Shape;
use hpalab_model::observed::{LoadSource, Measured};
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;

use crate::choice::MEBIBYTE;
use crate::destination::Slot;
use crate::series::{held_at, value_at};
use crate::write::{Writing, joined, path, significant};

const FEWEST_POINTS: usize = 3;
/// The two costs count as told apart where the idle cost is known to within this share of the mean usage.
const WIDEST_DOUBT: f64 = 0.1;
/// And where the requests for each pod vary by at least this share of their mean.
const LEAST_SPREAD: f64 = 0.02;
/// Below this R², traffic is not the main cause of the changes in usage.
const WEAK_FIT: f64 = 0.5;

/// Of a container or a whole pod, in cores or bytes. The line is `idle + per_request * x`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub resource: Resource,
    /// `None` is the whole pod.
    pub container: Option<String>,
    /// One pod's requests a second and its usage, at each sample.
    pub points: Vec<(f64, f64)>,
    pub idle: f64,
    pub per_request: f64,
    /// The share of the usage's variance that the line explains.
    pub r_squared: f64,
    /// If not, the data cannot tell the two costs apart, and one of them is the scenario's own.
    pub is_determined: bool,
    pub sentence: Message,
}

/// One for each container whose usage was observed, and one for whole pods unless the app is among those.
/// There is none without measured requests for the same moments. They are to be applied in this order.
pub fn fits(run: &Run) -> Vec<Fit> {
    let containers = &run.setup.deployment.pod.containers;
    let of_resource = |resource: Resource| {
        let of = |container: Option<&str>| fit_of(&run.setup, resource.clone(), container);
        let app = containers.first().and_then(|app| of(Some(&app.name))).or_else(|| of(None));
        containers.iter().skip(1).filter_map(|other| of(Some(&other.name))).chain(app).collect::<Vec<_>>()
    };
    [Resource::Cpu, Resource::Memory].into_iter().flat_map(of_resource).collect()
}

/// Of the CPU of whole pods.
pub fn fit(run: &Run) -> Option<Fit> {
    fit_of(&run.setup, Resource::Cpu, None)
}

fn fit_of(setup: &Setup, resource: Resource, container: Option<&str>) -> Option<Fit> {
    let points = scatter(setup, setup.scenario.observed.total(&resource, container)?)?;
    let count = points.len() as f64;
    let mean = |of: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / count;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let (variance_x, variance_y) = (mean(&|x, _| (x - mean_x).powi(2)), mean(&|_, y| (y - mean_y).powi(2)));
    let unexplained = |idle: f64, slope: f64| mean(&|x, y| (y - idle - slope * x).powi(2));
    if mean_x <= 0.0 {
        return None;
    }

    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / variance_x;
    let intercept = mean_y - slope * mean_x;
    let error_of_idle =
        (unexplained(intercept, slope) / (count - 2.0) * (1.0 + mean_x * mean_x / variance_x)).sqrt();
    let is_determined =
        variance_x.sqrt() >= LEAST_SPREAD * mean_x && 2.0 * error_of_idle <= WIDEST_DOUBT * mean_y;
    let [own_idle, own_cost] = costs(profiles(setup, container), &resource);
    // Neither cost can be negative. Where only one can be fitted, it is the one that usually matters more.
    let (idle, per_request) = match (is_determined, &resource) {
        (true, _) if slope < 0.0 => (mean_y, 0.0),
        (true, _) if intercept < 0.0 => (0.0, mean(&|x, y| x * y) / mean(&|x, _| x * x)),
        (true, _) => (intercept, slope),
        (false, Resource::Cpu) => (own_idle.min(mean_y), (mean_y - own_idle).max(0.0) / mean_x),
        (false, _) => ((mean_y - own_cost * mean_x).max(0.0), own_cost.min(mean_y / mean_x)),
    };
    let r_squared =
        if variance_y > 0.0 { (1.0 - unexplained(idle, per_request) / variance_y).max(0.0) } else { 0.0 };

    let [idle_text, cost_text] = written(&resource, [idle, per_request], brief);
    let finding = match (is_determined, &resource) {
        (true, Resource::Cpu) => words::fitted_cpu(idle_text, cost_text, decimal(r_squared, 2), points.len()),
        (true, _) => words::fitted_memory(idle_text, cost_text, decimal(r_squared, 2), points.len()),
        (false, Resource::Cpu) => words::cpu_undetermined(idle_text, cost_text),
        (false, _) => words::memory_undetermined(idle_text, cost_text),
    };
    let weak = (is_determined && r_squared < WEAK_FIT).then(words::fit_is_weak);
    let assumed =
        setup.scenario.observed.replicas.is_none().then(|| words::replicas_assumed(setup.initial_replicas()));
    let sentence = joined([finding].into_iter().chain(weak).chain(assumed))?;
    let sentence = container.into_iter().fold(sentence, |sentence, name| words::of_container(name, sentence));
    let container = container.map(str::to_owned);
    Some(Fit { resource, container, points, idle, per_request, r_squared, is_determined, sentence })
}

/// The load is taken as it was imported: its `scale` and `noise` are what-ifs.
fn scatter(setup: &Setup, usage: &Shape) -> Option<Vec<(f64, f64)>> {
    let (load, observed) = (setup.scenario.load.shape.readings(), &setup.scenario.observed);
    // A load that was made from the CPU would only give back the figures that it was made with.
    if observed.load_from == Some(LoadSource::Cpu) {
        return None;
    }
    let mut covered = load.first()?.at..=load.last()?.at;
    let replicas = observed.replicas.as_ref().map(Shape::readings);
    // A lone count is taken to hold throughout.
    if let Some([first, .., last]) = replicas.as_deref() {
        covered = first.at.max(*covered.start())..=last.at.min(*covered.end());
    }
    let points = usage.known_points().into_iter().filter(|used| covered.contains(&used.at)).map(|used| {
        let pods =
            replicas.as_ref().map_or(setup.initial_replicas().into(), |counts| held_at(counts, used.at));
        (value_at(&load, used.at) / pods, used.value / pods)
    });
    let points: Vec<_> = points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
    (points.len() >= FEWEST_POINTS).then_some(points)
}

/// Of one container, or else of all.
fn profiles<'a>(setup: &'a Setup, container: Option<&str>) -> &'a [ContainerProfile] {
    let place =
        setup.deployment.pod.containers.iter().position(|known| Some(known.name.as_str()) == container);
    let all = &setup.scenario.app.containers;
    place.and_then(|place| all.get(place..=place)).unwrap_or(all)
}

/// Idle, and for each request.
fn costs(profiles: &[ContainerProfile], resource: &Resource) -> [f64; 2] {
    profiles.iter().fold([0.0; 2], |[idle, per_request], profile| match resource {
        Resource::Cpu => [idle + profile.cpu_idle, per_request + profile.cpu_per_request],
        _ => [idle + profile.memory_idle, per_request + profile.memory_per_request],
    })
}

fn written(resource: &Resource, [idle, per_request]: [f64; 2], digits: fn(f64) -> String) -> [String; 2] {
    match resource {
        Resource::Cpu => [digits(idle * 1e3) + "m", digits(per_request * 1e3) + "ms"],
        _ => [digits(idle / MEBIBYTE) + "Mi", digits(per_request / 1024.0) + "Ki"],
    }
}

/// Each in turn, as one edit.
pub fn apply_fits(document: &Document, fits: &[Fit]) -> Result<Edited, Message> {
    let unchanged = Edited { document: document.clone(), notice: None, is_stopped_short: false };
    fits.iter().try_fold(unchanged, |before, fit| {
        let after = fit.apply(&before.document)?;
        Ok(Edited { notice: joined(before.notice.into_iter().chain(after.notice)), ..after })
    })
}

impl Fit {
    /// Of a whole pod, it gives the app whatever the scenario does not already put down to the other containers.
    pub fn apply(&self, document: &Document) -> Result<Edited, Message> {
        let mut writing = Writing::open(document)?;
        let setup = &writing.manifests.setup;
        let app = setup.deployment.pod.containers.first().ok_or_else(problem::edit_failed)?;
        let name = self.container.as_ref().unwrap_or(&app.name).clone();
        let others =
            costs(profiles(setup, self.container.as_deref()).get(1..).unwrap_or_default(), &self.resource);
        let own = [(self.idle - others[0]).max(0.0), (self.per_request - others[1]).max(0.0)];
        let [idle, per_request] = written(&self.resource, own, |value| significant(value, 4));
        writing.notes.push(words::fit_applied(&name, &idle, &per_request));
        writing.notes.extend((others != [0.0; 2]).then(words::other_containers_kept));
        let place = path("app.containers").key(name).key(self.resource.name().to_owned());
        let usage = Measured {
            resource: self.resource.clone(),
            container: self.container.clone(),
            is_per_pod: false,
        };
        let data = [Slot::Load, Slot::Usage(usage)].map(|slot| slot.path());
        let is_guess = data.iter().any(|series| writing.origin_of(series) == Origin::MadeUp);
        // Where the two costs cannot be told apart, one is the scenario's own and keeps its origin.
        let kept = (!self.is_determined).then_some(if self.resource == Resource::Cpu {
            "idle"
        } else {
            "perRequest"
        });
        for (key, value) in [("idle", idle), ("perRequest", per_request)] {
            writing.origin = match key {
                _ if is_guess => Origin::MadeUp,
                _ if kept == Some(key) => writing.origin_of(&place.key(key)),
                _ => Origin::Measured,
            };
            writing.set(place.key(key), value);
        }
        writing.finish()
    }
}
