//! A real Prometheus on loopback, filled through remote write.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use prost::Message;

pub struct Server {
    process: Child,
    folder: PathBuf,
    pub url: String,
}

#[derive(Message)]
struct WriteRequest {
    #[prost(message, repeated, tag = "1")]
    series: Vec<Series>,
}

#[derive(Message)]
pub struct Series {
    #[prost(message, repeated, tag = "1")]
    labels: Vec<Label>,
    #[prost(message, repeated, tag = "2")]
    samples: Vec<Sample>,
}

#[derive(Message)]
struct Label {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(string, tag = "2")]
    value: String,
}

#[derive(Message)]
struct Sample {
    #[prost(double, tag = "1")]
    value: f64,
    #[prost(int64, tag = "2")]
    milliseconds: i64,
}

impl Series {
    /// `labels` are `name=value` with spaces between them, and a sample is a Unix time and a value.
    pub fn new(metric: &str, labels: &str, samples: impl Iterator<Item = (i64, f64)>) -> Self {
        let mut labels: Vec<_> =
            labels.split_whitespace().filter_map(|label| label.split_once('=')).collect();
        labels.push(("__name__", metric));
        labels.sort();
        Self {
            labels: labels
                .into_iter()
                .map(|(name, value)| Label { name: name.into(), value: value.into() })
                .collect(),
            samples: samples.map(|(at, value)| Sample { value, milliseconds: at * 1000 }).collect(),
        }
    }
}

impl Server {
    /// Each batch is one write, and may reach back over two weeks.
    pub fn holding(batches: impl IntoIterator<Item = Vec<Series>>) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder =
            PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("prometheus-{}", address.port()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("prometheus.yml"), "scrape_configs: []\n").unwrap();
        let process = Command::new("prometheus")
            .args(["--web.enable-remote-write-receiver", "--log.level=error"])
            .args(["--storage.tsdb.min-block-duration=30d", "--storage.tsdb.max-block-duration=30d"])
            .arg(format!("--web.listen-address={address}"))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .spawn()
            .expect("`cargo xtask queries` puts Prometheus on the path");
        let mut server = Self { process, folder, url: format!("http://{address}") };
        while agent().get(format!("{}/-/ready", server.url)).call().is_err() {
            assert_eq!(server.process.try_wait().unwrap(), None, "Prometheus has ended");
            thread::sleep(Duration::from_millis(50));
        }
        for series in batches {
            let body =
                snap::raw::Encoder::new().compress_vec(&WriteRequest { series }.encode_to_vec()).unwrap();
            let request = agent().post(format!("{}/api/v1/write", server.url));
            request
                .content_type("application/x-protobuf")
                .header("Content-Encoding", "snappy")
                .send(&body[..])
                .unwrap();
        }
        server
    }
}

/// Loopback needs no proxy, whatever the environment names.
pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().into()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        let _ = fs::remove_dir_all(&self.folder);
    }
}
