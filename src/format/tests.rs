use std::io::Write;

use base64::Engine;
use itertools::Itertools;

use super::*;
use crate::slide::{Goal, Obstruction, Square, Symbol, Target};

pub(super) const BOARD: &str = include_str!("../../tests/formats/board-1.ron");
pub(super) const GLOBE: &str = include_str!("../../tests/formats/globe-1.ron");
pub(super) const MARBLE: &str = include_str!("../../tests/formats/globe.mb");
pub(super) const GRID: &str = include_str!("../../tests/formats/grid.txt");

pub(super) fn read(text: &str) -> Puzzle {
    parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn layout(text: &str) -> crate::slide::Layout {
    read(text).draft().sketch.try_into().unwrap()
}

pub(super) fn wrap_dump(stream: &[u8], stated_length: usize) -> String {
    let mut packed = flate2::write::ZlibEncoder::new(
        (stated_length as u32).to_be_bytes().to_vec(),
        flate2::Compression::fast(),
    );
    packed.write_all(stream).unwrap();
    let text = base64::engine::general_purpose::STANDARD.encode(packed.finish().unwrap());
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    let checksum = crc.sum();
    format!("!DriftingDroids_game!{checksum:08X}!{text}!")
}

/// 3 × 2, with tokens on squares 0 and 3, a wall east of square 0, square 5 walled in, and a goal
/// for the second token on square 2.
pub(super) fn dump_stream() -> Vec<u8> {
    let numbers = |numbers: &[u32]| {
        numbers
            .iter()
            .flat_map(|own| own.to_be_bytes())
            .collect_vec()
    };
    let planes = [
        [1, 1, 1, 0, 0, 1],
        [1, 0, 1, 0, 1, 1],
        [0, 0, 1, 1, 1, 1],
        [1, 1, 0, 1, 0, 1],
    ]
    .concat();
    [
        vec![0],
        numbers(&[3, 2]),
        vec![2],
        numbers(&[0, 3, 0]),
        planes,
        numbers(&[1, 1]),
        vec![0, 0],
        numbers(&[2]),
        vec![1, 0, 1],
    ]
    .concat()
}

pub(super) fn dump() -> String {
    wrap_dump(&dump_stream(), dump_stream().len())
}

#[test]
fn the_frozen_sample_of_version_2_opens_whole() {
    let text = include_str!("../../tests/formats/board-2.ron").replace("\r\n", "\n");
    let board = layout(&text);
    assert_eq!(
        (board.width(), board.tokens.len(), board.goal),
        (1100, 10, Goal::Only(1))
    );
    assert!(board.rules.must_turn && board.rules.targets_stop);
    let symbols = board.targets.iter().map(|target| target.symbol);
    assert!(symbols.eq([Some(Symbol::Triangle), None, Some(Symbol::Vortex)]));
    assert_eq!(
        write(&read(&text), Format::Ron).unwrap(),
        text.replace("version: 2", "version: 3")
    );
}

#[test]
fn an_error_quotes_little_of_a_huge_file() {
    let huge = "x".repeat(1 << 20);
    for text in [
        format!("Slide({huge}: 1)"),
        format!("Slide(goal: {huge})"),
        format!("4\nR 1 1\nG 2 2\n{huge} 1 1"),
    ] {
        assert!(parse(text.as_bytes()).unwrap_err().to_string().len() < 1000);
    }
    assert!(
        parse(&vec![1; 1 << 16])
            .unwrap_err()
            .to_string()
            .contains("binary")
    );
}

#[test]
fn the_frozen_samples_open_whole() {
    let puzzle = read(BOARD);
    let board = layout(BOARD);
    assert_eq!(puzzle.name(), "Sample \"one\"");
    assert_eq!(puzzle.notes(), "Two lines.\nÉté");
    assert_eq!((board.width(), board.height()), (5, 4));
    assert_eq!(board.goal, Goal::All);
    let obstructions = [
        Obstruction::Obstacle(Square::new(3, 0)),
        Obstruction::SouthWall(Square::new(0, 1)),
        Obstruction::EastWall(Square::new(2, 3)),
    ];
    assert!(board.obstructions().eq(obstructions));
    assert_eq!(board.tokens, [Square::new(2, 2), Square::new(0, 3)]);
    assert_eq!(
        board.targets,
        [
            Target::new(Square::new(0, 2), Some(1)),
            Target::new(Square::new(4, 0), None)
        ]
    );

    let turn = ["eq-".parse().unwrap()];
    assert!(read(GLOBE).is_solved_by(&turn) && read(GLOBE).name() == "Sample globe");
    assert_eq!(read(MARBLE).body, read(GLOBE).body);
    assert_eq!(
        (layout(GRID).tokens, layout(GRID).targets[0].at),
        (
            vec![Square::new(0, 0), Square::new(3, 2)],
            Square::new(2, 1)
        )
    );
    let formats = [Format::Ron, Format::Ron, Format::Marble, Format::Grid];
    for (text, format) in [BOARD, GLOBE, MARBLE, GRID].into_iter().zip(formats) {
        let written = write(&read(text), format).unwrap();
        assert_eq!(
            written,
            text.replace("\r\n", "\n")
                .replace("version: 1", "version: 3")
        );
    }
}

#[test]
fn a_dump_gives_its_walls_its_obstacles_and_its_active_goal() {
    let board = layout(&dump());
    assert!(board.obstructions().eq([
        Obstruction::EastWall(Square::new(0, 0)),
        Obstruction::Obstacle(Square::new(2, 1))
    ]));
    assert_eq!(board.tokens, [Square::new(0, 0), Square::new(0, 1)]);
    assert_eq!(board.targets.len(), 2);
    let active = board.active_targets()[0];
    assert_eq!((active.at, active.owner), (Square::new(2, 0), Some(1)));
}

#[test]
fn every_bundled_file_loads_and_has_a_name() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"))
        .unwrap()
        .count();
    assert_eq!(
        bundled::PUZZLES
            .iter()
            .filter(|(_, puzzle)| !puzzle.name().is_empty())
            .count(),
        files
    );
}

