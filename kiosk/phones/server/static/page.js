// The pages work without this. It keeps them up to date, and keeps typed words through a dropped
// connection or a reload.
const POLL = 400; // milliseconds
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const fields = (within) => all("form[data-name] :is(textarea, select, input:not([type]))", within);
const keyOf = (field) => `${field.form.elements.campaign.value}|${field.form.dataset.name}|${field.name}`;
const guardOf = (field) => field.form.elements[`was ${field.name}`];
const kept = (field) => sessionStorage.getItem(keyOf(field));
const tell = (textContent) => Object.assign(document.getElementById("message"), { textContent, className: "message" });
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const OFFLINE = "The kiosk is out of reach. Your words are kept: send them again when it is back.";
let sending = false;
let shown = 0; // counts the pages put in place, so that a slow refresh never undoes a newer one

function restore(within) {
  for (const field of fields(within).filter(kept)) {
    const [words, was] = JSON.parse(kept(field));
    field.value = words;
    // The stamp goes with the words, so that they are never saved over newer ones unseen.
    if (was) guardOf(field).value = was;
    const folded = field.closest("details");
    if (folded) folded.open = true;
  }
}

function keep(field) {
  sessionStorage.setItem(keyOf(field), JSON.stringify([field.value, guardOf(field)?.value]));
}

async function refresh() {
  const before = shown;
  const fresh = await parse(await fetch(location.href));
  if (before !== shown || sending) return;
  for (const part of all("[data-live]")) {
    const now = fresh.getElementById(part.id);
    const typing = fields(part).some((field) => kept(field) || field === document.activeElement);
    if (!now || (typing && part.id !== "fight")) continue;
    if (now.dataset.version) part.dataset.version = now.dataset.version;
    const formsOf = (node) => all("[name=asked], [name=was]", node).map((each) => each.value).join();
    if (now.textContent !== part.textContent || formsOf(now) !== formsOf(part)) {
      part.replaceChildren(...now.childNodes);
    }
  }
}

async function poll() {
  try {
    const response = await fetch("/now");
    if (response.status === 401) return location.reload();
    if (document.getElementById("message").textContent === OFFLINE) tell("");
    const version = document.getElementById("header").dataset.version;
    if (response.ok && (await response.text()) !== version) await refresh();
  } catch {
    tell(OFFLINE);
  }
  setTimeout(poll, document.hidden ? 5 * POLL : POLL);
}

async function send(form, submitter) {
  const body = new FormData(form, submitter);
  const plain = form.enctype !== "multipart/form-data";
  const address = form.getAttribute("action");
  const response = await fetch(address, { method: "POST", body: plain ? new URLSearchParams(body) : body });
  const fresh = await parse(response);
  if (!fresh.getElementById("header")) return tell(fresh.querySelector(".detail").textContent);
  for (const field of fields(form)) {
    // A refusal shows the newer words, so sending again may now replace them.
    if (response.ok) sessionStorage.removeItem(keyOf(field));
    else if (kept(field)) sessionStorage.setItem(keyOf(field), JSON.stringify([field.value]));
  }
  shown += 1;
  document.title = fresh.title;
  document.body.replaceChildren(...fresh.body.childNodes);
  if (response.redirected) history.replaceState(null, "", response.url);
  restore(document);
  scrollTo(0, 0);
  (document.querySelector("#message:not(:empty)") ?? document.querySelector("h1")).focus();
}

document.addEventListener("input", ({ target }) => fields(document).includes(target) && keep(target));
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.name) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  form.setAttribute("aria-busy", "true");
  await send(form, event.submitter).catch(() => tell(OFFLINE));
  form.removeAttribute("aria-busy");
  sending = false;
});
restore(document);
poll();
