//! The findings of a tournament. They rest on the duels, so they hold even where ratings mislead.

use super::family::{Findings, Kind, extremes, is_clear, listed, points, reversed};
use crate::analysis::Figures;
use crate::render::report::tournament::ranked;
use crate::stats::RoundRobin;
use crate::text::count;

impl Findings {
    pub(super) fn of_tournament(
        &mut self,
        bots: &[String],
        round_robin: &RoundRobin,
        all: &[Figures<'_>],
    ) {
        // Each duel both ways round: the bot, its rival, and its lead.
        let mut leads = Vec::new();
        for figures in all {
            let [one, other] = [0, 1].map(|bot| figures.matchup.label(bot));
            let [first, second] = [0, 1].map(|place| figures.matchup.line_up[place]);
            if let Some(lead) = self.test(|level| figures.balance().lead(first, second, level)) {
                leads.extend([((one, other), lead), ((other, one), reversed(lead))]);
            }
        }
        if leads.is_empty() {
            return;
        }
        let wins: Vec<_> = leads.iter().filter(|at| at.1.low > 0.0).map(|at| at.0).collect();
        let best = ranked(bots, round_robin)[0].0;
        let own: Vec<_> =
            leads.iter().filter(|at| at.0.0 == best).map(|at| (at.0.1, at.1)).collect();
        let Some([(rival, lead), _]) = extremes(&own) else { return };
        let beaten: Vec<_> = wins.iter().filter(|win| win.0 == best).map(|win| win.1).collect();
        let detail = format!(
            "{best} has the top rating. Its smallest lead in win rate is {}, over {rival}.",
            points(lead)
        );
        match beaten.len() {
            0 => self.say(Kind::Open, "No bot is clearly the best.", detail),
            all @ 2.. if all == own.len() => {
                self.say(Kind::Clear, format!("{best} beats every other bot."), detail);
            }
            _ => self.say(Kind::Clear, format!("{best} beats {}.", listed(beaten)), detail),
        }
        if all.len() > 1 {
            let open = leads.iter().step_by(2).filter(|at| !is_clear(at.1));
            let open = listed(open.map(|((one, other), _)| format!("{one} against {other}")));
            let pairs = count(all.len() as u64, "pair");
            self.say(
                if wins.is_empty() { Kind::Open } else { Kind::Clear },
                format!("There is a clear winner in {} of {pairs}.", wins.len()),
                if open.is_empty() { open } else { format!("Still open: {open}.") },
            );
        }
        if let Some([a, b, c]) = circle(&wins) {
            let detail = format!("{a} beats {b}, {b} beats {c}, and {c} beats {a}.");
            self.say(Kind::Clear, "The bots cannot be put in one order.", detail);
        }
    }
}

/// Three bots that beat each other in turn. Each of `wins` is a winner and a loser.
fn circle<'a>(wins: &[(&'a str, &'a str)]) -> Option<[&'a str; 3]> {
    let known: std::collections::BTreeSet<_> = wins.iter().copied().collect();
    wins.iter().find_map(|&(a, b)| {
        let mut beaten = known.range((b, "")..).take_while(|win| win.0 == b);
        beaten.find(|win| known.contains(&(win.1, a))).map(|win| [a, b, win.1])
    })
}

#[cfg(test)]
mod tests {
    use super::circle;

    #[test]
    fn a_circle_is_found_and_an_order_is_not_one() {
        let wins =
            [("paper", "rock"), ("paper", "air"), ("rock", "scissors"), ("scissors", "paper")];
        assert_eq!(circle(&wins), Some(["paper", "rock", "scissors"]));
        assert_eq!(circle(&[("a", "b"), ("b", "c"), ("a", "c")]), None);
    }
}
