//! The classic faults of a chess move generator.

macro_rules! faults {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Bug {
            $($name,)*
        }

        pub(crate) const BUGS: &[Bug] = &[$(Bug::$name,)*];
    };
}

faults! {
    CastlesOutOfCheck,
    CastlesThroughCheck,
    CastlesIntoCheck,
    CastlesPastKnight,
    CastlingNeedsSafeRook,
    CastlingNeedsSafeB1,
    CastlingIgnoresPawns,
    CastlingIgnoresKing,
    BlackCannotCastleLong,
    CastlingLeavesRook,
    RookMoveCastles,
    RightsSurviveKingMove,
    RightsSurviveRookMove,
    RightsSurviveRookCapture,
    RightsSurviveCaptureByPromotion,
    RightsSurviveCaptureByKing,
    RookTakesRookLosesOneRight,
    RookMoveLosesBothRights,
    AnyRookOnFileLosesRight,
    NoEnPassant,
    EnPassantFromOneSide,
    EnPassantWraps,
    EnPassantIgnoresRankPin,
    EnPassantIgnoresEveryPin,
    NoEnPassantInCheck,
    NoEnPassantAlongPin,
    EnPassantLeavesPawn,
    EnPassantNeverExpires,
    EnPassantOutlastsCastling,
    EnPassantAfterRookMove,
    AnyPieceTakesEnPassant,
    FenLosesEnPassant,
    PinnedKnightMoves,
    PinnedPieceIsFrozen,
    PinnedPawnPromotes,
    KingRetreatsAlongCheck,
    KingTakesDefendedPiece,
    KingsTouch,
    DoubleCheckIsSingle,
    DoubleStepCannotBlock,
    PromotionCannotBlock,
    OnlyQueens,
    NoUnderpromotionByCapture,
    AlwaysBecomesQueen,
    DoubleStepJumps,
    PawnCaptureWraps,
    ListHolds128,
    UndoForgetsRights,
    UndoForgetsEnPassantSquare,
    UndoMisplacesEnPassantPawn,
    UndoKeepsPromotedPiece,
    UndoLosesVictimOfPromotion,
    UndoLeavesCastledRook,
    HashIgnoresEnPassant,
    HashIgnoresRights,
}
