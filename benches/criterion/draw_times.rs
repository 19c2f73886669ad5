//! Makes criterion report in draw-times, measured in the same run, so that machines compare.

use std::time::{Duration, Instant};

use criterion::Throughput;
use criterion::measurement::{Measurement, ValueFormatter};

/// Holds the seconds of one draw.
pub struct DrawTimes(pub f64);

impl Measurement for DrawTimes {
    type Intermediate = Instant;
    type Value = Duration;

    fn start(&self) -> Instant {
        Instant::now()
    }

    fn end(&self, started: Instant) -> Duration {
        started.elapsed()
    }

    fn add(&self, one: &Duration, other: &Duration) -> Duration {
        *one + *other
    }

    fn zero(&self) -> Duration {
        Duration::ZERO
    }

    fn to_f64(&self, time: &Duration) -> f64 {
        time.as_secs_f64() / self.0
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        self
    }
}

impl ValueFormatter for DrawTimes {
    fn scale_values(&self, _: f64, _: &mut [f64]) -> &'static str {
        "draw-times"
    }

    fn scale_throughputs(
        &self,
        _: f64,
        throughput: &Throughput,
        values: &mut [f64],
    ) -> &'static str {
        let Throughput::Elements(games) = *throughput else {
            unreachable!("only games are counted")
        };
        values.iter_mut().for_each(|value| *value /= games as f64);
        "draw-times a game"
    }

    fn scale_for_machines(&self, _: &mut [f64]) -> &'static str {
        "draw-times"
    }
}
