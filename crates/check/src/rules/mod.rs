//! The rules, one file each.

pub mod pages;
