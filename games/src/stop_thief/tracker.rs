//! Following a thief by his clues.

use std::sync::Arc;

use super::{Belief, Clue, Impossible, Scanner, Space, StopThief, ThiefState};

/// The exact Bayesian tracker. It needs no game in progress, only the rules.
///
/// Evidence that no trail fits is an error, and changes nothing. A clue with the sound `Sb` always
/// means a subway ride, even under rules in which a ride sounds like the street.
///
/// ```
/// use sleuthsim_games::Game;
/// use sleuthsim_games::stop_thief::{StopThief, Tracker};
///
/// let game = StopThief::new(&StopThief::standard_rules(), 2)?;
/// let mut tracker = Tracker::new(&game);
/// for clue in ["1Cr", "1dr", "1Fl", "1dr"] {
///     tracker.hear(clue.parse()?)?;
/// }
/// let door = game.board().space("117")?;
/// assert!((tracker.belief().probability(door) - 16.0 / 49.0).abs() < 1e-12);
/// assert!(tracker.hear("3Gl".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    scanner: Arc<Scanner>,
    belief: Belief,
}

impl Tracker {
    /// A tracker for the rules of `game`. Its belief is empty until a thief starts.
    pub fn new(game: &StopThief) -> Self {
        Self { scanner: Arc::clone(&game.scanner), belief: Belief::default() }
    }

    /// A tracker for the thief of `scanner`.
    #[doc(hidden)]
    pub fn with_scanner(scanner: &Scanner) -> Self {
        Self { scanner: Arc::new(scanner.clone()), belief: Belief::default() }
    }

    /// Where he can be now.
    #[inline]
    pub fn belief(&self) -> &Belief {
        &self.belief
    }

    /// Where he will be after the next press of the clue button, at which he may wait.
    pub fn forecast(&self) -> Belief {
        let mut forecast = self.belief.clone();
        forecast.press_unheard(&self.scanner);
        forecast
    }

    /// Forgets the thief. The next clue is the start of a new one.
    pub fn reset(&mut self) {
        self.belief.clear();
    }

    /// Goes on from `belief`, which stems from the same rules: a view's, or an earlier one.
    pub fn resume(&mut self, belief: &Belief) {
        self.belief.clone_from(belief);
    }

    /// Goes on from a prior of the caller's own. The weights need not add up to 1.
    ///
    /// Only weights from 10⁻²⁵⁰ to 10⁵⁰ count. It is an error if there are none.
    pub fn assume(
        &mut self,
        weights: impl IntoIterator<Item = (ThiefState, f64)>,
    ) -> Result<(), Impossible> {
        let weights = weights.into_iter().filter(|(_, weight)| (1e-250..=1e50).contains(weight));
        self.belief
            .assume(weights.map(|(state, weight)| (state, self.scanner.space(state), weight)))
    }

    /// A new thief starts with `clue`.
    pub fn start(&mut self, clue: Clue) -> Result<(), Impossible> {
        self.belief.start(&self.scanner, clue)
    }

    /// He moves with `clue`; or starts with it, if no thief has.
    #[inline]
    pub fn hear(&mut self, clue: Clue) -> Result<(), Impossible> {
        if self.belief.is_empty() {
            self.start(clue)
        } else {
            self.belief.hear(&self.scanner, clue)
        }
    }

    /// He waits. That tells nothing of where he is.
    pub fn wait(&mut self) -> Result<(), Impossible> {
        let can_wait = !self.belief.is_empty() && self.scanner.move_chance < 1.0;
        if can_wait { Ok(()) } else { Err(Impossible) }
    }

    /// He is on `space`: a tip says so, or he is about to escape from there.
    pub fn at(&mut self, space: Space) -> Result<(), Impossible> {
        self.belief.narrow(|other| other == space)
    }

    /// He is not on `space`: an arrest there was false.
    pub fn not_at(&mut self, space: Space) -> Result<(), Impossible> {
        self.belief.narrow(|other| other != space)
    }

    /// He runs from an arrest on `arrest`, gives just these `clues`, and stops.
    ///
    /// Call [`Tracker::at`] or [`Tracker::not_at`] first, for the arrest's result. Under
    /// `escape=distance` this knows more than hearing each clue would, because where he stops and
    /// where he does not are evidence.
    pub fn flee(&mut self, arrest: Space, clues: &[Clue]) -> Result<(), Impossible> {
        self.belief.flee(&self.scanner, arrest, clues)
    }
}
