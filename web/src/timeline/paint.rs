//! Draws a plot on its canvas. Text is HTML, and the crosshair is the style sheet's.

use hpalab_lab::model::Time;
use plotters::prelude::*;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::axis::View;
use super::series::{Plot, Series, Style};
use super::thin::thin;
use crate::theme::Palette;

/// In parts of a device pixel: plotters takes whole numbers, which would make slopes jagged.
type Pixel = (i32, i32);

const PARTS: i32 = 4;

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

/// From times and values to [`Pixel`]s. Its size is in device pixels.
#[derive(Clone, Copy)]
struct Frame {
    view: View,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn x(self, time: Time) -> i32 {
        (self.view.percent(time).clamp(-1.0, 101.0) / 100.0 * self.width * f64::from(PARTS)) as i32
    }

    fn y(self, value: f64) -> i32 {
        ((1.0 - value / self.top).clamp(-1.0, 1.0) * (self.height - 1.0) * f64::from(PARTS)) as i32
    }
}

/// To the edge of a pixel, where level and upright lines are sharp.
fn snap(parts: i32) -> i32 {
    (parts + PARTS / 2).div_euclid(PARTS) * PARTS
}

impl Picture<'_> {
    pub fn paint(&self, canvas: HtmlCanvasElement, css_height: f64) -> Option<()> {
        let scale = gloo::utils::window().device_pixel_ratio();
        let [width, height] = [f64::from(self.view.width), css_height].map(|length| (length * scale).round());
        if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
            canvas.set_width(width as u32);
            canvas.set_height(height as u32);
        }
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        let (frame, part) = (Frame { view: self.view, top: self.top, width, height }, 1.0 / f64::from(PARTS));
        context.set_transform(part, 0.0, 0.0, part, 0.0, 0.0).ok()?;
        context.clear_rect(0.0, 0.0, width / part, height / part);
        context.set_line_join("bevel");
        let mut pen = Pen { backend: CanvasBackend::with_canvas_object(canvas)?, context, frame, scale };

        let traced: Vec<_> = self.shown.iter().rev().map(|series| (*series, trace(series, frame))).collect();
        for (series, runs) in &traced {
            if let Style::Area(tint) = series.style {
                runs.iter().try_for_each(|run| pen.fill_under(run, self.palette.get(tint)))?;
            }
        }
        let mut edges = traced.iter().filter(|(series, _)| series.style == Style::Edge);
        if let Some(((series, highs), (_, lows))) = edges.next().zip(edges.next()) {
            let tint = self.palette.get(series.colour).mix(0.25);
            for (high, low) in highs.iter().zip(lows) {
                pen.backend.fill_polygon(high.iter().chain(low.iter().rev()).copied(), &tint).ok()?;
            }
        }
        self.paint_guides(&mut pen)?;
        for (series, runs) in traced {
            let colour =
                self.palette.get(series.colour).mix(if series.style == Style::Ghost { 0.4 } else { 1.0 });
            let is_dense = runs.iter().map(Vec::len).sum::<usize>() as f64 > width;
            let (thickness, dashes): (f64, &[f64]) = match series.style {
                // With a corner at every pixel, a thick line is a blot, and many times slower to draw.
                _ if is_dense => (1.0 / scale, &[]),
                Style::Bold => (2.0, &[]),
                Style::Line | Style::Edge => (1.0, &[]),
                Style::Area(_) => (1.5, &[]),
                Style::Ghost => (5.0, &[]),
                Style::Dashed => (1.5, &[6.0, 4.0]),
                Style::Chain => (2.5, &[3.0, 2.0]),
                Style::Dotted => (1.5, &[1.5, 3.5]),
            };
            runs.into_iter().try_for_each(|run| pen.stroke(run, colour, thickness, dashes))?;
        }
        Some(())
    }

    /// Missed goals, the tolerance band, the grid and the scenario's events.
    fn paint_guides(&self, pen: &mut Pen) -> Option<()> {
        let (frame, ink) = (pen.frame, self.palette.get("ink"));
        let (right, bottom, line) =
            (frame.x(self.view.until), snap(frame.y(0.0)), pen.scale.round().max(1.0) as i32 * PARTS);
        let harm = self.palette.get("harm");
        for &(from, until) in &self.plot.breaches {
            let (left, right) = (frame.x(from), frame.x(until).max(frame.x(from) + line));
            pen.backend.draw_rect((left, 0), (right, bottom), &harm.mix(0.12), true).ok()?;
            pen.backend.draw_rect((left, 0), (right, 2 * line), &harm, true).ok()?;
        }
        let mut shade =
            |from: Pixel, to: Pixel, alpha| pen.backend.draw_rect(from, to, &ink.mix(alpha), true).ok();
        for &(from, until, low, high) in &self.plot.bands {
            shade((frame.x(from), frame.y(high)), (frame.x(until), frame.y(low)), 0.07)?;
        }
        for level in self.levels {
            let y = snap(frame.y(*level));
            shade((0, y), (right, y + line), if *level == 0.0 { 0.3 } else { 0.08 })?;
        }
        self.view
            .ticks()
            .map(|tick| snap(frame.x(tick)))
            .try_for_each(|x| shade((x, 0), (x + line, bottom), 0.05))?;
        let mut marks = self
            .marks
            .iter()
            .filter(|mark| self.view.contains(**mark))
            .map(|mark| snap(frame.x(*mark)) + PARTS / 2);
        marks.try_for_each(|x| {
            pen.stroke(vec![(x, 0), (x, bottom)], self.palette.get("event").mix(0.7), 1.0, &[3.0, 3.0])
        })
    }
}

