## Adjudication

outcome-early-repetition = 同一局面が{ $count }回現れたため、千日手とします。
outcome-adjudicated = 評価値で{ $cp }点以上の劣勢が{ $count }手続いたため、{ $side }の投了とします。
outcome-stalled = { $side }の着手が遅れましたが、その間Komadaiの処理も止まっていたため、無効局とします。
outcome-silent = 持ち時間のない探索で{ $side }の応答が途絶えたため、無効局とします。
outcome-waited = { $side }から応答がありませんでした。時間切れを負けとしない設定のため、引き分けとします。

## Config files

yaml-syntax = YAMLとして読めません：{ $cause }
yaml-place = { $path } の{ $line }行目：{ $key }
yaml-place-command = コマンドライン：{ $key }
yaml-override-form = 「{ $text }」は KEY=VALUE の形ではありません。設定ファイルはこれらのオプションより前に書いてください。
yaml-override-misfit = { $key } を設定できません。親の値の種類が違うか、リストの長さが足りません
yaml-unknown-key = このキーはありません。{ $suggestion }
yaml-unknown-word = 「{ $word }」は指定できません。{ $suggestion }
did-you-mean = 「{ $nearest }」の誤りではありませんか？
one-of = 使えるのは { $known } です。
yaml-unsupported = KomadaiはShogiArenaのこの設定に対応していません。実行するには削除してください。
yaml-unsupported-value = この設定でKomadaiが対応している値は { $usual } だけです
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
schedule-too-long = 合計{ $games }局になります。上限は{ $most }局です
schedule-few-openings = without_replacement には開始局面が{ $needed }個必要ですが、{ $has }個しかありません
sprt-count-differs = tournament.{ $name }（{ $value }）と一致しません
sprt-min-above-max = 最大対局数（{ $most }局）を超えています
sprt-needs-pairs = pentanomial モデルには flip_policy: pair_both と偶数の対局数が必要です
capacity-machine = { $parallel }局の同時対局にはCPUが{ $slots }個ほど必要ですが、このパソコンには{ $has }個しかありません。エンジンが持ち時間どおりに考えられないおそれがあります。
capacity-slots = { $parallel }局の同時対局には{ $slots }スロット必要ですが、インスタンス { $name } は{ $has }スロットです
capacity-engines = { $parallel }局の同時対局ではエンジンが{ $engines }個動きますが、インスタンス { $name } の max_engines は{ $has }です

## Runs

