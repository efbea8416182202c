## Words for any dialog

ok = OK
close = 閉じる
done = 完了
versus = { $black } 対 { $white }

## Commands

command-back = 1手戻る
command-forward = 1手進む
command-first = 開始局面へ
command-last = 最終局面へ

## The board

score-mate = { $sign }詰{ $plies }

## Games

game-starting = エンジンを起動しています…
result-draw = 引き分け

## Tournaments

tournament-progress = { $done } / { $total }局
tournament-invalid = 無効 { $count }局
time-left-at-most = 残り最長 { $time }
time-left = 残り約 { $time }
tournament-live = 第{ $number }局・{ $plies }手目
tournament-standings = 順位表
tournament-crosstable = 対戦表（勝-分-敗）
column-points = 勝点
column-tally = 勝-分-敗
column-score = 勝率
column-rating = レーティング
elo-interval = 95%区間 { $low }〜{ $high }
elo-normalized = 正規化Elo
elo-los = 優位である確率
sprt-limits = 判定境界 { $low }／{ $high }
sprt-accepts-h1 = 合格です（H1採択。H0: { $low }、H1: { $high } { $unit }）。
sprt-accepts-h0 = 不合格です（H0採択。H0: { $low }、H1: { $high } { $unit }）。
sprt-goes-on = まだ判定できません（H0: { $low }、H1: { $high } { $unit }）。
sprt-late-games = 判定後に終局した{ $count }局は検定に含まれません。
tournament-no-games = 表示できる対局はありません
tournament-plies = { $count }手
filter-engine = エンジンで絞り込み
filter-result = 結果で絞り込み
filter-all-engines = すべてのエンジン
filter-all-results = すべての結果
filter-trouble = 反則・時間切れ・無効

## After a panic

unit-normalized-elo = 正規化Elo

## The command line

cli-told-to-stop = { $message }思考を打ち切ります。--wait-ms で待ち時間を延ばせます。

## Config files

