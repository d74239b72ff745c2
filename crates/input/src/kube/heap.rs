//! The heap size of a JVM, Go or Node.js, from a container's variables, command and arguments.

use hpalab_model::pod::Heap;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Node;
use serde_json::{Value, json};

const MEBIBYTE: f64 = 1024.0 * 1024.0;
const GO_VARIABLE: &str = "GOMEMLIMIT";

/// Where a runtime finds an option twice, the later one wins. A JVM reads in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    ToolOptions,
    LauncherOptions,
    /// Such as `JAVA_OPTS`, which a start script passes on.
    OtherVariable,
    CommandLine,
    Override,
}

/// A value from a ConfigMap, a Secret or the image is not seen.
pub fn read(container: &Node) -> Option<Heap> {
    let items = |key: &str| container.get(key).map_or(&[][..], Node::items);
    let variables = items("env").iter().filter_map(|variable| {
        Some((variable.get("name")?.scalar_text()?, variable.get("value")?.scalar_text()?))
    });
    let mut texts: Vec<(Source, &str)> =
        variables.clone().map(|(name, value)| (source(name), value)).collect();
    let words = items("command").iter().chain(items("args")).filter_map(Node::scalar_text);
    texts.extend(words.map(|word| (Source::CommandLine, word)));
    texts.shared_sort_by_key(|(source, _)| *source);

    let options =
        texts.iter().flat_map(|(_, text)| text.split(|c: char| c.is_whitespace() || c == '"' || c == '\''));
    // `-Xmx` wins over a percentage, wherever each stands.
    let written = options.filter_map(read_option).max_by_key(|heap| !matches!(heap, Heap::JavaPercent(_)));
    written.or_else(|| {
        let (_, value) = variables.clone().rfind(|(name, _)| *name == GO_VARIABLE)?;
        bytes(value.trim().trim_end_matches('B').trim_end_matches('i')).map(Heap::Go)
    })
}

/// The one variable that gives this heap, and holds nothing else.
pub fn as_variable(heap: Heap) -> Value {
    let (name, value) = match heap {
        Heap::Java(bytes) if bytes % MEBIBYTE == 0.0 => {
            ("JAVA_TOOL_OPTIONS", format!("-Xmx{}m", bytes / MEBIBYTE))
        }
        Heap::Java(bytes) => ("JAVA_TOOL_OPTIONS", format!("-Xmx{bytes}")),
        Heap::JavaPercent(percent) => ("JAVA_TOOL_OPTIONS", format!("-XX:MaxRAMPercentage={percent}")),
        Heap::Go(bytes) => (GO_VARIABLE, format!("{bytes}B")),
        Heap::Node(bytes) => ("NODE_OPTIONS", format!("--max-old-space-size={}", bytes / MEBIBYTE)),
    };
    json!({"name": name, "value": value})
}

fn source(variable: &str) -> Source {
    match variable {
        "JAVA_TOOL_OPTIONS" | "NODE_OPTIONS" => Source::ToolOptions,
        "JDK_JAVA_OPTIONS" => Source::LauncherOptions,
        "_JAVA_OPTIONS" => Source::Override,
        _ => Source::OtherVariable,
    }
}

fn read_option(option: &str) -> Option<Heap> {
    if let Some(size) = option.strip_prefix("-Xmx").or_else(|| option.strip_prefix("-XX:MaxHeapSize=")) {
        return bytes(size).map(Heap::Java);
    }
    let (name, value) = option.split_once('=')?;
    let number = value.parse::<f64>().ok().filter(|number| (1.0..1e9).contains(number))?;
    match name {
        "-XX:MaxRAMPercentage" => Some(Heap::JavaPercent(number)),
        "--max-old-space-size" | "--max_old_space_size" => Some(Heap::Node(number.round() * MEBIBYTE)),
        _ => None,
    }
}

/// Digits, and one of the letters k, m, g and t for a power of 1024.
fn bytes(size: &str) -> Option<f64> {
    let unit = size.chars().last().and_then(|last| "kmgt".find(last.to_ascii_lowercase()));
    let digits = &size[..size.len() - usize::from(unit.is_some())];
    let amount = digits.parse::<u64>().ok()?.checked_mul(1 << (10 * unit.map_or(0, |place| place + 1)))?;
    (1..1 << 50).contains(&amount).then_some(amount as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heap(container: &str) -> Option<Heap> {
        read(&hpalab_yaml::parse(container).unwrap().items()[0])
    }

    #[test]
    fn each_runtime_is_read_and_written_again() {
        for (container, expected) in [
            ("env: [{name: JAVA_OPTS, value: -Xms1g -Xmx3G -Dkey=secret}]", Heap::Java(3072.0 * MEBIBYTE)),
            ("command: [sh, -c, 'exec java \"-Xmx512m\" -jar a.jar']", Heap::Java(512.0 * MEBIBYTE)),
            ("args: ['-XX:MaxRAMPercentage=75.0']", Heap::JavaPercent(75.0)),
            ("args: ['-XX:MaxHeapSize=1000', '-XX:MaxRAMPercentage=75']", Heap::Java(1000.0)),
            ("{args: [-Xmx1m], env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx2m}]}", Heap::Java(MEBIBYTE)),
            ("{args: [-Xmx1m], env: [{name: _JAVA_OPTIONS, value: -Xmx2m}]}", Heap::Java(2.0 * MEBIBYTE)),
            ("env: [{name: GOMEMLIMIT, value: 900MiB}]", Heap::Go(900.0 * MEBIBYTE)),
            ("env: [{name: NODE_OPTIONS, value: --max_old_space_size=1536}]", Heap::Node(1536.0 * MEBIBYTE)),
        ] {
            assert_eq!(heap(container), Some(expected), "{container}");
            assert_eq!(heap(&json!({"env": [as_variable(expected)]}).to_string()), Some(expected));
        }
    }

    #[test]
    fn what_is_no_number_is_no_heap() {
        for container in [
            "args: ['-Xmx${HEAP}', -Xmx, -Xmx中, -Xmx99999999999t]",
            "env: [{name: GOMEMLIMIT, value: 'off'}]",
        ] {
            assert_eq!(heap(container), None, "{container}");
        }
    }
}
