// What Streamlit's own navigation lacks. It reads no data, and only clicks links that the page holds.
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
  for (const action of ["pointerdown", "keydown", "click"]) document.addEventListener(action, () => (mayAdd = true), true);
  window.addEventListener("popstate", () => (mayAdd = false), true);

  // A choice in a table or chart offers a link. After a click it is followed at once; from the keyboard it waits.
  let offeredBefore = null;
  document.addEventListener("keydown", () => (offeredBefore = null), true);
  document.addEventListener("pointerdown", () => (offeredBefore = new Set(offered().map((link) => link.href))), true);
  new MutationObserver(() => {
    const link = offeredBefore && offered().find((link) => !offeredBefore.has(link.href));
    if (link) {
      offeredBefore = null;
      link.click();
    }
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["href"] });

  document.addEventListener(
    "click",
    ({ target }) => {
      if (target.closest('[data-testid="stPageLink"]')) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
      // The top bar ignores a click on the page that is open, even from a profile or a thread within it.
      const top = target.closest('[data-testid="stTopNavLink"]');
      if (top && new URL(top.href).pathname === location.pathname) document.querySelector(".st-key-back a")?.click();
    },
    true,
  );
}