yaml-syntax = YAMLとして読めません：{ $cause }
yaml-place = { $path } の{ $line }行目：{ $key }
yaml-place-command = コマンドライン：{ $key }
yaml-override-form = 「{ $text }」は KEY=VALUE の形ではありません。設定ファイルはこれらのオプションより前に書いてください。
yaml-override-misfit = { $key } を設定できません。親の値の種類が違うか、リストの長さが足りません
yaml-unknown-key = このキーはありません。{ $suggestion }
yaml-unknown-word = 「{ $word }」は指定できません。{ $suggestion }
yaml-unsupported = KomadaiはShogiArenaのこの設定に対応していません。実行するには削除してください。
yaml-only-one = 次のうち1つだけを指定してください: { $keys }
affinity-bad-range = 「{ $text }」はCPUの番号でも、0-3 のような範囲でもありません（番号は { $last } まで）
affinity-over-ssh = SSHで登録したエンジンはCPUに固定できません。そのマシンをインスタンスとして宣言してください
generate-one-engine = 自己対局ではエンジンを1つだけ指定します
generate-no-form = 自己対局は、コマンドラインの komadai-cli run generate で始めます
generate-not-a-test = 自己対局は、検定やパラメータ調整と同時には行えません
training-bad-prefix = フォルダーを含まない、ファイル名に使える名前にしてください
training-foreign = { $path } には、別の実行か、別の形式・接頭辞の教師データがあります。records_output の output_dir に空のフォルダーを指定するか、そのデータを作った実行を再開してください。
training-no-scores = エンジンが評価値を出力しなかったため、教師データにならなかった対局があります。
replay-no-game = { $path } に対局 { $id } はありません
replay-no-ply = この対局に{ $ply }手目はありません。1から{ $last }までで指定してください。
replay-no-limits = その手の探索条件が記録されていません。--nodes、--depth、--movetime のどれかを指定してください。
replay-no-transcript = この対局には、その手番の通信ログがありません。logging.usi_transcript を有効にすると全対局の通信ログが残ります。
yaml-wrong-value = { $expected }が必要ですが、{ $found } が書かれています
yaml-a-map = キーと値の組
yaml-a-text = 1行の文字列
yaml-a-flag = true か false
yaml-a-number = 数値
yaml-a-whole-number = { $least }以上{ $most }以下の整数
yaml-not-seconds = 0より大きい秒数が必要です
yaml-required = このキーは必須です
path-no-variable = 環境変数 { $name } が設定されていません
path-no-placeholder = 「{ $name }」は置き換えできません。パスに使えるのは output_dir と engine_dir です
path-no-file = ファイル { $path } がありません
path-circular = 「{ $name }」の参照が循環しているか、深すぎます
clock-no-limit = 持ち時間か探索の上限が必要です（time_ms、byoyomi_ms、increment_ms、fixed_time_ms、node_limit、depth_limit のいずれか）
clock-increment-and-byoyomi = 加算（increment_ms）と秒読み（byoyomi_ms）は併用できません。どちらかを0にしてください。
clock-fixed-and-clock = 1手の固定時間（fixed_time_ms）は、持ち時間・加算・秒読みと併用できません
entrants-count = 参加できるエンジンは2〜{ $most }個です
entrants-sprt = SPRTのエンジンはちょうど2個にしてください
entrant-one-source = engine_path、engine、artifact のうち1つだけを指定してください
entrant-bad-name = 名前は1〜64文字にしてください
entrant-takes-no-network = 評価関数を指定できるのは、EvalFile オプションのない、最強設定かレベル9以上の `builtin` だけです
run-keeps-network = { $engine } は使用中の評価関数ではなく、開始時の評価関数（{ $network }）で続行します
entrant-name-taken = 名前「{ $name }」が重複しています
entrant-args-list = 引数を1つずつ並べたリストが必要です
entrant-missing-file = { $engine } のオプションが指す { $path } がありません
option-refused = { $misfit }。{ $advice }
option-send-anyway = それでも送る場合は option_validation: warn を指定してください。
opening-place = { $path } の{ $line }行目
opening-none = 開始局面が1つもありません
opening-has-moves = source_format が sfen ですが、指し手が含まれています
opening-too-long = すでに{ $plies }手進んでおり、最大手数（{ $most }手）に達しています
opening-is-over = すでに終局しています。{ $explanation }
opening-needs-pairs = pair には flip_policy: pair_both が必要です
opening-needs-type = source を使うには type: file を指定してください
opening-record-place = { $path } の{ $number }局目
opening-plies-unused = 棋譜か定跡から開始局面を取る場合にだけ指定できます
opening-book-too-wide = { $plies }手目の局面が{ $most }個を超えます。plies を小さくしてください
opening-index-needs-order = selection_policy: sequential が必要です
opening-index-too-high = 開始局面は{ $count }個しかありません
schedule-too-long = 合計{ $games }局になります。上限は{ $most }局です
schedule-few-openings = without_replacement には開始局面が{ $needed }個必要ですが、{ $has }個しかありません
sprt-count-differs = tournament.{ $name }（{ $value }）と一致しません
sprt-min-above-max = 最大対局数（{ $most }局）を超えています
sprt-needs-pairs = pentanomial モデルには flip_policy: pair_both と偶数の対局数が必要です
capacity-machine = { $count }局の同時対局にはCPUが{ $slots }個ほど必要ですが、このパソコンには{ $has }個しかありません。エンジンが持ち時間どおりに考えられないおそれがあります。
capacity-slots = { $parallel }局の同時対局には{ $slots }スロット必要ですが、インスタンス { $name } は{ $has }スロットです
capacity-engines = { $parallel }局の同時対局ではエンジンが{ $engines }個動きますが、インスタンス { $name } の max_engines は{ $has }です

## Runs