struct Pen {
    backend: CanvasBackend,
    /// For the dashes, which plotters would cut up itself.
    context: CanvasRenderingContext2d,
    frame: Frame,
    /// Device pixels to a CSS pixel.
    scale: f64,
}

impl Pen {
    /// Lengths are in CSS pixels.
    fn stroke(&mut self, run: Vec<Pixel>, colour: RGBAColor, thickness: f64, dashes: &[f64]) -> Option<()> {
        let parts = |length: f64| length * self.scale * f64::from(PARTS);
        self.context
            .set_line_dash(
                &dashes.iter().map(|length| JsValue::from(parts(*length))).collect::<js_sys::Array>(),
            )
            .ok()?;
        self.backend.draw_path(run, &colour.stroke_width(parts(thickness).round() as u32)).ok()
    }

    fn fill_under(&mut self, run: &[Pixel], colour: RGBColor) -> Option<()> {
        let floor = [run.last()?.0, run.first()?.0].map(|x| (x, self.frame.y(0.0)));
        // The ends of a column are enough under a line, and a simpler outline fills faster.
        let columns = run.chunk_by(|a, b| a.0 / PARTS == b.0 / PARTS);
        let outline = columns.flat_map(|column| [column[0], column[column.len() - 1]]);
        self.backend.fill_polygon(outline.chain(floor), &colour.filled()).ok()
    }
}

/// The series as runs of points between its gaps. A column of pixels keeps only its first, lowest,
/// highest and last point, so the cost follows the width and no peak is lost.
fn trace(series: &Series, frame: Frame) -> Vec<Vec<Pixel>> {
    let View { from, until, .. } = frame.view;
    let thinned = thin(series.within(frame.view), Time(((until - from).0 as f64 / frame.width) as i64));
    let inside = thinned.into_iter().filter(|(at, _)| *at > from).map(|(at, value)| (at, f64::from(value)));
    let points =
        [(from, series.value_at(from))].into_iter().chain(inside).chain([(until, series.value_at(until))]);
    let place = |parts| if series.is_stepped { snap(parts) } else { parts };
    let mut runs: Vec<Vec<Pixel>> = vec![Vec::new()];
    for (at, value) in points {
        let (x, last) = (place(frame.x(at)), runs.len() - 1);
        let run = &mut runs[last];
        if let Some(&(_, held)) = run.last().filter(|_| series.is_stepped) {
            extend(run, (x, held));
        }
        if value.is_finite() {
            extend(run, (x, place(frame.y(value))));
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
        [.., (first, _), (_, a), (_, b), last] if *first / PARTS == x / PARTS => {
            (*a, *b, *last) = ((*a).min(*b).min(last.1), (*a).max(*b).max(last.1), (x, y));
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
            label: hpalab_lab::messages::why::cpu(),
            help: None,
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
        assert!(runs[0].iter().any(|&(x, y)| (x / PARTS, y) == (50, 0)));
    }
}
