//! Reads the objects of one workload together, and stands in for those that are missing.

use std::rc::Rc;

use hpalab_controllers::vpa::admission::admit;
use hpalab_messages::{document as words, problem, system::no_hand_written_pods};
use hpalab_model::cluster::Cluster;
use hpalab_model::cluster::MetricsServer;
use hpalab_model::deployment::Deployment;
use hpalab_model::scenario::Setup;
use hpalab_model::{Release, Version};
use hpalab_yaml::{self as yaml, Path};
use serde_json::{Value, json};

use super::moment::Moment;
use super::{Choice, Manifests, budgets, context, limit_ranges, priority, supplied, system, target, vpa};
use crate::kube::{ReadHpa, count, read_canary, read_deployment};
use crate::origin::Origin;
use crate::scalers::KEDA_KIND;
use crate::scenario::{self, read_cluster, read_scenario};
use crate::{HPA_KIND, Inventory, NoteKind, Object, SCENARIO_KIND, Sink, Workload, scalers};

/// Of made-up values that a note names.
const MOST_NAMED: usize = 4;

pub(super) struct Assembly<'a> {
    pub inventory: &'a Rc<Inventory>,
    pub choice: Choice,
    /// Stands in for the Scenario's.
    pub version: Option<Version>,
    /// `None` has one made up.
    pub scenario: Option<&'a Object>,
    /// The one that was asked for, which the other workloads of a System are in too.
    pub situation: Option<&'a str>,
    /// The places of all the workload's Scenarios.
    pub situations: &'a [usize],
    pub sink: &'a Sink,
}

