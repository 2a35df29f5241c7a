//! Choosing what the recipe leaves open: by the size of the labels, or by validation within the
//! training documents. How much is tried depends on the job alone, never on the machine.

pub mod first_choice;
pub mod search;
