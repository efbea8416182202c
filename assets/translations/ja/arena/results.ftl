## Extending a run

run-other-length = 対局数（全{ $number }局。減らすことはできません）
run-not-extended = この連続対局は予定の対局数より前に終了しているため、対局は追加しません。

## By engine

effort-title = 探索速度と消費時間
column-nps = NPS
column-depth = 深さ
column-per-move = 1手平均
column-longest = 最長
column-time-used = 合計時間
column-time-losses = 時間切れ
column-crashes = 異常終了
pairs-title = 先後ペアの得点分布（五項）
pairs-line = 先後ペアの得点分布（0・½・1・1½・2点）：{ $counts }

## Settings

span-seconds = { $number }秒
span-minutes = { $number }分
limits-fischer = { $main }＋{ $added }加算
limits-main-byoyomi = { $main }＋秒読み{ $byoyomi }
limits-byoyomi = 秒読み{ $byoyomi }
limits-sudden-death = { $main }切れ負け
limits-fixed = 1手{ $time }固定
limits-nodes = { $number }ノード
limits-depth = 深さ{ $number }
run-settings = 設定
settings-kind = 方式
settings-round-robin = 総当たり戦
settings-self-play = 自己対局
settings-gauntlet = ガントレット
settings-by-pairs = 五項モデル
settings-by-games = 三項モデル
settings-length = 長さ
settings-length-pairing = 1組あたり{ $number }局
settings-length-test = 最大{ $number }局
settings-length-tuning = 更新{ $number }回
settings-clock = 持ち時間
settings-odds = エンジンごとに設定
settings-openings = 開始局面
settings-even = 平手の初期局面
settings-builtin = 内蔵の互角局面集
settings-both-sides = { $openings }（先後入れ替え）
settings-max-plies = 最大手数
settings-resign = 判定
settings-resign-at = 評価値−{ $score }以下が{ $number }手続くと負け
settings-other-rules = その他のルール
settings-parallel = 同時対局数
settings-seed = シード
settings-created = 開始日時

## Rating lists

column-margin = 95%
column-runs = 参加数
column-since = 初参加
ratings-anchor = 基準
ratings-counted = { $games }局・連続対局{ $runs }件
ratings-no-games = 集計できる対局がありません。
ratings-no-run = { $path } に連続対局の結果がありません。
ratings-by-name = 名前が同じエンジンをまとめる
ratings-too-many = レーティング表に載せられるエンジンは{ $most }個までです。連続対局の数を減らしてください。
ratings-no-anchor = 「{ $name }」というエンジンは表にありません。{ $suggestion }
ratings-which-anchor = 「{ $name }」というエンジンが複数あります。次から選んでください：{ $known }
ratings-unlinked = グループ間の対局がないため、レーティングは同じグループの中でのみ比較できます。2つ目以降のグループは平均を0としています。
ratings-namesakes = 名前が同じでも、プログラム・ファイル・オプション・持ち時間が異なるエンジンは別に扱い、@ を付けて区別しています。
