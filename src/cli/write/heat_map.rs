//! Tables of numbers as an SVG, in the perceptually even scale viridis.

use super::marks::{self, SQUARE};
use crate::cli::board::Described;
use colorous::VIRIDIS;
use nqueens::Square;

/// In pixels. A digit's width is a generous guess, because the font is the viewer's.
const MARGIN: usize = 32;
const TOP: usize = 56;
const BOTTOM: usize = 64;
const DIGIT: usize = 7;
const TITLE_LETTER: usize = 8;
const LEAST_CELL: usize = 28;
const LEAST_GRID: usize = 320;
const WIDEST_GRID: usize = 1200;
const LEGEND_STOPS: usize = 32;

/// Counts from the least to the most.
struct Scale(u128, u128);

impl Scale {
    fn place(&self, count: u128) -> f64 {
        (count - self.0) as f64 / (self.1 - self.0).max(1) as f64
    }
}

pub struct Map<'a> {
    pub title: String,
    /// What its numbers count.
    pub unit: &'static str,
    /// Row by row. A cell without a number stays blank.
    pub cells: Vec<Vec<Option<u128>>>,
    /// The label of the first row, if the rows have labels, and that of the first column.
    pub top_row: Option<usize>,
    pub left_column: usize,
    /// If the cells are its squares, its fixed queens and blocked squares are marked.
    pub board: Option<&'a Described>,
}

/// The maps one below the other, with cells of one size.
pub fn sheet(maps: &[Map]) -> String {
    let cell = maps.iter().map(Map::cell).max().unwrap_or(LEAST_CELL);
    let inner = |map: &Map| (map.columns() * cell).max(TITLE_LETTER * map.title.len());
    let inner = maps.iter().map(inner).fold(LEAST_GRID, usize::max);
    let mut body = String::new();
    let mut height = 0;
    for (index, map) in maps.iter().enumerate() {
        let bottom = height + TOP + map.cells.len() * cell;
        let middle = MARGIN + inner / 2;
        let (title, y) = (&map.title, height + 24);
        body += &format!("<text x=\"{middle}\" y=\"{y}\" font-size=\"14\">{title}</text>\n");
        let indent = (inner - map.columns() * cell) / 2;
        let grid = map.grid(height + TOP, cell);
        body += &format!("<g transform=\"translate({indent} 0)\">\n{grid}</g>\n");
        body += &legend(map, index, bottom + 16, inner);
        height = bottom + BOTTOM;
    }
    let width = inner + 2 * MARGIN;
    // Its own background keeps the labels legible on a dark page.
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11" text-anchor="middle" fill="#333">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##,
        maps[0].title
    )
}

fn number(x: usize, y: usize, fill: &str, number: impl std::fmt::Display) -> String {
    let baseline = y + 4;
    format!("<text x=\"{x}\" y=\"{baseline}\" fill=\"{fill}\">{number}</text>\n")
}

