//! `engines council`: several engines under one name.

use anyhow::Result;
use serde_json::{Value, json};

use super::print;
use crate::config::{Council, EngineChoice, EngineList, Home, Member, Program};
use crate::game::VoteRule;
use crate::tr;

#[derive(clap::Args)]
#[group(id = "council")]
pub(super) struct Args {
    #[arg(help = tr!("cli-council-name"))]
    name: String,
    #[arg(value_name = "ENGINE[=WEIGHT]", required = true, value_parser = member, help = tr!("cli-council-members"))]
    members: Vec<Member>,
    #[arg(long, value_name = "majority|score", default_value = "majority", value_parser = rule, help = tr!("cli-council-vote"))]
    vote: VoteRule,
}

fn member(text: &str) -> Result<Member, String> {
    let weighed =
        text.rsplit_once('=').and_then(|(engine, weight)| Some((engine, weight.trim().parse().ok()?)));
    let (engine, weight) = weighed.unwrap_or((text, 1));
    let engine = match engine.parse::<EngineChoice>().map_err(|error| error.to_string())? {
        // It is to be found again from any folder.
        EngineChoice::Path(path) => EngineChoice::Path(Program::new(path).path),
        engine => engine,
    };
    Ok(Member { engine, weight })
}

fn rule(text: &str) -> Result<VoteRule, String> {
    VoteRule::ALL
        .into_iter()
        .find(|rule| rule.key().eq_ignore_ascii_case(text))
        .ok_or_else(|| tr!("cli-not-a-vote"))
}

impl Args {
    pub fn run(self, home: &Home) -> Result<EngineList> {
        let council = Council { name: self.name, rule: self.vote, members: self.members };
        Ok(home.update(|list: &mut EngineList| list.put_council(council))?)
    }
}

pub(super) fn show(council: &Council) -> Result<()> {
    print(format!("{}  ({})", council.name, tr!("council-of", rule = council.rule.name())))?;
    for member in &council.members {
        print(format!("  {}={}", member.engine, member.weight))?;
    }
    Ok(())
}

pub(super) fn json(council: &Council) -> Value {
    json!({ "name": council.name, "vote": council.rule.key(), "members": council.members, "profiles": {} })
}
