// @ts-check
/** The system's notifications, for a person who asks for them. They come from the open page, not by push. */

import { address, oneDevice } from "../../core/scripts/site.js";
import { changeSetting, setting } from "./saved.js";

/** An iPhone's home-screen app has the interface, but is stopped as soon as it is out of sight. */
const stoppedWhenHidden = Reflect.get(navigator, "standalone") === true && navigator.maxTouchPoints > 0;

export const canNotify =
  !oneDevice && isSecureContext && "Notification" in window && "serviceWorker" in navigator && !stoppedWhenHidden;

export const isNotifying = () => canNotify && setting("notify") && Notification.permission === "granted";

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registered;

/** Android shows a notification only for a service worker. This one's scope holds no page, so it serves none. */
function worker() {
  registered ??= navigator.serviceWorker.register(address("/static/room/scripts/notifier.js")).then(
    (registration) =>
      new Promise((resolve) => {
        const check = () => registration.active && resolve(registration);
        (registration.installing ?? registration.waiting)?.addEventListener("statechange", check);
        check();
      }),
  );
  return registered.catch((error) => {
    registered = undefined;
    throw error;
  });
}

/** Call from a tap. @param {boolean} on @returns {Promise<boolean>} Whether it is now as asked. */
export async function chooseNotifying(on) {
  const allowed = on && (await Notification.requestPermission()) === "granted";
  const ready = allowed && Boolean(await worker().catch(() => null));
  changeSetting("notify", ready);
  return ready === on;
}

/** It replaces the table's earlier one, and a tap on it leads to this page. @param {string} code @param {string} title @param {string} body */
export async function notify(code, title, body) {
  if (!isNotifying()) return;
  const options = { body, tag: code, renotify: true, icon: address("/static/icons/icon-192.png"), data: location.href };
  await (await worker()).showNotification(title, options);
}

/** @param {string} code */
export async function withdraw(code) {
  if (!isNotifying()) return;
  for (const shown of await (await worker()).getNotifications({ tag: code })) shown.close();
}
