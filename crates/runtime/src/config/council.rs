//! Several engines that share one seat (合議).

use komadai_core::game::VoteRule;
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use super::{ConfigError, EngineChoice, EngineList, Launch, Program};

/// Its members are named while it is stored, and are launches when it is about to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Council<E = EngineChoice> {
    pub name: String,
    pub rule: VoteRule,
    pub members: Vec<Member<E>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member<E = EngineChoice> {
    pub engine: E,
    pub weight: u32,
}

impl Council {
    pub const MOST_MEMBERS: usize = 16;
    pub const MOST_WEIGHT: u32 = 100;

    /// Whether the registered `engine` sits in it: with `profile`, if one is given.
    pub(super) fn seats(&self, engine: &str, profile: Option<&str>) -> bool {
        self.members.iter().any(|member| member.is(engine, profile))
    }
}

impl Member {
    pub(super) fn is(&self, engine: &str, profile: Option<&str>) -> bool {
        let EngineChoice::Registered { name, profile: own } = &self.engine else { return false };
        let has = |profile: &str| own.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(profile));
        name.eq_ignore_ascii_case(engine) && profile.is_none_or(has)
    }
}

impl EngineList {
    pub fn council(&self, name: &str) -> Option<&Council> {
        self.council_index(name).map(|index| &self.councils[index])
    }

    pub(super) fn council_index(&self, name: &str) -> Option<usize> {
        self.councils.iter().position(|council| council.name.eq_ignore_ascii_case(name))
    }

    /// Stores `council`, in place of any other of its name.
    pub fn put_council(&mut self, mut council: Council) -> Result<(), ConfigError> {
        let index = self.council_index(council.name.trim());
        council.name = match index {
            Some(index) => self.councils[index].name.clone(),
            None => self.check_name(&council.name)?,
        };
        self.resolve_council(&council)?;
        match index {
            Some(index) => self.councils[index] = council,
            None => self.councils.push(council),
        }
        Ok(())
    }

    pub(super) fn resolve_council(&self, council: &Council) -> Result<Launch, ConfigError> {
        let refuse = |cause| ConfigError::BadCouncil { name: council.name.clone(), cause };
        if !(1..=Council::MOST_MEMBERS).contains(&council.members.len()) {
            return Err(refuse(tr!("council-size", most = Council::MOST_MEMBERS)));
        }
        let resolve_member = |&Member { ref engine, weight }| match engine {
            _ if !(1..=Council::MOST_WEIGHT).contains(&weight) => {
                Err(tr!("council-weight", most = Council::MOST_WEIGHT))
            }
            EngineChoice::Registered { name, .. } if self.council(name).is_some() => {
                Err(tr!("council-nested", name = name))
            }
            _ => Ok(Member { engine: self.resolve(engine).map_err(|error| error.to_string())?, weight }),
        };
        let members: Vec<Member<Launch>> =
            council.members.iter().map(resolve_member).collect::<Result<_, _>>().map_err(refuse)?;
        // A member that does not start must be given up before the council is.
        let wait = members
            .iter()
            .map(|member| member.engine.program.wait)
            .max()
            .unwrap_or_default()
            .saturating_mul(3);
        let name = council.name.clone();
        let rule = council.rule;
        Ok(Launch {
            name: name.clone(),
            council: Some(Council { name, rule, members }),
            ..Program { wait, ..Program::default() }.into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::EngineEntry;
    use komadai_core::usi::Identity;

    fn council(name: &str, members: &[&str]) -> Council {
        let members =
            members.iter().map(|text| Member { engine: text.parse().unwrap(), weight: 1 }).collect();
        Council { name: name.into(), rule: VoteRule::Majority, members }
    }

    #[test]
    fn a_council_shares_the_engines_names_and_follows_its_members() {
        let mut list = EngineList::default();
        list.add(EngineEntry::new(Program::new("a"), Identity::default()));
        list.put_council(council("Akara", &["a", "builtin:3"])).unwrap();
        for refused in
            [council("A", &["a"]), council("b", &[]), council("b", &["akara"]), council("b", &["a:gone"])]
        {
            assert!(list.put_council(refused).is_err());
        }
        assert!(list.rename("a", "AKARA").is_err() && list.remove("a").is_err());

        list.rename("a", "b").unwrap();

        let members = list.resolve(&"akara".parse().unwrap()).unwrap().council.unwrap().members;
        assert_eq!(members[0].engine.name, "b");
        list.remove("Akara").and_then(|()| list.remove("b")).unwrap();
    }

    #[test]
    fn a_members_profile_is_followed_when_renamed_and_cannot_be_deleted() {
        let mut list = EngineList::default();
        list.add(EngineEntry::new(Program::new("a"), Identity::default()));
        for profile in ["fast", "spare"] {
            list.get_mut("a").unwrap().create_profile(profile, Default::default()).unwrap();
        }
        list.put_council(council("Akara", &["a:fast"])).unwrap();

        list.rename_profile("a", "FAST", " quick").unwrap();

        assert_eq!(list.councils[0].members[0].engine.to_string(), "a:quick");
        assert!(matches!(list.delete_profile("a", "quick"), Err(ConfigError::InCouncil { .. })));
        assert_eq!(list.delete_profile("a", "spare"), Ok(()));
        assert!(matches!(list.get("akara"), Err(ConfigError::BadCouncil { .. })));
    }
}
