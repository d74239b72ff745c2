//! kubectl's command lines, for a POSIX shell. Whatever came from the text is checked or quoted.

use hpalab_input::HPA_KIND;
use hpalab_input::kube::HpaApi;
use hpalab_input::kube::placement::BUDGET_KIND;
use hpalab_input::scalers::{CRON_HPA_API, CRON_HPA_KIND, KEDA_API, KEDA_KIND};
use hpalab_messages::{Message, export as words};
use hpalab_model::Release;
use serde_json::Value;

/// The kinds that are patched, their usual API, and the shell variable for a name that is not known.
const KINDS: [(&str, &str, &str); 9] = [
    (HPA_KIND, "autoscaling/v2", "HPA_NAME"),
    ("Deployment", "apps/v1", "DEPLOYMENT_NAME"),
    ("StatefulSet", "apps/v1", "STATEFULSET_NAME"),
    ("Rollout", "argoproj.io/v1alpha1", "ROLLOUT_NAME"),
    ("CloneSet", "apps.kruise.io/v1alpha1", "CLONESET_NAME"),
    ("DeploymentConfig", "apps.openshift.io/v1", "DEPLOYMENTCONFIG_NAME"),
    (KEDA_KIND, KEDA_API, "SCALEDOBJECT_NAME"),
    (CRON_HPA_KIND, CRON_HPA_API, "CRONHPA_NAME"),
    (BUDGET_KIND, "policy/v1", "PDB_NAME"),
];
/// What the lab calls an object that nothing names.
const DEFAULT_NAME: &str = "web";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchType {
    Merge,
    Strategic,
    Json,
}

impl PatchType {
    pub fn name(self) -> &'static str {
        ["merge", "strategic", "json"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Patch(PatchType, Value),
    /// Fails unless the cluster has this manifest's kind, and changes nothing.
    Check(Value),
    Create(Value),
    Delete,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Name {
    Written(String),
    /// A shell variable, which fails the command while it is unset.
    Variable(String),
}

/// An object in a cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub api_version: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: Name,
}

/// As the text has it.
pub(super) struct Reference<'a> {
    pub api_version: Option<&'a str>,
    pub kind: &'a str,
    pub namespace: Option<&'a str>,
    pub name: &'a str,
    pub is_name_guessed: bool,
}

pub(super) fn is_patched(kind: &str) -> bool {
    KINDS.iter().any(|(known, ..)| *known == kind)
}

/// Nothing in such a name means anything to a shell, or makes it a flag.
fn is_dns_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}

impl Target {
    pub(super) fn new(reference: &Reference<'_>, release: Release) -> Result<Self, Message> {
        let Reference { api_version, kind, namespace, name, is_name_guessed } = *reference;
        let (_, usual, variable) =
            KINDS.iter().find(|(known, ..)| *known == kind).ok_or_else(words::other_kind)?;
        // Other projects have kinds of the same names, such as OpenKruise's StatefulSet.
        let is_usable = |api: &&str| {
            api.split_once('/').is_some_and(|(group, version)| {
                is_dns_name(group) && is_dns_name(version) && !["apps", "extensions"].contains(&group)
            })
        };
        let api_version = match kind {
            HPA_KIND => HpaApi::newest_of(release).name(),
            _ => api_version.filter(is_usable).unwrap_or(usual),
        };
        let in_capitals =
            |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' };
        let name = match (is_name_guessed, name) {
            _ if !namespace.is_none_or(is_dns_name) => return Err(words::unusable_name()),
            (true, DEFAULT_NAME) => Name::Variable((*variable).to_owned()),
            (true, part) => {
                Name::Variable(format!("{variable}_{}", String::from_iter(part.chars().map(in_capitals))))
            }
            (false, name) if is_dns_name(name) => Name::Written(name.to_owned()),
            (false, _) => return Err(words::unusable_name()),
        };
        let (api_version, kind) = (api_version.to_owned(), kind.to_owned());
        Ok(Self { api_version, kind, namespace: namespace.map(str::to_owned), name })
    }

    pub fn variable(&self) -> Option<&str> {
        if let Name::Variable(variable) = &self.name { Some(variable) } else { None }
    }

    /// Such as `Deployment shop/web`.
    pub fn label(&self) -> String {
        let namespace = self.namespace.as_ref().map_or(String::new(), |namespace| format!("{namespace}/"));
        match &self.name {
            Name::Written(name) => format!("{} {namespace}{name}", self.kind),
            Name::Variable(variable) => format!("{} {namespace}${variable}", self.kind),
        }
    }

    pub(super) fn command(&self, action: &Action) -> String {
        let (group, version) = self.api_version.split_once('/').unwrap_or_default();
        let resource = format!("{}.{version}.{group}", self.kind.to_ascii_lowercase());
        let object = match &self.name {
            Name::Written(name) => format!("{resource}/{name}"),
            Name::Variable(variable) => format!("\"{resource}/${{{variable}:?}}\""),
        };
        let namespace = self.namespace.as_ref().map_or(String::new(), |namespace| format!(" -n {namespace}"));
        let create = |manifest, flag| {
            format!("printf %s {} | kubectl create{namespace} {flag} -f -", quoted(manifest))
        };
        match action {
            Action::Patch(kind, body) => {
                format!("kubectl patch {object}{namespace} --type {} -p {}", kind.name(), quoted(body))
            }
            Action::Check(manifest) => create(manifest, "--dry-run=client"),
            Action::Create(manifest) => create(manifest, "--save-config"),
            Action::Delete => format!("kubectl delete {object}{namespace}"),
        }
    }
}

/// JSON between single quotes. A quote, and anything that a terminal might act on or hide, is a JSON escape.
fn quoted(value: &Value) -> String {
    let mut text = String::from('\'');
    for character in value.to_string().chars() {
        match character {
            ' '..='~' if character != '\'' => text.push(character),
            _ if character.is_alphanumeric() => text.push(character),
            _ => text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
        }
    }
    text + "'"
}

/// One line of a script or of YAML, whatever the text holds.
pub fn comment(text: &str) -> String {
    format!("# {}\n", text.replace(char::is_control, " ").replace('`', ""))
}
