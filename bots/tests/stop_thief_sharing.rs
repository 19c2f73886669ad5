//! Alone in its process, because it reads how much memory all shared tables hold.

use sleuthsim_games::Game;
use sleuthsim_games::shared::bytes_in_use;
use sleuthsim_games::stop_thief::StopThief;

#[test]
fn tables_are_kept_once_unless_a_setting_that_they_read_differs() {
    let roster = sleuthsim_bots::stop_thief::roster();
    let mut held = Vec::new();
    let mut cost = |key: &str, value: &str| {
        let (before, mut rules) = (bytes_in_use(), StopThief::standard_rules());
        rules.set(key, value).unwrap();
        let game = StopThief::new(&rules, 2).unwrap();
        let bots = ["sleuth", "cheater", "bayes:memory=1", "ismcts"]
            .map(|spec| roster.build(&game, &roster.parse(spec).unwrap()).unwrap());
        held.push((game, bots));
        bytes_in_use() - before
    };
    assert!(cost("licence_fee", "1") > 1 << 20);
    for (key, value) in [("licence_fee", "2"), ("hand_size", "1"), ("starting_cash", "0")] {
        assert_eq!(cost(key, value), 0, "{key}");
    }
    for (key, value) in
        [("thief_move_chance", "0.5"), ("escape", "distance"), ("crime_lure", "indoor")]
    {
        assert_ne!(cost(key, value), 0, "{key}");
    }
    drop(held);
    assert_eq!(bytes_in_use(), 0);
}
