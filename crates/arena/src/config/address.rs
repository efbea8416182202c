//! Where a dashboard may listen.

use std::net::{IpAddr, Ipv4Addr};

pub const USUAL_PORT: u16 = 8080;

/// The address that `host` stands for, if that is this machine's loopback.
pub fn loopback(host: &str) -> Option<IpAddr> {
    let named = host.eq_ignore_ascii_case("localhost").then_some(Ipv4Addr::LOCALHOST.into());
    named.or_else(|| host.trim_matches(['[', ']']).parse().ok()).filter(IpAddr::is_loopback)
}
