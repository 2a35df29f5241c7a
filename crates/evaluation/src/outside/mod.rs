//! Another model's decisions, from JSON Lines as `lexcat export` prints held-out ones.

mod lines;
mod run;
