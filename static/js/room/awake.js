// A phone that locks its screen drops out of the room, so the screen is kept on where it can be.

export function keepScreenAwake() {
  // The browser ends the lock whenever the page is hidden, and refuses it to save a low battery.
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  // Safari grants the first one only during a gesture.
  addEventListener("click", ask, { once: true });
  ask();
}
