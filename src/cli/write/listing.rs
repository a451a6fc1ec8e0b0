//! The forms of a listing.

use crate::cli::args::Format;

/// Appends solution number `index`, from 0, in one of the text formats.
pub fn append(format: Format, columns: &[u8], index: u128, output: &mut Vec<u8>) {
    match format {
        Format::Board => {
            let (start, width) = (output.len(), columns.len() + 1);
            output.resize(start + columns.len() * width, b'.');
            for (row, &queen) in output[start..].chunks_exact_mut(width).zip(columns) {
                (row[usize::from(queen)], row[width - 1]) = (b'Q', b'\n');
            }
            output.push(b'\n');
        }
        Format::Columns => {
            for (row, &column) in columns.iter().enumerate() {
                output.extend((row > 0).then_some(b' '));
                output.extend((column >= 10).then_some(b'0' + column / 10));
                output.push(b'0' + column % 10);
            }
            output.push(b'\n');
        }
        Format::Json => {
            output.extend(if index == 0 { b"[\n[" } else { b",\n[" });
            for (row, &queen) in columns.iter().enumerate() {
                output.extend((row > 0).then_some(b','));
                output.push(b'"');
                output.extend(
                    (0..columns.len() as u8)
                        .map(|column| if column == queen { b'Q' } else { b'.' }),
                );
                output.push(b'"');
            }
            output.push(b']');
        }
        Format::Svg => unreachable!("a sheet is drawn whole"),
    }
}

/// Appends what follows the last of `printed` solutions.
pub fn finish(format: Format, printed: u128, output: &mut Vec<u8>) {
    match format {
        Format::Board => output.extend(format!("{printed}\n").bytes()),
        Format::Json => output.extend(if printed == 0 { "[]\n" } else { "\n]\n" }.bytes()),
        Format::Columns | Format::Svg => {}
    }
}
