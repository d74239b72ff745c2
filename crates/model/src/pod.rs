//! What scaling needs of a pod's spec.

use serde::{Deserialize, Serialize};

use crate::{Quantity, Time};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Resource {
    Cpu,
    Memory,
    /// The API server takes any name, and metrics-server reports none of these.
    Other(String),
}

impl Resource {
    pub fn named(name: &str) -> Self {
        match name {
            "cpu" => Self::Cpu,
            "memory" => Self::Memory,
            _ => Self::Other(name.to_owned()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Cpu => "cpu",
            Self::Memory => "memory",
            Self::Other(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Amounts {
    pub cpu: Option<Quantity>,
    pub memory: Option<Quantity>,
}

impl Amounts {
    pub const NONE: Self = Self { cpu: None, memory: None };

    /// CPU, then memory.
    #[inline]
    pub fn both(self) -> [Option<Quantity>; 2] {
        [self.cpu, self.memory]
    }

    /// `amount` is asked for CPU at 0, and for memory at 1.
    #[inline]
    pub fn from_fn(mut amount: impl FnMut(usize) -> Option<Quantity>) -> Self {
        Self { cpu: amount(0), memory: amount(1) }
    }

    #[inline]
    pub fn get(&self, resource: &Resource) -> Option<Quantity> {
        match resource {
            Resource::Cpu => self.cpu,
            Resource::Memory => self.memory,
            Resource::Other(_) => None,
        }
    }
}

/// CPU in cores and memory in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Size {
    pub cpu: f64,
    pub memory: f64,
}

impl Size {
    pub const GIB: f64 = 1024.0 * 1024.0 * 1024.0;

    /// Each resource over the same of `whole`.
    pub fn share_of(self, whole: Self) -> Self {
        Self { cpu: self.cpu / whole.cpu, memory: self.memory / whole.memory }
    }
}

impl std::ops::Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cpu: self.cpu + other.cpu, memory: self.memory + other.memory }
    }
}

impl std::ops::Mul<f64> for Size {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { cpu: self.cpu * factor, memory: self.memory * factor }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Resources {
    pub requests: Amounts,
    pub limits: Amounts,
}

impl Resources {
    /// The request that a pod ends up with: a limit stands in for a missing one.
    #[inline]
    pub fn request(&self, resource: &Resource) -> Option<Quantity> {
        self.requests.get(resource).or_else(|| self.limits.get(resource))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct PodSpec {
    /// Every container that keeps running: the app's first, then the rest of `containers`, then native and injected sidecars.
    pub containers: Vec<Container>,
    /// Pod-level `resources`.
    pub resources: Resources,
    pub termination_grace: Time,
    /// Those that end before the others start.
    pub init_containers: Vec<InitContainer>,
}

/// It takes no time in a run, but the scheduler and quotas count its resources.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct InitContainer {
    pub name: String,
    /// Its place in `initContainers`.
    pub index: usize,
    pub resources: Resources,
}

impl PodSpec {
    pub const EMPTY: Self = {
        let none = Amounts::NONE;
        Self {
            containers: Vec::new(),
            resources: Resources { requests: none, limits: none },
            termination_grace: Time::ZERO,
            init_containers: Vec::new(),
        }
    };

    /// What the pod as a whole ends up requesting, where it has any pod-level `resources`. The containers' sum stands
    /// in for a missing request, and then the pod's limit does.
    #[inline]
    pub fn pod_level_request(&self, resource: &Resource) -> Option<Quantity> {
        if self.resources == Resources::default() { None } else { self.totals().requests.get(resource) }
    }

    /// What the scheduler sets aside for one pod. A pod-level request overrides the containers' sum.
    pub fn requests(&self) -> Size {
        let [cpu, memory] = [Resource::Cpu, Resource::Memory].map(|resource| {
            let of_init = self.most_while_initializing(|resources| resources.request(&resource));
            let of_init = of_init.map_or(0.0, Quantity::as_f64);
            let of_containers =
                self.containers.iter().filter_map(|container| container.resources.request(&resource));
            let of_pod = self.pod_level_request(&resource).map(Quantity::as_f64);
            of_pod.unwrap_or_else(|| {
                of_containers.fold(0.0, |sum, request| sum + request.as_f64()).max(of_init)
            })
        });
        Size { cpu, memory }
    }

