## Review

verdict-inaccuracy = 緩手
verdict-dubious = 疑問手
verdict-mistake = 悪手
verdict-blunder = 大悪手
review-missed-mate = 詰み逃し
review-allowed-mate = 頓死
review-both = { $first }・{ $second }
review-by = 解析：{ $engines }
review-by-several = 解析（局面により異なります）：{ $engines }
review-hand-made = { $engine }（標準の評価関数）
review-only-move = この一手

## Reasons. A line is one move or several, in the user's notation.

reason-piece-on = { $square }の{ $piece }
reason-two-pieces = { $first }と{ $second }の両取り
reason-king-and = 王手{ $piece }取り
reason-mates-at-once = { $line }で詰まされます
reason-mates-in = { $line }から{ $plies }手で詰まされます
reason-mates = { $line }から即詰みになります
reason-missed-mate-at-once = { $line }で詰みでした。
reason-missed-mate-in = { $line }から{ $plies }手詰めでした。
reason-missed-mate = { $line }から即詰みがありました。
reason-allowed-mate = この手を指すと、{ $mate }。
reason-ignored-threat = 詰めろが受かっておらず、{ $mate }。
reason-missed-threat = { $line }と詰めろをかける手がありました。
reason-allowed-threat = { $line }で詰めろをかけられます。
reason-hanging-piece = { $line }で{ $piece }をただで取られます。
reason-bad-exchange = { $line }と取られると、{ $piece }と{ $other }の交換で駒損になります。
reason-lost-piece = { $line }で{ $piece }を取られ、駒損になります。
reason-lost-in-line = { $line }の手順で{ $piece }を取られ、駒損になります。
reason-trapped-piece = { $line }で{ $piece }の逃げ場がなくなります。
reason-allowed-fork = { $line }で{ $pieces }をかけられます。
reason-missed-capture = { $line }で{ $piece }を取る手がありました。
reason-missed-in-line = { $line }の手順で{ $piece }を取れば、駒得でした。
reason-missed-trap = { $line }で{ $piece }を捕まえる手がありました。
reason-missed-fork = { $line }で{ $pieces }をかける手がありました。
reason-only-move = ほかの手では、次善の{ $line }でも悪手になるところでした。
reason-only-defence = 詰めろをうまく受ける手は、これだけでした。
