//! The audit as one file that needs no script and loads nothing.

use hpalab_messages::{Language, Message};
use hpalab_share::link::Link;
use hpalab_share::url;
use html_escape::encode_quoted_attribute as escaped;

use super::{Column, Paths, details, remarks};
use crate::{Level, Report, Row, words};

const STYLE: &str = include_str!("report.css");

/// `base` is the address of the page that links open.
pub fn html(report: &Report, base: &str, language: Language) -> String {
    let say = |message: Message| escaped(&message.render(language).replace('`', "")).into_owned();
    let columns = Column::of(report);
    let headings = columns.iter().map(|column| column.heading()).chain([words::replicas()]);
    let headings: String = headings.map(|heading| format!("<th scope=col>{}</th>", say(heading))).collect();
    let rows: String = report.workloads.iter().map(|row| row_html(row, columns, base, &say)).collect();
    let legends = remarks(report).into_iter().chain(report.from.is_some().then(words::chart_legend));
    let legends: String = legends.map(|remark| format!("<p class=hint>{}</p>", say(remark))).collect();
    let (title, headline) = (say(words::title()), say(report.headline()));
    format!(
        "<!doctype html>\n<html lang={}><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1><p>{headline}</p>{legends}\n\
         <table><thead><tr>{headings}</tr></thead><tbody>\n{rows}</tbody></table></html>\n",
        language.tag()
    )
}

fn row_html(row: &Row, columns: &[Column], base: &str, say: &dyn Fn(Message) -> String) -> String {
    let link = |label: Message, link: Option<Link>| {
        let url =
            url::of(base, &link?).ok().filter(|url| url.starts_with("http") || url.starts_with("file:"))?;
        Some(format!("<a href=\"{}\">{}</a> ", escaped(&url), say(label)))
    };
    let cell = |column: &Column| {
        let text = escaped(&column.text(row)).into_owned();
        match column {
            Column::Workload => format!("<th scope=row>{text}</th>"),
            Column::Findings => {
                let class = if row.level() == Some(Level::Broken) { " class=broken" } else { "" };
                let items: String = details(row)
                    .map(|line| format!("<li>{}</li>", escaped(&line.replace('`', ""))))
                    .collect();
                let links = [
                    link(words::open_today(), Some(row.link())),
                    link(words::open_proposal(), row.proposal_link()),
                ];
                let links: String = links.into_iter().flatten().collect();
                format!("<td><details><summary{class}>{text}</summary><ul>{items}</ul>{links}</details></td>")
            }
            _ => format!("<td class=figure>{text}</td>"),
        }
    };
    let Paths { observed, proposed, bounds } = Paths::of(&row.chart);
    format!(
        "<tr>{}<td class=figure><svg viewBox=\"{}\" aria-hidden=true><path class=observed d=\"{observed}\"/>\
         <path class=bounds d=\"{bounds}\"/><path class=proposed d=\"{proposed}\"/></svg> {}</td></tr>\n",
        columns.iter().map(cell).collect::<String>(),
        Paths::VIEW_BOX,
        row.chart.range(),
    )
}
