//! The board: its spaces, and the walks between them.

use std::sync::Arc;

use super::layout::{self, LAST_BUILDING, Site};
use super::rings::Rings;
use super::{Rectangle, Space, SpaceKind, SpaceSet};
use crate::shared::{Pantry, Shared, TrialRecipe};
use crate::{InputError, Table, names};

/// The distance to a space that cannot be reached. A real distance is less.
pub(super) const NO_WAY: u8 = u8::MAX;

/// The spaces and how they connect.
///
/// A [`Space`] belongs to the board that gave it. Methods may panic on one from a larger board.
///
/// ```
/// use sleuthsim_games::Game;
/// use sleuthsim_games::stop_thief::StopThief;
///
/// let game = StopThief::new(&StopThief::standard_rules(), 2)?;
/// let board = game.board();
/// assert_eq!((board.spaces().len(), board.numbered().len()), (588, 183));
/// assert_eq!(board.steps(board.agency(), board.space("507")?), 3);
/// # Ok::<(), sleuthsim_games::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    // Clones share the tables.
    sites: Arc<[Site]>,
    kinds: Arc<[SpaceKind]>,
    numbered: usize,
    agency: Space,
    stations: Vec<Space>,
    windows: SpaceSet,
    /// The lists of all spaces, one after another.
    arrestable: Arc<[Space]>,
    /// Where each space's list begins, and where the last ends.
    arrestable_starts: Arc<[u32]>,
    /// Walking steps: a row for each space, then one for the nearest station.
    steps: Arc<[u8]>,
    footings: Arc<[Footing]>,
    rings: Arc<Rings>,
}

/// What a move needs to know of one space, in one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    /// Where the steps of a move from here begin. From a station, any station may be the start.
    row: u32,
    pub steps_to_subway: u8,
    pub is_station: bool,
    pub is_window: bool,
    /// Whether a pawn on it keeps others off.
    pub is_narrow: bool,
}

#[derive(PartialEq)]
struct BoardDraft(Table);

impl TrialRecipe for BoardDraft {
    type Made = Board;

    fn try_build(&self) -> Result<Board, InputError> {
        Board::read(&self.0)
    }

    fn size(board: &Board) -> usize {
        // A site's name and lists take about as much again as the site.
        2 * size_of_val(&*board.sites) + board.steps.len() + board.rings.bytes()
    }
}

impl Board {
    pub(super) fn of(table: &Table) -> Result<Shared<Self>, InputError> {
        static BOARDS: Pantry<BoardDraft> = Pantry::new();
        BOARDS.try_get(BoardDraft(table.clone()))
    }

    fn read(table: &Table) -> Result<Self, InputError> {
        let sites = layout::read(table)?;
        let kinds: Vec<_> = sites.iter().map(|site| site.kind).collect();
        let of_kind = |kind| {
            let kinds = kinds.iter().enumerate();
            kinds.filter(move |(_, other)| **other == kind).map(|(index, _)| Space::at(index))
        };
        let numbered = sites.iter().filter(|site| site.numbered).count();
        let (mut arrestable, mut arrestable_starts) = (Vec::new(), vec![0]);
        for (index, site) in sites.iter().enumerate() {
            let first = arrestable.len();
            let near = site.adjacent.iter().copied().chain([Space::at(index)]);
            arrestable.extend(near.filter(|space| space.index() < numbered));
            arrestable[first..].sort_unstable();
            arrestable_starts.push(arrestable.len() as u32);
        }
        let mut board = Self {
            numbered,
            agency: of_kind(SpaceKind::Agency).next().expect("the layout has an agency"),
            stations: of_kind(SpaceKind::Station).collect(),
            windows: of_kind(SpaceKind::Window).collect(),
            arrestable: arrestable.into(),
            arrestable_starts: arrestable_starts.into(),
            steps: Arc::default(),
            footings: Arc::default(),
            rings: Arc::default(),
            sites: sites.into(),
            kinds: kinds.into(),
        };
        board.steps = board.walks().into();
        board.check_walks(table)?;
        board.footings = board.spaces().map(|space| board.survey(space)).collect();
        board.rings = Arc::new(board.sort_rings());
        Ok(board)
    }

    fn walks(&self) -> Vec<u8> {
        let count = self.sites.len();
        let mut steps = vec![NO_WAY; (count + 1) * count];
        let mut queue = Vec::with_capacity(count);
        for (from, row) in steps.chunks_exact_mut(count).enumerate() {
            let own = [Space::at(from)];
            let sources = if from < count { &own[..] } else { &self.stations };
            spread(sources, row, &mut queue, |space| {
                let blocks = self.kind(space) == SpaceKind::Window && space.index() != from;
                if blocks { &[] } else { self.adjacent(space) }
            });
        }
        steps
    }

    fn check_walks(&self, table: &Table) -> Result<(), InputError> {
        for from in std::iter::once(self.agency).chain(self.spaces()) {
            if let Some(far) = self.steps_from(from).iter().position(|&steps| steps == NO_WAY) {
                let (far, from, most) = (Space::at(far), self.name(from), NO_WAY - 1);
                let name = self.name(far);
                let cause = format!(
                    "a pawn cannot walk from `{from}` to `{name}`; every two spaces need a path of \
                     at most {most} steps that crosses no window"
                );
                return Err(self.error(table, far, cause));
            }
        }
        Ok(())
    }

