"use strict";
const POLL_MS = 500, PATIENCE_MS = 4000, EASY_FIT = 0.8, SMALLEST_FIT = 0.45;
const GONE = "The host has gone away, so this may be out of date. It will catch up when they are back.";
const MOVED = "The host has started a new board. Ask them for its address.";
const PAGE = Math.random().toString(36).slice(2);
const byId = (id) => document.getElementById(id);
const panels = byId("panels");
const asFetched = new WeakMap(Array.from(panels.children, (panel) => [panel, panel.outerHTML]));
let version = document.querySelector("main").dataset.version;

function say(id, text) {
  if (byId(id).textContent === text) return;
  byId(id).textContent = text;
  fit();
}

function isCramped(box) {
  const name = box.querySelector(".player");
  if (name && name.scrollWidth > name.clientWidth) return true;
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

function shrink(box, smallest) {
  let size = 1;
  box.style.removeProperty("--fit");
  while (isCramped(box) && size > smallest) box.style.setProperty("--fit", (size -= 0.04));
}

// Where the page is one screen, each box shrinks its text a little, then drops what it can spare, then shrinks more.
// One that never fits can be scrolled.
function fit() {
  for (const box of document.querySelectorAll(".panel, .card")) {
    box.classList.add("fitting");
    box.classList.remove("brief");
    shrink(box, EASY_FIT);
    if (isCramped(box)) {
      box.classList.add("brief");
      shrink(box, SMALLEST_FIT);
    }
    box.classList.remove("fitting");
    if (isCramped(box) && box.matches(".panel")) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

// Only the panels that differ are replaced, so that a screen reader keeps its place in the others.
function show(html) {
  const fetched = document.createElement("template");
  fetched.innerHTML = html;
  const fresh = Array.from(fetched.content.children);
  for (const old of Array.from(panels.children).slice(fresh.length)) old.remove();
  fresh.forEach((panel, index) => {
    const old = panels.children[index];
    asFetched.set(panel, panel.outerHTML);
    if (!old) panels.append(panel);
    else if (asFetched.get(old) !== panel.outerHTML) old.replaceWith(panel);
  });
  byId("news").textContent = byId("top").dataset.news;
  fit();
}

async function get(path, headers, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const reply = await fetch(path, { headers, signal: giveUp.signal });
    return { status: reply.status, version: reply.headers.get("ETag"), text: await reply.text() };
  } finally {
    clearTimeout(timer);
  }
}

async function follow() {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    if (document.hidden) continue;
    const reply = await get("panels", { "If-None-Match": version }, PATIENCE_MS).catch(() => ({}));
    if (reply.status === 200) {
      version = reply.version;
      show(reply.text);
    }
    say("away", reply.status === 200 || reply.status === 304 ? "" : reply.status === 404 ? MOVED : GONE);
  }
}

async function ask(event) {
  event.preventDefault();
  say("answer", "…");
  try {
    const reply = JSON.parse((await get("ask?page=" + PAGE + "&q=" + encodeURIComponent(byId("question").value), {}, 30000)).text);
    say("answer", reply.error ? reply.error.message : reply.answer);
  } catch (error) {
    say("answer", "The host did not answer. Ask again when they are back.");
  }
}

document.querySelector("form").addEventListener("submit", ask);
window.addEventListener("resize", fit);
fit();
follow();
