//! Published perft counts, in which the routes of one capture count once.
//!
//! They are those that the tests of Rein Halbersma's dctl collect from the FMJD and shashki forums and
//! from Ed Gilbert's Italian tables. The Turkish ones are from the kish crate.

use draughts_rules::prelude::*;

/// A variant's start or another position, and its counts from depth 1.
const PUBLISHED: &[(&str, &[u64])] = &[
    (
        "W:W17,18,20,22-24,26,27,30:B1,3,5,6,9,11,14-16 italian",
        &[5, 13, 42, 107, 360, 1099, 3736, 12_495, 43_686],
    ),
    (
        "B:WK6,17,20-22,30:B1,3,5,9,25,28 italian",
        &[6, 47, 271, 1916, 10_810, 73_137, 389_809, 2_469_050, 12_803_372],
    ),
    (
        "W:W8,9,K12,17,20,K27,K28:B4,K11,K13,14,K19,21,24 italian",
        &[13, 112, 828, 6756, 46_241, 368_908, 2_468_110, 19_914_763],
    ),
    (
        "B:W6,9-11,20-23,30,K31,33,37,41-44,46:BK17,K24",
        &[14, 55, 1168, 5432, 87_195, 629_010, 9_041_010, 86_724_219],
    ),
    (
        "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26",
        &[
            6, 12, 30, 73, 215, 590, 1944, 6269, 22_369, 88_050, 377_436, 1_910_989, 9_872_645,
            58_360_286,
        ],
    ),
    (
        "W:WK31-50:BK1-20",
        &[17, 79, 352, 1399, 7062, 37_589, 217_575, 1_333_217, 8_558_321, 58_381_162],
    ),
    ("W:W6-10:B41-45", &[9, 81, 795, 7578, 86_351, 936_311, 11_448_262, 138_362_698]),
    (
        "brazilian",
        &[7, 49, 302, 1469, 7473, 37_628, 187_302, 907_830, 4_431_766, 21_560_022, 105_491_257],
    ),
    (
        "pool",
        &[7, 49, 302, 1469, 7482, 37_986, 190_146, 929_896, 4_570_534, 22_435_955, 110_833_952],
    ),
    (
        "russian",
        &[7, 49, 302, 1469, 7482, 37_986, 190_146, 929_899, 4_570_586, 22_444_032, 110_917_189],
    ),
    (
        "spanish",
        &[7, 49, 302, 1469, 7361, 36_473, 177_532, 828_783, 3_860_866, 17_743_464, 81_383_200],
    ),
    (
        "italian",
        &[7, 49, 302, 1469, 7361, 36_473, 177_532, 828_783, 3_860_875, 17_761_384, 81_647_058],
    ),
    ("canadian", &[11, 121, 1222, 10_053, 79_049, 584_100, 4_369_366, 31_839_056, 237_209_258]),
    ("frisian", &[9, 81, 658, 3874, 21_265, 102_431, 540_126, 2_825_779, 15_605_069, 85_817_725]),
    ("turkish", &[8, 64, 708, 7538, 85_090, 931_312, 10_782_308, 123_285_642]),
    (
        "international",
        &[9, 81, 658, 4265, 27_117, 167_140, 1_049_442, 6_483_961, 41_022_423, 258_895_763],
    ),
];

fn check_counts_up_to(most: u64) {
    for &(text, counts) in PUBLISHED {
        let position =
            <Position as Notation>::variant(text).unwrap_or_else(|| text.parse().unwrap());
        for (depth, &count) in (1..).zip(counts).take_while(|&(_, &count)| count <= most) {
            assert_eq!(position.perft(depth), count, "{text} at depth {depth}");
        }
    }
}

#[test]
fn perft_matches_the_published_counts() {
    check_counts_up_to(1_500_000);
}

#[test]
#[ignore = "deep: run with --release"]
fn perft_matches_the_published_counts_up_to_300_million() {
    check_counts_up_to(300_000_000);
}
