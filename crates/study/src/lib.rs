//! Lexcat's studies: many conditions on shared splits.
