//! How the thief moves, and what each move sounds like.

use std::collections::BTreeSet;

use sleuthsim_games::Rules;

use super::board::{Board, Space};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thief {
    pub space: Space,
    previous: Option<Space>,
    robbed: BTreeSet<Space>,
    just_came_up: bool,
}

/// One way for the thief to start or move.
#[derive(Clone, Debug)]
pub struct Step {
    pub thief: Thief,
    /// As in `1Cr`.
    pub clue: String,
    pub robs: bool,
    pub rides: bool,
}

pub struct Habits {
    pub board: Board,
    entrances: Vec<Space>,
    crime_lure: String,
    boards_at_centre: bool,
    subway_sound: bool,
}

impl Habits {
    pub fn new(rules: &Rules) -> Self {
        let board = Board::read(rules.table("board").unwrap());
        let stations = board.all("station").into_iter();
        let settings = rules.settings();
        Self {
            entrances: stations.flat_map(|station| board.adjacent(station)).collect(),
            crime_lure: settings.text("crime_lure").to_owned(),
            boards_at_centre: settings.text("subway_entrances") == "all",
            subway_sound: settings.flag("subway_sound"),
            board,
        }
    }

    /// The ways to start, all equally likely.
    pub fn starts(&self) -> Vec<Step> {
        let start = |space| self.arrive(space, None, BTreeSet::new());
        self.board.all("crime").into_iter().map(start).collect()
    }

    /// The ways to move, all equally likely.
    pub fn steps(&self, thief: &Thief) -> Vec<Step> {
        let (board, here) = (&self.board, thief.space);
        let may_board = self.boards_at_centre || board.places[here].name != "500";
        if self.entrances.contains(&here) && may_board && !thief.just_came_up {
            return self.entrances.iter().map(|&entrance| self.ride(thief, entrance)).collect();
        }
        let mut ends = match thief.previous {
            Some(previous) if board.is(here, "door") || board.is(here, "window") => {
                board.thief_moves_onward(here, previous)
            }
            _ => board.thief_moves(here),
        };
        ends.retain(|&end| Some(end) != thief.previous);
        let lures = |end: &Space| {
            let applies = match self.crime_lure.as_str() {
                "all" => true,
                "indoor" => board.is_indoors(*end),
                _ => false,
            };
            applies && board.is(*end, "crime") && !thief.robbed.contains(end)
        };
        if ends.iter().any(lures) {
            ends.retain(lures);
        }
        ends.into_iter().map(|end| self.arrive(end, Some(here), thief.robbed.clone())).collect()
    }

    fn ride(&self, thief: &Thief, entrance: Space) -> Step {
        let mut step = self.arrive(entrance, None, thief.robbed.clone());
        step.thief.just_came_up = true;
        step.rides = true;
        if self.subway_sound {
            step.clue = step.clue.replace("St", "Sb");
        }
        step
    }

    fn arrive(&self, space: Space, previous: Option<Space>, mut robbed: BTreeSet<Space>) -> Step {
        let board = &self.board;
        if !board.is_indoors(space) {
            robbed.retain(|&crime| !board.is_indoors(crime));
        }
        let robs = board.is(space, "crime") && robbed.insert(space);
        let sound = match board.places[space].kind.as_str() {
            _ if robs => "Cr",
            "door" => "dr",
            "window" => "Gl",
            _ if board.is_indoors(space) => "Fl",
            _ => "St",
        };
        Step {
            thief: Thief { space, previous, robbed, just_came_up: false },
            clue: format!("{}{sound}", board.places[space].zone),
            robs,
            rides: false,
        }
    }
}
