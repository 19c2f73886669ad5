//! Parts of the report for use elsewhere: its charts as files, and its findings in a notebook.

use askama::Template;

use super::chart::WIDTH;
use super::findings::{Findings, findings};
use super::panel::{Panel, Section};
use super::{notices, page};
use crate::analysis::Results;

/// The line by which a chart's file is known to be ours.
pub(crate) const CHART_MARK: &str = "<!-- Drawn by sleuthsim -->";
/// A column of a journal. At this width the letters are about 8 points.
const MILLIMETRES: f64 = 88.0;

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
struct ChartFile<'a> {
    panel: &'a Panel,
    /// The attributes `width`, `height` and `viewBox`.
    size: String,
    drawing: &'a str,
}

#[derive(Template)]
#[template(path = "findings.html")]
struct Excerpt {
    title: String,
    facts: Vec<String>,
    warnings: Vec<String>,
    findings: Findings,
    /// The report's first chart, which shows the answer to the experiment's question.
    lead: Option<Panel>,
}

fn drawn(sections: Vec<Section>) -> impl Iterator<Item = Panel> {
    sections.into_iter().flat_map(|section| section.panels).filter(|panel| panel.chart.is_some())
}

/// The name and the text of an SVG file for each chart of the report.
pub(crate) fn chart_files(results: Results<'_>) -> Vec<(String, String)> {
    let mut files: Vec<(String, String)> = Vec::new();
    let all = results.figures();
    for panel in drawn(page::charts(results, &all, &findings(results, &all))) {
        let stem = panel.id.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        let mut names = std::iter::once(format!("{stem}.svg"))
            .chain((2..).map(|copy| format!("{stem}-{copy}.svg")));
        let name = names.find(|name| files.iter().all(|file| file.0 != *name));
        files.extend(name.zip(chart_file(&panel)));
    }
    files
}

/// The chart with a size in print, and with the title and note that the page sets beside it.
fn chart_file(panel: &Panel) -> Option<String> {
    let (root, drawing) = panel.chart.as_ref()?.split_once('>')?;
    let frame = root.split_once("viewBox=\"")?.1.split_once('"')?.0;
    let sides: Vec<f64> = frame.split(' ').flat_map(str::parse).collect();
    let [width, height] =
        [sides.get(2)?, sides.get(3)?].map(|side| side * MILLIMETRES / f64::from(WIDTH));
    let size = format!(r#"width="{width:.0}mm" height="{height:.1}mm" viewBox="{frame}""#);
    let text = ChartFile { panel, size, drawing }.render().expect("memory can be written");
    // XML has no way to write these.
    let is_barred =
        |it: char| it.is_control() && it != '\n' || matches!(it, '\u{fffe}' | '\u{ffff}');
    Some(text.replace(is_barred, " "))
}

/// The findings as a fragment of HTML, which needs no style sheet.
pub(crate) fn findings_excerpt(results: Results<'_>) -> String {
    let all = results.figures();
    let findings = findings(results, &all);
    let excerpt = Excerpt {
        title: page::title(results),
        facts: page::facts(results),
        warnings: notices::warnings(results, &all),
        lead: drawn(page::charts(results, &all, &findings)).next(),
        findings,
    };
    excerpt.render().expect("memory can be written")
}
