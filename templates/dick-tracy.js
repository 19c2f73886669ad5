// Dick Tracy's scene: the piles, the hands, and each hand's way to each case.
function createScene({ types, cards, cases, goal }, seating) {
  const byType = (one, other) => one - other;

  const face = (id, isNew) =>
    html(
      "li",
      { class: `card ${cards[id].type}${isNew ? " new" : ""}` },
      html("small", {}, cards[id].type),
      html("span", {}, cards[id].name),
    );
  const back = () => html("li", { class: "card back", "aria-label": "a hidden card" });

  // One pip for each card that the case needs, filled if the hand holds it.
  function way({ title, needs }, held) {
    const pips = types.flatMap((type) => {
      const holds = held.filter((id) => cards[id].type === type).length;
      return Array.from({ length: needs[type] }, (_, copy) => ({ type, isHeld: copy < holds }));
    });
    return { title, pips, gap: pips.filter((pip) => !pip.isHeld).length };
  }

  function ways(held, isWhole) {
    const all = cases.map((each) => way(each, held));
    const nearest = Math.min(...all.map(({ gap }) => gap));
    const pip = ({ type, isHeld }) =>
      html("i", { class: isHeld ? `${type} held` : type, title: type }, type[0].toUpperCase());
    const row = ({ title, pips, gap }) =>
      html(
        "li",
        { class: isWhole && gap === nearest ? "nearest" : "" },
        html("span", {}, title),
        html("span", { class: "pips" }, pips.map(pip)),
        html("output", {}, gap === 0 ? "ready" : `${isWhole ? "" : "≤ "}${gap} to go`),
      );
    return html("ul", { class: "ways" }, all.map(row));
  }

  function seatPanel(table, seat, view) {
    const { hand, known, solved, score } = table[`seat${seat}`];
    const isWhole = view.seat === 0 || view.seat === seat;
    const seen = [...(isWhole ? hand : known)].sort(byType);
    const backs = Array.from({ length: hand.length - seen.length }, back);
    return html(
      "section",
      { id: `seat${seat}`, class: `player${table.mover === seat ? " mover" : ""}` },
      html(
        "h3",
        {},
        html("span", {}, `Seat ${seat}: ${seating[seat - 1]}`),
        html("output", { class: "score" }, `${score} of ${goal}`),
      ),
      html(
        "p",
        { class: "note" },
        solved.length ? `Solved: ${solved.join(", ")}` : "No case solved",
      ),
      html(
        "div",
        { class: "holding" },
        html(
          "ul",
          { class: "cards" },
          seen.map((id) => face(id, table.moved.includes(id))),
          backs,
        ),
        ways(seen, isWhole),
      ),
    );
  }

  function piles(table) {
    const fanned = [...table.discards].reverse().map((id) => face(id, table.moved.includes(id)));
    const pile = (id, name, count, shown) =>
      html(
        "section",
        { id },
        html("h2", {}, `${name}: ${count}`),
        html("ul", { class: "cards" }, shown.length ? shown : html("li", { class: "card none" })),
      );
    return html(
      "div",
      { class: "piles" },
      pile("pile", "Draw", table.pile_size, table.pile_size ? [back()] : []),
      pile("discards", "Discards", table.discard_count, fanned),
    );
  }

  return (tables, at, view) => {
    const seats = seating.map((_, index) => seatPanel(tables[at], index + 1, view));
    byId("stage").replaceChildren(piles(tables[at]), ...seats);
  };
}
