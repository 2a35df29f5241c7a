//! The logic behind lexcat's Makefile.
