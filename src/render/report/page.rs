//! The page as a whole: its title, its facts and the order of its parts.

use askama::Template;

use super::findings::{Findings, findings};
use super::panel::{Panel, Section};
use super::{comparison, exploit, matchup, notices, survey, sweep, tournament, tuning};
use crate::analysis::{Answer, Figures, Results, Ruling};
use crate::render::sentences::{seated_bots, titled};
use crate::spec::Experiment;
use crate::text::count;

/// With more matchups than this, only the first is shown in detail.
const MOST_IN_DETAIL: usize = 6;

/// What every page says of itself, and no file of a user's is likely to.
pub(crate) const MARK: &str = "<footer>Written by sleuthsim";

#[derive(Template)]
#[template(path = "report.html")]
pub(super) struct Page {
    pub title: String,
    pub facts: Vec<String>,
    pub warnings: Vec<String>,
    pub findings: Findings,
    pub sections: Vec<Section>,
    /// What `--balance` would add, unless it was given.
    pub missing: Option<&'static str>,
}

impl Page {
    pub fn html(&self) -> String {
        self.render().expect("memory can be written")
    }

    /// What each mark before a finding means, for those that the page has.
    fn key(&self) -> Vec<(&'static str, &'static str)> {
        let kinds = self.findings.list.iter().map(|finding| finding.kind);
        let mut kinds: Vec<_> = kinds.map(|kind| (kind.word(), kind.meaning())).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}

pub(crate) fn report(results: Results<'_>) -> String {
    let (experiment, all) = (results.experiment, results.figures());
    let findings = findings(results, &all);
    let mut sections = charts(results, &all, &findings);
    sections.push(set_up(experiment, &all));
    let page = Page {
        title: title(results),
        facts: facts(results),
        warnings: notices::warnings(results, &all),
        findings,
        sections,
        missing: notices::missing(experiment, all[0]).filter(|_| results.tuning().is_none()),
    };
    page.html()
}

pub(super) fn title(results: Results<'_>) -> String {
    let experiment = results.experiment;
    let given = experiment.title.as_ref().filter(|title| !title.trim().is_empty());
    if let Some(title) = given {
        return title.replace(char::is_control, " ");
    }
    let labels: Vec<_> = experiment.matchups[0].bots.iter().map(|bot| &*bot.label).collect();
    let subject = match (results.answer(), labels.as_slice()) {
        _ if results.tuning().is_some() => tuning::subject(results),
        (Answer::Sweep { keys }, _) => format!("a sweep of {}", keys.join(", ")),
        (Answer::Tournament { bots, .. }, _) => format!("a tournament of {} bots", bots.len()),
        (Answer::Comparison(Ruling { a, b, .. }), _) => format!("{a} compared with {b}"),
        (_, [bot]) => format!("{bot} in every seat"),
        (_, [_, bot]) if experiment.response.is_some() => format!("how far can {bot} be beaten?"),
        (_, [a, b]) => format!("{a} against {b}"),
        _ => format!("{} bots at one table", labels.len()),
    };
    format!("{}: {subject}", titled(&experiment.game))
}

pub(super) fn facts(results: Results<'_>) -> Vec<String> {
    if let Some(tuning) = results.tuning() {
        return crate::render::tuning::facts(results, tuning);
    }
    let (experiment, deals) = (results.experiment, &results.tally.deals);
    let (matchups, first) = (&experiment.matchups, &experiment.matchups[0]);
    let games = count(experiment.games_within(deals), "game");
    let mut facts = vec![
        format!("{} {}", experiment.game, experiment.command()),
        format!("bots: {}", seated_bots(experiment)),
        format!("{games} on {}", count(deals.end - deals.start, "deal")),
    ];
    if matchups.len() > 1 {
        facts.push(count(matchups.len() as u64, experiment.matchup_noun()));
    }
    if matchups.iter().all(|matchup| matchup.players() == first.players()) {
        facts.push(count(first.players() as u64, "player"));
    }
    let is_rotated = matchups.iter().any(|matchup| matchup.rotations > 1);
    let whose = if experiment.rule_sets.len() > 1 { " of the first variant" } else { "" };
    facts.extend([
        format!("seats {}", if is_rotated { "rotated" } else { "fixed" }),
        format!("seed {}", experiment.seed),
        format!("rules{whose}: {}", experiment.rule_sets[first.rule_set].about),
    ]);
    facts
}

pub(super) fn charts(
    results: Results<'_>,
    all: &[Figures<'_>],
    findings: &Findings,
) -> Vec<Section> {
    if results.tally.deals.is_empty() {
        return Vec::new();
    }
    let experiment = results.experiment;
    let overview = match results.answer() {
        _ if results.tuning().is_some() => None,
        Answer::Sweep { keys } => Some(("The sweep", sweep::panels(keys, all))),
        Answer::Tournament { bots, round_robin } => {
            Some(("The tournament", tournament::panels(bots, round_robin, all, &findings.settled)))
        }
        Answer::Comparison(ruling) => Some(("The comparison", comparison::panels(&ruling))),
        Answer::Run => {
            experiment.response.as_ref().map(|it| ("The response", exploit::panels(it, all[0])))
        }
    };
    let overview = overview.filter(|at| !at.1.is_empty()).map(|(title, panels)| Section {
        title: title.to_owned(),
        is_folded: false,
        panels,
    });
    let shown = if all.len() > MOST_IN_DETAIL { &all[..1] } else { all };
    let details = shown.iter().filter(|figures| figures.games() > 0).map(|&figures| {
        let title = match all.len() {
            1 => "Charts".to_owned(),
            _ if results.tuning().is_some() => format!("In detail: {} players", figures.players()),
            _ => format!("In detail: {}", experiment.matchup_name(figures.matchup)),
        };
        let panels =
            matchup::panels(figures, findings.level()).into_iter().chain(survey::panels(figures));
        Section { title, is_folded: all.len() > 1, panels: panels.collect() }
    });
    let overview = tuning::sections(results).into_iter().chain(overview);
    overview.chain(super::luck::section(results)).chain(details).collect()
}

fn set_up(experiment: &Experiment, all: &[Figures<'_>]) -> Section {
    let table = |id: &str, title: &str, header: [&str; 2], rows| Panel {
        id: id.to_owned(),
        title: title.to_owned(),
        file: if id == "specs" { "bots.csv" } else { "settings.csv" }.to_owned(),
        header: header.map(str::to_owned).to_vec(),
        names: 2,
        rows,
        ..Panel::default()
    };
    let mut bots: Vec<Vec<String>> = Vec::new();
    for bot in all.iter().flat_map(|figures| &figures.matchup.bots) {
        if bots.iter().all(|row| row[0] != bot.label) {
            bots.push(vec![bot.label.clone(), bot.spec.clone()]);
        }
    }
    let rules = &experiment.rule_sets[all[0].matchup.rule_set];
    let settings = rules.values().map(|(key, value)| vec![key.to_string(), value.to_string()]);
    let replaced = rules.tables.iter().map(|&table| {
        vec![experiment.tables[table].name.clone(), "replaced; see manifest.json".to_owned()]
    });
    let is_sweep = !experiment.varied_keys().is_empty() && experiment.tuning.is_none();
    Section {
        title: format!("Bots and rules{}", if is_sweep { " of the first variant" } else { "" }),
        is_folded: true,
        panels: vec![
            table("specs", "Bots", ["bot", "spec"], bots),
            table("settings", "Rules", ["key", "value"], settings.chain(replaced).collect()),
        ],
    }
}
