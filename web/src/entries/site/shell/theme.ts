const KEY = "callscope:theme";

/** The page follows the system's theme until the user picks one. */
export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY);
    if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  });
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = (dataset.theme = isDark ? "light" : "dark");
  withStorage((storage) => storage.setItem(KEY, theme));
}

function withStorage(action: (storage: Storage) => void): void {
  try {
    action(localStorage);
  } catch {
    // Where storage is blocked, the choice lasts until the page closes.
  }
}
