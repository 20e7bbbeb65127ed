// Rankings as tiles, and the sums worked on them, for the quizzes and the formula sheet.

#import "theme.typ": *

// Plain text, but for maths between $ signs.
#let with-maths(source) = for (number, piece) in source.split("$").enumerate() {
  if calc.odd(number) { eval(piece, mode: "math") } else { piece }
}

#let grade-fills = (luma(230), rgb("#A9CDEE"), rgb("#3F88C9"), rgb("#083D6E"))

#let tile(value, shows) = {
  let (fill, ink) = if shows == "hits" {
    if value == 1 { (accent, white) } else { (luma(230), muted) }
  } else if shows == "grades" {
    (grade-fills.at(value), if value >= 2 { white } else { black })
  } else { (none, black) }
  box(
    width: 2em, height: 1.6em, radius: 0.2em, fill: fill,
    stroke: if shows == "ids" { 0.5pt + muted },
    align(center + horizon, text(fill: ink, weight: if fill == none { 400 } else { 600 }, str(value))),
  )
}

#let tiles(rows) = {
  let count = calc.max(..rows.map(row => row.values.len()))
  let ranks = if rows.first().shows != "ids" {
    (say("Rank"), ..range(1, count + 1).map(str)).map(rank => text(0.78em, fill: muted, rank))
  }
  grid(
    columns: count + 1, gutter: 0.3em,
    align: (x, _) => horizon + if x == 0 { right } else { center },
    inset: (x, _) => if x == 0 { (right: 0.4em) } else { 0pt },
    ..ranks,
    ..rows.map(row => (with-maths(row.label), ..row.values.map(value => tile(value, row.shows)))).flatten(),
  )
}

#let worked(it) = {
  if it.sum != "" [\= #eval("display(" + it.sum + ")", mode: "math") ]
  strong(it.result)
}
