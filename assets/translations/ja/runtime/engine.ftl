## Engines at work

engine = エンジン

## How a game ends

outcome-endless = 持ち時間のない探索で{ $side }が max_wait_ms（{ $ms }）以内に指さなかったため、無効局とします。

## Settings

builtin-name = Komadai（{ $style }）
config-no-home = 設定を保存するホームフォルダーがありません。KOMADAI_HOME にフォルダーを指定してください
config-no-thread = バックグラウンド処理を開始できません：{ $cause }
config-damaged = { $path } を読み込めません（{ $cause }）。ファイルはそのまま残してあります。修正するか、別の場所へ移してください
config-newer = { $path } は新しいKomadaiで保存されています（形式 { $version }）。ファイルはそのまま残してあります。Komadaiを更新してください
config-newer-profile = 新しいKomadaiで保存されています（形式 { $version }）
config-not-a-list = { $path } はShogiHomeの usi_engine.json ではありません：{ $cause }
config-not-a-profile = プロファイルとして読み込めません：{ $cause }
config-no-such-engine = 「{ $name }」というエンジンやプログラムはありません。使えるエンジン：{ $known }
config-no-such-network = 「{ $name }」という評価関数はインストールされていません。指定できるのは { $known } です
config-no-such-profile = { $engine } に「{ $name }」というプロファイルはありません。使えるプロファイル：{ $known }
config-bad-name = 「{ $name }」は名前に使えません。空の名前、builtin、human、コロンやスラッシュを含む名前は使えません
config-name-taken = 「{ $name }」という名前はすでに使われています
config-default-profile = 既定のプロファイルは名前の変更や削除ができません
difference-added = オプション { $option } が追加されました。
difference-removed = オプション { $option } がなくなりました。
difference-changed = オプション { $option } の種類、範囲、または既定値が変わりました。
difference-misfit = プロファイル { $profile }: { $misfit }。
known-options = 指定がないときの値：{ $values }
known-review-options = 棋譜解析のとき：{ $values }
known-gpu = GPUを使うため、棋譜解析では1つだけ起動します。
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
warning-no-early-ponder = { $engine } は ponderhit に付けた持ち時間を読むとは限らないため、早期 Ponder を使いません。先読みは通常の方法で行います。
warning-not-pinned = { $engine } を指定のCPUに固定できなかったため、すべてのCPUで動かします: { $cause }
pinning-unsupported = このOSではプログラムをCPUに固定できません
pinning-no-processors = { $wanted } はどれも使えません
failure-cut-off = { $engine } が動いているマシンとの接続が切れました。

## An engine's failures

failure-not-started = { $engine } を起動できません。{ $cause }。
failure-exited = { $engine } が{ $step }に終了しました（{ $status }）。
failure-advice = { $what }{ $advice }
failure-unresponsive = { $engine } が stop に{ $seconds }秒以内に応答しなかったため、強制終了しました。
failure-ignores-nodes = { $engine } はノード数の制限も stop も無視するため、指し手を返しません。持ち時間、1手の時間、深さのいずれかを指定してください。
step-handshake = 起動中（usiok の前）
step-loading = 読み込み中（isready の後）
step-between-games = 対局の合間（gameover の後）
step-idle = 待機中
step-searching = 思考中
status-exit-code = 終了コード { $code }
status-closed-output = 出力が閉じられました
overdue-usiok = タイムアウト：{ $seconds }秒待っても { $engine } から usiok が返りません。
overdue-readyok = タイムアウト：{ $seconds }秒待っても { $engine } から readyok が返りません。
overdue-search = タイムアウト：思考中の { $engine } から{ $seconds }秒間応答がありません。
advice-wait = 起動に時間がかかっているだけかもしれません。その場合は起動の待ち時間（コマンドラインでは --wait-ms）を延ばしてください。
advice-wait-setting = 応答に時間がかかっているだけかもしれません。その場合は { $setting } を延ばしてください。
advice-processor = このCPUでは動かない版のようです。AVX2版やSSE42版など、別の版を試してください。
advice-gatekeeper = macOS は、Apple が確認していないダウンロード済みのプログラムを止めます。信頼できる場合は「システム設定」→「プライバシーとセキュリティ」で許可してください。
advice-memory = 強制終了されています。メモリ不足の可能性があるため、USI_Hash を減らしてみてください。
advice-library = 必要なDLLが見つかりません。エンジンの説明書を確認してください。
advice-handshake = USIエンジンかどうかと、起動時の引数を確認してください。
advice-loading = EvalDir、EvalFile、USI_Hash など、ファイルとメモリに関するオプションを確認してください。
start-no-file = { $path } が見つかりません
start-is-folder = { $path } はフォルダーです。中にある実行ファイルを選んでください
start-no-folder = 作業フォルダー { $path } が見つかりません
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

## Councils

council-size = メンバーの数は1〜{ $most }にしてください
council-weight = 重みは1〜{ $most }にしてください
council-nested = { $name } は合議なので、メンバーにはできません
council-no-options = 合議そのものにオプションやプロファイルはありません。各メンバーで設定してください
config-bad-council = 合議 { $name }: { $cause }
config-in-council = { $engine } は合議 { $council } のメンバーです。先に合議から外してください
warning-member-left = { $cause }合議 { $council } は残りのメンバーで続けます。
failure-no-members = 合議 { $engine } のメンバーがすべて停止しました。
refused-on-server = 通信対局では、一時停止や待ったはできません。
