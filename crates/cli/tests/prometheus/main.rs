//! `audit` on a real Prometheus. `cargo xtask queries` installs one and runs these.
#![cfg(unix)]

#[path = "../../../traffic/tests/prometheus/server.rs"]
mod server;
mod service;

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use serde_json::Value;
use server::Server;
use service::{Service, company, list};

const DAY: i64 = 86_400;
const FAULTS: [&str; 8] = [
    "at-max-replicas",
    "idle-minimum",
    "metric-failing",
    "no-autoscaler",
    "memory-request-too-large",
    "cpu-throttled",
    "killed-for-memory",
    "no-data",
];
/// It lists `live.json`, and notes every other command.
const KUBECTL: &str =
    "#!/bin/sh\ncase \"$1\" in get) cat live.json ;; *) echo \"$*\" >> kubectl.log ;; esac\n";

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64 / 60 * 60
}

fn serving(services: &[Service], days: i64) -> Server {
    let now = now();
    Server::holding(services.iter().map(|service| service.series(now - days * DAY, now)))
}

/// A repository with a commented file for each service, and a kubectl that lists them.
struct Desk(PathBuf);

impl Desk {
    fn new(name: &str, services: &[Service]) -> Self {
        let desk = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("audit-{name}")));
        let _ = fs::remove_dir_all(&desk.0);
        ["bin", "deploy"].into_iter().for_each(|folder| fs::create_dir_all(desk.0.join(folder)).unwrap());
        symlink(env!("CARGO_BIN_EXE_hpalab"), desk.0.join("bin/hpalab")).unwrap();
        fs::write(desk.0.join("bin/kubectl"), KUBECTL).unwrap();
        fs::set_permissions(desk.0.join("bin/kubectl"), fs::Permissions::from_mode(0o755)).unwrap();
        fs::write(desk.0.join("live.json"), list(services)).unwrap();
        for service in services {
            let texts = service.objects.iter().map(hpalab_lab::yaml::emit::document);
            let text = texts
                .collect::<Vec<_>>()
                .join("---\n")
                .replace("minReplicas: 16", "minReplicas: 16  # for the sale");
            let name = service.objects[0]["metadata"]["name"].as_str().unwrap();
            fs::write(
                desk.0.join(format!("deploy/{name}.yaml")),
                format!("# Ask the shop team first.\n{text}"),
            )
            .unwrap();
        }
        desk.run("git init -q");
        desk
    }

    fn run(&self, script: &str) -> String {
        let path = format!("{}:{}", self.0.join("bin").display(), env::var("PATH").unwrap());
        let mut shell = Command::new("/bin/sh");
        let output = shell
            .args(["-ec", script])
            .current_dir(&self.0)
            .env("PATH", path)
            .env("LC_ALL", "C")
            .output()
            .unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    fn audit(&self, server: &Server) -> Value {
        serde_json::from_str(
            &self.run(&format!("hpalab audit deploy --since 2d --json --prometheus {}", server.url)),
        )
        .unwrap()
    }
}

fn row<'a>(audit: &'a Value, service: &Service) -> &'a Value {
    let metadata = &service.objects[0]["metadata"];
    let mut rows = audit["workloads"].as_array().unwrap().iter();
    rows.find(|row| row["name"] == metadata["name"] && row["namespace"] == metadata["namespace"]).unwrap()
}

