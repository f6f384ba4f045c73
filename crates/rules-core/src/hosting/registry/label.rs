//! The words that a form shows for a variant or an option.

/// What people call a variant or an option, and a line that explains it.
///
/// ```
/// use rules_core::Registry;
///
/// let registry = Registry::new().with::<backgammon_rules::Position>();
/// let backgammon = registry.games().next().unwrap();
/// let jacoby = backgammon.options.iter().find(|label| label.name == "jacoby").unwrap();
/// assert_eq!((jacoby.title, jacoby.needs), ("Jacoby rule", Some("cube")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Label {
    /// The name in a [`Start`](crate::Start).
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// A sentence or two on what it does.
    pub help: &'static str,
    /// For an option that is a number: its usual values, each with a title.
    pub choices: &'static [(u32, &'static str)],
    /// For an option: the switch that must be on for it to matter.
    pub needs: Option<&'static str>,
}

impl Label {
    /// The label of the variant or option called `name`.
    ///
    /// ```
    /// use rules_core::Label;
    ///
    /// const KOMI: Label = Label::new("komi", "Komi", "The points that the second player is given.")
    ///     .with_choices(&[(0, "None"), (7, "7 points")])
    ///     .with_needs("scoring");
    /// assert_eq!(KOMI.choices[1], (7, "7 points"));
    /// ```
    pub const fn new(name: &'static str, title: &'static str, help: &'static str) -> Self {
        Self { name, title, help, choices: &[], needs: None }
    }

    /// This label with its [`choices`](Self::choices). [`new`](Self::new) has an example.
    #[must_use]
    pub const fn with_choices(mut self, choices: &'static [(u32, &'static str)]) -> Self {
        self.choices = choices;
        self
    }

    /// This label with the switch that it [`needs`](Self::needs). [`new`](Self::new) has an example.
    #[must_use]
    pub const fn with_needs(mut self, switch: &'static str) -> Self {
        self.needs = Some(switch);
        self
    }

    /// A name that has no label is its own title.
    pub(super) fn among(labels: &[Self], name: &'static str) -> Self {
        labels.iter().copied().find(|label| label.name == name).unwrap_or(Self::new(name, name, ""))
    }
}
