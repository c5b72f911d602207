// What Streamlit's own navigation lacks. It reads no data, and only clicks, scrolls and copies what the page holds.
if (!window.socrolesNavigation) {
  window.socrolesNavigation = true;
  const offered = () => [...document.querySelectorAll('[class*="st-key-follow"] a')];

  // Streamlit writes a new page's query and its path as two entries of the history. One action makes one entry.
  let mayAdd = false;
  const add = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (mayAdd) add(...entry);
    else history.replaceState(...entry);
    mayAdd = false;
  };
  for (const action of ["pointerdown", "keydown", "click"])
    document.addEventListener(action, () => (mayAdd = true), true);
  window.addEventListener("popstate", () => (mayAdd = false), true);

  // A choice in a table or chart offers a link. After a click it is followed at once; from the keyboard it waits.
  let offeredBefore = null;
  document.addEventListener("keydown", () => (offeredBefore = null), true);
  const choiceOf = (link) => link.href + link.closest('[class*="st-key-follow"]').className;
  // A tap on a table's headings sorts it, but also gives it the focus, which chooses its first cell.
  const HEADINGS_HEIGHT = 35;
  const isOnHeadings = ({ target, clientY }) =>
    clientY - target.closest(".dvn-scroller")?.getBoundingClientRect().top < HEADINGS_HEIGHT;
  const onPointerDown = (event) => (offeredBefore = isOnHeadings(event) ? null : new Set(offered().map(choiceOf)));
  document.addEventListener("pointerdown", onPointerDown, true);
  new MutationObserver(() => {
    const link = offeredBefore && offered().find((link) => !offeredBefore.has(choiceOf(link)));
    if (link) {
      offeredBefore = null;
      link.click();
    }
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["href"] });

  // Back returns to the place on the page, once that has grown long enough, unless the reader has moved on by then.
  const main = () => document.querySelector('[data-testid="stMain"]');
  const address = () => location.pathname + location.search;
  const places = new Map();
  let returning = null;
  for (const action of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(
      action,
      () => {
        clearInterval(returning);
        places.set(address(), main()?.scrollTop);
      },
      { capture: true, passive: true },
    );
  }
  window.addEventListener("popstate", () => {
    const [top, until] = [places.get(address()) ?? 0, Date.now() + 10_000];
    clearInterval(returning);
    returning = setInterval(() => (Date.now() > until ? clearInterval(returning) : main()?.scrollTo(0, top)), 100);
  });

  const copy = (button) => {
    // Unlike navigator.clipboard, this also works where the dashboard is served without HTTPS.
    document.addEventListener(
      "copy",
      (event) => {
        event.clipboardData.setData("text/plain", button.dataset.copy);
        event.preventDefault();
      },
      { once: true },
    );
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };

  document.addEventListener(
    "click",
    ({ target }) => {
      if (target.dataset?.copy) copy(target);
      if (target.closest('[data-testid="stPageLink"]')) main()?.scrollTo(0, 0);
      // The top bar ignores a click on the page that is open, even from a profile or a thread within it.
      const top = target.closest('[data-testid="stTopNavLink"]');
      if (top && new URL(top.href).pathname === location.pathname) document.querySelector(".st-key-back a")?.click();
    },
    true,
  );
}
