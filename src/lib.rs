//! Lexcat.
