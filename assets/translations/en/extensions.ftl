## Extensions

extension-list-commands = Lists its commands and extensions
extension-id = Marks each line with its search
extension-ignoremoves = Leaves moves out of a search
extension-book = Gives a move from its own book
extension-declarewin = Says whether it can declare a win
extension-freeponder = Ponders on any replies it likes
extension-legalmoves = Lists the legal moves
extension-analyze-commands = Has commands that draw on the board
anomaly-stale-reply = a reply that no query asked for

## Replies

reply-refused = The engine refused: { $text }
reply-silent = The engine did not answer within { $seconds } seconds.
reply-too-long = The answer is longer than { $most } KB.
reply-unasked = The engine was not asked: it is not running, or does not have this command.
reply-malformed = The answer is malformed at line { $number }: { $cause }.
reply-not-nine-lines = The answer has { $found } lines, and a board has 9.
reply-not-nine-words = it has { $found } words, and a rank has 9
reply-not-a-square = "{ $text }" is not a square
reply-not-a-move = "{ $text }" is not a USI move
reply-illegal-move = { $text } is illegal ({ $foul })
reply-not-a-value = "{ $text }" is not a number from -1 to 1
reply-not-a-colour = "{ $text }" is not a colour such as #ff8000
reply-not-a-command = "{ $text }" is not of the form type/Label/command
reply-unknown-type = "{ $text }" is not a type of answer
reply-unknown-mark = "{ $text }" is not ARROW, CIRCLE, COLOR, LABEL, INFLUENCE or TEXT

## The built-in engine's analysis commands

insight-control = Control of each square
insight-worth = Worth of each piece
insight-danger = Danger around the kings
insight-loose = Undefended pieces
insight-attackers = Pieces that bear on a square
insight-line = Best line
insight-line-after = Best line after USI moves
insight-evaluation = Evaluation without search
insight-attacker-count = Sente: { $black }. Gote: { $white }.
insight-value = { $value } for Sente, with no search. Legal moves: { $moves }.
insight-no-position = there is no legal position

## Councils

vote-majority = Majority
vote-best-score = Best score
council-of = council: { $rule }
council-size = it needs 1 to { $most } members
council-weight = a weight is a number from 1 to { $most }
council-nested = { $name } is a council, and cannot be a member of one
council-no-options = it has no options or profiles of its own; they are its members'
config-bad-council = the council { $name }: { $cause }
config-in-council = { $engine } is a member of the council { $council }; take it out of that first
warning-member-left = { $cause } The council { $council } goes on without it.
failure-no-members = Every member of the council { $engine } has failed.

## The command line

cli-own-book = Play from the engine's own book ("go book"), or from the built-in one if it has none
cli-engines-council = Make or change a council: several engines that vote on each move
cli-council-name = The council's name
cli-council-members = The members, each with a weight if it is not 1
cli-council-vote = By weighted majority, or by best score
cli-not-a-vote = it is "majority" or "score"
cli-engines-extensions = Use an extension or not, whatever the engine announces
cli-not-a-switch = write NAME=on, off or auto; the names are: { $known }

## In the window

study-alone = Study { $mv } alone
leave-out = Leave out { $mv }
restricted-to = Only
restricted-without = Without
restriction-lift = Lift this restriction
restriction-clear = All moves
what-about = What about…?
what-about-help = Have the engines study a move without playing it. Right-click a line to study it alone or leave it out.
what-about-prompt = Make the move on the board.
inspector = Engine's view
inspector-help = The engine's own analysis commands, drawn on the board
inspector-engine = Engine to ask
inspector-command = Analysis command
inspector-choose = Choose a command
inspector-legal-moves = Legal moves, against the rules
inspector-run = Ask again
inspector-repeat = Each move
inspector-click-square = Click a square on the board
inspector-other-square = Square { $square }: choose another
inspector-text = Type the command's text, and press Enter
inspector-list-fault = The list of commands: { $cause }
legal-moves-agree = The engine's list agrees with the rules: { $count ->
    [one] one move
    *[other] { $count } moves
    }.
legal-moves-missing = { $sign } Missing: { $moves }
legal-moves-illegal = { $sign } Illegal: { $moves }
show-expected-replies = Show the replies that engines expect
own-book = Play from its own opening book
console-tab = Tab completes
ballot-thinking = thinking
ballot-voted = voted
ballot-carried = carried
ballot-stopped = stopped
ballot-out = left out
ballot-resign = Resign
ballot-declare = Declare
councils = Councils
council-new = New council
council-numbered = Council { $number }
council-menu = More for this council
council-remove-question = Remove the council “{ $name }”? Its members stay in the list.
council-vote = Vote
council-majority-help = The move with the most weight is played as soon as it cannot be overturned. A tie goes to the earlier member.
council-score-help = The move of the member with the best score is played. A tie goes to the heavier member.
council-member = Member { $number }
council-add = Add a member
council-weight-label = Weight
council-weight-of = Weight of { $member }
council-remove-member = Remove { $member }
engine-check = Check
engine-check-named = Check { $engine }
doctor-title = Check of { $engine }
doctor-copy = Copy the report
page-dialect = Dialect
dialect-offer = Komadai can work around { $count ->
    [one] one
    *[other] { $count }
    } of these faults whenever this engine plays or analyses.
dialect-obsolete = The stored dialect works around quirks that the engine no longer has.
dialect-stored = The dialect is stored with the engine.
dialect-store = Store the dialect
dialect-quirks = Quirks that are worked around
dialect-no-quirks = None. The Check button finds any that the engine has.
dialect-forget = Forget this quirk
dialect-extensions = Extensions to USI
dialect-extensions-help = Switch one on only if the engine has it: some engines crash on a word that they do not know.
switch-announced = As announced: on
switch-unannounced = As announced: off
switch-on = On
switch-off = Off
inspector-listing = Asking the engine…
