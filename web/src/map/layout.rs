//! Where the map's boxes and arrows lie, in CSS pixels. Calls go from left to right.

use hpalab_lab::model::system::{Callee, System};

pub const BOX: [i32; 2] = [168, 56];
const COLUMN_GAP: i32 = 64;
const ROW_GAP: i32 = 8;
/// The height that an arrow takes in a column that it only passes through.
const LANE: i32 = 14;
const LABEL_HEIGHT: i32 = 24;
/// Workloads with no call fill this many columns at least.
const LEAST_COLUMNS: usize = 3;

pub struct Layout {
    /// The top left corners of the workloads, and then of the dependencies.
    pub corners: Vec<[i32; 2]>,
    /// For each call, the ends of its pieces: across a gap, through a column, across a gap, and so on.
    pub arrows: Vec<Vec<[i32; 2]>>,
    /// The middle of each call's label.
    pub labels: Vec<[i32; 2]>,
    pub size: [i32; 2],
}

impl Layout {
    pub fn of(system: &System) -> Self {
        let place = |callee| match callee {
            Callee::Workload(place) => place,
            Callee::Dependency(place) => system.members.len() + place,
        };
        let (mut columns, mut is_linked) = (system.depths(), Vec::new());
        columns.resize(system.members.len() + system.dependencies.len(), 0);
        is_linked.resize(columns.len(), false);
        for call in &system.calls {
            let to = place(call.to);
            columns[to] = columns[to].max(columns[call.from] + 1);
            (is_linked[call.from], is_linked[to]) = (true, true);
        }
        let mut heights = vec![0; columns.iter().map(|column| column + 1).fold(LEAST_COLUMNS, usize::max)];
        let left = |column: usize| column as i32 * (BOX[0] + COLUMN_GAP);
        let mut corners = vec![[0; 2]; columns.len()];
        for linked in [true, false] {
            for own in (0..columns.len()).filter(|own| is_linked[*own] == linked) {
                if !linked {
                    columns[own] = (0..heights.len()).min_by_key(|column| heights[*column]).unwrap_or(0);
                }
                corners[own] = [left(columns[own]), heights[columns[own]]];
                heights[columns[own]] += BOX[1] + ROW_GAP;
            }
        }
        let mut arrows = Vec::new();
        for call in &system.calls {
            let (from, to) = (corners[call.from], corners[place(call.to)]);
            let mut points = vec![[from[0] + BOX[0], from[1] + BOX[1] / 2]];
            let passed =
                heights.iter_mut().enumerate().take(columns[place(call.to)]).skip(columns[call.from] + 1);
            for (column, height) in passed {
                points.extend([0, BOX[0]].map(|x| [left(column) + x, *height + LANE / 2]));
                *height += LANE;
            }
            points.push([to[0], to[1] + BOX[1] / 2]);
            arrows.push(points);
        }
        let width = corners.iter().map(|corner| corner[0] + BOX[0]).max().unwrap_or(0);
        Self {
            corners,
            labels: label_places(&arrows),
            arrows,
            size: [width, heights.into_iter().max().unwrap_or(0)],
        }
    }
}

/// As an SVG path, with its head.
pub fn path(points: &[[i32; 2]]) -> String {
    let pieces = points.windows(2).map(|ends| {
        let ([x, y], [to_x, to_y]) = (ends[0], ends[1]);
        let middle = (x + to_x) / 2;
        format!("M{x} {y}C{middle} {y} {middle} {to_y} {to_x} {to_y}")
    });
    pieces.collect::<String>() + "m-6-4l6 4l-6 4"
}

/// Each is in its arrow's last gap, at the first of some places that is clear of the labels before it.
fn label_places(arrows: &[Vec<[i32; 2]>]) -> Vec<[i32; 2]> {
    let mut places: Vec<[i32; 2]> = Vec::new();
    for points in arrows {
        let ([x, y], [to_x, to_y]) = (points[points.len() - 2], points[points.len() - 1]);
        let choices = [7, 5, 3, 0].map(|tenths| [(x + to_x) / 2, y + (to_y - y) * tenths / 10]);
        let is_clear = |own: &[i32; 2]| {
            places.iter().all(|other| other[0] != own[0] || (other[1] - own[1]).abs() >= LABEL_HEIGHT)
        };
        places.push(choices.into_iter().find(is_clear).unwrap_or(choices[0]));
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_arrow_passes_through_a_box() {
        let example = hpalab_lab::examples::all().find(|example| example.id == "callee-at-max").unwrap();
        let text = example.text.replace("  calls:\n", "  calls:\n    - {from: checkout, to: database}\n");
        let run = hpalab_lab::analyze_text(&text, &Default::default()).run.unwrap();
        let Layout { corners, arrows, labels, size } = Layout::of(run.setup.system.as_ref().unwrap());
        assert_eq!(corners, [[0, 0], [232, 0], [232, 64], [464, 0]]);
        assert_eq!(arrows[0], [[168, 28], [232, 135], [400, 135], [464, 28]]);
        assert_eq!([labels[0], labels[3]], [[432, 61], [432, 28]]);
        assert_eq!(size, [632, 142]);
    }
}
