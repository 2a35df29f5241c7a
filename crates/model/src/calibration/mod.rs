//! From SVM scores to probabilities, and from those to labels.
//!
//! One logistic model, shared by all labels, weighs the [`inputs`] of a label in a document. Sharing
//! lets a label with three examples profit from all the others. The inputs come from the document's
//! [`evidence`] and the training documents' [`statistics`]. Then [`cutoffs`] say what is predicted.
//! The [`ground`] learns both from held-out training documents.

pub mod calibrator;
pub mod curve;
pub mod cutoffs;
pub mod evidence;
pub mod folds;
pub mod ground;
pub mod inputs;
mod judge;
pub mod lengths;
pub mod logistic;
mod name_matches;
pub mod name_records;
pub mod names;
pub mod rates;
pub mod review_rule;
mod shortening;
pub mod statistics;
pub mod unseen;
