//! The schema against the reader.

use hpalab_input::scenario::API_VERSION;
use hpalab_input::{Diagnostic, Options, Severity, Source, read};
use hpalab_messages::{Argument, Message, problem};
use hpalab_yaml as yaml;
use serde_json::{Map, Value, json};

use super::{FILE, schema, text};

/// What a Scenario's fields may refer to.
const MANIFESTS: &str = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: shop},
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 1, maxReplicas: 9}}";
/// Stands where a value will go.
const HOLE: &str = "@@";

struct Validator(boon::Schemas, boon::SchemaIndex);

impl Validator {
    fn of(schema: &Value) -> Self {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:scenario", schema.clone()).unwrap();
        let index = compiler.compile("urn:scenario", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn check(&self, value: &Value) -> Result<(), String> {
        self.0.validate(value, self.1).map_err(|error| format!("{error:#}"))
    }

    fn check_text(&self, text: &str) -> Result<(), String> {
        yaml::parse(text).unwrap().items().iter().try_for_each(|document| self.check(&document.to_value()))
    }
}

/// What `hpalab lint` refuses in a Scenario.
fn faults(scenario: &str) -> Vec<Diagnostic> {
    // A version in which every field of an HPA's `behavior` exists.
    let options = Options { kubernetes: "1.35".parse().ok(), ..Options::default() };
    let mut diagnostics =
        read(&[MANIFESTS, scenario].map(|text| Source { name: "", text }), &options).diagnostics;
    diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Warning);
    diagnostics
}

#[test]
fn the_published_schema_is_current() {
    let published = std::fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(published == text(), "docs/scenario.schema.json is out of date. Run: cargo run -p schema");
}

#[test]
fn every_example_and_lesson_is_valid() {
    let (validator, course) = (Validator::of(&schema::of_scenario()), hpalab_lessons::course());
    let examples = hpalab_examples::all().map(|example| example.text);
    for text in examples.chain(course.iter().map(|lesson| lesson.text())) {
        assert_eq!(validator.check_text(text), Ok(()), "{text}");
    }
}

#[test]
fn it_agrees_with_the_reader_on_whole_scenarios() {
    let validator = Validator::of(&schema::of_scenario());
    for (spec, is_valid) in [
        ("duration: 1h30m", true),
        ("duration: 90", false),
        ("duration: soon", false),
        ("durration: 1m", false),
        ("initialReplicas: -1", false),
        ("initialReplicas: 1.5", false),
        ("cluster: {kubernetes: 1.30, flags: {horizontal-pod-autoscaler-tolerance: '0.2'}}", true),
        ("cluster: {featureGates: {HPAScaleToZero: 3}}", false),
        ("load: 2k", true),
        ("load: {wave: {base: 1, amplitude: 1}}", false),
        ("load: {followsLoad: true}", false),
        ("load: {samples: {step: 1m, values: [1, null, 2]}}", true),
        ("load: {points: [{at: 0, value: 1}], noise: {percent: 101}}", false),
        ("app: {containers: {app: {cpu: {idle: 10m}}}}", true),
        ("app: {containers: {app: {cpu: {idle: 10 cores}}}}", false),
        ("events: [{at: 1m, type: Scale, replicas: 2}]", true),
        ("events: [{at: 1m, type: Scale}]", false),
        ("events: [{at: 1m, type: Rollout, replicas: 2}]", false),
        ("events: [{at: 1m, type: Reboot}]", false),
        ("events: [{at: 1m, type: SetUsage, pod: web-1-1, memory: 90%, duration: 1m}]", true),
        ("table: [90%, no data, {state: Pending}]", true),
        ("table: [{state: Asleep}]", false),
        ("workload: web", true),
        ("workload: shop/web", true),
        ("workload: a/b/c", false),
        ("workload: [web]", false),
        ("duration: 0", false),
        ("cluster: {kubernetes: latest}", false),
        ("cluster: {flags: {--v: 2}}", true),
        ("events: [{at: 1m, type: MetricOutage}]", false),
        ("nodes: {pools: [{cpu: 4, memory: 16, count: 1}]}", false),
        (
            "duration: 1m\nmetadata: {name: a, annotations: {hpalab/made-up: 'spec.duration: 1m', team: b}}",
            true,
        ),
    ] {
        let text = format!("apiVersion: hpalab/v1\nkind: Scenario\nspec:\n  {spec}\n");
        assert_eq!(
            (faults(&text).is_empty(), validator.check_text(&text).is_ok()),
            (is_valid, is_valid),
            "{spec}"
        );
    }
}

/// A place in a Scenario, with its part of the schema.
struct Place {
    path: String,
    /// The whole Scenario as JSON, with [`HOLE`] in quotes at this place.
    document: String,
    schema: Value,
}

impl Place {
    /// Every place under `spec` that the schema describes.
    fn all() -> Vec<Self> {
        let document = json!({"apiVersion": API_VERSION, "kind": "Scenario", "spec": HOLE}).to_string();
        let schema = schema::of_scenario()["then"]["properties"]["spec"].take();
        let (mut waiting, mut places) = (vec![Self { path: "spec".into(), document, schema }], Vec::new());
        while let Some(place) = waiting.pop() {
            waiting.extend(place.children());
            places.push(place);
        }
        places
    }