    fn survey(&self, space: Space) -> Footing {
        let (kind, count) = (self.kind(space), self.kinds.len());
        let is_station = kind == SpaceKind::Station;
        Footing {
            row: (if is_station { count } else { space.index() } * count) as u32,
            steps_to_subway: self.steps_from_subway()[space.index()],
            is_station,
            is_window: kind == SpaceKind::Window,
            is_narrow: !is_station && kind != SpaceKind::Agency,
        }
    }

    fn sort_rings(&self) -> Rings {
        let mut by_row: Vec<_> =
            self.spaces().filter(|&space| !self.windows.contains(space)).collect();
        by_row.sort_unstable_by_key(|space| self.sites[space.index()].row);
        Rings::new(&by_row, &self.stations, self.numbered().map(|target| self.steps_from(target)))
    }

    /// An error about `space`, which names its line in `table`.
    pub(super) fn error(&self, table: &Table, space: Space, cause: String) -> InputError {
        let row = table.rows().nth(self.sites[space.index()].row);
        row.expect("the board was read from this table").error(cause)
    }

    /// Every space, in rising order.
    #[inline]
    pub fn spaces(&self) -> impl ExactSizeIterator<Item = Space> + Clone + use<> {
        (0..self.kinds.len()).map(Space::at)
    }

    /// The spaces that have a number, by rising number. The thief stands only on these.
    #[inline]
    pub fn numbered(&self) -> impl ExactSizeIterator<Item = Space> + Clone + use<> {
        (0..self.numbered).map(Space::at)
    }

    /// The space of this name, in any letter case.
    pub fn space(&self, name: &str) -> Result<Space, InputError> {
        let known = self.sites.iter().map(|site| site.name.as_str());
        names::find("space", "", name, known).map(Space::at)
    }

    /// The name of `space`, in lower case.
    pub fn name(&self, space: Space) -> &str {
        &self.sites[space.index()].name
    }

    /// What `space` is.
    #[inline]
    pub fn kind(&self, space: Space) -> SpaceKind {
        self.kinds[space.index()]
    }

    /// From 1 to 4 for a building, from 5 to 8 for a street.
    pub fn zone(&self, space: Space) -> u8 {
        self.sites[space.index()].zone
    }

    /// Whether `space` is part of a building.
    pub fn is_indoors(&self, space: Space) -> bool {
        self.zone(space) <= LAST_BUILDING
    }

    /// Whether `space` has a number.
    #[inline]
    pub fn is_numbered(&self, space: Space) -> bool {
        space.index() < self.numbered
    }

    /// Where to draw `space`.
    pub fn rectangle(&self, space: Space) -> Rectangle {
        self.sites[space.index()].rectangle
    }

    /// The spaces next to `space`, on either side, in rising order.
    #[inline]
    pub fn adjacent(&self, space: Space) -> &[Space] {
        &self.sites[space.index()].adjacent
    }

    /// Those of the adjacent spaces that lie on the second side of a door or window.
    pub fn other_side(&self, space: Space) -> &[Space] {
        &self.sites[space.index()].other_side
    }

    /// Where the detectives start.
    #[inline]
    pub fn agency(&self) -> Space {
        self.agency
    }

    /// The subway stations.
    #[inline]
    pub fn stations(&self) -> &[Space] {
        &self.stations
    }

    /// The numbered spaces that a pawn on `space` is on or next to, by rising number.
    #[inline]
    pub fn arrestable_from(&self, space: Space) -> &[Space] {
        let ends = &self.arrestable_starts[space.index()..space.index() + 2];
        &self.arrestable[ends[0] as usize..ends[1] as usize]
    }

    /// The fewest walking steps between two spaces, the subway and pawns not counted.
    ///
    /// A walk may begin or end on a window, but never cross one.
    #[inline]
    pub fn steps(&self, from: Space, to: Space) -> u8 {
        self.steps_from(from)[to.index()]
    }

    /// [`Board::steps`] from `from` to every space, by [`Space::index`].
    #[inline]
    pub fn steps_from(&self, from: Space) -> &[u8] {
        self.row(from.index())
    }

    /// The steps from the nearest station to every space; 255 on a board with no subway.
    #[inline]
    pub fn steps_from_subway(&self) -> &[u8] {
        self.row(self.kinds.len())
    }

    #[inline]
    pub(super) fn footing(&self, space: Space) -> Footing {
        self.footings[space.index()]
    }

    /// The steps to every space for a move that starts on `from`.
    #[inline]
    pub(super) fn steps_of_move(&self, from: Footing) -> &[u8] {
        &self.steps[from.row as usize..from.row as usize + self.footings.len()]
    }

    #[inline]
    fn row(&self, row: usize) -> &[u8] {
        &self.steps[row * self.kinds.len()..(row + 1) * self.kinds.len()]
    }

    #[inline]
    pub(super) fn windows(&self) -> &SpaceSet {
        &self.windows
    }

    #[inline]
    pub(super) fn rings(&self) -> &Rings {
        &self.rings
    }
}

/// Breadth-first search: fills `distances`, which holds [`NO_WAY`], outwards from `sources`.
pub(super) fn spread<'a>(
    sources: &[Space],
    distances: &mut [u8],
    queue: &mut Vec<Space>,
    onward: impl Fn(Space) -> &'a [Space],
) {
    queue.clear();
    queue.extend_from_slice(sources);
    sources.iter().for_each(|source| distances[source.index()] = 0);
    let mut done = 0;
    while let Some(&space) = queue.get(done) {
        done += 1;
        let distance = distances[space.index()] + 1;
        if distance == NO_WAY {
            break;
        }
        for &next in onward(space) {
            if distances[next.index()] == NO_WAY {
                distances[next.index()] = distance;
                queue.push(next);
            }
        }
    }
}
