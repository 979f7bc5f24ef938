use super::*;

const ALPHABETS: [(Symbols, &str); 3] =
    [(Symbols::Digits, "123456789ABCDEFG"), (Symbols::Hex, "0123456789ABCDEF"), (Symbols::Letters, "ABCDEFGHIJKLMNOP")];

/// Each row is the one above, turned by a box's width, and by one more at each band.
fn solved(shape: Shape) -> Vec<u8> {
    let side = shape.side();
    let turn = |row: usize| row * shape.box_columns() + row / shape.box_rows();
    (0..shape.cells()).map(|cell| ((turn(cell / side) + cell) % side + 1) as u8).collect()
}

fn puzzle(shape: Shape) -> Vec<u8> {
    solved(shape).into_iter().enumerate().map(|(cell, digit)| if cell % 7 < 3 { 0 } else { digit }).collect()
}

fn spell(cells: &[u8], alphabet: &str, blank: char) -> String {
    cells.iter().map(|&d| if d == 0 { blank } else { alphabet.as_bytes()[usize::from(d) - 1].into() }).collect()
}

fn read(notation: Notation, text: &str) -> Result<Vec<u8>, ParseError> {
    let mut cells = vec![0; notation.shape.cells()];
    notation.read(text.as_bytes(), &mut cells).map(|()| cells)
}

fn detect(texts: &[&str]) -> Result<Option<(usize, Symbols)>, ParseError> {
    let texts: Vec<&[u8]> = texts.iter().map(|text| text.as_bytes()).collect();
    Ok(Stated::default().detect(&texts)?.map(|notation| (notation.shape.side(), notation.symbols)))
}

fn side(side: usize) -> Shape {
    Shape::with_side(side).unwrap()
}

#[test]
fn every_shape_is_read_and_written_in_every_form() {
    for shape in Shape::all() {
        let cells = puzzle(shape);
        for (symbols, alphabet) in ALPHABETS {
            let (notation, text) = (Notation { symbols, ..Notation::new(shape) }, spell(&cells, alphabet, '.'));
            assert_eq!(notation.to_text(&cells), text);
            let spaced: String = text.chars().flat_map(|symbol| [symbol, ' ']).collect();
            for form in [text.to_lowercase(), text.replace('.', "x"), spaced, text] {
                assert_eq!(read(notation, &form).as_ref(), Ok(&cells), "{form}");
            }
        }
        let list = format!("{:?}", cells.chunks(shape.side()).collect::<Vec<_>>());
        assert_eq!(read(Notation::new(shape), &list).as_ref(), Ok(&cells));
        assert_eq!(detect(&[&list]), Ok(Some((shape.side(), Symbols::Digits))));
    }
}

#[test]
fn faults_name_the_size_that_was_expected() {
    let fault = |size, text: &str| read(Notation::new(side(size)), text).unwrap_err().to_string();
    assert_eq!(fault(6, &"9".repeat(81)), "81 cells, not the 36 of a 6x6 grid");
    assert_eq!(fault(4, "1234....5......."), "'5' at position 9 is not a digit or a blank");
    assert_eq!(fault(4, "123/41234/..../...."), "row 1 has 3 cells, not 4");
    assert_eq!(fault(16, &"17 ".repeat(256)), "cell 1 holds 17, which is no digit of a 16x16 grid");
}

#[test]
fn a_stated_blank_is_read_beside_the_usual_ones() {
    let with = |blank| Notation { blank: Blank::new(blank), ..Notation::new(side(4)) };
    let cells = Ok([1, 0, 0, 2].repeat(4));
    assert_eq!(read(with("+"), &"1+.2".repeat(4)), cells);
    assert_eq!(read(with("-1"), &"1,-1,-1.0,2,".repeat(4)), cells);
}

#[test]
fn symbols_are_found_or_called_ambiguous() {
    let cells = puzzle(side(16));
    for (symbols, alphabet) in ALPHABETS {
        assert_eq!(detect(&[&spell(&cells, alphabet, '.')]), Ok(Some((16, symbols))));
    }
    let no_g = spell(&cells, ALPHABETS[0].1, '.').replace('G', ".");
    assert_eq!(detect(&[&no_g]), Err(ParseError::Ambiguous(Symbols::Digits, Symbols::Hex)));
    assert_eq!(detect(&[&no_g.replace('.', "0")]), Ok(Some((16, Symbols::Digits))));
    assert_eq!(detect(&[&".".repeat(256)]), Ok(Some((16, Symbols::Digits))));
    let hex = spell(&cells, ALPHABETS[1].1, '.');
    assert_eq!(detect(&[&hex, &hex.replacen('F', "G", 1)]), Ok(Some((16, Symbols::Hex))));
}

#[test]
fn most_grids_decide_the_size() {
    let (small, classic) = ("1234".repeat(4), ".".repeat(81));
    assert_eq!(detect(&[&small, &classic, "puzzle"]), Ok(Some((9, Symbols::Digits))));
    assert_eq!(detect(&[&small, &classic, &small]), Ok(Some((4, Symbols::Digits))));
    assert_eq!(detect(&["puzzle", "4111111111111119"]), Ok(None));
    assert_eq!(detect(&[&"A..P1".repeat(125)]), Err(ParseError::OtherSize(25)));
}

#[test]
fn any_changed_digit_of_a_solved_grid_clashes() {
    for shape in Shape::all() {
        let (full, puzzle) = (solved(shape), puzzle(shape));
        assert!(shape.solves(&full, &puzzle) && !shape.is_solved(&puzzle) && shape.clash(&puzzle).is_none());
        for cell in 0..shape.cells() {
            let mut wrong = full.clone();
            wrong[cell] = wrong[cell] % shape.side() as u8 + 1;
            assert!(shape.clash(&wrong).unwrap().contains(&cell) && !shape.is_solved(&wrong));
        }
    }
}

#[test]
fn boxes_that_lie_the_other_way_are_noticed() {
    let (wide, tall) = (side(6), side(6).transposed());
    let grid = solved(tall);
    assert_eq!(better_shape(wide, [&grid[..]].into_iter()), Some(tall));
    assert_eq!(better_shape(tall, [&grid[..]].into_iter()), None);
    assert_eq!(Notation::new(wide).describe_clash(&grid).unwrap(), "the digit 3 is in both r1c3 and r2c1");
}

#[test]
fn pencilmarks_are_read_in_every_form() {
    let forms = [
        "1.3.....9".repeat(81),
        "103000009".repeat(81),
        format!("+---+\n{}", format!("| {}|\n", "139 ".repeat(9)).repeat(9)),
        format!("{:?}", [[[1, 3, 9]; 9]; 9]),
    ];
    for form in &forms {
        let marks: Pencilmarks = form.parse().unwrap();
        assert_eq!((marks.masks(), &marks.to_string()), (&[0b1_0000_0101; 81], &forms[0]));
    }
    assert!(matches!("010000000".repeat(81).parse::<Pencilmarks>(), Err(ParseError::Candidates { position: 1, .. })));
    assert_eq!("139 ".repeat(80).parse::<Pencilmarks>(), Err(ParseError::Length { shape: Shape::CLASSIC, cells: 80 }));
}
