interface InstallPrompt extends Event {
  prompt: () => Promise<unknown>;
}

/** Chromium's offer to install the app, kept until the person asks for it. Other browsers make none. */
let offer: InstallPrompt | undefined;

export function listenForInstallOffer(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    offer = event as InstallPrompt;
  });
}

/** False if the browser has no prompt to show. An offer can be used only once. */
export function promptToInstall(): boolean {
  if (!offer) return false;
  void offer.prompt();
  offer = undefined;
  return true;
}

export function isInstalled(): boolean {
  return matchMedia('(display-mode: standalone)').matches;
}
