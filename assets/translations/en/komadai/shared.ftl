## The record

comment = Comment

## Files

saved = Saved { $path }

## Engines at work

anomalies = { $count ->
    [one] ⚠ 1 anomaly
    *[other] ⚠ { $count } anomalies
    }

## The server

dashboard-at = Dashboard: { $url }

## The report

doctor-progress = Checking: { $done } of { $all }

## The command line

cli-illegal-answer = { $engine } answered "{ $text }", which is not a legal move

## Books

book-illegal = (illegal)
book-no-moves = The book has no moves for this position.

## Review

review-no-scores = { $engine } gave no scores, so it cannot review. Choose another engine.
review-was-done = This game is reviewed already. Give the engine more time or nodes for a deeper review.
review-needs-folder = { $path } is one file, and there are several games. Name a folder to save them in.
review-progress = { $done } of { $total } positions, { $left } left
review-better = Better: { $line }

## Mates

mate-searching = Searching for a mate
mate-in = Mate in { $count }
mate-none = There is no mate.
mate-unknown = No mate was found in the time, and none is ruled out.
mate-unsupported = { $engine } cannot search for mates. The built-in engine can.
mate-bad-answer = { $engine } answered "{ $text }", which is not a mate
mate-second-solution = Second solution at move { $ply }: { $line }
mate-minor-dual = Minor dual at move { $ply }: { $line }
mate-no-second-solution = There is no second solution.
mate-seconds-unfinished = Time ran out before every other check was settled.
