//! What the summary says of `--luck`: the win rates without it, and whether it is worth its time.

use crate::analysis::{Figures, Results, WithoutLuck};
use crate::spec::Cost;
use crate::text::{Unit, aligned, count};

/// The most rows that are printed.
const MOST_ROWS: usize = 24;

/// One bot of one matchup.
pub(super) struct Row<'a> {
    pub figures: Figures<'a>,
    /// A position in the matchup's bots.
    pub bot: usize,
    /// Its label, with whatever tells its matchup from the others.
    pub name: String,
    pub found: WithoutLuck,
}

/// Every bot that had another for a rival.
pub(super) fn rows<'a>(results: Results<'a>) -> Vec<Row<'a>> {
    let (all, mut rows) = (results.figures(), Vec::new());
    for &figures in all.iter().filter(|figures| figures.matchup.bots.len() > 1) {
        let (bots, cell) = (&figures.matchup.bots, results.experiment.cell_name(figures.matchup));
        for (bot, (label, found)) in figures.bots_without_luck().enumerate() {
            let rivals = bots.iter().map(|it| &*it.label).filter(|&rival| rival != label);
            let name = match (all.len(), cell.is_empty()) {
                (1, _) => label.to_owned(),
                (_, true) => format!("{label} against {}", rivals.collect::<Vec<_>>().join(" ")),
                (_, false) => format!("{label} with {cell}"),
            };
            rows.extend(found.map(|found| Row { figures, bot, name, found }));
        }
    }
    rows
}

/// Such as `4.2 times`.
pub(super) fn times(ratio: f64) -> String {
    format!("{ratio:.*} times", usize::from(ratio < 100.0))
}

/// Why there are no [`rows`], although luck was measured.
pub(super) const ONE_BOT: &str =
    "One bot has every seat, so there is no luck to take out of its win rate.";

/// Nothing, unless the run measured luck or would have gained by it.
pub(super) fn summary(results: Results<'_>, cost: Option<Cost>) -> Option<String> {
    if results.experiment.luck.is_none() {
        let has_winners = |it: &Figures<'_>| it.balance().finished() > 0;
        return cost.filter(|_| results.figures().iter().any(has_winners)).map(|Cost { playing, measuring }| {
            format!(
                "Try --luck: these games take {} each, and measuring their luck would add about {}.\n\
                 Between bots of similar strength it gives the same precision from about a quarter of \
                 the games.\n",
                duration(playing),
                duration(measuring)
            )
        });
    }
    let rows = rows(results);
    if rows.is_empty() {
        return (results.games() > 0).then(|| format!("{ONE_BOT}\n"));
    }
    let shown = rows.iter().take(MOST_ROWS).map(|Row { name, found, .. }| {
        let [rate, interval] = Unit::Percent.figure(Some(found.win_rate));
        vec![name.clone(), rate, interval, format!("{} the games", times(found.variance_ratio))]
    });
    let mut text = aligned(&["without luck", "win rate", "95% interval", "as sure as"], shown, 1);
    if rows.len() > MOST_ROWS {
        text +=
            &format!("  luck.csv has {}.\n", count((rows.len() - MOST_ROWS) as u64, "more row"));
    }
    if results.experiment.stops_early() {
        text += "  The verdict and its interval are from these rates.\n";
    }
    let mut ratios: Vec<_> = rows.iter().map(|row| row.found.variance_ratio).collect();
    ratios.sort_by(f64::total_cmp);
    Some(text + &cost.map_or(String::new(), |cost| worth(ratios[(ratios.len() - 1) / 2], cost)))
}

/// Whether so many times less variance was worth its cost.
fn worth(ratio: f64, Cost { playing, measuring }: Cost) -> String {
    let gain = ratio * playing / (playing + measuring);
    let verdict = if gain > 1.0 {
        format!("--luck pays here: without it, this precision would take {} as long.", times(gain))
    } else {
        "--luck does not pay here: more games without it would reach this precision sooner.".into()
    };
    let [playing, measuring] = [playing, measuring].map(duration);
    format!("  A game took {playing} to play, and {measuring} to measure.\n  {verdict}\n")
}

fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.1} s"),
        1e-3.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.0} µs", (seconds * 1e6).max(1.0)),
    }
}
