//! The pieces in hand in crazyhouse.

use core::fmt;

use crate::Role;

/// The roles that can be in a pocket, in the order of FEN.
pub(crate) const POCKET_ROLES: [Role; 5] =
    [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The pieces that one side may drop in crazyhouse. The default is empty.
///
/// ```
/// use chess_rules::Role;
/// use chess_rules::variant::Pocket;
///
/// let pocket = Pocket::default().with(Role::Knight, 1).with(Role::Pawn, 2);
/// assert_eq!(pocket.count(Role::Pawn), 2);
/// assert_eq!(pocket.len(), 3);
/// assert!(pocket.roles().eq([Role::Pawn, Role::Pawn, Role::Knight]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "Hand", alias = "Reserve")]
pub struct Pocket(pub(super) u64);

// Each role's count is a byte of the word.
impl Pocket {
    #[inline(always)]
    const fn shift(role: Role) -> usize {
        8 * role.index()
    }

    /// How many pieces of this role it holds.
    #[inline]
    pub const fn count(self, role: Role) -> u8 {
        (self.0 >> Self::shift(role)) as u8
    }

    /// This pocket with `count` pieces of this role. No position accepts a king in a pocket.
    #[inline]
    #[must_use]
    pub const fn with(self, role: Role, count: u8) -> Self {
        let others = self.0 & !(0xff << Self::shift(role));
        Self(others | ((count as u64) << Self::shift(role)))
    }

    /// How many pieces it holds.
    pub fn len(self) -> usize {
        Role::ALL.into_iter().map(|role| usize::from(self.count(role))).sum()
    }

    /// Whether it holds nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The role of each piece, from the pawns to the queens.
    pub fn roles(self) -> impl Iterator<Item = Role> + Clone {
        let copies = move |role| core::iter::repeat_n(role, self.count(role).into());
        Role::ALL.into_iter().flat_map(copies)
    }

    #[inline(always)]
    pub(super) const fn add(&mut self, role: Role) {
        self.0 += 1 << Self::shift(role);
    }

    #[inline(always)]
    pub(super) const fn remove(&mut self, role: Role) {
        self.0 -= 1 << Self::shift(role);
    }
}

impl fmt::Debug for Pocket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.roles()).finish()
    }
}
