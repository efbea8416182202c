## Anomalies

anomaly-duplicate-bestmove = 要求していない bestmove
anomaly-early-bestmove = 先読み中の bestmove
anomaly-illegal-move = 非合法手
anomaly-stale-info = 思考中の局面と合わない読み筋
anomaly-overlong-line = 長すぎて読み切れない行
anomaly-error-message = エラーメッセージ

## Options

misfit-unknown = このエンジンに { $option } というオプションはありません
misfit-check = { $option } は true か false です（「{ $value }」は使えません）
misfit-spin = { $option } は { $min } から { $max } までの整数です（「{ $value }」は使えません）
misfit-combo = 「{ $value }」は { $option } の選択肢（{ $choices }）にありません
misfit-button = { $option } はボタンなので、値は設定できません
misfit-text = { $option } の値に改行は使えません

## How a game ends

outcome-win = { $cause }{ $side }の勝ちです。
outcome-resign = { $side }が投了しました。
outcome-mate = { $side }玉が詰みました。
outcome-try = { $side }がトライしました。
outcome-repetition = 同一局面が4回現れ、千日手になりました。
outcome-perpetual-check = { $side }の連続王手による千日手です。
outcome-max-plies = 最大手数（{ $plies }手）に達したため、引き分けです。
outcome-declaration = { $side }が入玉宣言をしました。
outcome-impasse = { $side }が24点以上30点以下で宣言し、持将棋になりました。
outcome-false-declaration = { $side }が条件を満たさずに入玉宣言をしました。
outcome-timeout = { $side }の時間切れです。
outcome-endless = 持ち時間のない探索で{ $side }が max_wait_ms（{ $ms }）以内に指さなかったため、無効局とします。
outcome-illegal-move = { $side }の { $text } は反則です（{ $foul }）。
outcome-not-a-move = { $side }の応答「{ $text }」は指し手ではありません。
outcome-interrupted = 対局を中断しました。

## Settings

builtin-name = Komadai（{ $style }）
config-no-home = 設定を保存するホームフォルダがありません。KOMADAI_HOME にフォルダを指定してください
config-no-thread = バックグラウンド処理を開始できません：{ $cause }
config-too-large = { $path } は { $most } MB を超えているため、設定ファイルとして読み込めません
config-damaged = { $path } を読み込めません（{ $cause }）。ファイルはそのまま残してあります。修正するか、別の場所へ移してください
config-newer = { $path } は新しいKomadaiで保存されています（形式 { $version }）。ファイルはそのまま残してあります。Komadaiを更新してください
config-newer-profile = 新しいKomadaiで保存されています（形式 { $version }）
config-not-a-list = { $path } はShogiHomeの usi_engine.json ではありません：{ $cause }
config-not-a-profile = プロファイルとして読み込めません：{ $cause }
config-no-such-engine = 「{ $name }」というエンジンやプログラムはありません。使えるエンジン：{ $known }
config-no-such-profile = { $engine } に「{ $name }」というプロファイルはありません。使えるプロファイル：{ $known }
config-bad-name = 「{ $name }」は名前に使えません。空の名前、builtin、human、コロンやスラッシュを含む名前は使えません
config-name-taken = 「{ $name }」という名前はすでに使われています
config-default-profile = 既定のプロファイルは名前の変更や削除ができません
difference-added = オプション { $option } が追加されました。
difference-removed = オプション { $option } がなくなりました。
difference-changed = オプション { $option } の種類、範囲、または既定値が変わりました。
difference-misfit = プロファイル { $profile }: { $misfit }。
known-heading = Komadaiが自動で行う設定
known-options = 指定がないときの値：{ $values }
known-review-options = 棋譜解析のとき：{ $values }
known-gpu = GPUを使うため、棋譜解析では1つだけ起動します。
known-value = Komadaiが設定した値です。エンジン本来の既定値は { $value } です。
inherited-value = default プロファイルの値です。
import-already-there = { $name } は登録済みです。
import-unreadable = { $name } は読み込めませんでした：{ $cause }
import-no-program = { $name } は実行ファイルではない（WebAssembly版、またはパスがない）ため、取り込みませんでした。
import-missing = { $name }: { $path } が見つかりません。使う前にパスを設定してください。
import-early-ponder = { $name }: やねうら王9以降では時間切れの原因になるため、早期Ponderの設定は引き継ぎません。
import-book = { $name }: ShogiHome側で使う定跡の設定は引き継ぎません。
import-no-options = エンジンのオプションが含まれていません

## Warnings

