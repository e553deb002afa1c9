import { proxy, ref } from 'valtio';

interface InstallPrompt extends Event {
  prompt: () => Promise<unknown>;
}

/** Chromium's offer to install the app, kept until the person asks for it. Other browsers make none. */
export const install = proxy<{ offer?: InstallPrompt }>({});

export function listenForInstallOffer(): void {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    install.offer = ref(event as InstallPrompt);
  });
  addEventListener('appinstalled', () => (install.offer = undefined));
}

/** False if the browser has no prompt to show. */
export function promptToInstall(): boolean {
  const { offer } = install;
  install.offer = undefined;
  void offer?.prompt();
  return offer !== undefined;
}

export function isInstalled(): boolean {
  return matchMedia('(display-mode: standalone)').matches;
}
