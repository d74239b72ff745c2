//! One workload of a cluster, in a form that can go to another thread, and its audit.

use std::collections::BTreeSet;

use hpalab_input::{Document, Manifests, Object, Reading, SeveralHpas};
use hpalab_messages::{Language, Message};
use hpalab_model::Version;
use hpalab_share::link::Link;
use hpalab_share::redact::redact;
use hpalab_share::standalone;
use hpalab_traffic::{Selectors, namespace_of, outside_queries};
use hpalab_yaml::Path;
use serde_json::Value;

use crate::findings::{self, Found};
use crate::replay::Replay;
use crate::{Chart, History, Row, proposal, words};

#[derive(Clone, Debug)]
pub struct Options {
    /// For workloads that name none.
    pub namespace: String,
    /// Every series must have them, as where one server holds several clusters.
    pub labels: Vec<(String, String)>,
    /// No proposal has a lower minimum.
    pub least_replicas: i32,
    pub language: Language,
}

impl Default for Options {
    fn default() -> Self {
        let least_replicas = hpalab_experiment::limits::LEAST_REPLICAS;
        Self {
            namespace: "default".to_owned(),
            labels: Vec::new(),
            least_replicas,
            language: Language::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Subject {
    /// With what the manifests alone show.
    row: Row,
    found: Vec<Found>,
    /// Its objects, and then each Scenario that the person has for it. `None` where they cannot be run.
    texts: Option<[String; 2]>,
    /// The file and the place of the workload and of its autoscaler.
    places: Vec<(String, usize, Path)>,
    version: Version,
    options: Options,
    pub(crate) selectors: Selectors,
    pub(crate) outside: Vec<(String, String)>,
    pub(crate) has_cpu_limit: bool,
}

#[derive(Clone, Debug)]
pub struct Audited {
    pub row: Row,
    /// Its objects before and after the proposal, each with its namespace.
    pub texts: Option<[String; 2]>,
    pub(crate) edits: Vec<Edit>,
}

/// An object as it is to be, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub file: usize,
    /// `None` for a new one, which goes after its workload.
    pub place: Option<Path>,
    pub object: Value,
}

/// Each workload once, or the one that the document's options name.
pub fn subjects(document: &Document, options: &Options) -> Vec<Subject> {
    let mut seen = BTreeSet::new();
    let readings = document.all_readings().filter(|reading| {
        reading.manifests.as_ref().is_some_and(|manifests| seen.insert(manifests.workload().id.clone()))
    });
    readings.filter_map(|reading| Subject::new(&reading, options)).collect()
}

/// With no more than a link holds.
pub(crate) fn shareable(manifests: &Manifests) -> String {
    let link = Link { text: standalone::text(manifests, []), ..Link::default() };
    redact(&link).map(|redacted| redacted.link.text).unwrap_or_default()
}

/// A command must go where the history came from, whatever kubectl's context is.
fn in_namespace(manifests: &Manifests, namespace: &str) -> String {
    let objects = standalone::objects(manifests).into_iter().map(|object| {
        let mut value = object.to_value();
        value["metadata"]["namespace"] = namespace.into();
        hpalab_yaml::emit::document(&value)
    });
    objects.collect::<Vec<_>>().join("---\n")
}

pub(crate) fn written_objects(manifests: &Manifests) -> impl Iterator<Item = &Object> {
    [&manifests.deployment].into_iter().chain(manifests.hpa.as_ref().map(|(autoscaler, _)| autoscaler))
}

impl Subject {
    fn new(reading: &Reading, options: &Options) -> Option<Self> {
        let manifests = reading.manifests.as_ref()?;
        let (workload, setup) = (manifests.workload(), &manifests.setup);
        let selectors = Selectors::of(manifests, &options.namespace, &options.labels);
        let spec = setup.hpa.as_ref().map(|hpa| &hpa.spec);
        let count =
            setup.pasted.replicas.or(setup.deployment.replicas).filter(|_| !manifests.deployment.supplied);
        let row = Row {
            namespace: namespace_of(manifests).unwrap_or(&options.namespace).to_owned(),
            name: workload.name.clone(),
            kind: workload.kind.clone(),
            workload: workload.id.clone(),
            chart: Chart {
                min: hpalab_experiment::limits::written_min(setup),
                max: spec.map(|spec| spec.max_replicas),
                observed: vec![count.or(setup.pasted.replicas)],
                proposed: Vec::new(),
            },
            manifests: shareable(manifests),
            ..Row::default()
        };
        let can_run = !reading.has_errors() && !manifests.deployment.is_made_up();
        let scenarios = manifests.situation_objects().map(|own| standalone::scenario(manifests, own));
        Some(Self {
            found: findings::of_manifests(reading, manifests),
            texts: can_run.then(|| {
                [standalone::text(manifests, []), scenarios.map(|own| format!("---\n{own}")).collect()]
            }),
            places: written_objects(manifests)
                .map(|own| (own.kind().to_owned(), own.file, own.place.clone()))
                .collect(),
            version: setup.scenario.cluster.release.version,
            options: options.clone(),
            outside: outside_queries(manifests, &selectors)
                .into_iter()
                .map(|query| (query.series, query.text))
                .collect(),
            has_cpu_limit: setup
                .deployment
                .pod
                .containers
                .iter()
                .any(|own| own.resources.limits.cpu.is_some()),
            selectors,
            row,
        })
    }

    /// If not, there is no use in fetching its history.
    pub fn can_be_replayed(&self) -> bool {
        self.texts.is_some()
    }

    /// From its manifests and their statuses.
    pub fn without_history(&self) -> Audited {
        self.finish(self.row.clone(), self.found.clone(), Vec::new())
    }

    /// For one that [cannot be replayed](Self::can_be_replayed).
    pub fn unreplayable(&self) -> Audited {
        self.finish(self.row.clone(), self.found.clone(), vec![words::needs_valid_manifests()])
    }

    /// `history` is an error where it could not be fetched.
    pub fn audit(&self, history: Result<History, Message>) -> Audited {
        let Some([objects, scenarios]) = &self.texts else { return self.unreplayable() };
        let options = hpalab_input::Options {
            kubernetes: Some(self.version),
            several_hpas: SeveralHpas::UseFirst,
            ..Default::default()
        };
        let replay = history.and_then(|history| {
            Replay::new(&Document::from_text(objects.as_str(), &options), scenarios, history)
        });
        let replay = match replay {
            Ok(replay) => replay,
            Err(reason) => {
                return self.finish(
                    self.row.clone(),
                    [vec![Found::no_data(reason)], self.found.clone()].concat(),
                    Vec::new(),
                );
            }
        };
        let (mut row, mut notes) = (replay.row(self.row.clone()), Vec::new());
        let found = [findings::of_history(&replay), self.found.clone()].concat();
        let proposed = replay
            .doubt()
            .map_or_else(|| proposal::propose(&replay, &found, self.options.least_replicas), Err);
        let (mut edits, mut texts) = (Vec::new(), None);
        match proposed {
            Err(reason) => notes.push(reason),
            Ok(proposed) => {
                (row.proposal, row.chart.proposed) =
                    (Some(proposed.describe(self.options.language)), replay.chart(&proposed.run));
                texts = Some(
                    [&replay.manifests, &proposed.manifests].map(|own| in_namespace(own, &row.namespace)),
                );
                edits.extend(written_objects(&proposed.manifests).map(|object| {
                    let known = self.places.iter().find(|(kind, ..)| kind == object.kind());
                    let file = known.map_or(self.places[0].1, |(_, file, _)| *file);
                    Edit { file, place: known.map(|(.., place)| place.clone()), object: object.to_value() }
                }));
            }
        }
        notes.extend(replay.notes);
        Audited { edits, texts, ..self.finish(row, found, notes) }
    }

    fn finish(&self, row: Row, found: Vec<Found>, notes: Vec<Message>) -> Audited {
        let language = self.options.language;
        let notes = notes.iter().map(|note| note.render(language)).collect();
        Audited {
            row: Row { findings: findings::listed(found, language), notes, ..row },
            texts: None,
            edits: Vec::new(),
        }
    }
}