warning-memory = エンジンのハッシュの合計（{ $hash } MB）がこのパソコンのメモリ（{ $memory } MB）を超えています。別のパソコンで動くエンジンでなければ、USI_Hash を減らしてください。
warning-overrides = { $engine } は { $file } を読み込みます。その内容は、ここで設定したオプションより優先されます。
warning-misfit-sent = { $engine }: { $misfit }。そのまま送信します。
warning-misfit-kept = { $engine }: { $misfit }。保存した値は残しますが、送信しません。
warning-no-king = { $side }の玉がありません。このような局面では異常終了するエンジンがあります。
warning-no-multipv = { $engine } には MultiPV オプションがないため、候補手は1つだけです。
warning-ignored-searchmoves = { $engine } は除外した手を選びました。searchmoves に対応していません。

## An engine's failures

failure-not-started = { $engine } を起動できません。{ $cause }。
failure-exited = { $engine } が{ $step }に終了しました（{ $status }）。
failure-advice = { $what }{ $advice }
failure-unresponsive = { $engine } が stop に{ $seconds }秒以内に応答しなかったため、強制終了しました。
failure-last-output = エンジンの最後の出力：
step-handshake = 起動中（usiok の前）
step-loading = 読み込み中（isready の後）
step-idle = 待機中
step-searching = 思考中
status-exit-code = 終了コード { $code }
status-closed-output = 出力が閉じられました
overdue-usiok = タイムアウト：{ $seconds }秒待っても { $engine } から usiok が返りません。
overdue-readyok = タイムアウト：{ $seconds }秒待っても { $engine } から readyok が返りません。
overdue-search = タイムアウト：思考中の { $engine } から{ $seconds }秒間応答がありません。
advice-wait = 起動に時間がかかっているだけかもしれません。その場合は起動の待ち時間（コマンドラインでは --wait-ms）を延ばしてください。
advice-processor = このCPUでは動かない版のようです。AVX2版やSSE42版など、別の版を試してください。
advice-memory = 強制終了されています。メモリ不足の可能性があるため、USI_Hash を減らしてみてください。
advice-library = 必要なDLLが見つかりません。エンジンの説明書を確認してください。
advice-handshake = USIエンジンかどうかと、起動時の引数を確認してください。
advice-loading = EvalDir や USI_Hash など、ファイルとメモリに関するオプションを確認してください。
start-no-file = { $path } が見つかりません
start-is-folder = { $path } はフォルダです。中にある実行ファイルを選んでください
start-no-folder = 作業フォルダ { $path } が見つかりません
start-not-executable = { $path } に実行権限がありません。プログラムであれば chmod +x を実行してください
start-no-interpreter = { $path } の実行に必要なインタプリタが見つかりません。スクリプトの場合は、1行目の記述と、改行コードがCRLFでないことを確認してください
start-refused = { $path } を実行できません（{ $cause }）

## The console

console-restart = 再起動します。
console-not-running = エンジンは動いていません。
console-queued = 「{ $line }」はエンジンが待機状態になってから送信します。
console-refused = 「{ $line }」は送信しません。go は小文字で行頭に書いてください。

## Commands that a game refuses

refused-illegal = { $text } は指せません（{ $foul }）
refused-starting = エンジンの準備がまだできていません。
refused-paused = 対局は一時停止中です。
refused-not-your-turn = あなたの手番ではありません。
refused-no-human = エンジン同士の対局では投了できません。中断はできます。
refused-no-moves = 戻せる手がありません。
game-awaits-book = 定跡を開き終えたら対局を始めます。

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
cli-ponder = 相手の手番中も考えさせる（先読み）
cli-option = 今回だけ使うオプション（プロファイルより優先）
cli-out = 棋譜をこのファイルにも保存する（形式は拡張子で決まる）
cli-log = エンジンとの通信ログをこのファイルに保存する
cli-infinite = Ctrl+C を押すまで検討する（制限の指定がなければ3秒）
cli-multipv = 候補手の数
cli-only = この手だけを調べる（複数指定可）
cli-ignore = この手を除いて調べる（複数指定可）
cli-engines-add = プログラムを起動してオプションを読み取り、登録する
cli-engines-add-path = エンジンの実行ファイル（PATH にあれば名前だけでも可）
cli-engines-add-name = 登録名（省略時はエンジンが名乗る名前）
cli-engines-add-replace = 同じ名前のエンジンを、プロファイルを残したまま置き換える
cli-engines-add-folder = 作業フォルダ（省略時はエンジンのあるフォルダ）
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
cli-told-to-stop = { $message }思考を打ち切ります。--wait-ms で待ち時間を延ばせます。
cli-anomalies = { $engine } から異常な出力が{ $count }行ありました。最初は{ $kind }です：{ $line }
cli-illegal-answer = { $engine } の応答「{ $text }」は合法手ではありません
cli-saved = 棋譜の保存先：{ $path }
cli-no-engines = エンジンは登録されていません。komadai-cli engines add パス で登録できます
cli-no-shogihome = ShogiHomeのエンジン一覧が標準の場所にありません。usi_engine.json のパスを指定してください
cli-using-cached-options = 登録時のオプションで値を確認します。理由：{ $error }
