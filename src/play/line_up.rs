//! A compiled game with a built bot for each place. It is asked for many deals at once.

use std::ops::Range;
use std::sync::Arc;

use sleuthsim_games::balance::Depth;
use sleuthsim_games::scene::Film;
use sleuthsim_games::{AnyBot, Deal, Game};

use super::endings::{Endings, Watched};
use super::observer::Decision;
use super::race::Race;
use super::referee::{Fixture, Referee, Sitting};
use super::story::{Conclusion, Story};
use crate::error::GameError;

/// What some deals gave.
pub(crate) struct Played {
    /// One for each rotation. After a failure, some may go beyond `end`.
    pub endings: Vec<Endings>,
    /// The position of the first deal that is not complete.
    pub end: u64,
    /// The first game, in the order of their numbers, that could not be played to its end.
    pub failure: Option<Box<GameError>>,
}

impl Played {
    /// Nothing yet, of deals that end at the position `end`.
    pub fn up_to(end: u64) -> Self {
        Self { endings: Vec::new(), end, failure: None }
    }

    /// Adds later rotations or matchups. The failure that stays is the first by deal, and then in
    /// this order, so it does not depend on how the games were cut into tasks.
    pub fn append(&mut self, next: Self) {
        self.endings.extend(next.endings);
        if next.failure.is_some() && next.end < self.end {
            (self.end, self.failure) = (next.end, next.failure);
        }
    }
}

pub(crate) trait LineUp: Send + Sync {
    /// Plays each of `deals` in each of `rotations`, with notes to `depth` if there is one.
    fn play(
        &self,
        fixture: Fixture<'_>,
        deals: Range<u64>,
        rotations: Range<u32>,
        depth: Option<Depth>,
    ) -> Played;

    /// Has one set of players play the games with these numbers in turn, up to the first failure.
    fn narrate(&self, fixture: Fixture<'_>, game_numbers: &[u64]) -> Vec<Story>;
}

/// [`Scene::film`](sleuthsim_games::scene::Scene::film).
pub(super) type Filming<G> = fn(&G, Deal, &[<G as Game>::Action]) -> Film;

pub(super) struct TypedLineUp<G: Game> {
    game: Arc<G>,
    bots: Vec<AnyBot<G>>,
    metrics: usize,
    filming: Option<Filming<G>>,
}

impl<G: Game> TypedLineUp<G> {
    pub fn new(game: Arc<G>, bots: Vec<AnyBot<G>>, filming: Option<Filming<G>>) -> Self {
        Self { metrics: game.metrics().len(), game, bots, filming }
    }

    fn referee<'a>(&'a self, fixture: Fixture<'a>) -> Referee<'a, G> {
        Referee::new(&*self.game, self.metrics, &self.bots, fixture)
    }
}

impl<G: Game> LineUp for TypedLineUp<G> {
    fn play(
        &self,
        fixture: Fixture<'_>,
        deals: Range<u64>,
        rotations: Range<u32>,
        depth: Option<Depth>,
    ) -> Played {
        let empty = |_| Endings::new((deals.end - deals.start) as usize, self.metrics, depth);
        let mut endings: Vec<_> = rotations.clone().map(empty).collect();
        let (mut referee, mut race) = (self.referee(fixture), Race::default());
        let mut play = |sitting, endings: &mut Endings| {
            if fixture.experiment.balance {
                return watch(&mut referee, sitting, &mut race, endings);
            }
            referee.play(sitting, &mut endings.noted).map(|ending| endings.push(&ending))
        };
        for deal in deals.clone() {
            let played = rotations.clone().zip(&mut endings).try_for_each(|(rotation, endings)| {
                play(Sitting { deal, rotation, is_second: false }, endings)
            });
            if let Err(failure) = played {
                return Played { endings, end: deal, failure: Some(failure) };
            }
        }
        Played { endings, end: deals.end, failure: None }
    }

    fn narrate(&self, fixture: Fixture<'_>, game_numbers: &[u64]) -> Vec<Story> {
        let (game, mut referee, mut stories) = (&*self.game, self.referee(fixture), Vec::new());
        for &number in game_numbers {
            let ((deal, rotation), mut decisions) = (fixture.matchup().locate(number), Vec::new());
            let end = referee.play(Sitting { deal, rotation, is_second: false }, &mut decisions);
            let end = end.map(|ending| Conclusion {
                winner: ending.winner,
                metrics: ending.metrics.to_vec(),
                forfeits: ending.forfeits.to_vec(),
            });
            let named = |Decision { seat, action, after_events }| {
                let action = (game.action_id(action), game.action_name(action));
                Decision { seat, action, after_events }
            };
            let has_failed = end.is_err();
            let deal = fixture.experiment.deal(deal);
            let film = self.filming.map(|film| {
                let actions: Vec<_> = decisions.iter().map(|decision| decision.action).collect();
                let game = Arc::clone(&self.game);
                Box::new(move || film(&game, deal, &actions)) as Box<_>
            });
            stories.push(Story {
                seating: referee.seating.clone(),
                events: game.narrate(&referee.state, deal),
                decisions: decisions.into_iter().map(named).collect(),
                film,
                end,
            });
            if has_failed {
                break;
            }
        }
        stories
    }
}

/// Follows the scores of a game, and plays it a second time to see how much the deal decides.
fn watch<G: Game>(
    referee: &mut Referee<'_, G>,
    sitting: Sitting,
    race: &mut Race,
    endings: &mut Endings,
) -> Result<(), Box<GameError>> {
    let ending = referee.play(sitting, &mut (&mut *race, &mut endings.noted))?;
    let course = ending.forfeits.is_empty().then(|| race.course(ending.winner));
    endings.push(&ending);
    let second = referee.play(Sitting { is_second: true, ..sitting }, &mut ())?;
    endings.watched.push(Watched { course, second_winner: second.winner });
    Ok(())
}
