## Menus

menu-share = Share
command-share-diagram = Diagram…
command-share-animation = Animated GIF…
command-share-sheet = Score sheet…
synonyms-share-diagram = picture image export board PNG SVG screenshot
synonyms-share-sheet = print paper PDF HTML
share-link = Copy a link to { $site }
menu-copy-from-here = Copy from here on as
command-paste-merge = Paste and merge
command-paste-merge-here = Paste and merge at this position
command-file-names = File names…

## Pasting and names

merge-paste-help = Copy a record, and then press { $keys } here.
address-opening = Opening the address
address-failed = { $address } cannot be opened: { $error }
address-web-page = it is a web page. Paste the address of the record's own file
file-names-help = The name that is proposed for a new record, from any text and these fields: { $fields }. Leave it empty for the tab's title.

## Links and pictures

share-link-copied = Copied a link to { $site }.
share-link-partial = Copied a link to { $site }. It cannot hold every move, so it has those of the line on the board.
share-preview = Preview
share-look = Look
share-look-board = As on the board
share-look-book = Black and white
share-heading = Heading
share-heading-hint = Diagram 1
share-width = Width
share-pixels = { $width } pixels
share-pace = Pace
share-from = From move
share-to = To move
share-names = Players' names
share-last-move = Move number and last move
share-copy = Copy the picture
share-save = Save as { $kind }…
share-save-animation = Export the animation
share-to-move = { $mark } to move
share-making-gif = Making the GIF
share-was-closed = Nothing was saved, since the dialog had been closed.
diagram-after = Move { $number }: { $mv }
diagram-headed = { $heading } ({ $about })
diagram-numbered = Diagram { $number } ({ $about })

## The score sheet

sheet-title = Score sheet
sheet-diagrams = Diagrams
sheet-diagrams-few = Only at bookmarks and the end
sheet-diagrams-every = Also every { $count } moves
sheet-comments = Comments and variations
sheet-help = Open the file in a browser, and print it on A4 paper or to a PDF.
sheet-number = No.
sheet-move = Move
sheet-time = Time
sheet-result = Result
sheet-length = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
sheet-variation = Variation: { $line }
cli-sheet = Write records as a score sheet, in HTML for A4 paper
cli-sheet-diagrams = A diagram every N moves, besides those at bookmarks and the end; 0 for no more
cli-sheet-no-comments = Leave out comments and variations