impl Map<'_> {
    fn columns(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    /// Each cell that has a number: its row and column in the map, its labels, and that number.
    fn filled(&self) -> impl Iterator<Item = (Square, Square, u128)> + Clone {
        let columns = self.columns();
        let cells = self.cells.iter().flatten().enumerate();
        cells.filter_map(move |(index, &count)| {
            let place = Square::new(index / columns, index % columns);
            let row = self.top_row.unwrap_or(0) + place.row;
            Some((
                place,
                Square::new(row, self.left_column + place.column),
                count?,
            ))
        })
    }

    /// The board, if it has a fixed queen or a block on this square.
    fn marking(&self, square: Square) -> Option<&Described> {
        (self.board).filter(|it| it.queens.contains(&square) || it.blocked.contains(&square))
    }

    /// The counts of marked squares go without saying, and would squeeze the scale of the others.
    fn scale(&self) -> Scale {
        let unmarked = self.filled().filter(|cell| self.marking(cell.1).is_none());
        let counts = unmarked.map(|cell| cell.2);
        Scale(counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0))
    }

    /// The width of a cell that shows its number, if so many of those fit.
    fn numbered_cell(&self) -> Option<usize> {
        let width = DIGIT * self.scale().1.to_string().len() + 8;
        (self.columns() * width <= WIDEST_GRID).then_some(width)
    }

    fn cell(&self) -> usize {
        let least = LEAST_CELL.max(LEAST_GRID / self.columns().max(8));
        least.max(self.numbered_cell().unwrap_or(0))
    }

    fn grid(&self, top: usize, cell: usize) -> String {
        let mut svg = String::new();
        if self.board.is_some_and(|board| !board.queens.is_empty()) {
            svg += &format!("<defs>{}</defs>\n", marks::queen_shape());
        }
        for column in 0..self.columns() {
            let x = MARGIN + column * cell + cell / 2;
            svg += &number(x, top - 10, "#666", self.left_column + column);
        }
        for (row, label) in (0..self.cells.len()).zip(self.top_row.into_iter().flat_map(|it| it..))
        {
            svg += &number(MARGIN / 2, top + row * cell + cell / 2, "#666", label);
        }
        let scale = self.scale();
        let has_numbers = self.numbered_cell().is_some();
        for (place, square, count) in self.filled() {
            let x = MARGIN + place.column * cell;
            let y = top + place.row * cell;
            if let Some(board) = self.marking(square) {
                svg += &mark(board, square, count, [x, y], cell);
                continue;
            }
            let name = match self.top_row {
                Some(_) => square.to_string(),
                None => square.column.to_string(),
            };
            let heat = scale.place(count);
            svg += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{cell}\" height=\"{cell}\" fill=\"#{:x}\"><title>{name}: {count}</title></rect>\n",
                VIRIDIS.eval_continuous(heat)
            );
            if has_numbers {
                // Below this point of viridis, white has the better contrast.
                let fill = if heat < 0.43 { "#fff" } else { "#000" };
                svg += &number(x + cell / 2, y + cell / 2, fill, count);
            }
        }
        svg
    }
}

/// A fixed queen or a blocked square as a sheet has it, in a `cell` of so many pixels.
fn mark(board: &Described, square: Square, count: u128, [x, y]: [usize; 2], cell: usize) -> String {
    let origin = Square::new(0, 0);
    let (name, shapes) = match board.queens.contains(&square) {
        true => (
            "fixed",
            marks::grounds(&[origin], &[]) + &marks::queen(origin, true),
        ),
        false => ("blocked", marks::grounds(&[], &[origin])),
    };
    let zoom = cell as f64 / SQUARE as f64;
    format!(
        "<g transform=\"translate({x} {y}) scale({zoom:.4})\"><title>{square}: {count} ({name})</title>{shapes}</g>\n"
    )
}

fn legend(map: &Map, index: usize, y: usize, width: usize) -> String {
    let Scale(least, most) = map.scale();
    let unit = map.unit;
    let stop = |index: usize| {
        let offset = index as f64 / LEGEND_STOPS as f64;
        let colour = VIRIDIS.eval_continuous(if most > least { offset } else { 0.0 });
        format!(r##"<stop offset="{offset}" stop-color="#{colour:x}"/>"##)
    };
    let (stops, right, below): (String, _, _) = (
        (0..=LEGEND_STOPS).map(stop).collect(),
        MARGIN + width,
        y + 28,
    );
    format!(
        r#"<linearGradient id="scale{index}">{stops}</linearGradient>
<rect x="{MARGIN}" y="{y}" width="{width}" height="12" fill="url(#scale{index})"/>
<text x="{MARGIN}" y="{below}" text-anchor="start">{least}</text>
<text x="{}" y="{below}">{unit}</text>
<text x="{right}" y="{below}" text-anchor="end">{most}</text>
"#,
        MARGIN + width / 2
    )
}
