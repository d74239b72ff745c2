//! From rows of cells to a table: a column for each series, or a row for each sample with its labels.

use std::collections::BTreeMap;

use hpalab_input::Diagnostic;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::curve::Point;
use hpalab_model::sorting::Sorting;

use super::layout::{Layout, Row};
use super::{clock, clock_change, k6, number, refusal};
use crate::guess::is_about_load;
use crate::table::{Clock, excerpt};
use crate::{Column, Format, Table, Unit};

/// Columns that tell series apart even where they hold numbers.
const LABELS: [&str; 11] = [
    "series",
    "name",
    "pod",
    "container",
    "instance",
    "code",
    "status",
    "status_code",
    "le",
    "partition",
    "shard",
];
/// Bounds the work that a few very wide rows above many narrow ones could cause.
pub(super) const MAX_CELLS: usize = 100_000_000;
const MAX_SERIES: usize = 20_000;

struct Sheet<'a> {
    rows: Vec<&'a Row>,
    headings: Vec<String>,
    title: String,
    separator: u8,
}

/// A column of numbers, with one cell for each row. `None` is an empty one.
struct Numbers {
    column: usize,
    values: Vec<Option<f64>>,
    unit: Option<Unit>,
    notes: Vec<Message>,
}

pub(super) fn read(rows: Vec<Row>, separator: u8) -> Result<Table, Diagnostic> {
    let layout = Layout::find(&rows).ok_or_else(|| Diagnostic::general(words::no_time_column()))?;
    let mut notes = Vec::new();
    let mut sheet = Sheet::new(&rows, &layout, separator, &mut notes)?;
    let mut format = Format::Csv;
    if let Some((name, _)) = sheet.place_of("name").zip(sheet.place_of("requests/s")) {
        format = Format::Locust;
        // The full history has a row for each endpoint too.
        if sheet.rows.windows(2).any(|pair| pair[0].cell(layout.time) == pair[1].cell(layout.time)) {
            sheet.keep_if_any(|row| matches!(row.cell(name), "Aggregated" | "Total"));
        }
    }

    let texts: Vec<_> = sheet.rows.iter().map(|row| layout.time_text(row)).collect();
    let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
    let mut times = clock::column(&texts, &sheet.headings[layout.time])
        .map_err(|place| refusal(sheet.rows[place].line, words::bad_time(excerpt(texts[place]))))?;
    if let Some(name) = sheet.place_of("metric_name").filter(|_| sheet.place_of("metric_value").is_some()) {
        return k6::count_requests(sheet.rows.iter().map(|row| row.cell(name)).zip(times.at));
    }

    let mut moments = distinct(&times.at);
    let others = (0..sheet.headings.len())
        .filter(|column| *column != layout.time && Some(*column) != layout.time_of_day);
    let (numeric, mut labels): (Vec<usize>, Vec<usize>) =
        others.partition(|column| sheet.is_numeric(*column));
    // Without repeated times, a text beside each value is a remark, unless its heading says otherwise.
    labels
        .retain(|label| moments.len() < times.at.len() || (format == Format::Csv && sheet.is_label(*label)));
    let groups = sheet.groups(&labels);
    if groups.len() * numeric.len() > MAX_SERIES {
        return Err(Diagnostic::general(words::too_many_series(MAX_SERIES)));
    }
    if times.clock == Clock::Local {
        let series: Vec<&[usize]> = groups.iter().map(|(_, rows)| &rows[..]).collect();
        let are_same = |one: usize, other: usize| sheet.rows[one].cells == sheet.rows[other].cells;
        if let Some(note) = clock_change::undo(&mut times.at, &series, are_same) {
            notes.push(note);
            moments = distinct(&times.at);
        }
    }
    let mut columns = Vec::new();
    for column in &numeric {
        let numbers = sheet.numbers(*column, &numeric)?;
        columns.extend(
            groups.iter().map(|(label, rows)| sheet.column(&numbers, label, rows, &times.at, numeric.len())),
        );
    }
    notes.extend(times.note);
    let rows = if groups.len() == 1 { moments } else { Vec::new() };
    Ok(Table { notes, rows, ..Table::new(format, times.clock, columns)? })
}

