//! Draws a plot on its canvas. Text is HTML, and the crosshair is the style sheet's.

use hpalab_model::Time;
use plotters::prelude::*;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::axis::View;
use super::series::{Plot, Series, Style};
use crate::theme::Palette;

type Pixel = (i32, i32);

/// In device pixels.
const MARGIN: f64 = 4.0;

pub struct Picture<'a> {
    pub plot: &'a Plot,
    pub shown: Vec<&'a Series>,
    pub view: View,
    pub top: f64,
    pub levels: &'a [f64],
    /// The times of the scenario's events.
    pub marks: &'a [Time],
    pub palette: &'a Palette,
}

/// From times and values to device pixels.
#[derive(Clone, Copy)]
struct Frame {
    view: View,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn x(self, time: Time) -> i32 {
        (self.view.percent(time).clamp(-1.0, 101.0) / 100.0 * self.width) as i32
    }

    /// plotters moves what is above the canvas onto its edge, so that edge is a margin to be wiped.
    fn y(self, value: f64) -> i32 {
        (MARGIN + (1.0 - value / self.top).min(1.0) * (self.height - 2.0 - MARGIN)).round().max(0.0) as i32
    }
}

impl Picture<'_> {
    pub fn paint(&self, canvas: HtmlCanvasElement, css_height: f64) -> Option<()> {
        // plotters works in whole pixels, so on a plain screen slopes are drawn at twice the size.
        let scale = gloo::utils::window().device_pixel_ratio().max(2.0);
        let frame = Frame {
            view: self.view,
            top: self.top,
            width: f64::from(self.view.width) * scale,
            height: css_height * scale,
        };
        if (canvas.width(), canvas.height()) != (frame.width as u32, frame.height as u32) {
            canvas.set_width(frame.width as u32);
            canvas.set_height(frame.height as u32);
        }
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.clear_rect(0.0, 0.0, frame.width, frame.height);
        context.set_line_join("bevel");
        let area = CanvasBackend::with_canvas_object(canvas)?.into_drawing_area();
        let (right, bottom) = (frame.width as i32, frame.y(0.0));
        let stroke = |points: Vec<Pixel>, colour: RGBAColor, width: f64, dashes: &[f64]| {
            let dashes: js_sys::Array = dashes.iter().map(|length| JsValue::from(length * scale)).collect();
            context.set_line_dash(&dashes).ok()?;
            area.draw(&PathElement::new(points, colour.stroke_width((width * scale).round() as u32))).ok()
        };

        let traced: Vec<(&Series, Vec<Vec<Pixel>>)> =
            self.shown.iter().rev().map(|series| (*series, trace(series, frame))).collect();
        for (series, runs) in &traced {
            let Style::Area(tint) = series.style else { continue };
            for run in runs {
                let floor = [(run.last()?.0, bottom), (run.first()?.0, bottom)];
                area.draw(&Polygon::new([run, &floor[..]].concat(), self.palette.get(tint).filled())).ok()?;
            }
        }
        let ink = self.palette.get("ink");
        for &(from, until, low, high) in &self.plot.bands {
            area.draw(&Rectangle::new(
                [(frame.x(from), frame.y(high)), (frame.x(until), frame.y(low))],
                ink.mix(0.07).filled(),
            ))
            .ok()?;
        }
        for level in self.levels {
            stroke(
                vec![(0, frame.y(*level)), (right, frame.y(*level))],
                ink.mix(if *level == 0.0 { 0.3 } else { 0.08 }),
                1.0,
                &[],
            )?;
        }
        let upright = |time: Time| vec![(frame.x(time), 0), (frame.x(time), bottom)];
        self.view.ticks().try_for_each(|tick| stroke(upright(tick), ink.mix(0.05), 1.0, &[]))?;
        let mut marks = self.marks.iter().filter(|mark| self.view.contains(**mark));
        marks.try_for_each(|mark| {
            stroke(upright(*mark), self.palette.get("event").mix(0.7), 1.0, &[3.0, 3.0])
        })?;

        for (series, runs) in traced {
            let (width, dashes): (f64, &[f64]) = match series.style {
                Style::Bold => (2.0, &[]),
                Style::Line | Style::Area(_) => (1.5, &[]),
                Style::Ghost => (5.0, &[]),
                Style::Dashed => (1.25, &[6.0, 4.0]),
                Style::Dotted => (1.5, &[1.5, 3.5]),
            };
            runs.into_iter().try_for_each(|run| {
                stroke(
                    run,
                    self.palette.get(series.colour).mix(if series.style == Style::Ghost { 0.4 } else { 1.0 }),
                    width,
                    dashes,
                )
            })?;
        }
        context.clear_rect(0.0, 0.0, frame.width, MARGIN - 1.0);
        Some(())
    }
}

/// The series as runs of pixels between its gaps. A column keeps only its first, lowest, highest and
/// last pixel, so the cost follows the width and no peak is lost.
fn trace(series: &Series, frame: Frame) -> Vec<Vec<Pixel>> {
    let View { from, until, .. } = frame.view;
    let inside = series
        .within(frame.view)
        .iter()
        .filter(|(at, _)| *at > from)
        .map(|(at, value)| (*at, f64::from(*value)));
    let points =
        [(from, series.value_at(from))].into_iter().chain(inside).chain([(until, series.value_at(until))]);
    let mut runs: Vec<Vec<Pixel>> = vec![Vec::new()];
    for (at, value) in points {
        let (x, last) = (frame.x(at), runs.len() - 1);
        let run = &mut runs[last];
        if let Some(&(_, held)) = run.last().filter(|_| series.is_stepped) {
            extend(run, (x, held));
        }
        if value.is_finite() {
            extend(run, (x, frame.y(value)));
        } else if !run.is_empty() {
            runs.push(Vec::new());
        }
    }
    runs.retain(|run| !run.is_empty());
    runs
}

fn extend(run: &mut Vec<Pixel>, (x, y): Pixel) {
    match &mut run[..] {
        [.., last] if *last == (x, y) => {}
        [.., (_, before), last] if *before == y && last.1 == y => last.0 = x,
        [.., (first, _), (_, a), (_, b), (_, c)] if *first == x => {
            (*a, *b, *c) = ((*a).min(*b).min(*c), (*a).max(*b).max(*c), y)
        }
        _ => run.push((x, y)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::series::Role;

    #[test]
    fn thinning_keeps_peaks_and_gaps() {
        let value = |second| match second {
            5000 => 100.0,
            7000..7500 => f32::NAN,
            _ => 10.0 + (second % 7) as f32,
        };
        let points = (0..10_000).map(|second| (Time::seconds(second), value(second))).collect();
        let series = Series {
            label: hpalab_messages::why::cpu(),
            colour: "",
            style: Style::Line,
            points,
            is_stepped: false,
            role: Role::Data,
        };
        let view = View { from: Time::ZERO, until: Time::seconds(10_000), width: 100 };
        let runs = trace(&series, Frame { view, top: 100.0, width: 100.0, height: 102.0 });
        assert_eq!(runs.len(), 2);
        assert!(runs.concat().len() <= 400);
        assert!(runs[0].contains(&(50, 4)));
    }
}