    fn children(&self) -> Vec<Self> {
        let child = |step: &str, holder: Value, schema: &Value| Self {
            path: format!("{}{step}", self.path),
            document: self.holding(&holder),
            schema: schema.clone(),
        };
        if let Some(cases) = self.schema["allOf"].as_array() {
            return cases.iter().map(|case| child("", HOLE.into(), &case["then"])).collect();
        }
        let mut children = Vec::new();
        for (key, schema) in self.properties().filter(|(_, schema)| schema.get("const").is_none()) {
            let mut map = self.least_map();
            map.insert(key.clone(), HOLE.into());
            children.push(child(&format!(".{key}"), map.into(), schema));
        }
        if self.schema["type"] == "array" {
            children.push(child("[0]", json!([HOLE]), &self.schema["items"]));
        }
        if self.schema["type"] == "object" && self.properties().next().is_none() {
            let name = match self.path.as_str() {
                "spec.pods" => "web-1-1",
                "spec.revisions" => "2",
                _ => "app",
            };
            children.push(child(
                &format!(".{name}"),
                json!({name: HOLE}),
                &self.schema["additionalProperties"],
            ));
        }
        children
    }

    fn properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.schema["properties"].as_object().into_iter().flatten()
    }

    /// With a valid value for each field that the schema requires.
    fn least_map(&self) -> Map<String, Value> {
        least_value(&self.schema).as_object().cloned().unwrap_or_default()
    }

    fn holding(&self, value: &Value) -> String {
        self.document.replace(&format!("\"{HOLE}\""), &value.to_string())
    }

    /// What the reader refuses at this place, or under `key` of it.
    fn fault(&self, value: &Value, key: Option<&str>) -> Option<Message> {
        let path = key.map_or(self.path.clone(), |key| format!("{}.{key}", self.path));
        // The API server writes the name of a resource in brackets.
        let dotted = |path: &str| path.replace('[', ".").replace(']', "");
        let is_here = |fault: &Diagnostic| dotted(&fault.path) == dotted(&path);
        faults(&self.holding(value)).into_iter().find(is_here).map(|fault| fault.message)
    }
}

fn least_value(schema: &Value) -> Value {
    if let Some(required) = schema["required"].as_array() {
        let keys = required.iter().filter_map(Value::as_str);
        return keys.map(|key| (key, least_value(&schema["properties"][key]))).collect();
    }
    let given = [&schema["const"], &schema["enum"][0], &schema["examples"][0], &schema["minimum"]];
    match given.into_iter().find(|value| !value.is_null()) {
        Some(value) => value.clone(),
        None if schema["type"] == "array" => {
            json!([least_value(&schema["items"]), least_value(&schema["items"])])
        }
        None => "web-1-1".into(),
    }
}

