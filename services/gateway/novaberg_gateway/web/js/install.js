// The service worker, which lets the app open offline and raise notifications on a phone.

const WORKER = "/worker.js";

/** Browsers allow it only under TLS or on loopback. */
export function install() {
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  navigator.serviceWorker?.register(policy?.createScriptURL("") ?? WORKER).catch(() => {});
}
