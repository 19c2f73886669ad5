//! One recorded game, which pins the seeds: a change to it must raise `RESULTS_VERSION`.

use sleuthsim_games::stop_thief::{Action, Phase};
use sleuthsim_games::{Deal, Game, View};

use crate::support::{game, pick, players};

#[test]
fn a_seed_gives_the_recorded_game() {
    let (game, deal) = (game("winning_cash=1700"), Deal::new(1, 1));
    let (mut state, mut actions) = (game.start(deal), Vec::new());
    let mut bayes = players(&game, "bayes").remove(0);
    let mut rng = deal.bot_stream(game.to_act(&state).unwrap());
    while let Some(seat) = game.to_act(&state) {
        // Both seats move as `bayes` does, but every fourth turn opens with a random card.
        let view = View::new(&game, &state, seat);
        view.legal_actions(&mut actions);
        actions.retain(|action| matches!(action, Action::Play(..)));
        let plays = view.turn() % 4 == 2 && view.phase() == Phase::AfterRoll && !actions.is_empty();
        let action = if plays { pick(&actions, &mut rng) } else { bayes.choose(view).unwrap() };
        game.apply(&mut state, action).unwrap();
    }
    let story = game.narrate(&state, deal);
    let lines: Vec<_> = story.iter().map(|line| format!("{:2} {}", line.turn, line.text)).collect();
    let recorded: Vec<_> = include_str!("fixtures/recorded-game.txt").lines().collect();
    assert!(lines == recorded, "the game is now:\n{}\n", lines.join("\n"));
}
