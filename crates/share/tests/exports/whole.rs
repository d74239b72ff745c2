use hpalab_input::Object;
use hpalab_input::kube::HpaApi;

use super::*;

fn exported(text: &str) -> String {
    whole(&open(text), &open(text)).text.unwrap()
}

fn count_of(text: &str, name: &str) -> Option<String> {
    let document = open(text);
    let mut deployments = document.inventory().of_kind("Deployment");
    deployments.find(|object| object.name() == name).unwrap().text_at("spec.replicas").map(str::to_owned)
}

#[test]
fn a_system_and_its_scenarios_are_no_manifests() {
    let text = hpalab_examples::all().find(|example| example.id == "callee-at-max").unwrap().text;
    let manifests: Vec<_> = text.split("---\n").filter(|object| !object.contains("hpalab/v1")).collect();
    assert_eq!(whole(&open(text), &open(text)).text, Some(manifests.join("---\n")));
}

#[test]
fn written_manifests_stay_byte_for_byte_without_the_scenario() {
    for example in hpalab_examples::all().filter(|example| {
        example.text.contains("---\napiVersion: hpalab/v1") && !example.text.contains("kind: System")
    }) {
        let text = format!("# ours\n{}", example.text).replace('\n', "\r\n");
        let manifests = text.split_once("---\r\napiVersion: hpalab/v1").unwrap().0;
        assert_eq!(
            whole(&open(&text), &open(&text)),
            Whole { text: Some(manifests.to_owned()), ..Whole::default() }
        );
    }
}

#[test]
fn nothing_that_the_server_wrote_is_kept() {
    let text = exported(&fixture("namespace.yaml"));
    for word in ["status:", "uid:", "resourceVersion", "last-applied", "annotations", "generation", "10.96."]
    {
        assert!(!text.contains(word), "{word} in\n{text}");
    }
    assert_eq!(open(&text).inventory().objects().len(), 19);
    assert!(text.contains("clusterIP: None"));
}

#[test]
fn a_live_count_is_dropped_or_kept_within_the_new_bounds() {
    let original = open(&fixture("exports/live-list.yaml"));
    let tuned = moved(&original, &[(Setting::MaxReplicas, 5.0)]);
    assert_eq!(count_of(&whole(&original, &tuned).text.unwrap(), "checkout"), None);

    // Only `cart` and `admin` were applied with a count, and `admin` has no autoscaler.
    let original = open(&fixture("namespace.yaml"));
    let whole = whole(&original, &typed(&original, "maxReplicas: 8", "maxReplicas: 3"));
    let counts = ["cart", "admin", "frontend"].map(|name| count_of(whole.text.as_ref().unwrap(), name));
    assert_eq!(counts, [Some("3".to_owned()), Some("2".to_owned()), None]);
    assert!(whole.cautions.len() == 1 && whole.cautions[0].is(Code::ReplicasKept));
}

#[test]
fn what_controllers_make_is_left_out_and_named() {
    let made = "- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: checkout-1, ownerReferences: [{kind: Deployment, controller: true}]}}\n- {apiVersion: v1, kind: Pod, metadata: {name: checkout-1-a}}\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: kube-root-ca.crt}}\nkind: List";
    let live = fixture("exports/live-list.yaml");
    let document = open(&live.replace("kind: List", made));
    let whole = whole(&document, &document);
    assert_eq!(whole.text, Some(exported(&live)));
    assert_eq!(
        subjects(&whole.left_out, Code::ClusterMade),
        ["ReplicaSet checkout-1", "Pod checkout-1-a", "ConfigMap kube-root-ca.crt"]
    );

    let keda = open(&exported(&fixture("exports/keda-live.yaml")));
    let mut kinds: Vec<&str> = keda.inventory().objects().iter().map(Object::kind).collect();
    kinds.sort_unstable();
    assert_eq!(kinds, ["Deployment", "ScaledObject"]);
}

#[test]
fn every_old_hpa_is_converted_and_keeps_its_comments() {
    let hpa = |number: usize| {
        match number % 2 {
        0 => fixture("exports/hpa-alone.yaml").replace("autoscaling/v2", "autoscaling/v2beta2").replace("60}}", "60}} # agreed"),
        _ => "apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: {name: checkout}\nspec:\n  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}\n  maxReplicas: 9\n  targetCPUUtilizationPercentage: 65 # agreed\n".to_owned(),
    }.replace("checkout", &format!("app-{number}"))
    };
    let text = exported(&(0..6).map(hpa).collect::<Vec<_>>().join("---\n").replace('\n', "\r\n"));
    let document = open(&text);
    let readings = document.all_readings().filter_map(|reading| Some(reading.manifests?.hpa?.1.api));
    assert_eq!(readings.collect::<Vec<_>>(), [HpaApi::V2; 6]);
    assert_eq!(
        (text.matches("# agreed\r\n").count(), text.matches('\n').count()),
        (6, text.matches("\r\n").count())
    );
}

#[test]
fn comments_and_line_endings_outlive_any_number_of_removals() {
    let object = |number, server: &str| {
        format!(
            "# map {number}\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: map-{number} # ours\r\n{server}"
        )
    };
    let text = |server| {
        let maps = (0..300).map(|number| object(number, server) + "---\r\n");
        maps.collect::<String>() + &fixture("exports/hpa-alone.yaml")
    };
    assert_eq!(exported(&text("  uid: a\r\n  resourceVersion: '1'\r\n")), text(""));
}

#[test]
fn what_only_the_lab_can_read_is_mended() {
    let hpa = fixture("exports/hpa-alone.yaml");
    assert_eq!(exported(&hpa.replace("  ", "\u{a0}\u{a0}")), hpa);
    let array = hpalab_yaml::parse(&hpa).unwrap().to_value();
    assert_eq!(hpalab_yaml::parse(&exported(&array.to_string())).unwrap().to_value(), array);
}
