// Light or dark: as Airflow is, if the page is in its frame, and else as the system prefers.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

// Airflow marks its mode with the class `light` or `dark` on its root element.
function followTheme() {
  const airflows = ["dark", "light"].find((mode) => outer?.document.documentElement.classList.contains(mode));
  document.documentElement.dataset.theme = airflows ?? (systemIsDark.matches ? "dark" : "light");
}

systemIsDark.addEventListener("change", followTheme);
if (outer) new MutationObserver(followTheme).observe(outer.document.documentElement, { attributeFilter: ["class"] });
followTheme();
