//! An open file: its history, saving, watching and recovery.
