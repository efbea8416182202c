## Who is better

lead-even = 互角
lead-edge = 有利
lead-better = 優勢
lead-winning = 勝勢
lead-of = { $mark }{ $lead }

## Lines

line-read = 読み筋をすべて見る…
line-copy = 読み筋をコピー
line-to-comment = コメントに追記
line-to-variation = 変化として追加
lines-read = 読み筋を盤で再生…
lines-none = この局面の読み筋はまだありません。スペースキーで検討を始められます。
lines-copy = すべての読み筋をコピー
lines-to-comment = すべてコメントに追記
lines-to-variations = すべて変化として追加
line-text = 【{ $facts }】{ $moves }
line-text-separator = {" "}
line-title = { $engine } の読み筋
line-keys = ← → で手を進め、↑ ↓ で読み筋を切り替えます。
line-play-to-here = ここまで並べる
line-chance = { $side }の期待勝率：{ $percent }
line-help = クリックで読み筋を再生、右クリックでコピーや追記ができます。
menu-analysis-settings = 検討の設定
emblem-sente = 先
emblem-gote = 後
analysis-limit = 1局面の検討時間
analysis-no-limit = 無制限
analysis-seconds = { $count }秒
analysis-minutes = { $count }分
analysis-from-mover = 評価値を手番側から見る

## The record

menu-comment-lines = コメント中の手順
command-next-transposition = 同一局面へ移動
same-position = 同一局面
same-position-main = 本譜 { $number }手目 { $mv }
same-position-variation = 変化 { $number }手目 { $mv }
command-count-impasse = 持将棋の点数…
impasse-title = 持将棋の点数
impasse-total = すべての駒の点数
impasse-king = 入玉
impasse-pieces = 敵陣の駒（玉を除く）
impasse-declared = 敵陣の駒と持駒の点数
impasse-check = 王手
impasse-yes = あり
impasse-no = なし
impasse-wins = 宣言勝ち
impasse-draws = 引き分け
impasse-not-met = 宣言できない
impasse-help = 大駒は5点、小駒は1点で、駒落ちで落とした駒は上手に加えます。合意による持将棋では24点未満の側が負けです。宣言は自分の手番で、玉とほかの駒10枚以上が敵陣にあるときにできます。

## What has been found before

findings-remember = 検討結果を記憶する
findings-forget = 記憶した検討結果を消去…
findings-forget-question = すべての局面の検討結果を消去しますか？
findings-forget-verb = 消去
findings-depth = 記憶：深さ { $depth }
findings-depth-and-now = 記憶：深さ { $depth }（現在 { $now }）
findings-heading = 記憶：深さ { $depth }・{ $engine }・{ $date }
findings-none = この局面の検討結果はまだありません。
findings-outdated = { $engine }（変更前）
findings-help = この局面を以前に検討した結果です。実行ファイル、評価関数、オプションが変わると、別のエンジンとして扱います。
findings-newer = 新しいバージョンの Komadai で作られています
findings-unusable = { $path } を使えません（{ $cause }）。検討結果はこのウィンドウを閉じるまで記憶します。
findings-damaged = 検討結果のファイルが壊れていたため、新しく作り直します。元のファイルは { $path } に移しました。

## Comparing profiles

command-compare-profiles = プロファイルを比較…
compare-title = プロファイルの比較
compare-needs-two = 比較するには、プロファイルかエンジンが2つ必要です。
compare-all = すべてのオプション
compare-left = 左のプロファイル
compare-right = 右のプロファイル
compare-absent = オプションなし
compare-same = すべてのオプションが同じ値です。
compare-to-left = { $name } を左へコピー
compare-to-right = { $name } を右へコピー

## Common options