run-locked = { $path } は実行中の別の連続対局が使っています
run-foreign = { $path } はShogiArenaの結果です。閲覧はできますが再開はできません。別のフォルダーを指定してください。
run-in-the-way = { $path } はKomadaiの結果ではないため、上書きできません。別のフォルダーを指定してください。
run-differs = { $path } にある連続対局とは{ $difference }が異なるため、対局を追加できません。再開するには変更を元に戻してください。
run-other-schedule = 対局予定（エンジン、対局数、開始局面、シード）
run-other-files = エンジンのファイル（{ $changes }）
run-other-rules = オプション、持ち時間、ルール（{ $changes }）
run-other-test = SPRTの設定
run-passed-over = { $path } にある未完了の連続対局とは{ $difference }が異なるため、新しい連続対局として始めます。
run-file-changed = { $path } が変更され、{ $engine } がこれまでと同じエンジンではなくなったため中断しました。再開するにはこのファイルを元に戻してください。
run-games-missing = { $path } から対局が失われています（対局済み{ $played }局のうち残っているのは{ $held }局）。再開するにはバックアップから復元してください。
run-unknown-schema = { $path } の schema_version は { $version } ですが、このKomadaiが読めるのは { $most } までです。作成したプログラムで開いてください。
run-mirror-failed = 対局は保存されていますが、進行状況の写しを更新できませんでした：{ $cause }
run-repeats = Elo差から除いた重複 { $count }局
run-no-database = 対局データベース { $path } がありません
run-no-manifest = { $path } は結果フォルダーではありません（manifest.json がありません）
run-damaged-game = 対局 { $id } の結果または対局者（{ $what }）が不明です
run-disk-failed = 対局を保存できなかったため中断しました：{ $cause }
run-withdrawn = { $engine } は3回続けて起動に失敗したため、以後の対局を行いません。{ $cause }
run-too-many-timeouts = 時間切れによる無効局が多すぎるため中断しました。最後の無効局：{ $cause }
run-own-book = { $engine } はエンジン自身の定跡が有効で、開始局面の先も定跡で指すことがあります。純粋に棋力を比べるには無効にしてください（BookFile: no_book）。
run-repeated-games = 初手から終局まで同一の対局があります。Elo差、信頼区間、検定では1局として数えます。開始局面を増やすと重複が減ります。
run-starting = 準備中
run-running = 対局中
run-paused = 一時停止中
run-stopping = 中断しています
run-killed = 中断（実行していたプログラムが終了しています）
run-unfinished = 未完了
run-with-anomalies = { $reason }（異常あり）
run-void = 有効な対局なし
ended-complete = 終了
ended-decided = 判定済み
ended-undecided = 未判定
run-decision-withdrawn = この検定は判定済みとして終了しましたが、同一手順の対局を1局と数えると判定に至りません。続きから再開できます。
ended-repeating = 未判定（同一手順の対局が続いたため終了）
ended-cancelled = 中断
ended-stalls = 中断（処理の遅延が多発）
ended-silence = 中断（エンジンの無応答が多発）
ended-error = エラーで中断
ended-incomplete = 途中で終了

## Results

reason-invalid = 無効局
reason-unstored = 記録なし
reason-resign = 投了
reason-mate = 詰み
reason-repetition = 千日手
reason-perpetual-check = 連続王手の千日手
reason-declaration = 入玉宣言
reason-try = トライ
reason-impasse = 持将棋
reason-max-plies = 最大手数
reason-timeout = 時間切れ
reason-illegal-move = 反則
reason-engine-failure = エンジンの異常
reason-adjudication = 判定
reason-score-draw = 評価値による引き分け
reason-interrupted = 中断
incident-line = { $engine }：{ $kind } { $times }回。最初の例：{ $example }
incident-crash = 異常終了
incident-hang = 無応答
incident-failed-start = 起動の失敗
sprt-line-undecided = 未判定
sprt-accepted-h0 = H0を採択（判定後の終局{ $count }局）
sprt-accepted-h1 = H1を採択（判定後の終局{ $count }局）
summary-title = 結果の集計
summary-folder = 結果フォルダー：{ $path }
summary-version = { $program } のバージョン：{ $version }
summary-status = 状態：{ $status }
summary-scheduled = 予定の対局数：{ $games }
summary-completed = 終了した対局：{ $games }
summary-incomplete = 未実施の対局：{ $games }
summary-failed = 異常のあった対局：{ $games }
summary-invalid = 無効局：{ $games }
summary-repeated = 同一手順の対局：{ $games }
summary-draw-rate = 引き分け率：{ $rate }
summary-timing = 時間の記録：応答までの時間には engine_wall_time_ms、消費時間には wall_time_ms
summary-phases = 段階別の異常：
summary-engines = エンジン：
summary-results = 結果（game_result）の内訳：
summary-reasons = 終局理由：
run-option-overridden = { $file } が { $option } を { $forced } に設定するため、指定した { $value } では対局されません。そのファイルか連続対局の設定から、このオプションを削除してください