/// Whether the reader refuses a value for its type, its size or its not being among the choices. What depends on
/// other fields is beyond a schema.
fn is_about_the_value_alone(fault: &Message) -> bool {
    use problem::Code::*;
    matches!(fault.code(), Some(WrongType | TooSmall | TooLarge | UnsupportedValue))
}

#[test]
fn it_takes_and_refuses_the_same_single_values_as_the_reader() {
    let mut disagreements = Vec::new();
    let places = Place::all();
    assert!(places.len() > 400, "{}", places.len());
    // Their types go by the HPA's metric, and their ranges by the HPA's bounds and the number of options.
    let depends_on_others = ["[0].target", "[0].minReplicas", ".answer"];
    for place in places.iter().filter(|place| !depends_on_others.iter().any(|end| place.path.ends_with(end)))
    {
        let (schema, validator) = (&place.schema, Validator::of(&place.schema));
        let of_each_type = [json!(true), json!(1.5), json!(0), json!("zzz"), json!([]), json!({})];
        let bounds = [("minimum", 0.0), ("minimum", -1.0), ("maximum", 0.0), ("maximum", 1.0)];
        let at_the_bounds =
            bounds.into_iter().filter_map(|(bound, offset)| Some(json!(schema[bound].as_f64()? + offset)));
        let offered = ["enum", "examples"].into_iter().filter_map(|list| schema[list].as_array()).flatten();
        for value in of_each_type.into_iter().chain(at_the_bounds).chain(offered.clone().cloned()) {
            // A map's missing fields are the next test's.
            let is_valid =
                validator.check(&value).is_ok() || value.is_object() && schema.get("required").is_some();
            let fault = place.fault(&value, None);
            let is_offered = offered.clone().any(|offer| *offer == value);
            let agrees = match is_valid {
                true => !fault.as_ref().is_some_and(is_about_the_value_alone),
                false => !is_offered && !faults(&place.holding(&value)).is_empty(),
            };
            if !agrees {
                disagreements.push(format!(
                    "{}: {value}: valid {is_valid}, {:?}",
                    place.path,
                    fault.map(|fault| fault.key())
                ));
            }
        }
    }
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

#[test]
fn it_knows_and_requires_the_same_fields_as_the_reader() {
    let mut compared = 0;
    for place in Place::all().iter().filter(|place| place.schema["additionalProperties"] == false) {
        let required = place.least_map();
        for (key, _) in place.properties() {
            let mut without = required.clone();
            without.remove(key);
            // `nodes` and `SetUsage` each need one of two.
            if place.path == "spec.nodes" && key == "pools" {
                without.insert("karpenter".into(), json!({}));
            }
            if place.schema["properties"]["type"]["const"] == "SetUsage" && key == "cpu" {
                without.insert("memory".into(), "90%".into());
            }
            let is_missed = place.fault(&without.into(), Some(key)).is_some();
            assert_eq!(is_missed, required.contains_key(key), "{}.{key}", place.path);
        }

        let mut with_unknown = required;
        with_unknown.extend([("zzzzzzzzzzzz".into(), true.into())]);
        if place.schema["properties"].get("en").is_some() {
            with_unknown.insert("en".into(), "A text".into());
        }
        let fault = place.fault(&with_unknown.into(), Some("zzzzzzzzzzzz")).expect(&place.path);
        let Some(Argument::Nested(remedy)) = fault.arguments().last() else { panic!("{fault:?}") };
        let [Argument::Text(known)] = remedy.arguments() else { panic!("{remedy:?}") };
        let mut known: Vec<&str> = known.split("`, `").collect();
        let mut declared: Vec<&str> = place.properties().map(|(key, _)| key.as_str()).collect();
        known.sort_unstable();
        declared.sort_unstable();
        assert_eq!(declared, known, "{}", place.path);
        compared += 1;
    }
    assert!(compared > 80, "{compared}");
}
