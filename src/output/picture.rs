//! Grids on nine lines.

use crate::Grid;

/// The form that online judges use.
pub(super) fn spaced(grid: &Grid, bytes: &mut Vec<u8>) {
    for (index, digit) in grid.0.iter().enumerate() {
        bytes.extend([b'0' + digit, if index % 9 == 8 { b'\n' } else { b' ' }]);
    }
}

pub(super) fn boxed(grid: &Grid, bytes: &mut Vec<u8>) {
    const RULE: &[u8] = b"+-------+-------+-------+\n";
    bytes.extend_from_slice(RULE);
    for band in grid.to_ascii().chunks(27) {
        for row in band.chunks(9) {
            for &[a, b, c] in row.as_chunks().0 {
                bytes.extend([b'|', b' ', a, b' ', b, b' ', c, b' ']);
            }
            bytes.extend_from_slice(b"|\n");
        }
        bytes.extend_from_slice(RULE);
    }
}
