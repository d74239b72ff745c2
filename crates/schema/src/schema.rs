//! The JSON Schema of each declared field.

use hpalab_edit::fields::{Field, Fields, Required, Shape, ValueType, fields_of};
use hpalab_input::scenario::{API_VERSION, NO_DATA, event_fields};
use hpalab_input::{SCENARIO_KIND, SYSTEM_KIND};
use hpalab_messages::Language;
use hpalab_yaml::emit::number;
use serde_json::{Map, Value, json};

const DURATION: &str = r"^\s*(0|([0-9.]+\s*[a-zµμ]+\s*)+)\s*$";
const QUANTITY: &str = r"^\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?[0-9]+)?\s*$";
const NUMBER: &str = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$";
const PERCENT: &str = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[%％ ]*$";
const DATE: &str = r"^\s*[0-9]+[-/][0-9]+[-/][0-9]+";
const VERSION: &str = r"^\s*v*1\.[0-9]+([.+-].*)?\s*$";
const WORKLOAD_NAME: &str = "^([^/]+/)?[^/]+$";

pub fn of_scenario() -> Value {
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "HPA Lab Scenario",
        "description": "Documents of other kinds pass, since a file holds manifests too. `hpalab lint` also checks what depends on other fields.",
        "if": {"properties": {"kind": {"const": SCENARIO_KIND}}, "required": ["kind"]},
        "then": of_map(&fields_of(SCENARIO_KIND, API_VERSION).all(), None, ""),
        "else": {
            "if": {"properties": {"kind": {"const": SYSTEM_KIND}, "apiVersion": {"const": API_VERSION}}, "required": ["kind"]},
            "then": of_map(&fields_of(SYSTEM_KIND, API_VERSION).all(), None, ""),
        },
    })
}

fn of_field(field: &Field) -> Value {
    let described = |schema| merged(json!({"description": (field.help)().render(Language::English)}), schema);
    let single_value = |usual| field.constraints.value_type.map(|value_type| of_value(value_type, usual));
    let map = |fields: Fields| of_map(&fields.all(), field.constraints.other_keys, "");
    let value_or_map = |fields: Fields| match (single_value(""), fields.is_empty()) {
        (Some(value), true) => value,
        (Some(value), false) => merged(value, map(fields)),
        (None, _) => map(fields),
    };
    let schema = match field.shape {
        Shape::Value(usual) => single_value(usual).unwrap_or_else(|| panic!("`{}` has no type", field.name)),
        Shape::Map(fields) | Shape::ValueOrMap(fields) => value_or_map(fields),
        Shape::List(fields) => json!({"type": "array", "items": value_or_map(fields)}),
        Shape::Named(fields) => {
            json!({"type": "object", "additionalProperties": described(value_or_map(fields))})
        }
        Shape::Events(fields) => json!({"type": "array", "items": of_event(fields)}),
    };
    described(schema)
}

/// `event_type` is empty unless the map is an event.
fn of_map(fields: &[Field], other_keys: Option<ValueType>, event_type: &str) -> Value {
    let is_required = |field: &&Field| match field.constraints.required {
        Required::No => false,
        Required::Always => true,
        Required::InEvents(types) => types.split(' ').any(|name| name == event_type),
    };
    let properties: Map<_, _> = fields.iter().map(|field| (field.name.to_owned(), of_field(field))).collect();
    let required: Vec<&str> = fields.iter().filter(is_required).map(|field| field.name).collect();
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema["additionalProperties"] = other_keys.map_or(false.into(), |value_type| of_value(value_type, ""));
    schema
}

/// Each `type` has a schema of its own.
fn of_event(fields: Fields) -> Value {
    let type_schema = of_field(&fields.get("type").expect("an event has a type"));
    let types = type_schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let cases = types.map(|event_type| {
        let names = ["at", "type"].into_iter().chain(event_fields(event_type).split_whitespace());
        let taken = names.map(|name| fields.get(name).unwrap_or_else(|| panic!("`{name}` is not declared")));
        let mut schema = of_map(&taken.collect::<Vec<_>>(), None, event_type);
        schema["properties"]["type"] = json!({"const": event_type});
        json!({"if": {"properties": {"type": {"const": event_type}}, "required": ["type"]}, "then": schema})
    });
    let cases: Value = cases.collect();
    json!({"type": "object", "properties": {"type": type_schema}, "required": ["type"], "allOf": cases})
}

fn of_value(value_type: ValueType, usual: &str) -> Value {
    let number_or_text = |least: f64, most: f64, pattern: &str| {
        let mut schema = json!({"type": ["number", "string"], "pattern": pattern, "minimum": number(least)});
        if most.is_finite() {
            schema["maximum"] = number(most);
        }
        schema
    };
    let mut schema = match value_type {
        ValueType::OneOfUsual => {
            return json!({"type": "string", "enum": usual.split(' ').collect::<Value>()});
        }
        ValueType::Boolean => return json!({"type": "boolean"}),
        ValueType::Any => json!({}),
        ValueType::Taints => {
            json!({"type": "array", "items": {"type": "string", "pattern": ":No(Schedule|Execute)$"}})
        }
        ValueType::Scalar => json!({"type": ["string", "number", "boolean"]}),
        ValueType::Text => json!({"type": "string"}),
        ValueType::Integer(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
        ValueType::Number(least, most) => number_or_text(least, most, NUMBER),
        ValueType::Percent(least, most) => number_or_text(least, most, PERCENT),
        ValueType::Amount(least, most) => number_or_text(least, most, QUANTITY),
        ValueType::Usage => number_or_text(0.0, 1e15, &format!("{QUANTITY}|{PERCENT}|^{NO_DATA}$")),
        // 0 is the one duration that needs no unit.
        ValueType::Duration => {
            json!({"type": ["integer", "string"], "pattern": DURATION, "minimum": 0, "maximum": 0})
        }
        ValueType::PositiveDuration => json!({"type": "string", "pattern": DURATION}),
        ValueType::Offset => {
            let pattern = DURATION.replacen(r"\s*", r"\s*-?", 1);
            json!({"type": ["integer", "string"], "pattern": pattern, "minimum": 0, "maximum": 0})
        }
        ValueType::Date => json!({"type": "string", "pattern": DATE}),
        ValueType::DateOrUnknown => json!({"type": "string", "pattern": format!("{DATE}|^unknown$")}),
        ValueType::Version => json!({"type": ["number", "string"], "pattern": VERSION}),
        ValueType::WorkloadName => json!({"type": ["string", "number"], "pattern": WORKLOAD_NAME}),
        ValueType::Samples => {
            json!({"type": ["string", "number", "array"], "items": {"type": ["number", "string", "null"]}})
        }
    };
    if !usual.is_empty() {
        let example = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        schema["examples"] = usual.split(' ').map(example).collect();
    }
    schema
}

/// The keywords of both, with a `type` that allows what either does.
fn merged(mut first: Value, second: Value) -> Value {
    for (keyword, value) in second.as_object().into_iter().flatten() {
        match &mut first[keyword] {
            Value::Array(types) if keyword == "type" => types.push(value.clone()),
            own @ Value::String(_) if keyword == "type" => *own = json!([own.take(), value]),
            own => *own = value.clone(),
        }
    }
    first
}
