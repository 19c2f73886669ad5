"""The sentences on trained players hold for the kept results."""

from findings_page import cases, detectives, trained


def test_training_beats_blocker_under_both_presets():
    assert all(trained.duel(rules).low > 0.5 for rules in trained.PRESETS)


def test_balanced_misses_its_aim_and_the_second_edition_meets_its_own():
    for players in trained.COUNTS:
        assert trained.figure("balanced", players, "most_case_share").low > cases.MOST + 0.05
        assert trained.figure("balanced", players, "least_case_share").low > 0.04
        assert trained.figure("second-edition", players, "most_case_share").high < 0.4
        assert trained.figure("second-edition", players, "least_case_share").low > 0.04
        assert 20 <= trained.figure("second-edition", players, "median_turns").value <= 50
        assert trained.figure("second-edition", players, "unfinished_rate").high < 1 / 10_000
    assert trained.figure("second-edition", 4, "seat_gap").high < 0.02
    gap = trained.figure("second-edition", 2, "seat_gap")
    assert gap.low < 0.025 < gap.high


def test_the_best_cards_are_the_same():
    for players in trained.COUNTS:
        assert trained.agreement(players) > 0.9
        best = (list(detectives.effects(f"{it}-{players}")) for it in ("trained-cards", "sleuth"))
        assert len({cards[0] for cards in best}) == 1
