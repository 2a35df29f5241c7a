//! Lexcat's recipes: the settings of every stage.