    /// The whole pod's requests and limits, as admission sees them (`PodRequests` and `PodLimits` upstream).
    pub fn totals(&self) -> Resources {
        let total = |amount: &dyn Fn(&Resources) -> Option<Quantity>| {
            let running = self.containers.iter().filter_map(|container| amount(&container.resources));
            let both = [running.reduce(Quantity::plus), self.most_while_initializing(amount)];
            both.into_iter().flatten().max_by_key(|total| total.milli())
        };
        let [(cpu, cpu_limit), (memory, memory_limit)] = [Resource::Cpu, Resource::Memory].map(|resource| {
            let Resources { requests, limits } = self.resources;
            let request = requests
                .get(&resource)
                .or_else(|| total(&|resources| resources.request(&resource)))
                .or(limits.get(&resource));
            (request, limits.get(&resource).or_else(|| total(&|resources| resources.limits.get(&resource))))
        });
        Resources {
            requests: Amounts { cpu, memory },
            limits: Amounts { cpu: cpu_limit, memory: memory_limit },
        }
    }

    /// With the init containers: each one's name, list and resources.
    pub fn all_containers(&self) -> impl Iterator<Item = (&str, ContainerPlace, Resources)> {
        let running = self.containers.iter().map(|container| {
            let place = match container.origin {
                Origin::Containers(index) => ContainerPlace::Containers(index),
                Origin::NativeSidecar(index) => ContainerPlace::InitContainers(index),
                Origin::Injected(index) => ContainerPlace::Containers(self.written_containers() + index),
            };
            (container.name.as_str(), place, container.resources)
        });
        let init = self.init_containers.iter();
        running.chain(
            init.map(|init| (init.name.as_str(), ContainerPlace::InitContainers(init.index), init.resources)),
        )
    }

    fn written_containers(&self) -> usize {
        self.containers.iter().filter(|container| matches!(container.origin, Origin::Containers(_))).count()
    }

    /// An init container runs beside the native sidecars that come before it.
    fn most_while_initializing(&self, amount: impl Fn(&Resources) -> Option<Quantity>) -> Option<Quantity> {
        let each = self.init_containers.iter().filter_map(|init| {
            let is_before =
                |other: &&Container| matches!(other.origin, Origin::NativeSidecar(index) if index < init.index);
            let sidecars = self.containers.iter().filter(is_before).map(|sidecar| &sidecar.resources);
            sidecars.chain([&init.resources]).filter_map(&amount).reduce(Quantity::plus)
        });
        each.max_by_key(|total| total.milli())
    }
}

/// Where a container is in the pod that the API server is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerPlace {
    Containers(usize),
    InitContainers(usize),
}

impl std::fmt::Display for ContainerPlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Containers(index) => write!(f, "containers[{index}]"),
            Self::InitContainers(index) => write!(f, "initContainers[{index}]"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Container {
    pub name: String,
    pub origin: Origin,
    pub resources: Resources,
    pub readiness_probe: Option<Probe>,
    pub startup_probe: Option<Probe>,
    pub liveness_probe: Option<Probe>,
    pub heap: Option<Heap>,
}

/// How far a runtime is told that it may grow.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Heap {
    /// `-Xmx`, in bytes.
    Java(f64),
    /// `-XX:MaxRAMPercentage`, of the memory limit.
    JavaPercent(f64),
    /// `GOMEMLIMIT`, in bytes. It covers the whole runtime.
    Go(f64),
    /// `--max-old-space-size`, in bytes.
    Node(f64),
}

impl Heap {
    /// The share of a limit that a heap may take. Stacks, code and buffers need the rest.
    pub const SHARE: f64 = 0.75;
    const SHARE_OF_GO: f64 = 0.9;

    pub fn setting(self) -> &'static str {
        match self {
            Self::Java(_) => "-Xmx",
            Self::JavaPercent(_) => "-XX:MaxRAMPercentage",
            Self::Go(_) => "GOMEMLIMIT",
            Self::Node(_) => "--max-old-space-size",
        }
    }

    /// In bytes, under this memory limit.
    pub fn size(self, limit: Option<f64>) -> Option<f64> {
        match self {
            Self::Java(bytes) | Self::Go(bytes) | Self::Node(bytes) => Some(bytes),
            Self::JavaPercent(percent) => limit.map(|limit| limit * percent / 100.0),
        }
    }

