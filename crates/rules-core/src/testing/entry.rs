//! The checks of move entry and symmetries.