#[test]
fn an_untidy_file_gives_the_same_puzzle_as_a_clean_one() {
    for clean in [BOARD, GLOBE, MARBLE, GRID, &dump()] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            let marked = format!("\u{feff}{clean}");
            marked.encode_utf16().flat_map(bytes).collect_vec()
        };
        let texts = [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n"),
            format!("Week 3 puzzle\n{clean}"),
            format!("# My notes\n{clean}\n\x1a"),
        ];
        for untidy in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let shown = String::from_utf8_lossy(&untidy);
            assert_eq!(parse(&untidy), Ok(read(clean)), "{shown}");
        }
    }
    let same = |untidy: String, clean: &str| assert_eq!(read(&untidy), read(clean));
    let shouted = MARBLE.replace("Tile", "TILE ").replace("Exact", "exact");
    same(shouted.replace(",", " , "), MARBLE);
    let other_north = MARBLE.replace("(0,0)", "(0,270)");
    same(other_north.replace("(180,180)", "(180,0)"), MARBLE);
    same(GRID.to_lowercase().replace('.', " . "), GRID);
    same(format!("Food\n{GRID}"), GRID);
    same("A, *\n#, B".to_owned(), "A*\n#B");
    same(
        BOARD
            .replace("(0, 1, South)", "(0, 2, north)")
            .replace("Some(1)", "1")
            .replace("width", "Width"),
        BOARD,
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_its_cause() {
    let cases = [
        (
            BOARD.replace("version: 1", "version: 99, colour: 3"),
            Some(2),
            "install a newer",
        ),
        (BOARD.replace("obstacles", "obstacle"), Some(7), "obstacle"),
        (
            BOARD.replace("width: 5", "width: 4097"),
            Some(5),
            "1 to 4096",
        ),
        (
            BOARD.replace("(0, 3)]", "(5, 3)]"),
            Some(9),
            "outside the board",
        ),
        (
            BOARD.replace("(0, 3)]", "(3, 0)]"),
            Some(9),
            "on an obstacle",
        ),
        (BOARD.replace("(0, 3)]", "(2, 2)]"), Some(9), "same square"),
        (
            BOARD.replace("Some(1)", "Some(2)"),
            Some(10),
            "no such token",
        ),
        (
            BOARD[..BOARD.find("tokens").unwrap() + 12].to_owned(),
            Some(9),
            "ends too soon",
        ),
        (
            MARBLE.replacen("(30,0),", "(45,0),", 1),
            Some(3),
            "latitude 45",
        ),
        (
            MARBLE.replacen("(30,0),", "(30,30),", 1),
            Some(3),
            "no ring",
        ),
        (
            MARBLE.replacen("(30,0),", "(0,0),", 1),
            Some(3),
            "line 2 is already at",
        ),
        (
            MARBLE.replacen("Tile(30-0", "Tlie(30-0", 1),
            Some(3),
            "expected a tile",
        ),
        (
            MARBLE.lines().take(30).collect::<Vec<_>>().join("\n"),
            Some(30),
            "29 of the 30",
        ),
        (GRID.replace(".*.", ".*"), Some(2), "is 3 wide"),
        ("oooo\nA.*.\n...#".to_owned(), Some(1), "`o` is no square"),
        ("A.*.\n...#\n0100".to_owned(), Some(3), "`0` is no square"),
        ("A,,*,\n,#,,B".to_owned(), Some(1), "left blank"),
        ("A\t\t*\n#\t\tB".to_owned(), Some(1), "left blank"),
        ("####\n#A *#".to_owned(), Some(2), "left blank"),
        (BOARD.replace("Some(1)", "B"), Some(10), "A is 0"),
        (
            "Slide(width: 2, height: 1, tokens: [(0, 0)],\ntargets: [(1, 0)])".to_owned(),
            Some(2),
            "(at: (2, 3))",
        ),
        (
            "A....\n#ooo#\n....*".to_owned(),
            Some(2),
            "`o` is no square",
        ),
        ("A..*\n....\n_#__".to_owned(), Some(3), "`_` is no square"),
        ("# b c\nA.*".to_owned(), Some(1), "a row or a comment"),
        (GRID.replace('B', "A"), Some(3), "already on line 1"),
        (GRID.replace('*', "."), Some(1), "no target"),
        (dump().replacen("AAAA", "AAAB", 1), Some(1), "checksum"),
        (wrap_dump(&[0; 64], 3 << 30), Some(1), "too large"),
        (
            wrap_dump(&dump_stream()[..30], 30),
            Some(1),
            "ends too soon",
        ),
        ("\u{1}\u{2}".to_owned(), Some(1), "binary"),
        (" \n".to_owned(), None, "empty"),
        ("Dear reader".to_owned(), None, "not a recognised puzzle"),
    ];
    for (text, line, cause) in cases {
        let error = parse(text.as_bytes()).expect_err(cause);
        assert!(
            error.line() == line && error.to_string().contains(cause),
            "wanted {line:?} and {cause}, got {error}"
        );
    }
}

#[test]
fn a_folder_a_device_and_a_huge_file_are_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.ron");
    let file = std::fs::File::create(&huge).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    let refusal = |path: &Path| super::read(path).unwrap_err().to_string();
    let expected = format!("{}: it is too large: the limit is 64 MiB", huge.display());
    assert_eq!(refusal(&huge), expected);
    assert!(refusal(folder.path()).contains("a folder"));
    assert!(!cfg!(unix) || refusal("/dev/zero".as_ref()).contains("a device"));
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    let formats = [Format::Grid, Format::Marble, Format::Grid];
    for (text, format) in [BOARD, BOARD, GLOBE].into_iter().zip(formats) {
        let error = write(&read(text), format).unwrap_err();
        assert!(error.to_string().contains("use .ron"));
    }
}

