//! The findings of a plain run.

use super::family::{Findings, Kind, amount, bound, extremes, is_clear, listed, points, reversed};
use crate::analysis::Figures;
use crate::render::report::matchup::{CUT_SHORT, TURNS};
use crate::stats::Estimate;
use crate::tally::Quantity;
use crate::text::Unit;

impl Findings {
    pub(super) fn of_matchup(&mut self, figures: Figures<'_>) {
        if figures.balance().finished() == 0 {
            let detail = "So nothing can be said of the bots or the seats.";
            self.say(Kind::Open, "No game was won.", detail);
        } else {
            self.of_bots(figures);
            self.of_seats(figures);
            self.of_luck(figures);
            self.of_opening_hands(figures);
        }
        (0..figures.matchup.breakdowns.len()).for_each(|at| self.of_breakdown(figures, at));
        self.of_length(figures);
    }

    fn of_bots(&mut self, figures: Figures<'_>) {
        let bots = 0..figures.matchup.bots.len();
        let label = |bot: usize| &figures.matchup.bots[bot].label;
        let rate = |bot| figures.estimate(Quantity::Bot(bot));
        let rates: Vec<_> = bots.clone().filter_map(|bot| Some((bot, rate(bot)?))).collect();
        let Some([_, (best, best_rate)]) = extremes(&rates) else { return };
        // The best was picked by its result, so every pair counts and not only its own.
        let mut leads = Vec::new();
        for (bot, rival) in bots.flat_map(|bot| (0..bot).map(move |rival| (bot, rival))) {
            match self.test(|level| figures.balance().lead(bot, rival, level)) {
                Some(lead) if bot == best => leads.push((rival, lead)),
                Some(lead) if rival == best => leads.push((bot, reversed(lead))),
                _ => {}
            }
        }
        let Some([(second, lead), _]) = extremes(&leads) else { return };
        let beaten: Vec<_> =
            leads.iter().filter(|at| is_clear(at.1)).map(|at| label(at.0)).collect();
        let seated = if figures.balance().confounds_seats() { ", as they were seated" } else { "" };
        let (name, rival) = (label(best), label(second));
        let each = if figures.matchup.copies(best) > 1 { "Each copy of " } else { "" };
        let detail = format!(
            "{each}{name} wins {} of the games, and leads {rival} by {}.",
            Unit::Percent.figure(Some(best_rate))[0],
            points(lead)
        );
        let whom = match beaten.len() {
            0 => return self.say(Kind::Open, "No bot is clearly the best.", detail),
            all @ 2.. if all == leads.len() => "every other bot".to_owned(),
            _ => listed(beaten),
        };
        self.say(Kind::Clear, format!("{name} wins more often than {whom}{seated}."), detail);
    }

    /// Each seat's edge, unless it cannot be told from its bot's.
    pub(super) fn edges(&mut self, figures: Figures<'_>) -> Vec<(usize, Estimate)> {
        let (balance, players) = (figures.balance(), figures.matchup.players());
        let mut edge = |seat| Some((seat + 1, self.test(|level| balance.edge(seat, level))?));
        match players {
            _ if balance.confounds_seats() => Vec::new(),
            // One seat's edge is the other's loss, so there is one comparison.
            2 => edge(0).map_or(Vec::new(), |first| vec![first, (2, reversed(first.1))]),
            _ => (0..players).filter_map(edge).collect(),
        }
    }

    fn of_seats(&mut self, figures: Figures<'_>) {
        let edges = self.edges(figures);
        let Some([(worst, least), (best, most)]) = extremes(&edges) else { return };
        let side = |is_on: fn(&Estimate) -> bool, verbs: [&str; 2]| {
            let seats: Vec<_> = edges.iter().filter(|at| is_on(&at.1)).map(|at| at.0).collect();
            match seats.as_slice() {
                [] => None,
                [seat] => Some(format!("seat {seat} {}", verbs[0])),
                _ => Some(format!("seats {} {}", listed(&seats), verbs[1])),
            }
        };
        let sides = [
            side(|edge| edge.low > 0.0, ["has an edge", "have an edge"]),
            side(|edge| edge.high < 0.0, ["is at a disadvantage", "are at a disadvantage"]),
        ];
        let sides: Vec<_> = sides.into_iter().flatten().collect();
        if sides.is_empty() {
            let limit = bound(&edges, Unit::Points);
            let detail = format!("Every seat is within {limit} points of an even share.");
            return self.say(Kind::Open, "No seat has a clear edge.", detail);
        }
        let detail = format!(
            "Against an even share of the finished games, seat {best} stands at {} and \
             seat {worst} at {}.",
            points(most),
            points(least)
        );
        self.say(Kind::Clear, format!("The seat matters: {}.", sides.join(", and ")), detail);
    }

