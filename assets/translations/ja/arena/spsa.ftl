## The config

spsa-one-engine = SPSAではエンジンを1つだけ指定します
spsa-not-a-tournament = SPSAでは指定できません。対局は spsa ブロックで設定します
spsa-needs-pairs = SPSAには flip_policy: pair_both が必要です
spsa-out-of-range = { $rule } を満たす値にしてください
spsa-parameter-count = パラメータを1〜{ $most }個書くか、select でエンジンのものから選んでください
spsa-twice = { $name } が重複しています
spsa-not-selected = select に含まれていません
spsa-select-or-parameters = select と parameters はどちらか一方だけ指定してください
spsa-also-set = { $option } は調整の対象ですが、エンジンの options でも指定されています。options から削除してください
spsa-no-tunables = エンジンが { $command } に調整可能な項目の一覧を返しませんでした。探索空間のファイルに parameters を書いてください。
spsa-no-tunable = エンジンの調整可能な項目に { $id } がありません。
spsa-narrow = 1回の更新は{ $games }局なので、それ以上は同時に対局しません。より多くのコアを使うには pairs_per_update を増やしてください。
spsa-differs = SPSAの設定またはパラメータが異なります

## The run

spsa-progress = 更新 { $done } / { $total }回
spsa-update = 更新{ $count }回目
spsa-settled = 値が収束したため早期終了
spsa-check-passed = 更新{ $update }回目の回帰チェックに合格しました（{ $tally }）。
spsa-check-failed = 更新{ $update }回目の回帰チェックが不合格（{ $tally }）のため、最後に合格した値に戻しました。
