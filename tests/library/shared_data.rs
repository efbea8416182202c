//! The names, beside the labels that another program gave to amateurs' games.

use std::path::PathBuf;

use komadai::library::naming::Names;
use komadai::shogi::Color;
use serde_json::Value;

use crate::game;

/// Each family's title, our names for it, and the labels for it.
const FAMILIES: [(&str, &[&str], &[&str]); 13] = [
    ("static", &["居飛車"], &["居飛車"]),
    ("ranging", &["振り飛車"], &["振り飛車"]),
    ("file 5", &["中飛車"], &["中飛車"]),
    ("file 6", &["四間飛車"], &["四間飛車"]),
    ("file 7", &["三間飛車"], &["三間飛車"]),
    ("file 8", &["向かい飛車"], &["向かい飛車"]),
    ("bishop exchange", &["角換わり"], &["角換わり"]),
    (
        "Mino",
        &["片美濃", "本美濃", "高美濃", "ダイヤモンド美濃", "木村美濃", "銀冠"],
        &["片美濃囲い", "美濃囲い", "高美濃囲い", "ダイヤモンド美濃", "木村美濃", "銀冠"],
    ),
    (
        "Anaguma",
        &["振り飛車穴熊", "居飛車穴熊", "松尾流穴熊", "銀冠穴熊"],
        &["穴熊", "銀冠穴熊", "振り飛車穴熊", "居飛車穴熊"],
    ),
    ("right king", &["右玉"], &["右玉", "角換わり右玉"]),
    ("Gangi", &["雁木"], &["雁木戦法", "ツノ銀雁木", "オールド雁木"]),
    ("central house", &["中住まい"], &["中住まい"]),
    ("crab", &["カニ囲い"], &["カニ囲い"]),
];

#[test]
#[ignore = "needs the shared data"]
fn names_agree_with_the_labels_of_amateur_games() {
    let path = PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into()))
        .join("study/amateur-games.jsonl");
    // For each family: both, only we, only the labels.
    let mut counts = [[0; 3]; FAMILIES.len()];
    for (line, number) in std::fs::read_to_string(path).unwrap().lines().zip(1..) {
        let labelled: Value = serde_json::from_str(line).unwrap();
        let tags =
            Names::of(&game(&format!("position startpos moves {}", labelled["moves"].as_str().unwrap())))
                .tags();
        for color in Color::ALL {
            let labels = labelled[color.pick("black", "white")].as_array().unwrap();
            for ((title, ours, theirs), counts) in FAMILIES.iter().zip(&mut counts) {
                let we = ours.iter().any(|name| tags.of_side(color).has(name));
                let they = theirs.iter().any(|name| labels.contains(&(*name).into()));
                if we != they {
                    println!(
                        "game {number}, {color:?}: {title} {}",
                        if we { "is not labelled" } else { "is not named" }
                    );
                }
                if we || they {
                    counts[usize::from(!they) + 2 * usize::from(!we)] += 1;
                }
            }
        }
    }
    for ((title, ..), [both, only_named, only_labelled]) in FAMILIES.iter().zip(counts) {
        println!("{title}: {both} agree, {only_named} only named, {only_labelled} only labelled");
    }
    for group in [0..2, 2..6, 6..7, 7..FAMILIES.len()] {
        let sum = |column: usize| counts[group.clone()].iter().map(|counts| counts[column]).sum::<u32>();
        assert!(100 * sum(0) >= 85 * (sum(0) + sum(1).max(sum(2))), "from {}", FAMILIES[group.start].0);
    }
}