fn faults(row: &Value) -> Vec<&str> {
    let codes = row["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap());
    codes.filter(|code| FAULTS.contains(code)).collect()
}

#[test]
#[ignore = "needs Prometheus"]
fn each_fault_is_found_and_mended_and_the_mended_cluster_needs_nothing() {
    let (services, planted): (Vec<Service>, Vec<_>) = company("shop").into_iter().unzip();
    let (desk, server) = (Desk::new("faults", &services), serving(&services, 2));
    let audit = desk.audit(&server);
    for (service, fault) in services.iter().zip(planted) {
        let row = row(&audit, service);
        let said = format!("{} {} {}", row["name"], row["findings"], row["notes"]);
        assert_eq!(faults(row), Vec::from_iter(fault), "{said}");
        assert!(row["backtest"]["meanDifference"].as_f64().unwrap() < 0.5, "{said}");
        assert!(row["proposal"].is_object(), "{said}");
    }
    // 14 pods of half a core and 500Mi, for 48 hours.
    let fixed = row(&audit, &services[4]);
    assert!((fixed["cost"].as_f64().unwrap() - 14.0 * 48.0 * (0.02 + 0.005 * 500.0 / 1024.0)).abs() < 0.01);
    assert!(fixed["proposal"]["cost"].as_f64().unwrap() < fixed["cost"].as_f64().unwrap() / 2.0);
    // It uses 400Mi, but its heap may grow to 1Gi.
    let resources = &row(&audit, &services[5])["proposal"]["objects"][0]["spec"]["template"]["spec"]["containers"]
        [0]["resources"];
    let mebibytes: f64 =
        resources["requests"]["memory"].as_str().unwrap().strip_suffix("Mi").unwrap().parse().unwrap();
    assert!((1024.0..2048.0).contains(&mebibytes), "{resources}");

    desk.run(&format!(
        "hpalab audit ./deploy --since 2d --format patch --out audit --prometheus {} | git apply",
        server.url
    ));
    let patched = desk.read("deploy/api-gateway.yaml");
    assert!(
        patched.starts_with("# Ask the shop team first.\n")
            && patched.contains("minReplicas: 2  # for the sale"),
        "{patched}"
    );
    desk.run("hpalab lint deploy");

    let mended: Vec<Service> = (services.iter().cloned())
        .map(|service| {
            let objects = row(&audit, &service)["proposal"]["objects"].as_array().cloned();
            Service { objects: objects.unwrap_or(service.objects), is_killed: false, ..service }
        })
        .collect();
    let (at_once, later) = (desk.audit(&server), desk.audit(&serving(&mended, 2)));
    for service in &services {
        let [at_once, later] = [&at_once, &later].map(|audit| row(audit, service));
        assert_eq!(at_once["proposal"]["changes"], Value::Null, "{}", at_once["name"]);
        assert_eq!(later["proposal"]["changes"], Value::Null, "{}", later["name"]);
        assert_eq!(faults(later), Vec::<&str>::new(), "{}", later["name"]);
        assert!(later["overRequestPercent"].as_f64().unwrap() < 0.5, "{}", later["name"]);
    }
}

#[test]
#[ignore = "needs Prometheus"]
fn thin_data_and_a_poor_replay_give_no_proposal_and_say_why() {
    let idle = |name| Service::new("shop", name).with(|own| own.hpa()["minReplicas"] = 16.into());
    let (services, now) = ([idle("new"), idle("changed"), idle("absent")], now());
    let server = Server::holding([
        Service::new("shop", "changed").series(now - 2 * DAY, now),
        services[0].series(now - DAY / 2, now),
        Service::new("media", "absent").series(now - 2 * DAY, now),
    ]);
    let audit = Desk::new("doubts", &services).audit(&server);
    let [new, changed, absent] = services.each_ref().map(|service| row(&audit, service));
    assert!(new["notes"][0].as_str().unwrap().contains("data for only 25"), "{}", new["notes"]);
    assert!(
        changed["notes"][0].as_str().unwrap().contains("pods from what happened"),
        "{}",
        changed["notes"]
    );
    assert_eq!(faults(absent), ["no-data"]);
    assert!([new, changed, absent].iter().all(|row| row["proposal"].is_null()));
}

#[test]
#[ignore = "needs Prometheus"]
fn the_guide_leads_from_kubectl_to_applied_patches() {
    let services: Vec<Service> = company("shop").into_iter().take(3).map(|(service, _)| service).collect();
    let (desk, server) = (Desk::new("guide", &services), serving(&services, 7));
    let [english, chinese] =
        [include_str!("../../../../docs/guide/audit.md"), include_str!("../../../../docs/guide/audit.zh.md")]
            .map(|guide| {
                guide
                    .split("```shell\n")
                    .skip(1)
                    .map(|rest| rest.split_once("```").unwrap().0)
                    .collect::<String>()
            });
    assert_eq!(english, chinese);
    desk.run(&english.replace("http://localhost:9090", &server.url));

    assert!(
        desk.read("kubectl.log").contains("autoscaling/api-gateway -n shop"),
        "{}",
        desk.read("kubectl.log")
    );
    assert!(desk.read("deploy/api-gateway.yaml").contains("minReplicas: 2"));
    assert_eq!(desk.read("audit/audit.csv").lines().count(), 4);
    assert!(desk.read("audit/audit.md").contains("at-max-replicas"));
    assert_eq!(desk.read("audit/audit.html").matches("<svg").count(), 3);
}