impl<'a> Assembly<'a> {
    fn workload(&self) -> &'a Workload {
        &self.inventory.workloads()[self.choice.workload]
    }

    fn object(&self, place: usize) -> &'a Object {
        &self.inventory.objects()[place]
    }

    pub fn finish(&self) -> Manifests {
        let mut manifests = self.alone();
        system::attach(&mut manifests, self.sink);
        if !manifests.scenario.supplied {
            scenario::check_goals(
                &manifests.scenario.field(manifests.setup.scenario.cluster.release, self.sink),
                &manifests.setup,
            );
        }
        manifests
    }

    /// Without the other workloads of its System.
    pub fn alone(&self) -> Manifests {
        let (inventory, workload, sink) = (&**self.inventory, self.workload(), self.sink);
        let written = self.scenario;
        let mut cluster = self.cluster(written);
        let is_in_system = inventory.system().is_some();
        if written.is_none() && !is_in_system {
            cluster.metrics =
                MetricsServer { kubelet_lag: MetricsServer::USUAL_KUBELET_LAG, ..MetricsServer::default() };
        }
        let release = cluster.release;

        let hpa = self.autoscaler(written, release);
        let model = hpa.as_ref().map(|(_, read)| &read.hpa);
        let has_jobs = !workload.cron_hpas.is_empty() || !inventory.stray_cron_hpas.is_empty();
        match &hpa {
            Some((object, read)) => target::explain(inventory, workload, (object, &read.hpa), sink),
            None if !has_jobs => sink.note(NoteKind::Assumed, problem::no_hpa()),
            None => {}
        }
        let autoscaler = hpa.as_ref().map(|(object, _)| object);
        let keda = autoscaler
            .filter(|object| object.kind() == KEDA_KIND)
            .map(|object| scalers::read_alone(object, release));
        let metrics =
            keda.as_ref().map(|(_, read)| &read.hpa).or(model).map_or(&[][..], |hpa| &hpa.spec.metrics);
        let mut moment =
            autoscaler.map(|object| Moment::read(object, metrics, workload, inventory)).unwrap_or_default();
        autoscaler.inspect(|object| moment.warn(object, release, sink));

        // What is wrong with a supplied object follows from a fault that has been reported already.
        let (unheard, mut supplied_texts) = (Sink::default(), Vec::new());
        let vpa = inventory.vpa_of(workload, release);
        let (template, mut deployment) = match workload.template {
            Some(place) => (self.object(place).clone(), inventory.deployment(place, release, sink)),
            None => {
                let value = supplied::deployment(
                    workload,
                    model,
                    written.map(|object| &object.node),
                    &moment.pasted,
                    vpa.as_ref(),
                    sink,
                );
                let object = self.supply(&value, &mut supplied_texts);
                let deployment = read_deployment(&object.field(release, &unheard));
                (object, deployment)
            }
        };
        limit_ranges::apply(&mut deployment.pod, &template, inventory, sink);
        let scaled = workload.rollout.map_or(&template, |place| self.object(place));
        let replicas = |keys| count(scaled.at(keys));
        if workload.rollout.is_some() {
            deployment.replicas = replicas("spec.replicas");
        }
        if scaled.kind() == "Rollout" {
            deployment.canary = read_canary(&scaled.field(release, sink));
        }
        let canary = deployment.canary.as_ref().map(|_| scaled.clone());
        moment.add_workload([&template, scaled], &deployment.pod, deployment.replicas, metrics);

        let scenario_object = written.cloned().unwrap_or_else(|| {
            if is_in_system {
                let spec =
                    json!({"workload": workload.id, "cluster": {"kubernetes": release.version.to_string()}});
                return self.supply(
                    &json!({"apiVersion": scenario::API_VERSION, "kind": SCENARIO_KIND, "spec": spec}),
                    &mut supplied_texts,
                );
            }
            let by_trigger = keda.as_ref().map(|(keda, _)| moment.by_trigger(keda, metrics));
            // Made-up usage must suit the pods that run, to which a VPA has given other requests.
            let running = vpa.as_ref().map(|vpa| Deployment {
                pod: admit(vpa, &vpa.recommendations, &deployment.pod),
                ..deployment.clone()
            });
            let facts = supplied::Facts {
                hpa: model.map(|hpa| &hpa.spec),
                keda: keda.as_ref().map(|(keda, _)| keda),
                deployment: running.as_ref().unwrap_or(&deployment),
                moment: by_trigger.as_ref().unwrap_or(&moment),
                has_schedule: scalers::has_schedule(has_jobs, autoscaler),
                time_zone: scalers::time_zone(autoscaler),
            };
            self.supply(&self.placed(supplied::scenario(&facts, sink)), &mut supplied_texts)
        });
        // In a System, what a supplied Scenario lacks is not made up, so it must be said.
        let own_sink = if scenario_object.supplied && !is_in_system { &unheard } else { sink };
        let (root, shared) = (
            scenario_object.field(release, own_sink),
            inventory.shared_fields(&scenario_object, release, sink, own_sink),
        );
        if is_in_system && root.get("spec").get("table").exists() {
            root.get("spec").get("table").error(no_hand_written_pods());
        }
        let keeps_series = !workload.switched_off.is_empty();
        let scenario = read_scenario(
            &root,
            &shared,
            cluster,
            model.map(|hpa| &hpa.spec),
            &mut deployment.pod,
            keeps_series,
        );
        let mut setup = Setup { hpa: model.cloned(), deployment, scenario, ..Setup::default() };
        moment.attach(&mut setup, &scenario_object);
        let budget = budgets::place_pods(&mut setup, &template, vpa.is_some(), inventory, sink);
        scenario::check(&root, &shared, &setup);

        let mut manifests = Manifests {
            setup,
            hpa,
            jobs: Vec::new(),
            deployment: template,
            scenario: scenario_object,
            canary,
            budget,
            inventory: self.inventory.clone(),
            choice: self.choice,
            version: self.version,
            situations: self.situations.to_vec(),
            situation: self.situation.map(str::to_owned),
            supplied: supplied_texts,
        };
        scalers::attach(&mut manifests, sink);
        context::attach(&mut manifests, sink);
        priority::attach(&mut manifests, sink);
        vpa::attach(&mut manifests, sink);
        self.note_made_up(&manifests);
        manifests
    }

    /// A workload without a Scenario is in the same cluster as the others, so it has their version.
    fn cluster(&self, written: Option<&Object>) -> Cluster {
        let unheard = Sink::default();
        let unbound = self.inventory.scenarios.unbound.first().map(|place| (self.object(*place), &unheard));
        match written.map(|scenario| (scenario, self.sink)).or(unbound) {
            Some((scenario, sink)) => read_cluster(
                &scenario.field(Release::default(), sink).get("spec").get("cluster"),
                self.version,
            ),
            None => {
                let version = self.version.or(self.version_of_others()).unwrap_or(Version::DEFAULT);
                Cluster { release: Release::new(version), ..Cluster::default() }
            }
        }
    }

    fn version_of_others(&self) -> Option<Version> {
        self.inventory.of_kind(SCENARIO_KIND).next()?.text_at("spec.cluster.kubernetes")?.parse().ok()
    }

    fn autoscaler(&self, scenario: Option<&Object>, release: Release) -> Option<(Object, ReadHpa)> {
        let chosen = self.choice.autoscaler?;
        let owner = (!self.choice.is_named)
            .then(|| scalers::owner_to_run(self.object(chosen), self.workload(), scenario, self.inventory));
        let place = owner.flatten().unwrap_or(chosen);
        let object = self.object(place);
        let read = match object.kind() {
            HPA_KIND => self.inventory.hpa(place, release, self.sink),
            _ => scalers::preview_scaled_object(object, scenario, release),
        };
        Some((object.clone(), read))
    }

    /// Gives a supplied Scenario its cluster, and ties it to its workload where the text has others.
    fn placed(&self, mut scenario: Value) -> Value {
        if let Some(spec) = scenario["spec"].as_object_mut() {
            let mut cluster = self
                .version_of_others()
                .map_or(json!({}), |version| json!({"kubernetes": version.to_string()}));
            cluster["metrics"] = json!({"kubeletLag": MetricsServer::USUAL_KUBELET_LAG.to_string()});
            spec.shift_insert(0, "cluster".to_owned(), cluster);
            if self.inventory.workloads().len() > 1 {
                spec.shift_insert(0, "workload".to_owned(), self.workload().id.as_str().into());
            }
        }
        scenario
    }

    fn supply(&self, value: &Value, texts: &mut Vec<String>) -> Object {
        let (file, documents) = self.inventory.end;
        let mut object = Object::of_value(value, file, Path::default().index(documents + texts.len()));
        object.supplied = true;
        texts.push(yaml::emit::document(value));
        object
    }

    /// Guesses that are in the text are still guesses. Those of a supplied object have their own note.
    fn note_made_up(&self, manifests: &Manifests) {
        let Manifests { deployment, scenario, hpa, .. } = manifests;
        if !deployment.supplied && deployment.is_made_up() {
            self.sink.note(NoteKind::Assumed, words::workload_made_up());
        }
        let real_workload = Some(deployment).filter(|object| !object.is_made_up());
        let objects = [Some(scenario), real_workload, hpa.as_ref().map(|(object, _)| object)];
        // A paste of another form has said what it assumed.
        let is_told = |object: &Object| object.supplied || self.inventory.is_converted(object.file);
        for object in objects.into_iter().flatten().filter(|object| !is_told(object)) {
            let mut paths = object.values_of(Origin::MadeUp, &Path::default());
            if object.kind() == SCENARIO_KIND {
                // `spec.load` says more than each of its numbers.
                paths.iter_mut().for_each(|path| path.0.truncate(2));
                paths.dedup();
            }
            let names = paths.iter().take(MOST_NAMED).map(Path::to_string);
            let names: Vec<_> = names.chain((paths.len() > MOST_NAMED).then(|| "…".to_owned())).collect();
            if !names.is_empty() {
                self.sink.note(NoteKind::Assumed, words::values_made_up(names.join("`, `")));
            }
        }
    }
}
