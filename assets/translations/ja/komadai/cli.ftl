## The server

cli-dashboard = 連続対局の様子をブラウザで表示する
cli-dashboard-serve = 結果フォルダーの内容をブラウザで見られるようにする（Ctrl+C で終了）
cli-dashboard-port = 使用するポート番号（0で空きポート）

## The report

doctor-council = { $name } は合議です。メンバーを個別に診断してください

## The command line

cli-doctor = エンジンがUSIに正しく従うか診断し、方言（エンジンごとの癖）を調べる
cli-doctor-save = 方言をエンジンに保存する（未登録なら登録する）
cli-doctor-saved = 方言を { $name } に保存しました。
cli-doctor-offer = --save を付けて実行すると方言が保存され、エンジンの癖を回避します。
cli-doctor-failed = { $count }件の異常があります

## The command line

cli-about = USI将棋エンジンの対局・検討・管理
cli-json = 結果をJSONで出力する
cli-play = エンジン同士で1局指す
cli-analyse = 局面を検討する
cli-engines = エンジンの登録とプロファイルの管理
cli-time = 持ち時間
cli-increment = 1手ごとの加算時間
cli-byoyomi = 秒読み
cli-movetime = 1手の思考時間の上限
cli-nodes = 1手の探索ノード数の上限
cli-depth = 1手の探索深さの上限
cli-position = startpos またはSFEN（続けて moves … も指定可）
cli-wait = エンジンの起動を待つ時間（登録時に指定がなければ60000）
cli-black = 先手：builtin、builtin:1〜builtin:8、名前、名前:プロファイル、またはパス
cli-white = 後手（指定方法は先手と同じ）
cli-engine = builtin、builtin:1〜builtin:8、名前、名前:プロファイル、またはパス
cli-max-plies = 引き分けとする手数（0で無制限）
cli-impasse = 入玉のルール
cli-grace = 時間切れまでの猶予
cli-odds = この対局者だけ、--{ $flag } の代わりに使う値
cli-ponder = 相手の手番中も考えさせる（先読み）
cli-option = 今回だけ使うオプション（プロファイルより優先）
cli-out = 棋譜をこのファイルにも保存する（形式は拡張子で決まる）
cli-log = エンジンとの通信ログをこのファイルに保存する
cli-infinite = Ctrl+C を押すまで検討する（制限の指定がなければ3秒）
cli-multipv = 候補手の数
cli-restriction-ignored = エンジンが指定した候補以外の手を返しました。別のエンジンを使うか、その手を指した後の局面を検討してください
cli-only = この手だけを調べる（複数指定可）
cli-ignore = この手を除いて調べる（複数指定可）
cli-engines-add = プログラムを起動してオプションを読み取り、登録する
cli-engines-add-path = エンジンの実行ファイル（PATH にあれば名前だけでも可）
cli-engines-add-name = 登録名（省略時はエンジンが名乗る名前）
cli-engines-add-replace = 同じ名前のエンジンを、プロファイルを残したまま置き換える
cli-engines-add-folder = 作業フォルダー（省略時はエンジンのあるフォルダー）
cli-engines-add-env = エンジンの環境変数（値を省くと現在の値。複数指定可）
cli-no-variable = 環境変数 { $name } は設定されていません。名前=値 の形で指定してください
cli-engines-add-args = エンジンに渡す引数
cli-engines-list = エンジンとプロファイルの一覧を表示する
cli-engines-list-name = このエンジンだけを、オプションとともに表示する
cli-engines-name = 登録済みのエンジン
cli-engines-target = 登録済みのエンジン、またはそのプロファイル
cli-engines-set = プロファイルにオプションを設定する（なければ作成）
cli-engines-set-values = 設定するオプション
cli-engines-set-reset = オプションを既定値に戻す（複数指定可）
cli-engines-quirks = エンジンの癖を回避するかどうかを指定する
cli-engines-remove = エンジンまたはプロファイルを削除する
cli-engines-import = ShogiHomeのエンジン一覧、またはプロファイルを取り込む
cli-engines-import-file = ShogiHomeの usi_engine.json（省略時は標準の場所）
cli-engines-import-into = FILE をプロファイルとして読み込み、このエンジンに追加する
cli-engines-export = プロファイルをファイルに書き出す
cli-engines-export-file = 書き出し先のファイル
cli-engines-discover = インストール済みで未登録のエンジンを探す
cli-error = エラー：{ $error }
cli-warning = 警告：{ $warning }
cli-not-an-assignment = 名前=値 の形で、1行で指定してください
cli-starting = 起動中…
cli-interrupted = 中断しました
cli-anomalies = { $engine } から異常な出力が{ $count }行ありました。最初は{ $kind }です：{ $line }
cli-saved = 棋譜の保存先：{ $path }
cli-no-engines = エンジンは登録されていません。komadai-cli engines add パス で登録できます
cli-no-shogihome = ShogiHomeのエンジン一覧が標準の場所にありません。usi_engine.json のパスを指定してください
cli-using-cached-options = 登録時のオプションで値を確認します。理由：{ $error }

