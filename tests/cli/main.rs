//! Tests that drive the real binaries in scratch folders.

mod annotate;
mod browser;
mod comparisons;
mod dates;
mod decisions;
mod fetch;
mod formats;
mod ingest;
mod install;
mod limits;
mod make;
mod manual;
mod outputs;
mod predict;
mod privacy;
mod real_data;
mod reproducible;
mod review;
mod sections;
mod slurm;
mod stored;
mod study;
mod support;
mod survival;
mod taggers;
mod train;
