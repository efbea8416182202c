library-not-one = { $path } is not a library of Komadai's. It has been left as it is.
library-newer = { $path } was written by a later version of Komadai. It has been left as it is; update Komadai to use it.
library-damaged = The library { $path } is damaged, and nothing is written to it. Put a backup in its place, or export what can be read and move the file away.
library-disk-full = There is no room on the disk for the library { $path }. What was stored before is kept.
library-busy = Another program has held the library { $path } for over a minute. Try again when it is done.
library-unusable = The library { $path } cannot be used: { $cause }
library-no-such-game = The library has no game { $id }.
library-added = { $count ->
    [0] No game was added.
    [one] One game was added.
   *[other] { $count } games were added.
}
library-known = { $count ->
    [one] One was in the library already.
   *[other] { $count } were in the library already.
}
library-known-deleted = { $count ->
    [one] One is among the deleted games.
   *[other] { $count } are among the deleted games.
}
library-failed = { $count ->
    [one] One file could not be read whole.
   *[other] { $count } files could not be read whole.
}
library-exported = { $count ->
    [one] One game was exported.
   *[other] { $count } games were exported.
}
library-exported-otherwise = { $count ->
    [one] One is in another format, so that nothing of it is lost.
   *[other] { $count } are in another format, so that nothing of them is lost.
}
library-export-would-lose = { $format } cannot hold all of game { $id }: { $lost }. Export to a folder, or allow the loss with --lossy.
lishogi-bad-name = "{ $name }" is not a lishogi name, which has only letters, digits, _ and -.
lishogi-no-such-player = lishogi has no player called { $name }.
lishogi-too-often = lishogi has been asked too often. Wait a full minute, and try again.
lishogi-not-games = The reply from lishogi is not a list of games. Try again later.
lishogi-failed = Not all games could be fetched from lishogi: { $cause }
problems-not-a-set = This is not a set of next-move problems ({ $cause }).
problems-newer = This set of problems is in a later version of its format.
problems-bad-problem = Problem { $number }: { $cause }
problems-no-answer = it has no answer
library-is-the-library = { $path } is the library itself. Choose another name.
phase-opening = Opening
phase-middle = Middle game
phase-end = Endgame
