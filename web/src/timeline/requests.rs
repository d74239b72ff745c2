//! What a pod requests under a VPA, over time.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{bytes, cores, resource_title};
use hpalab_lab::messages::vpa as words;
use hpalab_lab::model::pod::{Resource, Size};
use hpalab_lab::sim::trace::Sizes;

use super::series::{Plot, Series, Style};

pub fn plots(run: &Run) -> Vec<Plot> {
    let plot = |name, resource: Resource, amount: fn(Size) -> f64, written, unit| {
        let line = |label, colour, style, size: fn(&Sizes) -> Option<Size>| {
            let points =
                run.trace.sizes.iter().map(|sizes| (sizes.at, size(sizes).map_or(f64::NAN, amount) as f32));
            Series::stepped(label, colour, style, points)
        };
        let series = vec![
            line(words::requested(), "desired", Style::Bold, |sizes| Some(sizes.requested))
                .explained(words::requested_help()),
            line(words::recommended(), "filled", Style::Dashed, |sizes| sizes.target)
                .explained(words::recommended_help()),
            line(words::used(), "actual", Style::Line, |sizes| sizes.used).explained(words::used_help()),
        ];
        Plot { written, unit, ..Plot::new(name, words::request_of_pod(resource_title(resource)), series) }
    };
    if run.trace.sizes.is_empty() {
        return Vec::new();
    }
    vec![
        plot("cpu-request", Resource::Cpu, |size| size.cpu, cores as fn(f64) -> String, 0.001),
        plot("memory-request", Resource::Memory, |size| size.memory, bytes, Size::GIB / 1024.0),
    ]
}