    pub fn fits(self, limit: f64) -> bool {
        self.size(Some(limit))
            .is_some_and(|size| size < limit || size == limit && matches!(self, Self::Go(_)))
    }

    /// The least memory limit to propose in place of `limit`. A lower one would shrink a heap that is a share of it.
    pub fn least_limit(self, limit: Option<f64>) -> Option<f64> {
        match self {
            Self::Java(bytes) | Self::Node(bytes) => Some(bytes / Self::SHARE),
            Self::Go(bytes) => Some(bytes / Self::SHARE_OF_GO),
            Self::JavaPercent(_) => limit,
        }
    }
}

/// The list that declares a container, and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Origin {
    Containers(usize),
    /// An init container with `restartPolicy: Always`.
    NativeSidecar(usize),
    /// Added by an admission webhook, so it is in the scenario and not in the Deployment.
    Injected(usize),
}

impl Default for Origin {
    fn default() -> Self {
        Self::Containers(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Probe {
    pub initial_delay: Time,
    pub period: Time,
    pub success_threshold: i32,
    pub failure_threshold: i32,
}

impl Default for Probe {
    fn default() -> Self {
        Self {
            initial_delay: Time::ZERO,
            period: Time::seconds(10),
            success_threshold: 1,
            failure_threshold: 3,
        }
    }
}

impl Probe {
    /// When the probe counts as passed, if the container answers from `answers_at`. Probes tick from
    /// the container's start, and all times here count from it.
    pub fn passes_at(&self, answers_at: Time) -> Time {
        let first = answers_at.max(self.initial_delay).round_up_to(self.period);
        first + self.period * i64::from(self.success_threshold - 1)
    }

    /// When a startup or liveness probe that begins at `from` gives up on a silent container.
    pub fn gives_up_at(&self, from: Time) -> Time {
        let first = from.max(self.initial_delay).round_up_to(self.period);
        first + self.period * i64::from(self.failure_threshold - 1)
    }
}

/// A probe that gives up before the boot ends, so that the kubelet restarts the container for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeKill {
    /// Among the pod's containers.
    pub container: usize,
    /// `startupProbe` or `livenessProbe`.
    pub field: &'static str,
    /// From the container's start.
    pub after: Time,
}

/// Whether a container of this name is a proxy or another helper, and not the app.
pub fn is_known_sidecar(name: &str) -> bool {
    ["istio-proxy", "linkerd-proxy", "envoy", "cloud-sql-proxy", "cloudsql-proxy"].contains(&name)
        || name.contains("sidecar")
}

impl Container {
    /// From its start until it is ready. With no probe, Kubernetes does not wait for it to boot.
    pub fn ready_after(&self, boot_time: Time) -> Time {
        let started = self.startup_probe.map_or(Time::ZERO, |probe| probe.passes_at(boot_time));
        self.readiness_probe.map_or(started, |probe| match self.startup_probe {
            // The kubelet runs it as soon as the startup probe has passed.
            Some(_) if started >= probe.initial_delay => {
                started + probe.period * i64::from(probe.success_threshold - 1)
            }
            _ => probe.passes_at(started.max(boot_time)),
        })
    }

    /// When a probe restarts it, if that comes before it has booted. A startup probe holds the liveness probe off.
    pub fn killed_while_booting(&self, boot_time: Time) -> Option<Time> {
        let probe = self.startup_probe.or(self.liveness_probe)?;
        Some(probe.gives_up_at(Time::ZERO)).filter(|gives_up| *gives_up < boot_time)
    }
}

/// A pod's stable name: the `ordinal`th pod ever made from a revision, counting from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct PodName {
    pub revision: u32,
    pub ordinal: u32,
}

impl PodName {
    /// Reads `web-2-7`. The prefix is not compared, so renaming a Deployment keeps its pods' edits.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.rsplit('-').map(|part| part.parse().ok());
        let ordinal = parts.next()?.filter(|ordinal| *ordinal > 0)?;
        Some(Self { revision: parts.next()??, ordinal })
    }

    pub fn under(self, deployment: &str) -> String {
        format!("{deployment}-{}-{}", self.revision, self.ordinal)
    }
}