run-locked = { $path } は実行中の別の大会が使っています
run-foreign = { $path } はShogiArenaの結果です。閲覧はできますが再開はできません。別のフォルダを指定してください。
run-in-the-way = { $path } はKomadaiの結果ではないため、上書きできません。別のフォルダを指定してください。
run-differs = { $path } にある大会とは{ $difference }が異なります。再開するには設定を元に戻してください。最初からやり直すには --no-resume を付けるか、別のフォルダを指定してください。
run-other-schedule = 対局予定（エンジン、対局数、開始局面、シード）
run-other-files = エンジンのファイル（実行ファイルや評価関数）
run-other-rules = オプション、持ち時間、ルールのいずれか
run-other-test = SPRTの設定
run-no-database = 対局データベース { $path } がありません
run-no-manifest = { $path } は結果フォルダではありません（manifest.json がありません）
run-damaged-game = 対局 { $id } の結果または対局者（{ $what }）が不明です
run-disk-failed = 対局を保存できなかったため中断しました：{ $cause }
run-withdrawn = { $engine } は3回続けて起動に失敗したため、以後の対局を行いません。{ $cause }
run-too-many-timeouts = 時間切れによる無効局が多すぎるため中断しました。最後の無効局：{ $cause }
run-own-book = { $engine } はエンジン自身の定跡が有効で、開始局面の先も定跡で指すことがあります。純粋に棋力を比べるには無効にしてください（BookFile: no_book）。
run-repeated-games = 初手から終局まで同一の対局があり、結果の信頼性は見かけより低くなっています。開始局面を増やしてください。
run-starting = 準備中
run-running = 対局中
run-paused = 一時停止中
run-stopping = 中断しています
run-unfinished = 未完了
run-with-anomalies = { $reason }（異常あり）
run-void = 有効な対局なし
ended-complete = 終了
ended-decided = 判定済み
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
reason-interrupted = 中断
duel-figures = Elo差 { $elo }（95%区間 { $low }〜{ $high }）、正規化Elo { $normalized }、LOS { $los }
sprt-line-undecided = 未判定
sprt-accepted-h0 = H0を採択（判定後の終局{ $count }局）
sprt-accepted-h1 = H1を採択（判定後の終局{ $count }局）
summary-title = 結果の集計
summary-folder = 結果フォルダ：{ $path }
summary-version = { $program } のバージョン：{ $version }
summary-status = 状態：{ $status }
summary-scheduled = 予定の対局数：{ $games }
summary-completed = 終了した対局：{ $games }
summary-incomplete = 未実施の対局：{ $games }
summary-failed = 異常のあった対局：{ $games }
summary-invalid = 無効局：{ $games }
summary-repeated = 同一手順の対局：{ $games }
summary-draw-rate = 引き分け率：{ $rate }
summary-timing = 時間の記録：探索速度には engine_wall_time_ms、消費時間には wall_time_ms
summary-phases = 段階別の異常：
summary-engines = エンジン：
summary-results = 結果（game_result）の内訳：
summary-reasons = 終局理由：

## Command line

cli-run = 大会、SPRT、SPSAを実行する
cli-run-tournament = ShogiArena形式の設定で総当たり戦やガントレットを実行する
cli-run-sprt = 2つのエンジンの棋力差を逐次検定する
cli-run-config = YAMLの設定ファイル
cli-run-dir = 結果フォルダ（未完了の大会があれば再開する）
cli-run-output = 結果フォルダを作る場所（既定はデータフォルダ）
cli-run-name = 大会の名前
cli-run-no-resume = 最初からやり直す（前回の結果は previous フォルダに残す）
cli-run-dry = 設定を検証して対局予定を表示する（対局はしない）
cli-run-validate = 設定の検証だけを行う
cli-run-games = 組み合わせごとの対局数（SPRTでは上限）
cli-run-path-preflight = オプションが指すファイルの有無を調べる
cli-run-log-level = WARNING 以上にすると通常の対局の結果を表示しない
cli-run-block = { $block } の設定を上書きする
cli-run-engine = エンジンを1つ指定する（例：path=./engine name=dev）。設定ファイルの一覧を置き換える
cli-run-valid = 設定に問題はありません（全{ $games }局、同時に{ $parallel }局）。
cli-run-resumed = 対局済み：{ $games }局
cli-run-time-left = 残り { $time }
cli-run-ended = { $status }：全{ $scheduled }局中{ $completed }局が終局（無効局{ $invalid }局）。
cli-run-resume-advice = 同じコマンドで続きから再開できます。
cli-results = KomadaiやShogiArenaの大会の結果を読む
cli-results-summary = 結果を集計する
cli-results-verify = エンジンのファイルが対局時と同じか確かめる
cli-results-path = 結果フォルダ
cli-results-format = 出力形式
cli-results-confidence = 勝率の信頼区間の信頼水準
cli-results-engine = このエンジンだけを表示する（複数指定可）
cli-results-engine-column = エンジン
cli-results-not-confidence = 0より大きく1より小さい数が必要です
cli-results-no-engine = この大会に「{ $name }」というエンジンはありません。参加エンジン：{ $known }
cli-results-unverified = { $engine } のハッシュが記録されていないため、実行ファイルを検証できません
cli-results-changed = 対局時のファイルと一致しません。上の failures を確認してください
