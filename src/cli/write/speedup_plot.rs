//! The speed-up against the threads as an SVG, beside the ideal line.

use crate::cli::human;

/// In pixels: the picture, and the edges of the plot in it.
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 460.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 32.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// Points that are closer than this have no room for their numbers.
const LABEL_WIDTH: f64 = 44.0;

const MOST_STEPS: f64 = 8.0;
const MEASURED: &str = r##"fill="none" stroke="#0b62a4" stroke-width="2""##;
const IDEAL: &str = r##"stroke="#777" stroke-width="1.5" stroke-dasharray="6 4""##;

/// It runs from 0 to a whole number of steps, and a step is a power of two.
struct Axis {
    step: usize,
    end: usize,
    pixels: [f64; 2],
}

impl Axis {
    fn up_to(largest: f64, pixels: [f64; 2]) -> Axis {
        let step = ((largest / MOST_STEPS).ceil() as usize).next_power_of_two();
        let end = (largest.ceil() as usize).next_multiple_of(step);
        Axis { step, end, pixels }
    }

    fn place(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        start + (end - start) * value / self.end as f64
    }

    /// Each value with its place.
    fn ticks(&self) -> impl Iterator<Item = (usize, f64)> {
        let values = (0..=self.end).step_by(self.step);
        values.map(|value| (value, self.place(value as f64)))
    }
}

/// The `points` are threads and their speed-up over the first point, in ascending order. There is at least one.
pub fn svg([count, machine]: [&str; 2], points: &[(usize, f64)]) -> String {
    let [fewest, most] = [0, points.len() - 1].map(|at| points[at].0 as f64);
    let highest = points.iter().map(|it| it.1).fold(most / fewest, f64::max);
    let across = Axis::up_to(most, [LEFT, RIGHT]);
    let up = Axis::up_to(highest, [BOTTOM, TOP]);
    let place = |threads: f64, speedup: f64| [across.place(threads), up.place(speedup)];
    let places = Vec::from_iter(points.iter().map(|it| place(it.0 as f64, it.1)));

    let title = format!("Speed-up of {count}");
    let mut parts = vec![
        text([WIDTH / 2.0, 26.0], r#"font-size="16""#, &title),
        text([WIDTH / 2.0, 46.0], "", machine),
        grid(&across, &up, points[0].0),
        line(&[place(fewest, 1.0), place(most, most / fewest)], IDEAL),
        line(&places, MEASURED),
        legend(),
    ];
    let mut next_label = f64::INFINITY;
    for (&(_, speedup), &[x, y]) in points.iter().zip(&places).rev() {
        parts.push(format!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="#0b62a4"/>"##
        ));
        if next_label - x >= LABEL_WIDTH {
            let number = human::number(speedup);
            // The ideal line is above, unless the numbers of the axis leave no room below.
            let baseline = if y + 22.0 < BOTTOM { y + 18.0 } else { y - 9.0 };
            parts.push(text([x + 8.0, baseline], r##"fill="#0b62a4""##, &number));
            next_label = x;
        }
    }
    // Its own background keeps the labels legible on a dark page.
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" text-anchor="middle" fill="#333">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
{}
</svg>
"##,
        parts.join("\n")
    )
}

/// Both axes, with their numbers and names.
fn grid(across: &Axis, up: &Axis, fewest_threads: usize) -> String {
    let faint = r##"stroke="#ddd""##;
    let mut parts = Vec::new();
    for (threads, x) in across.ticks() {
        parts.push(line(&[[x, TOP], [x, BOTTOM]], faint));
        parts.push(text([x, BOTTOM + 18.0], "", &threads.to_string()));
    }
    for (speedup, y) in up.ticks() {
        parts.push(line(&[[LEFT, y], [RIGHT, y]], faint));
        parts.push(text(
            [LEFT - 8.0, y + 4.0],
            r#"text-anchor="end""#,
            &speedup.to_string(),
        ));
    }
    let upright = format!("speed-up over {}", human::plural(fewest_threads, "thread"));
    parts.push(text([(LEFT + RIGHT) / 2.0, BOTTOM + 40.0], "", "threads"));
    parts.push(text(
        [-(TOP + BOTTOM) / 2.0, 22.0],
        r#"transform="rotate(-90)""#,
        &upright,
    ));
    parts.join("\n")
}

/// It stands at the top left, where few points can lie.
fn legend() -> String {
    let entry = |(name, style, y): (&str, &str, f64)| {
        line(&[[LEFT + 12.0, y], [LEFT + 40.0, y]], style)
            + &text([LEFT + 46.0, y + 4.0], r#"text-anchor="start""#, name)
    };
    [
        ("ideal", IDEAL, TOP + 14.0),
        ("measured", MEASURED, TOP + 30.0),
    ]
    .map(entry)
    .join("\n")
}

fn line(places: &[[f64; 2]], style: &str) -> String {
    let places = Vec::from_iter(places.iter().map(|[x, y]| format!("{x:.1},{y:.1}")));
    format!(r#"<polyline points="{}" {style}/>"#, places.join(" "))
}

fn text([x, y]: [f64; 2], style: &str, words: &str) -> String {
    // The name of a CPU may have any sign.
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{words}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_and_the_ideal_line_lie_where_the_axes_say() {
        let plot = svg(["n = 8", "R&D <cpu>"], &[(2, 1.0), (4, 2.0), (8, 3.0)]);
        let ideal = format!(r#"<polyline points="200.0,322.0 608.0,76.0" {IDEAL}"#);
        let measured =
            format!(r#"<polyline points="200.0,322.0 336.0,240.0 608.0,158.0" {MEASURED}"#);
        assert!(plot.contains(&ideal) && plot.contains(&measured), "{plot}");
        assert!(plot.contains("over 2 threads") && plot.contains("R&amp;D &lt;cpu>"));
    }
}
