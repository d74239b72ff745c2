//! A client of the API server.

use anyhow::{Result, ensure};
use serde_json::Value;
use ureq::http::{Request, Response};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};

const JSON: &str = "application/json";

#[derive(Clone)]
pub struct Api {
    agent: Agent,
    port: u16,
    token: String,
}

impl Api {
    /// It trusts `certificate` alone, so it talks to no other server.
    pub fn new(port: u16, token: String, certificate: &[u8]) -> Self {
        let roots = RootCerts::new_with_certs(&[Certificate::from_der(certificate).to_owned()]);
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(roots).build())
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_recv_response(Some(super::PATIENCE))
            .max_idle_connections(64)
            .max_idle_connections_per_host(64);
        Self { agent: config.build().into(), port, token }
    }

    pub fn stream(&self, method: &str, path: &str, format: &str, body: &[u8]) -> Result<Response<Body>> {
        let request = Request::builder()
            .method(method)
            .uri(format!("https://127.0.0.1:{}{path}", self.port))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Accept", JSON)
            .header("Content-Type", format);
        Ok(match body {
            [] => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.body(body)?)?,
        })
    }

    /// The object, or else the server's `Status` for a request that it refuses.
    pub fn ask(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Result<Value, Value>> {
        let format = if method == "PATCH" { "application/merge-patch+json" } else { JSON };
        let body = body.map(Value::to_string).unwrap_or_default();
        let mut response = self.stream(method, path, format, body.as_bytes())?;
        let text = response.body_mut().read_to_string()?;
        ensure!(!response.status().is_server_error(), "{method} {path}: {text}");
        let answer = serde_json::from_str(&text).unwrap_or(serde_json::json!({"message": text.trim()}));
        Ok(if response.status().is_success() { Ok(answer) } else { Err(answer) })
    }

    pub fn call(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Value> {
        self.ask(method, path, body)?.map_err(|status| anyhow::anyhow!("{method} {path}: {status}"))
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.call("GET", path, None)
    }

    pub fn list(&self, path: &str) -> Result<Vec<Value>> {
        Ok(serde_json::from_value(self.get(path)?["items"].take())?)
    }
}
