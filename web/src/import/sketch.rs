//! A small picture of numbers, from zero on both axes.

use std::collections::BTreeSet;
use std::fmt::Write;

use yew::prelude::*;

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 100.0;

pub struct Sketch<'a> {
    pub lines: Vec<Vec<(f64, f64)>>,
    pub dots: &'a [(f64, f64)],
    /// Stretches of the horizontal axis that are shaded.
    pub gaps: Vec<[f64; 2]>,
}

impl Sketch<'_> {
    pub fn draw(&self, label: String, across: impl Fn(f64) -> String, up: impl Fn(f64) -> String) -> Html {
        let all = || self.lines.iter().flatten().chain(self.dots);
        let (right, top) =
            all().fold((0.0, 0.0), |(right, top): (f64, f64), (x, y)| (right.max(*x), top.max(*y)));
        let pixel = |&(x, y): &(f64, f64)| ((x / right * WIDTH) as i32, (HEIGHT - y / top * HEIGHT) as i32);

        // Each column keeps its extremes, so a week of samples is a short path that loses no peak.
        let mut path = String::new();
        for line in &self.lines {
            let pixels: Vec<(i32, i32)> = line.iter().map(pixel).collect();
            for (place, column) in pixels.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let (low, high) = column
                    .iter()
                    .fold((i32::MAX, i32::MIN), |(low, high), (_, y)| (low.min(*y), high.max(*y)));
                let _ = write!(path, "{}{} {low}V{high}", if place == 0 { 'M' } else { 'L' }, column[0].0);
            }
        }
        let dots: String = self
            .dots
            .iter()
            .map(pixel)
            .collect::<BTreeSet<_>>()
            .iter()
            .map(|(x, y)| format!("M{x} {y}h0"))
            .collect();
        let gaps: BTreeSet<[i32; 2]> = self.gaps.iter().map(|gap| gap.map(|x| pixel(&(x, 0.0)).0)).collect();
        let gaps: String = gaps
            .iter()
            .map(|[from, to]| format!("M{from} 0H{}V{HEIGHT}H{from}z", to.max(&(from + 1))))
            .collect();
        html! {
            <figure class="sketch">
                <span>{up(top)}</span>
                <svg viewBox={format!("-3 -3 {} {}", WIDTH + 6.0, HEIGHT + 6.0)} role="img" aria-label={label}>
                    <path class="gaps" d={gaps} /><path class="dots" d={dots} /><path class="line" d={path} />
                </svg>
                <figcaption><span>{"0"}</span><span>{across(right)}</span></figcaption>
            </figure>
        }
    }
}
