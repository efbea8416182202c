//! What matches rest on: the statistics, and the built-in openings.

mod openings;
mod shared_data;
