## Making openings

cli-openings = 連続対局に使う開始局面を作る
cli-openings-make = エンジンを使って、重複のない互角局面集を作る
cli-openings-out = 書き出すファイル（1行に1局面）
cli-openings-count = 作る局面の数
cli-openings-plies = 開始局面までの手数。駒の取り合いの途中なら最大4手延びます
cli-openings-balance = 互角とみなす評価値の幅
cli-openings-moves = 指し手を選ぶときの候補手の数
cli-openings-book = 内蔵の定跡の代わりに、序盤でたどる定跡
cli-openings-no-book = 定跡を使わず、すべての手をエンジンが選ぶ
cli-openings-seed = 乱数の種。変えると別の局面集になります
openings-written = { $number }局面を { $path } に書き出しました
openings-too-few = { $wanted }局面のうち{ $number }局面しか見つかりませんでした。--plies か --balance を大きくするか、評価値を出力し MultiPV に対応したエンジンを指定してください。
