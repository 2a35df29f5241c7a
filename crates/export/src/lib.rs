//! Lexcat's predictions and artifacts as text.
