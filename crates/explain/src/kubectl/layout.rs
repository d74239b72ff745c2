//! How kubectl aligns columns and writes ages.

use hpalab_model::Time;

/// Go's `text/tabwriter`: a column is as wide as its cells in a run of lines that all have it.
pub(super) fn align(text: &str, padding: usize, least_width: usize) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    for column in 0..lines.iter().map(Vec::len).max().unwrap_or(0) {
        let has_column = |cells: &Vec<String>| cells.len() > column + 1;
        for block in
            lines.chunk_by_mut(|a, b| has_column(a) && has_column(b)).filter(|block| has_column(&block[0]))
        {
            let widest = block.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
            let width = (widest + padding).max(least_width);
            block.iter_mut().for_each(|cells| cells[column] = format!("{:width$}", cells[column]));
        }
    }
    lines.iter().map(|cells| cells.concat() + "\n").collect()
}

/// `duration.HumanDuration`, up to the longest run.
pub(super) fn age(time: Time) -> String {
    let seconds = time.0.max(0) / 1000;
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    let pair = |large: i64, unit: char, small: i64, small_unit: char| match small {
        0 => format!("{large}{unit}"),
        _ => format!("{large}{unit}{small}{small_unit}"),
    };
    match (minutes, hours) {
        (..2, _) => format!("{seconds}s"),
        (..10, _) => pair(minutes, 'm', seconds % 60, 's'),
        (_, ..3) => format!("{minutes}m"),
        (_, ..8) => pair(hours, 'h', minutes % 60, 'm'),
        (_, ..48) => format!("{hours}h"),
        (_, ..192) => pair(hours / 24, 'd', hours % 24, 'h'),
        _ => format!("{}d", hours / 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_lose_detail_as_they_grow() {
        let ages =
            [119, 200, 600, 3 * 3600 + 60, 9 * 3600, 49 * 3600].map(|seconds| age(Time::seconds(seconds)));
        assert_eq!(ages, ["119s", "3m20s", "10m", "3h1m", "9h", "2d1h"]);
    }
}
