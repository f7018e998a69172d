// What the server's camera sees now, refreshed for as long as a dialog is open.

const REFRESH_MS = 400;

export function previewWhileOpen(dialog, image, query, wanted = () => true) {
  let timer = null;
  const refresh = () => {
    if (image.complete && wanted()) image.src = `/api/camera/preview?${query}&at=${Date.now()}`;
  };
  image.addEventListener("load", () => (image.hidden = false));
  image.addEventListener("error", () => (image.hidden = true));
  dialog.addEventListener("open", () => {
    refresh();
    clearInterval(timer);
    timer = setInterval(refresh, REFRESH_MS);
  });
  dialog.addEventListener("close", () => dialog.open || clearInterval(timer));
}