option-threads = スレッド数
option-threads-help = 同時に探索するスレッドの数です。CPUのコア数までは、増やすほど速くなります。
option-hash = ハッシュサイズ
option-hash-help = 読んだ局面を覚えておくメモリ（MB）です。長時間の検討には1024以上が目安です。
option-multipv = 候補手の数
option-multipv-help = 読む候補手の数です。増やすと対局では弱くなります。検討では検討欄の指定を使います。
option-ponder = 先読み
option-ponder-help = 対局中、相手の手番でも考えます。
option-stochastic-ponder = 確率的先読み
option-stochastic-ponder-help = 予想した1手ではなく、相手の手番の局面そのものを先読みします。
option-eval-dir = 評価関数のフォルダー
option-eval-dir-help = nn.bin のあるフォルダーです。相対パスはエンジンの作業フォルダーが基準です。
option-eval-file = 評価関数ファイル
option-eval-file-help = 形勢判断に使う評価関数（モデル）のファイルです。
option-fv-scale = 評価値のスケール
option-fv-scale-help = 評価関数の出力を割る数です。評価関数の作者が勧める値にしてください。
option-batch = バッチサイズ
option-batch-help = GPUで一度に評価する局面の数です。
option-own-book = 定跡を使う
option-own-book-help = 定跡に手がある間は、エンジン自身の定跡から指します。
option-book-file = 定跡ファイル
option-book-file-help = エンジンが使う定跡ファイルです。
option-book-dir = 定跡のフォルダー
option-book-dir-help = 定跡ファイルのあるフォルダーです。
option-book-moves = 定跡を使う手数
option-book-moves-help = この手数まで定跡を使います。
option-book-eval-diff = 定跡の評価値の幅
option-book-eval-diff-help = 最善手との評価値の差がこの範囲内の定跡手から選びます。
option-book-on-the-fly = 定跡を逐次読み込む
option-book-on-the-fly-help = 定跡をメモリに載せず、ファイルから直接引きます。大きな定跡向けです。
option-narrow-book = 頻度の高い定跡手のみ
option-narrow-book-help = 採用率の低い定跡手を指しません。
option-depth-limit = 深さの上限
option-depth-limit-help = この深さで探索を打ち切ります。検討にも効きます。0は無制限です。
option-nodes-limit = 局面数の上限
option-nodes-limit-help = この局面数で探索を打ち切ります。検討にも効きます。0は無制限です。
option-skill = 棋力レベル
option-skill-help = 最大値より下げると、わざと最善でない手を指します。
option-delay = 通信の余裕
option-delay-help = 通信の遅れに備えて、毎手使わずに残す時間（ミリ秒）です。
option-last-delay = 時間切れ前の余裕
option-last-delay-help = 使い切ると時間切れになる場面で残す時間（ミリ秒）です。
option-least-time = 最小思考時間
option-least-time-help = 1手に最低限使う時間（ミリ秒）です。
option-slow-mover = 序盤の時間配分
option-slow-mover-help = 序盤に使う時間の割合（%）です。100が標準です。
option-resign = 投了の評価値
option-resign-help = 評価値がこの値だけ悪くなると投了します。
option-draw-black = 先手での千日手の評価値
option-draw-black-help = 千日手をこの評価値とみなします。負の値では千日手を避けます。
option-draw-white = 後手での千日手の評価値
option-draw-white-help = 千日手をこの評価値とみなします。負の値では千日手を避けます。
option-max-moves = 引き分けになる手数
option-max-moves-help = この手数で引き分けとみなします。対局では対局のルールに従います。
option-entering-king = 入玉のルール
option-entering-king-help = 入玉宣言のルールです。対局では対局のルールに従います。
option-pv-interval = 読み筋の出力間隔
option-pv-interval-help = 読み筋を出力する最短の間隔（ミリ秒）です。
option-consideration = 検討モード
option-consideration-help = 読み筋を途中で切らずに出力します。
option-bounds = 暫定の読み筋も出力
option-bounds-help = 評価値が確定する前の読み筋（≥ や ≤ の付くもの）も出力します。
option-all-moves = すべての合法手を読む
option-all-moves-help = 歩・角・飛の不成も読みます。詰将棋で必要になることがあります。
option-clear-hash = ハッシュを消去
option-clear-hash-help = 読んだ局面をエンジンに忘れさせます。

## Running engines

command-monitor-engines = 動作中のエンジン…
monitor-title = 動作中のエンジン
monitor-none = 検討中・対局中のエンジンはありません。
monitor-state = 状態
monitor-speed = 探索速度
monitor-anomalies = 異常

## Saved games

menu-game-files = 対局の自動保存
game-files-folder = 保存先のフォルダーを選ぶ…
game-files-usual = 標準の保存先に戻す
game-files-chosen = 次の対局から { $path } に保存します。
