//! Published perft counts.

use checkers_rules::prelude::*;

const PUBLISHED: [u64; 13] = [
    1,
    7,
    49,
    302,
    1469,
    7361,
    36_768,
    179_740,
    845_931,
    3_963_680,
    18_391_564,
    85_242_128,
    388_623_673,
];

#[test]
fn perft_matches_the_published_counts() {
    for (depth, &count) in (0..10).zip(&PUBLISHED) {
        assert_eq!(Position::default().perft(depth), count);
    }
}

#[test]
#[ignore = "deep: run with --release"]
fn perft_matches_the_published_counts_to_depth_12() {
    for (depth, count) in (0..).zip(PUBLISHED) {
        assert_eq!(Position::default().perft(depth), count);
    }
}