## Councils

council-of = 合議：{ $rule }

## The command line

cli-own-book = エンジン自身の定跡（go book）を使う。対応していなければ内蔵の定跡を使う
cli-engines-council = 合議（複数のエンジンの投票で指す）を作る、または変更する
cli-council-name = 合議の名前
cli-council-members = メンバー（重みは省略すると1）
cli-council-vote = 指し手の決め方（majority は多数決、score は楽観合議）
cli-not-a-vote = majority か score を指定してください
cli-engines-extensions = エンジンの申告にかかわらず、拡張を使うかどうかを決める
cli-not-a-switch = 名前=on、off、auto の形で指定してください。名前：{ $known }

## Files

file-is-not-a-log = { $path } はこのコマンドが読み書きするファイルなので、ログには使えません。別のファイルを指定してください

## inspect and convert

inspect-game = { $black } 対 { $white }, { $count }手
inspect-variations = 変化{ $count }手
inspect-illegal = 最終手は反則
inspect-winner = { $side }の勝ち
convert-damaged = { $damage }。読める部分だけを変換するには --lossy を付けてください
convert-would-lose = { $format }では{ $lost }を保存できません。すべて残すには --to { $better } を、失ってよければ --lossy を指定してください
convert-lost = 保存されなかったもの：{ $lost }
convert-keeps-source = { $path }は変換できなかったため、上書きしません
convert-no-result = 結果の出た対局がありません
convert-unfinished = 結果がないため除いた対局: { $count }局
convert-no-scores = 評価値と両方の玉がそろった局面がありません。先に棋譜を解析するか、評価値を0として書き出すには --lossy を付けてください
convert-no-positions = 書き出す局面がありません
convert-over-source = { $path }は変換元の棋譜なので、上書きしません
convert-positions = { $path } に{ $number }局面を書き出しました
convert-other-extension = { $path } は { $format } 以外の形式を表す名前です。
convert-needs-file = 教師データはテキストではありません。-o でファイルを指定してください。
cli-replay = 大会の対局の1局面をもう一度探索する
cli-replay-game = 対局のID、または game.db の行番号
cli-replay-ply = 何手目を探索するか（1から）
cli-replay-engine = 大会のエンジン、またはほかのエンジン。省略すると手番だったエンジン
cli-replay-compare = 2つのエンジンでそれぞれ探索する
cli-replay-fresh = この局面だけを探索する（既定）
cli-replay-history = 通信ログをもとに、手番側のそれまでの探索を先に繰り返す
cli-replay-nodes = このノード数で止める。制限を何も指定しなければ対局時の制限を使う
cli-replay-depth = この深さで止める
cli-replay-movetime = このミリ秒だけ考える
cli-replay-infinite = タイムアウトまで考える
cli-replay-timeout = どの探索もこの秒数で止める
cli-replay-searchmoves = これらの手から選ぶ
cli-replay-transcript = エンジンとの通信を、大会の replay-transcripts フォルダーに残す
cli-replay-not-seconds = 0より大きい秒数を指定してください
cli-replay-illegal = その局面で { $text } は指せません: { $foul }
files-failed = { $count }ファイル中{ $failed }ファイルで失敗しました
cli-inspect = 棋譜の内容を表示する
cli-convert = 棋譜を別の形式に変換する
cli-records = 棋譜ファイルかそのフォルダー（- で標準入力）
cli-convert-out = 出力先（省略すると標準出力）
cli-convert-lossy = 保存できない情報があっても、ファイルが壊れていても変換する

## An engine on another machine

cli-engines-add-ssh = SSH接続先（HOST、USER@HOST、ssh://USER@HOST:PORT）のエンジンを使う。PATH と --folder は接続先のパス
cli-engines-add-ssh-arg = ssh に渡す引数（-p2222 など。複数指定可）

## Instances

cli-run-provision = エンジンのファイルを別のマシンへ送るか、配置済みのものを使うか
cli-worker = 別のマシンの連続対局から対局を引き受ける（連続対局の側が自動で起動する）

## The config

cli-run-spsa = SPSAでエンジンのオプションを調整する
cli-run-generate = エンジンの自己対局で教師データを作る
cli-run-training = 教師データ: { $positions }局面、{ $count }ファイル（{ $path }）

## Books

cli-book = 局面の定跡手を表示する
cli-book-file = 定跡ファイル（やねうら王 .db・.ybb、Apery .bin、ShogiGUI .sbk）
cli-seat-book = この対局者が使う定跡ファイル

