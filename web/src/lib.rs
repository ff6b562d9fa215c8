//! The editor in a page.
