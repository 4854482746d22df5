// Inlined in each lesson. It shares the playground's saved choice; the examples follow the page's colours.
/* global document, addEventListener, matchMedia */
{
  const KEY = "callscope:theme";
  const { dataset } = document.documentElement;
  const withStorage = (action) => {
    try {
      return action(localStorage);
    } catch {
      // Where storage is blocked, the choice lasts until the page closes.
    }
  };
  const saved = withStorage((storage) => storage.getItem(KEY));
  if (saved === "light" || saved === "dark") dataset.theme = saved;

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.hidden = false;
    button.addEventListener("click", () => {
      const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      dataset.theme = isDark ? "light" : "dark";
      withStorage((storage) => storage.setItem(KEY, dataset.theme));
    });
  });
}