fn distinct(times: &[Time]) -> Vec<Time> {
    let mut times = times.to_vec();
    times.shared_sort();
    times.dedup();
    times
}

impl<'a> Sheet<'a> {
    fn new(
        all: &'a [Row],
        layout: &Layout,
        separator: u8,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Diagnostic> {
        let header = layout.header.map(|place| &all[place]);
        let mut rows: Vec<&Row> = all[layout.first_row..].iter().collect();
        // Exports that were joined end to end repeat their header.
        rows.retain(|row| header.is_none_or(|header| header.cells != row.cells));
        let is_footer = |row: &&Row| {
            let text = layout.time_text(row);
            !text.starts_with(|c: char| c.is_ascii_digit()) && clock::moment(&text, false).is_none()
        };
        let end = rows.len() - rows.iter().rev().take_while(|row| is_footer(row)).count();
        notes.extend(rows.get(end).map(|first| words::footer_skipped(first.line)));
        rows.truncate(end);

        // With spaces between cells, a date and its time stand under one heading.
        let shift = usize::from(
            separator == b' '
                && layout.time_of_day.is_some()
                && header.is_some_and(|header| header.width() < all[layout.first_row].width()),
        );
        let width = header.map_or(all[layout.first_row].cells.len(), |header| header.cells.len() + shift);
        if let Some(wide) = rows.iter().find(|row| row.cells.len() > width && row.width() > width) {
            return Err(refusal(wide.line, words::too_many_cells(wide.width(), width)));
        }
        if width.saturating_mul(rows.len()) > MAX_CELLS {
            return Err(Diagnostic::general(words::too_many_samples(MAX_CELLS)));
        }
        if width <= layout.time {
            return Err(Diagnostic::general(words::no_time_column()));
        }
        let heading = |column: usize| {
            let place = if column > layout.time { column - shift } else { column };
            let written = header.map(|header| header.cell(place)).filter(|name| !name.is_empty());
            written.map_or_else(|| format!("#{}", column + 1), str::to_owned)
        };
        let title = all[..layout.header.unwrap_or(layout.first_row)].first().map_or("", |row| row.cell(0));
        Ok(Self { rows, headings: (0..width).map(heading).collect(), title: title.to_owned(), separator })
    }

    fn place_of(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|name| name.eq_ignore_ascii_case(heading))
    }

