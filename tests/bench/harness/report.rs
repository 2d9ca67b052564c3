//! The timings and figures of one run, as a table or as JSON.

use std::time::Duration;

use serde_json::Value;

#[derive(Default)]
pub struct Report {
    table: String,
    figures: Vec<(String, f64)>,
}

impl Report {
    /// Adds a row, and gives the median in milliseconds.
    pub fn timing(&mut self, name: impl AsRef<str>, mut times: Vec<Duration>) -> f64 {
        times.sort_unstable();
        let percentile = |rank: usize| {
            let place = (times.len() * rank).div_ceil(100) - 1;
            times[place].as_secs_f64() * 1000.0
        };
        let (median, p99) = (percentile(50), percentile(99));
        self.table +=
            &format!("{:<36}{:>8}{median:>11.3}{p99:>11.3}\n", name.as_ref(), times.len());
        median
    }

    pub fn figure(&mut self, key: impl Into<String>, value: f64) {
        self.figures.push((key.into(), (value * 1000.0).round() / 1000.0));
    }

    pub fn print(self, json: bool) {
        if json {
            return println!("{}", Value::from_iter(self.figures));
        }
        println!("{:<36}{:>8}{:>11}{:>11}\n{}", "", "calls", "median ms", "p99 ms", self.table);
        self.figures.iter().for_each(|(key, value)| println!("{key:<36}{value:>8}"));
    }
}
