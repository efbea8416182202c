//! Downloads and archives: bytes from outside, within limits.