    fn keep_if_any(&mut self, is_wanted: impl Fn(&Row) -> bool) {
        if self.rows.iter().any(|row| is_wanted(row)) {
            self.rows.retain(|row| is_wanted(row));
        }
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    fn is_label(&self, column: usize) -> bool {
        LABELS.iter().any(|label| label.eq_ignore_ascii_case(&self.headings[column]))
    }

    fn is_numeric(&self, column: usize) -> bool {
        let written = self.cells(column).filter(|cell| !number::is_no_value(cell)).take(100);
        let lead: i32 = written.map(|cell| if number::parse(cell).is_some() { 1 } else { -1 }).sum();
        lead >= 0 && !self.is_label(column)
    }

    /// The rows of each label, in the order in which the labels first appear.
    fn groups(&self, labels: &[usize]) -> Vec<(String, Vec<usize>)> {
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (place, row) in self.rows.iter().enumerate() {
            let parts: Vec<&str> =
                labels.iter().map(|column| row.cell(*column)).filter(|cell| !cell.is_empty()).collect();
            groups.entry(parts.join(" ")).or_default().push(place);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.shared_sort_by_key(|(_, rows)| rows[0]);
        groups
    }

    fn numbers(&self, column: usize, numeric: &[usize]) -> Result<Numbers, Diagnostic> {
        let mut numbers = Numbers { column, values: Vec::new(), unit: None, notes: Vec::new() };
        let (mut groups_thousands, mut unreadable) = (BTreeMap::new(), Vec::new());
        let shared = number::shared_unit(self.cells(column));
        for row in &self.rows {
            let cell = row.cell(column);
            let Some(number) = number::parse_in(cell, shared) else {
                unreadable.extend((!number::is_no_value(cell)).then_some((row.line, cell)));
                numbers.values.push((!cell.is_empty()).then_some(f64::NAN));
                continue;
            };
            if let Some(mark) = number.doubtful_mark.filter(|mark| !groups_thousands.contains_key(mark)) {
                let verdict = self.groups_thousands(mark, column, numeric);
                groups_thousands.insert(
                    mark,
                    verdict.ok_or_else(|| refusal(row.line, words::doubtful_number(excerpt(cell), mark)))?,
                );
                numbers.notes.extend(
                    (verdict == Some(true))
                        .then(|| words::read_as_thousands(excerpt(cell), number.value(true))),
                );
            }
            numbers.unit = numbers.unit.or(number.unit);
            numbers
                .values
                .push(Some(number.value(number.doubtful_mark.is_some_and(|mark| groups_thousands[&mark]))));
        }
        let first = unreadable.first();
        numbers
            .notes
            .extend(first.map(|(line, cell)| words::cells_unreadable(unreadable.len(), excerpt(cell), line)));
        Ok(numbers)
    }

    /// Whether the mark in a number such as `1,050` groups thousands. `None` where nothing tells.
    fn groups_thousands(&self, mark: char, column: usize, numeric: &[usize]) -> Option<bool> {
        let parsed = |column: usize| self.cells(column).filter_map(|cell| Some((cell, number::parse(cell)?)));
        let mut nearby = [column].into_iter().chain(numeric.iter().copied().take(20)).flat_map(parsed);
        if let Some(decimal) = nearby.find_map(|(_, number)| number.decimal_mark) {
            return Some(decimal != mark);
        }
        // Whatever writes 940 with no decimals would not pad 1.05 to 1.050.
        let is_padded = |cell: &str| cell.split(mark).nth(1).is_some_and(|rest| rest.get(2..3) == Some("0"));
        let has_hundreds =
            parsed(column).any(|(_, number)| number.doubtful_mark.is_none() && number.value(false) >= 100.0);
        match (mark, self.separator) {
            _ if has_hundreds && self.cells(column).any(is_padded) => Some(true),
            (',', b',') => Some(true),
            (',', _) | (_, b';') => None,
            _ => Some(false),
        }
    }

    fn column(
        &self,
        numbers: &Numbers,
        label: &str,
        rows: &[usize],
        times: &[Time],
        siblings: usize,
    ) -> Column {
        let heading = &self.headings[numbers.column];
        let name = match (label, siblings) {
            ("", _) => heading.clone(),
            (_, 1) => label.to_owned(),
            _ => format!("{heading} {label}"),
        };
        let samples: Vec<Point> = rows
            .iter()
            .filter_map(|row| Some(Point { at: times[*row], value: numbers.values[*row]? }))
            .collect();
        // A data frame's index has no heading, and counts the rows.
        let is_index =
            heading.starts_with('#') && samples.windows(2).all(|pair| pair[1].value == pair[0].value + 1.0);
        // A title may say what the columns measure, but cannot disqualify them.
        let title = Some(&*self.title).filter(|title| is_about_load(title)).unwrap_or_default();
        let hints = if is_index { ["index", "", ""] } else { [heading, label, title] };
        let mut column = Column::new(&name, &hints, numbers.unit, samples);
        column.notes = numbers.notes.clone();
        column.heading = Some(heading.clone()).filter(|_| !label.is_empty());
        column
    }
}
