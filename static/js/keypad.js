// The keypad writes plain notation into its text field. The server reads anything else that is typed there.
(() => {
  const CARD = /^(JK|10|[2-9AJQK])([SHDC]?|-red|-black)$/;
  const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"], "-red": ["♥♦"], "-black": ["♠♣"] };
  const colourOf = (suit) => (/H|D|red/.test(suit) ? "red" : suit && "black");
  const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JK: "joker" };
  const split = (text) => text.split(" ").filter(Boolean);
  const isPlain = (text) => split(text).every((word) => word === "/" || CARD.test(word));
  const readings = new Map(); // typed text, and what the server made of it

  function read(pad) {
    const text = pad.querySelector("input").value;
    const cards = split(text).map((word) => (word === "★" ? "JK" : word)).join(" ");
    return isPlain(cards) ? { cards } : readings.get(text);
  }

  async function askServer(pad) {
    const text = pad.querySelector("input").value;
    if (read(pad)) return;
    try {
      const reply = await fetch(`${pad.dataset.cards}?${new URLSearchParams({ text: text.slice(0, 2001) })}`);
      readings.set(text, await reply.json());
      show(partAround(pad));
    } catch { /* out of reach: the text is read when the form is sent */ }
  }

  function element(tag, className, text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  function face(word) {
    if (word === "/") return element("span", "break");
    const [, rank, suit] = word.match(CARD);
    const card = rank === "JK" ? element("span", "card joker") : element("span", `card ${colourOf(suit)}`, rank);
    card.append(element("small", "", rank === "JK" ? "★" : SUITS[suit]?.[0]));
    card.setAttribute("role", "img");
    const name = NAMES[rank] ?? rank;
    card.setAttribute("aria-label", suit[1] ? `${colourOf(suit)} ${name}` : name + (suit && ` of ${SUITS[suit][1]}`));
    return card;
  }

  function cost(word, values) {
    const [, rank, suit] = word.match(CARD) ?? [];
    return values[`${colourOf(suit)} ${rank}`] ?? values[rank] ?? 0;
  }

  function showCards(pad) {
    const tray = pad.querySelector(".tray");
    if (!tray) return;
    listTapped(pad);
    const reading = read(pad);
    if (!reading) setTimeout(askServer, 250, pad);
    else tray.firstElementChild.replaceChildren(...(reading.problem ? [reading.problem] : split(reading.cards).map(face)));
    const hasCards = tray.firstElementChild.hasChildNodes(); // measuring an empty tray only wastes a layout
    if (hasCards) tray.scrollTo(tray.scrollWidth, tray.scrollHeight);
    tray.tabIndex = hasCards && (tray.scrollTop || tray.scrollLeft) ? 0 : -1;
  }

  // Draw every keypad in this part of the page, and add up each count that it is or holds.
  function show(part) {
    part.querySelectorAll(".keypad").forEach(showCards);
    (part.matches?.(".count") ? [part] : part.querySelectorAll(".count")).forEach(showPoints);
  }

  const partAround = (field) => field.closest(".count") ?? field.closest(".keypad")?.parentNode;

  // Add up a player's count, and tell hand.js what it came to.
  function showPoints(count) {
    const mode = count.querySelector(".modes :checked").value;
    count.dataset.mode = mode;
    const pad = count.querySelector(`.by-${mode} .keypad`);
    const { values, missingCard, times, plus } = JSON.parse(count.dataset.figures);
    const parts =
      mode === "total"
        ? pad.querySelector("input").value.split("+").filter((part) => part.trim()).map(Number)
        : split(read(pad)?.cards ?? "").map((word) => cost(word, values));
    const missing = Number(count.querySelector("select").value);
    const points = parts.reduce((sum, each) => sum + each, 0);
    const isNumber = parts.length > 0 && Number.isInteger(points);
    const cards = mode === "cards" && parts.length ? `${parts.length} card${parts.length > 1 ? "s" : ""}` : "";
    const charged = points + missing * missingCard;
    count.querySelector("output").value = isNumber ? String(charged * times + plus).replace("-", "−") : "";
    count.querySelector(".times").textContent = isNumber && times > 1 ? `${charged} × ${times}` : "";
    count.querySelector(".tally").textContent = missing ? `${missing} missing` : cards;
    const figure = mode === "total" ? points : parts.length;
    count.dispatchEvent(new CustomEvent("counted", { bubbles: true, detail: { mode, missing, figure: isNumber ? figure : null } }));
  }

  // List the cards that took the chosen suit and are still there. The server decides where it was meant.
  function listTapped(pad, ...added) {
    const list = pad.querySelector("[data-tapped]");
    const cards = list && read(pad)?.cards;
    if (typeof cards !== "string") return;
    const left = split(cards);
    const isLeft = (word) => left.includes(word) && left.splice(left.indexOf(word), 1);
    list.value = [...split(list.value), ...added].filter(isLeft).join(" ");
  }

  function press(pad, key) {
    const field = pad.querySelector("input");
    if (pad.dataset.cards) {
      const words = split(read(pad)?.cards ?? field.value);
      const suit = pad.querySelector("[data-suit][aria-pressed=true]")?.dataset.suit ?? "";
      if (key === "erase") words.pop();
      else words.push(key === "JK" || key === "/" ? key : key + suit);
      field.value = words.map((word) => (word === "JK" ? "★" : word)).join(" ");
      if (suit) listTapped(pad, key + suit);
    } else {
      // As on a calculator, a digit replaces a total that was there already.
      if (/\d/.test(key) && pad.dataset.finished) field.value = "";
      field.value = key === "erase" ? field.value.slice(0, -1) : field.value + key;
      delete pad.dataset.finished;
    }
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function chooseSuit(pad, suit) {
    for (const key of pad.querySelectorAll("[data-suit]")) key.setAttribute("aria-pressed", key.dataset.suit === suit);
  }

  document.addEventListener("click", ({ target }) => {
    const pad = target.closest(".keypad");
    if (target.dataset.key) press(pad, target.dataset.key);
    if ("suit" in target.dataset) chooseSuit(pad, target.dataset.suit);
  });

  // A new screen goes on in the suit that was last tapped, or else in the one that its form starts with.
  document.addEventListener("screen", ({ detail: how }) => {
    const list = how !== "updated" && document.querySelector("[data-tapped]");
    if (list) chooseSuit(list.closest(".keypad"), list.value.slice(-1) || (list.form.dataset.firstSuit ?? ""));
  });

  document.addEventListener("input", ({ target }) => partAround(target) && show(partAround(target)));

  for (const name of ["screen", "refilled"]) document.addEventListener(name, ({ target }) => show(target));
})();
