//! Timing, and Markdown tables of the results.

use std::time::Instant;

/// The result of `work`, and the seconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Leaves out the missing values, which are NaN.
pub fn geometric_mean(values: &[f64]) -> f64 {
    let logs: Vec<_> =
        values.iter().filter(|value| !value.is_nan()).map(|value| value.ln()).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// Prints each row as it comes.
pub struct Table {
    rows: Vec<Vec<f64>>,
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!(
            "\n{title}\n\n| {} |\n|---|{}",
            columns.join(" | "),
            "--:|".repeat(columns.len() - 1)
        );
        Self { rows: Vec::new() }
    }

    pub fn row(&mut self, name: &str, values: &[f64]) {
        let cell = |&value: &f64| match value {
            100.0.. => format!("{value:.0}"),
            10.0.. => format!("{value:.1}"),
            0.1.. => format!("{value:.2}"),
            0.0 => "0".to_owned(),
            0.0.. => format!("{value:.3}"),
            _ => "–".to_owned(),
        };
        println!("| {name} | {} |", values.iter().map(cell).collect::<Vec<_>>().join(" | "));
        self.rows.push(values.to_vec());
    }

    pub fn close_with_means(mut self) {
        let column = |number: usize| self.rows.iter().map(|row| row[number]).collect::<Vec<_>>();
        let means: Vec<_> = (0..self.rows[0].len()).map(|n| geometric_mean(&column(n))).collect();
        self.row("**Geometric mean**", &means);
    }
}
