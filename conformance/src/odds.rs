//! Whether something happens as often as it should.

/// Counts how often things happened, against how often they should have.
#[derive(Debug, Default)]
pub struct Odds {
    /// How often they happened.
    pub seen: f64,
    expected: f64,
    variance: f64,
}

impl Odds {
    /// Counts one trial.
    pub fn add(&mut self, happened: bool, probability: f64) {
        self.seen += f64::from(happened);
        self.expected += probability;
        self.variance += probability * (1.0 - probability);
    }

    /// Whether the count is within Freedman's (1975) bound at about one in ten million. The bound
    /// holds for rare outcomes too, and although each probability depends on the play before it.
    pub fn is_plausible(&self) -> bool {
        const LOG_ODDS: f64 = 17.0;
        let third = LOG_ODDS / 3.0;
        (self.seen - self.expected).abs()
            <= third + (third * third + 2.0 * LOG_ODDS * self.variance).sqrt()
    }
}