## Review

review-no-moves = 解析した指し手はありません。
review-other-format = { $path } の形式では解析結果を残せないため、{ $saved } に保存しました
review-incomplete = 解析または保存できなかった棋譜があります。
review-figures = 精度 { $accuracy }  一致率 { $agreement }%
review-turning-points = 形勢の分かれ目：{ $plies }手目
cli-review = 棋譜を解析して悪手を探す
cli-review-out = 解析結果付きの棋譜の保存先
cli-review-engines = 同時に動かすエンジンの数（省略時はコア数に合わせる）
cli-review-engine = builtin、登録した NAME か NAME:PROFILE、またはパス（省略時は手持ちで最も強いエンジン）
cli-review-from = 解析を始める手数
cli-review-to = 解析を終える手数
cli-review-side = この手番の指し手だけを解析する
cli-review-scale = 期待勝率が73%になる評価値（省略時はエンジンに合わせて測る）
review-bad-side = black（先手）か white（後手）を指定してください
review-backwards-range = --from { $from } が --to { $to } より後になっています

## Mates

mate-no-problem = { $path } は1問の詰将棋ではありません。対局中の局面は --position で指定してください
cli-mate = 詰みを探索する
cli-mate-file = 詰将棋の棋譜ファイル（開始局面を解く）
cli-mate-engine = 内蔵の詰み探索の代わりに使うエンジン
cli-mate-time = 探索時間の上限
cli-mate-any = 最初に見つけた詰みを答え、より短い詰みは探さない
cli-second-solutions = 余詰も調べる（時間は詰み探索とは別に数える）
cli-mate-maybe-shorter = より短い詰みがあるかもしれません。

## Command line

cli-run = 連続対局（エンジン大会）、SPRT、SPSAを実行する
cli-run-tournament = ShogiArena形式の設定で総当たり戦やガントレットを実行する
cli-run-sprt = 2つのエンジンの棋力差を逐次検定する
cli-run-config = YAMLの設定ファイル
cli-run-dir = 結果フォルダー（未完了の連続対局があれば再開する）
cli-run-output = 結果フォルダーを作る場所（既定はデータフォルダー）
cli-run-name = 連続対局の名前
cli-run-no-resume = 最初からやり直す（前回の結果は previous フォルダーに残す）
cli-run-dry = 設定を検証して対局予定を表示する（対局はしない）
cli-run-validate = 設定の検証だけを行う
cli-run-games = 組み合わせごとの対局数（SPRTでは上限）
cli-run-path-preflight = オプションが指すファイルの有無を調べる
cli-run-log-level = WARNING 以上にすると通常の対局の結果を表示しない
cli-run-block = { $block } の設定を上書きする
cli-run-engine = エンジンを1つ指定する（例：path=./engine name=dev）。設定ファイルの一覧を置き換える
cli-run-valid = 設定に問題はありません（全{ $games }局、同時に{ $parallel }局）。
cli-run-resumed = 対局済み：{ $games }局
cli-run-ended = { $status }：全{ $scheduled }局中{ $completed }局が終局（無効局{ $invalid }局）。
cli-run-resume-advice = 同じコマンドで続きから再開できます。
cli-run-replay-advice = 同じコマンドで無効局を指し直せます。
cli-run-extend-advice = --games を増やして同じコマンドを実行すると、続きから延長できます。
cli-run-afresh-advice = 最初からやり直すには --no-resume を付けるか、別のフォルダーを指定してください。
cli-results = KomadaiやShogiArenaの連続対局の結果を読む
cli-results-summary = 結果を集計する
cli-results-verify = エンジンのファイルが対局時と同じか確かめる
cli-results-path = 結果フォルダー
cli-results-format = 出力形式
cli-results-confidence = 勝率の信頼区間の信頼水準
cli-results-engine = このエンジンだけを表示する（複数指定可）
cli-results-engine-column = エンジン
cli-results-not-confidence = 0より大きく1より小さい数が必要です
cli-results-no-engine = この連続対局に「{ $name }」というエンジンはありません。参加エンジン：{ $known }
cli-results-unverified = { $engine } のハッシュが記録されていないため、実行ファイルを検証できません
cli-results-changed = 対局時のファイルと一致しません。上の failures を確認してください
cli-results-ratings = 複数の連続対局からレーティング表を作る
cli-ratings-paths = 結果フォルダー、またはそれらを含むフォルダー。省略するとデータフォルダー内のすべての結果
ratings-over-run = { $path } は集計する連続対局のファイルなので、上書きしません
cli-ratings-anchor = レーティングを固定する基準のエンジン
cli-ratings-elo = 基準のエンジンのレーティング。基準がなければ全体の平均
cli-ratings-pgn = 勝敗をOrdo用のPGNにも書き出す
