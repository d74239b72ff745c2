//! A row's small chart, as the paths of an SVG picture.

use crate::Chart;

pub struct Paths {
    /// An area.
    pub observed: String,
    pub proposed: String,
    /// Lines at the minimum and the maximum.
    pub bounds: String,
}

impl Paths {
    pub const VIEW_BOX: &str = "0 0 168 28";
    const WIDTH: f64 = 168.0;
    const HEIGHT: f64 = 28.0;

    pub fn of(chart: &Chart) -> Self {
        let counts = chart.observed.iter().chain(&chart.proposed).flatten().copied();
        // With a history, a distant maximum would flatten it.
        let most = counts.chain(chart.max.filter(|_| chart.observed.len() <= 1)).fold(1, i32::max);
        let y = |count: i32| Self::HEIGHT - (Self::HEIGHT - 2.0) * f64::from(count.max(0)) / f64::from(most);
        let steps = |counts: &[Option<i32>], is_area: bool| {
            let width = Self::WIDTH / counts.len() as f64;
            let parts = counts.iter().enumerate().filter_map(|(place, count)| {
                let (x, top) = (place as f64 * width, y((*count)?));
                let continues = place > 0 && counts[place - 1].is_some();
                let start = match (continues, is_area) {
                    (true, _) => format!("V{top:.1}"),
                    (false, true) => format!("M{x:.1} {}V{top:.1}", Self::HEIGHT),
                    (false, false) => format!("M{x:.1} {top:.1}"),
                };
                let ends = is_area && counts.get(place + 1).is_none_or(Option::is_none);
                Some(format!(
                    "{start}H{:.1}{}",
                    x + width,
                    if ends { format!("V{}Z", Self::HEIGHT) } else { String::new() }
                ))
            });
            parts.collect()
        };
        let bounds = [chart.min, chart.max].into_iter().flatten().filter(|bound| *bound <= most);
        Self {
            observed: steps(&chart.observed, true),
            proposed: steps(&chart.proposed, false),
            bounds: bounds.map(|bound| format!("M0 {:.1}H{}", y(bound), Self::WIDTH)).collect(),
        }
    }
}

impl Chart {
    /// The lowest and the highest observed count, as in `2–9`.
    pub fn range(&self) -> String {
        let counts = || self.observed.iter().flatten();
        match counts().min().zip(counts().max()) {
            Some((least, most)) if least < most => format!("{least}–{most}"),
            Some((only, _)) => only.to_string(),
            None => "–".to_owned(),
        }
    }
}