#[test]
fn the_frozen_map_opens_whole_and_a_broken_one_names_its_fault() {
    let text = include_str!("../../tests/formats/map-3.ron").replace("\r\n", "\n");
    assert_eq!(write(&read(&text), Format::Ron).unwrap(), text);
    assert_eq!(
        read(&text)
            .solve(&crate::puzzle::Request::default())
            .unwrap()
            .cost(),
        Some(3.3)
    );
    for (sound, broken, expected) in [
        (
            "to: \"Bridge\"",
            "to: \"Brige\"",
            "line 12: `Brige` in `roads` is not one of the places",
        ),
        (
            "cost: 2.2",
            "cost: inf",
            "line 13: the road from Bridge to East gate must have a finite cost",
        ),
        (
            "cost: 2.2",
            "cost: -2.2",
            "line 13: the cost of the road from Bridge to East gate",
        ),
        (
            "estimate: 0.5",
            "estimate: -1",
            "line 7: the estimate of `Bridge`",
        ),
        (
            "places: [",
            "places: [(name: \"bridge\"),",
            "line 7: two places are called Bridge",
        ),
    ] {
        let error = parse(text.replace(sound, broken).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let bare = read(
        r#"map(places: [(name: "a"), (name: "b"), (name: "c")], roads: [(from: "A", to: "b")], start: "a", goals: ["b"])"#,
    );
    let places = crate::map::MapSketch::try_from(bare.draft().sketch)
        .unwrap()
        .places;
    assert!(places.iter().enumerate().all(|(number, place)| {
        places[..number]
            .iter()
            .all(|other| other.at.distance(place.at) > 5.0)
    }));
}

#[test]
fn a_text_is_a_grid_only_if_the_grid_is_its_substance() {
    let notes = "and a line of notes\n".repeat(12);
    for text in ["A*\nbegins an essay", &format!("{notes}A.*")] {
        let error = super::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("the rest of the text"), "{text}: {error}");
    }
    let grid = "A...\n..#.\n....\n...*\n";
    assert_eq!(read(&format!("Week 3\n{grid}{notes}")), read(grid));
    assert_eq!(read("// a comment\nA*"), read("A*"));
}
