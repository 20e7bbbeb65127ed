// The formula sheet's page, which the workbook and the packs include too. formulas.py computes its examples.

#import "rankings.typ": *

#set page(margin: (x: (sheet.width - 186mm) / 2, y: 13mm), header: none, footer-descent: 20%)
#set text(9pt, hyphenate: false)
#set par(justify: false, leading: 0.45em)

#let example(key, given: none) = {
  let it = data.formulas.examples.at(key)
  if given != none { block(below: 0.9em, text(0.92em, fill: muted, emph(given))) }
  [#it.name #worked(it)]
}

#let with-bold(source) = for (place, piece) in source.split("**").enumerate() {
  if calc.odd(place) { strong(piece) } else { with-maths(piece) }
}

#let metrics = (
  (
    say("Precision"), $"P@"K = ("hits in the top" K)/K$, example("precision"),
    say("The reader sees all $K$ results, and dislikes noise."), say("$R < K$, so that no system can score 1."),
  ),
  (
    say("Recall"), $"R@"K = ("hits in the top" K)/R$, example("recall"),
    say("Nothing may be missed."), say("$R > K$: it cannot exceed $K slash R$. It ignores noise."),
  ),
  (
    [F1], $F_1 = (2 times "P@"K times "R@"K)/("P@"K + "R@"K)$, example("f1"),
    say("Noise and misses cost about the same."), say("One costs far more, or order matters."),
  ),
  (
    [Success], with-maths(say("{formula} if the top $K$ holds a hit, else 0. Mean: hit rate.", formula: "$\"Success@\"K = 1$")), example("success"),
    say("Any one good result is enough."), say("It is reported as recall."),
  ),
  (
    say("Reciprocal rank"), $"RR" = 1/"rank of the first hit"$, example("rr"),
    say("The reader stops at the first hit. Mean: MRR."), say("Later hits matter. With no hit, count 0."),
  ),
  (
    [R-precision], $"R-precision" = "P@"R$, example("r-precision"),
    say("$R$ varies widely between queries."), say("Order inside the top $R$ matters."),
  ),
  (
    say("Interpolated precision"), $"IPrec@"r = max_(K : "R@"K >= r) "P@"K$, example("interpolated"),
    say("You average the PR curves of many queries."), say("It is read as the raw curve, which can be lower."),
  ),
  (
    say("Average precision"), $"AP" = 1/R sum_"each hit" "P@"("its rank")$, example("ap"),
    say("The reader wants every relevant document, early."), say("Grades matter, or you divide by the hits found."),
  ),
  (
    [MAP], $"MAP" = ("AP"_1 + dots.c + "AP"_n)/n$, example("map", given: say("With a second, perfect query:")),
    say("You score a system on $n$ queries."), say("The mean hides queries that fail."),
  ),
  (
    [DCG], $"DCG@"K = sum_(i = 1)^K ("gain at rank" i)/(log_2 (i + 1))$, example("dcg"),
    say("Relevance has grades. Gain: the grade, or {formula}.", formula: "$2^\"grade\" - 1$"), say("Queries differ in how much there is to gain."),
  ),
  (
    [NDCG], $"NDCG@"K = ("DCG@"K)/("ideal DCG@"K)$, example("ndcg"),
    say("You average graded rankings over queries."), say("The ideal is built from the results, not all judgements."),
  ),
  (
    [Judged], $"Judged@"K = ("judged in the top" K)/("results in the top" K)$,
    example("judged", given: say("If rank {rank} was never judged:", rank: str(data.formulas.unjudged))),
    say("You check how far the other scores can be trusted."), say("It is read as a measure of quality."),
  ),
  (
    say("ANN recall"), $"ANN Recall@"K = "neighbours found"/K$, example("ann"),
    say("You tune an index against exact search."), say("It is read as relevance, or only its mean is shown."),
  ),
)

#metadata(none)<formulas>
#if data.at("bound", default: false) { heading(level: 1, supplement: say("Appendix"), say("Formula sheet")) }
#banner(say("Formula sheet"), say("Metrics for ranked search"), size: 18pt)

#grid(
  columns: (1fr, auto, auto, auto), column-gutter: 1.8em, align: (top, bottom, bottom, bottom),
  with-bold(say(
    "A **hit** is a relevant result. $K$ is the cut-off, and $R$ is the number of relevant documents, found or not. Ranks start at 1. The examples use these rankings. The graded one misses a document of grade {grade}, and the id −1 is an empty place.",
    grade: str(data.formulas.missed),
  )),
  ..((0, 1), (1, 2), (2, 4)).map(part => text(8pt, tiles(data.formulas.rows.slice(..part)))),
)

#show math.equation.where(block: false): box
// A translation needs more lines.
#let padding = (a4: 11pt, letter: 9pt).at(data.paper) - if lang == "en" { 0pt } else { 1.5pt }
#table(
  columns: (20mm, 54mm, 49mm, 1fr, 1fr), align: horizon, inset: (x: 3pt, y: padding),
  stroke: (_, y) => (top: if y == 0 { none } else if y == 1 { 0.6pt } else { 0.3pt + faint }),
  table.header(..(say("Metric"), say("Formula"), say("Example"), say("Use it when"), say("It misleads when")).map(tag)),
  ..metrics.map(((name, formula, example, use, misleads)) => (
    text(weight: "semibold", name),
    if formula.func() == math.equation { $display(formula)$ } else { formula },
    example, text(8.5pt, with-maths(use)), text(8.5pt, with-maths(misleads)),
  )).flatten(),
  table.hline(stroke: 0.8pt),
)
#context assert(here().page() == locate(<formulas>).page(), message: "the formula sheet does not fit on one page.")