    fn of_luck(&mut self, figures: Figures<'_>) {
        let balance = figures.balance();
        if figures.matchup.bots.len() == 1 || balance.confounds_seats() {
            return;
        }
        // The sources are the bots, the seats, and then luck as one part or two.
        let mut share = |source: usize| self.test(|level| balance.variance(level)[source].1);
        let (Some(bots), Some(luck)) = (share(0), share(2)) else { return };
        let [bots, luck] = [bots, luck].map(|share| Unit::Percent.with_interval(Some(share)));
        let detail = match balance.is_watched {
            true => format!("The deal explains {luck}."),
            false => format!("Luck explains {luck}."),
        };
        self.say(
            Kind::Size,
            format!("The choice of bot explains {bots} of the variance in who wins."),
            detail,
        );
    }

    fn of_opening_hands(&mut self, figures: Figures<'_>) {
        let balance = figures.balance();
        let Some(survey) = balance.survey else { return };
        let mut effect = |feature| self.test(|level| balance.effect(feature, level));
        let cards = survey.cards.iter().zip(0..);
        let cards: Vec<_> = cards.filter_map(|(card, at)| Some((card, effect(at)?))).collect();
        let traits = survey.traits.iter().zip(survey.cards.len()..);
        let traits: Vec<_> = traits.filter_map(|(topic, at)| Some((topic, effect(at)?))).collect();

        let clear: Vec<_> = cards.iter().copied().filter(|at| is_clear(at.1)).collect();
        if let Some([worst, best]) = extremes(&clear) {
            let named = [Some(best), Some(worst).filter(|worst| worst.0 != best.0)];
            let worth = |(card, effect)| format!("{card} is worth {}", points(effect));
            let named: Vec<_> = named.into_iter().flatten().map(worth).collect();
            let helps = cards.iter().filter(|at| at.1.low > 0.0).map(|at| at.0);
            let hurts = cards.iter().filter(|at| at.1.high < 0.0).map(|at| at.0);
            let sides = [("helps", listed(helps)), ("hurts", listed(hurts))].into_iter();
            let sides = sides.filter(|side| !side.1.is_empty());
            let sides: Vec<_> =
                sides.map(|(verb, cards)| format!("{verb} to be dealt {cards}")).collect();
            let headline = format!("It {}.", sides.join(", and it "));
            self.say(Kind::Clear, headline, format!("One more {}.", named.join("; one more ")));
        } else if !cards.is_empty() {
            let detail = format!(
                "None is worth more than {} points to them. That is no verdict on the cards: \
                 to a bot that plays none, all are worth nothing.",
                bound(&cards, Unit::Points)
            );
            self.say(Kind::Open, "No dealt card clearly helps or hurts these bots.", detail);
        }
        for (topic, slope) in traits {
            let (name, about) = (&topic.name, &topic.about);
            let (kind, verb) = match is_clear(slope) {
                true => (Kind::Clear, "matters"),
                false => (Kind::Open, "has no clear effect"),
            };
            let detail = format!(
                "It counts the {about}, and each changes the chance of winning by {}.",
                points(slope)
            );
            self.say(kind, format!("The opening hand's {name} {verb}."), detail);
        }
    }

    fn of_breakdown(&mut self, figures: Figures<'_>, position: usize) {
        let breakdown = &figures.matchup.breakdowns[position];
        if breakdown.parts.iter().all(|part| figures.total(Quantity::Metric(part.1)) == 0) {
            return;
        }
        let parts = breakdown.parts.iter().zip(&figures.tally.shares[position]);
        let (mut seen, mut unseen) = (Vec::new(), Vec::new());
        for ((name, metric), ratio) in parts {
            let share = self.test(|level| Some(ratio.share_at(level)));
            // A part that never came up may be one that the rules forbid, so it gets no share.
            match figures.total(Quantity::Metric(*metric)) {
                0 => unseen.push(name),
                _ => seen.extend(share.map(|share| (name, share))),
            }
        }
        let Some([(rarest, least), (commonest, most)]) = extremes(&seen) else { return };
        let show = |share| Unit::Percent.with_interval(Some(share));
        let (table, column) = (&breakdown.table, &breakdown.column);
        self.say(
            Kind::Size,
            format!("Of all {table}, {commonest} makes up {}.", show(most)),
            match unseen.as_slice() {
                [] => format!("The {column} seen least is {rarest}, with {}.", show(least)),
                _ => format!(
                    "The rarest {column} that came up is {rarest}, with {}; {} never did.",
                    show(least),
                    listed(unseen)
                ),
            },
        );
    }

    fn of_length(&mut self, figures: Figures<'_>) {
        let (turns, rotations) = (figures.tally.of(TURNS), figures.matchup.rotations);
        let mean = self.test(|level| Some(turns.mean_at(rotations, level)));
        let lengths = &figures.tally.lengths;
        let (Some(shortest), Some(longest)) = (lengths.keys().next(), lengths.keys().last()) else {
            return;
        };
        let Some(mean) = mean.map(|mean| amount(mean, Unit::Plain, "turns")) else { return };
        let mark = if figures.is_cut_short(TURNS) { CUT_SHORT } else { "" };
        self.say(
            Kind::Size,
            format!("The mean game lasts {mean}."),
            format!("{mark} The shortest took {shortest} and the longest {longest}."),
        );
    }
}
