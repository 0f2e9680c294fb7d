// Light or dark: the system's, unless the reader picked the other. Not a module, so that it runs before the first paint.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (system.matches ? "dark" : "light");
  const root = document.documentElement.dataset;
  let picked = "";
  try {
    picked = localStorage.getItem("paravent:theme");
  } catch {
    // storage is refused: a choice lasts as long as the page
  }
  const show = () => (root.theme = picked || usual());
  show();
  system.addEventListener("change", show);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const other = root.theme === "dark" ? "light" : "dark";
    picked = other === usual() ? "" : other;
    show();
    localStorage.setItem("paravent:theme", picked);
  });
}
