//! How the thief moves. This is the only statement of that rule: the scanner's tables call it.

use super::{Board, Clue, Sound, Space, SpaceKind};
use crate::{InputError, Settings, Table};

/// The most spaces that he can move to from one. A board has fewer stations than this.
pub(super) const MOST_MOVES: usize = 64;
/// The entrance at which he never boards under `subway_entrances=corners`.
pub(super) const CENTRE: &str = "500";

/// Everything on which the thief's next move depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Thief {
    pub space: Space,
    pub previous: Option<Space>,
    /// One bit for each of [`Habits::crime_spaces`].
    pub robbed: u64,
    pub just_came_up: bool,
}

/// Where a move leaves him, and its clue. A ride always sounds `Sb` here.
pub(super) type Arrival = (Thief, Clue);

/// Which unrobbed crime spaces he never passes by.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lure {
    All,
    Indoor,
    None,
}

/// The settings that say where he may go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leanings {
    lure: Lure,
    corners_only: bool,
}

impl Leanings {
    pub fn read(settings: &Settings) -> Self {
        let lure = match settings.text("crime_lure") {
            "all" => Lure::All,
            "indoor" => Lure::Indoor,
            _ => Lure::None,
        };
        Self { lure, corners_only: settings.text("subway_entrances") == "corners" }
    }
}

/// The thief's rules on one board.
pub(super) struct Habits<'a> {
    board: &'a Board,
    /// His moves from each numbered space, by rising number.
    pub moves: Vec<Vec<Space>>,
    /// Those of them that leave a door or window by its second side.
    by_other_side: Vec<Vec<Space>>,
    pub crime_spaces: Vec<Space>,
    /// The bits of the crime spaces that are never restocked.
    outdoor_crimes: u64,
    entrances: Vec<Space>,
    never_boards_at: Option<Space>,
    lure: Lure,
}

impl<'a> Habits<'a> {
    pub fn new(board: &'a Board, table: &Table, leanings: Leanings) -> Result<Self, InputError> {
        let entrance = |&station: &Space| board.arrestable_from(station)[0];
        let Leanings { lure, corners_only } = leanings;
        let mut habits = Self {
            board,
            moves: Vec::new(),
            by_other_side: Vec::new(),
            crime_spaces: board
                .numbered()
                .filter(|&at| board.kind(at) == SpaceKind::Crime)
                .collect(),
            outdoor_crimes: 0,
            entrances: board.stations().iter().map(entrance).collect(),
            never_boards_at: board.numbered().find(|&at| corners_only && board.name(at) == CENTRE),
            lure,
        };
        let outdoors = habits.crime_spaces.iter().filter(|&&space| !board.is_indoors(space));
        habits.outdoor_crimes = outdoors.map(|&space| habits.loot(space)).sum();
        for space in board.numbered() {
            habits.add_moves_from(space).map_err(|cause| board.error(table, space, cause))?;
        }
        Ok(habits)
    }

    fn add_moves_from(&mut self, space: Space) -> Result<(), String> {
        let (board, name) = (self.board, self.board.name(space));
        let (second, first): (Vec<Space>, Vec<Space>) =
            board.adjacent(space).iter().partition(|&step| board.other_side(space).contains(step));
        let (first, second) = (self.moves_over(space, &first), self.moves_over(space, &second));
        if let Some(&both) = first.iter().find(|end| second.contains(end)) {
            let both = board.name(both);
            return Err(format!(
                "the thief can reach `{both}` from both sides of `{name}`; remove one of the ways"
            ));
        }
        let mut moves = [&first[..], &second].concat();
        if moves.len() > MOST_MOVES {
            return Err(format!("the thief can have at most {MOST_MOVES} moves from `{name}`"));
        }
        moves.sort_unstable();
        self.moves.push(moves);
        self.by_other_side.push(second);
        Ok(())
    }

    /// The ends of his moves from `start` that begin with one of `first_steps`.
    fn moves_over(&self, start: Space, first_steps: &[Space]) -> Vec<Space> {
        let board = self.board;
        let mut ends = Vec::new();
        for &step in first_steps {
            if board.is_numbered(step) {
                ends.push(step);
                continue;
            }
            let leaves_building = board.is_indoors(start) && board.kind(step) == SpaceKind::Street;
            let crosses_street = |end| leaves_building && board.is_indoors(end);
            let is_end =
                |&end: &Space| board.is_numbered(end) && end != start && !crosses_street(end);
            ends.extend(board.adjacent(step).iter().copied().filter(is_end));
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }

    /// His possible starts, all equally likely.
    pub fn starts(&self) -> Vec<Arrival> {
        self.crime_spaces.iter().map(|&space| self.arrive(None, 0, space)).collect()
    }

    /// His possible next steps, all equally likely.
    pub fn steps(&self, thief: Thief) -> Vec<Arrival> {
        if self.boards_subway(thief) {
            return self.entrances.iter().map(|&entrance| self.come_up(thief, entrance)).collect();
        }
        let spaces = self.lured(thief, self.onward_spaces(thief));
        spaces
            .into_iter()
            .map(|space| self.arrive(Some(thief.space), thief.robbed, space))
            .collect()
    }

    fn boards_subway(&self, thief: Thief) -> bool {
        self.entrances.contains(&thief.space)
            && !thief.just_came_up
            && self.never_boards_at != Some(thief.space)
    }

    fn come_up(&self, thief: Thief, entrance: Space) -> Arrival {
        let thief = Thief { space: entrance, previous: None, just_came_up: true, ..thief };
        (thief, self.clue(entrance, Sound::Subway))
    }

    /// He never turns back, and he goes through a door or window that he has opened.
    fn onward_spaces(&self, thief: Thief) -> Vec<Space> {
        let mut spaces = self.moves[thief.space.index()].clone();
        if let Some(previous) = thief.previous {
            spaces.retain(|&space| space != previous);
            if self.board.kind(thief.space).has_sides() {
                let side = |space| self.by_other_side[thief.space.index()].contains(&space);
                spaces.retain(|&space| side(space) != side(previous));
            }
        }
        spaces
    }

    fn lured(&self, thief: Thief, mut spaces: Vec<Space>) -> Vec<Space> {
        let tempts = |&space: &Space| {
            let lures = match self.lure {
                Lure::All => true,
                Lure::Indoor => self.board.is_indoors(space),
                Lure::None => false,
            };
            lures && self.loot(space) & !thief.robbed != 0
        };
        if spaces.iter().any(tempts) {
            spaces.retain(tempts);
        }
        spaces
    }

    fn arrive(&self, previous: Option<Space>, mut robbed: u64, space: Space) -> Arrival {
        let indoors = self.board.is_indoors(space);
        let sound = match self.board.kind(space) {
            _ if self.loot(space) & !robbed != 0 => Sound::Crime,
            SpaceKind::Door => Sound::Door,
            SpaceKind::Window => Sound::Glass,
            _ if indoors => Sound::Floor,
            _ => Sound::Street,
        };
        robbed |= self.loot(space);
        if !indoors {
            robbed &= self.outdoor_crimes;
        }
        (Thief { space, previous, robbed, just_came_up: false }, self.clue(space, sound))
    }

    /// The bit of `space` in [`Thief::robbed`]; none if it is no crime space.
    fn loot(&self, space: Space) -> u64 {
        if self.board.kind(space) != SpaceKind::Crime {
            return 0;
        }
        1 << self.crime_spaces.partition_point(|&crime| crime < space)
    }

    fn clue(&self, space: Space, sound: Sound) -> Clue {
        Clue::new(self.board.zone(space), sound).expect("the board's zones were checked")
    }
}
