// The pages work without this. With it, the whole page is drawn again by the kiosk after each turn,
// and changed in place to match. So no part can be out of date, and no box loses its caret.
const POLL = 400; // milliseconds
const PATIENCE = { look: 4000, send: 6000, upload: 180000 };
const DOUBLE_TAP = 500;
const OFFLINE = "The kiosk is out of reach.";
const UNSURE = "No answer came, so that may or may not have been done. Send it again: it will not be done twice.";

const byId = (id) => document.getElementById(id);
const isBox = (node) => node.matches?.("form[method=post] :is(textarea, select, input:not([type]))");
const boxes = (within) => [...within.querySelectorAll("[name]")].filter(isBox);
const formId = (form) => form.getAttribute("id"); // a field's name can hide a form's own properties
const unanswered = new Map(); // for each form, the number under which it may have been acted on
let sending = false;
let drawn = 0; // counts the pages put in place, so that a slow look never undoes a newer one

// A draft is kept under its form's id, which the kiosk makes from the campaign and the subject.
const keyOf = (box) => `${formId(box.form)}|${box.name}`;
const guardOf = (box) => box.form.elements[`was ${box.name}`];
const draftOf = (box) => JSON.parse(sessionStorage.getItem(keyOf(box)));
const keep = (box, was) => sessionStorage.setItem(keyOf(box), JSON.stringify([box.value, was]));

function restoreDrafts(unfold) {
  for (const box of boxes(document).filter(draftOf)) {
    const [words, was] = draftOf(box);
    if (box.value !== words) box.value = words;
    // The stamp goes with the words, so that they are never saved over newer ones unseen.
    if (was) guardOf(box).value = was;
    if (unfold) box.closest("details")?.setAttribute("open", "");
  }
}

// Makes `node` like `fresh`. Children are matched by id, or else in order.
function morph(node, fresh, answered) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.hasAttribute("data-kept") && !answered) return;
  const value = isBox(node) && !draftOf(node) ? fresh.value : null;
  for (const { name } of [...node.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value && (name !== "open" || answered)) node.setAttribute(name, value);
  }
  const kind = (each) => each.nodeName + (each.getAttribute?.("id") ?? each.getAttribute?.("name") ?? "");
  const spare = [...node.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((each) => kind(each) === kind(child));
    return at < 0 ? [child] : [spare.splice(at, 1)[0], child];
  });
  spare.forEach((each) => each.remove());
  wanted.forEach(([child, like], at) => {
    if (node.childNodes[at] !== child) node.insertBefore(child, node.childNodes[at] ?? null);
    if (like) morph(child, like, answered);
  });
  if (value !== null && node.value !== value) node.value = value;
}

function draw(fresh, answered) {
  drawn += 1;
  document.title = fresh.title;
  morph(document.body, fresh.body, answered);
  restoreDrafts(answered);
}

function warn(words) {
  Object.assign(byId("message"), { textContent: words, className: "message" });
}

async function ask(address, patience, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: giveUp.signal });
    const text = await response.text();
    return { response, text, page: () => new DOMParser().parseFromString(text, "text/html") };
  } finally {
    clearTimeout(timer);
  }
}

async function look() {
  try {
    const now = await ask("/now", PATIENCE.look);
    if (now.response.status === 401) return location.reload();
    byId("offline").textContent = "";
    if (!now.response.ok || sending || now.text === byId("header").dataset.version) return;
    const before = drawn;
    const { response, page } = await ask(location.href, PATIENCE.look);
    if (response.status === 403) return location.assign("/");
    if (response.ok && before === drawn && !sending) draw(page(), false);
  } catch {
    byId("offline").textContent = OFFLINE;
  }
}

function forgetTold(address) {
  const url = new URL(address);
  url.searchParams.delete("told");
  history.replaceState(null, "", url);
}

async function send(form, button) {
  const id = formId(form);
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value); // older browsers take no second argument
  const files = [...body.values()].filter((each) => each instanceof File);
  const most = Number(form.dataset.most) - 10000;
  if (files.reduce((sum, file) => sum + file.size, 0) > most) {
    return warn(`That is too large: the limit is ${Math.round(most / 1e6)} MB. Bring it on a stick.`);
  }
  body.set("once", unanswered.get(id) ?? body.get("once"));
  unanswered.set(id, body.get("once"));
  const options = { method: "POST", body: files.length ? body : new URLSearchParams(body) };
  const sent = new Map(boxes(form).map((box) => [box, box.value]));
  const { response, page } = await ask(form.getAttribute("action"), PATIENCE[files.length ? "upload" : "send"], options);
  if (response.status < 500) unanswered.delete(id);
  const fresh = page();
  if (!fresh.getElementById("header")) return warn(fresh.querySelector(".detail").textContent);
  for (const [box, words] of sent) {
    // What was typed while it was on its way is still a draft.
    if (response.ok && box.value === words) sessionStorage.removeItem(keyOf(box));
    // A refusal shows the newer words, so sending again may now replace them.
    else if (draftOf(box)) keep(box);
  }
  if (response.ok && files.length) form.reset();
  if (response.redirected) forgetTold(response.url);
  const [wasAsked, scrolled] = [form.closest("#question"), scrollY];
  draw(fresh, true);
  const asks = document.querySelector("#question form");
  if (asks && !wasAsked) returnTo = scrolled;
  const own = byId("own")?.firstElementChild;
  if (asks) (asks.offsetTop + 200 > innerHeight ? asks : document.body).scrollIntoView();
  else if (own && response.ok) own.scrollIntoView({ block: "nearest" });
  else if (wasAsked) scrollTo(0, returnTo);
}

let returnTo = 0; // where the page was before a question took it to the top
let pressed = null; // `submitter` is missing in older browsers
let lastTap = { at: -DOUBLE_TAP };

for (const name of ["input", "change"]) {
  document.addEventListener(name, ({ target }) => {
    // A text box also reports a change when it loses the focus, which may be after it was sent.
    const edited = isBox(target) && (name === "input" || target.nodeName === "SELECT");
    if (edited) keep(target, draftOf(target)?.[1] ?? guardOf(target)?.value);
  });
}
document.addEventListener("click", (event) => {
  if (event.target.id === "message") event.target.textContent = "";
  const button = event.target.closest("button");
  if (!button) return;
  // The page may have changed under the second half of a double tap.
  const near = event.detail && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 24;
  if (event.timeStamp - lastTap.at < DOUBLE_TAP && (near || button === lastTap.button && button.value === lastTap.value)) {
    return event.preventDefault();
  }
  pressed = button;
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, button, value: button.value };
});
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (sending) return warn("The last thing is still on its way. Try this again in a moment.");
  sending = true;
  form.setAttribute("aria-busy", "true");
  await send(form, event.submitter ?? (pressed?.form === form ? pressed : null)).catch(() => warn(UNSURE));
  form.removeAttribute("aria-busy");
  sending = false;
});

async function poll() {
  await look();
  setTimeout(poll, document.hidden ? 5 * POLL : POLL);
}

// A phone that has slept may have a request that hangs, so this does not wait for it.
for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, look);
forgetTold(location.href);
restoreDrafts(true);
poll();
