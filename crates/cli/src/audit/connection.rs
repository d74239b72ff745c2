//! Where Prometheus is, and how it is signed in to. No credential is ever part of a message.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hpalab_lab::messages::Message;
use percent_encoding::percent_decode_str;
use ureq::Agent;
use ureq::http::{HeaderName, HeaderValue};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use url::{Host, Url};

use super::words;

/// Anything shorter may be part of any word.
const SHORTEST_SECRET: usize = 4;

/// They are plain texts, since clap would print a value that it refuses.
#[derive(clap::Args)]
#[command(next_help_heading = "Prometheus")]
pub struct ServerFlags {
    /// Its address, with any path prefix. Thanos, Mimir and VictoriaMetrics work too
    #[arg(long, value_name = "URL")]
    pub prometheus: Option<String>,
    /// A bearer token. The variable keeps it out of the list of processes
    #[arg(
        long,
        value_name = "TOKEN",
        env = "HPALAB_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    token: Option<String>,
    /// A file that holds a bearer token
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    token_file: Option<String>,
    /// For basic authentication. It may be in the address too
    #[arg(
        long,
        value_name = "USER:PASSWORD",
        env = "HPALAB_USER",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    user: Option<String>,
    /// Another header, such as "X-Scope-OrgID: shop". It can be repeated
    #[arg(long, value_name = "NAME: VALUE", allow_hyphen_values = true)]
    header: Vec<String>,
    /// Trust the certificates in this PEM file, in place of the public ones
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    ca_file: Option<String>,
    /// The most seconds that one query may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
}

pub struct Connection {
    pub agent: Agent,
    /// Of `query_range`, without a user or a password.
    pub url: Url,
    pub headers: Vec<(HeaderName, HeaderValue)>,
    secrets: Vec<String>,
}

impl Connection {
    pub fn new(address: &str, flags: &ServerFlags) -> Result<Self, Message> {
        let mut url = Url::parse(address.trim())
            .ok()
            .filter(|url| ["http", "https"].contains(&url.scheme()))
            .ok_or_else(words::bad_url)?;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let in_url = (!url.username().is_empty() || url.password().is_some())
            .then(|| format!("{}:{}", decoded(url.username()), decoded(url.password().unwrap_or_default())));
        let mut secrets: Vec<String> = url.query_pairs().map(|(_, value)| value.into_owned()).collect();
        secrets.extend(
            url.query()
                .into_iter()
                .flat_map(|query| query.split(['&', '=']))
                .map(str::to_owned)
                .skip(1)
                .step_by(2),
        );
        let _ = (url.set_username(""), url.set_password(None));
        url.set_fragment(None);
        let prefix = url.path().trim_end_matches('/');
        let path = format!(
            "{}/api/v1/query_range",
            prefix.strip_suffix("/api/v1").or(prefix.strip_suffix("/graph")).unwrap_or(prefix)
        );
        url.set_path(&path);

        let read = |path: &String| std::fs::read(path).map_err(|error| words::unreadable(path, error.kind()));
        let in_file = flags
            .token_file
            .as_ref()
            .map(read)
            .transpose()?
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let token = in_file
            .or(given(&flags.token))
            .map(|token| token.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned());
        let authorization = match (token, given(&flags.user).or(in_url)) {
            (Some(_), Some(_)) => return Err(words::two_ways_in()),
            (Some(token), None) => {
                Some(format!("Bearer {}", token.strip_prefix("Bearer ").unwrap_or(&token)))
            }
            (None, Some(user)) => {
                let (name, password) = user.split_once(':').ok_or_else(words::bad_user)?;
                secrets.push(if password.is_empty() { name } else { password }.to_owned());
                Some(format!("Basic {}", STANDARD.encode(&user)))
            }
            (None, None) => None,
        };
        let lines = authorization
            .map(|value| format!("Authorization: {value}"))
            .into_iter()
            .chain(flags.header.iter().cloned());
        let headers = lines.map(|line| {
            let (name, value) = line.split_once(':')?;
            secrets.extend([value.trim(), value.split_whitespace().next_back()?].map(str::to_owned));
            let mut value = HeaderValue::from_str(value.trim()).ok()?;
            value.set_sensitive(true);
            Some((HeaderName::from_bytes(name.trim().as_bytes()).ok()?, value))
        });
        let headers = headers.collect::<Option<_>>().ok_or_else(words::bad_header)?;

        let mut tls = TlsConfig::builder();
        if let Some(path) = &flags.ca_file {
            let pem = read(path)?;
            let certificates: Vec<_> = parse_pem(&pem)
                .filter_map(|item| if let Ok(PemItem::Certificate(own)) = item { Some(own) } else { None })
                .collect();
            if certificates.is_empty() {
                return Err(words::no_certificate(path));
            }
            tls = tls.root_certs(RootCerts::new_with_certs(&certificates));
        }
        // A redirect is never followed, so no header can reach another host.
        let config = Agent::config_builder()
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(flags.timeout.into())))
            .user_agent(concat!("hpalab/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build());
        let config = if is_loopback(&url) { config.proxy(None) } else { config };
        Ok(Self { agent: config.build().into(), url, headers, secrets })
    }

    pub fn host(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// A server or a library may repeat what it was sent.
    pub fn scrubbed(&self, text: &str) -> String {
        const LONGEST: usize = 300;
        let mut secrets: Vec<&String> =
            self.secrets.iter().filter(|secret| secret.len() >= SHORTEST_SECRET).collect();
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        let text =
            secrets.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret.as_str(), "***"));
        text.replace(char::is_control, " ").chars().take(LONGEST).collect()
    }
}

/// A port-forward must not go through the proxy that the environment names.
fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
