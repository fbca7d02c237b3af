// Notifications of the operating system.

const shown = new Set();

/** "granted", "denied" or "default"; undefined where the browser has none. */
export const permission = () => (isSecureContext ? window.Notification?.permission : undefined);

/** Tabs that give the same `tag` raise one between them. */
export async function notify(title, body, tag) {
  if (permission() !== "granted") return;
  const options = { body, tag, icon: "/web/icons/192.png", lang: "de" };
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) return worker.showNotification(title, options);
  const notification = new Notification(title, options);
  notification.onclick = () => {
    focus();
    location.hash = "#/gespraech";
  };
  shown.add(notification);
}

export async function withdrawNotifications() {
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const each of [...shown, ...((await worker?.getNotifications?.()) ?? [])]) each.close();
  shown.clear();
}
