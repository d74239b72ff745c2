//! The gallery of examples. Those that bear a recording's name give that recording's replica changes.

use hpalab_messages::{Message, example as words};

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub id: &'static str,
    pub title: Message,
    pub text: &'static str,
}

macro_rules! example {
    ($id:literal, $title:ident) => {
        Example { id: $id, title: words::$title(), text: hpalab_messages::shipped_file!("scenarios", $id) }
    };
}

/// What a newcomer sees first. It alone is always compiled in.
pub fn first() -> Example {
    Example {
        id: "lunch-rush",
        title: words::lunch_rush(),
        text: include_str!("../scenarios/lunch-rush.yaml"),
    }
}

/// The one that this text is, unedited.
pub fn with_text(text: &str) -> Option<Example> {
    Some(first()).filter(|first| first.text == text).or_else(|| all().find(|example| example.text == text))
}

/// The examples under the symptom that each shows.
pub fn groups() -> Vec<(Message, Vec<Example>)> {
    vec![
        (
            words::basics(),
            vec![
                first(),
                example!("daily", daily),
                example!("requests-per-second", requests_per_second),
                example!("four-pods", four_pods),
            ],
        ),
        (
            words::too_slow(),
            vec![
                example!("traffic-surge", traffic_surge),
                example!("one-pod-a-minute", one_pod_a_minute),
                example!("slow-readiness", slow_readiness),
                example!("quick-readiness", quick_readiness),
                example!("keda-cold-start", keda_cold_start),
                example!("overload-unready", overload_unready),
                example!("retry-storm", retry_storm),
                example!("vendor-price", vendor_price),
            ],
        ),
        (
            words::never_up(),
            vec![
                example!("limit-hides-load", limit_hides_load),
                example!("sidecar-without-request", sidecar_without_request),
                example!("metrics-outage", metrics_outage),
                example!("keda-fallback", keda_fallback),
                example!("hidden-throttling", hidden_throttling),
                example!("hot-pod", hot_pod),
                example!("hot-canary", hot_canary),
                example!("sticky-connections", sticky_connections),
            ],
        ),
        (
            words::never_down(),
            vec![
                example!("memory-never-down", memory_never_down),
                example!("request-too-small", request_too_small),
                example!("ten-percent-down", ten_percent_down),
                example!("budget-keeps-nodes", budget_keeps_nodes),
                example!("vpa-and-hpa", vpa_and_hpa),
            ],
        ),
        (
            words::rollouts(),
            vec![
                example!("rollout-memory-38", rollout_memory_38),
                example!("rollout-memory-38-no-surge", rollout_no_surge),
                example!("rollout-memory-35", rollout_memory_35),
                example!("vendor-skip", vendor_skip),
                example!("rollout-at-target", rollout_at_target),
                example!("rollout-external-average", rollout_external_average),
                example!("canary-extra-pods", canary_extra_pods),
                example!("broken-rollout", broken_rollout),
                example!("startup-spike", startup_spike),
                example!("startup-spike-up-window", startup_spike_up_window),
                example!("startup-spike-ready-late", startup_spike_ready_late),
                example!("vendor-delay", vendor_delay),
            ],
        ),
        (
            words::unsteady(),
            vec![
                example!("flapping", flapping),
                example!("gitops-fight", gitops_fight),
                example!("apply-resets-replicas", apply_resets_replicas),
                example!("keda-cooldown", keda_cooldown),
            ],
        ),
        (
            words::nodes(),
            vec![
                example!("waiting-for-nodes", waiting_for_nodes),
                example!("fixed-pool", fixed_pool),
                example!("hard-anti-affinity", hard_anti_affinity),
                example!("node-loss", node_loss),
                example!("memory-pressure", memory_pressure),
                example!("memory-leak", memory_leak),
                example!("karpenter", karpenter),
            ],
        ),
        (
            words::together(),
            vec![
                example!("callee-at-max", callee_at_max),
                example!("database-flood", database_flood),
                example!("batch-takes-nodes", batch_takes_nodes),
                example!("retries-keep-callee-down", retries_keep_callee_down),
            ],
        ),
        (
            words::queues(),
            vec![
                example!("queue-backlog", queue_backlog),
                example!("keda-kafka", keda_kafka),
                example!("keda-formula", keda_formula),
            ],
        ),
        (
            words::idle_cost(),
            vec![
                example!("cost-of-a-day", cost_of_a_day),
                example!("scale-to-zero", scale_to_zero),
                example!("keda-cron", keda_cron),
                example!("cron-hpa", cron_hpa),
                example!("cron-hpa-with-hpa", cron_hpa_with_hpa),
            ],
        ),
    ]
}

pub fn all() -> impl Iterator<Item = Example> {
    groups().into_iter().flat_map(|(_, examples)| examples)
}
