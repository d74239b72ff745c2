//! The examples that end each `--help`. A test runs them.

pub const OVERALL: &str = "Examples:
  kubectl get hpa,deployment web -o yaml | hpalab simulate -
  hpalab explain app.yaml scenario.yaml --at 1:30
  hpalab lint --kubernetes 1.29 app.yaml
  hpalab simulate --help    # each command has its own examples

The exit code is 0 on success, 1 for a refused input or a failed check, and 2 for wrong usage.";

pub const SIMULATE: &str = "Examples:
  # What is deployed, with the lab's own load
  kubectl get hpa,deployment web -o yaml | hpalab simulate -
  # Your manifests, with the load and the app that a Scenario describes
  hpalab simulate app.yaml scenario.yaml
  # The same on an older cluster, for a program to read
  hpalab simulate app.yaml scenario.yaml --kubernetes 1.25 --json";

pub const EXPLAIN: &str = "Examples:
  # The HPA's first change, stage by stage
  hpalab explain app.yaml scenario.yaml
  # The sync at 1:30, with what kubectl would show then
  hpalab explain app.yaml scenario.yaml --at 1:30 --kubectl
  # What a real cluster will decide next
  kubectl get hpa/web deployment/web -o yaml > workload.yaml
  kubectl get pods -l app=web -o yaml > pods.yaml
  kubectl get pods.metrics.k8s.io -l app=web -o yaml > metrics.yaml
  hpalab explain workload.yaml pods.yaml metrics.yaml";

pub const DIAGNOSE: &str = "Examples:
  # The causes of what went wrong, and what was ruled out
  hpalab diagnose app.yaml scenario.yaml
  # Another question, for a program to read
  hpalab diagnose app.yaml scenario.yaml --why no-scale-down --json";

pub const LINT: &str = "Examples:
  # Would 1.29 accept it? Errors exit with 1; warnings and advice do not
  hpalab lint --kubernetes 1.29 app.yaml
  # With a Scenario, advice also draws on the run
  hpalab lint app.yaml scenario.yaml
  helm template ./chart | hpalab lint - --json
  # In GitHub Actions: annotate the lines, and fail on warnings too
  hpalab lint app.yaml --github --fail-on warning";

pub const CHECK: &str = "Examples:
  # scenario.yaml has, say, `goals: {droppedPercent: 1, podHours: 5}`
  hpalab check app.yaml scenario.yaml
  # In CI, on what is about to be deployed
  helm template ./chart | hpalab check - scenario.yaml";

pub const TUNE: &str = "Examples:
  # The cheapest HPA that drops at most 0.5% in its worst run, out of 100 candidates
  hpalab tune app.yaml scenario.yaml --max-dropped 0.5 --candidates 100
  # Only these values, with 20% more load; each candidate's whole text is in the JSON
  hpalab tune app.yaml scenario.yaml --vary target=40..80:20 --vary min=2,4,8 --margin 20 --json";

pub const SWEEP: &str = "Examples:
  # One slider over its range
  hpalab sweep app.yaml scenario.yaml --vary min
  # Two as a grid, with the scenario just as it is written
  hpalab sweep app.yaml scenario.yaml --vary target=40..80:10 --vary bootTime=10,30,90 --runs 1";

pub const SURGE: &str = "Examples:
  # From a steady 1,000 requests a second, with none dropped
  hpalab surge app.yaml scenario.yaml --from 1000 --max-dropped 0";

pub const PLAN: &str = "Examples:
  # The steps, and the margin if the forecast is wrong
  hpalab plan app.yaml scenario.yaml --times 5 --at 20:00 --for 90m
  # The same plan as a KEDA cron trigger
  hpalab plan app.yaml scenario.yaml --times 5 --at \"2026-11-27 20:00\" --for 90m --export keda";

pub const AUDIT: &str = "Examples:
  # What the manifests and their statuses show
  kubectl get hpa,deployment,statefulset,pdb -A -o json | hpalab audit -
  # Every report, in a folder. For proposals, add --prometheus http://localhost:9090
  hpalab audit deploy --namespace shop --out audit";

pub const DIFF: &str = "Examples:
  # A review in Markdown, on your traffic
  hpalab diff app.yaml tuned.yaml --scenario scenario.yaml
  # Two checkouts of a repository, each with its Scenarios
  hpalab diff deploy deploy --json";

pub const IMPORT: &str = "Examples:
  # What was read, assumed and skipped
  hpalab import rps.csv
  # Its first column of values, as requests a minute, in a new Scenario
  hpalab import rps.csv --column 1 --unit per-minute --yaml > imported.yaml
  # An incident, written into your manifests, with the app fitted to the CPU that was seen
  hpalab import rps.csv replicas.csv cpu.csv --into app.yaml --fit > incident.yaml";

pub const LINK: &str = "Examples:
  # For the page at your team's address, opening at 1:30
  hpalab link app.yaml scenario.yaml --base https://example.com/hpalab/ --at 1:30
  # A link may stand for a file
  hpalab simulate \"$(hpalab link app.yaml scenario.yaml)\"";

pub const EXPORT: &str = "Examples:
  # The patch from what is deployed to your edited copy
  hpalab export app.yaml tuned.yaml
  # The changes that someone shared in a link
  hpalab export \"$(hpalab link app.yaml)\"
  # Whole manifests, without the Scenario and what the server wrote
  hpalab export app.yaml tuned.yaml --whole > manifests.yaml";

pub const CONVERT: &str = "Examples:
  # With the defaults that the API server would fill in
  hpalab convert app.yaml
  # The HPA that KEDA makes of a ScaledObject
  hpalab convert --generated scaled-object.yaml
  # A manifest from a description
  kubectl describe hpa shop | hpalab convert - > hpa.yaml";

pub const REPLAY: &str = "Examples:
  hpalab replay tests/recordings/rollouts-1.34.jsonl.gz
  # What 1.34 would have answered to the cases that 1.17 was asked
  hpalab replay tests/recordings/decisions-1.17.jsonl.gz --kubernetes 1.34 --json";

pub const SCHEMA: &str = "Examples:
  hpalab schema > scenario.schema.json

For an editor that has the YAML language server, then begin a scenario with this line:
  # yaml-language-server: $schema=scenario.schema.json";

pub const COMPLETIONS: &str = "Examples:
  hpalab completions bash > ~/.local/share/bash-completion/completions/hpalab
  hpalab completions fish > ~/.config/fish/completions/hpalab.fish
  # For zsh, in a directory of $fpath
  hpalab completions zsh > ~/.zfunc/_hpalab";
